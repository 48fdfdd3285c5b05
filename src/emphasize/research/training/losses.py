"""Losses on the share of annotators who emphasised each word."""

import torch
from torch import Tensor
from torch.nn import functional

from emphasize.research.training.recipe import LossRecipe


def output_count(recipe: LossRecipe) -> int:
    """Label distribution learning predicts both classes; BCE predicts one probability."""
    return 2 if recipe.type == "kl" else 1


def log_odds(logits: Tensor) -> Tensor:
    """[B, W, outputs] to the log-odds of emphasis, [B, W]."""
    return logits[..., 1] - logits[..., 0] if logits.shape[-1] == 2 else logits[..., 0]


def emphasis_loss(recipe: LossRecipe, logits: Tensor, shares: Tensor, mask: Tensor) -> Tensor:
    """A window whose shares are NaN has no readers' labels, and adds nothing."""
    if not (is_labelled := ~shares[:, 0].isnan()).any():
        return 0 * logits.sum()
    logits, shares, mask = logits[is_labelled], shares[is_labelled], mask[is_labelled]
    pointwise = _divergence if recipe.type == "kl" else _cross_entropy
    loss = pointwise(logits[mask], shares[mask])
    if recipe.ranking:
        loss = loss + recipe.ranking * ranking_loss(log_odds(logits), shares, mask)
    if recipe.listwise:
        loss = loss + recipe.listwise * listwise_loss(log_odds(logits), shares, mask)
    return loss * is_labelled.float().mean()


def ranking_loss(odds: Tensor, shares: Tensor, mask: Tensor) -> Tensor:
    """A logistic loss on each pair of words in a window, weighted by the gap in their shares."""
    gaps = (shares[:, :, None] - shares[:, None, :]).clamp(min=0)
    gaps = gaps * (mask[:, :, None] & mask[:, None, :])
    losses = functional.softplus(odds[:, None, :] - odds[:, :, None])
    return ((gaps * losses).sum((1, 2)) / gaps.sum((1, 2)).clamp(min=1e-6)).mean()


def listwise_loss(odds: Tensor, shares: Tensor, mask: Tensor) -> Tensor:
    """Cross-entropy between two draws of one word a window: by squared share and by squared score.

    Squaring aims it at the top of the list. Scores equal to the shares minimise it, so unlike the
    pairwise loss it doesn't stretch them.
    """
    wanted = functional.normalize(shares.square() * mask, p=1, dim=1)
    given = (2 * functional.logsigmoid(odds)).masked_fill(~mask, -1e4).log_softmax(1)
    return -(wanted * given).sum(1).mean()


def _cross_entropy(logits: Tensor, shares: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits[:, 0], shares)


def _divergence(logits: Tensor, shares: Tensor) -> Tensor:
    distribution = torch.stack([1 - shares, shares], dim=-1)
    return functional.kl_div(logits.log_softmax(-1), distribution, reduction="batchmean")
