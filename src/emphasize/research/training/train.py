"""Running an emphasis recipe from start to finish."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from torch import Tensor, nn

from emphasize.base.types import Scorer
from emphasize.research.evaluation.results import dev_result, write_result
from emphasize.research.network.batches import Batch
from emphasize.research.network.scorer import TorchScorer
from emphasize.research.presenter.data import PresenterSplits, load_presenter_splits
from emphasize.research.presenter.loss import presenter_loss
from emphasize.research.training import loop
from emphasize.research.training.data import Splits, load_splits
from emphasize.research.training.distillation import distilled_items, with_readers_scores
from emphasize.research.training.losses import emphasis_loss
from emphasize.research.training.recipe import Recipe
from emphasize.research.training.runs import (
    TREES_FILE,
    describe_run,
    save_run,
    save_weights,
)
from emphasize.research.training.start import starting_network
from emphasize.research.training.validation import validation_score


def train(
    recipe: Recipe, data: Path, folder: Path, results: Path, origin: dict[str, Any]
) -> dict[str, Any]:
    """Train into `folder`, score the dev sets into `results`, and return the run's record.

    `origin` says where the recipe came from, and is copied into the records.
    """
    accelerator = loop.start(recipe)
    splits = load_splits(recipe.data, data, recipe.seed)
    network, started_from = starting_network(recipe)
    scorer, origin = TorchScorer(network), origin | started_from
    labelled = [item for corpus in splits for item in corpus.train]
    held_out = {item.fingerprint for each in splits for item in each.validation + each.dev}
    presenter = PresenterSplits([], {}, {})
    if recipe.presenter:
        presenter = load_presenter_splits(recipe.presenter, data, held_out)
    items = [*labelled, *presenter.train]
    if recipe.distillation and recipe.training.epochs:
        cache = folder.parent / ".teachers"
        with accelerator.main_process_first(), loop.autocast(accelerator, recipe):
            items = distilled_items(recipe.distillation, labelled, held_out, data, cache)
            items += with_readers_scores(recipe.distillation, presenter.train, cache)
    with loop.autocast(accelerator, recipe):
        examples = scorer.examples(items)

    def loss(network: nn.Module, indexes: Sequence[int]) -> Tensor:
        batch = Batch.of([examples[index] for index in indexes], accelerator.device)
        logits = network(batch)
        total = emphasis_loss(recipe.loss, logits.readers, batch.targets, batch.pieces.word_mask)
        if recipe.presenter:
            total = total + recipe.presenter.weight * presenter_loss(logits.presenter, batch)
        return total

    task = loop.Task(
        scorer.network,
        scorer.network.encoder,
        [example.window for example in examples],
        loss,
        lambda: validation_score(scorer, splits, presenter),
    )
    progress = loop.fit(accelerator, recipe, task, folder)
    record = origin | describe_run(accelerator, recipe, progress)
    if recipe.trees:
        # From people's labels alone: a teacher's would make the trees err as the network does.
        scorer.grow_trees(recipe.trees, scorer.examples(labelled))
    if recipe.trees or not recipe.training.epochs:
        record["validation_score"] = round(validation_score(scorer, splits, presenter), 6)
    record["items"] = {
        corpus.name: {"train": len(corpus.train), "validation": len(corpus.validation)}
        for corpus in splits
    } | presenter.counts
    if accelerator.is_main_process:
        with loop.autocast(accelerator, recipe):
            record["dev"] = _report(scorer, splits, record, results / folder.name)
        if scorer.trees:
            save_weights(scorer.trees, folder, TREES_FILE)
        save_run(folder, scorer.network, scorer.network.encoder, record)
    accelerator.wait_for_everyone()
    return record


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
