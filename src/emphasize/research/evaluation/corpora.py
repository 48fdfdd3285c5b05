"""Finding and reading corpora."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from emphasize.base.decoding import read_lines
from emphasize.base.errors import InputError
from emphasize.research.evaluation.items import Item
from emphasize.research.evaluation.jsonl import read_jsonl
from emphasize.research.evaluation.task_files import read_task_file

Split = Literal["train", "dev"]
SLIDE_SIZES = (1, 5, 10)
SHORT_SIZES = (1, 2, 3, 4)


@dataclass(frozen=True)
class Corpus:
    """A published corpus, as it lies in a data folder."""

    folder: str
    train_files: tuple[str, ...]
    match_sizes: tuple[int, ...]
    credit: str
    by_sentence: bool = False

    def read(self, data: Path, split: Split) -> list[Item]:
        names = self.train_files if split == "train" else ("dev.txt",)
        items = [item for name in names for item in read_corpus(fetched(data, self.folder, name))]
        return [line for item in items for line in item.sentences()] if self.by_sentence else items


_CAD21_TRAIN = ("train-p1.txt", "train-p2.txt")
_CAD21_CREDIT = "From AAAI-CAD21's 1,241 slides, each labelled by 8 people (Shirani et al. 2021)."
_SEMEVAL_CREDIT = (
    "From SemEval-2020's 2,742 texts, each labelled by 9 people (Shirani et al. 2020)."
)
CORPORA = {
    "cad21": Corpus("cad21", _CAD21_TRAIN, SLIDE_SIZES, _CAD21_CREDIT),
    "cad21-sentences": Corpus("cad21", _CAD21_TRAIN, SHORT_SIZES, _CAD21_CREDIT, by_sentence=True),
    "semeval20": Corpus("semeval20", ("train.txt",), SHORT_SIZES, _SEMEVAL_CREDIT),
}


def fetched(data: Path, *parts: str) -> Path:
    """A published file in the data folder."""
    if not (path := data.joinpath(*parts)).exists():
        raise InputError(f"{path} is missing; run `emphasize data fetch`, or correct --data.")
    return path


def read_corpus(path: Path, *, labelled: bool = True) -> list[Item]:
    """A shared task's file or a JSONL file, told apart by their first character."""
    first = next((line.strip() for line in read_lines(path) if line.strip()), None)
    if first is None:
        raise InputError(f"{path} is empty; give a shared-task file or a JSONL file.")
    if first.startswith("["):
        raise InputError(
            f"{path} is a JSON array, not JSONL; write one object a line, as `jq -c '.[]'` does."
        )
    items = read_jsonl(path, labelled) if first.startswith("{") else read_task_file(path, labelled)
    return list(items)


def match_sizes(items: Sequence[Item]) -> tuple[int, ...]:
    """The values of m that suit these items."""
    return SLIDE_SIZES if any(item.passage.kind == "slide" for item in items) else SHORT_SIZES
