"""Which format a file has, by its extension."""

from collections.abc import Callable
from pathlib import Path

from emphasize.base import limits
from emphasize.base.decoding import Decoded, decode
from emphasize.base.errors import InputError, reading_file
from emphasize.formats.beamer import BeamerDocument
from emphasize.formats.document import Document, Look
from emphasize.formats.html.document import HtmlDocument, declared_encoding
from emphasize.formats.markdown import MarkdownDocument
from emphasize.formats.notebook import Notebook
from emphasize.formats.office.docx import WordDocument
from emphasize.formats.office.odp import OpenDocumentPresentation
from emphasize.formats.office.package import Package
from emphasize.formats.office.pptx import Presentation
from emphasize.formats.subtitles.subrip import SubRipDocument
from emphasize.formats.subtitles.substation import SubStationDocument
from emphasize.formats.subtitles.webvtt import WebVttDocument
from emphasize.formats.transcripts.document import TranscriptDocument

_PACKAGED: dict[str, type[Presentation | WordDocument | OpenDocumentPresentation]] = {
    **dict.fromkeys((".pptx", ".pptm", ".ppsx", ".ppsm", ".potx", ".potm"), Presentation),
    **dict.fromkeys((".docx", ".docm", ".dotx", ".dotm"), WordDocument),
    **dict.fromkeys((".odp", ".otp"), OpenDocumentPresentation),
}
_TEXT: dict[str, Callable[[str, Decoded, Look], Document]] = {
    **dict.fromkeys((".md", ".markdown", ".mdx", ".qmd", ".rmd", ".txt"), MarkdownDocument),
    **dict.fromkeys((".html", ".htm"), HtmlDocument),
    **dict.fromkeys((".ass", ".ssa"), SubStationDocument),
    ".tex": BeamerDocument,
    ".srt": SubRipDocument,
    ".vtt": WebVttDocument,
    ".json": TranscriptDocument,
}
SUFFIXES = (*_PACKAGED, *_TEXT, ".ipynb")
CONVERSIONS = {
    **dict.fromkeys((".ppt", ".pps"), "is an old PowerPoint file; open it and save it as .pptx"),
    **dict.fromkeys((".doc", ".rtf", ".odt"), "can't be edited; open it and save it as .docx"),
    ".key": "is a Keynote file; in Keynote, choose File, Export To, PowerPoint for a .pptx",
    ".pdf": "is a PDF, which can't be edited; convert it to .pptx or .docx, or use its source",
}


def output_suffix(path: Path) -> str:
    return ".md" if path.suffix.lower() == ".txt" else path.suffix


def open_document(
    path: Path,
    look: Look,
    *,
    encoding: str | None = None,
    allow_signed: bool = False,
    name: str | None = None,
) -> Document:
    """Read a file. Messages call it `name`, or else by its path."""
    name, suffix = name or str(path), path.suffix.lower()
    if suffix not in SUFFIXES:
        usual = f"is of no supported kind; give one of {' '.join(SUFFIXES)}"
        raise InputError(f"{name} {CONVERSIONS.get(suffix, usual)}.")
    with reading_file(name):
        if not (size := path.stat().st_size) or not path.is_file():
            raise InputError(f"{name} is empty or not a regular file; copy or save it again.")
        if suffix in _PACKAGED:
            limits.enforce(size, limits.PACKAGE_BYTES, name, "bytes")
            with Package(path, name, allow_signed) as package:
                return _PACKAGED[suffix](package, look)
        if suffix == ".ipynb":
            limits.enforce(size, limits.NOTEBOOK_BYTES, name, "bytes")
            return Notebook(name, path.read_bytes(), look, encoding)
        limits.enforce(size, limits.TEXT_FILE_BYTES, name, "bytes")
        content = path.read_bytes()
    declared = declared_encoding(content) if _TEXT[suffix] is HtmlDocument else None
    source = decode(content, name, encoding, declared)
    limits.enforce_markup(source.text, name)
    return _TEXT[suffix](name, source, look)
