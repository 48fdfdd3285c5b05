"""Small files around some XML of a test's own. Lengths are points."""

import re

from tests.samples import as_docx, as_odp, as_pptx, parts_of, zipped

SLIDE, BODY, CONTENT = "ppt/slides/slide1.xml", "word/document.xml", "content.xml"
PPTX = parts_of(as_pptx([("Title", "BODY")]))
DOCX = parts_of(as_docx([]))
ODP = parts_of(as_odp([("Title", "BODY")]))
W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def changed(parts, name, old, new):
    assert old in parts[name].decode()
    return {name: parts[name].decode().replace(old, new)}


def linked(parts, links_part, kind, target):
    link = f'<Relationship Id="rNew" Type="{kind}" Target="{target}"/>'
    return changed(parts, links_part, "</Relationships>", link + "</Relationships>")


# PowerPoint


def a_run(text, properties=""):
    return f"<a:r>{properties}<a:t>{text}</a:t></a:r>"


def fill(rgb):
    kind = "srgbClr" if re.fullmatch("[0-9A-F]{6}", rgb) else "schemeClr"
    return f'<a:solidFill><a:{kind} val="{rgb}"/></a:solidFill>'


def colored(text, rgb):
    return a_run(text, f"<a:rPr>{fill(rgb)}</a:rPr>")


def placed(*box):
    x, y, width, height = (12700 * length for length in box)
    return f'<a:xfrm><a:off x="{x}" y="{y}"/><a:ext cx="{width}" cy="{height}"/></a:xfrm>'


def box(runs, body="<a:bodyPr/>", placeholder="", shape=""):
    return (
        f'<p:sp><p:nvSpPr><p:cNvPr id="9" name=""/><p:cNvSpPr/><p:nvPr>{placeholder}</p:nvPr>'
        f"</p:nvSpPr><p:spPr>{shape}</p:spPr><p:txBody>{body}<a:p>{runs}</a:p></p:txBody></p:sp>"
    )


def pptx_file(runs="", shapes="", parts=None, title="Title"):
    slide = PPTX[SLIDE].decode().replace(a_run("BODY"), runs).replace(">Title<", f">{title}<")
    slide = slide.replace("</p:spTree>", shapes + "</p:spTree>")
    return zipped(PPTX | {SLIDE: slide} | (parts or {}))


# Word


def w_run(text, properties=""):
    own = properties and f"<w:rPr>{properties}</w:rPr>"
    return f'<w:r>{own}<w:t xml:space="preserve">{text}</w:t></w:r>'


def w_paragraph(runs, properties=""):
    return f"<w:p>{properties and f'<w:pPr>{properties}</w:pPr>'}{runs}</w:p>"


def w_style(name, properties="", kind="paragraph"):
    """Its id is S."""
    return (
        f'<w:style w:type="{kind}" w:styleId="S"><w:name w:val="{name}"/>'
        f"<w:rPr>{properties}</w:rPr></w:style>"
    )


def docx_file(blocks, styles="", settings="", parts=None):
    return zipped(
        DOCX
        | changed(DOCX, BODY, "<w:body>", f"<w:body>{blocks}")
        | changed(DOCX, "word/styles.xml", "</w:styles>", f"{styles}</w:styles>")
        | {"word/settings.xml": f"<w:settings {W}>{settings}</w:settings>"}
        | (parts or {})
    )


# OpenDocument

_FO = 'xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0"'


def odp_style(name, properties, family="text", kind="text"):
    return (
        f'<style:style style:name="{name}" style:family="{family}">'
        f"<style:{kind}-properties {_FO} {properties}/></style:style>"
    )


def span(inline, style):
    return f'<text:span text:style-name="{style}">{inline}</text:span>'


def frame(inline, *box, style=""):
    sides = zip(("x", "y", "width", "height"), box, strict=True)
    place = " ".join(f'svg:{side}="{length}pt"' for side, length in sides)
    return (
        f'<draw:frame draw:style-name="{style}" {place}>'
        f"<draw:text-box><text:p>{inline}</text:p></draw:text-box></draw:frame>"
    )


def odp_file(inline="", styles="", shapes="", parts=None, title="Title"):
    """Its page is 720 by 540."""
    content = ODP[CONTENT].decode().replace("BODY<text:span/>", inline)
    content = content.replace(">Title<", f">{title}<")
    content = content.replace("</draw:page>", shapes + "</draw:page>").replace(
        "<office:automatic-styles/>", f"<office:automatic-styles>{styles}</office:automatic-styles>"
    )
    size = f'<style:page-layout-properties {_FO} fo:page-width="10in" fo:page-height="7.5in"/>'
    layout = '<style:page-layout style:name="Page"'
    shared = changed(ODP, "styles.xml", f"{layout}/>", f"{layout}>{size}</style:page-layout>")
    return zipped(ODP | {CONTENT: content} | shared | (parts or {}))
