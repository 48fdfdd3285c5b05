"""Frozen ELMo as a backbone. It reads characters, so each word is one piece."""

import json
from pathlib import Path

import torch
from tokenizers import Tokenizer, models
from torch import Tensor, nn

from emphasize.base.errors import ModelError, first_line
from emphasize.research.network.batches import Pieces
from emphasize.research.network.elmo import Elmo
from emphasize.research.network.frozen import FrozenStates
from emphasize.research.training.recipe import EncoderRecipe


class ElmoBackbone(nn.Module):
    can_store_states = True

    def __init__(self, recipe: EncoderRecipe, saved: Path | None = None) -> None:
        super().__init__()
        folder = saved or Path(recipe.name)
        try:
            options = saved / "encoder.json" if saved else _find(folder, "*options.json")
            self._options = json.loads(options.read_bytes())
            self.model = Elmo(self._options).requires_grad_(False)
            if not saved:
                self.model.load_hdf5(_find(folder, "*weights.hdf5"))
        except (OSError, KeyError, RuntimeError, ValueError) as error:
            raise ModelError(
                f"ELMo can't be loaded from {folder} ({first_line(error)}); "
                "see docs/training.md for the two files that belong there."
            ) from error
        self.tokenizer_json: str = Tokenizer(models.WordLevel({"word": 0}, "word")).to_str()
        self.width = self.model.width
        self.layers = recipe.chosen_layers(self.model.depth)
        self.frozen_states: FrozenStates | None = None

    def save(self, folder: Path) -> None:
        (folder / "encoder.json").write_text(json.dumps(self._options), encoding="utf-8")

    def forward(self, pieces: Pieces, added: Tensor | None = None) -> Tensor:
        """[B, P, layers, width]"""
        if self.frozen_states is None:
            return self._encode(pieces)
        return self.frozen_states.fetch(pieces, self._encode)

    @torch.no_grad()
    def _encode(self, pieces: Pieces) -> Tensor:
        states: Tensor = self.model([window.words for window in pieces.windows])
        return states[:, :, self.layers].float()


def _find(folder: Path, pattern: str) -> Path:
    for path in sorted(folder.glob(pattern)):
        return path
    raise ValueError(f"it has no {pattern}")
