import pytest

from emphasize.base import limits
from tests.formats.support import (
    cleared,
    edit,
    marked,
    matching,
    open_content,
    opened,
    stored_marks,
    texts,
    written,
)

WRAPPER = '<span style="all:unset">'


def emphasis_in(source):
    return [
        (*texts(passage, [each.span]), each.style, each.color)
        for passage in opened(".html", source).passages
        for each in passage.emphasis
    ]


@pytest.mark.parametrize(
    "source",
    [
        '<b style="font-weight:normal"><p><span style="font-weight:400">a word</span></p></b>',
        '<p><span style="color:#000;font-weight:400;text-decoration:none">a word</span>',
        "<p><font color=navy>a word</font>",
        "<p><i>a word</i>",
        "<style>.a{color:teal;background:white}</style><p><span class=a>a word</span>",
    ],
)
def test_base_styling_is_no_emphasis(source):
    assert emphasis_in(source) == []
    assert marked(".html", source) == source.replace("word", "<strong>word</strong>")


@pytest.mark.parametrize(
    ("css", "found"),
    [
        (".a{font-weight:700}", ("bold", None)),
        ("@media screen{p>.a{font:italic 1em serif}}", ("italic", None)),
        (":root{--hot:#f00} p{& .a{color:var(--hot)}}", ("color", "FF0000")),
        ("span.a{background:#0f0} .a{background:none}", ("highlight", "00FF00")),
    ],
)
def test_a_class_can_be_emphasis_and_can_be_cleared(css, found):
    source = f"<style>{css}</style><p>Only one <span class=a>word</span> stands out"
    assert emphasis_in(source) == [("word", *found)]
    assert marked(".html", source) == source
    assert emphasis_in(output := cleared(".html", source)) == []
    assert b"class=a" in output


@pytest.mark.parametrize(
    "source",
    [
        "<style>p{font-weight:600}</style><p>a word",
        "<p style='font-family:Arial Black,serif'>a word",
        "<p class='fw-bold'>a word",
        "<table><tr><th>a word</table>",
    ],
)
def test_bold_on_bold_is_refused_with_its_reason(source):
    output, document, _ = edit(".html", source, matching("word"))
    assert output.decode() == source
    assert [notice.code for notice in document.notices] == ["would_not_show"]
    assert "<em>word" in marked(".html", source, style="italic")


@pytest.mark.parametrize(
    ("start", "is_wrapped"),
    [
        ("<p>", False),
        ("<style>.a{color:navy}</style><p class=a>", False),
        ("<link rel=stylesheet href=reveal.css><div class=reveal><ul><li class=fragment>", False),
        ("<p style='display:flex'>", True),
        ("<style>@media (max-width:9em){li{display:grid}}</style><li>", True),
        ("<style>.a{margin:0}.a.open{display:flex}</style><p class=a>", True),
        ("<p class=defined-elsewhere>", True),
        ("<ul class=defined-elsewhere><li>", True),
        ("<link rel=stylesheet href=site.css><li>", True),
    ],
)
def test_text_is_wrapped_only_where_it_may_be_in_a_flex_or_grid_box(start, is_wrapped):
    text = "a <strong>word</strong><br>b"
    expected = f"{WRAPPER}{text}</span>" if is_wrapped else text
    assert marked(".html", f"{start}\n a word<br>b\n") == f"{start}\n {expected}\n"


def test_a_wrapper_goes_with_the_last_mark_in_it():
    source = "<li class=row>one two</li>"
    bold = open_content(".html", source)
    bold_marks = stored_marks(bold.apply([matching("one")(bold.passages[0])]))
    italic = open_content(".html", written(bold), "italic")
    italic_marks = stored_marks(italic.apply([matching("two")(italic.passages[0])]))
    both = open_content(".html", written(italic))
    both.remove(bold_marks)
    assert written(both).decode() == f"<li class=row>{WRAPPER}one <em>two</em></span></li>"
    last = open_content(".html", written(both).replace(b"all:unset", b"all: unset;"))
    last.remove(italic_marks)
    assert written(last).decode() == source


@pytest.mark.parametrize(
    "source",
    [
        "<p class=row>word {% if a %}b<img>{% endif %}",
        "<style>span:last-child{float:left}</style><li class=row><span>1</span>word",
    ],
)
def test_a_phrase_is_dropped_where_any_tag_would_do_harm(source):
    document = open_content(".html", source)
    (placement,) = document.apply([matching("word")(document.passages[0])])
    assert placement.dropped
    assert written(document).decode() == source


def test_a_dark_reveal_theme_gets_a_light_colour():
    deck = "<link rel=stylesheet href=dist/theme/black.css><div class=reveal>{}</div>"
    slides = "<section>word</section><section data-background-color=white>word</section>"
    first, second = marked(".html", deck.format(slides), style="color").split("</section>")[:2]
    assert "color:#FFFF00" in first
    assert "color:#C00000" in second


@pytest.mark.parametrize(("body", "is_marked"), [("<body bgcolor=white>", False), ("", True)])
def test_a_colour_that_may_vanish_has_a_notice(body, is_marked):
    _, document, phrases = edit(".html", f"{body}a word", matching("word"), "color", "FFFFCC")
    assert bool(phrases) == is_marked
    assert "low_contrast" in [notice.code for notice in document.notices]


def test_style_sheets_that_take_too_long_are_passed_over_with_a_notice(monkeypatch):
    monkeypatch.setattr(limits, "SELECTOR_STEPS", 10_000)
    source = f"<style>a {'div ' * 9}{{color:red}}</style>{'<div>' * 99}word"
    output, document, _ = edit(".html", source, matching("word"))
    assert f"{WRAPPER}<strong>word" in output.decode()
    assert [notice.code for notice in document.notices] == ["styles_not_read"]


def test_a_paragraph_with_many_tags_costs_few_selector_steps(monkeypatch):
    monkeypatch.setattr(limits, "SELECTOR_STEPS", 20_000)
    source = "<style>i:last-of-type{color:red}</style><p>" + "a word <i>x</i> " * 300
    assert marked(".html", source).count("<strong>word") == 300
