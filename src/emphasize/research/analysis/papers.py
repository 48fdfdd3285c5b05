"""The page that sets each of the papers' figures beside ours."""

from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path

from emphasize.research.analysis import ablation, paper_figures, shuffling
from emphasize.research.analysis.commands import commands
from emphasize.research.analysis.study import Study, section, with_interval
from emphasize.research.tables import markdown_table

_NOT_RUN = "not run"
_HIERARCHICAL = ("slides-small", "slides-hierarchical")
_INTRODUCTION = """\
# Results

The two papers' dev scores beside ours, generated from `results/` by `make results`. Scores are \
Match_m, from one seed, and ranges are 95% bootstrap intervals over items. A difference well \
inside the interval is a tie. Our runs are short, to fit a two-core CPU, so a row with fewer \
epochs than its neighbour may trail for that reason alone. See \
[how they differ](#differences-from-the-papers) and their [commands](#commands).

Neither paper's best system was run, because XLNet's and ELMo's weights were out of reach. Where \
frozen RoBERTa stands in for ELMo, the row's name says so, and the paper's figure is ELMo's. With \
ELMo's `*options.json` and `*weights.hdf5` in `data/elmo`, and access to \
`xlnet/xlnet-base-cased`, one command trains those rows at the papers' settings and rewrites this \
page:

```sh
make missing-rows
```

That is up to 100 epochs a row. Without a GPU, add `TRAIN_OPTIONS="--set training.epochs=3"`."""
_DEPARTURES = """\
These hold for every row of the papers' tables, unless its command says otherwise.

- The best epoch and an ensemble's weights come from a tenth of train that is held out. \
The papers chose both on dev, which flatters their figures.
- Items that also stand in dev are removed from train.
- {items}
- Words are normalised as in use: no bullet glyphs, and a separator between a slide's lines.
- The optimiser is AdamW. The short-text paper names stochastic gradient descent, but its rates, \
2e-5 to 3e-4, are those usual for Adam. `--set training.optimizer=sgd` takes it literally.
- The character BiLSTM's backward state is read at a word's first character, where it has seen \
the word. The slides paper says the last; `--set characters.backward_at=last` follows it."""


def beside_the_papers(study: Study) -> str:
    slides, sentences, short = paper_figures.SLIDES, paper_figures.SENTENCES, paper_figures.SHORT
    shuffles = shuffling.shuffle_findings(shuffling.shuffle_results(study))
    runs = ["keyphrases", *slides, *sentences, *_HIERARCHICAL, *short, *shuffling.SHUFFLES]
    return "\n\n".join(
        [
            _INTRODUCTION,
            section("Slides paper, Table 5: keyphrases", *_keyphrases(study)),
            section("Slides paper, Table 6: whole slides", _slide_models(study, slides)),
            section(
                "Slides paper, Table 7: ensembles", _ensembles(study, paper_figures.SLIDE_ENSEMBLES)
            ),
            section("Slides paper, Table 8: sentences", _slide_models(study, sentences)),
            section("Slides paper's future work: a hierarchical model", *_hierarchical(study)),
            section("Short-text paper, Table 1: encoders and heads", *_short_models(study)),
            section(
                "Short-text paper, Table 2: ensembles",
                _ensembles(study, paper_figures.SHORT_ENSEMBLES),
            ),
            section("Short-text paper, Table 4: shuffled words", "On MiniLM-L6.", shuffles),
            ablation.ablation(study),
            section(
                "Differences from the papers", _DEPARTURES.format(items=_training_items(study))
            ),
            commands(study, runs),
        ]
    )


def _training_items(study: Study) -> str:
    slides, texts = (len(study.items(corpus, "train")) for corpus in ("cad21", "semeval20"))
    return (
        f"The training files at hand had {slides:,} of the published 1,241 slides "
        f"and {texts:,} of the 2,742 short texts."
    )


def _label(study: Study, template: str, runs: Sequence[str]) -> str:
    """A row's name, with `{elmo}` filled by the encoder that its BiLSTM really read."""
    on_elmo = (name for name in runs if "bilstm" in name or "baseline" in name)
    encoders = (study.results[name]["recipe"]["encoder"] for name in on_elmo)
    is_run = all(name in study.results for name in runs)
    stand_in = is_run and next((each["name"] for each in encoders if each["type"] != "elmo"), None)
    if not stand_in:
        return template.format(elmo="ELMo")
    return template.format(elmo=f"frozen {'RoBERTa' if 'roberta' in stand_in else stand_in}")


def _slide_models(study: Study, figures: Mapping[str, float | None]) -> str:
    rows = []
    for name, paper in figures.items():
        template = paper_figures.SLIDE_MODELS[name.partition("-")[2].removesuffix("-ldl")]
        loss = "LDL" if name.endswith(("-ldl", "-baseline")) else "BCE"
        result = study.results.get(name)
        ours = [with_interval(result), result["epochs"]] if result else [_NOT_RUN, None]
        rows.append([_label(study, template, [name]), loss, paper, *ours])
    return markdown_table(["Model", "Loss", "Paper", "Ours", "Our epochs"], rows)


def _short_models(study: Study) -> list[str]:
    rows, margins = [], []
    for head, depth in product(paper_figures.SHORT_HEADS, paper_figures.SHORT_DEPTHS):
        cells, epochs = [], []
        for encoder in paper_figures.SHORT_ENCODERS:
            name, ours = f"short-{encoder}-{head}-{depth}", _NOT_RUN
            if result := study.results.get(name):
                ours = f"{result['score']:.3f}"
                epochs.append(str(result["epochs"]))
                margins += [abs(end - result["score"]) for end in result["interval"]]
            cells.append(f"{paper_figures.SHORT[name]:.3f} / {ours}")
        rows.append([paper_figures.SHORT_HEADS[head], depth, *cells, ", ".join(epochs)])
    header = ["Head", "Layers trained", *paper_figures.SHORT_ENCODERS.values(), "Our epochs"]
    spread = f" Our intervals reach at most {max(margins):.3f} either way." if margins else ""
    return [f"Each cell is the paper's score, then ours.{spread}", markdown_table(header, rows)]


def _ensembles(study: Study, figures: Mapping[str, tuple[float | None, Sequence[str]]]) -> str:
    rows = []
    for template, (paper, members) in figures.items():
        means: list[object] = [_NOT_RUN, None]
        if all(name in study.results for name in members):
            weights = [study.results[name]["validation_score"] for name in members]
            weighted = study.ensemble(members, weights).score if all(weights) else None
            means = [with_interval(study.ensemble(members).to_dict()), weighted]
        rows.append([_label(study, template, members), paper, *means])
    return markdown_table(["Ensemble", "Paper", "Ours, plain mean", "Ours, weighted"], rows)


def _keyphrases(study: Study) -> list[str]:
    if not (result := study.results.get("keyphrases")):
        return [_NOT_RUN]
    rows = [
        [
            tag,
            row["precision"],
            row["recall"],
            row["f1"],
            paper_figures.KEYPHRASE_F1[tag],
            row["support"],
        ]
        for tag, row in result["report"].items()
    ]
    by_file = ", ".join(
        f"{f1:.3f} on {Path(name).parent.name}" for name, f1 in result["macro_f1"].items()
    )
    return [
        markdown_table(["Tag", "Precision", "Recall", "F1", "Paper's F1", "Words"], rows),
        f"The test files are pooled; the paper doesn't name its own. Macro F1 is {by_file}.",
    ]


def _hierarchical(study: Study) -> list[str]:
    names = _HIERARCHICAL
    table = _slide_models(study, dict.fromkeys(names))
    if not all(name in study.results for name in names):
        return [table]
    plain, joined = (study.results[name] for name in names)
    low, high = plain["interval"]
    on_dev, on_validation = (joined[key] - plain[key] for key in ("score", "validation_score"))
    verdict = "a tie" if low <= joined["score"] <= high else "outside the interval"
    return [
        table,
        f"For twice the encoding, the sentence view moves validation by {on_validation:+.3f} "
        f"and dev by {on_dev:+.3f}, which is {verdict}.",
    ]
