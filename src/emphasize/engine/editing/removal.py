"""`undo` and `clear`: taking our own emphasis out of a file, or anyone's."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from emphasize.base.types import Style, merge_spans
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
    """Remove the emphasis inside running text, whoever made it: all, or that of one style."""
    writer = Writer(source, output, history=bool(settings.history))
    document = source.open(Look())
    unwanted = [_emphasis_in(passage, style, settings.titles) for passage in document.passages]
    ours: Rows = [() for _ in document.passages]
    if settings.history:
        with suppress(HistoryError):  # writing it says so
            ours = find_our_marks(source, document.passages).marks
    off = [each for each in document.notices if each.code == NoticeCode.SWITCHED_OFF]
    if_none = f"it has no {style or 'emphasis'} inside running text"
    return _remove(document, source, settings, unwanted, ours, off, if_none).write(writer)


def take_back(source: Source, settings: Settings, *, needs_history: bool = True) -> Unmarked:
    document = source.open(Look())
    try:
        ours = find_our_marks(source, document.passages)
    except HistoryError as error:
        if needs_history:
            raise
        reason = f"earlier marks stay, as {error.file} can't be read ({error.cause})"
        notice = Notice.at(WHOLE_FILE, NoticeCode.HISTORY_UNUSABLE, reason)
        ours = OurMarks([() for _ in document.passages], [notice])
    if_none = "it has no emphasis to take back"
    if any(passage.emphasis for passage in document.passages):
        if_none = "the history knows none of its emphasis as ours; `clear` removes anyone's"
    return _remove(document, source, settings, ours.marks, ours.marks, ours.notices, if_none)


def _emphasis_in(passage: DocumentPassage, style: Style | None, titles: bool) -> list[Emphasis]:
    return [
        each
        for each in passage.emphasis
        if style in (None, each.style)
        and (titles or not any(map(each.span.overlaps, passage.titles)))
    ]


def _remove(
    document: Document,
    source: Source,
    settings: Settings,
    unwanted: Rows,
    ours: Rows,
    notices: Sequence[Notice],
    reason_if_none: str,
) -> Unmarked:
    slides = SlideFilter(document.passages, settings)
    unwanted, notices = slides.rows(unwanted), list(notices)
    removals = document.remove(unwanted)
    removed = [merge_spans(each.span for each in row.removed) for row in removals]
    kept = [merge_spans(each.span for each in row.kept) for row in removals]
    for phrase in phrases_at(document.passages, kept):
        reason = f'"{phrase.text}" keeps its emphasis, which could not be removed safely'
        notices.append(Notice.at(phrase.location, NoticeCode.EMPHASIS_KEPT, reason))
    if not any(unwanted):
        reason = ("on the chosen slides, " if settings.slides else "") + reason_if_none
        notices.append(Notice.at(WHOLE_FILE, NoticeCode.NOTHING_TO_REMOVE, reason))
    report = Report(
        Path(source.name),
        skipped=tuple(dict.fromkeys(slides.notices(notices))),
        removed=phrases_at(document.passages, removed),
    )
    remaining = [
        [mark for mark in marks if not any(_covers(each, mark) for each in row.removed)]
        for marks, row in zip(ours, removals, strict=True)
    ]
    return Unmarked(document, report, remaining)


def _covers(removed: Emphasis, mark: Emphasis) -> bool:
    return removed.style == mark.style and removed.span.overlaps(mark.span)
