"""What trees know of a word: its features, its embedding, and how it compares with its neighbours.

Trees can't look round a passage as attention does, so the comparisons are spelled out. They are
tensor operations, so that an exported model needs no inputs but the network's.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from emphasize.model.features import Feature

_AXES = 24
_RIDGE = 3000.0
_NEIGHBOURS = (-2, -1, 1, 2)
_NO_NEIGHBOUR = -1.0
_STEPS = 4096


class WordColumns(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.centre = nn.Buffer(torch.zeros(width))
        self.axes = nn.Buffer(torch.zeros(width, min(_AXES, width)))
        self.appeal = nn.Buffer(torch.zeros(width, 2))  # on slides and in short text

    def fit(self, table: Tensor, vectors: Tensor, features: Tensor, shares: Tensor) -> None:
        """Find the embeddings' main axes, and for each kind the one that emphasis runs along."""
        self.centre.copy_(table.mean(0))
        spread = (table - self.centre).std()
        scaled = (vectors - self.centre) / spread
        axes = torch.linalg.eigh(scaled.T.cov()).eigenvectors
        self.axes.copy_(axes[:, -self.axes.shape[1] :] / spread)
        on_slide = features[:, Feature.ON_SLIDE] > 0
        appeal = [_ridge(scaled[rows], shares[rows]) for rows in (on_slide, ~on_slide)]
        self.appeal.copy_(torch.stack(appeal, dim=1) / spread)

    def forward(self, vectors: Tensor, features: Tensor) -> Tensor:
        """One window's [W, width] and [W, FEATURE_COUNT] to [W, columns]."""
        vectors = vectors - self.centre
        appeal = _coarse(vectors @ self.appeal)
        own_appeal = torch.where(features[:, Feature.ON_SLIDE] > 0, appeal[:, 0], appeal[:, 1])
        lines = features[:, [Feature.OPENS_LINE]].cumsum(0)
        merits = torch.cat([features[:, [Feature.LENGTH, Feature.RARITY]], own_appeal[:, None]], 1)
        looks = torch.cat([merits, features[:, [Feature.CAPITAL, Feature.PUNCTUATION]]], 1)
        columns = [
            features,
            vectors @ self.axes,
            appeal,
            _likeness(vectors, features[:, [Feature.RARITY]]),
            _standing(merits, lines),
            *_beside(looks, lines),
        ]
        return _coarse(torch.cat(columns, dim=1))


def _coarse(values: Tensor) -> Tensor:
    """Two copies of a word must tie, or trees would split on the last bit of a matrix product."""
    return (values * _STEPS).round() / _STEPS


def _ridge(vectors: Tensor, shares: Tensor) -> Tensor:
    """Zero for a kind that has no words."""
    centred = vectors - vectors.mean(0)
    penalty = _RIDGE * torch.eye(vectors.shape[1])
    solution: Tensor = torch.linalg.solve(centred.T @ centred + penalty, centred.T @ shares)
    return solution


def _likeness(vectors: Tensor, rarity: Tensor) -> Tensor:
    """How near a word is to the topic, to all words, to any other and to any earlier one."""
    units = functional.normalize(vectors, dim=1)
    topic = functional.normalize((units * rarity).sum(0), dim=0)
    cosines = units @ units.T
    earlier, later = cosines.tril(-1).amax(1), cosines.triu(1).amax(1)
    nearest = torch.maximum(earlier, later)
    return torch.stack([units @ topic, cosines.mean(1), nearest, earlier, vectors.norm(dim=1)], 1)


def _standing(merits: Tensor, lines: Tensor) -> Tensor:
    """Each merit's lead over the mean, and how many words beat it in the window and in the line."""
    beaten = (merits[None] > merits[:, None]).float()
    in_line = (lines[None] == lines[:, None]).float()
    return torch.cat([merits - merits.mean(0), beaten.sum(1), (beaten * in_line).sum(1)], 1)


def _beside(looks: Tensor, lines: Tensor) -> list[Tensor]:
    """The looks of the words on either side, within the line."""

    def shifted(rows: Tensor, by: int) -> Tensor:
        if by > 0:
            return functional.pad(rows, (0, 0, 0, by))[by:]
        return functional.pad(rows, (0, 0, -by, 0))[:by]

    return [
        torch.where(shifted(lines, by) == lines, shifted(looks, by), _NO_NEIGHBOUR)
        for by in _NEIGHBOURS
    ]
