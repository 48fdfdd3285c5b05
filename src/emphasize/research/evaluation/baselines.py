"""Scorers that a model has to beat."""

import random
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from emphasize.base.types import Passage
from emphasize.research.evaluation.items import Item


class RandomScorer:
    def __init__(self, seed: int = 0) -> None:
        self._seed = seed

    def score(self, passages: Sequence[Passage]) -> list[list[float]]:
        generators = (random.Random(f"{self._seed}/{passage.text}") for passage in passages)
        return [
            [generator.random() for _ in passage.words]
            for generator, passage in zip(generators, passages, strict=True)
        ]


class WordLengthScorer:
    def score(self, passages: Sequence[Passage]) -> list[list[float]]:
        return [[1 - 1 / (1 + len(word)) for word in passage.word_texts] for passage in passages]


class WordListScorer:
    """A word's mean emphasis in training. Unseen words score as words seen once did on average."""

    def __init__(self, train: Sequence[Item]) -> None:
        seen: dict[str, list[float]] = defaultdict(list)
        for item in train:
            for word, share in zip(item.passage.word_texts, item.gold, strict=True):
                seen[word.lower()].append(share)
        self._unseen = fmean([shares[0] for shares in seen.values() if len(shares) == 1] or [0.0])
        # One imagined sighting keeps a single lucky word from topping every list.
        self._means = {word: fmean([*shares, self._unseen]) for word, shares in seen.items()}

    def score(self, passages: Sequence[Passage]) -> list[list[float]]:
        return [
            [self._means.get(word.lower(), self._unseen) for word in passage.word_texts]
            for passage in passages
        ]
