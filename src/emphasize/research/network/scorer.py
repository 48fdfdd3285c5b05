"""A torch network as a Scorer. Training makes its examples here too, so that the two agree."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor

from emphasize.base.errors import ModelError
from emphasize.base.types import Passage
from emphasize.model.features import word_features
from emphasize.model.manifest import RUN_FILE
from emphasize.model.normalization import NormalizedPassage, normalize
from emphasize.model.pieces import join_scores
from emphasize.research.network.batches import Batch, Example, map_batches
from emphasize.research.network.network import Network
from emphasize.research.network.tags import Tagger
from emphasize.research.training.losses import log_odds
from emphasize.research.training.recipe import Recipe, TreeRecipe, validate
from emphasize.research.training.runs import TREES_FILE, load_weights, read_run
from emphasize.research.trees.trees import Trees


class TorchScorer:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.tagger = Tagger(network.recipe.features)
        self.trees: Trees | None = None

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

    def examples(
        self, readings: Sequence[NormalizedPassage], shares: Sequence[Sequence[float]] | None = None
    ) -> list[list[Example]]:
        """Each reading's windows; `shares` are the targets of its original words."""
        examples = []
        for index, tags in enumerate(self.tagger.tags(readings)):
            reading = readings[index]
            targets = torch.tensor([shares[index][i] if shares else 0.0 for i in reading.origins])
            examples.append(
                [
                    Example(
                        window,
                        torch.from_numpy(word_features(window)),
                        tags.narrow(0, window.start, len(window.words)),
                        targets.narrow(0, window.start, len(window.words)),
                    )
                    for window in self.network.encoder.cutter.windows(reading)
                ]
            )
        return examples

    def score(self, passages: Sequence[Passage]) -> list[list[float]]:
        readings = [normalize(passage) for passage in passages]
        examples = self.examples(readings)
        scores = iter(self._score_windows([example for row in examples for example in row]))
        return [
            join_scores(reading, [example.window for example in row], [next(scores) for _ in row])
            for reading, row in zip(readings, examples, strict=True)
        ]

    @torch.no_grad()
    def _score_windows(self, examples: Sequence[Example]) -> list[list[float]]:
        self.network.eval()
        device = next(self.network.parameters()).device

        def score_batch(indexes: Sequence[int]) -> list[list[float]]:
            logits = self.network(Batch.of([examples[index] for index in indexes], device))
            return list(log_odds(logits).sigmoid().tolist())

        rows = map_batches([example.window for example in examples], score_batch)
        if self.trees is None:
            return rows
        table = self._embedding_table()
        return [
            self.trees.revise(row[: len(example.window.words)], example, table)
            for row, example in zip(rows, examples, strict=True)
        ]

    def _embedding_table(self) -> Tensor:
        table: Tensor = self.network.piece_embedding.weight
        return table.detach().cpu()
