"""Windows to padded tensors. Shapes use B for windows, W for words and P for pieces."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from emphasize.model.pieces import NO_WORD, Window
from emphasize.research.training.recipe import TrainingRecipe

UNLABELLED, OUTSIDE, BEGINS, INSIDE = range(4)  # the values of `presenter_tags`
_SCORING_LIMITS = TrainingRecipe(batch_size=64, batch_pieces=1024)
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Example:
    window: Window
    features: Tensor  # [W, FEATURE_COUNT]
    tags: Tensor  # [W, tag count]
    targets: Tensor  # [W]; NaN if readers gave none
    presenter_tags: Tensor  # [W, sources]


@dataclass(frozen=True)
class Pieces:
    """What an encoder reads. Padding is on the right, for every encoder."""

    ids: Tensor  # [B, P]
    words: Tensor  # [B, P]; each piece's word, or NO_WORD
    mask: Tensor | None  # [B, P]; None where nothing is padded
    word_mask: Tensor  # [B, W]
    windows: Sequence[Window] = ()

    @classmethod
    def of(cls, windows: Sequence[Window], device: torch.device) -> "Pieces":
        return cls(
            pad([torch.tensor(window.piece_ids) for window in windows]).to(device),
            pad([torch.tensor(window.piece_words) for window in windows], NO_WORD).to(device),
            _mask([len(window.piece_ids) for window in windows]).to(device),
            _mask([len(window.words) for window in windows]).to(device),
            windows,
        )


@dataclass(frozen=True)
class Batch:
    pieces: Pieces
    features: Tensor  # [B, W, FEATURE_COUNT]
    tags: Tensor  # [B, W, tag count]
    targets: Tensor  # [B, W]
    presenter_tags: Tensor  # [B, W, sources]

    @classmethod
    def of(cls, examples: Sequence[Example], device: torch.device) -> "Batch":
        return cls(
            Pieces.of([example.window for example in examples], device),
            pad([example.features for example in examples]).to(device),
            pad([example.tags for example in examples]).to(device),
            pad([example.targets for example in examples]).to(device),
            pad([example.presenter_tags for example in examples], UNLABELLED).to(device),
        )


def pad(rows: Sequence[Tensor], value: float = 0) -> Tensor:
    return pad_sequence(list(rows), batch_first=True, padding_value=value)


def _mask(lengths: Sequence[int]) -> Tensor:
    return torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]


def plan_batches(
    windows: Sequence[Window], limits: TrainingRecipe, shuffler: random.Random | None = None
) -> list[list[int]]:
    """Group windows of like length, so that little time goes on padding.

    Shuffling changes which windows meet and the order of batches, but never their number.
    """
    lengths = [len(window.piece_ids) for window in windows]
    order = sorted(range(len(windows)), key=lengths.__getitem__)
    sizes = [0]
    for index in order:
        too_wide = limits.batch_pieces and (sizes[-1] + 1) * lengths[index] > limits.batch_pieces
        if sizes[-1] == limits.batch_size or (sizes[-1] and too_wide):
            sizes.append(0)
        sizes[-1] += 1
    if shuffler:
        order.sort(key=lambda index: lengths[index] * shuffler.uniform(0.95, 1.05))
    remaining = iter(order)
    batches = [[next(remaining) for _ in range(size)] for size in sizes if size]
    if shuffler:
        shuffler.shuffle(batches)
    return batches


def map_batches(
    windows: Sequence[Window],
    compute: Callable[[Sequence[int]], Sequence[_Result]],
    limits: TrainingRecipe = _SCORING_LIMITS,
) -> list[_Result]:
    """Give `compute` the indexes of each batch, and return its results in the windows' order."""
    results: dict[int, _Result] = {}
    for indexes in plan_batches(windows, limits):
        results.update(zip(indexes, compute(indexes), strict=True))
    return [results[index] for index in range(len(windows))]
