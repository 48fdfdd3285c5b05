"""What became of a file."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from emphasize.formats.document import Notice


@dataclass(frozen=True, slots=True)
class Phrase:
    """Emphasised text. `start` and `end` index the text of the file's `passage`, counted from 0."""

    place: str
    text: str
    passage: int
    start: int
    end: int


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
            "phrases": [asdict(phrase) for phrase in self.phrases],
            "skipped": [asdict(notice) for notice in self.skipped],
        }
