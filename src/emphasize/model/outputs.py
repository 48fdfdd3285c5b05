"""From a network's outputs for each window to scores for a passage's original words."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from emphasize.base.scores import LONGEST_SPAN, NO_SPAN, PresenterScores, Scores
from emphasize.model.normalization import NormalizedPassage
from emphasize.model.pieces import Window

# One window's scores [W] and, with a presenter output, priorities [W] and span logits [W, n].
Outputs = Sequence[NDArray[np.float32]]
OUTPUT_NAMES = ("scores", "priorities", "spans")


def join_outputs(
    passage: NormalizedPassage, windows: Sequence[Window], outputs: Sequence[Outputs]
) -> Scores:
    if not windows:
        return Scores(passage.original_scores([]))
    scores, *presenter = (
        np.concatenate([rows[window.kept] for window, rows in zip(windows, output, strict=True)])
        for output in zip(*outputs, strict=True)
    )
    readers = passage.original_scores(scores.tolist())
    if not presenter:
        return Scores(readers)
    priorities, spans = presenter
    return Scores(
        readers,
        PresenterScores(
            passage.original_scores(priorities.tolist()), _original_spans(passage, spans)
        ),
    )


def _original_spans(passage: NormalizedPassage, logits: NDArray[np.float32]) -> list[list[float]]:
    """Keep the spans that cut no original word, such as "don't" after "do"."""
    origins = np.array(passage.origins)
    is_first = np.diff(origins, prepend=-1) > 0
    is_last = np.diff(origins, append=passage.original_count) > 0
    ends = np.arange(len(origins))[:, None] + np.arange(LONGEST_SPAN)
    is_last = np.append(is_last, np.zeros(LONGEST_SPAN, bool))
    starts, widths = np.nonzero(is_first[:, None] & is_last[ends])
    original_widths = origins[starts + widths] - origins[starts]
    fits = original_widths < LONGEST_SPAN  # a dropped bullet is a word only in the original
    table = np.full((passage.original_count, LONGEST_SPAN), NO_SPAN)
    table[origins[starts][fits], original_widths[fits]] = logits[starts, widths][fits]
    return list(table.tolist())
