"""Other libraries' view of a file: a list of characters and structure marks, each bold or not."""

import io
import json
import re
import zipfile

import docx
import html5lib
import nbformat
import pptx
import pysubs2
import webvtt
from markdown_it import MarkdownIt
from odf import opendocument
from pylatexenc import latex2text, latexwalker
from pysubs2.formats.substation import parse_tags

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
LATEX = latex2text.LatexNodes2Text(strict_latex_spaces=True)


def _marked(text, is_bold):
    return [(character, bool(is_bold)) for character in text]


def read_pptx(content):
    seen = []
    for slide in pptx.Presentation(io.BytesIO(content)).slides:
        seen.append(("<slide>", False))
        for paragraph in slide.element.xpath(".//a:p"):
            seen.append(("<p>", False))
            for run in paragraph.r_lst:
                seen += _marked(run.text, run.rPr is not None and run.rPr.b)
    return seen


def read_docx(content):
    seen = []
    for paragraph in docx.Document(io.BytesIO(content)).element.xpath(".//w:p"):
        seen.append((f"<p {paragraph.style}>", False))
        for run in paragraph.xpath(".//w:r"):
            seen += _marked(run.text, run.xpath("w:rPr/w:b[not(@w:val='0')]"))
    return seen


def read_odp(content):
    assert zipfile.ZipFile(io.BytesIO(content)).infolist()[0].filename == "mimetype"
    deck = opendocument.load(io.BytesIO(content))
    bold_styles = {
        style.getAttribute("name")
        for style in deck.automaticstyles.childNodes
        if any("bold" in getattr(part, "attributes", {}).values() for part in style.childNodes)
    }

    def walk(node, is_bold):
        if node.nodeType == node.TEXT_NODE:
            return _marked(node.data, is_bold)
        is_span = node.tagName == "text:span"
        is_bold = is_bold or (is_span and node.getAttribute("stylename") in bold_styles)
        inside = [mark for child in node.childNodes for mark in walk(child, is_bold)]
        return inside if is_span else [(f"<{node.tagName}>", False), *inside]

    return walk(deck.presentation, False)


def read_html(content):
    def walk(element, is_bold):
        is_strong = element.tag in ("strong", "b")
        seen = [] if is_strong else [(f"<{element.tag} {element.attrib}>", False)]
        seen += _marked(element.text or "", is_bold or is_strong)
        for child in element:
            seen += walk(child, is_bold or is_strong) + _marked(
                child.tail or "", is_bold or is_strong
            )
        return seen if is_strong else [*seen, ("</>", False)]

    return walk(html5lib.parse(content.decode(), namespaceHTMLElements=False), False)


def read_markdown(content):
    return read_html(MARKDOWN.render(content.decode()).encode())


def read_notebook(content):
    notebook = nbformat.reads(content.decode(), as_version=4)
    nbformat.validate(notebook)
    seen = []
    for cell in notebook.cells:
        source = cell.pop("source") if cell.cell_type == "markdown" else ""
        seen += [(f"<{cell}>", False), *read_markdown(source.encode())]
    return seen


def read_latex(content):
    """By pylatexenc's own tree, of which the Beamer reader uses nothing."""

    def walk(node, is_bold):
        if isinstance(node, latexwalker.LatexEnvironmentNode | latexwalker.LatexGroupNode):
            inside = [mark for child in node.nodelist for mark in walk(child, is_bold)]
            return [(f"<{getattr(node, 'environmentname', '')}>", False), *inside, ("</>", False)]
        if getattr(node, "macroname", None) == "textbf":
            return walk(node.nodeargd.argnlist[0], True)[1:-1]
        return _marked(LATEX.node_to_text(node), is_bold)

    nodes = latexwalker.LatexWalker(content.decode(), tolerant_parsing=False).get_latex_nodes()[0]
    return [mark for node in nodes for mark in walk(node, False)]


def read_events(content):
    seen = []
    for event in pysubs2.SSAFile.from_string(
        content.decode(), "ass" if b"[Ev" in content else "srt"
    ):
        seen.append((f"<{event.start} {event.end}>", False))
        for text, style in parse_tags(event.text):
            seen += _marked(text, style.bold)
    return seen


def read_vtt(content):
    cues = webvtt.from_string(content.decode())
    pages = (f"<p title='{c.start} {c.end}'>{re.sub('<[0-9][^>]*>', '', c.raw_text)}" for c in cues)
    return read_html("".join(pages).encode())


def read_transcript(content):
    seen = []
    for word in (word for each in json.loads(content)["segments"] for word in each["words"]):
        is_flagged = word.pop("emphasis", False)
        seen += [(str(word), False), *_marked(word["word"].strip(" .,()"), is_flagged)]
    return seen


READERS = {
    ".pptx": read_pptx,
    ".docx": read_docx,
    ".odp": read_odp,
    ".md": read_markdown,
    ".txt": read_markdown,
    ".html": read_html,
    ".tex": read_latex,
    ".ipynb": read_notebook,
    ".srt": read_events,
    ".vtt": read_vtt,
    ".ass": read_events,
    ".json": read_transcript,
}


def newly_bold(suffix, before, after):
    """Assert the same text and structure, and return what became bold, without white space."""
    return added_emphasis(READERS[suffix](before), READERS[suffix](after))


def added_emphasis(old, new):
    assert [text for text, _ in new] == [text for text, _ in old]
    pairs = list(zip(old, new, strict=True))
    assert not any(was and not now for (_, was), (_, now) in pairs)
    return squeezed(text for (text, was), (_, now) in pairs if now and not was)


def formatting_by_character(suffix, content):
    """Each character of a zipped file, with every property that its run or its spans give it."""

    def settings(element):
        return element.tag, sorted(element.items()), [settings(child) for child in element]

    def of_runs(runs):
        for run in runs:
            properties = (settings(each)[1:] for each in run if each.tag.endswith("}rPr"))
            own = next(properties, ([], []))
            yield from ((character, own) for character in run.text)

    if suffix == ".pptx":
        slides = pptx.Presentation(io.BytesIO(content)).slides
        return list(of_runs(run for each in slides for run in each.element.xpath(".//a:r")))
    if suffix == ".docx":
        return list(of_runs(docx.Document(io.BytesIO(content)).element.xpath(".//w:r")))
    deck = opendocument.load(io.BytesIO(content))
    styles = {
        style.getAttribute("name"): {
            k: v for p in style.childNodes for k, v in p.attributes.items()
        }
        for style in (*deck.styles.childNodes, *deck.automaticstyles.childNodes)
        if style.tagName == "style:style" and style.getAttribute("family") == "text"
    }

    def walk(node, own):
        if node.nodeType == node.TEXT_NODE:
            return [(character, own) for character in node.data]
        if node.tagName == "text:span":
            own = own | styles.get(node.getAttribute("stylename"), {})
        return [each for child in node.childNodes for each in walk(child, own)]

    return walk(deck.presentation, {})


def squeezed(texts):
    return "".join("".join(texts).split())
