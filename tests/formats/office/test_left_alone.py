"""Titles, hidden text and placeholders are not marked, and what is passed over has a notice."""

import io

import pptx
import pytest

from tests.formats.office.files import (
    a_run,
    box,
    colored,
    docx_file,
    frame,
    odp_file,
    odp_style,
    placed,
    pptx_file,
    span,
    w_paragraph,
    w_run,
    w_style,
)
from tests.formats.support import edit, matching, opened, texts

PROSE = "Leaves turn light into sugar all summer long."
every_slide_format = pytest.mark.parametrize("suffix", [".pptx", ".odp"])


def slide(suffix, *lines, title=""):
    """A text box for each (text, type size, top), or (text, type size, top, width)."""
    boxes = [
        (text, size, (20, top, *(width or [680]), 1.3 * size)) for text, size, top, *width in lines
    ]
    if suffix == ".pptx":
        shapes = (
            box(a_run(text, f'<a:rPr sz="{size}00"/>'), shape=placed(*map(round, place)))
            for text, size, place in boxes
        )
        return pptx_file(shapes="".join(shapes), title=title)
    styles = "".join(odp_style(f"T{size}", f'fo:font-size="{size}pt"') for _, size, _ in boxes)
    shapes = "".join(frame(span(text, f"T{size}"), *place) for text, size, place in boxes)
    return odp_file(styles=styles, shapes=shapes, title=title)


def titles(suffix, content, **look):
    passages = opened(suffix, content, **look).passages
    return [title for passage in passages for title in texts(passage, passage.titles)]


def outcome(suffix, content, **look):
    """The words that get marked, and the notices' codes."""
    _, document, phrases = edit(suffix, content, matching(r"\w+"), **look)
    return phrases, [notice.code for notice in document.notices]


@every_slide_format
@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([("Trees", 28, 20), ("40%", 60, 200), (PROSE, 18, 300)], ["Trees", "40%"]),
        ([("part one", 12, 5), ("Trees", 22, 30), (PROSE, 16, 300)], ["Trees"]),
        ([(PROSE, 18, 300), ("Trees", 32, 200)], ["Trees"]),
        ([("Trees", 18, 20), (PROSE, 18, 300)], []),
        ([(PROSE, 32, 20)], []),
    ],
)
def test_a_slides_title_is_told_by_its_size_and_place(suffix, lines, expected):
    assert titles(suffix, slide(suffix, *lines)) == expected


def test_a_title_beside_the_slide_does_not_hide_the_one_on_it():
    shapes = box(a_run("Alt"), placeholder='<p:ph type="title"/>', shape=placed(0, -90, 99, 50))
    shapes += box(a_run("Trees", '<a:rPr sz="4400"/>'))
    assert titles(".pptx", pptx_file(a_run(PROSE), shapes, title="")) == ["Alt", "Trees"]


def test_a_section_header_is_all_title_unless_it_is_used_as_an_ordinary_slide():
    deck = pptx.Presentation()
    for body in ("What grows where", PROSE * 5):
        placeholders = deck.slides.add_slide(deck.slide_layouts[2]).placeholders
        placeholders[0].text, placeholders[1].text = "Trees", body
    deck.save(buffer := io.BytesIO())
    assert titles(".pptx", buffer.getvalue()) == ["Trees", "What grows where", "Trees"]


@pytest.mark.parametrize(
    ("heading", "style", "is_title"),
    [
        (w_paragraph(w_run("How trees eat", '<w:sz w:val="36"/>')), "bold", True),
        (w_paragraph(w_run("HOW TREES EAT")), "bold", True),
        (w_paragraph(w_run("How trees eat", "<w:b/>")), "color", True),
        (w_paragraph(w_run("How trees eat"), '<w:pStyle w:val="S"/>'), "bold", True),
        (w_paragraph(w_run("How trees eat")), "bold", False),
        (w_paragraph(w_run("Trees eat light.", '<w:sz w:val="36"/>')), "bold", False),
    ],
    ids=["larger", "capitals", "bold", "custom style", "plain", "a sentence"],
)
def test_a_documents_heading_is_told_by_its_looks(heading, style, is_title):
    content = docx_file(heading + w_paragraph(w_run(PROSE)), w_style("Chapter Heading"))
    assert len(titles(".docx", content, style=style)) == is_title


SEEN = w_paragraph(w_run("seen"))
HIDDEN = {
    "character style": docx_file(
        SEEN + w_paragraph(w_run("x", '<w:rStyle w:val="S"/>')),
        w_style("Answer", "<w:vanish/>", "character"),
    ),
    "paragraph style": docx_file(
        w_paragraph(w_run("seen", '<w:vanish w:val="0"/>') + w_run("x"), '<w:pStyle w:val="S"/>'),
        w_style("Answer", "<w:vanish/>"),
    ),
    "white.docx": docx_file(SEEN + w_paragraph(w_run("x", '<w:color w:val="FFFFFF"/>'))),
    "white.pptx": pptx_file(a_run("seen ") + colored("x", "bg1"), title=""),
    "no fill.pptx": pptx_file(a_run("seen ") + a_run("x", "<a:rPr><a:noFill/></a:rPr>"), title=""),
    "beside.pptx": slide(".pptx", ("seen", 18, 200), ("x", 18, 600)),
    "beside.odp": slide(".odp", ("seen", 18, 200), ("x", 18, 600)),
    "undisplayed.odp": odp_file(
        "seen " + span("x", "T"), odp_style("T", 'text:display="none"'), title=""
    ),
}


@pytest.mark.parametrize("name", HIDDEN)
def test_hidden_text_is_left_alone_with_a_notice(name):
    suffix = "." + name.split(".")[1] if "." in name else ".docx"
    assert outcome(suffix, HIDDEN[name]) == (["seen"], ["hidden_text"])


def in_two_runs(suffix, first, second, font=""):
    """One paragraph. `font` is the second run's."""
    if suffix == ".pptx":
        own = font and f'<a:rPr><a:latin typeface="{font}"/></a:rPr>'
        return pptx_file(a_run(first) + a_run(second, own), title="")
    if suffix == ".docx":
        own = font and f'<w:rFonts w:ascii="{font}"/>'
        return docx_file(w_paragraph(w_run(first) + w_run(second, own)))
    return odp_file(first + span(second, "T"), odp_style("T", f'fo:font-family="{font}"'), title="")


every_format = pytest.mark.parametrize("suffix", [".pptx", ".docx", ".odp"])


@every_format
def test_placeholders_are_left_whole_even_across_runs(suffix):
    first = "a {first name} b ${due date} c {% if paid %} d «Town» e [Your firm] f {{ late"
    second = " fee }} g &lt;&lt;post code&gt;&gt; h %TOTAL% i $user.name j 5% k 6% l $7 [8]"
    phrases, codes = outcome(suffix, in_two_runs(suffix, first, second))
    assert ("".join(phrases), codes) == ("abcdefghij5k6l78", ["form_field"])


@every_format
@pytest.mark.parametrize(
    ("font", "expected"),
    [
        ("Lato Bold", ([], ["would_not_show"])),
        ("Arial Black", ([], ["would_not_show"])),
        ("Inter-SemiBold", ([], ["would_not_show"])),
        ("Blackadder ITC", (["word"], [])),
        ("Courier New", ([], ["monospace"])),
    ],
)
def test_a_typeface_may_be_bold_or_code_already(suffix, font, expected):
    assert outcome(suffix, in_two_runs(suffix, "", "word", font)) == expected


@every_slide_format
def test_bold_in_a_tight_box_of_one_line_gets_a_warning(suffix):
    tight, roomy = (slide(suffix, (PROSE, 20, 200, width)) for width in (420, 680))
    assert outcome(suffix, tight)[1] == ["may_overflow"]
    assert outcome(suffix, tight, style="color")[1] == outcome(suffix, roomy)[1] == []


@pytest.mark.parametrize(
    ("suffix", "content", "code"),
    [
        (".pptx", pptx_file(shapes="<p:pic><a:blip/></p:pic>", title=""), "pictures_only"),
        (
            ".odp",
            odp_file(shapes="<draw:frame><draw:image/></draw:frame>", title=""),
            "pictures_only",
        ),
        (
            ".docx",
            docx_file("<w:p><w:r><w:pict><v:imagedata/></w:pict></w:r></w:p>"),
            "pictures_only",
        ),
        (".docx", docx_file("<w:altChunk/>"), "imported_content"),
    ],
    ids=["pptx", "odp", "docx", "altChunk"],
)
def test_a_file_without_text_of_its_own_says_what_it_has(suffix, content, code):
    assert outcome(suffix, content) == ([], [code])


def test_a_slides_notes_switch_it_off():
    deck = pptx.Presentation()
    for notes in ("Smile.\vemphasize: off", "Never say emphasize: off"):
        page = deck.slides.add_slide(deck.slide_layouts[1])
        page.placeholders[1].text, page.notes_slide.notes_text_frame.text = notes[:5], notes
    deck.save(buffer := io.BytesIO())
    assert outcome(".pptx", buffer.getvalue()) == (["Never"], ["switched_off"])
    notes = frame("emphasize:<text:s/>off", 0, 0, 9, 9)
    content = odp_file("word", shapes=f"<presentation:notes>{notes}</presentation:notes>")
    assert outcome(".odp", content) == ([], ["switched_off"])
