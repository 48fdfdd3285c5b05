"""Plans: a dry run's JSON, which people can edit and then apply."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from emphasize.base.decoding import read_lines
from emphasize.base.errors import InputError, first_line, reading_file
from emphasize.base.types import Span, merge_spans
from emphasize.engine.editing.apply import Choice
from emphasize.engine.editing.source import Source
from emphasize.engine.settings import Settings
from emphasize.formats.document import DocumentPassage

PLAN_FORMAT = 1


@dataclass(frozen=True)
class Plan:
    """One file's part of a plan."""

    source: Path
    sha256: str
    phrases: list[dict[str, Any]]
    look: dict[str, Any]  # style and color
    encoding: str | None

    def check(self, file: Path) -> None:
        if digest(file) != self.sha256:
            raise InputError(f"{file} has changed since its plan was made; make a new plan.")

    def choose(self, passages: Sequence[DocumentPassage]) -> Choice:
        by_place = defaultdict(list)
        for index, passage in enumerate(passages):
            by_place[passage.place].append(index)
        rows: list[list[Span]] = [[] for _ in passages]
        for phrase in self.phrases:
            # A place can name several passages, as when two sentences begin in one cue.
            indexes = by_place[str(phrase["place"])] if "place" in phrase else range(len(passages))
            for index in sorted(indexes, key=lambda index: index != phrase.get("passage")):
                if span := _locate(phrase, passages[index].text):
                    rows[index].append(span)
                    break
            else:
                where = f"{phrase['text']!r} at {phrase.get('place', 'any place')}"
                raise InputError(f"{self.source} has no {where}; correct the plan.")
        return Choice([merge_spans(row) for row in rows])


def _locate(phrase: dict[str, Any], text: str) -> Span | None:
    """The text counts; its offsets, which an edit may have outdated, only tell repeats apart."""
    wanted, start = phrase["text"], phrase.get("start")
    start = start if isinstance(start, int) and start >= 0 else 0
    if text.startswith(wanted, start) and phrase.get("end") == start + len(wanted):
        return Span(start, start + len(wanted))
    matches = re.finditer(rf"(?<!\w){re.escape(wanted)}(?!\w)", text)
    nearest = min(matches, key=lambda found: abs(found.start() - start), default=None)
    return nearest and Span(*nearest.span())


def plan_fields(source: Source, settings: Settings) -> dict[str, Any]:
    """What a dry run's report needs, to be applied later."""
    look = {"style": settings.look.style, "color": settings.look.color}
    return {"sha256": digest(source.path), **look, "encoding": source.encoding}


def digest(path: Path) -> str:
    with reading_file(path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_plans(path: Path) -> list[Plan]:
    try:
        content = json.loads("\n".join(read_lines(path)))
        if content["format"] != PLAN_FORMAT:
            raise InputError(f"{path} comes from a newer release; upgrade emphasize.")
        return [_plan(entry) for entry in content["files"] if "error" not in entry]
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else first_line(error)
        raise InputError(
            f"{path} is not a plan ({cause}); make one with `apply --dry-run --json`."
        ) from error


def _plan(entry: dict[str, Any]) -> Plan:
    if not all(isinstance(phrase["text"], str) and phrase["text"] for phrase in entry["phrases"]):
        raise ValueError("a phrase has no text")
    look = {key: entry.get(key) for key in ("style", "color")}
    return Plan(
        Path(entry["source"]), entry["sha256"], entry["phrases"], look, entry.get("encoding")
    )
