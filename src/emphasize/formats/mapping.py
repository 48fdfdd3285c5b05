"""Passages that remember where in the file their text came from. Every format builds on these."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Generic, TypeVar

from emphasize.base import limits
from emphasize.base.errors import InputError
from emphasize.base.types import Kind, Span, merge_spans
from emphasize.formats.document import DocumentPassage, ListItem, Placement
from emphasize.formats.notices import Location, Notice

Target = TypeVar("Target")  # a format's own handle on some text: a source range, an XML element


@dataclass(frozen=True, slots=True)
class Fragment(Generic[Target]):
    """Text with one formatting. It can be marked if it has a target and neither flag."""

    text: str
    target: Target | None = None
    emphasized: bool = False
    locked: bool = False


@dataclass(frozen=True, slots=True)
class Slice(Generic[Target]):
    """The part `start:end` of a fragment that begins at `offset` in its passage."""

    target: Target
    fragment_text: str
    offset: int
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.fragment_text[self.start : self.end]

    @property
    def span(self) -> Span:
        return Span(self.offset + self.start, self.offset + self.end)

    def narrowed(self, start: int, end: int) -> "Slice[Target]":
        start, end = max(start, self.start), min(end, self.end)
        return Slice(self.target, self.fragment_text, self.offset, start, end)


Phrase = Sequence[Slice[Target]]


def trimmed(slices: Phrase[Target]) -> list[Slice[Target]]:
    """Without white space at either end."""
    filled = [index for index, part in enumerate(slices) if part.text.strip()]
    kept = list(slices[filled[0] : filled[-1] + 1]) if filled else []
    if kept:
        first = kept[0]
        kept[0] = first.narrowed(first.end - len(first.text.lstrip()), first.end)
        last = kept[-1]
        kept[-1] = last.narrowed(last.start, last.start + len(last.text.rstrip()))
    return kept


@dataclass(frozen=True)
class MappedPassage(Generic[Target]):
    passage: DocumentPassage
    markable: Sequence[Slice[Target]]

    def cover(self, span: Span) -> list[Slice[Target]]:
        first = bisect_right(self.markable, span.start, key=lambda part: part.span.end)
        last = bisect_right(self.markable, span.end - 1, key=lambda part: part.offset)
        parts = self.markable[first:last]
        return trimmed([p.narrowed(span.start - p.offset, span.end - p.offset) for p in parts])


class PassageBuilder(Generic[Target]):
    def __init__(self, source: str) -> None:
        self._source = source
        self.passages: list[MappedPassage[Target]] = []
        self._reset()

    def add_line(
        self,
        fragments: Sequence[Fragment[Target]],
        *,
        is_title: bool = False,
        list_level: int | None = None,
        numbered: bool = False,
    ) -> None:
        if not any(fragment.text.strip() for fragment in fragments):
            return
        if self._texts:
            self._add(Fragment("\n"))
        start = self._length
        for fragment in fragments:
            self._add(fragment)
        if is_title:
            self._titles.append(Span(start, self._length))
        elif list_level is not None:
            self._list_items.append(ListItem(start, list_level, numbered))
        limits.enforce(
            self._length, limits.PASSAGE_CHARACTERS, self._source, "characters a passage"
        )

    def end_passage(self, location: Location, kind: Kind | None = "slide") -> None:
        if text := "".join(self._texts):
            passage = DocumentPassage(
                text,
                str(location),
                kind,
                tuple(self._titles),
                merge_spans(self._locked),
                merge_spans(self._emphasized),
                tuple(self._list_items),
                location,
            )
            self.passages.append(MappedPassage(passage, self._markable))
        self._reset()

    def _add(self, fragment: Fragment[Target]) -> None:
        text, start = fragment.text, self._length
        self._texts.append(text)
        self._length += len(text)
        if not text:
            return
        if fragment.locked:
            self._locked.append(Span(start, self._length))
        elif fragment.emphasized:
            self._emphasized.append(Span(start, self._length))
        elif fragment.target is not None:
            self._markable.append(Slice(fragment.target, text, start, 0, len(text)))

    def _reset(self) -> None:
        self._texts: list[str] = []
        self._length = 0
        self._titles: list[Span] = []
        self._locked: list[Span] = []
        self._emphasized: list[Span] = []
        self._list_items: list[ListItem] = []
        self._markable: list[Slice[Target]] = []


class MappedDocument(ABC, Generic[Target]):
    """The part of the Document protocol that doesn't depend on the format."""

    def __init__(
        self, name: str, mapped: Sequence[MappedPassage[Target]], notices: Iterable[Notice] = ()
    ) -> None:
        self._name = name
        self._mapped = mapped
        self.passages = [each.passage for each in mapped]
        self.notices = list(dict.fromkeys(notices))

    def apply(self, spans: Sequence[Sequence[Span]]) -> list[Placement]:
        rows = zip(self._mapped, spans, strict=True)
        phrases = [mapped.cover(span) for mapped, row in rows for span in row]
        refused = self._mark(phrases)
        outcomes = (() if index in refused else phrase for index, phrase in enumerate(phrases))
        placements = []
        for passage, row in zip(self.passages, spans, strict=True):
            placed: list[Span] = []
            dropped = []
            for span, phrase in zip(row, islice(outcomes, len(row)), strict=True):
                placed += merge_spans((part.span for part in phrase), across_spaces_in=passage.text)
                if not phrase:
                    dropped.append(span)
            placements.append(Placement(tuple(placed), tuple(dropped)))
        return placements

    @abstractmethod
    def _mark(self, phrases: Sequence[Phrase[Target]]) -> Collection[int]:
        """Mark each phrase whole or not at all, and return the indexes of those left out."""


def changed_text_error(name: str) -> InputError:
    return InputError(
        f"{name} was not written, since marking it would have changed its text; "
        "please report this file."
    )
