"""The emphasis network that a recipe describes."""

from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from emphasize.model.features import FEATURE_COUNT
from emphasize.research.network.batches import Batch
from emphasize.research.network.encoders import WordEncoder
from emphasize.research.network.heads import CharacterEncoder, Head
from emphasize.research.network.tags import tag_count
from emphasize.research.network.transformer import TransformerBackbone
from emphasize.research.training.losses import output_count
from emphasize.research.training.recipe import Recipe


class Network(nn.Module):
    def __init__(self, recipe: Recipe, saved: Path | None = None) -> None:
        super().__init__()
        self.recipe = recipe
        features = recipe.features
        self.encoder = WordEncoder(
            recipe.encoder, saved, FEATURE_COUNT * features.layout_in_encoder
        )
        width = self.encoder.width + FEATURE_COUNT * features.layout
        self.characters = None
        if recipe.characters:
            self.characters = CharacterEncoder(recipe.characters, recipe.head.dropout)
            width += self.characters.width
        self.head = Head(recipe.head, width, tag_count(features), output_count(recipe.loss))

    @property
    def piece_embedding(self) -> Any:
        """The encoder's table of piece embeddings; only a transformer has one."""
        assert isinstance(self.encoder.backbone, TransformerBackbone)
        return self.encoder.backbone.model.get_input_embeddings()

    def forward(self, batch: Batch) -> Tensor:
        """Logits: [B, W, outputs]."""
        views = [self.encoder(batch.pieces, batch.features)]
        if self.characters:
            views.append(self.characters(batch.pieces.windows))
        if self.recipe.features.layout:
            views.append(batch.features)
        tags = batch.tags if tag_count(self.recipe.features) else None
        logits: Tensor = self.head(torch.cat(views, dim=-1), batch.pieces.word_mask, tags)
        return logits
