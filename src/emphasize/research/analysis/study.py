"""What every analysis starts from: corpora, finished runs, and a folder for pictures."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from emphasize.base.errors import InputError, UsageError
from emphasize.model.ensemble import mean_scores
from emphasize.research.evaluation.corpora import CORPORA, Split
from emphasize.research.evaluation.items import Item
from emphasize.research.evaluation.match import MatchResult, Scores, match
from emphasize.research.evaluation.results import read_results

TITLES = {"cad21": "Slides", "semeval20": "Short text"}
_USUAL_RUNS = (
    *("slides-bilstm-pos-keyphrase", "slides-roberta", "default"),
    *("short-bert-uncased-dense-all", "short-roberta-dense-all", "default.semeval20"),
)


class Study:
    def __init__(self, data: Path, results: Path, runs: Sequence[str], output: Path) -> None:
        self.results: dict[str, dict[str, Any]] = read_results(results)
        if not self.results:
            raise InputError(f"{results} holds no results; train a recipe, or correct --results.")
        if missing := [name for name in runs if "scores" not in self.results.get(name, {})]:
            raise UsageError(f"{results} has no scores for {missing[0]}; name a file there.")
        self.output = output
        self._data = data
        self._runs = runs or [name for name in _USUAL_RUNS if name in self.results]
        self._items: dict[tuple[str, Split], list[Item]] = {}

    def items(self, corpus: str, split: Split = "dev") -> list[Item]:
        if (corpus, split) not in self._items:
            self._items[corpus, split] = CORPORA[corpus].read(self._data, split)
        return self._items[corpus, split]

    def compared(self, corpus: str) -> dict[str, Scores]:
        """The dev scores of those runs under study that were scored on `corpus`."""
        names = (name for name in self._runs if self.results[name]["corpus"] == corpus)
        return {name.removesuffix(f".{corpus}"): self.results[name]["scores"] for name in names}

    def match(self, corpus: str, scores: Scores) -> MatchResult:
        return match(
            [item.gold for item in self.items(corpus)], scores, CORPORA[corpus].match_sizes
        )

    def ensemble(self, names: Sequence[str], weights: Sequence[float] | None = None) -> MatchResult:
        members = [self.results[name] for name in names]
        scores = mean_scores([member["scores"] for member in members], weights)
        return self.match(members[0]["corpus"], scores)


def with_interval(result: dict[str, Any]) -> str:
    return "{:.3f} ({:.3f} to {:.3f})".format(result["score"], *result["interval"])


def section(title: str, *blocks: str) -> str:
    return "\n\n".join([f"## {title}", *blocks])
