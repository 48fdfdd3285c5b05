"""What trees know of a word: its features, its embedding, and how it compares with its neighbours.

Trees can't look round a passage as attention does, so the comparisons are spelled out. They are
tensor operations, so that an exported model needs no inputs but the network's.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from emphasize.model.features import Feature

_PRINCIPAL_AXES = 24
_RIDGE_PENALTY = 3000.0
_NEIGHBOUR_OFFSETS = (-2, -1, 1, 2)
_NO_NEIGHBOUR = -1.0
_ROUNDING_STEPS = 4096


class WordColumns(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.centre = nn.Buffer(torch.zeros(width))
        self.axes = nn.Buffer(torch.zeros(width, min(_PRINCIPAL_AXES, width)))
        # A ridge regression of emphasis on the embedding, for slides and for short text.
        self.ridge_weights = nn.Buffer(torch.zeros(width, 2))
        self.register_load_state_dict_pre_hook(_rename_stored_keys)  # type: ignore[no-untyped-call]

    def fit(self, embeddings: Tensor, vectors: Tensor, features: Tensor, shares: Tensor) -> None:
        """Find the embeddings' principal axes, and each kind's ridge weights."""
        self.centre.copy_(embeddings.mean(0))
        spread = (embeddings - self.centre).std()
        scaled = (vectors - self.centre) / spread
        axes = torch.linalg.eigh(scaled.T.cov()).eigenvectors
        self.axes.copy_(axes[:, -self.axes.shape[1] :] / spread)
        on_slide = features[:, Feature.ON_SLIDE] > 0
        weights = [_ridge_regression(scaled[rows], shares[rows]) for rows in (on_slide, ~on_slide)]
        self.ridge_weights.copy_(torch.stack(weights, dim=1) / spread)

    def forward(self, vectors: Tensor, features: Tensor) -> Tensor:
        """One window's [W, width] and [W, FEATURE_COUNT] to [W, columns]."""
        vectors = vectors - self.centre
        ridge_scores = _rounded(vectors @ self.ridge_weights)
        on_slide = features[:, Feature.ON_SLIDE] > 0
        own_score = torch.where(on_slide, ridge_scores[:, 0], ridge_scores[:, 1])
        lines = features[:, [Feature.OPENS_LINE]].cumsum(0)
        ranked = torch.cat([features[:, [Feature.LENGTH, Feature.RARITY]], own_score[:, None]], 1)
        shape = features[:, [Feature.CAPITAL, Feature.PUNCTUATION]]
        columns = [
            features,
            vectors @ self.axes,
            ridge_scores,
            _similarities(vectors, features[:, [Feature.RARITY]]),
            _ranks(ranked, lines),
            *_of_neighbours(torch.cat([ranked, shape], 1), lines),
        ]
        return _rounded(torch.cat(columns, dim=1))


def _rename_stored_keys(_: nn.Module, state: dict[str, Tensor], prefix: str, *_rest: Any) -> None:
    """Release 0.1.0 stored the ridge weights under another name."""
    if f"{prefix}appeal" in state:
        state[f"{prefix}ridge_weights"] = state.pop(f"{prefix}appeal")


def _rounded(values: Tensor) -> Tensor:
    """Two copies of a word must tie, or trees would split on the last bit of a matrix product."""
    return (values * _ROUNDING_STEPS).round() / _ROUNDING_STEPS


def _ridge_regression(vectors: Tensor, shares: Tensor) -> Tensor:
    """Zero for a kind that has no words."""
    centred = vectors - vectors.mean(0)
    penalty = _RIDGE_PENALTY * torch.eye(vectors.shape[1])
    solution: Tensor = torch.linalg.solve(centred.T @ centred + penalty, centred.T @ shares)
    return solution


def _similarities(vectors: Tensor, rarity: Tensor) -> Tensor:
    """How near a word is to the topic, to all words, to any other and to any earlier one."""
    units = functional.normalize(vectors, dim=1)
    topic = functional.normalize((units * rarity).sum(0), dim=0)
    cosines = units @ units.T
    earlier, later = cosines.tril(-1).amax(1), cosines.triu(1).amax(1)
    nearest = torch.maximum(earlier, later)
    return torch.stack([units @ topic, cosines.mean(1), nearest, earlier, vectors.norm(dim=1)], 1)


def _ranks(values: Tensor, lines: Tensor) -> Tensor:
    """Each value's lead over the mean, and how many words exceed it in the window and the line."""
    exceeded = (values[None] > values[:, None]).float()
    in_line = (lines[None] == lines[:, None]).float()
    return torch.cat([values - values.mean(0), exceeded.sum(1), (exceeded * in_line).sum(1)], 1)


def _of_neighbours(values: Tensor, lines: Tensor) -> list[Tensor]:
    """The values of the words on either side, within the line."""

    def shifted(rows: Tensor, by: int) -> Tensor:
        if by > 0:
            return functional.pad(rows, (0, 0, 0, by))[by:]
        return functional.pad(rows, (0, 0, -by, 0))[:by]

    return [
        torch.where(shifted(lines, by) == lines, shifted(values, by), _NO_NEIGHBOUR)
        for by in _NEIGHBOUR_OFFSETS
    ]
