"""Pieces to one vector a word: a backbone, then pooling over pieces and over layers."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import torch
from torch import Tensor, nn

from emphasize.base.errors import ModelError, first_line
from emphasize.model.pieces import NO_WORD, PieceCutter, Window
from emphasize.research.network.batches import Pieces, map_batches, pad
from emphasize.research.network.elmo_backbone import ElmoBackbone
from emphasize.research.network.frozen import FrozenStates
from emphasize.research.network.transformer import TransformerBackbone
from emphasize.research.training.recipe import EncoderRecipe, TrainingRecipe

_LINE_LIMITS = TrainingRecipe(batch_pieces=400)


class WordEncoder(nn.Module):
    def __init__(
        self, recipe: EncoderRecipe, saved: Path | None = None, feature_count: int = 0
    ) -> None:
        """With a `feature_count`, word features are added to the embeddings of a word's pieces."""
        super().__init__()
        self.recipe = recipe
        self.backbone: ElmoBackbone | TransformerBackbone = (
            ElmoBackbone if recipe.type == "elmo" else TransformerBackbone
        )(recipe, saved)
        try:
            self.cutter = PieceCutter(self.backbone.tokenizer_json, recipe.window)
        except Exception as error:  # tokenizers raises plain Exception
            raise ModelError(
                f"The tokenizer of {saved or recipe.name} can't be loaded ({first_line(error)}); "
                "copy it again."
            ) from error
        layer_count, width = len(self.backbone.layers), self.backbone.width
        self.mix = LayerMix(layer_count, recipe.mixes) if recipe.mixes else None
        self.width = width * (recipe.mixes or layer_count) * (2 if recipe.sentence_view else 1)
        self.feature_embedding = None
        if feature_count:
            self.feature_embedding = nn.Linear(feature_count, width, bias=False)
            nn.init.zeros_(self.feature_embedding.weight)

    def save(self, folder: Path) -> None:
        """Write all but the weights, so that the encoder can be rebuilt offline."""
        self.backbone.save(folder)
        (folder / "tokenizer.json").write_text(self.cutter.tokenizer_json, encoding="utf-8")

    def store_frozen_states(self, folder: Path, precision: str) -> FrozenStates | None:
        """From now on, compute the frozen layers' outputs once for each window."""
        if not self.backbone.can_store_states or self.feature_embedding is not None:
            return None
        weights = [float(weight.detach().flatten()[-1]) for weight in self.backbone.parameters()]
        identity = (weights, self.backbone.layers, self.recipe.trained_layers, precision)
        self.backbone.frozen_states = FrozenStates(folder, repr(identity))
        return self.backbone.frozen_states

    def forward(self, pieces: Pieces, features: Tensor | None = None) -> Tensor:
        """[B, W, width]"""
        words = self._encode(pieces, features)
        if not self.recipe.sentence_view:
            return words
        return torch.cat([words, self._encode_by_line(pieces)], dim=-1)

    def _encode(self, pieces: Pieces, features: Tensor | None = None) -> Tensor:
        owners = pieces.words
        if self.recipe.pieces == "first":
            repeated = nn.functional.pad(owners[:, 1:] == owners[:, :-1], (1, 0))
            owners = owners.masked_fill(repeated, NO_WORD)
        added = None
        if self.feature_embedding is not None and features is not None:
            piece_features = _membership(pieces.words, pieces.word_mask).transpose(1, 2) @ features
            added = self.feature_embedding(piece_features)
        states = self.backbone(pieces, added)
        states = (self.mix(states) if self.mix else states).flatten(2)
        membership = _membership(owners, pieces.word_mask)
        return torch.bmm(membership / membership.sum(-1, keepdim=True).clamp(min=1), states)

    def _encode_by_line(self, pieces: Pieces) -> Tensor:
        lines = [line for window in pieces.windows for line in self._lines(window)]

        def encode(indexes: Sequence[int]) -> list[Tensor]:
            states = self._encode(Pieces.of([lines[i] for i in indexes], pieces.ids.device))
            return [row[: len(lines[i].words)] for i, row in zip(indexes, states, strict=True)]

        # Lines differ so much in length that one batch of them would be mostly padding.
        words = torch.cat(map_batches(lines, encode, _LINE_LIMITS))
        return pad(words.split([len(window.words) for window in pieces.windows]))

    def _lines(self, window: Window) -> list[Window]:
        lines = []
        for _, members in groupby(range(len(window.words)), window.lines.__getitem__):
            words = tuple(window.words[index] for index in members)
            lines.append(self.cutter.window(words, (0,) * len(words), window.kind))
        return lines


class LayerMix(nn.Module):
    """Learned, scaled means of layers, as ELMo uses: [..., layers, D] to [..., mixes, D]."""

    def __init__(self, layer_count: int, mix_count: int) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.zeros(mix_count, layer_count))
        self.scales = nn.Parameter(torch.ones(mix_count, 1))

    def forward(self, states: Tensor) -> Tensor:
        return torch.einsum("ml,bpld->bpmd", self.weights.softmax(-1) * self.scales, states)


def _membership(owners: Tensor, word_mask: Tensor) -> Tensor:
    """[B, W, P]: 1 where the piece belongs to the word."""
    words = torch.arange(word_mask.shape[1], device=owners.device)
    return (owners[:, None, :] == words[None, :, None]).float()
