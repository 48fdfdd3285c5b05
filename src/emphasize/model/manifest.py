"""The versioned files that describe a model folder or a training run."""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from emphasize.base.errors import ModelError, first_line
from emphasize.base.scores import DEFAULT_THRESHOLDS, Thresholds

MODEL_FORMAT = 2  # 2 added the presenter output, `thresholds` and the encoder's shape
RUN_FORMAT = 1
MANIFEST_FILE = "model.json"
NETWORK_FILE = "model.onnx"
TOKENIZER_FILE = "tokenizer.json"
RUN_FILE = "run.json"
ENCODER_FILE = "encoder.json"
BUNDLED_MODEL = Path(__file__).parents[1] / "models" / "default"


def read_versioned(path: Path, newest: int, required: Iterable[str] = ()) -> dict[str, Any]:
    """A JSON object whose `format` this release knows and which has the `required` keys."""
    try:
        content = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise ModelError(
            f"{path} can't be read ({first_line(error)}); "
            "give a folder that `emphasize export` or `emphasize train` wrote."
        ) from error
    version = content.get("format") if isinstance(content, dict) else None
    if isinstance(version, int) and version > newest:
        raise ModelError(
            f"{path} has format {version} and this release reads up to {newest}; upgrade emphasize."
        )
    for key in ("format", *required):
        if not isinstance(version, int) or key not in content:
            raise ModelError(f"{path} has no valid `{key}`; export or copy the folder again.")
    return dict(content)


def read_thresholds(stored: Any) -> Thresholds:
    """The defaults, with what is stored by taste and genre in their place. Raises ValueError."""
    tables = {taste: dict(getattr(DEFAULT_THRESHOLDS, taste)) for taste in ("readers", "presenter")}
    try:
        for taste, genres in stored.items():
            for genre, values in genres.items():
                usual = tables[taste][genre]
                typed = {key: type(getattr(usual, key))(value) for key, value in values.items()}
                tables[taste][genre] = replace(usual, **typed)
    except (AttributeError, KeyError, TypeError) as error:
        raise ValueError(f"`thresholds` has a fault: {first_line(error)}") from error
    return Thresholds(**tables)


def model_folder(name: str) -> Path:
    """The folder that a recipe names."""
    return BUNDLED_MODEL if name == "bundled" else Path(name)


def is_run(folder: Path) -> bool:
    return (folder / RUN_FILE).exists() and not (folder / MANIFEST_FILE).exists()
