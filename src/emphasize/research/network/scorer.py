"""A torch network as a Scorer. Training makes its examples here too, so that the two agree."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import nan
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from emphasize.base.errors import ModelError
from emphasize.base.scores import Scores
from emphasize.base.types import Passage
from emphasize.base.words import unwrapped
from emphasize.model.features import word_features
from emphasize.model.manifest import RUN_FILE
from emphasize.model.normalization import NormalizedPassage, normalize
from emphasize.model.outputs import Outputs, join_outputs
from emphasize.research.evaluation.items import Item
from emphasize.research.network.batches import (
    BEGINS,
    INSIDE,
    OUTSIDE,
    UNLABELLED,
    Batch,
    Example,
    map_batches,
)
from emphasize.research.network.network import Network
from emphasize.research.network.tags import Tagger
from emphasize.research.training.recipe import Recipe, TreeRecipe, validate
from emphasize.research.training.runs import TREES_FILE, load_weights, read_run
from emphasize.research.trees.trees import Trees

_TAG_VALUES = {"O": OUTSIDE, "B": BEGINS, "I": INSIDE}


class TorchScorer:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.tagger = Tagger(network.recipe.features)
        self.trees: Trees | None = None
        self.thresholds = network.recipe.thresholds

    @classmethod
    def load(cls, run: Path, *, threads: int | None = None, gpu: bool = False) -> "TorchScorer":
        if threads:
            torch.set_num_threads(threads)
        device = torch.accelerator.current_accelerator() if gpu else torch.device("cpu")
        if device is None or (gpu and not torch.accelerator.is_available()):
            raise ModelError("Torch finds no GPU; leave out the GPU option.")
        network = Network(validate(Recipe, read_run(run)["recipe"], run / RUN_FILE), saved=run)
        load_weights(network, run)
        scorer = cls(network.to(device))
        if network.recipe.trees:
            scorer.trees = Trees(network.recipe.trees, network.encoder.backbone.width)
            load_weights(scorer.trees, run, TREES_FILE)
        return scorer

    def grow_trees(self, recipe: TreeRecipe, examples: Sequence[Example]) -> None:
        """From now on, the trees have their share in every score."""
        self.trees = Trees(recipe, self.network.encoder.backbone.width)
        self.trees.fit(examples, self._embedding_table(), self.network.recipe.seed)

    def examples(self, items: Sequence[Item]) -> list[Example]:
        """Every window of these items, with its targets."""
        return [example for _, row in self._examples(items) for example in row]

    def score(self, passages: Sequence[Passage]) -> list[list[float]]:
        return [list(scores.readers) for scores in self.all_scores(passages)]

    def all_scores(self, passages: Sequence[Passage]) -> list[Scores]:
        if self.network.presenter:
            passages = list(map(unwrapped, passages))
        rows = list(self._examples([Item(passage, ()) for passage in passages]))
        outputs = iter(self._run([example for _, row in rows for example in row]))
        return [
            join_outputs(passage, [example.window for example in row], [next(outputs) for _ in row])
            for passage, row in rows
        ]

    def _examples(self, items: Sequence[Item]) -> Iterator[tuple[NormalizedPassage, list[Example]]]:
        presenter = self.network.recipe.presenter
        sources = list(presenter.labels) if presenter else []
        passages = [normalize(item.passage) for item in items]
        for item, passage, tags in zip(items, passages, self.tagger.tags(passages), strict=True):
            shares = torch.tensor([item.shares[i] if item.shares else nan for i in passage.origins])
            by_word = (tags, shares, _presenter_tags(item, passage, sources))
            examples = [
                Example(
                    window,
                    torch.from_numpy(word_features(window)),
                    *(rows.narrow(0, window.start, len(window.words)) for rows in by_word),
                )
                for window in self.network.encoder.cutter.windows(passage)
            ]
            yield passage, examples

    @torch.no_grad()
    def _run(self, examples: Sequence[Example]) -> list[Outputs]:
        self.network.eval()
        device = next(self.network.parameters()).device

        def run_batch(indexes: Sequence[int]) -> list[list[Any]]:
            outputs = self.network.outputs(Batch.of([examples[i] for i in indexes], device))
            return [list(row) for row in zip(*(o.cpu().numpy() for o in outputs), strict=True)]

        rows = map_batches([example.window for example in examples], run_batch)
        if self.trees:
            table = self._embedding_table()
            for row, example in zip(rows, examples, strict=True):
                scores = row[0][: len(example.window.words)].tolist()
                row[0] = np.array(self.trees.revise(scores, example, table))
        return list(rows)

    def _embedding_table(self) -> Tensor:
        table: Tensor = self.network.piece_embedding.weight
        return table.detach().cpu()


def _presenter_tags(item: Item, passage: NormalizedPassage, sources: Sequence[str]) -> Tensor:
    """[words, sources]. Of a word's parts, only the first can begin a phrase."""
    table = torch.full((len(passage.origins), len(sources)), UNLABELLED)
    for column, source in enumerate(sources):
        if tags := item.presenter_tags.get(source):
            values = [
                _TAG_VALUES["I" if origin == previous and tags[origin] == "B" else tags[origin]]
                for previous, origin in pairwise((-1, *passage.origins))
            ]
            table[:, column] = torch.tensor(values)
    return table
