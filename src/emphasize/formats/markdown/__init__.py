"""Markdown documents and decks. Plain text is read and written as Markdown too.

`syntax` masks what a dialect adds, `reader` parses the rest as CommonMark, `prose` keeps marks to
ordinary words, and `placement` checks each mark by reading the file again.
"""

import re
from collections.abc import Collection, Sequence
from functools import partial
from pathlib import PurePath
from typing import Any

from emphasize.base.decoding import Decoded, insert
from emphasize.base.types import Span
from emphasize.formats.document import DocumentPassage, Look
from emphasize.formats.mapping import Slices, Unwanted
from emphasize.formats.markdown.dialects import TEXT, Dialect, detect_dialect
from emphasize.formats.markdown.markup import choose_markup
from emphasize.formats.markdown.mask import Mask
from emphasize.formats.markdown.placement import place, safe_changes
from emphasize.formats.markdown.reader import read_markdown
from emphasize.formats.markdown.syntax import mask_syntax
from emphasize.formats.source import (
    ParsedSource,
    SourceDocument,
    TagPair,
    insertions,
    source_ranges,
)

_Removable = tuple[TagPair, set[int]]
_BLOCK_OPENER = re.compile(r"\d++[.)]|[-+#>]|Notes?\W{0,2}:")  # as in `**1.** First`


class MarkdownDocument(SourceDocument):
    def __init__(self, name: str, source: Decoded, look: Look) -> None:
        self._name = name
        self._dialect = self._detect_dialect(source.text)
        self._markup = choose_markup(look, self._dialect, name)
        super().__init__(name, source, look)

    def _detect_dialect(self, text: str) -> Dialect:
        return detect_dialect(text, PurePath(self._name).suffix.lower())

    def _choose_tags(self) -> tuple[str, str]:
        return self._markup[0]

    def _read(self, text: str) -> ParsedSource:
        return read_markdown(self._name, text, self._detect_dialect(text), self._look)

    def _masked(self, text: str) -> Mask:
        return mask_syntax(text, self._detect_dialect(text))

    def _mark(self, phrases: Sequence[Slices[Span]]) -> Collection[int]:
        ranges = [source_ranges(phrase) for phrase in phrases]
        placed = place(self._source.text, ranges, self._markup, self._masked)
        self._insert(mark for marks in placed.values() for mark in marks)
        return set(range(len(phrases))) - placed.keys()

    def _unmark(self, unwanted: Sequence[Unwanted[Span]]) -> Collection[int]:
        """Emphasis stays where its text would otherwise be read as syntax."""
        text, pairs = self._source.text, list(self._removable_pairs(unwanted))
        removed = pairs
        if pairs and not self._reads_the_same_without(pairs):
            # The usual culprits go last, so that the hunt for them doesn't hold up the rest.
            pairs.sort(key=lambda each: bool(_BLOCK_OPENER.match(text, each[0].opening.end)))
            removed = safe_changes(pairs, self._reads_the_same_without, len(text))
        self._edits += [edit for pair, _ in removed for edit in pair.removal()]
        gone = {pair for pair, _ in removed}
        kept = {index for pair, indexes in pairs if pair not in gone for index in indexes}
        return {index for _, indexes in removed for index in indexes} - kept

    def _reads_the_same_without(self, pairs: Sequence[_Removable]) -> bool:
        parts, position = [], 0
        for edit in sorted(edit for pair, _ in pairs for edit in pair.removal()):
            parts += [self._source.text[position : edit.start], edit.text]
            position = edit.end
        reread = self._read("".join(parts) + self._source.text[position:])
        return len(reread.tag_pairs) == len(self._tag_pairs) - len(pairs) and [
            _structure(each.passage) for each in reread.passages
        ] == list(map(_structure, self.passages))


def _structure(passage: DocumentPassage) -> tuple[Any, ...]:
    return passage.text, passage.titles, passage.list_items, passage.kind


def to_markdown(text: str, spans: Sequence[Span], look: Look) -> tuple[str, list[Span]]:
    """`text` with markup around its spans, and those spans that Markdown couldn't take."""
    markup = choose_markup(look, TEXT, "The text")
    placed = place(text, [[span] for span in spans], markup, partial(mask_syntax, dialect=TEXT))
    marked = insert(text, insertions(mark for marks in placed.values() for mark in marks))
    return marked, [span for index, span in enumerate(spans) if index not in placed]
