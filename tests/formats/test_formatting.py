"""The shared rules for base styling, removal and directives, seen through SubRip."""

import random

import pytest

from emphasize import NoticeCode
from emphasize.formats.directives import Directive, parse_directive
from tests.formats.support import (
    cleared,
    edit,
    marked,
    matching,
    open_content,
    random_spans,
    stored_marks,
    texts,
    written,
)


def srt(*cues):
    timed = (f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{cue}\n\n" for n, cue in enumerate(cues, 1))
    return "".join(timed)


def font(color, text):
    return f'<font color="{color}">{text}</font>'


@pytest.mark.parametrize(
    ("cue", "expected"),
    [
        ("<b>All of this is bold</b>.", []),
        ("<b>Most of this is</b> bold.", [("Most of this is", "bold", None)]),
        ("<i>All in italics but <u>one</u> word</i>", [("one", "underline", None)]),
        (f"Pale {font('#CCC', 'grey is')} ordinary", []),
        (font("teal", f"Teal around {font('red', 'one')} word"), [("one", "color", "FF0000")]),
        (f"{font('gold', 'Nearly all is')} gold", [("Nearly all is", "color", "FFD700")]),
    ],
)
@pytest.mark.parametrize("style", ["bold", "color"])
def test_emphasis_is_what_departs_from_its_line_whatever_the_look(cue, expected, style):
    (passage,) = open_content(".srt", srt(cue), style).passages
    assert [(*texts(passage, [e.span]), e.style, e.color) for e in passage.emphasis] == expected


def test_base_styling_is_marked_like_plain_text():
    assert marked(".srt", srt("<i>a word here</i>")) == srt("<i>a <b>word</b> here</i>")


def test_a_file_that_has_the_look_throughout_says_so_once():
    source = srt("<b>One word.</b>", "<b>Another word.</b>")
    output, document, _ = edit(".srt", source, matching("word"))
    assert output.decode() == source
    assert [(n.place, n.code) for n in document.notices] == [
        ("the whole file", NoticeCode.WOULD_NOT_SHOW)
    ]


@pytest.mark.parametrize("style", ["bold", "color"])
def test_marking_frees_no_other_text_and_undo_restores_any_styling(style):
    wrappers = ["{}", "<b>{}</b>", "<i>{}</i>", *(font(c, "{}") for c in ("red", "teal", "gray"))]
    for seed in range(50):
        generator = random.Random(seed)
        usual = generator.sample(wrappers, 2)
        source = srt(" ".join(generator.choice(usual).format(w) for w in "abcdefg"))
        free = set("".join(edit(".srt", source, matching(r"\w"), style)[2]))
        before = open_content(".srt", source, style)
        marks = stored_marks(before.apply(list(map(random_spans(generator), before.passages))))
        after = open_content(".srt", written(before), style)
        assert after.passages[0].locked == before.passages[0].locked
        assert set("".join(edit(".srt", written(before), matching(r"\w"), style)[2])) <= free
        after.remove(marks)
        assert written(after).decode() == source


@pytest.mark.parametrize(
    ("cue", "expected"),
    [
        ("<i>All in italics but <b>one</b> word</i>", "<i>All in italics but one word</i>"),
        (r"Some {\b1}braced{\b0} and <I>unclosed", "Some braced and unclosed"),
        ('A <font face="X" color=red>red</font> word', 'A <font face="X">red</font> word'),
        ("It runs <b>over. Into</b> the next one", "It runs over. Into the next one"),
    ],
)
def test_clearing_leaves_base_styling_and_other_attributes(cue, expected):
    assert cleared(".srt", srt(cue)).decode() == srt(expected)


def test_undo_leaves_a_mark_that_the_author_has_widened():
    document = open_content(".srt", srt("Keep three copies of it all"))
    marks = stored_marks(document.apply([matching("three")(document.passages[0])]))
    widened = srt("Keep <b>three copies</b> of it all")
    document = open_content(".srt", widened)
    assert [list(removal.kept) for removal in document.remove(marks)] == marks
    assert written(document).decode() == widened


@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        (["a1.", "a2 {emphasize: off}a3.", "a4."], "a1 a4"),
        (["a1 {emphasize: off}a2.", "a3.", "a4 {emphasize: on}a5."], "a1 a5"),
        (["{emphasize: off}a1.", "a2.", "{emphasize: off}a3.", "a4.", "{emphasize: on}"], "a2"),
    ],
)
def test_off_skips_its_passage_or_fences_a_region(cues, expected):
    _, document, phrases = edit(".srt", srt(*cues), matching(r"a\d"))
    assert phrases == expected.split()
    assert {notice.code for notice in document.notices} == {NoticeCode.SWITCHED_OFF}


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("<!-- emphasize: off -->", Directive.OFF),
        ("Speak slowly.\nEmphasise:OFF.\nThen pause.", Directive.OFF),
        ("% emphasize: on", Directive.ON),
        ("Points to emphasize: on time", None),
    ],
)
def test_a_directive_has_a_line_to_itself(comment, expected):
    assert parse_directive(comment) is expected
