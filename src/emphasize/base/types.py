"""The values that every layer shares. Positions are half-open ranges of string indexes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from math import isnan, nan
from typing import Literal, Protocol, get_args

Kind = Literal["slide", "short"]
KINDS: tuple[Kind, ...] = get_args(Kind)
# What users call `kind`. A model reads a caption as short text; only the choice is sparser.
Genre = Literal["slide", "short", "caption"]
GENRES: tuple[Genre, ...] = get_args(Genre)

# Whose emphasis to imitate: a good presenter's, or that of the readers in the shared tasks.
Taste = Literal["presenter", "readers"]
TASTES: tuple[Taste, ...] = get_args(Taste)


class Style(StrEnum):
    """How emphasis looks."""

    BOLD = "bold"
    ITALIC = "italic"
    UNDERLINE = "underline"
    COLOR = "color"
    HIGHLIGHT = "highlight"


@dataclass(frozen=True, slots=True, order=True)
class Span:
    """The stretch `text[start:end]`."""

    start: int
    end: int

    def overlaps(self, other: Span) -> bool:
        return self.start < other.end and other.start < self.end


def merge_spans(spans: Iterable[Span], across_spaces_in: str = "") -> tuple[Span, ...]:
    """In order, with those that touch joined, or that only spaces part in the given text."""
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and (
            span.start <= merged[-1].end
            or set(across_spaces_in[merged[-1].end : span.start]) in ({" "}, {"\xa0"})
        ):
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return tuple(merged)


def highest_values(places: Iterable[Span], values: Mapping[Span, float]) -> list[float]:
    """For each place, the highest value among the spans that overlap it, or 0."""
    by_character = [0.0] * max((span.end for span in values), default=0)
    for span, value in values.items():
        by_character[span.start : span.end] = [value] * (span.end - span.start)
    return [max(by_character[place.start : place.end], default=0.0) for place in places]


@dataclass(frozen=True, slots=True)
class Word:
    """A word and its place.

    `score` is the share of readers who would emphasise it. `priority`, from 0 to 1, is how much
    the chosen taste wants it marked; left out, it is the score.
    """

    text: str
    start: int
    end: int
    score: float
    priority: float = nan

    def __post_init__(self) -> None:
        if isnan(self.priority):
            object.__setattr__(self, "priority", self.score)


@dataclass(frozen=True, slots=True)
class Passage:
    """Text that is scored together, and where its words are. Lines end with a line feed."""

    text: str
    words: tuple[Span, ...]
    kind: Kind
    is_caption: bool = False

    @property
    def genre(self) -> Genre:
        return "caption" if self.is_caption else self.kind

    @property
    def word_texts(self) -> list[str]:
        return [self.text[word.start : word.end] for word in self.words]

    @property
    def word_lines(self) -> list[int]:
        """Each word's line, counting only the lines that have words."""
        lines: list[int] = []
        line, previous_end = -1, 0
        for word in self.words:
            if line < 0 or "\n" in self.text[previous_end : word.start]:
                line += 1
            lines.append(line)
            previous_end = word.end
        return lines

    @property
    def line_ranges(self) -> list[range]:
        """The indexes of each line's words."""
        lines = groupby(range(len(self.words)), self.word_lines.__getitem__)
        return [range(indexes[0], indexes[-1] + 1) for indexes in (list(m) for _, m in lines)]


class Scorer(Protocol):
    """Gives each word the share of people who would emphasise it."""

    def score(self, passages: Sequence[Passage]) -> list[list[float]]:
        """One score from 0 to 1 for each word of each passage, whatever else is in the call."""
        ...
