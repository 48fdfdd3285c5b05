"""What holds in every format."""

import random
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emphasize import EmphasizeError, Emphasizer, Span, Style
from emphasize.formats.document import Emphasis
from tests.formats.support import (
    cleared,
    edit,
    matching,
    open_content,
    random_spans,
    stored_marks,
    texts,
    written,
)
from tests.readers import READERS, formatting_by_character, newly_bold, squeezed
from tests.samples import PACKAGED, SLIDES, TEXT, WRITERS, parts_of, write_sample, zipped
from tests.shared import DOCUMENTS, needs_shared

every_format = pytest.mark.parametrize("suffix", WRITERS)
REAL_FILES = sorted(DOCUMENTS.glob("*/*"))
styled = cache(lambda style: Emphasizer(style=style))
sample = cache(lambda suffix: WRITERS[suffix](SLIDES))


def phrases(report):
    return [phrase.text for phrase in report.phrases]


@every_format
@given(seed=st.integers())
def test_another_reader_sees_the_same_text_plus_exactly_what_was_placed(suffix, seed):
    output, _, placed = edit(suffix, sample(suffix), random_spans(random.Random(seed)))
    assert newly_bold(suffix, sample(suffix), output) == squeezed(placed)


@every_format
def test_with_nothing_to_add_the_output_is_the_input(suffix, tmp_path):
    source = write_sample(tmp_path / f"a{suffix}")
    assert Emphasizer(amount=0).apply(source).output.read_bytes() == source.read_bytes()


@every_format
@pytest.mark.parametrize("style", Style)
def test_a_second_run_adds_nothing(suffix, style, tmp_path):
    source = write_sample(tmp_path / f"a{suffix}")
    if style == Style.HIGHLIGHT and suffix in (".srt", ".ass"):
        with pytest.raises(EmphasizeError, match="no highlight"):
            styled(style).apply(source)
        return
    first = styled(style).apply(source)
    second = styled(style).apply(first.output)
    assert first.phrases
    assert second.output.read_bytes() == first.output.read_bytes() != source.read_bytes()


@pytest.mark.parametrize("suffix", TEXT)
@pytest.mark.parametrize(
    ("encoding", "mark", "line_end"),
    [
        ("utf-8", "\ufeff", "\n"),
        ("utf-8", "", "\r\n"),
        ("utf-8", "", "\r"),
        ("utf-16-le", "\ufeff", "\r\n"),
        ("utf-16-be", "\ufeff", "\n"),
        ("utf-16-le", "", "\n"),
        ("utf-32-le", "\ufeff", "\n"),
        ("cp1252", "", "\r\n"),
    ],
)
def test_encoding_and_line_ends_are_kept(suffix, encoding, mark, line_end, emphasizer, tmp_path):
    def resaved(path):
        return (mark + path.read_text("utf-8").replace("\n", line_end)).encode(encoding)

    clean = write_sample(tmp_path / f"a{suffix}")
    variant = tmp_path / f"Leçon n° 1{suffix.upper()}"
    variant.write_bytes(resaved(clean))
    assert emphasizer.apply(variant).output.read_bytes() == resaved(emphasizer.apply(clean).output)


@every_format
def test_slides_are_independent_and_repeats_agree(suffix, emphasizer, tmp_path):
    def run(slides):
        return phrases(emphasizer.apply(write_sample(tmp_path / f"a{suffix}", slides)))

    first, second = run(SLIDES[:1]), run(SLIDES[1:])
    assert run([*SLIDES, SLIDES[0]]) == first + second + first


@pytest.mark.parametrize("suffix", PACKAGED)
def test_only_parts_with_text_change(suffix, emphasizer, tmp_path):
    source = write_sample(tmp_path / f"a{suffix}")
    before, after = (parts_of(p.read_bytes()) for p in (source, emphasizer.apply(source).output))
    assert list(before) == list(after)
    changed = [name for name in before if before[name] != after[name]]
    assert changed
    assert all(re.search(r"(slide\d|document|content)\.xml$", name) for name in changed)


@every_format
@given(seed=st.integers())
def test_a_damaged_file_is_marked_or_refused_clearly(suffix, seed):
    generator = random.Random(seed)

    def damaged(content):
        start = generator.randrange(len(content))
        return content[:start] + generator.randbytes(2) + content[start + generator.randrange(40) :]

    content = damaged(sample(suffix))
    if suffix in PACKAGED and seed % 2:
        parts = parts_of(sample(suffix))
        name = generator.choice(sorted(parts))
        content = zipped(parts | {name: damaged(parts[name])})
    with suppress(EmphasizeError):
        output, _, placed = edit(suffix, content, random_spans(generator))
        assert (output != content) == bool(placed)


def styles_of(suffix):
    if suffix == ".json":  # a flag has no style of its own
        return [Style.BOLD]
    return [s for s in Style if s != Style.HIGHLIGHT or suffix not in (".srt", ".ass")]


def assert_restored(suffix, output, original):
    """The same bytes in a text format; in a zipped one, the same text and formatting."""
    if suffix in PACKAGED:
        assert open_content(suffix, output).passages == open_content(suffix, original).passages
        assert formatting_by_character(suffix, output) == formatting_by_character(suffix, original)
    else:
        assert output == original


@every_format
@given(seed=st.integers())
def test_undo_takes_back_one_run_and_leaves_what_was_there(suffix, seed):
    generator = random.Random(seed)
    earlier, style = generator.choices(styles_of(suffix), k=2)
    original = edit(suffix, sample(suffix), random_spans(generator), earlier)[0]
    document = open_content(suffix, original, style)
    marks = stored_marks(document.apply(list(map(random_spans(generator), document.passages))))
    marked = open_content(suffix, written(document))
    assert [list(removal.removed) for removal in marked.remove(marks)] == marks
    assert_restored(suffix, written(marked), original)


@every_format
def test_emphasis_is_reported_with_its_style_and_can_be_cleared(suffix):
    for style in styles_of(suffix):
        color = "00FFFF" if style in (Style.COLOR, Style.HIGHLIGHT) else None
        output = edit(suffix, sample(suffix), matching("never test|checksums"), style, color)[0]
        found = [
            (*texts(passage, [each.span]), each.style, each.color)
            for passage in open_content(suffix, output).passages
            for each in passage.emphasis
        ]
        assert found == [("never test", style, color), ("checksums", style, color)]
        assert_restored(suffix, cleared(suffix, output), sample(suffix))


@every_format
def test_marking_every_word_changes_only_emphasis_and_can_be_undone(suffix):
    def without_emphasis(document):
        return [replace(each, emphasized=(), emphasis=()) for each in document.passages]

    for style in styles_of(suffix):
        document = open_content(suffix, sample(suffix), style)
        marks = stored_marks(document.apply(list(map(matching(".+"), document.passages))))
        marked = open_content(suffix, written(document), style)
        assert without_emphasis(marked) == without_emphasis(document)
        assert not edit(suffix, written(document), matching(".+"), style)[2]
        marked.remove(marks)
        assert_restored(suffix, written(marked), sample(suffix))


@every_format
def test_removing_what_is_not_there_changes_nothing(suffix):
    document = open_content(suffix, sample(suffix))
    absent = tuple(Emphasis(span, Style.ITALIC) for span in (Span(3, 30), Span(900, 999)))
    removals = document.remove([absent] * len(document.passages))
    assert {(each.removed, each.kept) for each in removals} == {((), absent)}
    assert written(document) == sample(suffix)


class FickleScorer:
    """Far quicker than the model, and stricter: any change to a passage changes all its scores."""

    def score(self, passages):
        draws = (random.Random(repr((p.word_texts, p.word_lines, p.kind))) for p in passages)
        return [[draw.random() for _ in p.words] for p, draw in zip(passages, draws, strict=True)]


@needs_shared
@pytest.mark.parametrize("source", REAL_FILES, ids=lambda path: path.name)
def test_real_files_keep_their_text_and_settle_in_one_run(source, monkeypatch, tmp_path):
    monkeypatch.setattr("emphasize.engine.emphasizer.load_scorer", lambda *_, **__: FickleScorer())
    emphasizer = Emphasizer()
    first = emphasizer.apply(source, tmp_path / source.name)
    # Samples of a single feature, and a deck in Chinese, may have no prose to mark.
    assert first.phrases or re.search(
        "^(feat|mammoth|pandoc|pythonass)-|template|-zh-", source.name
    )
    assert not emphasizer.apply(first.output, dry_run=True).phrases
    # The other readers refuse Strict files, templates and encodings other than UTF-8.
    if source.suffix in READERS and not re.search("strict|utf|youtube", source.name):
        added = newly_bold(source.suffix, source.read_bytes(), first.output.read_bytes())
        # Word stores a box twice, and a line that cues repeat is reported once.
        tally = set if re.search("text-box|capability", source.name) else Counter
        assert tally(added) == tally(squeezed(phrases(first)))
