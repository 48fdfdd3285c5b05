"""Running an emphasis recipe from start to finish."""

from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import Any

from torch import Tensor, nn

from emphasize.base.types import Scorer
from emphasize.model.normalization import normalize
from emphasize.research.evaluation.items import Item
from emphasize.research.evaluation.match import match
from emphasize.research.evaluation.results import dev_result, write_result
from emphasize.research.network.batches import Batch, Example
from emphasize.research.network.network import Network
from emphasize.research.network.scorer import TorchScorer
from emphasize.research.training import loop
from emphasize.research.training.data import Splits, load_splits
from emphasize.research.training.distillation import distilled_items
from emphasize.research.training.losses import emphasis_loss
from emphasize.research.training.recipe import Recipe
from emphasize.research.training.runs import (
    TREES_FILE,
    describe_run,
    load_weights,
    read_run,
    save_run,
    save_weights,
)


def train(
    recipe: Recipe, data: Path, folder: Path, results: Path, origin: dict[str, Any]
) -> dict[str, Any]:
    """Train into `folder`, score the dev sets into `results`, and return the run's record.

    `origin` says where the recipe came from, and is copied into the records.
    """
    accelerator = loop.start(recipe)
    splits = load_splits(recipe.data, data, recipe.seed)
    scorer = TorchScorer(Network(recipe))
    if recipe.start_from:
        load_weights(scorer.network, Path(recipe.start_from))
        origin = origin | {"started_from": read_run(Path(recipe.start_from))}
    items = labelled = [item for corpus in splits for item in corpus.train]
    if recipe.distillation:
        held_out = {item.fingerprint for each in splits for item in each.validation + each.dev}
        cache = folder.parent / ".teachers"
        with accelerator.main_process_first(), loop.autocast(accelerator, recipe):
            items = distilled_items(recipe.distillation, items, held_out, data, cache)
    with loop.autocast(accelerator, recipe):
        examples = _examples(scorer, items)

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
    if recipe.trees:
        # From people's labels alone: a teacher's would make the trees err as the network does.
        scorer.grow_trees(recipe.trees, _examples(scorer, labelled))
    if recipe.trees or not recipe.training.epochs:
        record["validation_score"] = round(_validation_score(scorer, splits), 6)
    record["items"] = {
        corpus.name: {"train": len(corpus.train), "validation": len(corpus.validation)}
        for corpus in splits
    }
    if accelerator.is_main_process:
        with loop.autocast(accelerator, recipe):
            record["dev"] = _report(scorer, splits, record, results / folder.name)
        if scorer.trees:
            save_weights(scorer.trees, folder, TREES_FILE)
        save_run(folder, scorer.network, scorer.network.encoder, record)
    accelerator.wait_for_everyone()
    return record


def _examples(scorer: TorchScorer, items: Sequence[Item]) -> list[Example]:
    rows = scorer.examples(
        [normalize(item.passage) for item in items], [item.gold for item in items]
    )
    return [example for row in rows for example in row]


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
