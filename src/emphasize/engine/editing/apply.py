"""The one `apply`: open, choose, mark, verify and write. Every way in to a file ends here."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from emphasize.base.types import Span
from emphasize.engine.editing.outputs import Output
from emphasize.engine.editing.removal import RemovalChooser, remove_chosen, take_back
from emphasize.engine.editing.slides import SlideFilter
from emphasize.engine.editing.source import Source
from emphasize.engine.editing.styles import open_styled
from emphasize.engine.editing.writing import Writer
from emphasize.engine.history.entries import entries_for
from emphasize.engine.report import Phrase, Report, phrases_at
from emphasize.engine.settings import MATCH, Settings
from emphasize.formats.document import Document, DocumentPassage, Emphasis, Look
from emphasize.formats.notices import WHOLE_FILE, Notice, NoticeCode


@dataclass(frozen=True)
class Choice:
    """The spans to mark in each passage, and what there is to say about choosing them."""

    spans: Sequence[Sequence[Span]]
    notices: Sequence[Notice] = ()
    unmatched: Sequence[str] = ()  # those of the `always` terms that no passage has


# The model, a plan, or a person's clicks.
Chooser = Callable[[Sequence[DocumentPassage]], Choice]
# `apply`, `undo` or `clear`, with any further arguments bound.
Edit = Callable[[Source, Output | None, Settings], Report]


def apply(
    source: Source,
    output: Output | None,
    settings: Settings,
    choose: Chooser,
    *,
    redo: bool = False,
    unwanted: RemovalChooser | None = None,
) -> Report:
    """Mark what `choose` picks, after removing what is `unwanted`, or with `redo`, our own marks.

    Without an output, only report it.
    """
    history = redo if settings.history is None else settings.history
    writer = Writer(source, output, history=history)
    if not redo and not unwanted:
        document, look = open_styled(source.open, settings)
        report, marks = mark(document, look, source.name, settings, choose)
        return writer.write(document, report, entries_for(document.passages, marks), adds=True)
    if unwanted:
        undone = remove_chosen(source, settings, unwanted)
    else:
        undone = take_back(source, settings, needs_history=False)
    with source.edited_as(undone.document) as unmarked:
        document, look = open_styled(unmarked.open, settings)
        report, marks = mark(document, look, source.name, settings, choose)
        skipped = (*undone.report.skipped, *report.skipped)
        report = replace(report, removed=undone.report.removed, skipped=skipped)
        ours = [(*old, *new) for old, new in zip(undone.remaining, marks, strict=True)]
        return writer.write(document, report, entries_for(document.passages, ours))


def mark(
    document: Document, look: Look, name: str, settings: Settings, choose: Chooser
) -> tuple[Report, list[tuple[Emphasis, ...]]]:
    """The report, and each passage's new marks."""
    slides, choice = SlideFilter(document.passages, settings), choose(document.passages)
    placements = document.apply(slides.rows(choice.spans))
    phrases = phrases_at(document.passages, [each.placed for each in placements])
    dropped = phrases_at(document.passages, [each.dropped for each in placements])
    notices = (*document.notices, *choice.notices, *_notices(document, look, settings, dropped))
    skipped = tuple(dict.fromkeys(slides.notices(notices)))
    if not phrases and not skipped:
        skipped = (Notice.at(WHOLE_FILE, NoticeCode.NONE_GIVEN, "no phrases were given for it"),)
    report = Report(Path(name), None, phrases, skipped, dropped, (), tuple(choice.unmatched), look)
    return report, [each.marks for each in placements]


def _notices(
    document: Document, look: Look, settings: Settings, dropped: Sequence[Phrase]
) -> Iterator[Notice]:
    for phrase in dropped:
        reason = f'"{phrase.text}" could not be marked safely'
        yield Notice.at(phrase.location, NoticeCode.PHRASE_DROPPED, reason)
    if not document.passages:
        yield Notice.at(WHOLE_FILE, NoticeCode.NO_TEXT, "it has no text that can be marked")
    elif settings.style == MATCH:
        reason = " ".join(filter(None, ("the style that matches it is", look.style, look.color)))
        yield Notice.at(WHOLE_FILE, NoticeCode.STYLE_MATCHED, reason)
