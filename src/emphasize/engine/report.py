"""What became of a file."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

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
    """What was emphasised in a file, and what was skipped and why."""

    source: Path
    output: Path | None = None  # None if nothing was written
    phrases: tuple[Phrase, ...] = ()
    skipped: tuple[Notice, ...] = ()
    dropped: tuple[Phrase, ...] = ()  # chosen but not safe to mark; each has a note in `skipped`

    def to_dict(self) -> dict[str, Any]:
        return {
            "source": str(self.source),
            "output": self.output and str(self.output),
            "phrases": [phrase.to_dict() for phrase in self.phrases],
            "skipped": [notice.to_dict() for notice in self.skipped],
        }
