"""Marking a string, which is read as a Markdown file would be."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from io import BytesIO

from emphasize.base.decoding import decode
from emphasize.base.types import Span
from emphasize.engine.editing.apply import Chooser, mark
from emphasize.engine.editing.styles import open_styled
from emphasize.engine.report import Report
from emphasize.engine.settings import Settings
from emphasize.formats.markdown import MarkdownDocument

_NAME = "The text"


@dataclass(frozen=True)
class MarkedText:
    markdown: str
    spans: Sequence[Span]  # the new emphasis, as offsets into the text that was given
    report: Report


def mark_text(text: str, settings: Settings, choose: Chooser) -> MarkedText:
    source = decode(text.encode(errors="replace"), _NAME, "utf-8")
    document, look = open_styled(partial(MarkdownDocument, _NAME, source), settings)
    report, _ = mark(document, look, _NAME, settings, choose)
    output = BytesIO()
    document.write(output)
    return MarkedText(output.getvalue().decode(), document.marked_ranges, report)
