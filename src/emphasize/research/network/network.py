"""The emphasis network that a recipe describes."""

from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from emphasize.model.features import FEATURE_COUNT
from emphasize.research.network.batches import Batch
from emphasize.research.network.encoders import WordEncoder
from emphasize.research.network.heads import CharacterEncoder, Head
from emphasize.research.network.tags import tag_count
from emphasize.research.network.transformer import TransformerBackbone
from emphasize.research.presenter.head import PresenterHead, PresenterLogits
from emphasize.research.training.losses import log_odds, output_count
from emphasize.research.training.recipe import Recipe


class Logits(NamedTuple):
    readers: Tensor  # [B, W, outputs]
    presenter: PresenterLogits | None


class Network(nn.Module):
    def __init__(self, recipe: Recipe, saved: Path | None = None) -> None:
        super().__init__()
        self.recipe = recipe
        features = recipe.features
        self.encoder = WordEncoder(
            recipe.encoder, saved, FEATURE_COUNT * features.layout_in_encoder
        )
        if self.encoder.feature_embedding:
            self.encoder.feature_embedding.requires_grad_(features.train_layout_in_encoder)
        width = self.encoder.width + FEATURE_COUNT * features.layout
        self.characters = None
        if recipe.characters:
            self.characters = CharacterEncoder(recipe.characters, recipe.head.dropout)
            width += self.characters.width
        self.head = Head(recipe.head, width, tag_count(features), output_count(recipe.loss))
        self.presenter = None
        if recipe.presenter:
            self.presenter = PresenterHead(recipe.presenter, width, recipe.head.dropout)

    @property
    def piece_embedding(self) -> Any:
        """The encoder's table of piece embeddings; only a transformer has one."""
        assert isinstance(self.encoder.backbone, TransformerBackbone)
        return self.encoder.backbone.model.get_input_embeddings()

    def forward(self, batch: Batch) -> Logits:
        views = [self.encoder(batch.pieces, batch.features)]
        if self.characters:
            views.append(self.characters(batch.pieces.windows))
        if self.recipe.features.layout:
            views.append(batch.features)
        tags = batch.tags if tag_count(self.recipe.features) else None
        words, mask = torch.cat(views, dim=-1), batch.pieces.word_mask
        readers = self.head(words, mask, tags)
        return Logits(readers, self.presenter(words, mask) if self.presenter else None)

    def outputs(self, batch: Batch) -> list[Tensor]:
        """What a model gives: scores and, with a presenter head, priorities and span logits."""
        logits = self(batch)
        scores = log_odds(logits.readers).sigmoid()
        if self.presenter is None:
            return [scores]
        return [scores, *self.presenter.mix(logits.presenter, scores, batch.features)]
