"""Markdown documents and decks. Plain text is read and written as Markdown too."""

from collections.abc import Collection, Sequence
from pathlib import PurePath

from emphasize.base.decoding import Decoded, insert
from emphasize.base.errors import InputError
from emphasize.base.types import Span, Style
from emphasize.formats.document import Look
from emphasize.formats.html_tags import html_tags
from emphasize.formats.mapping import Slices
from emphasize.formats.markdown.dialects import detect_dialect
from emphasize.formats.markdown.placement import place
from emphasize.formats.markdown.reader import read_markdown
from emphasize.formats.source import ParsedSource, SourceDocument, insertions, source_ranges

_DELIMITERS = {Style.BOLD: "**", Style.ITALIC: "*"}


class MarkdownDocument(SourceDocument):
    def __init__(self, name: str, source: Decoded, look: Look) -> None:
        self._dialect = detect_dialect(source.text, PurePath(name).suffix.lower())
        super().__init__(name, source, look)

    def _choose_tags(self) -> tuple[str, str]:
        tags = html_tags(self._look, self._name)
        if not self._dialect.keeps_inline_styles and "style=" in tags[0]:
            raise InputError(
                f"{self._name} is a Marp deck, and Marp strips inline colours; "
                "use --style highlight without --color."
            )
        return tags

    def _read(self, text: str) -> ParsedSource:
        return read_markdown(self._name, text, self._dialect, self._look.style)

    def _mark(self, phrases: Sequence[Slices[Span]]) -> Collection[int]:
        ranges = [source_ranges(phrase) for phrase in phrases]
        placed = place(self._source.text, ranges, _DELIMITERS.get(self._look.style), self._tags)
        self._insert(mark for marks in placed.values() for mark in marks)
        return set(range(len(phrases))) - placed.keys()


def to_markdown(text: str, spans: Sequence[Span], look: Look) -> tuple[str, list[Span]]:
    """`text` with markup around its spans, and those spans that Markdown couldn't take."""
    tags = html_tags(look, "The text")
    placed = place(text, [[span] for span in spans], _DELIMITERS.get(look.style), tags)
    marked = insert(text, insertions(mark for marks in placed.values() for mark in marks))
    return marked, [span for index, span in enumerate(spans) if index not in placed]
