"""Which of a file's emphasis is ours.

A passage is found by its text, which other files may share, and its author may have stressed the
same words as we did. So a run counts only if it wrote this very path, or if all of its marks stand
on most of its passages that the file still has. The run that explains the file best goes first.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from emphasize.base.errors import InputError
from emphasize.base.types import Span
from emphasize.engine.editing.source import Source
from emphasize.engine.history.entries import Entry, VisibleOffsets, emphasized_spans, keys_of
from emphasize.engine.history.store import Run, related_runs
from emphasize.formats.document import DocumentPassage, Emphasis, Look
from emphasize.formats.notices import WHOLE_FILE, Notice, NoticeCode


@dataclass(frozen=True)
class OurMarks:
    marks: Sequence[Sequence[Emphasis]]  # by passage, ready for `Document.remove`
    notices: Sequence[Notice] = ()


@dataclass(frozen=True)
class _Fit:
    """How an entry fits a passage."""

    entry: Entry
    passage: int
    standing: Sequence[Emphasis]  # those of its marks that are there
    is_exact: bool  # the passage has just the emphasis that the run left

    @property
    def is_whole(self) -> bool:
        return len(self.standing) == len(self.entry.marks)


def find_our_marks(source: Source, passages: Sequence[DocumentPassage]) -> OurMarks:
    """`passages` are those of `source`, opened for bold."""
    return _Lookup(source, passages).find()


class _Lookup:
    def __init__(self, source: Source, passages: Sequence[DocumentPassage]) -> None:
        self._source, self._passages, self._keys = source, passages, keys_of(passages)
        self._offsets = cache(lambda index: VisibleOffsets(passages[index].text))
        self._read_for: Callable[[Look], Sequence[DocumentPassage]] = cache(self._read)
        self._ours: list[list[Emphasis]] = [[] for _ in passages]  # in visible offsets

    def find(self) -> OurMarks:
        runs = related_runs(self._source.path, {key.fingerprint for key in self._keys})
        content = self._source.digest() if runs else None
        # A replaced result can come back from a backup. One passage alone may be its author's work.
        runs = [r for r in runs if not r.was_replaced or (r.content == content and r.entries[1:])]
        notices: list[Notice] = []
        while trusted := [(run, fits) for run in runs if _is_trusted(run, fits := self._fits(run))]:
            run, fits = max(trusted, key=lambda pair: self._rank(pair[0], pair[1], content))
            for fit in fits:
                self._ours[fit.passage] += fit.standing
            notices += self._changed(run, fits)
            runs = [other for other, _ in trusted if other is not run]
        marks = [
            [replace(mark, span=self._offsets(index).in_text(mark.span)) for mark in row]
            for index, row in enumerate(self._ours)
        ]
        return OurMarks([sorted(row, key=lambda mark: mark.span) for row in marks], notices)

    def _rank(self, run: Run, fits: Sequence[_Fit], content: str | None) -> tuple[int, ...]:
        return (
            run.is_at_path and all(fit.is_whole for fit in fits),
            sum(fit.is_exact for fit in fits),
            run.is_at_path,
            run.content == content,
            sum(len(fit.standing) for fit in fits),
            run.suffix == self._source.suffix,
            run.number,
        )

    def _fits(self, run: Run) -> list[_Fit]:
        by_key = {entry.key: entry for entry in run.entries}
        by_text: dict[str, dict[str, Entry]] = defaultdict(dict)  # without repeats of an entry
        for entry in run.entries:
            by_text[entry.key.fingerprint].setdefault(repr((entry.marks, entry.others)), entry)
        fits = []
        for index, key in enumerate(self._keys):
            # Once a repeated slide has been copied or deleted, any of its entries may be the one.
            entries = [e for e in by_text[key.fingerprint].values() if e.key.repeats != key.repeats]
            options = [self._fit(e, index) for e in ([by_key[key]] if key in by_key else entries)]
            if options:
                fits.append(max(options, key=lambda fit: (fit.is_exact, len(fit.standing))))
        return fits

    def _fit(self, entry: Entry, index: int) -> _Fit:
        look = Look(entry.marks[0].style, entry.marks[0].color)
        passage, offsets = self._read_for(look)[index], self._offsets(index)
        taken = _characters(mark.span for mark in self._ours[index])
        present = _characters(map(offsets.visible, emphasized_spans(passage))) - taken
        recorded = _characters((*entry.others, *(mark.span for mark in entry.marks)))
        found = [replace(each, span=offsets.visible(each.span)) for each in passage.emphasis]
        # Marks on most of their line have become its base styling, and depart from nothing. So
        # has a line that its author has filled since, which is then theirs.
        accounted = taken | _characters(each.span for each in found)
        stretches = (_characters([offsets.visible(span)]) - accounted for span in _lines(passage))
        filling = set().union(*(each for each in stretches if each <= recorded))

        def stands(mark: Emphasis, *, in_its_color: bool = False) -> bool:
            alike = (
                each.span
                for each in found
                if each.style == mark.style and each.span.overlaps(mark.span)
                if not in_its_color or mark.color in (None, each.color)
            )
            return _characters([mark.span]) - filling <= _characters(alike) - taken

        standing = [mark for mark in entry.marks if stands(mark)]
        is_exact = present == recorded and all(stands(m, in_its_color=True) for m in entry.marks)
        return _Fit(entry, index, standing, is_exact)

    def _read(self, look: Look) -> Sequence[DocumentPassage]:
        try:
            passages = self._passages if look == Look() else self._source.open(look).passages
        except InputError:  # the run marked the same text in a format that has this look
            return self._passages
        return passages if len(passages) == len(self._passages) else self._passages

    def _changed(self, run: Run, fits: Sequence[_Fit]) -> Iterator[Notice]:
        """A note on each passage that stands where one of the run's did, with other text."""
        texts = {key.fingerprint for key in self._keys}
        shifts = {fit.entry.index: fit.passage - fit.entry.index for fit in fits}
        fitted, shift = {fit.passage for fit in fits}, 0
        for entry in sorted(run.entries, key=lambda entry: entry.index):
            shift = shifts.get(entry.index, shift)
            if entry.key.fingerprint in texts:
                continue
            index = entry.index + shift
            is_there = 0 <= index < len(self._passages) and index not in fitted
            if is_there and any(emphasized_spans(self._passages[index])):
                reason = "its text has changed since it was marked, so it is left alone"
                yield Notice.at(self._passages[index].location, NoticeCode.PASSAGE_CHANGED, reason)
            else:
                reason = "a marked passage has changed or is gone, and keeps any marks that it has"
                yield Notice.at(WHOLE_FILE, NoticeCode.PASSAGE_CHANGED, reason)


def _is_trusted(run: Run, fits: Sequence[_Fit]) -> bool:
    return run.is_at_path or 2 * sum(fit.is_whole for fit in fits) > len(fits)


def _lines(passage: DocumentPassage) -> Iterator[Span]:
    """The passage's `emphasized` stretches, cut at line ends."""
    for span in passage.emphasized:
        start = span.start
        for line in passage.text[span.start : span.end].split("\n"):
            yield Span(start, start + len(line))
            start += len(line) + 1


def _characters(spans: Iterable[Span]) -> set[int]:
    return {index for span in spans for index in range(span.start, span.end)}
