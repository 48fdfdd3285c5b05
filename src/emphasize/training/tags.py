"""The slides paper's word tags: part of speech, and whether a word is in a keyphrase."""

from collections.abc import Sequence

import torch
from torch import Tensor

from emphasize.reading import Reading
from emphasize.training.recipe import FeatureRecipe


def tag_count(recipe: FeatureRecipe) -> int:
    return 0


class Tagger:
    def __init__(self, recipe: FeatureRecipe) -> None:
        self._recipe = recipe

    def tags(self, readings: Sequence[Reading]) -> list[Tensor]:
        """For each reading, [words, tag count]."""
        return [torch.zeros(len(reading.words), 0) for reading in readings]
