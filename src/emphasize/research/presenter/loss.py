"""The loss on a presenter's phrases. Each source of labels trains only its own output."""

import torch
from torch import Tensor
from torch.nn import functional

from emphasize.base.scores import LONGEST_SPAN, NO_SPAN
from emphasize.model.features import Feature
from emphasize.research.network.batches import BEGINS, INSIDE, UNLABELLED, Batch
from emphasize.research.presenter.head import PresenterLogits, following

_LISTWISE_WEIGHT = 0.05
_SPAN_WEIGHT = 0.05


def presenter_loss(logits: PresenterLogits, batch: Batch) -> Tensor:
    """Cross-entropy on each word, which calibrates, and on a draw of one word and of one span."""
    tags, mask = batch.presenter_tags, batch.pieces.word_mask
    is_marked = (tags >= BEGINS).float()
    by_word = functional.binary_cross_entropy_with_logits(
        logits.words, is_marked, (tags != UNLABELLED).float(), reduction="sum"
    )
    word_draw = _draw_loss(functional.logsigmoid(logits.words), is_marked, mask[..., None])
    lines = following(batch.features[..., [Feature.OPENS_LINE]].cumsum(1) * mask[..., None])
    is_span = (lines == lines[:, :, :1]) & (lines > 0)
    span_draw = _draw_loss(*(t.flatten(1, 2) for t in (logits.spans, _phrases(tags), is_span)))
    return by_word / mask.sum() + _LISTWISE_WEIGHT * word_draw + _SPAN_WEIGHT * span_draw


def _phrases(tags: Tensor) -> Tensor:
    """[B, W, LONGEST_SPAN, sources]: 1 where the span is exactly a labelled phrase."""
    goes_on = (following(tags, LONGEST_SPAN + 1)[:, :, 1:] == INSIDE).long()
    widths = goes_on.cumprod(2).sum(2, keepdim=True)
    steps = torch.arange(LONGEST_SPAN, device=tags.device)[:, None]
    return ((tags == BEGINS)[:, :, None] & (widths == steps)).float()


def _draw_loss(logits: Tensor, wanted: Tensor, allowed: Tensor) -> Tensor:
    """Softmax cross-entropy over [B, choices, sources]; nothing where none is wanted."""
    given = logits.masked_fill(~allowed, NO_SPAN).log_softmax(1)
    return -(functional.normalize(wanted * allowed, p=1, dim=1) * given).sum() / len(logits)
