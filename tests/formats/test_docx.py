import re

import pytest

from tests.formats.support import edit, matching, opened, texts
from tests.samples import as_docx, parts_of, zipped

BODY = "word/document.xml"
BASE = parts_of(as_docx([]))


def run(text, properties=""):
    return f"<w:r>{properties and f'<w:rPr>{properties}</w:rPr>'}<w:t>{text}</w:t></w:r>"


def document(blocks):
    return zipped(BASE | {BODY: BASE[BODY].decode().replace("<w:body>", f"<w:body>{blocks}")})


def body_after(runs, **look):
    output = edit(".docx", document(f"<w:p>{runs}</w:p>"), matching("word"), **look)[0]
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
        run("word", "<w:rFonts/><w:sz/><w:lang/>"), style=style, color=color
    )


def test_wrappers_are_read_in_order_and_deletions_are_not():
    def field(kind):
        return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'

    runs = (
        f"<w:ins>{run('a')}</w:ins><w:del>{run('X')}</w:del><w:moveFrom>{run('X')}</w:moveFrom>"
        f"<w:moveTo>{run('b')}</w:moveTo><w:hyperlink>{run('L')}</w:hyperlink>"
        f"<w:sdt><w:sdtContent><w:smartTag>{run('c')}</w:smartTag></w:sdtContent></w:sdt>"
        f"{field('begin')}<w:r><w:instrText>X</w:instrText></w:r>{field('separate')}{run('F')}{field('end')}"
        f"{run('d')}{run('X', '<w:vanish/>')}"
        f"<w:sdt><w:sdtPr><w:dataBinding/></w:sdtPr><w:sdtContent>{run('B')}</w:sdtContent></w:sdt>"
    )
    (passage,) = opened(".docx", document(f"<w:p>{runs}</w:p>")).passages
    assert (passage.text, texts(passage, passage.locked)) == ("abLcFdB", ["L", "F", "B"])


def test_revision_ids_stay_unique():
    change = '<w:rPrChange w:id="4" w:author="A"><w:rPr/></w:rPrChange>'
    body = body_after(f'<w:ins w:id="5">{run("a word b", change)}</w:ins>')
    assert sorted(re.findall(r'w:id="(\d)"', body)) == ["4", "5", "6", "7"]


def test_bold_from_styles_is_resolved():
    cell = f"<w:tr><w:tc><w:p>{run('cell')}</w:p></w:tc></w:tr>"
    style = '<w:tblStyle w:val="LightList"/><w:tblLook w:val="0020"/>'
    strong, arabic = run("strong", '<w:rStyle w:val="Strong"/>'), run("نعم", "<w:bCs/><w:rtl/>")
    blocks = f"<w:p>{strong}{run(' x ')}{arabic}</w:p>"
    blocks += f"<w:tbl><w:tblPr>{style}</w:tblPr>{cell * 2}</w:tbl>"
    (passage,) = opened(".docx", document(blocks)).passages
    assert texts(passage, passage.emphasized) == ["strong", "نعم"]
    assert texts(passage, passage.locked) == ["cell"]


def test_a_text_box_is_marked_in_both_branches_and_counted_once():
    content = f"<w:txbxContent><w:p>{run('a word')}</w:p></w:txbxContent>"
    box = (
        f"<mc:AlternateContent><mc:Choice><w:drawing>{content}</w:drawing></mc:Choice>"
        f"<mc:Fallback><w:pict>{content}</w:pict></mc:Fallback></mc:AlternateContent>"
    )
    body = body_after(f"<w:r><w:t>word here</w:t>{box}</w:r>")
    assert (body.count("<w:b/>"), body.count("<w:txbxContent>")) == (3, 2)
