"""The same slides in every format, written by other libraries or by hand."""

import io
import json
import re
import zipfile
from html import escape

import docx
import pptx
from odf import draw, opendocument, style, text

SLIDES = [
    (
        "Why backups fail",
        "Most teams never test a restore until the café floods.",
        "Ransomware encrypts network drives (50% of them) & demands payment.",
    ),
    (
        "What to do",
        "Keep three copies on different media, one in another building.",
        "Automate the verification of checksums in C++11 every month.",
    ),
]


def _saved(document):
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def _cut(line):
    """Runs that part inside words, as they do in real files."""
    return [line[start : start + 17] for start in range(0, len(line), 17)]


def as_pptx(slides):
    deck = pptx.Presentation()
    for title, *lines in slides:
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = title
        body = slide.placeholders[1].text_frame
        for index, line in enumerate(lines):
            paragraph = body.add_paragraph() if index else body.paragraphs[0]
            for part in _cut(line):
                paragraph.add_run().text = part
    return _saved(deck)


def as_docx(slides):
    document = docx.Document()
    for title, *lines in slides:
        document.add_heading(title)
        for line in lines:
            paragraph = document.add_paragraph()
            for part in _cut(line):
                paragraph.add_run(part)
    return _saved(document)


def as_odp(slides):
    deck = opendocument.OpenDocumentPresentation()
    deck.automaticstyles.addElement(style.PageLayout(name="Page"))
    deck.masterstyles.addElement(style.MasterPage(name="Plain", pagelayoutname="Page"))
    for title, *lines in slides:
        page = draw.Page(masterpagename="Plain")
        deck.presentation.addElement(page)
        for kind, top, paragraphs in (("title", 1, [title]), ("outline", 5, lines)):
            frame = draw.Frame(x="1cm", y=f"{top}cm", width="19cm", height="3cm")
            frame.setAttrNS("urn:oasis:names:tc:opendocument:xmlns:presentation:1.0", "class", kind)
            page.addElement(frame)
            frame.addElement(box := draw.TextBox())
            for line in paragraphs:
                box.addElement(paragraph := text.P(text=line[:9]))
                paragraph.addElement(text.Span(text=line[9:30]))
                paragraph.addText(line[30:])
    return _saved(deck)


def as_markdown(slides):
    pages = (f"# {title}\n\n" + "".join(f"- {x}\n" for x in lines) for title, *lines in slides)
    return "\n---\n\n".join(pages).encode()


def as_plain(slides):
    return "\n---\n\n".join("".join(f"{x}\n\n" for x in slide) for slide in slides).encode()


def as_html(slides):
    sections = (
        f"<section>\n<h2>{title}</h2>\n"
        f"<ul>{''.join(f'<li>{escape(x)}' for x in lines)}</ul></section>"
        for title, *lines in slides
    )
    return f'<!doctype html>\n<div class="reveal">{"".join(sections)}</div>\n'.encode()


def as_beamer(slides):
    def frame(title, *lines):
        items = "".join("  \\item " + re.sub("[%&]", r"\\\g<0>", line) + "\n" for line in lines)
        body = f"\\begin{{itemize}}\n{items}\\end{{itemize}}\n"
        return f"\\begin{{frame}}{{{title}}}\n{body}\\end{{frame}}\n\n"

    frames = "".join(frame(*slide) for slide in slides)
    return f"\\documentclass{{beamer}}\n\\begin{{document}}\n{frames}\\end{{document}}\n".encode()


def as_notebook(slides):
    def cell(source, slide_type):
        metadata = {"slideshow": {"slide_type": slide_type}}
        return {"cell_type": "markdown", "metadata": metadata, "source": source}

    output = {"output_type": "stream", "name": "stdout", "text": ["The café was restored.\n"] * 5}
    code = {"cell_type": "code", "execution_count": 1, "metadata": {}, "outputs": [output]}
    cells = []
    for title, first, *others in slides:
        cells.append(cell([f"# {title}\n", "\n", f"- {first}"], "slide"))
        cells.append(code | {"source": ["restore()"]})
        cells += [cell(f"- {line}", "fragment") for line in others]
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def _cues(slides):
    """A line in two cues, so that each sentence crosses one."""
    halves = []
    for words in (line.split() for _, *lines in slides for line in lines):
        halves += [" ".join(words[:4]), " ".join(words[4:])]
    return [(f"{n // 60:02}:{n % 60:02}", half) for n, half in enumerate(halves)]


def as_srt(slides):
    cues = enumerate(_cues(slides), 1)
    return "".join(
        f"{n}\n00:{t},000 --> 00:{t},900\n{words}\n\n" for n, (t, words) in cues
    ).encode()


def as_vtt(slides):
    cues = (f"{t}.000 --> {t}.900 align:start\n{escape(x)}\n\n" for t, x in _cues(slides))
    return f"WEBVTT\n\nNOTE Checked against the recording\n\n{''.join(cues)}".encode()


ASS_HEAD = """[Script Info]
ScriptType: v4.00+

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
"""


def as_ass(slides):
    events = (f"Dialogue: 0,0:{t}.00,0:{t}.90,Default,,0,0,0,,{x}\n" for t, x in _cues(slides))
    return (ASS_HEAD + "".join(events)).encode()


def as_transcript(slides):
    """As Whisper writes it, but indented. A segment is half a sentence."""
    segments = []
    for second, (_, half) in enumerate(_cues(slides)):
        starts = enumerate(half.split(), 20 * second)
        words = [{"word": f" {w}", "start": n / 20, "end": (n + 1) / 20} for n, w in starts]
        segments.append({"start": second, "end": second + 0.9, "text": f" {half}", "words": words})
    return json.dumps({"segments": segments}, indent=1, ensure_ascii=False).encode()


PACKAGED = {".pptx": as_pptx, ".docx": as_docx, ".odp": as_odp}
TEXT = {
    ".md": as_markdown,
    ".txt": as_plain,
    ".html": as_html,
    ".tex": as_beamer,
    ".ipynb": as_notebook,
    ".srt": as_srt,
    ".vtt": as_vtt,
    ".ass": as_ass,
    ".json": as_transcript,
}
WRITERS = PACKAGED | TEXT


def write_sample(path, slides=SLIDES):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(WRITERS[path.suffix.lower()](slides))
    return path


def parts_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()
