"""`results/` files: a finished run's dev scores, from which every table is computed."""

import json
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from emphasize.base.atomic import write_text
from emphasize.model.manifest import read_versioned
from emphasize.research.evaluation.corpora import CORPORA
from emphasize.research.evaluation.items import Item
from emphasize.research.evaluation.match import Scores, match

RESULT_FORMAT = 1
TAGGERS = "taggers"  # a subfolder, since their results have no word scores
_DECIMALS = 6


def dev_result(corpus: str, dev: Sequence[Item], scores: Scores) -> dict[str, Any]:
    """Scores as they are stored, and the Match_m that exactly those give."""
    rounded = [[round(score, _DECIMALS) for score in row] for row in scores]
    result = match([item.gold for item in dev], rounded, CORPORA[corpus].match_sizes)
    return {"corpus": corpus, **result.to_dict(), "scores": rounded}


def write_result(path: Path, result: dict[str, Any]) -> None:
    """Write a key a line, and an item a line at the end, so that the file reads and diffs well."""
    record = {"format": RESULT_FORMAT, **result}
    rows = [json.dumps(row, separators=(",", ":")) for row in record.pop("scores", [])]
    fields = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in record.items()]
    if rows:
        fields.append('"scores": [\n' + ",\n".join(rows) + "\n]")
    write_text(path, "{\n" + ",\n".join(fields) + "\n}\n")


def read_results(folder: Path) -> dict[str, dict[str, Any]]:
    """Every result in the folder, by its file's stem."""
    paths = sorted([*folder.glob("*.json"), *folder.glob(f"{TAGGERS}/*.json")])
    return {path.stem: read_versioned(path, RESULT_FORMAT) for path in paths}


def training_command(name: str, record: dict[str, Any]) -> str:
    """The command that made the run called `name`."""
    words = ["emphasize", "train", record["recipe_file"]]
    if variant := record.get("variant"):
        words += ["--variant", variant]
    if (stem := name.removesuffix(f"-{variant}")) != Path(record["recipe_file"]).stem:
        words += ["--name", stem]
    for override in record["overrides"]:
        words += ["--set", override]
    return shlex.join(words)
