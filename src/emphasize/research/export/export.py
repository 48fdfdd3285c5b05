"""From a finished run to a model folder that the core can use."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emphasize.base.atomic import atomic_file
from emphasize.base.errors import ModelError, first_line
from emphasize.base.scores import Model
from emphasize.base.types import Passage, Scorer
from emphasize.base.words import split_passage
from emphasize.engine.engine import Engine
from emphasize.engine.settings import Settings
from emphasize.model.manifest import (
    ENCODER_FILE,
    MANIFEST_FILE,
    MODEL_FORMAT,
    NETWORK_FILE,
    TOKENIZER_FILE,
)
from emphasize.model.normalization import normalize
from emphasize.model.runtime import OnnxScorer
from emphasize.research.evaluation.corpora import CORPORA, read_corpus
from emphasize.research.evaluation.match import match
from emphasize.research.evaluation.measure import measure
from emphasize.research.evaluation.raw_text import FromRawText
from emphasize.research.export.credits import source_repositories
from emphasize.research.export.model_card import CARD_FILE, model_card
from emphasize.research.export.onnx_graph import write_graph
from emphasize.research.network.scorer import TorchScorer
from emphasize.research.training.data import locate
from emphasize.research.training.recipe import Recipe
from emphasize.research.training.runs import read_run

_MOST_MEAN_DIFFERENCE = 0.02
# Unlike in length, so that a graph that only fits the traced one is caught.
_CHECK_TEXTS = (
    "Why backups fail\nMost are never restored\nTest one every month",
    "Never give up on what you can't go a day without thinking about.",
    "Go",
    "Results\n" + "Costs fell by 42% in New York, while 3 of 5 teams shipped sooner.\n" * 30,
)


def export_run(run: Path, folder: Path, data: Path) -> dict[str, Any]:
    """Write the model folder, if it agrees with the torch model, and return its manifest."""
    record, original = read_run(run), TorchScorer.load(run)
    recipe, cutter = original.network.recipe, original.network.encoder.cutter
    _check_exportable(recipe, run)
    manifest = {
        "format": MODEL_FORMAT,
        "window": recipe.encoder.window,
        "thresholds": asdict(original.thresholds),
        "validation_score": record["validation_score"],
    }
    with TemporaryDirectory() as temporary:
        staged = Path(temporary)
        (sample,) = cutter.windows(normalize(split_passage(_CHECK_TEXTS[0])))
        try:
            write_graph(original.network, original.trees, sample, staged / NETWORK_FILE)
        except RuntimeError as error:
            raise _unexportable(run, first_line(error)) from error
        original.network.encoder.save(staged)
        (staged / MANIFEST_FILE).write_text(json.dumps(manifest))
        exported = OnnxScorer(staged)
        manifest["difference"] = _difference(original, exported, run)
        manifest["dev"] = _dev_results(exported, recipe, data)
        manifest["repositories"] = source_repositories(record, data)
        manifest |= {"presenter_dev": _presenter_results(exported, recipe, data), "run": record}
        (staged / MANIFEST_FILE).write_text(json.dumps(manifest, indent=2) + "\n")
        (staged / CARD_FILE).write_text(model_card(run.name, manifest), encoding="utf-8")
        for name in (NETWORK_FILE, TOKENIZER_FILE, ENCODER_FILE, CARD_FILE, MANIFEST_FILE):
            with atomic_file(folder / name) as output:
                output.write((staged / name).read_bytes())
    return manifest


def _check_exportable(recipe: Recipe, run: Path) -> None:
    python_parts = {
        "ELMo": recipe.encoder.type == "elmo",
        "its character LSTM": recipe.characters,
        "its sentence view": recipe.encoder.sentence_view,
        "its tagger": recipe.features.pos or recipe.features.keyphrases,
    }
    for part, is_used in python_parts.items():
        if is_used:
            raise _unexportable(run, f"{part} needs inputs that the core doesn't make")


def _unexportable(run: Path, cause: str) -> ModelError:
    return ModelError(f"{run} can't be exported ({cause}); give the run itself as --model.")


def _difference(original: Model, exported: Model, run: Path) -> dict[str, float]:
    passages = [split_passage(text) for text in _CHECK_TEXTS]
    gaps = abs(_word_values(original, passages) - _word_values(exported, passages))
    if not gaps.mean() <= _MOST_MEAN_DIFFERENCE:
        raise _unexportable(run, f"in int8 its scores move by {gaps.mean():.3f} on average")
    return {"mean": round(float(gaps.mean()), 6), "largest": round(float(gaps.max()), 6)}


def _word_values(model: Model, passages: Sequence[Passage]) -> NDArray[np.float64]:
    scores = model.all_scores(passages)
    priorities = [each.presenter.priorities for each in scores if each.presenter]
    return np.concatenate([*(each.readers for each in scores), *priorities])


def _presenter_results(scorer: Scorer, recipe: Recipe, data: Path) -> dict[str, Any]:
    """How the exported file's phrases agree with those of its dev files that are at hand."""
    results = {}
    for name in recipe.presenter.dev if recipe.presenter else ():
        if (path := locate(name, data)).exists():
            _, agreements = measure(Engine(scorer, Settings()), read_corpus(path))
            for genre in agreements.keys() - {""} or {""}:
                results[f"{path.stem} {genre}".strip()] = asdict(agreements[genre])
    return dict(sorted(results.items()))


def _dev_results(scorer: Scorer, recipe: Recipe, data: Path) -> dict[str, Any]:
    """The exported file's own scores, on those of its dev sets that are at hand."""
    results = {}
    for name in recipe.data.corpora:
        if (corpus := CORPORA.get(name)) and (data / corpus.folder).is_dir():
            dev = corpus.read(data, "dev")
            passages, gold = [item.passage for item in dev], [item.gold for item in dev]
            raw = match(gold, FromRawText(scorer).score(passages), corpus.match_sizes)
            result = match(gold, scorer.score(passages), corpus.match_sizes)
            results[name] = result.to_dict() | {"from_raw_text": raw.score}
    return results
