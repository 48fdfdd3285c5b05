"""The plain or weighted mean of several scorers."""

from collections.abc import Sequence

import numpy as np

from emphasize.base.types import Kind, Passage, Scorer


class Ensemble:
    def __init__(self, members: Sequence[Scorer], weights: Sequence[float] | None = None) -> None:
        self._members = members
        self._weights = weights

    def score(self, passages: Sequence[Passage]) -> list[list[float]]:
        return mean_scores([member.score(passages) for member in self._members], self._weights)


def weight_for(weight: float | dict[Kind, float], kind: Kind) -> float:
    """A weight is one number, or a table by kind in which a kind that is left out has none."""
    return weight.get(kind, 0.0) if isinstance(weight, dict) else weight


def mean_scores(
    members: Sequence[Sequence[Sequence[float]]], weights: Sequence[float] | None = None
) -> list[list[float]]:
    """[members, passages, words] to [passages, words]."""
    return [
        np.average(np.array(rows), axis=0, weights=weights).tolist()
        for rows in zip(*members, strict=True)
    ]
