"""The one `apply`: open, choose, mark, verify and write. Every way in to a file ends here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from emphasize.base.types import Span
from emphasize.engine.editing.outputs import Output, write
from emphasize.engine.editing.source import Source
from emphasize.engine.report import Phrase, Report
from emphasize.engine.settings import Settings
from emphasize.formats.document import Document, DocumentPassage
from emphasize.formats.notices import Notice, NoticeCode


@dataclass(frozen=True)
class Choice:
    """The spans to mark in each passage, and what there is to say about choosing them."""

    spans: Sequence[Sequence[Span]]
    notices: Sequence[Notice] = ()


# The model, a plan, or a person's clicks.
Chooser = Callable[[Sequence[DocumentPassage]], Choice]


def apply(source: Source, output: Output | None, settings: Settings, choose: Chooser) -> Report:
    """Mark what `choose` picks. Without an output, only report it."""
    document = source.open(settings.look)
    report = mark(document, source.name, choose)
    if output is None:
        return report
    write(document, source, output, is_changed=bool(report.phrases))
    return replace(report, output=output if isinstance(output, Path) else None)


def mark(document: Document, name: str, choose: Chooser) -> Report:
    choice = choose(document.passages)
    placements = document.apply(choice.spans)
    phrases = phrases_at(document.passages, [each.placed for each in placements])
    dropped = phrases_at(document.passages, [each.dropped for each in placements])
    unsafe = (
        Notice.at(
            each.location, NoticeCode.PHRASE_DROPPED, f'"{each.text}" could not be marked safely'
        )
        for each in dropped
    )
    skipped = dict.fromkeys((*document.notices, *choice.notices, *unsafe))
    return Report(Path(name), None, phrases, tuple(skipped), dropped)


def phrases_at(
    passages: Sequence[DocumentPassage], spans: Sequence[Sequence[Span]]
) -> tuple[Phrase, ...]:
    return tuple(
        Phrase(
            passage.place,
            passage.text[span.start : span.end],
            index,
            span.start,
            span.end,
            passage.location,
        )
        for index, (passage, row) in enumerate(zip(passages, spans, strict=True))
        for span in row
    )
