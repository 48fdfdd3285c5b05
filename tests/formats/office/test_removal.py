"""Undoing our marks, and clearing anyone's."""

import random
import re
import shutil
import subprocess
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emphasize import Style
from tests.formats.office.files import (
    BODY,
    CONTENT,
    PPTX,
    SLIDE,
    a_run,
    changed,
    colored,
    docx_file,
    fill,
    odp_file,
    odp_style,
    pptx_file,
    span,
    w_paragraph,
    w_run,
)
from tests.formats.support import (
    cleared,
    matching,
    open_content,
    opened,
    random_spans,
    stored_marks,
    texts,
    written,
)
from tests.readers import formatting_by_character
from tests.samples import parts_of

GREEN = "206020"
TRACKED = "<w:trackRevisions/>"
_OFF = '<w:b w:val="0"/><w:i w:val="0"/>{}<w:highlight w:val="white"/><w:u w:val="none"/>'
_WORD_RUNS = w_paragraph(
    w_run("Oaks keep their dead le", _OFF.format(f'<w:color w:val="{GREEN}"/>'))
    + w_run("aves on", '<w:color w:val="216121"/>')
)
_ODP_OFF = 'fo:font-weight="normal" fo:font-style="normal" style:text-underline-style="none"'
# Green text that spells out every style as off, as converted files do.
EXPLICIT = {
    "a.pptx": pptx_file(
        a_run("Oaks keep their dead le", f'<a:rPr b="0" i="0" u="none">{fill(GREEN)}</a:rPr>')
        + colored("aves on", "216121")
    ),
    "b.docx": docx_file(_WORD_RUNS),
    "tracked.docx": docx_file(_WORD_RUNS, settings=TRACKED),
    "c.odp": odp_file(
        span("Oaks keep their dead le", "A") + span("aves on", "B"),
        odp_style("A", f'fo:color="#{GREEN}" {_ODP_OFF}') + odp_style("B", 'fo:color="#216121"'),
    ),
}


def suffix_of(name):
    return name[name.index(".") :]


def applied(suffix, content, spans_for, style):
    document = open_content(suffix, content, style)
    marks = stored_marks(document.apply(list(map(spans_for, document.passages))))
    return written(document), marks


def undone(suffix, content, marks):
    document = open_content(suffix, content)
    assert not any(removal.kept for removal in document.remove(marks))
    return written(document)


def emphasis(suffix, content):
    (passage,) = opened(suffix, content).passages
    return [(*texts(passage, [each.span]), each.style) for each in passage.emphasis]


@pytest.mark.parametrize("name", EXPLICIT)
@settings(max_examples=10)
@given(seed=st.integers(), style=st.sampled_from(Style))
def test_undo_puts_back_what_a_mark_replaced(name, seed, style):
    suffix, original = suffix_of(name), EXPLICIT[name]
    output, marks = applied(suffix, original, random_spans(random.Random(seed)), style)
    restored = undone(suffix, output, marks)
    assert formatting_by_character(suffix, restored) == formatting_by_character(suffix, original)


@pytest.mark.parametrize(
    ("name", "part"), [("a.pptx", SLIDE), ("tracked.docx", BODY), ("c.odp", CONTENT)]
)
def test_undo_leaves_no_cut_run_or_unused_style_behind(name, part):
    suffix = suffix_of(name)
    output, marks = applied(suffix, EXPLICIT[name], matching("keep|leaves"), "color")
    before, after = (
        parts_of(each)[part] for each in (EXPLICIT[name], undone(suffix, output, marks))
    )
    assert after.count(b"<") == before.count(b"<")
    assert b"Oaks" not in repr(marks).encode()


@pytest.mark.parametrize(("neighbour", "expected"), [("tx1", "tx1"), (GREEN, "000000")])
def test_an_inherited_colour_comes_back_after_a_program_spelled_out_all_colours(
    neighbour, expected
):
    _, marks = applied(".pptx", pptx_file(a_run("a word"), title=""), matching("word"), "color")
    master = "ppt/slideMasters/slideMaster1.xml"
    forgotten = changed(PPTX, master, 'schemeClr val="tx1"', 'schemeClr val="bg2"')
    runs = colored("a ", neighbour) + colored("word", "accent1")
    restored = undone(".pptx", pptx_file(runs, parts=forgotten, title=""), marks)
    assert re.search(f"{fill(expected)}</a:rPr><a:t>(a )?word", parts_of(restored)[SLIDE].decode())


def test_a_mark_that_the_author_recoloured_is_theirs():
    output, marks = applied(".pptx", EXPLICIT["a.pptx"], matching("keep"), "color")
    slide = parts_of(output)[SLIDE].decode().replace(fill(marks[0][0].color), fill("FF00FF"))
    document = open_content(".pptx", pptx_file(parts={SLIDE: slide}))
    assert list(document.remove(marks)[0].kept) == marks[0]


@pytest.mark.parametrize(
    "damaged", [{}, {"runs": 3}, {"runs": [[0, 4, "<a", ""]]}, {"runs": [[0]]}]
)
def test_a_mark_with_a_damaged_record_is_kept(damaged):
    output, ((mark,),) = applied(".docx", EXPLICIT["b.docx"], matching("keep"), "color")
    document = open_content(".docx", output)
    assert document.remove([[replace(mark, replaced=damaged)]])[0].kept
    assert written(document) == output


@pytest.mark.parametrize("name", EXPLICIT)
def test_a_cleared_word_takes_the_colour_of_its_line(name):
    suffix = suffix_of(name)
    output = cleared(suffix, applied(suffix, EXPLICIT[name], matching("keep"), "color")[0])
    original = formatting_by_character(suffix, EXPLICIT[name])
    assert formatting_by_character(suffix, output) == original


def test_clearing_drops_or_overrides_a_character_style_and_is_tracked():
    runs = w_run("one ", '<w:rStyle w:val="Strong"/>') + w_run("and then some more, ")
    runs += w_run("two", '<w:rStyle w:val="IntenseReference"/>')
    output = cleared(".docx", docx_file(w_paragraph(runs), settings=TRACKED))
    body = parts_of(output)[BODY].decode()
    assert emphasis(".docx", output) == []
    assert '<w:rPr><w:rPrChange w:id="1" w:author="emphasize"><w:rPr><w:rStyle w:val="Str' in body
    assert '<w:rStyle w:val="IntenseReference"/><w:b w:val="0"/>' in body


def test_part_of_an_opendocument_span_loses_one_of_its_styles():
    styles = odp_style("T", 'fo:font-weight="bold" fo:font-style="italic"')
    document = open_content(".odp", odp_file(f"plain words and {span('one two', 'T')}", styles))
    (passage,) = document.passages
    (two,) = matching("two")(passage)
    document.remove([[replace(passage.emphasis[0], span=two)]])
    assert emphasis(".odp", written(document)) == [("one", "bold"), ("one two", "italic")]


def test_bold_that_only_a_typeface_gives_is_reported_and_kept():
    runs = a_run("plain words and ") + a_run(
        "one", '<a:rPr><a:latin typeface="Lato Bold"/></a:rPr>'
    )
    content = pptx_file(runs)
    assert emphasis(".pptx", content) == [("one", "bold")]
    assert cleared(".pptx", content) == content


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
@pytest.mark.parametrize("suffix", [".pptx", ".docx", ".odp"])
def test_libreoffice_reads_the_marks_and_undo_works_after_it_saved_them(suffix, tmp_path_factory):
    folder, marks = tmp_path_factory.mktemp("marked"), {}
    for name in (name for name in EXPLICIT if name.endswith(suffix)):
        for style in Style:
            output, made = applied(suffix, EXPLICIT[name], matching("keep|leaves"), style)
            (path := folder / f"{style}-{name}").write_bytes(output)
            marks[path.name, style] = made
    profile = f"-env:UserInstallation={(tmp_path_factory.getbasetemp() / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", suffix[1:], "--outdir", "saved"]
    subprocess.run([*command, *(n for n, _ in marks)], cwd=folder, check=True, capture_output=True)
    for (name, style), made in marks.items():
        saved = (folder / "saved" / name).read_bytes()
        assert emphasis(suffix, saved) == [("keep", style), ("leaves", style)], name
        restored = undone(suffix, saved, made)
        assert emphasis(suffix, restored) == [], name
        inks = repr(formatting_by_character(suffix, restored))
        assert inks.count(GREEN) >= len("Oaks keep their dead le"), name
        assert "rPrChange" not in inks, name
