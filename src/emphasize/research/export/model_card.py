"""A model card, generated from the manifest."""

from pathlib import Path
from typing import Any

from emphasize.research.evaluation.corpora import CORPORA
from emphasize.research.evaluation.results import training_command
from emphasize.research.tables import markdown_table

CARD_FILE = "README.md"
Stages = dict[str, dict[str, Any]]  # runs' records, by name

_ENCODER_LICENCES = {
    "sentence-transformers/all-MiniLM-L6-v2": "Apache-2.0",
    "sentence-transformers/all-MiniLM-L12-v2": "Apache-2.0",
    "FacebookAI/roberta-base": "MIT",
}
_TEXT_SOURCES = {
    "unlabelled/slides.jsonl": "Slides from public repositories, under CC BY, CC0 and MIT.",
    "unlabelled/short.jsonl": "Quotes and greetings from public repositories, under CC0 and MIT.",
}
_LIMITS = """\
- English only.
- It learned what readers would stress in writing, not where speakers put stress.
- People disagree about emphasis, so its choices are suggestions to review.
- It reads words and lines. It sees no pictures, and knows nothing of the talk's aim."""


def model_card(name: str, manifest: dict[str, Any]) -> str:
    run, difference = manifest["run"], manifest["difference"]
    encoder, stages = run["recipe"]["encoder"]["name"], _stages(name, run)
    sections = [
        f"# Emphasis model `{name}`",
        run["recipe"]["description"],
        "It gives each word the share of people who would emphasise it. "
        f"It is `{encoder}` (licence: {_ENCODER_LICENCES.get(encoder, 'see its own card')}), "
        "fine-tuned and stored as int8 ONNX.",
        _trees(run["recipe"]),
        "## Scores",
        _scores(manifest["dev"]),
        f"On the export's check texts, int8 scores are {difference['mean']:.4f} from torch's on "
        f"average, and {difference['largest']:.4f} at most.",
        "## Data",
        "\n".join(_data(stages)),
        "## Limits",
        _LIMITS,
        "## Rebuilding it",
        *_rebuilding(name, stages),
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def _scores(dev: dict[str, Any]) -> str:
    rows = [
        [
            name,
            result["score"],
            "{:.3f} to {:.3f}".format(*result["interval"]),
            result["from_raw_text"],
        ]
        for name, result in dev.items()
    ]
    header = ["Dev set", "Match_m of this file", "95% interval", "From raw text"]
    return markdown_table(header, rows) if rows else "No published dev set was scored."


def _stages(name: str, run: dict[str, Any]) -> Stages:
    """The run and those whose weights it began with, earliest first."""
    if "started_from" not in run:
        return {name: run}
    return _stages(Path(run["recipe"]["start_from"]).name, run["started_from"]) | {name: run}


def _trees(recipe: dict[str, Any]) -> str:
    if "trees" not in recipe:
        return ""
    return f"The file also holds {recipe['trees']['count']} boosted trees, whose score is mixed in."


def _data(stages: Stages) -> list[str]:
    lines = []
    corpora = {name: counts for run in stages.values() for name, counts in run["items"].items()}
    for name, counts in corpora.items():
        source = f"{CORPORA[name].credit} It states no licence." if name in CORPORA else ""
        used = f"{counts['train']:,} items trained on, {counts['validation']:,} held out."
        lines.append(f"- `{name}`: {used} {source}".rstrip())
    for text in _distilled(stages, "text"):
        source = _TEXT_SOURCES.get(text, "")
        lines.append(f"- `{text}`: model-labelled by the teachers named below. {source}".rstrip())
    return lines


def _rebuilding(name: str, stages: Stages) -> list[str]:
    first = next(iter(stages.values()))
    needed = dict.fromkeys([*_distilled(stages, "teachers"), first["recipe"].get("start_from")])
    others = [f"`{run}`" for run in needed if run and Path(run).name not in stages]
    commands = [training_command(*stage) for stage in stages.items()]
    rows = [
        [f"`{stage}`", run["epochs"], run["seed"], str(run["minutes"]), run["hardware"]]
        for stage, run in stages.items()
    ]
    return [
        f"It needs these runs first: {', '.join(others)}." if others else "",
        "\n".join(["```sh", *commands, f"emphasize export runs/{name}", "```"]),
        markdown_table(["Run", "Epochs", "Seed", "Minutes in epochs", "Hardware"], rows),
    ]


def _distilled(stages: Stages, key: str) -> list[str]:
    """What any stage lists under this key of `distillation`, each once."""
    tables = (run["recipe"].get("distillation", {}) for run in stages.values())
    return list(dict.fromkeys(name for table in tables for name in table.get(key, [])))
