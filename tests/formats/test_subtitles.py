import pytest

from emphasize import EmphasizeError
from tests.formats.support import marked, opened, texts
from tests.samples import ASS_HEAD

SRT = "7\r\n00:00:01,000 --> 00:00:02,000\r\n{}\r\n\r\n9\r\n00:00:02,000 --> 00:00:03,000\r\n{}\r\n"
VTT = "WEBVTT\n\nSTYLE\n::cue {{ word: 1 }}\n\nNOTE word\n\n"
VTT += "word\n00:01.000 --> 00:02.000 line:0\n{}\n"
ASS = ASS_HEAD + "Comment: 0,0:00:01.00,0:00:02.00,A,,0,0,0,,word\n"
ASS += "Dialogue: 0,0:00:01.00,0:00:02.00,A,word,0,0,0,,{}\n"


def test_a_sentence_is_one_passage_across_cues_and_tags_close_inside_each():
    source = SRT.format(r"Yes. {\an8}Dr. Lee is in New", "York today.")
    assert [p.text.strip() for p in opened(".srt", source).passages] == [
        "Yes.",
        "Dr. Lee is in New York today.",
    ]
    expected = SRT.format(r"Yes. {\an8}Dr. Lee is in <b>New</b>", "<b>York</b> today.")
    assert marked(".srt", source, "New York") == expected


def test_speakers_and_sounds_are_locked():
    passage = opened(".srt", SRT.format("JOHN: run [door slams] now", "♪ la ♪")).passages[0]
    assert texts(passage, passage.locked) == ["JOHN:", "[door slams]", "♪ la ♪"]


@pytest.mark.parametrize(
    ("suffix", "template", "style", "expected"),
    [
        (".vtt", VTT, "color", "<c.yellow>word</c>"),
        (".vtt", VTT, "highlight", "<c.black.bg_yellow>word</c>"),
        (".ass", ASS, "bold", r"{\b1}word{\b0}"),
        (".ass", ASS, "color", r"{\c&H00FFFF&}word{\c}"),
    ],
)
def test_each_format_has_its_own_tags(suffix, template, style, expected):
    assert marked(suffix, template.format("a, word"), style=style) == template.format(
        f"a, {expected}"
    )


def test_a_colour_that_webvtt_lacks_is_refused():
    with pytest.raises(EmphasizeError, match="no colour C00000"):
        marked(".vtt", VTT.format("a word"), style="color", color="C00000")


@pytest.mark.parametrize("text", [r"{\p1}word{\p0}", r"{\i1}word", r"{word}", "a { word"])
def test_drawings_comments_and_emphasis_are_left_alone(text):
    assert marked(".ass", ASS.format(text)) == ASS.format(text)


def test_a_bold_style_gets_no_more_bold():
    source = "[V4+ Styles]\nFormat: Name, Bold, Italic\nStyle: A,-1,0\n" + ASS.format("a word")
    assert marked(".ass", source) == source
    assert r"{\i1}word" in marked(".ass", source, style="italic")


def test_a_rolling_caption_is_read_once():
    (passage,) = opened(".srt", SRT.format("so we begin", "so we begin\r\nwith this")).passages
    assert passage.text.split() == ["so", "we", "begin", "with", "this"]
