import json
import random
import re
from itertools import pairwise
from pathlib import Path

import pysubs2
import pytest

from emphasize import EmphasizeError, Emphasizer, NoticeCode
from tests.command_line import run
from tests.formats.support import (
    cleared,
    edit,
    marked,
    matching,
    open_content,
    opened,
    stored_marks,
    written,
)

SPEECH = "Keep a well-known copy. It cuts 40% of the café’s losses!"


def timed(spellings, start=0.0, step=0.3):
    times = (round(start + n * step, 2) for n in range(len(spellings) + 1))
    return [
        {"word": word, "start": begin, "end": end}
        for word, (begin, end) in zip(spellings, pairwise(times), strict=True)
    ]


def segment(words, **fields):
    text = "".join(word["word"] for word in words)
    return {
        "start": words[0]["start"],
        "end": words[-1]["end"],
        "text": text,
        "words": words,
    } | fields


def whisper(speech=SPEECH):
    """It starts a new word at a space or a sign, and keeps the space."""
    words = [w | {"probability": 0.9} for w in timed(re.findall(r"[ %-][^ %-]*", f" {speech}"))]
    return {"text": speech, "segments": [segment(words, tokens=[1, 2])], "language": "en"}


def whisperx(speech=SPEECH):
    """It gives numbers no times, and lists every word twice."""
    words = [{"word": w["word"]} if "40" in w["word"] else w for w in timed(speech.split())]
    return {"segments": [segment(words, speaker="SPEAKER_00")], "word_segments": words}


SHAPES = {
    "whisper": whisper(),
    "whisperx": whisperx(),
    "faster-whisper": whisper()["segments"],
    "words alone": {"text": SPEECH, "words": timed(SPEECH.split())},
    "list of words": timed(SPEECH.split()),
}
LAYOUTS = [{}, {"indent": "\t", "ensure_ascii": False}, {"separators": (",", ":")}]


def flagged(content, *spellings):
    """A copy in which these words have the flag, as their last member."""

    def flag(fields):
        return (
            fields | {"emphasis": True} if fields.get("word", "").strip() in spellings else fields
        )

    return json.loads(json.dumps(content), object_hook=flag)


def undone(source, pattern, resave=bytes):
    document = open_content(".json", source)
    marks = stored_marks(document.apply(list(map(matching(pattern), document.passages))))
    again = open_content(".json", resave(written(document)))
    assert [list(removal.removed) for removal in again.remove(marks)] == marks
    return written(again).decode()


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_words_gain_the_flag_in_the_files_own_layout(shape, layout):
    source = json.dumps(SHAPES[shape], **layout)
    output, document, phrases = edit(".json", source, matching("known copy|40|café"))
    assert " ".join(passage.text.strip() for passage in document.passages) == SPEECH
    assert phrases == ["well-known copy", "40%", "café’s"]
    words = ("well-known", "well", "-known", "copy.", "40%", "40", "%", "café’s")
    assert output.decode() == json.dumps(flagged(SHAPES[shape], *words), **layout)
    assert cleared(".json", output).decode() == undone(source, "known copy|40|café") == source


def test_a_sentence_crosses_segments_and_has_the_time_of_its_first_word():
    first, second = timed([" Yes.", " Old", " tapes"], 1), timed([" rot.", " So"], 2)
    other = segment(timed([" what"], 2.6), speaker="B")
    source = json.dumps([segment(first), segment(second), other])
    found = [(each.location.time, each.text.strip()) for each in opened(".json", source).passages]
    assert found == [(1, "Yes."), (1.3, "Old tapes rot."), (2.3, "So"), (2.6, "what")]


def test_times_may_be_strings():
    source = json.dumps([segment([{"word": "Hi", "start": "1.50", "end": "2.00"}])])
    assert opened(".json", source).passages[0].location.time == 1.5


def test_undo_puts_back_a_flag_that_was_false():
    words = [word | {"emphasis": False} for word in timed(["Old", "tapes"])]
    source = json.dumps(words)
    assert json.loads(marked(".json", source, "tapes"))[1]["emphasis"] is True
    assert undone(source, "tapes") == source


def test_undo_works_after_another_program_sorted_the_keys():
    def resave(content):
        return json.dumps(json.loads(content), indent=2, sort_keys=True)

    source = json.dumps(whisperx())
    assert undone(source, "copy|40", resave) == resave(source)


def test_a_flag_on_a_whole_sentence_is_emphasis():
    source = json.dumps(flagged(whisper("Stop. Think."), "Stop."))
    assert not edit(".json", source, matching("Stop"), "color")[2]
    assert json.loads(cleared(".json", source)) == whisper("Stop. Think.")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"name": "a package"}', "not a transcript"),
        ('[{"word": "Paris", "start": 0, "end": 5, "entity": "LOC"}]', "not a transcript"),
        ('{"segments": [{"start": 0.0, "end": 1.5, "text": "Hi"}]}', "word timestamps"),
        ('[{"end": 1.5, "text": "Hi", "words": [[0.0, 1.5, "Hi", 0.9]]}]', "as an object"),
        (json.dumps(whisper())[:-30], "cut off"),
        ("[" * 300 + "]" * 300, "limit of 256"),
    ],
    ids=range(6),
)
def test_other_json_is_refused_with_its_cause(content, cause):
    with pytest.raises(EmphasizeError, match=cause):
        opened(".json", content)


def test_a_folders_other_json_is_passed_over(here):
    files = {
        "talk.json": json.dumps(whisperx()),
        "silence.json": '{"text": "", "segments": []}',
        "package.json": '{"scripts": {"start": "node ."}}',
        "settings.json": '// a comment\n{"start": 1,}',
        "empty.json": "",
        "plain.json": '{"segments": [{"start": 0.0, "end": 1.5, "text": "Hi"}]}',
    }
    Path("in").mkdir()
    for name, content in files.items():
        Path("in", name).write_text(content)
    outcome = run("apply", "in", "-o", "out", "--amount", 0)
    assert (outcome.code, [path.name for path in Path("out").iterdir()]) == (0, ["talk.json"])
    assert re.findall(r"\w+\.json", outcome.err) == ["plain.json"]
    Path("in", "cut.json").write_text(files["talk.json"][:-9])
    assert run("apply", "in", "--dry-run", "--amount", 0).code == 1


@pytest.mark.parametrize(("name", "style"), [("b.json", "color"), ("b.ass", "color")])
def test_the_command_line_can_undo_flags_and_captions(here, name, style):
    Path("a.json").write_text(json.dumps(whisper()))
    plain = Path(name).with_stem("plain")
    assert run("apply", "a.json", "-o", plain, "--amount", 0).code == 0
    marking = ("--amount", 0, "--always", "copy", "--style", style)
    assert run("apply", "a.json", "-o", name, *marking).code == 0
    assert Path(name).read_bytes() != plain.read_bytes()
    assert run("undo", name, "--in-place").code == 0
    assert Path(name).read_bytes() == plain.read_bytes()


# Captions


@pytest.fixture
def captions(tmp_path):
    def convert(content, suffix=".srt", always=(), **look):
        (tmp_path / "a.json").write_text(json.dumps(content))
        emphasizer = Emphasizer(amount=0, always=always, **look)
        return emphasizer.apply(tmp_path / "a.json", tmp_path / f"a{suffix}")

    return convert


def lines(report):
    return [event.plaintext.splitlines() for event in pysubs2.load(report.output)]


@pytest.mark.parametrize(
    ("suffix", "style", "expected"),
    [
        (".srt", "bold", "Keep a <b>well-known copy</b>."),
        (".vtt", "color", "Keep a <c.yellow>well-known copy</c>."),
        (".ASS", "color", r"Keep a {\c&H00FFFF&}well-known copy{\c}."),
    ],
)
def test_captions_have_new_and_earlier_emphasis(captions, suffix, style, expected):
    report = captions(flagged(whisper(), "copy."), suffix, ["well-known"], style=style)
    assert expected in report.output.read_text("utf-8")
    assert NoticeCode.MISLEADING_NAME not in [notice.code for notice in report.skipped]


def test_captions_break_where_the_sense_does(captions):
    speech = (
        "If nobody tests the backups for a year or two, you will only find out on the worst day "
        "of your life. We keep a full copy of the archive in another building."
    )
    assert lines(captions(whisperx(speech))) == [
        ["If nobody tests the backups", "for a year or two,"],
        ["you will only find out", "on the worst day of your life."],
        ["We keep a full copy of the archive", "in another building."],
    ]


def test_a_line_break_spares_an_emphasised_phrase(captions):
    speech = whisperx("Careful teams keep offline copies nightly everywhere")
    assert lines(captions(speech))[0][0].endswith("offline")
    assert "<b>offline copies</b>" in captions(speech, always=["offline copies"]).output.read_text()


def test_any_speech_gives_captions_that_keep_its_words_and_the_limits(captions):
    generator, words, now = random.Random(0), [], 0.0
    vocabulary = ("a", "the", "and", "tapes", "rot,", "unrecoverable", "no.", "why?", "1,000")
    for _ in range(400):
        length = generator.choice((0, 0.1, 0.2, 0.3, 0.6))
        word = {"word": generator.choice(vocabulary), "speaker": "AB"[len(words) // 90 % 2]}
        words.append(word | ({"start": now, "end": now + length} if length else {}))
        now += length + generator.choices((0, 0.4, 4), (30, 3, 1))[0]
    events = pysubs2.load(captions(words, ".ass").output)
    said = ((word, event) for event in events for word in event.plaintext.split())
    for word, (text, event) in zip(words, said, strict=True):
        assert (text, event.name) == (word["word"], word["speaker"])
        assert event.start - 110 <= 1000 * word.get("start", event.start / 1000) <= event.end
    for event in events:
        assert len(rows := event.plaintext.splitlines()) <= 2
        assert max(map(len, rows)) <= 42
        assert 0 < event.duration <= 7010
    assert all(first.end <= second.start for first, second in pairwise(events))


def test_a_segment_that_was_not_aligned_is_still_shown(captions):
    unaligned = {"start": 5.0, "end": 7.0, "text": "1 2 3 go.", "words": []}
    report = captions({"segments": [segment(timed([" Ready."])), unaligned]}, always=["go"])
    assert lines(report) == [["Ready."], ["1 2 3 go."]]
    assert pysubs2.load(report.output)[1].start == 5000
    assert (report.phrases, report.skipped[0].code) == ((), NoticeCode.UNTIMED_WORDS)


@pytest.mark.parametrize("suffix", [".srt", ".ass"])
def test_spoken_text_never_becomes_markup(captions, suffix):
    report = captions(timed([r"{\b1}a", r"b\Nc", "<i>d", "e\n\nf"]), suffix)
    (event,) = pysubs2.load(report.output)
    assert event.text == event.plaintext
    assert len(event.text) == len(r"{\b1}a b\Nc <i>d e f")


def test_a_style_that_the_captions_lack_is_refused(captions, tmp_path):
    with pytest.raises(EmphasizeError, match=r"a\.srt is SubRip, which has no highlight"):
        captions(whisper(), style="highlight")
    assert not (tmp_path / "a.srt").exists()
