"""What you get is what you saw."""

import io

import pptx
from playwright.sync_api import expect

from emphasize.engine.editing.source import stream_source
from tests.readers import MARKDOWN, newly_bold
from tests.samples import SLIDES, as_srt, parts_of
from tests.server.decks import DARK, PLAIN, SECOND_IS_BOLD, runs_in
from tests.server.page.tab import css_color
from tests.server.support import wait_until


def test_a_style_changed_while_reading_is_the_one_downloaded_and_nothing_is_read_twice(tab, scorer):
    scorer.texts.clear()
    scorer.may_score.clear()
    tab.pick()
    expect(tab["#opening"]).to_be_visible()
    wait_until(lambda: scorer.texts)
    tab.choose("Italic")
    with tab.page.expect_download() as download:
        tab["#download"].click()
        scorer.may_score.set()
    assert runs_in(download.value.path().read_bytes())["restore"].font.italic
    tab.choose("Underline")
    font = runs_in(tab.downloaded())["restore"].font
    assert (font.italic, font.underline) == (None, True)
    assert len(scorer.texts) == len(SLIDES)


def test_a_style_changes_no_words_until_asked_to(tab):
    tab.open(SECOND_IS_BOLD)
    tab["#next"].click()
    tab.shows()
    tab.choose("Italic")
    expect(tab["#more-text"]).to_be_visible()
    tab.reload()
    expect(tab["#status"]).to_contain_text("1 phrase emphasised")
    tab["#suggest-again"].click()
    tab.shows("copies")
    tab.choose("Bold")
    expect(tab["#notices"]).to_contain_text("“copies” can't take bold")
    expect(tab["#status"]).to_contain_text("1 phrase emphasised, 1 more can't")
    assert newly_bold(".pptx", SECOND_IS_BOLD, tab.downloaded()) == "restore"


def test_colours_are_the_command_lines_until_one_is_picked(tab, server):
    def command_lines(deck, style):
        with stream_source(io.BytesIO(deck), "a.pptx") as source:
            server.state.engine.changed(style=style).apply(source, output := io.BytesIO())
        return parts_of(output.getvalue())

    tab.open(DARK)
    expect(tab["#slide"]).to_have_css("background-color", css_color("102040"))
    expect(tab.word("Most")).to_have_css("color", css_color("FFFFFF"))
    expect(tab["#no-pictures"]).to_contain_text("install LibreOffice")
    tab.choose("Highlight")
    content = tab.downloaded()
    assert parts_of(content) == command_lines(DARK, "highlight")
    slide = pptx.Presentation(io.BytesIO(content)).slides[0]
    (written,) = slide.element.xpath(".//a:highlight/a:srgbClr/@val")
    expect(tab.word("restore")).to_have_css("background-color", css_color(written))

    tab.open(PLAIN, "plain.pptx")
    tab.choose("Colour")
    content = tab.downloaded()
    assert parts_of(content) == command_lines(PLAIN, "color")
    accent = runs_in(content)["restore"].font.color.theme_color.xml_value
    shown = tab["#color"].input_value()[1:].upper()
    assert (
        f'<a:{accent}><a:srgbClr val="{shown}"' in parts_of(PLAIN)["ppt/theme/theme1.xml"].decode()
    )

    tab["#color"].fill("#006622")
    tab.choose("Bold")
    tab.reload()
    tab.open(SECOND_IS_BOLD, "third.pptx")
    tab.choose("Colour")
    expect(tab.word("restore")).to_have_css("color", css_color("006622"))
    assert str(runs_in(tab.downloaded())["restore"].font.color.rgb) == "006622"


def test_subtitles_open_on_dark_in_a_style_that_they_have(tab):
    tab.choose("Highlight")
    tab.open(as_srt(SLIDES), "a.srt")
    expect(tab.page.get_by_label("Bold")).to_be_checked()
    expect(tab.page.get_by_label("Highlight")).to_be_disabled()
    expect(tab["#error"]).to_be_empty()
    expect(tab["#slide"]).to_have_css("color", css_color("FFFFFF"))
    tab.choose("Colour")
    expect(tab.word("restore")).to_have_css("color", css_color("FFFF00"))
    assert b'<font color="#FFFF00">restore' in tab.downloaded()


def test_copy_waits_for_the_typing_and_gives_rich_text_too(tab):
    tab.write("Old text")
    tab["#text"].fill("Always test a restore <b> & rest")
    markdown, html = tab.copied()
    assert markdown == "Always test a **restore** <b> & rest"
    assert "Always test a <b>restore</b> &lt;b&gt; &amp; rest" in html


def test_indented_and_heading_lines_keep_their_emphasis(tab):
    tab.write("# The plan\n\n    Move fast\n\n\tThen rest")
    for word in ("plan", "fast", "rest"):
        tab.word(word).click()
    for style, tag in (("Bold", "strong"), ("Underline", "u")):
        tab.choose(style)
        rendered = MARKDOWN.render(tab.copied()[0])
        assert [f"<{tag}>{word}</{tag}>" in rendered for word in ("plan", "fast", "rest")] == [
            1
        ] * 3
        assert "<h1>" in rendered


def test_without_its_server_the_page_says_so_once_and_then_recovers(tab, server):
    tab.write("Old text")
    tab.copied()
    place = tab["#text"].bounding_box()
    tab["#error"].evaluate(
        """(alert) => {
          window.announced = 0;
          const all = { childList: true, characterData: true, attributes: true, subtree: true };
          new MutationObserver(() => window.announced++).observe(alert, all);
        }"""
    )
    server.stop()
    tab["#text"].fill("Test a")
    expect(tab["#error"]).to_contain_text("isn't answering")
    with tab.page.expect_event("requestfailed"):
        tab["#text"].press_sequentially(" restore now")
    assert (tab.page.evaluate("announced"), tab["#text"].bounding_box()) == (1, place)
    tab["#copy"].click()
    expect(tab["#error"]).to_contain_text("Nothing was copied")
    expect(tab["#status"]).not_to_contain_text("Copied")
    server.start()
    tab.shows("restore")
    expect(tab["#error"]).to_be_empty()
    assert tab.copied()[0] == "Test a **restore** now"
