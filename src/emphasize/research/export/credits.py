"""Where a model's training data came from, and who labelled it."""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from emphasize.base.decoding import read_lines
from emphasize.research.evaluation.corpora import CORPORA
from emphasize.research.training.data import locate

_SOURCES_FILE = "SOURCES.tsv"  # beside a data file, with the columns `repo` and `licence`
_BY_A_MODEL = "model-labelled by a large language model"
_ORIGINS = {
    "unlabelled/slides.jsonl": "Slides from public repositories, under CC BY, CC0 and MIT.",
    "unlabelled/short.jsonl": "Quotes and greetings from public repositories, under CC0 and MIT.",
    "presenter/authors-train.jsonl": "Public decks, with their authors' own emphasis.",
    "presenter/editor-train.jsonl": f"Public slides and quotes, {_BY_A_MODEL}.",
    "presenter/written-train.jsonl": f"Slides, posters and captions, written and {_BY_A_MODEL}.",
    **{
        f"recipes/labels/{name}.jsonl": f"Written and {_BY_A_MODEL}."
        for name in ("captions", "posters", "slides")
    },
}


def history(run: dict[str, Any]) -> list[dict[str, Any]]:
    """The records of a run and of those whose weights it began with, earliest first."""
    return [*history(run["started_from"]), run] if "started_from" in run else [run]


def data_credits(run: dict[str, Any]) -> Iterator[str]:
    """A list item for each corpus and file that any stage learned from."""
    for name, counts in _labelled(run).items():
        used = f"{counts['train']:,} items trained on, {counts['validation']:,} held out."
        origin = f"{CORPORA[name].credit} It states no licence." if name in CORPORA else ""
        yield f"- `{name}`: {used} {origin or _ORIGINS.get(name, '')}".rstrip()
    for name in distilled(history(run), "text"):
        yield f"- `{name}`: model-labelled by teacher models. {_ORIGINS.get(name, '')}".rstrip()


def source_repositories(run: dict[str, Any], data: Path) -> dict[str, str]:
    """The licence of each repository that is listed beside the run's data files."""
    names = [*_labelled(run).keys() - CORPORA.keys(), *distilled(history(run), "text")]
    lists = {locate(name, data).parent / _SOURCES_FILE for name in names}
    inherited = {k: v for stage in history(run) for k, v in stage.get("repositories", {}).items()}
    return inherited | {
        row["repo"]: row["licence"].partition(" (")[0]  # less the note on where it is stated
        for path in sorted(filter(Path.exists, lists))
        for row in csv.DictReader(read_lines(path), delimiter="\t")
        if row.get("repo") and row.get("licence")
    }


def distilled(runs: Iterable[dict[str, Any]], key: str) -> list[str]:
    """What any of the runs lists under this key of `distillation`, each once."""
    tables = (run["recipe"].get("distillation", {}) for run in runs)
    return list(dict.fromkeys(name for table in tables for name in table.get(key, [])))


def _labelled(run: dict[str, Any]) -> dict[str, dict[str, int]]:
    return {name: counts for stage in history(run) for name, counts in stage["items"].items()}
