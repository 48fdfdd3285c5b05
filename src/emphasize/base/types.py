"""The values that every layer shares. Positions are half-open ranges of string indexes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, Protocol, get_args

Kind = Literal["slide", "short"]
KINDS: tuple[Kind, ...] = get_args(Kind)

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
    """A word, its place, and the share of people who would emphasise it."""

    text: str
    start: int
    end: int
    score: float


@dataclass(frozen=True, slots=True)
class Passage:
    """Text that is scored together, and where its words are. Lines end with a line feed."""

    text: str
    words: tuple[Span, ...]
    kind: Kind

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


class Scorer(Protocol):
    """Gives each word the share of people who would emphasise it."""

    def score(self, passages: Sequence[Passage]) -> list[list[float]]:
        """One score from 0 to 1 for each word of each passage, whatever else is in the call."""
        ...
