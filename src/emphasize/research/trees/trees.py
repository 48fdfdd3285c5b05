"""A second opinion on each word from boosted trees, averaged with the network's score.

Trees lean on length, rarity and place, and err on other words than a fine-tuned encoder does.
They read the network's own embeddings, and so add little to a model's size.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from emphasize.model.ensemble import weight_for
from emphasize.model.features import Feature
from emphasize.research.network.batches import Example
from emphasize.research.network.rounding import int8_rows
from emphasize.research.training.recipe import TreeRecipe
from emphasize.research.trees.forest import Forest
from emphasize.research.trees.word_columns import WordColumns


class Trees(nn.Module):
    """Works on the CPU, one unpadded window at a time, so that batches can't tip a threshold."""

    def __init__(self, recipe: TreeRecipe, width: int) -> None:
        super().__init__()
        self.recipe = recipe
        self.columns = WordColumns(width)
        self.forest = Forest(recipe)

    def fit(self, examples: Sequence[Example], embeddings: Tensor, seed: int) -> None:
        """`embeddings` has a row for every piece."""
        vectors = [_example_vectors(example, embeddings) for example in examples]
        features = [example.features for example in examples]
        shares = torch.cat([example.targets for example in examples])
        self.columns.fit(embeddings, torch.cat(vectors), torch.cat(features), shares)
        self.forest.fit(torch.cat(list(map(self.columns, vectors, features))), shares, seed)

    def revise(self, scores: Sequence[float], example: Example, embeddings: Tensor) -> list[float]:
        """The network's scores for a window, with the trees' mixed in."""
        with torch.autocast("cpu", enabled=False):
            vectors = _example_vectors(example, embeddings)
            return list(self(torch.tensor(scores), vectors, example.features).tolist())

    def forward(self, scores: Tensor, vectors: Tensor, features: Tensor) -> Tensor:
        on_slide, in_short = (weight_for(self.recipe.share, kind) for kind in ("slide", "short"))
        share = in_short + (on_slide - in_short) * features[:, Feature.ON_SLIDE]
        tree_scores: Tensor = self.forest(self.columns(vectors, features))
        return scores + share * (tree_scores - scores)


def word_vectors(piece_vectors: Tensor, piece_words: Tensor, features: Tensor) -> Tensor:
    """The mean of each word's pieces: [P, width] to [W, width]."""
    membership = (piece_words == torch.arange(features.shape[0])[:, None]).float()
    return membership @ piece_vectors / membership.sum(1, keepdim=True)


def _example_vectors(example: Example, embeddings: Tensor) -> Tensor:
    """Rounded as in an exported model, where a value could else fall across a threshold."""
    ids, owners = map(torch.tensor, (example.window.piece_ids, example.window.piece_words))
    levels, scales = int8_rows(embeddings[ids])
    return word_vectors(levels * scales, owners, example.features)
