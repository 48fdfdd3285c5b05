"""Passages that remember where in the file their text came from. Every format builds on these."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Generic, TypeVar

from emphasize.base.errors import InputError
from emphasize.base.types import Span, Style, merge_spans
from emphasize.formats.document import DocumentPassage, Emphasis, Look, Placement, Removal, Replaced
from emphasize.formats.notices import WHOLE_FILE, Notice

Target = TypeVar("Target")  # a format's own handle on some text: a source range, an XML element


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


Slices = Sequence[Slice[Target]]  # in reading order, such as those of one phrase


def trimmed(slices: Slices[Target]) -> list[Slice[Target]]:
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
    markable: Slices[Target]
    editable: Slices[Target]  # all text that has a target and that its reader didn't lock
    notices: Sequence[Notice] = ()

    def stretches(self, span: Span) -> list[Slices[Target]]:
        """The span's markable text, cut where other words come between, and each part trimmed."""
        slices = cover(self.markable, span)
        joined = merge_spans((part.span for part in slices), across_spaces_in=self.passage.text)
        return [stretch for each in joined if (stretch := cover(slices, each))]


def cover(slices: Slices[Target], span: Span) -> list[Slice[Target]]:
    """Those parts of a passage's slices that lie in the span."""
    first = bisect_right(slices, span.start, key=lambda part: part.span.end)
    last = bisect_right(slices, span.end - 1, key=lambda part: part.offset)
    parts = slices[first:last] if span.start < span.end else ()
    return trimmed([p.narrowed(span.start - p.offset, span.end - p.offset) for p in parts])


@dataclass(frozen=True, slots=True)
class Unwanted(Generic[Target]):
    """Emphasis to remove, and where in the file its text is."""

    emphasis: Emphasis
    slices: Slices[Target]


class MappedDocument(ABC, Generic[Target]):
    """The part of the Document protocol that doesn't depend on the format."""

    def __init__(
        self,
        name: str,
        look: Look,
        mapped: Sequence[MappedPassage[Target]],
        notices: Iterable[Notice] = (),
    ) -> None:
        self._name, self._look, self._mapped = name, look, mapped
        self.passages = [each.passage for each in mapped]
        self.notices = list(dict.fromkeys([*notices, *_passage_notices(mapped)]))

    def apply(self, spans: Sequence[Sequence[Span]]) -> list[Placement]:
        rows = zip(self._mapped, spans, strict=True)
        phrases = [mapped.stretches(span) for mapped, row in rows for span in row]
        planned = [[self._planned_mark(stretch) for stretch in phrase] for phrase in phrases]
        refused = self._mark([list(chain.from_iterable(phrase)) for phrase in phrases])
        outcomes = ([] if index in refused else marks for index, marks in enumerate(planned))
        placements = []
        for row in spans:
            by_span = list(zip(row, islice(outcomes, len(row)), strict=True))
            marks = tuple(mark for _, made in by_span for mark in made)
            dropped = tuple(span for span, made in by_span if not made)
            placements.append(Placement(tuple(mark.span for mark in marks), dropped, marks))
        return placements

    def remove(self, emphasis: Sequence[Sequence[Emphasis]]) -> list[Removal]:
        rows = zip(self._mapped, emphasis, strict=True)
        unwanted = [
            Unwanted(e, cover(mapped.editable, e.span)) for mapped, row in rows for e in row
        ]
        removed = self._unmark(unwanted)
        outcomes = (index in removed for index in range(len(unwanted)))
        removals = []
        for row in emphasis:
            results = list(zip(row, islice(outcomes, len(row)), strict=True))
            gone = tuple(each for each, is_gone in results if is_gone)
            removals.append(Removal(gone, tuple(each for each, is_gone in results if not is_gone)))
        return removals

    def _planned_mark(self, stretch: Slices[Target]) -> Emphasis:
        span, style = Span(stretch[0].span.start, stretch[-1].span.end), self._look.style
        color = self._look.color if style in (Style.COLOR, Style.HIGHLIGHT) else None
        return Emphasis(span, style, color, self._replaced(stretch))

    @abstractmethod
    def _mark(self, phrases: Sequence[Slices[Target]]) -> Collection[int]:
        """Mark each phrase whole or not at all, and return the indexes of those left out."""

    def _replaced(self, stretch: Slices[Target]) -> Replaced | None:
        """The formatting that marking this is about to overwrite, for `_unmark` to put back."""
        return None

    def _unmark(self, unwanted: Sequence[Unwanted[Target]]) -> Collection[int]:
        """Remove what can be removed safely, and return its indexes."""
        return ()


def _passage_notices(mapped: Sequence[MappedPassage[Target]]) -> list[Notice]:
    """What holds for every one of several passages is said once."""
    notices = [notice for each in mapped for notice in each.notices]
    counts = Counter((notice.code, notice.reason) for notice in notices)
    return [
        Notice.at(WHOLE_FILE, n.code, n.reason)
        if counts[n.code, n.reason] == len(mapped) > 1
        else n
        for n in notices
    ]


def changed_text_error(name: str) -> InputError:
    return InputError(
        f"{name} was not written, since editing it would have changed its text; "
        "please report this file."
    )
