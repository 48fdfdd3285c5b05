"""The presenter's head: for each source of labels, a logit for every word and every short span."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from emphasize.base.scores import LONGEST_SPAN
from emphasize.base.types import KINDS
from emphasize.model.features import Feature
from emphasize.research.network.heads import BiLstm
from emphasize.research.training.recipe import READERS, PresenterRecipe

_INITIAL_LOGIT = -2.3  # about a tenth of words are marked


class PresenterLogits(NamedTuple):
    words: Tensor  # [B, W, sources]
    spans: Tensor  # [B, W, LONGEST_SPAN, sources], by first word and width


class PresenterHead(nn.Module):
    def __init__(self, recipe: PresenterRecipe, inputs: int, dropout: float) -> None:
        super().__init__()
        self.recipe = recipe
        self.dropout = nn.Dropout(dropout)
        self.context = BiLstm(inputs, recipe.lstm_units)
        self.hidden = nn.Linear(inputs + 2 * recipe.lstm_units, recipe.units)
        self.word_output = nn.Linear(recipe.units, len(recipe.labels))
        nn.init.constant_(self.word_output.bias, _INITIAL_LOGIT)
        self.span_head = SpanHead(recipe.units, recipe.units // 2, len(recipe.labels))

    def forward(self, words: Tensor, mask: Tensor) -> PresenterLogits:
        words = self.dropout(words)
        hidden = self.hidden(torch.cat([words, self.context(words, mask)], dim=-1))
        # bf16 has three digits, too few to rank words by.
        with torch.autocast(hidden.device.type, enabled=False):
            hidden = nn.functional.gelu(hidden.float())
            return PresenterLogits(self.word_output(hidden), self.span_head(hidden))

    def mix(
        self, logits: PresenterLogits, readers: Tensor, features: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Priorities [B, W] and span logits [B, W, LONGEST_SPAN], by the recipe's `mix`."""
        names = [*self.recipe.labels, READERS]
        on_slide, in_short = (features.new_tensor(self.recipe.shares(k, names)) for k in KINDS)
        shares = in_short + (on_slide - in_short) * features[..., Feature.ON_SLIDE, None]
        opinions = torch.cat([logits.words.sigmoid(), readers[..., None]], dim=-1)
        span_shares = nn.functional.normalize(shares[..., None, :-1], p=1, dim=-1)
        return (opinions * shares).sum(-1), (logits.spans * span_shares).sum(-1)


class SpanHead(nn.Module):
    """Scores a span from its first, last and mean word vectors and its width (Lee et al. 2017)."""

    def __init__(self, inputs: int, units: int, outputs: int) -> None:
        super().__init__()
        self.roles = nn.Linear(inputs, 3 * units)
        self.widths = nn.Parameter(torch.zeros(LONGEST_SPAN, units))
        self.output = nn.Linear(units, outputs)

    def forward(self, words: Tensor) -> Tensor:
        """[B, W, inputs] to [B, W, LONGEST_SPAN, outputs]"""
        first, last, inner = self.roles(words).chunk(3, dim=-1)
        sizes = torch.arange(1, LONGEST_SPAN + 1, device=words.device)[:, None]
        mean = following(inner).cumsum(2) / sizes
        logits: Tensor = self.output(
            (first[:, :, None] + following(last) + mean + self.widths).relu()
        )
        return logits


def following(rows: Tensor, count: int = LONGEST_SPAN) -> Tensor:
    """[B, W, D] to [B, W, count, D]: each word and those after it, with zeros past the end."""
    steps = torch.arange(count, device=rows.device)
    places = torch.arange(rows.shape[1], device=rows.device)[:, None] + steps
    return nn.functional.pad(rows, (0, 0, 0, count))[:, places]
