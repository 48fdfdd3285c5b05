"""A pretrained encoder's word vectors into a BiLSTM-CRF."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torchcrf import CRF

from emphasize.base.types import Passage
from emphasize.model.manifest import RUN_FILE
from emphasize.model.normalization import NormalizedPassage, normalize
from emphasize.research.network.batches import Pieces, map_batches
from emphasize.research.network.encoders import WordEncoder
from emphasize.research.network.heads import Head
from emphasize.research.training.recipe import KeyphraseRecipe, validate
from emphasize.research.training.runs import load_weights, read_run

TAGS = "BIO"


class KeyphraseTagger(nn.Module):
    def __init__(self, recipe: KeyphraseRecipe, saved: Path | None = None) -> None:
        super().__init__()
        self.encoder = WordEncoder(recipe.encoder, saved)
        self.head = Head(recipe.head, self.encoder.width, 0, len(TAGS))
        self.crf = CRF(len(TAGS), batch_first=True)

    @classmethod
    def load(cls, run: Path) -> "KeyphraseTagger":
        tagger = cls(validate(KeyphraseRecipe, read_run(run)["recipe"], run / RUN_FILE), run)
        load_weights(tagger, run)
        return tagger

    def forward(self, pieces: Pieces, tags: Tensor) -> Tensor:
        """The negative log-likelihood of `tags`, [B, W], for a word."""
        loss: Tensor = -self.crf(self._emissions(pieces), tags, pieces.word_mask, "token_mean")
        return loss

    @torch.no_grad()
    def tag(self, readings: Sequence[NormalizedPassage]) -> list[str]:
        """B, I or O for each word of each reading."""
        self.eval()
        rows = [self.encoder.cutter.windows(reading) for reading in readings]
        windows = [window for row in rows for window in row]

        def decode(indexes: Sequence[int]) -> list[str]:
            pieces = Pieces.of([windows[index] for index in indexes], self.crf.transitions.device)
            paths = self.crf.decode(self._emissions(pieces), pieces.word_mask)
            return ["".join(TAGS[tag] for tag in path) for path in paths]

        tags = iter(map_batches(windows, decode))
        return ["".join(next(tags)[window.kept] for window in row) for row in rows]

    def tag_passages(self, passages: Sequence[Passage]) -> list[str]:
        """A tag for each original word: that of its first part."""
        readings = [normalize(passage) for passage in passages]
        rows = []
        for reading, tags in zip(readings, self.tag(readings), strict=True):
            firsts = dict(zip(reversed(reading.origins), reversed(tags), strict=True))
            rows.append("".join(firsts.get(index, "O") for index in range(reading.original_count)))
        return rows

    def _emissions(self, pieces: Pieces) -> Tensor:
        emissions: Tensor = self.head(self.encoder(pieces), pieces.word_mask)
        return emissions
