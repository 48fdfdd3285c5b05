"""A finished run's folder: a versioned record, weights, and the encoder's shape. No pickles."""

import json
from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from safetensors.torch import load_model, save_model
from torch import nn

from emphasize.atomic import atomic_path, write_text
from emphasize.errors import ModelError, first_line
from emphasize.manifest import RUN_FILE, RUN_FORMAT, read_versioned

WEIGHTS_FILE = "weights.safetensors"


def save_run(folder: Path, network: nn.Module, record: dict[str, Any]) -> None:
    """The record goes last: its presence marks the run as finished."""
    with atomic_path(folder / WEIGHTS_FILE) as partial:
        save_model(network, str(partial))
    write_text(folder / RUN_FILE, json.dumps({"format": RUN_FORMAT, **record}, indent=2) + "\n")


def read_run(folder: Path) -> dict[str, Any]:
    return read_versioned(folder / RUN_FILE, RUN_FORMAT, required=("recipe",))


def load_weights(network: nn.Module, folder: Path) -> None:
    try:
        load_model(network, folder / WEIGHTS_FILE)
    except (OSError, RuntimeError, SafetensorError) as error:
        raise ModelError(
            f"{folder / WEIGHTS_FILE} can't be loaded ({first_line(error)}); "
            "copy the run again or retrain it."
        ) from error
