"""The page that sets each of the papers' figures beside ours."""

from collections.abc import Mapping, Sequence
from typing import Any

from emphasize.research.analysis import ablation, paper_figures, shuffling
from emphasize.research.analysis.study import Study, section, with_interval
from emphasize.research.evaluation.results import training_command
from emphasize.research.tables import markdown_table

_NOT_RUN = "not run"
_INTRODUCTION = """\
# Results

Generated from `results/` by `make results`. Scores are Match_m on dev, each with a 95% bootstrap \
interval over items, from one seed. A difference well inside the interval is a tie.

Recipes hold the papers' settings. A row's command shows every setting that its run changed, \
to fit a two-core CPU. All runs also differ from the papers' in these ways:

- The best epoch and an ensemble's weights come from a tenth of train that is held out. \
The papers chose both on dev, which flatters their figures.
- Items that also stand in dev are removed from train.
- {items}
- Words are normalised as in use: no bullet glyphs, and a separator between a slide's lines."""
_DIFFERENCES = {
    "training.epochs": "epoch cap {}",
    "encoder.name": "frozen {} in ELMo's place",
    "encoder.train_embeddings": "frozen embeddings",
    "training.batch_size": "batches of {}",
    "training.encoder_rate": "other rates",
    "training.head_rate": "other rates",
    "training.schedule": "{} schedule",
    "training.precision": "{}",
}


def beside_the_papers(study: Study) -> str:
    return "\n\n".join(
        [
            _INTRODUCTION.format(items=_training_items(study)),
            section("Slides paper, Table 6", _runs(study, paper_figures.SLIDES)),
            section("Slides paper, Table 7", _ensembles(study, paper_figures.SLIDE_ENSEMBLES)),
            section("Slides paper, Table 8: sentences", _runs(study, paper_figures.SENTENCES)),
            section("Slides paper, Table 5: keyphrases", *_keyphrases(study)),
            section("Slides paper's future work: a hierarchical model", *_hierarchical(study)),
            section("Short-text paper, Table 1", _runs(study, paper_figures.SHORT)),
            section("Short-text paper, Table 2", _ensembles(study, paper_figures.SHORT_ENSEMBLES)),
            section(
                "Short-text paper, Table 4: shuffled words",
                "On MiniLM-L6, once each: `emphasize train recipes/shuffle.toml --variant '*'`",
                shuffling.shuffle_findings(shuffling.shuffle_results(study)),
            ),
            ablation.ablation(study),
        ]
    )


def _training_items(study: Study) -> str:
    slides, texts = (len(study.items(corpus, "train")) for corpus in ("cad21", "semeval20"))
    return (
        f"The training files at hand had {slides:,} of the published 1,241 slides "
        f"and {texts:,} of the 2,742 short texts."
    )


def _runs(study: Study, figures: Mapping[str, float | None]) -> str:
    rows = []
    for name, paper in figures.items():
        ours = [_NOT_RUN, None, None]
        if result := study.results.get(name):
            ours = [
                with_interval(result),
                _differences(result),
                f"`{training_command(name, result)}`",
            ]
        rows.append([name, paper, *ours])
    return markdown_table(["Run", "Paper", "Ours", "How it differed", "Command"], rows)


def _differences(result: dict[str, Any]) -> str:
    changed = dict(override.split("=", 1) for override in result["overrides"])
    notes = (note.format(changed[key]) for key, note in _DIFFERENCES.items() if key in changed)
    return ", ".join(dict.fromkeys(notes))


def _ensembles(study: Study, figures: Mapping[str, tuple[float | None, Sequence[str]]]) -> str:
    rows = []
    for label, (paper, members) in figures.items():
        means = [_NOT_RUN, _NOT_RUN]
        if all(name in study.results for name in members):
            validated = [study.results[name]["validation_score"] for name in members]
            results = (study.ensemble(members, weights) for weights in (None, validated))
            means = [with_interval(result.to_dict()) for result in results]
        rows.append([label, paper, *means])
    return markdown_table(["Ensemble", "Paper", "Plain mean", "Weighted mean"], rows)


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
    by_file = ", ".join(f"{f1:.3f} on {name}" for name, f1 in result["macro_f1"].items())
    return [
        f"`{training_command('keyphrases', result)}`",
        markdown_table(["Tag", "Precision", "Recall", "F1", "Paper's F1", "Words"], rows),
        f"The test files are pooled; the paper doesn't name its own. Macro F1 is {by_file}.",
    ]


def _hierarchical(study: Study) -> list[str]:
    names = ("slides-small", "slides-hierarchical")
    table = _runs(study, dict.fromkeys(names))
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
