"""What a person chose on the page, carried out by the one `apply`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from emphasize.base.errors import UsageError
from emphasize.base.records import spans_of
from emphasize.base.types import Span, Style, merge_spans
from emphasize.engine.editing.apply import Choice, apply
from emphasize.engine.editing.outputs import Output
from emphasize.engine.editing.removal import Rows
from emphasize.engine.editing.source import Source
from emphasize.engine.report import Phrase, Report
from emphasize.engine.settings import Settings
from emphasize.formats.document import DocumentPassage, Emphasis
from emphasize.server.review.notes import describe_notices
from emphasize.server.review.reading import pairs


class ChosenLook(BaseModel):
    style: Style
    color: str | None = None


class ExistingEmphasis(ChosenLook):
    start: int
    end: int


class PassageEdit(BaseModel):
    add: list[dict[str, int]]
    remove: list[ExistingEmphasis] = []


class Edit(BaseModel):
    look: ChosenLook
    passages: list[PassageEdit]


class Editor:
    def __init__(self, source: Source, edit: Edit, settings: Settings) -> None:
        self._source, self._edit = source, edit
        self._settings = replace(
            settings,
            style=edit.look.style,
            color=Settings.of(color=edit.look.color).color,
            slides=(),
            history=settings.history is not False,
        )
        self._passages: Sequence[DocumentPassage] = ()  # once `apply` has opened the file

    def check(self) -> dict[str, Any]:
        """What a download would hold, without writing one."""
        report = self._apply(None, self._settings)
        placed, removed = self._by_passage(report.phrases), self._by_passage(report.removed)
        return {
            "passages": [
                {"placed": new, "removed": gone, "closed": pairs((*each.locked, *each.emphasized))}
                for each, new, gone in zip(self._passages, placed, removed, strict=True)
            ],
            "notes": describe_notices(report.skipped, self._passages),
        }

    def write(self, output: Output) -> Report:
        return self._apply(output, self._settings)

    def write_preview(self, output: Output) -> None:
        """As `write`, but this copy is never the user's, so the history isn't told of it."""
        self._apply(output, replace(self._settings, history=False))

    def _apply(self, output: Output | None, settings: Settings) -> Report:
        removes = any(each.remove for each in self._edit.passages)
        unwanted = self._unwanted if removes else None
        return apply(self._source, output, settings, self._choose, unwanted=unwanted)

    def _choose(self, passages: Sequence[DocumentPassage]) -> Choice:
        self._passages = passages
        rows = zip(self._edits_of(passages), passages, strict=True)
        return Choice([checked_spans(edit.add, passage.text) for edit, passage in rows])

    def _unwanted(self, passages: Sequence[DocumentPassage], ours: Rows) -> Rows:
        rows = zip(self._edits_of(passages), ours, strict=True)
        return [[_emphasis(each, marks) for each in edit.remove] for edit, marks in rows]

    def _edits_of(self, passages: Sequence[DocumentPassage]) -> list[PassageEdit]:
        if len(passages) != len(self._edit.passages):
            raise UsageError(f"These choices aren't for {self._source.name}; reload the page.")
        return self._edit.passages

    def _by_passage(self, phrases: Sequence[Phrase]) -> list[list[tuple[int, int]]]:
        rows: list[list[tuple[int, int]]] = [[] for _ in self._passages]
        for phrase in phrases:
            rows[phrase.passage].append((phrase.start, phrase.end))
        return rows


def checked_spans(given: list[dict[str, int]], text: str) -> tuple[Span, ...]:
    try:
        return merge_spans(spans_of(given, text))
    except ValueError as error:
        raise UsageError(f"These choices can't be used ({error}); reload the page.") from error


def _emphasis(shown: ExistingEmphasis, ours: Sequence[Emphasis]) -> Emphasis:
    """Our own mark if it is one, since that knows the formatting that it replaced."""
    span = Span(shown.start, shown.end)
    same = (mark for mark in ours if (mark.span, mark.style) == (span, shown.style))
    return next(same, Emphasis(span, shown.style, shown.color))
