"""A model card, generated from the manifest."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from emphasize.research.evaluation.results import training_command
from emphasize.research.export.credits import data_credits, distilled
from emphasize.research.tables import markdown_table

CARD_FILE = "README.md"
Stages = dict[str, dict[str, Any]]  # runs' records, by name

_EXPORT_FOLDER = "model"  # inside a run, unless the user names another
_ENCODER_LICENCES = {
    "sentence-transformers/all-MiniLM-L6-v2": "Apache-2.0",
    "sentence-transformers/all-MiniLM-L12-v2": "Apache-2.0",
    "FacebookAI/roberta-base": "MIT",
}
_LIMITS = """\
- English only.
- It learned emphasis in writing, not where speakers put stress.
- People disagree about emphasis, so its choices are suggestions to review.
- It reads words and lines. It sees no pictures, and knows nothing of the talk's aim."""


def model_card(name: str, manifest: dict[str, Any]) -> str:
    run, difference = manifest["run"], manifest["difference"]
    sections = [
        f"# Emphasis model `{name}`",
        run["recipe"]["description"],
        " ".join(_summary(run["recipe"])),
        "## Scores",
        _phrase_scores(manifest["presenter_dev"]),
        _match_scores(manifest["dev"]),
        f"On the export's check texts, int8 scores are {difference['mean']:.4f} from torch's on "
        f"average, and {difference['largest']:.4f} at most.",
        "## Data",
        "\n".join(data_credits(run)),
        *_repositories(manifest["repositories"]),
        "## Limits",
        _LIMITS,
        "## Rebuilding it",
        *_rebuilding(name, _stages(name, run)),
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def _summary(recipe: dict[str, Any]) -> Iterator[str]:
    yield "It gives each word the share of readers who would emphasise it."
    if "presenter" in recipe:
        yield "It also scores words and whole phrases by what a presenter would put in bold."
    encoder = recipe["encoder"]["name"]
    licence = _ENCODER_LICENCES.get(encoder, "see its own card")
    yield f"It is `{encoder}` (licence: {licence}), fine-tuned and stored as int8 ONNX."
    if "trees" in recipe:
        count = recipe["trees"]["count"]
        yield f"The file also holds {count} boosted trees, whose score is mixed in."


def _phrase_scores(dev: dict[str, Any]) -> str:
    rows = [[name, each["f1"], each["hit"], each["quiet"]] for name, each in dev.items()]
    header = ["Dev set", "Word F1 of this file's phrases", "Hit", "Quiet"]
    return markdown_table(header, rows) if rows else ""


def _match_scores(dev: dict[str, Any]) -> str:
    rows = [
        [name, each["score"], "{:.3f} to {:.3f}".format(*each["interval"]), each["from_raw_text"]]
        for name, each in dev.items()
    ]
    header = ["Dev set", "Match_m of this file", "95% interval", "From raw text"]
    return markdown_table(header, rows) if rows else "No published dev set was scored."


def _repositories(licences: dict[str, str]) -> list[str]:
    by_licence = defaultdict(list)
    for repository in sorted(licences, key=str.lower):
        by_licence[licences[repository]].append(repository)
    rows = [[licence, ", ".join(names)] for licence, names in sorted(by_licence.items())]
    introduction = "The public text, dev sets included, is the work of these GitHub repositories."
    return [introduction, markdown_table(["Licence", "Repositories"], rows)] if rows else []


def _stages(name: str, run: dict[str, Any]) -> Stages:
    """The run and those whose weights it began with, earliest first, back to the bundled model."""
    if "started_from" not in run or run["recipe"]["start_from"] == "bundled":
        return {name: run}
    return _stages(_run_name(run["recipe"]["start_from"]), run["started_from"]) | {name: run}


def _run_name(folder: str) -> str:
    return Path(folder).parent.name if Path(folder).name == _EXPORT_FOLDER else Path(folder).name


def _rebuilding(name: str, stages: Stages) -> list[str]:
    starts = [run["recipe"].get("start_from") for run in stages.values()]
    needed = dict.fromkeys(filter(None, [*distilled(stages.values(), "teachers"), *starts]))
    others = [f"`{run}`" for run in needed if _run_name(run) not in (*stages, "bundled")]
    exported = {_run_name(run) for run in needed if Path(run).name == _EXPORT_FOLDER} | {name}
    commands = []
    for stage, run in stages.items():
        commands.append(training_command(stage, run))
        commands += [f"emphasize export runs/{stage}"] * (stage in exported)
    rows = [
        [f"`{stage}`", run["epochs"], run["seed"], str(run["minutes"]), run["hardware"]]
        for stage, run in stages.items()
    ]
    return [
        f"It needs these runs first: {', '.join(others)}." if others else "",
        "\n".join(["```sh", *commands, "```"]),
        markdown_table(["Run", "Epochs", "Seed", "Minutes in epochs", "Hardware"], rows),
    ]
