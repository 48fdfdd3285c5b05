"""The plain or weighted mean of several scorers."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from emphasize.base.scores import PresenterScores, Scores, all_scores, thresholds_of
from emphasize.base.types import Kind, Passage, Scorer


class Ensemble:
    def __init__(self, members: Sequence[Scorer], weights: Sequence[float] | None = None) -> None:
        self._members = members
        self._weights = weights
        self.thresholds = thresholds_of(members[0])

    def score(self, passages: Sequence[Passage]) -> list[list[float]]:
        return mean_scores([member.score(passages) for member in self._members], self._weights)

    def all_scores(self, passages: Sequence[Passage]) -> list[Scores]:
        members = [all_scores(member, passages) for member in self._members]
        return [self._mean(opinions) for opinions in zip(*members, strict=True)]

    def _mean(self, opinions: Sequence[Scores]) -> Scores:
        """The presenter's part comes from those members that have one."""
        weights = self._weights or [1.0] * len(opinions)
        readers = _average([each.readers for each in opinions], weights)
        pairs = [(o.presenter, w) for o, w in zip(opinions, weights, strict=True) if o.presenter]
        if not pairs:
            return Scores(readers)
        presenters, weights = zip(*pairs, strict=True)
        priorities = _average([each.priorities for each in presenters], weights)
        spans = _average([each.spans for each in presenters], weights)
        return Scores(readers, PresenterScores(priorities, spans))


def weight_for(weight: float | dict[Kind, float], kind: Kind) -> float:
    """A weight is one number, or a table by kind in which a kind that is left out has none."""
    return weight.get(kind, 0.0) if isinstance(weight, dict) else weight


def mean_scores(
    members: Sequence[Sequence[Sequence[float]]], weights: Sequence[float] | None = None
) -> list[list[float]]:
    """[members, passages, words] to [passages, words]."""
    return [_average(rows, weights) for rows in zip(*members, strict=True)]


def _average(tables: Sequence[Any], weights: Sequence[float] | None) -> Any:
    return np.average(np.array(tables), axis=0, weights=weights).tolist()
