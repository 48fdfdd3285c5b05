"""The short-text paper's experiment with shuffled word order."""

from emphasize.research.analysis import pictures
from emphasize.research.analysis.study import Study, section, with_interval
from emphasize.research.evaluation.baselines import RandomScorer
from emphasize.research.tables import markdown_table

_PAPER_SHUFFLED, _PAPER_RANDOM = 0.319, 0.308  # the mean of Table 4's rows, and its baseline
SHUFFLES = {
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
        label: study.results[name] for name, label in SHUFFLES.items() if name in study.results
    }
    random = RandomScorer().score([item.passage for item in study.items("semeval20")])
    return results | {"none: random scores": study.match("semeval20", random).to_dict()}
