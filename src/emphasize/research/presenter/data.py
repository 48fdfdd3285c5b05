"""Passages labelled with a presenter's emphasis, by one source of labels or by several."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from emphasize.base.errors import InputError
from emphasize.base.types import Passage
from emphasize.base.words import is_word, unwrapped
from emphasize.research.evaluation.corpora import read_corpus
from emphasize.research.evaluation.items import Item
from emphasize.research.training.data import locate, stable_draw
from emphasize.research.training.recipe import PresenterRecipe


@dataclass(frozen=True)
class PresenterSplits:
    train: list[Item]  # with `presenter_tags`, each as often as an epoch shows it
    validation: dict[str, list[Item]]  # by file
    counts: dict[str, dict[str, int]]  # by file


def load_presenter_splits(
    recipe: PresenterRecipe, data: Path, reserved: Collection[str]
) -> PresenterSplits:
    """A passage that several sources labelled becomes one item, which is encoded once for all.

    Text with a fingerprint in `reserved` or in `recipe.dev` is left out.
    """
    paths = (locate(name, data) for name in recipe.dev)
    devs = (item for path in paths if path.exists() for item in read_corpus(path))
    reserved = {*reserved, *(item.fingerprint for item in devs)}
    merged: dict[Passage, Item] = {}
    showings: dict[Passage, float] = {}
    validation: dict[str, list[Item]] = {}
    counts = {}
    for source, name in ((s, name) for s, names in recipe.labels.items() for name in names):
        items = [
            replace(item, passage=unwrapped(item.passage))
            for item in read_corpus(locate(name, data))
            if item.fingerprint not in reserved
        ]
        held = [stable_draw(i.owner or i.fingerprint) < recipe.validation_share for i in items]
        validation[name] = [item for item, is_held in zip(items, held, strict=True) if is_held]
        train = [item for item, is_held in zip(items, held, strict=True) if not is_held]
        if not train:
            raise InputError(
                f"{name} leaves nothing to train on; lower presenter.validation_share."
            )
        counts[name] = {"train": len(train), "validation": len(validation[name])}
        sizes = Counter(item.owner for item in train)
        for item in train:
            known = merged.get(item.passage, replace(item, shares=None))
            tags = {**known.presenter_tags, source: _trimmed_tags(item)}
            merged[item.passage] = replace(known, presenter_tags=tags)
            times = recipe.repeats.get(name, 1.0)
            if item.owner and recipe.most_from_owner:
                times *= min(1.0, recipe.most_from_owner / sizes[item.owner])
            showings[item.passage] = max(times, showings.get(item.passage, 0.0))
    shown = [
        item
        for passage, item in merged.items()
        for _ in range(int(showings[passage] + stable_draw(f"{recipe.draw}/{item.fingerprint}")))
    ]
    return PresenterSplits(shown, validation, counts)


def _trimmed_tags(item: Item) -> str:
    """The first annotator's tags, without the punctuation that authors sweep up at an edge."""
    tags = list(item.annotations[0])
    is_mark = [not is_word(text) for text in item.passage.word_texts]
    for index in range(len(tags)):
        if tags[index] == "B" and is_mark[index]:
            tags[index] = "O"
            if tags[index + 1 : index + 2] == ["I"]:
                tags[index + 1] = "B"
    for index in reversed(range(len(tags))):
        if is_mark[index] and tags[index + 1 : index + 2] != ["I"]:
            tags[index] = "O"
    return "".join(tags)
