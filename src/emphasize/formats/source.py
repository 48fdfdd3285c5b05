"""Text formats: emphasis is markup put into the source or taken out, and all else is copied."""

import re
from abc import abstractmethod
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import BinaryIO

from emphasize.base.decoding import Decoded, Edit, Insertion, decode
from emphasize.base.types import Span, Style
from emphasize.formats.document import Look
from emphasize.formats.formatting import Formatting
from emphasize.formats.mapping import (
    MappedDocument,
    MappedPassage,
    Slice,
    Slices,
    Unwanted,
    changed_text_error,
    trimmed,
)
from emphasize.formats.notices import Notice


@dataclass(frozen=True, slots=True)
class TagPair:
    """Markup in the source that formats the text between its two ends, like `<b>` and `</b>`."""

    formatting: Formatting
    opening: Span
    closing: Span  # empty, where the formatting ends, if the tag is never closed
    remainder: tuple[str, str] = ("", "")  # what stays of each end, if the tag does more than this

    def removal(self) -> list[Edit]:
        ends = zip((self.opening, self.closing), self.remainder, strict=True)
        return [Edit(span.start, span.end, text) for span, text in ends if span.start < span.end]


@dataclass(frozen=True)
class ParsedSource:
    passages: Sequence[MappedPassage[Span]]
    notices: Sequence[Notice] = ()
    tag_pairs: Sequence[TagPair] = ()  # all that `remove` may delete


@dataclass(frozen=True, slots=True, order=True)
class Mark:
    """Markup around a range of the source."""

    start: int
    end: int
    opening: str
    closing: str


class SourceDocument(MappedDocument[Span]):
    """A fragment's target is its range in the source."""

    def __init__(self, name: str, source: Decoded, look: Look) -> None:
        self._name, self._source, self._look = name, source, look
        self._tags = self._choose_tags()
        self._edits: list[Edit] = []
        self.marked_ranges: list[Span] = []  # of the source, that `apply` put markup around
        parsed = self._read(source.text)
        self._tag_pairs = parsed.tag_pairs
        super().__init__(name, look, parsed.passages, parsed.notices)

    @property
    def edits(self) -> Sequence[Edit]:
        """What `write` changes, for a format that holds this one's source inside its own."""
        return self._edits

    def write(self, output: BinaryIO) -> None:
        content = self._source.edited(self._edits)
        if self._edits:
            reread = self._read(decode(content, self._name, self._source.encoding).text).passages
            if [each.passage.text for each in reread] != [each.text for each in self.passages]:
                raise changed_text_error(self._name)
        output.write(content)

    @abstractmethod
    def _choose_tags(self) -> tuple[str, str]:
        """What opens and closes the look; raises if the format can't express it."""

    @abstractmethod
    def _read(self, text: str) -> ParsedSource: ...

    def _mark(self, phrases: Sequence[Slices[Span]]) -> Collection[int]:
        ranges = (span for phrase in phrases for span in source_ranges(phrase))
        self._insert(Mark(span.start, span.end, *self._tags) for span in ranges)
        return ()

    def _insert(self, marks: Iterable[Mark]) -> None:
        marks = sorted(marks)
        self.marked_ranges += [Span(mark.start, mark.end) for mark in marks]
        self._edits += [Edit(index, index, markup) for index, markup in insertions(marks)]

    def _unmark(self, unwanted: Sequence[Unwanted[Span]]) -> Collection[int]:
        removed: set[int] = set()
        for pair, indexes in self._removable_pairs(unwanted):
            self._edits += pair.removal()
            removed |= indexes
        return removed

    def _removable_pairs(
        self, unwanted: Sequence[Unwanted[Span]]
    ) -> Iterator[tuple[TagPair, set[int]]]:
        editable = [part for each in self._mapped for part in each.editable]
        return removable_pairs(self._tag_pairs, editable, unwanted)


def removable_pairs(
    pairs: Iterable[TagPair], editable: Slices[Span], unwanted: Sequence[Unwanted[Span]]
) -> Iterator[tuple[TagPair, set[int]]]:
    """Each pair that gives nothing but unwanted emphasis, and the indexes of what it gives."""
    visible = sorted(_visible_indexes(editable))
    requests: dict[tuple[Style, object], dict[int, int]] = defaultdict(dict)  # by character
    for number, each in enumerate(unwanted):
        look = (each.emphasis.style, each.emphasis.color)
        requests[look] |= dict.fromkeys(_visible_indexes(each.slices), number)
    for pair in pairs:
        first, last = (bisect_left(visible, i) for i in (pair.opening.end, pair.closing.start))
        served: dict[Style, set[int]] = {}
        for style in Style:
            if value := getattr(pair.formatting, style):
                if style == Style.COLOR:
                    value = pair.formatting.theme_color or value
                exact, any_color = requests[style, value], requests[style, None]
                numbers = {exact.get(i, any_color.get(i, -1)) for i in visible[first:last]}
                if numbers and -1 not in numbers:
                    served[style] = numbers
        if served and served.keys() >= pair.formatting.striking().keys():
            yield pair, set().union(*served.values())


def insertions(marks: Iterable[Mark]) -> list[Insertion]:
    ends = (((m.start, m.opening), (m.end, m.closing)) for m in sorted(marks))
    return [insertion for pair in ends for insertion in pair]


def source_ranges(phrase: Slices[Span]) -> list[Span]:
    """The phrase's stretches of source. None holds markup, so tags around them nest well."""
    stretches: list[list[Slice[Span]]] = []
    for part in phrase:
        # An entity or escape is never cut: it goes whole with its first character.
        if part.start and not _is_verbatim(part):
            continue
        if not stretches or stretches[-1][-1].target.end != part.target.start:
            stretches.append([])
        stretches[-1].append(part)
    ends = ((parts[0], parts[-1]) for parts in map(trimmed, stretches) if parts)
    return [Span(_range(first).start, _range(last).end) for first, last in ends]


def _visible_indexes(slices: Slices[Span]) -> Iterator[int]:
    """Where in the source each character is that isn't white space. An entity is its first."""
    for part in slices:
        if _is_verbatim(part):
            characters = enumerate(part.text, part.target.start + part.start)
            yield from (index for index, character in characters if not character.isspace())
        elif part.text.strip():
            yield part.target.start


def _is_verbatim(part: Slice[Span]) -> bool:
    return part.target.end - part.target.start == len(part.fragment_text)


def _range(part: Slice[Span]) -> Span:
    if not _is_verbatim(part):
        return part.target
    return Span(part.target.start + part.start, part.target.start + part.end)


def line_starts(text: str, line_end: str = r"\r\n|[\r\n]") -> list[int]:
    return [0, *(found.end() for found in re.finditer(line_end, text))]
