"""A model card, generated from the manifest."""

from typing import Any

from emphasize.evaluation.corpora import CORPORA
from emphasize.evaluation.results import training_command
from emphasize.tables import markdown_table

CARD_FILE = "README.md"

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
    encoder = run["recipe"]["encoder"]["name"]
    sections = [
        f"# Emphasis model `{name}`",
        run["recipe"]["description"],
        "It gives each word the share of people who would emphasise it. "
        f"It is `{encoder}` (licence: {_ENCODER_LICENCES.get(encoder, 'see its own card')}), "
        "fine-tuned and stored as int8 ONNX.",
        "## Scores",
        _scores(manifest["dev"]),
        f"On the export's check texts, int8 scores are {difference['mean']:.4f} from torch's on "
        f"average, and {difference['largest']:.4f} at most.",
        "## Data",
        "\n".join(_data(run)),
        "## Limits",
        _LIMITS,
        "## Rebuilding it",
        f"Epochs: {run['epochs']}. Seed: {run['seed']}. "
        f"Training took {run['minutes']} minutes on {run['hardware']}.",
        *_prerequisites(run["recipe"]),
        f"```sh\n{training_command(name, run)}\nemphasize export runs/{name}\n```",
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


def _data(run: dict[str, Any]) -> list[str]:
    lines = []
    for name, counts in run["items"].items():
        source = f"{CORPORA[name].credit} It states no licence." if name in CORPORA else ""
        used = f"{counts['train']:,} items trained on, {counts['validation']:,} held out."
        lines.append(f"- `{name}`: {used} {source}".rstrip())
    for text in run["recipe"].get("distillation", {}).get("text", []):
        source = _TEXT_SOURCES.get(text, "")
        lines.append(f"- `{text}`: model-labelled by the teachers named below. {source}".rstrip())
    return lines


def _prerequisites(recipe: dict[str, Any]) -> list[str]:
    teachers = recipe.get("distillation", {}).get("teachers", [])
    runs = dict.fromkeys(filter(None, [*teachers, recipe.get("start_from")]))
    return [f"It needs these runs first: {', '.join(f'`{run}`' for run in runs)}."] if runs else []
