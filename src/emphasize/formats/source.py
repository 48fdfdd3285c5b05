"""Text formats: emphasis is markup inserted into the source, and all else is copied."""

import re
from abc import abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import BinaryIO

from emphasize.base.decoding import Decoded, Insertion, decode
from emphasize.base.types import Span
from emphasize.formats.document import Look
from emphasize.formats.mapping import (
    MappedDocument,
    MappedPassage,
    Phrase,
    Slice,
    changed_text_error,
    trimmed,
)
from emphasize.formats.notices import Notice

Reading = tuple[Sequence[MappedPassage[Span]], Sequence[Notice]]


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
        self._marks: Sequence[Mark] = ()
        super().__init__(name, *self._read(source.text))

    @property
    def marked_ranges(self) -> list[Span]:
        """The stretches of the source that `apply` put markup around."""
        return sorted(Span(mark.start, mark.end) for mark in self._marks)

    def write(self, output: BinaryIO) -> None:
        content = self._source.with_insertions(insertions(self._marks))
        if self._marks:
            reread, _ = self._read(decode(content, self._name, self._source.encoding).text)
            if [each.passage.text for each in reread] != [each.text for each in self.passages]:
                raise changed_text_error(self._name)
        output.write(content)

    @abstractmethod
    def _choose_tags(self) -> tuple[str, str]:
        """What opens and closes the look; raises if the format can't express it."""

    @abstractmethod
    def _read(self, text: str) -> Reading: ...

    def _mark(self, phrases: Sequence[Phrase[Span]]) -> Collection[int]:
        ranges = (span for phrase in phrases for span in source_ranges(phrase))
        self._marks = [Mark(span.start, span.end, *self._tags) for span in ranges]
        return ()


def insertions(marks: Iterable[Mark]) -> list[Insertion]:
    ends = (((m.start, m.opening), (m.end, m.closing)) for m in sorted(marks))
    return [insertion for pair in ends for insertion in pair]


def source_ranges(phrase: Phrase[Span]) -> list[Span]:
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


def _is_verbatim(part: Slice[Span]) -> bool:
    return part.target.end - part.target.start == len(part.fragment_text)


def _range(part: Slice[Span]) -> Span:
    if not _is_verbatim(part):
        return part.target
    return Span(part.target.start + part.start, part.target.start + part.end)


def line_starts(text: str, line_end: str = r"\r\n|[\r\n]") -> list[int]:
    return [0, *(found.end() for found in re.finditer(line_end, text))]
