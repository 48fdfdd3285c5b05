"""What is reported as marked can be read, and stands out."""

import pytest

from emphasize.formats.colors import GOOD_CONTRAST, contrast
from emphasize.formats.document import Palette
from tests.formats.office.files import (
    PPTX,
    SLIDE,
    a_run,
    box,
    colored,
    docx_file,
    fill,
    frame,
    odp_file,
    odp_style,
    placed,
    pptx_file,
    span,
    w_paragraph,
    w_run,
)
from tests.formats.support import edit, matching, open_content, opened
from tests.samples import parts_of, zipped

NAVY, WHITE = "102040", "FFFFFF"
SHADING = f'<w:shd w:val="clear" w:fill="{NAVY}"/>'
LIGHT_WORDS = colored("a word", WHITE)


def deck_with(old, new):
    slide = PPTX[SLIDE].decode().replace("BODY", "a word")
    assert old in slide
    return zipped(PPTX | {SLIDE: slide.replace(old, new)})


ON_DARK = {
    "own colour map.pptx": deck_with(
        "<a:masterClrMapping/>", '<a:overrideClrMapping bg1="dk1" tx1="lt1"/>'
    ),
    "fill.pptx": pptx_file(shapes=box(LIGHT_WORDS, shape=fill(NAVY))),
    "shape behind.pptx": pptx_file(
        shapes=box("", shape=placed(0, 0, 500, 500) + fill(NAVY))
        + box(LIGHT_WORDS, shape=placed(50, 200, 300, 90))
    ),
    "cell.docx": docx_file(
        f"<w:tbl><w:tr><w:tc><w:tcPr>{SHADING}</w:tcPr>{w_paragraph(w_run('a word'))}"
        "</w:tc></w:tr></w:tbl>"
    ),
    "paragraph.docx": docx_file(w_paragraph(w_run("a word", '<w:color w:val="FFFFFF"/>'), SHADING)),
    "fill.odp": odp_file(
        styles=odp_style("G", f'draw:fill="solid" draw:fill-color="#{NAVY}"', "graphic", "graphic"),
        shapes=frame("a word", 50, 200, 300, 90, style="G"),
    ),
}


def mark_on_word(suffix, content, style):
    """The passage's palette, and the colour that was written as RRGGBB."""
    output, document, _ = edit(suffix, content, matching("word"), style)
    (mark,) = opened(suffix, output).passages[0].emphasis
    return document.passages[0].palette, {"accent1": "4F81BD"}.get(mark.color, mark.color)


@pytest.mark.parametrize("name", ON_DARK)
def test_light_text_on_a_dark_backdrop_stays_readable(name):
    suffix = "." + name.split(".")[1]
    palette, color = mark_on_word(suffix, ON_DARK[name], "color")
    _, highlight = mark_on_word(suffix, ON_DARK[name], "highlight")
    backdrop = "000000" if "map" in name else NAVY
    assert palette == Palette(WHITE, backdrop, color, highlight)
    assert min(contrast(color, backdrop), contrast(highlight, WHITE)) >= GOOD_CONTRAST


@pytest.mark.parametrize("name", ON_DARK)
def test_colouring_every_word_leaves_nothing_for_a_second_run(name):
    suffix = "." + name.split(".")[1]
    output = edit(suffix, ON_DARK[name], matching(".+"), "color")[0]
    assert edit(suffix, output, matching(".+"), "color")[2] == []


@pytest.mark.parametrize(
    ("color", "rgb"),
    [
        (
            '<a:schemeClr val="tx1"><a:lumMod val="50%"/><a:lumOff val="25%"/></a:schemeClr>',
            "404040",
        ),
        ('<a:schemeClr val="bg1"><a:lumMod val="25000"/></a:schemeClr>', "404040"),
        ('<a:prstClr val="dkGreen"/>', "006400"),
        ('<a:scrgbClr r="0%" g="0%" b="100%"/>', "0000FF"),
        ('<a:hslClr hue="7200000" sat="100000" lum="25000"/>', "008000"),
    ],
)
def test_drawingml_colours_are_read(color, rgb):
    run = a_run("word", f"<a:rPr><a:solidFill>{color}</a:solidFill></a:rPr>")
    assert opened(".pptx", pptx_file(run)).passages[0].palette.ink == rgb


@pytest.mark.parametrize("blue", ["4F81BD", "0070C0"])
def test_blue_text_does_not_get_the_blue_accent(blue):
    document = open_content(".pptx", pptx_file(colored("a word", blue)), "color")
    (placement,) = document.apply([matching("word")(document.passages[0])])
    assert placement.marks[0].color == "accent2"


def test_a_line_whose_colour_a_mark_replaced_whole_is_not_marked_again():
    output = edit(".pptx", pptx_file(colored("word", "0070C0")), matching("word"), "color")[0]
    assert fill("accent2") in parts_of(output)[SLIDE].decode()
    assert edit(".pptx", output, matching("word"), "color")[2] == []


def test_a_requested_highlight_that_would_hide_the_text_is_not_written():
    _, document, phrases = edit(".docx", ON_DARK["cell.docx"], matching("word"), "highlight", "FF0")
    assert (phrases, [notice.code for notice in document.notices]) == ([], ["low_contrast"])


@pytest.mark.parametrize(
    ("suffix", "content"),
    [
        (".pptx", pptx_file(a_run("plain words, ") + colored("stressed", "accent2"))),
        (
            ".docx",
            docx_file(
                w_paragraph(
                    w_run("plain words, ")
                    + w_run("stressed", '<w:color w:val="C0504D" w:themeColor="accent2"/>')
                )
            ),
        ),
    ],
    ids=["pptx", "docx"],
)
def test_emphasis_in_a_theme_colour_is_reported_by_its_name(suffix, content):
    (found,) = opened(suffix, content).passages[0].emphasis
    assert (found.style, found.color) == ("color", "accent2")


WHITE_HIGHLIGHT = '<a:rPr><a:highlight><a:srgbClr val="FFFFFF"/></a:highlight></a:rPr>'
BASE_STYLING = {
    "highlight.pptx": pptx_file(a_run("a word", WHITE_HIGHLIGHT)),
    "highlight.docx": docx_file(w_paragraph(w_run("a word", '<w:highlight w:val="white"/>'))),
    "highlight.odp": odp_file(span("a word", "T"), odp_style("T", 'fo:background-color="#ffffff"')),
    "underline.docx": docx_file(w_paragraph(w_run("a word", '<w:u w:color="000000"/>'))),
    "color.pptx": pptx_file(a_run("a word", '<a:rPr b="1"/>')),
}


@pytest.mark.parametrize("name", BASE_STYLING)
def test_ordinary_styling_is_not_taken_for_emphasis(name):
    style, extension = name.split(".")
    assert edit(f".{extension}", BASE_STYLING[name], matching("word"), style)[2] == ["word"]


def test_a_white_highlight_does_not_cover_new_shading():
    output = edit(".docx", BASE_STYLING["highlight.docx"], matching("word"), "highlight", "ACF")[0]
    assert b'<w:rPr><w:shd w:val="clear" w:color="auto" w:fill="AACCFF"/></w:rPr>' in b"".join(
        parts_of(output).values()
    )
