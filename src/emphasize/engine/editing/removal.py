"""`undo` and `clear`: taking our own emphasis out of a file, or anyone's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from emphasize.base.types import Span, Style, merge_spans
from emphasize.engine.editing.outputs import Output
from emphasize.engine.editing.slides import SlideFilter
from emphasize.engine.editing.source import Source
from emphasize.engine.editing.writing import Writer
from emphasize.engine.history.entries import entries_for
from emphasize.engine.history.lookup import OurMarks, find_our_marks
from emphasize.engine.history.store import HistoryError
from emphasize.engine.report import Report, phrases_at
from emphasize.engine.settings import Settings
from emphasize.formats.document import Document, DocumentPassage, Emphasis, Look
from emphasize.formats.notices import WHOLE_FILE, Notice, NoticeCode

Rows = Sequence[Sequence[Emphasis]]  # by passage
# Given a file's passages and our marks in them, the emphasis to remove.
RemovalChooser = Callable[[Sequence[DocumentPassage], Rows], Rows]


@dataclass(frozen=True)
class Unmarked:
    """A document that has lost some emphasis, and isn't written yet."""

    document: Document
    report: Report
    remaining: Rows  # those of our marks that it still has

    def write(self, writer: Writer) -> Report:
        entries = entries_for(self.document.passages, self.remaining)
        return writer.write(self.document, self.report, entries)


def undo(source: Source, output: Output | None, settings: Settings) -> Report:
    """Take back the marks that the history knows to be ours."""
    writer = Writer(source, output, history=bool(settings.history))
    return take_back(source, settings).write(writer)


def clear(
    source: Source, output: Output | None, settings: Settings, *, style: Style | None = None
) -> Report:
    """Remove the emphasis inside running text, whoever made it: all, or that of one style.

    Our own marks go first: they may hide the author's styling, or have become their line's base.
    """

    def unwanted(passage: DocumentPassage, found: Sequence[Emphasis]) -> list[Emphasis]:
        closed = (*passage.switched_off, *(() if settings.titles else passage.titles))
        outside = (each for each in found if not any(map(each.span.overlaps, closed)))
        return [each for each in outside if style in (None, each.style)]

    writer = Writer(source, output, history=bool(settings.history))
    document = source.open(Look())
    off = tuple(each for each in document.notices if each.code == NoticeCode.SWITCHED_OFF)
    ours = known_marks(source, document.passages)
    start = Unmarked(document, Report(Path(source.name), skipped=off), ours)
    undone = _remove(start, list(map(unwanted, document.passages, ours)), settings)
    with source.edited_as(document) as copy:
        document = copy.open(Look())
        rest = [unwanted(passage, passage.emphasis) for passage in document.passages]
        cleared = _remove(replace(undone, document=document), rest, settings)
        if_none = f"it has no {style or 'emphasis'} inside running text"
        return _explained(cleared, settings, if_none).write(writer)


def take_back(source: Source, settings: Settings, *, needs_history: bool = True) -> Unmarked:
    document = source.open(Look())
    ours = _our_marks(source, document.passages, needs_history)
    start = Unmarked(document, Report(Path(source.name), skipped=tuple(ours.notices)), ours.marks)
    if_none = "it has no emphasis to take back"
    if any(passage.emphasis for passage in document.passages):
        if_none = "the history knows none of its emphasis as ours; `clear` removes anyone's"
    return _explained(_remove(start, ours.marks, settings), settings, if_none)


def remove_chosen(source: Source, settings: Settings, choose: RemovalChooser) -> Unmarked:
    document = source.open(Look())
    ours = known_marks(source, document.passages)
    start = Unmarked(document, Report(Path(source.name)), ours)
    return _remove(start, choose(document.passages, ours), settings)


def known_marks(source: Source, passages: Sequence[DocumentPassage]) -> Rows:
    """Our marks in each passage; none if the history can't be read."""
    return _our_marks(source, passages, needs_history=False).marks


def _our_marks(
    source: Source, passages: Sequence[DocumentPassage], needs_history: bool
) -> OurMarks:
    try:
        return find_our_marks(source, passages)
    except HistoryError as error:
        if needs_history:
            raise
        reason = f"earlier marks stay, as {error.file} can't be read ({error.cause})"
        notice = Notice.at(WHOLE_FILE, NoticeCode.HISTORY_UNUSABLE, reason)
        return OurMarks([() for _ in passages], [notice])


def _remove(before: Unmarked, unwanted: Rows, settings: Settings) -> Unmarked:
    """One round of removal from the chosen slides, added to the report so far."""
    passages, report = before.document.passages, before.report
    slides = SlideFilter(passages, settings)
    removals = before.document.remove(slides.rows(unwanted))
    removed = [[each.span for each in row.removed] for row in removals]
    for phrase in report.removed:
        removed[phrase.passage].append(Span(phrase.start, phrase.end))
    notices = list(report.skipped)
    for phrase in phrases_at(passages, [merge_spans(e.span for e in row.kept) for row in removals]):
        reason = f'"{phrase.text}" keeps its emphasis, which could not be removed safely'
        notices.append(Notice.at(phrase.location, NoticeCode.EMPHASIS_KEPT, reason))
    report = replace(
        report,
        skipped=tuple(dict.fromkeys(slides.notices(notices))),
        removed=phrases_at(passages, list(map(merge_spans, removed))),
    )
    remaining = [
        [mark for mark in marks if not any(_covers(each, mark) for each in row.removed)]
        for marks, row in zip(before.remaining, removals, strict=True)
    ]
    return Unmarked(before.document, report, remaining)


def _explained(unmarked: Unmarked, settings: Settings, reason_if_none: str) -> Unmarked:
    report = unmarked.report
    if report.removed or any(each.code == NoticeCode.EMPHASIS_KEPT for each in report.skipped):
        return unmarked
    reason = ("on the chosen slides, " if settings.slides else "") + reason_if_none
    notice = Notice.at(WHOLE_FILE, NoticeCode.NOTHING_TO_REMOVE, reason)
    return replace(unmarked, report=replace(report, skipped=(*report.skipped, notice)))


def _covers(removed: Emphasis, mark: Emphasis) -> bool:
    return removed.style == mark.style and removed.span.overlaps(mark.span)
