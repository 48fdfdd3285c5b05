import io
import re

import pptx
import pytest
from lxml import etree

from tests.formats.office.files import PPTX, SLIDE, a_run, box, pptx_file
from tests.formats.support import edit, matching, opened, texts
from tests.samples import as_pptx, parts_of, zipped

MC = 'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'


def slide_after(content, pattern="word", **look):
    return parts_of(edit(".pptx", content, matching(pattern), **look)[0])[SLIDE].decode()


def test_a_word_in_two_runs_keeps_each_ones_properties():
    before = a_run("a wo", '<a:rPr lang="en-GB" sz="2000"/>') + a_run("rd b")
    assert (
        a_run("a ", '<a:rPr lang="en-GB" sz="2000"/>')
        + a_run("wo", '<a:rPr lang="en-GB" sz="2000" b="1"/>')
        + a_run("rd", '<a:rPr b="1"/>')
        + a_run(" b")
    ) in slide_after(pptx_file(before))


def test_breaks_are_space_and_fields_links_and_code_are_locked():
    field = '<a:fld id="{1}" type="slidenum"><a:t>field</a:t></a:fld>'
    link, code = (
        '<a:rPr><a:hlinkClick r:id=""/></a:rPr>',
        '<a:rPr><a:latin typeface="Consolas"/></a:rPr>',
    )
    runs = (
        a_run("a")
        + "<a:br/>"
        + field
        + a_run(" ")
        + a_run("link", link)
        + a_run(" ")
        + a_run("code", code)
    )
    (passage,) = opened(".pptx", pptx_file(runs)).passages
    assert passage.text == "Title\na\nfield link code"
    assert texts(passage, passage.titles) == ["Title"]
    assert texts(passage, passage.locked) == ["field", "link", "code"]


@pytest.mark.parametrize(
    ("style", "color", "expected"),
    [
        (
            "color",
            "accent2",
            '<a:ln/><a:solidFill><a:schemeClr val="accent2"/></a:solidFill><a:effectLst/><a:latin',
        ),
        (
            "highlight",
            "0f0",
            '<a:gradFill/><a:effectLst/><a:highlight><a:srgbClr val="00FF00"/></a:highlight>',
        ),
    ],
)
def test_properties_go_in_schema_order_and_replace_a_fill(style, color, expected):
    properties = '<a:rPr><a:ln/><a:gradFill/><a:effectLst/><a:latin typeface="A"/></a:rPr>'
    assert expected in slide_after(pptx_file(a_run("word", properties)), style=style, color=color)


def test_light_text_gets_a_dark_highlight():
    white = '<a:rPr><a:solidFill><a:schemeClr val="bg1"/></a:solidFill></a:rPr>'
    assert 'val="7A5C00"' in slide_after(pptx_file(a_run("word", white)), style="highlight")


def test_colour_is_not_put_on_a_fill_of_that_colour():
    shape = box(a_run("word"), shape='<a:solidFill><a:schemeClr val="accent2"/></a:solidFill>')
    assert edit(".pptx", pptx_file(shapes=shape), matching("word"), "color", "accent2")[2] == []


def test_a_title_page_is_all_title():
    content = pptx_file(
        a_run("A. Speaker"), box(a_run("Talk"), placeholder='<p:ph type="ctrTitle"/>')
    )
    (passage,) = opened(".pptx", content).passages
    assert "A. Speaker" in texts(passage, passage.titles)


def test_groups_are_read_and_footers_are_not():
    shapes = f"<p:grpSp><p:grpSp>{box(a_run('inner'))}</p:grpSp></p:grpSp>"
    shapes += box(a_run("footer"), placeholder='<p:ph type="ftr" idx="11"/>')
    assert opened(".pptx", pptx_file(shapes=shapes)).passages[0].text == "Title\ninner"


def test_covered_cells_are_skipped_and_a_header_row_is_bold_already():
    presentation = pptx.Presentation()
    shapes = presentation.slides.add_slide(presentation.slide_layouts[6]).shapes
    table = shapes.add_table(2, 2, 0, 0, 900, 900).table
    table.cell(1, 0).merge(table.cell(1, 1))
    for cell, text in zip(table.iter_cells(), ("head", "", "body", "covered"), strict=True):
        cell.text = text
    presentation.save(buffer := io.BytesIO())
    (passage,) = opened(".pptx", buffer.getvalue()).passages
    assert (passage.text, texts(passage, passage.locked)) == ("head\nbody", ["head"])


@pytest.mark.parametrize(
    ("part", "old", "new"),
    [
        ("ppt/slideMasters/slideMaster1.xml", '<a:defRPr sz="3200"', '<a:defRPr b="1" sz="3200"'),
        (
            "ppt/slideLayouts/slideLayout2.xml",
            "<a:lstStyle/>",
            '<a:lstStyle><a:lvl1pPr><a:defRPr b="1"/></a:lvl1pPr></a:lstStyle>',
        ),
    ],
)
def test_inherited_bold_gets_no_more_bold(part, old, new):
    runs = a_run("word ") + a_run("words", '<a:rPr b="0"/>')
    content = pptx_file(runs, parts={part: PPTX[part].decode().replace(old, new)})
    assert edit(".pptx", content, matching("words?"))[2] == ["words"]
    assert edit(".pptx", content, matching("words?"), "italic")[2] == ["word", "words"]


def test_an_equations_prose_is_marked_once_and_its_fallback_keeps_step():
    maths = '<m xmlns="urn:a14"><r xmlns="urn:x/math"><t>word</t></r></m>'
    shapes = (
        f'<mc:AlternateContent {MC}><mc:Choice Requires="a14">{box(maths + a_run(" a word"))}'
        f"</mc:Choice><mc:Fallback>{box(a_run('x+y a word'))}</mc:Fallback></mc:AlternateContent>"
    )
    output, _, phrases = edit(".pptx", pptx_file(shapes=shapes), matching("word"))
    slide = parts_of(output)[SLIDE].decode()
    assert phrases == ["word"]
    assert slide.count(a_run("word", '<a:rPr b="1"/>')) == 2
    assert maths in slide


def test_a_shrunk_box_keeps_its_scale_and_gets_a_warning():
    body = '<a:bodyPr><a:normAutofit fontScale="70000"/></a:bodyPr>'
    output, document, _ = edit(
        ".pptx", pptx_file(shapes=box(a_run("word"), body)), matching("word")
    )
    assert body in parts_of(output)[SLIDE].decode()
    assert "--style color" in document.notices[0].reason


def test_unused_namespace_declarations_survive():
    slide = (
        PPTX[SLIDE].decode().replace("<p:sld ", f'<p:sld {MC} xmlns:v="urn:v" mc:Ignorable="v" ')
    )
    output = slide_after(zipped(PPTX | {SLIDE: slide}), "BODY")
    assert etree.fromstring(output.encode()).nsmap["v"] == "urn:v"


def test_smartart_and_charts_are_reported():
    frame = (
        '<p:graphicFrame><a:graphic><a:graphicData uri="urn:x/{}"/></a:graphic></p:graphicFrame>'
    )
    notices = opened(
        ".pptx", pptx_file(shapes=frame.format("diagram") + frame.format("chart"))
    ).notices
    assert [re.search("SmartArt|chart", notice.reason)[0] for notice in notices] == [
        "SmartArt",
        "chart",
    ]


def test_strict_files_work_and_slide_order_comes_from_the_presentation():
    parts = parts_of(as_pptx([("One", "word"), ("Two", "word"), ("Lost", "word")]))
    links = parts["ppt/_rels/presentation.xml.rels"].replace(b"slide1.", b"slideX.")
    parts["ppt/_rels/presentation.xml.rels"] = links.replace(b"slide2.", b"slide1.").replace(
        b"slideX.", b"slide2."
    )
    del parts["ppt/slides/slide3.xml"]
    strict = rb"purl.oclc.org/ooxml/\1"
    parts = {
        n: re.sub(rb"schemas.openxmlformats.org/(\w+ml|officeDocument)/2006", strict, c)
        for n, c in parts.items()
    }
    _, document, phrases = edit(".potx", zipped(parts), matching("word"))
    assert [passage.text for passage in document.passages] == ["Two\nword", "One\nword"]
    assert (len(phrases), document.notices[0].place) == (2, "slide 3")
