"""Running an emphasis recipe from start to finish."""

from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import Any

import torch
from accelerate import Accelerator
from torch import Tensor, nn

from emphasize.evaluation.match import match
from emphasize.evaluation.results import dev_result, write_result
from emphasize.hardware import describe_processor
from emphasize.reading import read
from emphasize.training import loop
from emphasize.training.batches import Batch
from emphasize.training.checkpoint import CHECKPOINT_FILE, Progress
from emphasize.training.data import Splits, load_splits
from emphasize.training.losses import emphasis_loss
from emphasize.training.network import Network
from emphasize.training.recipe import BaseRecipe, Recipe
from emphasize.training.runs import save_run
from emphasize.training.scorer import TorchScorer
from emphasize.types import Scorer


def train(
    recipe: Recipe, data: Path, folder: Path, results: Path, origin: dict[str, Any]
) -> dict[str, Any]:
    """Train into `folder`, score the dev sets into `results`, and return the run's record.

    `origin` says where the recipe came from, and is copied into the records.
    """
    accelerator = loop.start(recipe)
    splits = load_splits(recipe.data, data, recipe.seed)
    scorer = TorchScorer(Network(recipe))
    items = [item for corpus in splits for item in corpus.train]
    rows = scorer.examples([read(item.passage) for item in items], [item.gold for item in items])
    examples = [example for row in rows for example in row]

    def loss(network: nn.Module, indexes: Sequence[int]) -> Tensor:
        batch = Batch.of([examples[index] for index in indexes], accelerator.device)
        return emphasis_loss(recipe.loss, network(batch), batch.targets, batch.pieces.word_mask)

    task = loop.Task(
        scorer.network,
        scorer.network.encoder,
        [example.window for example in examples],
        loss,
        lambda: _validation_score(scorer, splits),
    )
    progress = loop.fit(accelerator, recipe, task, folder)
    record = origin | describe_run(accelerator, recipe, progress)
    record["items"] = {
        corpus.name: {"train": len(corpus.train), "validation": len(corpus.validation)}
        for corpus in splits
    }
    if accelerator.is_main_process:
        with loop.autocast(accelerator, recipe):
            record["dev"] = _report(scorer, splits, record, results / folder.name)
        folder.mkdir(parents=True, exist_ok=True)
        scorer.network.encoder.save(folder)
        save_run(folder, scorer.network, record)
        (folder / CHECKPOINT_FILE).unlink(missing_ok=True)
    accelerator.wait_for_everyone()
    return record


def describe_run(
    accelerator: Accelerator, recipe: BaseRecipe, progress: Progress
) -> dict[str, Any]:
    on_gpu = accelerator.device.type == "cuda"
    hardware = torch.cuda.get_device_name() if on_gpu else describe_processor()
    return {
        "seed": recipe.seed,
        "epochs": len(progress.validation),
        "best_epoch": progress.best_epoch,
        "validation": progress.validation,
        "validation_score": max(progress.validation),
        "hardware": hardware,
        "processes": accelerator.num_processes,
        "minutes": round(progress.seconds / 60, 1),
        "recipe": recipe.model_dump(exclude_none=True),
    }


def _validation_score(scorer: Scorer, splits: Sequence[Splits]) -> float:
    """The mean Match_m of the corpora's validation items; 0 if there are none to rank."""
    scores = []
    for corpus in splits:
        if items := [item for item in corpus.validation if len(item.gold) > 1]:
            predicted = scorer.score([item.passage for item in items])
            scores.append(match([item.gold for item in items], predicted, corpus.match_sizes).score)
    return mean(scores or [0.0])


def _report(
    scorer: Scorer, splits: Sequence[Splits], record: dict[str, Any], stem: Path
) -> dict[str, float]:
    """Write `NAME.json` for the first corpus with a dev set and `NAME.CORPUS.json` for others."""
    dev_scores: dict[str, float] = {}
    for corpus in splits:
        if corpus.dev:
            scores = scorer.score([item.passage for item in corpus.dev])
            result = dev_result(corpus.name, corpus.dev, scores)
            suffix = f".{corpus.name}.json" if dev_scores else ".json"
            write_result(stem.with_name(stem.name + suffix), result | record)
            dev_scores[corpus.name] = result["score"]
    return dev_scores
