"""Plans: a dry run's JSON, which people can edit and then apply."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from emphasize.base.decoding import read_lines
from emphasize.base.errors import InputError, first_line
from emphasize.base.types import Span, merge_spans
from emphasize.engine.editing.apply import Choice, apply
from emphasize.engine.editing.outputs import Output
from emphasize.engine.editing.source import Source
from emphasize.engine.report import Report
from emphasize.engine.settings import Settings
from emphasize.formats.document import DocumentPassage
from emphasize.formats.subtitles.cues import TIME, seconds_of

PLAN_FORMAT = 1
_LONGEST_SENTENCE = 30  # seconds


@dataclass(frozen=True)
class Plan:
    """One file's part of a plan."""

    source: Path
    sha256: str
    phrases: list[dict[str, Any]]
    settings: dict[str, Any]  # style, color and slides
    encoding: str | None
    redo: bool  # its phrases are to replace our earlier marks

    def apply(
        self, source: Source, output: Output | None, settings: Settings, *, redo: bool = False
    ) -> Report:
        if source.digest() != self.sha256:
            raise InputError(f"{source.name} has changed since its plan was made; make a new plan.")
        return apply(source, output, settings, self._choose, redo=redo or self.redo)

    def _choose(self, passages: Sequence[DocumentPassage]) -> Choice:
        by_place = defaultdict(list)
        for index, passage in enumerate(passages):
            by_place[passage.place].append(index)
        rows: list[list[Span]] = [[] for _ in passages]
        for phrase in self.phrases:
            # A place can name several passages, as when two sentences begin in one cue.
            indexes = by_place[str(phrase["place"])] if "place" in phrase else range(len(passages))
            indexes = sorted(indexes, key=lambda index: index != phrase.get("passage"))
            for index in chain(indexes, _captions_near(str(phrase.get("place")), passages)):
                if span := _locate(phrase, passages[index].text):
                    rows[index].append(span)
                    break
            else:
                where = f"{phrase['text']!r} at {phrase.get('place', 'any place')}"
                raise InputError(f"{self.source} has no {where}; correct the plan.")
        return Choice([merge_spans(row) for row in rows])


def _captions_near(place: str, passages: Sequence[DocumentPassage]) -> Iterator[int]:
    """Nearest first. Release 0.1.0 began some sentences of subtitles at other cues."""
    if re.fullmatch(TIME, place):
        time = seconds_of(place)
        starts = ((each.location.time, index) for index, each in enumerate(passages))
        gaps = sorted((abs(start - time), index) for start, index in starts if start is not None)
        yield from (index for gap, index in gaps if gap <= _LONGEST_SENTENCE)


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
    slides = {"slides": [f"{each.start}-{each[-1]}" for each in settings.slides]}
    return {"sha256": source.digest(), "encoding": source.encoding} | (
        slides if settings.slides else {}
    )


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
    settings = {key: entry.get(key) for key in ("style", "color", "slides")}
    source, redo = Path(entry["source"]), bool(entry.get("removed"))
    return Plan(source, entry["sha256"], entry["phrases"], settings, entry.get("encoding"), redo)
