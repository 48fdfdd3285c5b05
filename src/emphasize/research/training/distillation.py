"""Targets from an ensemble of teachers: model-labelled text, and smoothed human labels."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from tqdm import tqdm

from emphasize.base.atomic import atomic_path
from emphasize.base.errors import ModelError
from emphasize.base.types import KINDS, Passage
from emphasize.model.ensemble import mean_scores
from emphasize.model.loading import load_scorer
from emphasize.model.manifest import model_folder
from emphasize.research.evaluation.corpora import read_corpus
from emphasize.research.evaluation.items import Item
from emphasize.research.training.data import locate, stable_draw
from emphasize.research.training.recipe import DistillationRecipe

_PASSAGES_A_CACHE_FILE = 2000


def distilled_items(
    recipe: DistillationRecipe,
    labelled: Sequence[Item],
    held_out: Collection[str],
    data: Path,
    cache: Path,
) -> list[Item]:
    """What the student trains on. Text with a fingerprint in `held_out` is left out."""
    text = [
        item
        for name in recipe.text
        for item in read_corpus(locate(name, data), labelled=False)
        if item.fingerprint not in held_out
    ]
    unlabelled = [
        item
        for kind in KINDS
        for item in _spread([i for i in text if i.passage.kind == kind], recipe.most_text.get(kind))
    ]
    smoothed = mean_scores(
        [[item.gold for item in labelled], _taught(recipe, labelled, cache)],
        [1 - recipe.teacher_share, recipe.teacher_share],
    )
    return [
        *_with_shares(labelled, smoothed) * recipe.labelled_repeats,
        *_with_shares(unlabelled, _taught(recipe, unlabelled, cache)),
    ]


def with_readers_scores(
    recipe: DistillationRecipe, items: Sequence[Item], cache: Path
) -> list[Item]:
    """The presenter's items, which then also keep the readers' output as the teachers have it."""
    distinct = {
        item.passage: item
        for item in items
        if item.passage.kind == "short"
        or stable_draw(f"taught/{item.fingerprint}") < recipe.presenter_slides
    }
    rows = _taught(recipe, list(distinct.values()), cache)
    shares = dict(zip(distinct, map(tuple, rows), strict=True))
    return [replace(item, shares=shares.get(item.passage)) for item in items]


def _spread(items: Sequence[Item], most: int | None) -> Sequence[Item]:
    """At most so many, from all through the list, since like text tends to stand together."""
    if most is None or most >= len(items):
        return items
    return [items[index * len(items) // most] for index in range(most)]


def _taught(recipe: DistillationRecipe, items: Sequence[Item], cache: Path) -> list[list[float]]:
    """For each item, the mean score of its kind's teachers."""
    rows = {}
    for kind in KINDS:
        passages = [item.passage for item in items if item.passage.kind == kind]
        names, weights = zip(*recipe.teachers_of(kind), strict=True)
        members = [_cached_scores(model_folder(name), passages, cache) for name in names]
        rows[kind] = iter(mean_scores(members, weights))
    return [next(rows[item.passage.kind]) for item in items]


def _with_shares(items: Sequence[Item], rows: Sequence[Sequence[float]]) -> list[Item]:
    return [replace(item, shares=tuple(row)) for item, row in zip(items, rows, strict=True)]


def _cached_scores(teacher: Path, passages: Sequence[Passage], cache: Path) -> list[list[float]]:
    """Stored in parts, so that a killed run loses one part at most."""
    if not teacher.is_dir():
        raise ModelError(f"The teacher {teacher} is missing; train it, or correct the recipe.")
    files = sorted((path.name, path.stat().st_mtime_ns) for path in teacher.iterdir())
    scorer = None
    scores: list[list[float]] = []
    for start in tqdm(range(0, len(passages), _PASSAGES_A_CACHE_FILE), desc=teacher.name):
        part = passages[start : start + _PASSAGES_A_CACHE_FILE]
        key = hashlib.sha256(repr((teacher.name, files, part)).encode()).hexdigest()[:24]
        if not (path := cache / f"{key}.safetensors").exists():
            scorer = scorer or load_scorer([teacher])
            flat = np.array([score for row in scorer.score(part) for score in row], np.float32)
            with atomic_path(path) as partial:
                save_file({"scores": flat}, partial)
        stored = load_file(path)["scores"].tolist()
        edges = [0, *accumulate(len(passage.words) for passage in part)]
        scores += [stored[first:last] for first, last in pairwise(edges)]
    return scores
