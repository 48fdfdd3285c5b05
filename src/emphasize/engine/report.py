"""What became of a file."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from emphasize.base.types import Span
from emphasize.formats.document import DocumentPassage, Look
from emphasize.formats.notices import WHOLE_FILE, Location, Notice


@dataclass(frozen=True, slots=True)
class Phrase:
    """Emphasised text. `start` and `end` index the text of the file's `passage`, counted from 0."""

    place: str
    text: str
    passage: int
    start: int
    end: int
    location: Location = field(default=WHOLE_FILE, compare=False)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"location": self.location.to_dict()}


@dataclass(frozen=True, slots=True)
class Report:
    """What gained or lost emphasis in a file, and what was skipped and why."""

    source: Path
    output: Path | None = None  # None if no file was written
    phrases: tuple[Phrase, ...] = ()
    skipped: tuple[Notice, ...] = ()
    dropped: tuple[Phrase, ...] = ()  # chosen but not safe to mark; each has a note in `skipped`
    removed: tuple[Phrase, ...] = ()
    unmatched: tuple[str, ...] = ()  # those of the `always` terms that the file doesn't have
    look: Look | None = None  # of the new phrases

    def to_dict(self) -> dict[str, Any]:
        return {
            "source": str(self.source),
            "output": self.output and str(self.output),
            "phrases": [phrase.to_dict() for phrase in self.phrases],
            "removed": [phrase.to_dict() for phrase in self.removed],
            "skipped": [notice.to_dict() for notice in self.skipped],
        } | (asdict(self.look) if self.look else {})


def phrases_at(
    passages: Sequence[DocumentPassage], spans: Sequence[Sequence[Span]]
) -> tuple[Phrase, ...]:
    return tuple(
        Phrase(each.place, each.text[s.start : s.end], index, s.start, s.end, each.location)
        for index, (each, row) in enumerate(zip(passages, spans, strict=True))
        for s in row
    )
