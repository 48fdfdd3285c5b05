"""The plain or weighted mean of several scorers."""

from collections.abc import Sequence

import numpy as np

from emphasize.types import Passage, Scorer


class Ensemble:
    def __init__(self, members: Sequence[Scorer], weights: Sequence[float] | None = None) -> None:
        self._members = members
        self._weights = weights

    def score(self, passages: Sequence[Passage]) -> list[list[float]]:
        return mean_scores([member.score(passages) for member in self._members], self._weights)


def mean_scores(
    members: Sequence[Sequence[Sequence[float]]], weights: Sequence[float] | None = None
) -> list[list[float]]:
    """[members, passages, words] to [passages, words]."""
    return [
        np.average(np.array(rows), axis=0, weights=weights).tolist()
        for rows in zip(*members, strict=True)
    ]
