"""The results page's appendix: how each run differed from its recipe, and its command."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from emphasize.research.analysis.study import Study, section
from emphasize.research.evaluation.results import training_command
from emphasize.research.tables import markdown_table

_DIFFERENCES = {
    "training.epochs": "fewer epochs",
    "encoder.name": "another encoder",
    "encoder.train_embeddings": "frozen embeddings",
    "training.optimizer": "{}",
    "training.batch_size": "other batches",
    "training.batch_pieces": "other batches",
    "training.encoder_rate": "other rates",
    "training.head_rate": "other rates",
    "training.schedule": "{} schedule",
    "training.precision": "{}",
}


def commands(study: Study, names: Iterable[str]) -> str:
    results = {name: study.results[name] for name in names if name in study.results}
    by_difference = defaultdict(list)
    for name, result in results.items():
        by_difference[_differences(result)].append(f"`{name}`")
    rows = ([difference, ", ".join(runs)] for difference, runs in by_difference.items())
    lines = (training_command(name, result) for name, result in results.items())
    return section(
        "Commands",
        "Recipes hold the papers' settings. The runs changed these, to fit a two-core CPU:",
        markdown_table(["Changes", "Runs"], rows),
        "\n".join(["```sh", *lines, "```"]),
    )


def _differences(result: dict[str, Any]) -> str:
    changed = dict(override.split("=", 1) for override in result["overrides"])
    notes = (note.format(changed[key]) for key, note in _DIFFERENCES.items() if key in changed)
    return ", ".join(dict.fromkeys(notes)) or ("see the command" if changed else "none")
