"""The slides paper's word tags: part of speech, and whether a word is in a keyphrase."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor

from emphasize.model.normalization import NormalizedPassage
from emphasize.research.keyphrases.tagger import KeyphraseTagger
from emphasize.research.parts_of_speech import PARTS_OF_SPEECH, PartOfSpeechTagger
from emphasize.research.training.recipe import FeatureRecipe


def tag_count(recipe: FeatureRecipe) -> int:
    return len(PARTS_OF_SPEECH) * bool(recipe.pos) + bool(recipe.keyphrases)


class Tagger:
    def __init__(self, recipe: FeatureRecipe) -> None:
        self._pos = PartOfSpeechTagger(recipe.pos) if recipe.pos else None
        self._keyphrases = (
            KeyphraseTagger.load(Path(recipe.keyphrases)) if recipe.keyphrases else None
        )

    def tags(self, readings: Sequence[NormalizedPassage]) -> list[Tensor]:
        """For each reading, [words, tag count]."""
        groups = [[torch.zeros(len(reading.words), 0) for reading in readings]]
        if self._pos:
            rows = self._pos.tag(reading.words for reading in readings)
            groups.append([_flags(row, PARTS_OF_SPEECH) for row in rows])
        if self._keyphrases:
            groups.append([1 - _flags(row, ["O"]) for row in self._keyphrases.tag(readings)])
        return [torch.cat(columns, dim=1) for columns in zip(*groups, strict=True)]


def _flags(tags: Sequence[str], names: Sequence[str]) -> Tensor:
    flags = [[float(tag == name) for name in names] for tag in tags]
    return torch.tensor(flags).view(len(tags), len(names))
