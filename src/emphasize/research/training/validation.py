"""The one number by which epochs are compared."""

from collections.abc import Iterator, Sequence
from statistics import mean

import numpy as np

from emphasize.base.scores import Model
from emphasize.research.evaluation.items import Item
from emphasize.research.evaluation.match import match
from emphasize.research.presenter.data import PresenterSplits
from emphasize.research.training.data import Splits


def validation_score(model: Model, splits: Sequence[Splits], presenter: PresenterSplits) -> float:
    """The mean of each corpus's Match_m and each label file's average precision; 0 if none."""
    precisions = [
        _average_precision(model, items)
        for items in presenter.validation.values()
        if any(any(item.gold) for item in items)
    ]
    return mean([*_matches(model, splits), *precisions] or [0.0])


def _matches(model: Model, splits: Sequence[Splits]) -> Iterator[float]:
    for corpus in splits:
        if items := [item for item in corpus.validation if len(item.gold) > 1]:
            predicted = model.score([item.passage for item in items])
            yield match([item.gold for item in items], predicted, corpus.match_sizes).score


def _average_precision(model: Model, items: Sequence[Item]) -> float:
    """Of all words pooled and ranked by priority, so that it needs no thresholds."""
    scores = model.all_scores([item.passage for item in items])
    priorities = np.concatenate([s.presenter.priorities for s in scores if s.presenter])
    marked = np.concatenate([item.gold for item in items])[np.argsort(-priorities)]
    precisions = marked.cumsum() / np.arange(1, len(marked) + 1)
    return float(precisions @ marked / marked.sum())
