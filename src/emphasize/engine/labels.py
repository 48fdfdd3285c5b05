"""The emphasis that authors put in their own files, as records to train on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from emphasize.base.types import Span, merge_spans
from emphasize.base.words import split_passage
from emphasize.engine.editing.removal import take_back
from emphasize.engine.editing.slides import SlideFilter
from emphasize.engine.editing.source import Source
from emphasize.engine.editing.styles import BY_SALIENCE, body_emphasis
from emphasize.engine.settings import Settings
from emphasize.formats.document import DocumentPassage, Look


def labels(source: Source, settings: Settings, *, plain: bool = False) -> list[dict[str, Any]]:
    """A record for each passage with emphasis, and with `plain`, for the others too.

    Marks that the history knows as ours are left out, or a model would learn from itself.
    """
    passages = _without_our_marks(replace(source, allow_signed=True))
    records = []
    for index in SlideFilter(passages, settings).indexes:
        passage = passages[index]
        spans = list(_spans(passage))
        if spans or (plain and not passage.switched_off):
            records.append(
                {
                    "text": passage.text,
                    "kind": passage.kind or split_passage(passage.text).kind,
                    "has_title": any(title.start == 0 for title in passage.titles),
                    "spans": spans,
                    "source": PurePath(source.name).name,
                    "deck": source.name,
                }
            )
    return records


def _without_our_marks(source: Source) -> Sequence[DocumentPassage]:
    """Read anew without them, since they change what departs from its line."""
    undone = take_back(source, Settings(), needs_history=False)
    if not undone.report.removed:
        return undone.document.passages
    with source.edited_as(undone.document) as unmarked:
        return unmarked.open(Look()).passages


def _spans(passage: DocumentPassage) -> Iterator[dict[str, Any]]:
    """Disjoint: a phrase in several styles has the most striking one."""
    own = list(body_emphasis(passage))
    for span in merge_spans(each.span for each in own):
        style = min((e.style for e in own if e.span.overlaps(span)), key=BY_SALIENCE.index)
        role = "lead" if _is_label(passage.text, span) else "inline"
        yield {"start": span.start, "end": span.end, "style": style.value, "role": role}


def _is_label(text: str, span: Span) -> bool:
    """It opens its line, and ends at a colon."""
    before = text[text.rfind("\n", 0, span.start) + 1 : span.start]
    return not before.strip() and ":" in text[span.end - 1 : span.end + 1]
