"""Finding and reading corpora."""

from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Literal

from emphasize.decoding import read_lines
from emphasize.evaluation.items import Item, shares_of
from emphasize.words import join_passage

Split = Literal["train", "dev"]
SLIDE_SIZES = (1, 5, 10)
SHORT_SIZES = (1, 2, 3, 4)


@dataclass(frozen=True)
class Corpus:
    """A published corpus, as it lies in a data folder."""

    folder: str
    train_files: tuple[str, ...]
    match_sizes: tuple[int, ...]
    by_sentence: bool = False

    def read(self, data: Path, split: Split) -> list[Item]:
        names = self.train_files if split == "train" else ("dev.txt",)
        items = [item for name in names for item in read_corpus(data / self.folder / name)]
        return [line for item in items for line in item.sentences()] if self.by_sentence else items


_CAD21_TRAIN = ("train-p1.txt", "train-p2.txt")
CORPORA = {
    "cad21": Corpus("cad21", _CAD21_TRAIN, SLIDE_SIZES),
    "cad21-sentences": Corpus("cad21", _CAD21_TRAIN, SHORT_SIZES, by_sentence=True),
    "semeval20": Corpus("semeval20", ("train.txt",), SHORT_SIZES),
}


def read_corpus(path: Path, *, labelled: bool = True) -> list[Item]:
    items = []
    for filled, block in groupby(read_lines(path), lambda line: bool(line.strip())):
        if filled:
            rows = [line.split("\t") for line in block]
            slide = rows[0][0].count("-") == 3
            lines = groupby(rows, lambda row: row[0].split("-")[2] if slide else "")
            passage = join_passage(
                [[r[1] for r in g] for _, g in lines], "slide" if slide else "short"
            )
            tags = tuple(map("".join, zip(*(row[2].split("|") for row in rows), strict=True)))
            items.append(Item(passage, tuple(row[0] for row in rows), shares_of(tags), tags))
    return items
