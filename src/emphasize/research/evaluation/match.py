"""Match_m, as the organisers of both shared tasks compute it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emphasize.base.errors import InputError

Scores = Sequence[Sequence[float]]
_RESAMPLES = 2000


@dataclass(frozen=True)
class MatchResult:
    match: dict[int, float]  # by m; an m that no item is long enough for is absent
    score: float
    interval: tuple[float, float]  # 95%, by a bootstrap over items

    def to_dict(self) -> dict[str, Any]:
        match = {str(size): value for size, value in self.match.items()}
        return {"match": match, "score": self.score, "interval": list(self.interval)}


def item_match(gold: Sequence[float], scores: Sequence[float], size: int) -> float:
    """The share of the `size` best-scored words that people ranked as high; NaN if too short."""
    if len(gold) <= size:
        return float("nan")
    # Every word tied with the last gold place is gold. Among tied scores, later words win.
    bar = sorted(gold)[-size]
    ranked = sorted(zip(scores, gold, strict=True), key=lambda pair: pair[0])
    return sum(share >= bar for _, share in ranked[-size:]) / size


def match(gold: Scores, scores: Scores, sizes: Sequence[int]) -> MatchResult:
    """Average over items, then over m."""
    table = np.array(
        [[item_match(*pair, size) for size in sizes] for pair in zip(gold, scores, strict=True)]
    ).reshape(-1, len(sizes))
    if np.isnan(table).all():
        raise InputError(f"Match_m needs an item of more than {min(sizes)} word; add longer items.")
    by_size = _column_means(table, np.ones((1, len(table))))[0]
    generator = np.random.default_rng(0)
    draws = generator.multinomial(len(table), np.full(len(table), 1 / len(table)), _RESAMPLES)
    resampled = _column_means(table, draws)
    resampled = resampled[~np.isnan(resampled).all(axis=1)]
    low, high = np.quantile(np.nanmean(resampled, axis=1), [0.025, 0.975])
    return MatchResult(
        {m: float(value) for m, value in zip(sizes, by_size, strict=True) if not np.isnan(value)},
        float(np.nanmean(by_size)),
        (float(low), float(high)),
    )


def _column_means(table: NDArray[Any], weights: NDArray[Any]) -> NDArray[np.float64]:
    """[items, sizes] weighted by [samples, items], leaving NaN out: [samples, sizes]."""
    with np.errstate(invalid="ignore"):
        return np.asarray(weights @ np.nan_to_num(table) / (weights @ ~np.isnan(table)))
