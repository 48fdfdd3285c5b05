"""The versioned files that describe a model folder or a training run."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from emphasize.base.errors import ModelError, first_line

MODEL_FORMAT = 1
RUN_FORMAT = 1
MANIFEST_FILE = "model.json"
NETWORK_FILE = "model.onnx"
TOKENIZER_FILE = "tokenizer.json"
RUN_FILE = "run.json"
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
