"""What a model tells selection: its scores for a passage, and the thresholds that suit them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from emphasize.base.types import Genre, Kind, Passage, Scorer

LONGEST_SPAN = 8  # in words, punctuation included; stored models depend on it
NO_SPAN = -1e4


@dataclass(frozen=True, slots=True)
class PresenterScores:
    """What a presenter would mark.

    `spans[i][n]` is the logit that words i to i + n make one phrase. It compares only with the
    logits of spans near it.
    """

    priorities: Sequence[float]  # from 0 to 1, for each word
    spans: Sequence[Sequence[float]]


@dataclass(frozen=True, slots=True)
class Scores:
    readers: Sequence[float]  # for each word, the share of readers who would mark it
    presenter: PresenterScores | None = None


@dataclass(frozen=True, slots=True)
class ReadersThresholds:
    amount: float  # the budget, as a share of the words
    floor: float  # the least score that starts a phrase
    growth: float  # a neighbour joins a phrase from this share of the phrase's best score
    line_share: float  # the most of one line that is marked
    repeats: int  # how often one term is marked
    completes: bool = False  # whether a grown phrase takes in the last word before a pause


@dataclass(frozen=True, slots=True)
class PresenterThresholds:
    amount: float  # the budget, as a share of the words
    least_words: int  # the budget of a brief passage, unless the user sets the amount
    first_floor: float  # the least priority that starts a passage's first phrase
    floor: float  # the same for each later one
    word_floor: float  # a word above this draws a phrase's edge past it; one below repels it
    word_weight: float  # how much that counts against the span's own logit
    most_phrases: int


@dataclass(frozen=True, slots=True)
class Thresholds:
    readers: Mapping[Kind, ReadersThresholds]
    presenter: Mapping[Genre, PresenterThresholds]


# Format 1 stored none, so its models keep the readers' values here for good.
DEFAULT_THRESHOLDS = Thresholds(
    readers={
        "slide": ReadersThresholds(0.17, 0.25, 0.7, line_share=0.7, repeats=1, completes=True),
        "short": ReadersThresholds(0.45, 0.36, 0.8, line_share=0.8, repeats=2),
    },
    presenter={
        "slide": PresenterThresholds(0.2, 12, 0.25, 0.3, 0.25, word_weight=5.0, most_phrases=5),
        "short": PresenterThresholds(0.45, 6, 0.25, 0.35, 0.35, word_weight=9.0, most_phrases=3),
        "caption": PresenterThresholds(0.3, 5, 0.35, 0.5, 0.25, word_weight=5.0, most_phrases=2),
    },
)


@runtime_checkable
class Model(Scorer, Protocol):
    """A trained scorer, which may have a presenter output too."""

    thresholds: Thresholds

    def all_scores(self, passages: Sequence[Passage]) -> list[Scores]: ...


def all_scores(scorer: Scorer, passages: Sequence[Passage]) -> list[Scores]:
    if isinstance(scorer, Model):
        return scorer.all_scores(passages)
    return [Scores(row) for row in scorer.score(passages)]


def thresholds_of(scorer: Scorer) -> Thresholds:
    return scorer.thresholds if isinstance(scorer, Model) else DEFAULT_THRESHOLDS
