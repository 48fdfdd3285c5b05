import json
import random
import re

import pytest

from emphasize import NoticeCode
from tests.command_line import run
from tests.formats.support import (
    cleared,
    edit,
    marked,
    matching,
    open_content,
    opened,
    random_spans,
    stored_marks,
    texts,
    written,
)

WORDS = ["Old", "tapes", "rot", "in", "damp", "cellars."]
STYLES = r"""[Script Info]
ScriptType: v4.00+

[V4+ Styles]
Format: Name, Fontsize, PrimaryColour, OutlineColour, Bold, Italic, Outline, Alignment
Style: Default,40,&H00FFFFFF,&H00000000,0,0,2,2
Style: Loud,40,&H00FFFFFF,&H00000000,-1,0,2,2
Style: Yellow,40,65535,0,0,0,2,2
Style: Paper,40,&H00000000,&H00FFFFFF,0,0,2,2

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
"""
YELLOW, CYAN, GREEN = (rf"{{\c&H{bgr}&}}" for bgr in ("00FFFF", "FFFF00", "00FF00"))


def srt(*cues):
    times = (f"00:00:{n:02},000 --> 00:00:{n + 1:02},000" for n in range(len(cues)))
    return "".join(f"{n}\n{t}\n{x}\n\n" for n, (t, x) in enumerate(zip(times, cues, strict=True)))


def vtt(*cues, head=""):
    return f"WEBVTT\n\n{head}" + srt(*cues).replace(",000", ".000")


def event(text, second=0, style="Default", name=""):
    return f"Dialogue: 0,0:00:{second:02}.00,0:00:{second + 1:02}.00,{style},{name},0,0,0,,{text}\n"


def ass(*cues, style="Default"):
    return STYLES + "".join(event(x.replace("\n", r"\N"), n, style) for n, x in enumerate(cues))


WRITE = {".srt": srt, ".vtt": vtt, ".ass": ass}


def sentences(suffix, source):
    return [passage.text.strip() for passage in opened(suffix, source).passages]


def codes(document):
    return [notice.code for notice in document.notices]


def marked_and_undone(suffix, source, spans_for, style="bold", color=None):
    """The marked source, after checking that undo gives back the original."""
    document = open_content(suffix, source, style, color)
    marks = stored_marks(document.apply(list(map(spans_for, document.passages))))
    output = written(document)
    again = open_content(suffix, output)
    assert [list(removal.removed) for removal in again.remove(marks)] == marks
    assert written(again).decode() == source
    return output.decode()


def test_a_sentence_is_one_passage_across_cues_and_tags_close_inside_each():
    source = srt(r"Yes. {\an8}Dr. Lee is in New", "York today.")
    assert sentences(".srt", source) == ["Yes.", "Dr. Lee is in New York today."]
    expected = srt(r"Yes. {\an8}Dr. Lee is in <b>New</b>", "<b>York</b> today.")
    assert marked(".srt", source, "New York") == expected


def test_without_full_stops_a_capital_begins_a_sentence_unless_it_may_be_a_name():
    source = srt("We test every", "Friday", "Never trust a copy")
    assert sentences(".srt", source) == ["We test every Friday", "Never trust a copy"]


def test_a_plan_from_a_release_that_joined_cues_otherwise_still_applies(here):
    (here / "a.srt").write_text(srt("We test", "Never trust a copy"))
    plan = run("apply", "a.srt", "--dry-run", "--json", "--amount", 0).json()
    plan["files"][0]["phrases"] = [{"place": "00:00:00", "text": "copy", "passage": 0}]
    (here / "plan.json").write_text(json.dumps(plan))
    assert "a <b>copy</b>" in run("apply", "--plan", "plan.json", "-o", "-").out


def test_only_the_text_of_cues_is_marked():
    head = "STYLE\n::cue { word: 1 }\n\nNOTE word\n\n"
    assert marked(".vtt", vtt("a word", head=head)) == vtt("a <b>word</b>", head=head)
    source = STYLES + event("word").replace("Dialogue", "Comment") + event("a, {}", name="word")
    assert marked(".ass", source.format("word")) == source.format(r"{\b1}word{\b0}")


# Repeats


def spoken(template, count=1):
    """A cue for each word, with it and the `count - 1` before it put in the template."""
    return [
        " ".join(template.format(w) if n - count < i <= n else w for i, w in enumerate(WORDS))
        for n in range(len(WORDS))
    ]


def grown(template="{}"):
    return [" ".join([*WORDS[:n], template.format(WORDS[n])]) for n in range(len(WORDS))]


def layered(*prefixes):
    """Every cue of one layer comes before the next layer."""
    halves = list(enumerate(("Old tapes rot", "in damp cellars.")))
    return STYLES + "".join(event(prefix + x, n) for prefix in prefixes for n, x in halves)


REPEATING = {
    "roll-up": (".srt", srt("Old tapes", "Old tapes\nrot in", "rot in\ndamp cellars.")),
    "three rows": (
        ".ass",
        ass("Old", "Old\ntapes", "Old\ntapes\nrot in", "tapes\nrot in\ndamp cellars."),
    ),
    "youtube": (
        ".vtt",
        vtt(
            " \nOld<00:00:00.300><c> tapes</c><00:00:00.600><c> rot</c>",
            "Old tapes rot\n ",
            "Old tapes rot\nin<00:00:02.300><c> damp</c><00:00:02.600><c> cellars.</c>",
            "in damp cellars.\n ",
        ),
    ),
    "underlined in turn": (".srt", srt(*spoken("<u>{}</u>"))),
    "coloured in turn": (".ass", ass(*spoken(r"{{\c&H00FF00&}}{}{{\r}}"))),
    "coloured once said": (".srt", srt(*spoken('<font color="lime">{}</font>', 9))),
    "growing": (".vtt", vtt(*grown("<c.lime>{}</c>"))),
    "sliding": (".srt", srt(*(" ".join(WORDS[n : n + 4]) for n in range(3)))),
    "layers": (".ass", layered(r"{\bord6\3c&H550000&}", r"{\bord0}")),
}


@pytest.mark.parametrize("kind", REPEATING)
def test_a_repeated_line_is_read_once_and_marked_wherever_it_shows(kind):
    suffix, source = REPEATING[kind]
    (passage,) = opened(suffix, source).passages
    assert (passage.text.split(), passage.emphasized, passage.emphasis) == (WORDS, (), ())
    output = marked_and_undone(suffix, source, matching("tapes|cellars"))
    bold = r"{{\b1}}{}{{\b0}}" if suffix == ".ass" else "<b>{}</b>"
    assert output == re.sub("tapes|cellars", lambda word: bold.format(word[0]), source)
    (passage,) = opened(suffix, output).passages
    assert texts(passage, passage.emphasized) == ["tapes", "cellars"]
    assert cleared(suffix, output).decode() == source


@pytest.mark.parametrize("kind", REPEATING)
def test_any_marks_on_repeats_settle_in_one_run_and_can_be_undone(kind):
    suffix, source = REPEATING[kind]
    for seed, style in enumerate(["bold", "italic", "underline", "color"] * 2):
        spans = random_spans(random.Random(seed))(opened(suffix, source).passages[0])
        output = marked_and_undone(suffix, source, lambda _, spans=spans: spans, style)
        assert not edit(suffix, output, lambda _, spans=spans: spans, style)[2]


def test_the_style_that_follows_the_spoken_word_is_not_used_for_emphasis():
    source = srt(*spoken("<u>{}</u>"))
    output, document, _ = edit(".srt", source, matching("tapes"), "underline")
    assert (output.decode(), codes(document)) == (source, [NoticeCode.WOULD_NOT_SHOW])
    assert CYAN in marked(".ass", ass(*spoken(r"{{\c&H00FFFF&}}{}{{\c}}")), "rot", style="color")


def test_a_word_said_twice_across_cues_is_no_repeat():
    assert sentences(".srt", srt("It is very", "very old.")) == ["It is very very old."]


def test_a_line_shown_for_long_stays_in_its_sentence():
    source = srt(*spoken("<u>{}</u>"), "Yes").replace("cellars.", "cellars")
    assert sentences(".srt", source) == ["Old tapes rot in damp cellars Yes"]


# Two languages

ENGLISH = ["If you keep all of the tapes", "in the cellar, they will rot"]
OTHERS = {
    "Chinese": ["如果你把所有的 LTO 磁带", "放在地下室，它们会腐烂"],
    "Russian": ["Если хранить все ленты", "в подвале, они сгниют"],
    "Spanish": ["Si guardas todas las cintas", "en el sótano, se pudren"],
    "Dutch": ["Als je alle banden bewaart", "in de kelder, dan gaan ze rotten"],
}


@pytest.mark.parametrize("language", OTHERS)
@pytest.mark.parametrize("layout", ["above", "below", "own cues", "own style"])
def test_each_language_has_its_own_sentences(language, layout):
    pairs = list(zip(ENGLISH, OTHERS[language], strict=True))
    suffix, source = {
        "above": (".srt", srt(*map("\n".join, pairs))),
        "below": (".ass", ass(*(f"{other}\n{english}" for english, other in pairs))),
        "own cues": (".srt", srt(*ENGLISH) + srt(*OTHERS[language])),
        "own style": (
            ".ass",
            ass(*ENGLISH) + ass(*OTHERS[language], style="Yellow")[len(STYLES) :],
        ),
    }[layout]
    assert set(sentences(suffix, source)) == {" ".join(ENGLISH), " ".join(OTHERS[language])}


def test_either_language_may_take_more_lines():
    source = srt("If you keep all\nof the tapes\nSi guardas las cintas", "they rot\nse pudrirán")
    assert sentences(".srt", source) == [
        "If you keep all of the tapes they rot",
        "Si guardas las cintas se pudrirán",
    ]


def test_english_in_two_lines_stays_one_text():
    source = srt("If you keep all\nof the tapes", "in the cellar,\nthey will rot.")
    assert sentences(".srt", source) == [" ".join(ENGLISH) + "."]


# What isn't speech


def locked(suffix, source):
    return [text for each in opened(suffix, source).passages for text in texts(each, each.locked)]


def test_sounds_songs_and_addresses_are_locked():
    source = srt("JOHN: run [door slams] to www.example.com/a now", "♪ la ♪")
    assert locked(".srt", source) == ["JOHN:", "[door slams]", "www.example.com/a", "♪ la ♪"]


@pytest.mark.parametrize(
    "label",
    [
        "Émile van der Berg:",
        "Dr. Ada King (she/her):",
        "Lab 2 - East Wing, Floor 3:",
        "second caller:",
        "Ann's iPhone:",
        ">> SPEAKER_01:",
    ],
)
def test_a_speakers_name_is_locked(label):
    assert locked(".vtt", vtt("Hello.", f"{label} We hear you.", "Good.")) == [label]


def test_in_a_meeting_any_name_is_locked():
    source = vtt("main hall laptop: so we begin", "ann: yes", "The rule is simple: test it.")
    assert locked(".vtt", source) == ["main hall laptop:", "ann:"]


def test_a_new_speaker_begins_a_sentence():
    assert sentences(".vtt", vtt("<v Ann>so we", "begin", "<v Bo>wait")) == ["so we begin", "wait"]
    source = STYLES + event("so we", name="Ann") + event("wait", 1, name="Bo")
    assert sentences(".ass", source) == ["so we", "wait"]


@pytest.mark.parametrize(
    "source",
    [
        vtt("my word.jpg#xywh=0,0,160,90"),
        vtt("/thumbs/word-001.webp?v=2"),
        vtt('{\n  "title": "a word"\n}'),
        vtt('["a word", 2]'),
        vtt("a word").replace("WEBVTT", "WEBVTT\nKind: chapters"),
    ],
)
def test_cues_for_programs_are_left_alone_with_a_note(source):
    output, document, _ = edit(".vtt", source, matching("word"))
    assert (output.decode(), codes(document)) == (source, [NoticeCode.NOT_SPEECH])


@pytest.mark.parametrize("text", [r"{\p1}word{\p0}", r"a {\i1}word{\i0} b", "{word}", "a { word"])
def test_drawings_comments_and_emphasis_are_left_alone(text):
    assert marked(".ass", ass(text)) == ass(text)


@pytest.mark.parametrize(
    ("suffix", "comment"),
    [
        (".vtt", "NOTE emphasize: {}\n\n"),
        (".vtt", "NOTE\nA quotation.\nemphasize: {}\n\n"),
        (".ass", "Comment: 0,0:00:00.00,0:00:00.00,Default,,0,0,0,,emphasize: {}\n"),
        (".ass", "; emphasize: {}\n"),
    ],
)
def test_comments_switch_off_a_sentence_or_a_region_in_both_languages(suffix, comment):
    def phrases(**comments):
        source = WRITE[suffix](*(f"It is a{n}.\n这是 a{n}." for n in range(4))) + "\n"
        for cue, directive in comments.items():
            start = rf"(?m)^(?=.*It is {cue})" if suffix == ".ass" else rf"(?m)^(?={cue[1]}\n)"
            source = re.sub(r"\Z" if cue == "end" else start, comment.format(directive), source)
        return " ".join(edit(suffix, source, matching(r"a\d"))[2])

    assert phrases(a1="off") == "a0 a0 a2 a2 a3 a3"
    assert phrases(a1="off", a3="on") == "a0 a0 a3 a3"
    assert phrases(a1="off", end="on") == "a0 a0"


# SubStation's tags


@pytest.mark.parametrize(
    ("style", "text", "expected"),
    [
        ("bold", r"{\i1\blur2\be1}a word b", r"{\i1\blur2\be1}a {\b1}word{\b0} b"),
        ("bold", r"{\b300}a word b", r"{\b300}a {\b1}word{\b300} b"),
        ("bold", r"{\rLoud}a word{\r} word b", r"{\rLoud}a word{\r} {\b1}word{\b0} b"),
        ("bold", r"{\k9}a{\kf9} word, {\k9}b", r"{\k9}a{\kf9}{\b1} word, {\b0}{\k9}b"),
        ("bold", r"{\k9}wo{\k9}rd\N{\k9}b", r"{\k9}{\b1}wo{\b0}{\k9}{\b1}rd{\b0}\N{\k9}b"),
        ("bold", r"{\kf400}a word b", r"{\kf400}a word b"),
        ("bold", r"{\kf400}words", r"{\kf400}words"),
        ("color", r"{\clip(1,1,9,9)}a word", r"{\clip(1,1,9,9)}a " + YELLOW + r"word{\c}"),
        ("color", r"{\1c&Hff00&}a word b", r"{\1c&Hff00&}a " + f"{YELLOW}word{GREEN} b"),
        ("color", r"{\rPaper}a word", r"{\rPaper}a {\c&HFF00FF&}word{\c&H000000&}"),
        ("color", r"{\t(0,9,\c&HFF&)}a word b", r"{\t(0,9,\c&HFF&)}a word b"),
    ],
)
def test_the_rest_of_a_line_keeps_its_look_and_timing(style, text, expected):
    assert marked_and_undone(".ass", ass(text), matching("wo ?rd"), style) == ass(expected)


def test_karaoke_that_is_left_alone_has_a_note():
    assert codes(opened(".ass", ass(r"{\kf400}a word"))) == [NoticeCode.KARAOKE]


def test_a_bold_style_gets_no_more_bold():
    source = ass("a word", style="Loud")
    output, document, _ = edit(".ass", source, matching("word"))
    assert (output.decode(), codes(document)) == (source, [NoticeCode.WOULD_NOT_SHOW])
    assert r"{\i1}word" in marked(".ass", source, style="italic")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"{\an8\b1}Old{\b0} tapes {\i1\u1}rot{\i0\u0} away", r"{\an8}Old tapes rot away"),
        (r"{\i1}Old tapes {\b700}rot{\r} a", r"{\i1}Old tapes rot{\r} a"),
        (f"{GREEN}Old tapes {CYAN}do{GREEN} rot", f"{GREEN}Old tapes do rot"),
        (rf"Old tapes {GREEN}do {CYAN}rot{{\c}} away", r"Old tapes do {\c}rot{\c} away"),
    ],
)
def test_clearing_leaves_other_tags_and_base_styling(text, expected):
    assert cleared(".ass", ass(text)).decode() == ass(expected)


def test_undo_restores_any_mix_of_override_tags():
    names = ("c", "b1", "b0", "r", "rLoud", "rYellow", "k9")
    tags = ["", "", "", GREEN, YELLOW, *(rf"{{\{name}}}" for name in names)]
    for seed in range(80):
        generator = random.Random(seed)
        source = ass(" ".join(generator.choice(tags) + word for word in WORDS))
        marked_and_undone(".ass", source, random_spans(generator), ("bold", "color")[seed % 2])


# Colour


@pytest.mark.parametrize(
    ("suffix", "source", "opening"),
    [
        (".ass", ass("a word", style="Yellow"), CYAN),
        (".ass", ass(r"{\c&H00D7FF&}a word"), CYAN),
        (".ass", ass("a word", style="Paper"), r"{\c&HFF00FF&}"),
        (".srt", srt('<font color="yellow">a word</font>'), '<font color="#00FFFF">'),
        (".vtt", vtt("<c.yellow>a word.</c>", "<c.cyan>b</c>"), "<c.lime>"),
        (".vtt", vtt("a word", head="STYLE\n::cue { color: gold }\n\n"), "<c.cyan>"),
        (
            ".vtt",
            vtt("<v A>a word", head='STYLE\n::cue(v[voice="A"]) {color: #ff0}\n\n'),
            "<c.cyan>",
        ),
    ],
)
def test_the_default_colour_stands_out_and_a_second_run_keeps_it(suffix, source, opening):
    output = marked_and_undone(suffix, source, matching("a word"), "color")
    assert f"{opening}a word" in output
    assert marked(suffix, output, "a word", style="color") == output


def test_a_named_colour_that_would_not_show_or_read_has_a_note():
    source = ass("a word", style="Yellow")
    for color, code in (("FFFF00", NoticeCode.WOULD_NOT_SHOW), ("000040", NoticeCode.LOW_CONTRAST)):
        assert codes(opened(".ass", source, style="color", color=color)) == [code]


@pytest.mark.parametrize(
    ("style", "color", "classes", "rules"),
    [
        ("color", None, "yellow", ["(.yellow) { color: #FFFF00; }"]),
        ("color", "C00000", "colorC00000", ["(.colorC00000) { color: #C00000; }"]),
        (
            "highlight",
            "0000FF",
            "white.bg_blue",
            ["(.white) { color: #FFFFFF; }", "(.bg_blue) { background: #0000FF; }"],
        ),
    ],
)
def test_webvtt_colours_come_with_their_rules(style, color, classes, rules):
    head = "STYLE\n" + "".join(f"::cue{rule}\n" for rule in rules) + "\n"
    output = marked_and_undone(".vtt", vtt("a word b"), matching("word"), style, color)
    assert output == vtt(f"a <c.{classes}>word</c> b", head=head)
    # Rules that are there already are neither added again nor taken away.
    source = vtt("a word b", head=head)
    assert marked_and_undone(".vtt", source, matching("word"), style, color) == output


def test_a_rule_stays_while_a_mark_needs_it():
    document = open_content(".vtt", vtt("One word.", "Two words."), "color")
    marks = stored_marks(document.apply(list(map(matching("word"), document.passages))))
    again = open_content(".vtt", written(document))
    again.remove([marks[0], []])
    assert written(again).decode() == marked(
        ".vtt", vtt("One word.", "Two words."), "word(?=s)", style="color"
    )


def test_a_new_rule_does_not_restyle_the_authors_class():
    source = vtt("a word <c.red>and</c> more")
    output = marked_and_undone(".vtt", source, matching("word"), "color", "FF0000")
    assert "::cue(.colorFF0000)" in output
    assert "::cue(.red)" not in output


def test_a_class_that_a_rule_makes_bold_is_emphasis():
    head = "STYLE\n/* ::cue(.x) { color: red } */\n::cue(c.loud) { font-weight: bold }\n\n"
    source = vtt("Only <c.x.loud>one</c> word", head=head)
    assert marked(".vtt", source, "one") == source
    assert cleared(".vtt", source).decode() == source.replace(".x.loud", ".x")
