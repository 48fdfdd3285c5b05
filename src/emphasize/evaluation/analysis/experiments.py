"""Experiments that compare runs: shuffled word order, and what counts in the bundled model."""

from emphasize.evaluation.analysis import pictures
from emphasize.evaluation.analysis.study import Study, section, with_interval
from emphasize.evaluation.baselines import RandomScorer
from emphasize.tables import markdown_table

_PAPER_SHUFFLED, _PAPER_RANDOM = 0.319, 0.308  # the mean of Table 4's rows, and its baseline
_SHUFFLES = {
    "shuffle-control": "words in order",
    "shuffle-with-labels": "shuffled, labels follow their words",
    "shuffle-labels-stay": "shuffled, labels stay in place",
}


def shuffled_order(study: Study) -> str:
    results = shuffle_results(study)
    return section(
        "Training on shuffled words",
        shuffle_findings(results),
        pictures.bars(
            study.output / "shuffle.png",
            "Short-text dev",
            [label.replace(", ", ",\n") for label in results],
            {"Match_m": [result["score"] for result in results.values()]},
        ),
    )


def shuffle_findings(results: dict[str, dict[str, float]]) -> str:
    table = markdown_table(
        ["Training text", "Ours"], [[k, with_interval(v)] for k, v in results.items()]
    )
    ways = [label for label in results if label.startswith("shuffled")]
    if len(ways) < 2:
        return f"{table}\n\nTrain both variants of `recipes/shuffle.toml` to compare."
    nearest = min(ways, key=lambda label: abs(results[label]["score"] - _PAPER_SHUFFLED))
    return (
        f"{table}\n\nThe paper's shuffled models average {_PAPER_SHUFFLED}, and its baseline "
        f'is {_PAPER_RANDOM}. Of the two ways to shuffle, that is nearer to "{nearest}".'
    )


def shuffle_results(study: Study) -> dict[str, dict[str, float]]:
    results = {
        label: study.results[name] for name, label in _SHUFFLES.items() if name in study.results
    }
    random = RandomScorer().score([item.passage for item in study.items("semeval20")])
    return results | {"none: random scores": study.match("semeval20", random).to_dict()}


def ablation(study: Study) -> str:
    def named(prefix: str) -> list[str]:
        return [name for name in study.results if name.startswith(prefix) and "." not in name]

    def row(name: str) -> list[object]:
        both = (study.results.get(key) for key in (name, f"{name}.semeval20"))
        validation = study.results[name]["validation_score"] or None
        return [f"`{name}`", validation, *(result and with_interval(result) for result in both)]

    rows = [row(name) for name in (*named("ablation-"), *named("teacher-"))]
    distillation = study.results.get("default", {}).get("recipe", {}).get("distillation", {})
    teachers = [run.rpartition("/")[2] for run in distillation.get("teachers", [])]
    if teachers and all(f"{name}.semeval20" in study.results for name in teachers):
        members = ([name + suffix for name in teachers] for suffix in ("", ".semeval20"))
        means = (study.ensemble(names, distillation.get("weights")) for names in members)
        label = f"ensemble of {', '.join(teachers)}"
        rows.append([label, None, *(with_interval(mean.to_dict()) for mean in means)])
    rows += [row(name) for name in named("default")]
    return section(
        "What counted in the bundled model",
        "The `ablation-` rows are variants of `recipes/ablation.toml`: MiniLM-L6 trained on 70% of "
        "train, where `full` has the pairwise ranking loss. The student's loss was chosen by their "
        "mean score on the other 30% of both corpora. The teachers and their student, `default`, "
        "train on all of it. These are the torch models, one seed each.",
        markdown_table(["Run", "Validation", "Slides dev", "Short-text dev"], rows),
    )
