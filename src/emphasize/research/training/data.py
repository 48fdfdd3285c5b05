"""The items that a recipe trains, validates and reports on."""

import hashlib
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from emphasize.base.errors import InputError
from emphasize.base.words import join_passage
from emphasize.research.evaluation.corpora import CORPORA, match_sizes, read_corpus
from emphasize.research.evaluation.items import Item
from emphasize.research.training.recipe import DataRecipe


@dataclass(frozen=True)
class Splits:
    name: str
    match_sizes: tuple[int, ...]
    train: list[Item]
    validation: list[Item]
    dev: list[Item]  # empty for a user's own file


def load_splits(recipe: DataRecipe, data: Path, seed: int) -> list[Splits]:
    """Read each corpus. Items that also stand in a dev set are kept out of training."""
    devs = {name: CORPORA[name].read(data, "dev") for name in recipe.corpora if name in CORPORA}
    reserved = {item.fingerprint for dev in devs.values() for item in dev}
    shuffler = random.Random(seed)
    splits = []
    for name in recipe.corpora:
        items, sizes = _read(name, data)
        train, validation = [], []
        for item in items:
            if item.fingerprint in reserved:
                continue
            if stable_draw(item.fingerprint) < recipe.validation_share:
                validation.append(item)
            elif recipe.shuffle_words == "no":
                train.append(item)
            else:
                train.append(shuffled(item, shuffler, recipe.shuffle_words == "with-labels"))
        if not train:
            raise InputError(f"{name} leaves nothing to train on; lower data.validation_share.")
        splits.append(Splits(name, sizes, train, validation, devs.get(name, [])))
    return splits


def locate(name: str, data: Path) -> Path:
    """A file that a recipe names: as given if it exists, else inside the data folder."""
    return data / name if not Path(name).exists() and (data / name).exists() else Path(name)


def shuffled(item: Item, shuffler: random.Random, move_labels: bool) -> Item:
    """The item with its words in random order, on lines of the same lengths."""
    texts = item.passage.word_texts
    order = shuffler.sample(range(len(texts)), len(texts))
    placed = groupby(zip(item.passage.word_lines, order, strict=True), lambda pair: pair[0])
    passage = join_passage([[texts[i] for _, i in line] for _, line in placed], item.passage.kind)
    shares = tuple(item.gold[index] for index in order) if move_labels else item.gold
    return replace(item, passage=passage, shares=shares, annotations=())


def _read(name: str, data: Path) -> tuple[Sequence[Item], tuple[int, ...]]:
    if name in CORPORA:
        return CORPORA[name].read(data, "train"), CORPORA[name].match_sizes
    items = read_corpus(locate(name, data))
    return items, match_sizes(items)


def stable_draw(key: str) -> float:
    """A number from 0 to 1 that looks random, but depends on the key alone.

    Copies of a text thus fall on one side of a split, and no teacher has trained on its student's
    validation items.
    """
    return int.from_bytes(hashlib.sha256(key.encode(errors="replace")).digest()[:4]) / 2**32
