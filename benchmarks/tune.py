"""Fits a presenter run's mix and thresholds on its split of train: tune.py RUN

It prints the tables to put in a recipe. Each value in turn is moved while the mean F1 and hit of
the genre's label files improve. No dev set is read, except to keep its text out.
"""

import sys
from collections import defaultdict
from dataclasses import asdict, replace
from pathlib import Path
from statistics import fmean

from benchmarks.measure import DATA
from emphasize.engine.engine import Engine
from emphasize.engine.settings import Settings
from emphasize.research.evaluation.corpora import CORPORA
from emphasize.research.evaluation.phrases import as_document, phrase_agreement
from emphasize.research.network.scorer import TorchScorer
from emphasize.research.presenter.data import load_presenter_splits

STEPS = {
    "authors": 0.1,
    "readers": 0.1,
    "first_floor": 0.03,
    "floor": 0.03,
    "word_floor": 0.05,
    "word_weight": 2.0,
    "least_words": 2,
    "most_phrases": 1,
}
FIRST_MIXES = {"slide": {"authors": 0.4, "readers": 0}, "short": {"authors": 0, "readers": 0.4}}
LEAST_GAIN = 0.001  # a smaller one is noise
LEAST_QUIET = 0.55
LEAST_SEMEVAL_F1 = 0.535
SEMEVAL_TEXTS = 300


def validation_sets(recipe):
    """Items by genre, then by the name of their set."""
    sets = defaultdict(lambda: defaultdict(list))
    for name, items in load_presenter_splits(recipe.presenter, DATA, set()).validation.items():
        for item in items:
            sets[item.passage.genre]["written" if item.genre else Path(name).stem].append(item)
    sets["short"]["semeval20"] = CORPORA["semeval20"].read(DATA, "train")[:SEMEVAL_TEXTS]
    return sets


class Mixer:
    """A run's scorer that encodes each batch once, however often the mix changes."""

    def __init__(self, run):
        self.scorer = TorchScorer.load(run)
        network, stored = self.scorer.network, {}
        forward = network.forward

        def remember(batch):
            key = tuple(window.words for window in batch.pieces.windows)
            return stored[key] if key in stored else stored.setdefault(key, forward(batch))

        network.forward = remember
        self._scored = {}

    def scored(self, items, mix):
        key = (id(items), *mix.values())
        if key not in self._scored:
            head = self.scorer.network.presenter
            head.recipe = head.recipe.model_copy(update={"mix": {"slide": mix, "short": mix}})
            self._scored[key] = Engine(self.scorer, Settings()).score(list(map(as_document, items)))
        return self._scored[key]


def mix_of(values):
    authors, readers = values["authors"], values["readers"]
    return {"authors": authors, "editor": round(1 - authors - readers, 3), "readers": readers}


def agreements(mixer, genre, sets, values):
    usual = mixer.scorer.thresholds
    limits = replace(usual.presenter[genre], **{k: values[k] for k in list(STEPS)[2:]})
    thresholds = replace(usual, presenter={genre: limits})
    results = {}
    for name, items in sets.items():
        scored = mixer.scored(items, mix_of(values))
        choices = [replace(each, thresholds=thresholds).spans(Settings()) for each in scored]
        results[name] = phrase_agreement(items, choices)
    return results


def merit(name, agreement):
    if name == "semeval20":  # a bar to clear, with a margin since these texts were trained on
        return 3 * min(agreement.f1, LEAST_SEMEVAL_F1)
    noise = max(0, LEAST_QUIET - (agreement.quiet or 1)) if name != "written" else 0
    return agreement.f1 + ((agreement.hit or 0) - noise) / 3


def mean_merit(results):
    return fmean(map(merit, results, results.values()))


def fit(mixer, genre, sets, values, keys):
    best = agreements(mixer, genre, sets, values)
    for key in keys * 2:
        for step in (STEPS[key], -STEPS[key]):
            while True:
                trial = values | {key: round(values[key] + step, 3)}
                if min(*trial.values(), mix_of(trial)["editor"] - 0.1) < 0:
                    break
                results = agreements(mixer, genre, sets, trial)
                if mean_merit(results) < mean_merit(best) + LEAST_GAIN:
                    break
                values, best = trial, results
    for name, each in best.items():
        print(f"# {genre}, {name}, {len(sets[name])} items: {each}")
    return values


def main(run):
    mixer = Mixer(run)
    recipe = mixer.scorer.network.recipe
    sets, mixes = validation_sets(recipe), {}
    for genre, kind in {"slide": "slide", "short": "short", "caption": "short"}.items():
        mix = mixes.get(kind) or FIRST_MIXES[kind]
        values = mix | asdict(mixer.scorer.thresholds.presenter[genre])
        # A caption is read as short text, and so has its mix.
        values = fit(mixer, genre, sets[genre], values, list(STEPS)[2 * (kind in mixes) :])
        mixes[kind] = {key: values.pop(key) for key in mix}
        print(f"mix.{kind} = {mix_of(mixes[kind])}\nthresholds.{genre} = {values}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
