"""A finished run's folder: a versioned record, weights, and the encoder's shape. No pickles."""

import json
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from safetensors import SafetensorError
from safetensors.torch import load_model, save_model
from torch import nn

from emphasize.base.atomic import atomic_path, write_text
from emphasize.base.errors import ModelError, first_line
from emphasize.base.hardware import describe_processor
from emphasize.model.manifest import RUN_FILE, RUN_FORMAT, read_versioned
from emphasize.research.network.encoders import WordEncoder
from emphasize.research.training.checkpoint import CHECKPOINT_FILE, Progress
from emphasize.research.training.recipe import BaseRecipe

WEIGHTS_FILE = "weights.safetensors"
TREES_FILE = "trees.safetensors"


def describe_run(
    accelerator: Accelerator, recipe: BaseRecipe, progress: Progress
) -> dict[str, Any]:
    on_gpu = accelerator.device.type == "cuda"
    hardware = torch.cuda.get_device_name() if on_gpu else describe_processor()
    return {
        "seed": recipe.seed,
        "epochs": len(progress.validation),
        "best_epoch": progress.best_epoch,
        "validation": progress.validation,
        "validation_score": max(progress.validation, default=0.0),
        "hardware": hardware,
        "processes": accelerator.num_processes,
        "minutes": round(progress.seconds / 60, 1),
        "recipe": recipe.model_dump(exclude_none=True),
    }


def save_run(
    folder: Path, network: nn.Module, encoder: WordEncoder, record: dict[str, Any]
) -> None:
    """The record goes last: its presence marks the run as finished."""
    save_weights(network, folder)
    encoder.save(folder)
    write_text(folder / RUN_FILE, json.dumps({"format": RUN_FORMAT, **record}, indent=2) + "\n")
    (folder / CHECKPOINT_FILE).unlink(missing_ok=True)


def read_run(folder: Path) -> dict[str, Any]:
    return read_versioned(folder / RUN_FILE, RUN_FORMAT, required=("recipe",))


def save_weights(module: nn.Module, folder: Path, name: str = WEIGHTS_FILE) -> None:
    with atomic_path(folder / name) as partial:
        save_model(module, str(partial))


def load_weights(module: nn.Module, folder: Path, name: str = WEIGHTS_FILE) -> None:
    try:
        load_model(module, folder / name)
    except (OSError, RuntimeError, SafetensorError) as error:
        raise ModelError(
            f"{folder / name} can't be loaded ({first_line(error)}); "
            "copy the run again or retrain it."
        ) from error
