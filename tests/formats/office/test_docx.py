import re

import pytest

from tests.formats.office.files import (
    BODY,
    DOCX,
    RELATIONSHIPS,
    W,
    docx_file,
    linked,
    w_paragraph,
    w_run,
    w_style,
)
from tests.formats.support import edit, matching, opened, texts
from tests.samples import parts_of


def body_after(runs, **look):
    output = edit(".docx", docx_file(f"<w:p>{runs}</w:p>"), matching("word"), **look)[0]
    return re.search("<w:p>(.*)</w:p>", parts_of(output)[BODY].decode())[1]


def test_a_split_run_keeps_its_spaces_and_each_other_child_once():
    before = '<w:r><w:tab/><w:t>a word b</w:t><w:footnoteReference w:id="1"/></w:r>'
    assert body_after(before) == (
        '<w:r><w:tab/><w:t xml:space="preserve">a </w:t></w:r>'
        '<w:r><w:rPr><w:b/><w:bCs/></w:rPr><w:t xml:space="preserve">word</w:t></w:r>'
        '<w:r><w:t xml:space="preserve"> b</w:t><w:footnoteReference w:id="1"/></w:r>'
    )


@pytest.mark.parametrize(
    ("style", "color", "expected"),
    [
        ("italic", None, "<w:rFonts/><w:i/><w:iCs/><w:sz/>"),
        ("color", "accent2", '<w:rFonts/><w:color w:val="C0504D" w:themeColor="accent2"/><w:sz/>'),
        ("highlight", None, '<w:sz/><w:highlight w:val="yellow"/><w:lang/>'),
        (
            "highlight",
            "ABCDEF",
            '<w:sz/><w:shd w:val="clear" w:color="auto" w:fill="ABCDEF"/><w:lang/>',
        ),
    ],
)
def test_properties_go_in_schema_order(style, color, expected):
    assert expected in body_after(
        w_run("word", "<w:rFonts/><w:sz/><w:lang/>"), style=style, color=color
    )


def test_wrappers_are_read_in_order_and_deletions_are_not():
    def field(kind):
        return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'

    runs = (
        f"<w:ins>{w_run('a')}</w:ins><w:del>{w_run('X')}</w:del><w:moveFrom>{w_run('X')}</w:moveFrom>"
        f"<w:moveTo>{w_run('b')}</w:moveTo><w:hyperlink>{w_run('L')}</w:hyperlink>"
        f"<w:sdt><w:sdtContent><w:smartTag>{w_run('c')}</w:smartTag></w:sdtContent></w:sdt>"
        f"{field('begin')}<w:r><w:instrText>X</w:instrText></w:r>{field('separate')}{w_run('F')}{field('end')}"
        f"{w_run('d')}{w_run('X', '<w:vanish/>')}"
        f"<w:sdt><w:sdtPr><w:dataBinding/></w:sdtPr><w:sdtContent>{w_run('B')}</w:sdtContent></w:sdt>"
    )
    (passage,) = opened(".docx", docx_file(f"<w:p>{runs}</w:p>")).passages
    assert (passage.text, texts(passage, passage.locked)) == ("abLcFdB", ["L", "F", "B"])


def test_revision_ids_stay_unique():
    change = '<w:rPrChange w:id="4" w:author="A"><w:rPr/></w:rPrChange>'
    body = body_after(f'<w:ins w:id="5">{w_run("a word b", change)}</w:ins>')
    assert sorted(re.findall(r'w:id="(\d)"', body)) == ["4", "5", "6", "7"]


def test_bold_from_styles_is_resolved():
    cell = f"<w:tr><w:tc><w:p>{w_run('cell')}</w:p></w:tc></w:tr>"
    style = '<w:tblStyle w:val="LightList"/><w:tblLook w:val="0020"/>'
    strong, arabic = w_run("strong", '<w:rStyle w:val="Strong"/>'), w_run("نعم", "<w:bCs/><w:rtl/>")
    blocks = f"<w:p>{strong}{w_run(' x ')}{arabic}</w:p>"
    blocks += f"<w:tbl><w:tblPr>{style}</w:tblPr>{cell * 2}</w:tbl>"
    (passage,) = opened(".docx", docx_file(blocks)).passages
    assert texts(passage, passage.emphasized) == ["strong", "نعم"]
    assert texts(passage, passage.locked) == ["cell"]


def test_a_text_box_is_marked_in_both_branches_and_counted_once():
    content = f"<w:txbxContent><w:p>{w_run('a word')}</w:p></w:txbxContent>"
    box = (
        f"<mc:AlternateContent><mc:Choice><w:drawing>{content}</w:drawing></mc:Choice>"
        f"<mc:Fallback><w:pict>{content}</w:pict></mc:Fallback></mc:AlternateContent>"
    )
    body = body_after(f"<w:r><w:t>word here</w:t>{box}</w:r>")
    assert (body.count("<w:b/>"), body.count("<w:txbxContent>")) == (3, 2)


def test_a_bold_character_style_in_a_bold_paragraph_style_is_plain():
    runs = w_run("word ") + w_run("words", '<w:rStyle w:val="Strong"/>')
    content = docx_file(w_paragraph(runs, '<w:pStyle w:val="S"/>'), w_style("Lead", "<w:b/>"))
    assert edit(".docx", content, matching("words?"))[2] == ["words"]


def test_word_2010s_properties_come_last_and_its_text_fill_gives_way():
    fill = '<w14:textFill><w14:solidFill><w14:srgbClr w14:val="{}"/></w14:solidFill></w14:textFill>'
    run = w_run("word", "<w:sz/><w14:shadow/>" + fill.format("000000"))
    expected = '<w:rPr><w:color w:val="C00000"/><w:sz/><w14:shadow/></w:rPr>'
    assert expected in body_after(run, style="color")
    paragraph = w_paragraph(w_run("word"), '<w:pStyle w:val="S"/>')
    content = docx_file(paragraph, w_style("Filled", fill.format("000000")))
    output = edit(".docx", content, matching("word"), "color")[0]
    assert fill.format("C00000") in parts_of(output)[BODY].decode()


@pytest.mark.parametrize(
    ("name", "is_marked"),
    [
        ("Code of Conduct Body", True),
        ("Postcode", True),
        ("Dress Code", True),
        ("Source Code", False),
        ("CodeBlock", False),
        ("toc 2", False),
    ],
)
def test_only_a_style_for_code_is_taken_for_one(name, is_marked):
    content = docx_file(w_paragraph(w_run("word"), '<w:pStyle w:val="S"/>'), w_style(name))
    assert bool(edit(".docx", content, matching("word"))[2]) == is_marked


@pytest.mark.parametrize(
    "settings",
    ["<w:trackRevisions/>", '<w:documentProtection w:edit="trackedChanges" w:enforcement="1"/>'],
)
def test_with_track_changes_on_each_mark_is_a_tracked_change(settings):
    runs = '<w:bookmarkStart w:id="7"/>' + w_run("a word, a word", "<w:caps/>")
    content = docx_file(w_paragraph(runs), settings=settings)
    output, document, _ = edit(".docx", content, matching("word"))
    tracked = (
        '<w:rPr><w:b/><w:bCs/><w:caps/><w:rPrChange w:id="(.)" w:author="emphasize">'
        "<w:rPr><w:caps/></w:rPr></w:rPrChange></w:rPr>"
    )
    assert re.findall(tracked, parts_of(output)[BODY].decode()) == ["8", "9"]
    assert [notice.code for notice in document.notices] == ["tracked_changes"]


def test_comments_switch_a_region_off_and_on():
    def comment(number, text):
        return f'<w:comment w:id="{number}">{w_paragraph(w_run(text))}</w:comment>'

    def commented(number, text):
        reference = f'<w:r><w:commentReference w:id="{number}"/></w:r>'
        return w_paragraph(f'<w:commentRangeStart w:id="{number}"/>{w_run(text)}{reference}')

    comments = comment(1, "Emphasize: off") + comment(2, "emphasize: on") + comment(3, "Too long")
    parts = linked(DOCX, "word/_rels/document.xml.rels", f"{RELATIONSHIPS}/comments", "c.xml")
    parts["word/c.xml"] = f"<w:comments {W}>{comments}</w:comments>"
    blocks = commented(3, "one") + commented(1, "two") + commented(2, "three")
    content = docx_file(blocks + w_paragraph(w_run("four")), parts=parts)
    assert edit(".docx", content, matching(r"\w+"))[2] == ["one", "four"]
