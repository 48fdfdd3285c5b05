"""The one training loop. Accelerate runs it on one CPU or on many GPUs."""

import json
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs
from torch import Tensor, nn
from tqdm import tqdm

from emphasize.model.pieces import Window
from emphasize.research.network.batches import plan_batches
from emphasize.research.network.encoders import WordEncoder
from emphasize.research.training.checkpoint import Checkpoint, Progress
from emphasize.research.training.recipe import BaseRecipe, TrainingRecipe

CHECKPOINT_SECONDS = 180
_LARGEST_GRADIENT_NORM = 1.0


@dataclass(frozen=True)
class Task:
    """What to learn. `loss` gets the network to call and the indexes of a batch's windows."""

    network: nn.Module
    encoder: WordEncoder
    windows: Sequence[Window]
    loss: Callable[[nn.Module, Sequence[int]], Tensor]
    validate: Callable[[], float]  # higher is better


def start(recipe: BaseRecipe) -> Accelerator:
    """Seed the run; call this before making the network."""
    torch.manual_seed(recipe.seed)
    return Accelerator(kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True)])


def autocast(accelerator: Accelerator, recipe: BaseRecipe) -> torch.autocast:
    is_bf16 = recipe.training.precision == "bf16"
    return torch.autocast(accelerator.device.type, torch.bfloat16, enabled=is_bf16)


def fit(accelerator: Accelerator, recipe: BaseRecipe, task: Task, folder: Path) -> Progress:
    """Train, going on from the checkpoint in `folder`, and leave the best epoch's weights."""
    settings = recipe.training
    task.network.to(accelerator.device)
    frozen_states = task.encoder.store_frozen_states(folder.parent / ".frozen", settings.precision)
    network, optimizer = accelerator.prepare(task.network, _optimizer(task, settings))
    identity = json.dumps({"recipe": recipe.model_dump(), "windows": len(task.windows)})
    checkpoint = Checkpoint(folder, identity, task.network, optimizer)
    checkpoint.resume()
    progress = checkpoint.progress
    epoch_steps = len(_epoch_batches(accelerator, recipe, task, 0))
    total_steps = settings.epochs * epoch_steps
    saved_at = time.monotonic()

    def save(is_needed: bool = True) -> None:
        nonlocal saved_at
        progress.seconds += time.monotonic() - saved_at
        saved_at = time.monotonic()
        if accelerator.is_main_process:
            if is_needed:
                checkpoint.save()
            if frozen_states:
                frozen_states.save()

    bar = tqdm(
        desc=folder.name,
        total=total_steps,
        initial=progress.step,
        mininterval=1,
        disable=not accelerator.is_main_process,
    )
    with bar:
        while not _is_finished(progress, settings):
            epoch = len(progress.validation)
            batches = _epoch_batches(accelerator, recipe, task, epoch)
            network.train()
            for indexes in batches[progress.step - epoch * epoch_steps :]:
                # Seeding each step makes a resumed run drop out the same units as an unbroken one.
                torch.manual_seed(hash((recipe.seed, progress.step, accelerator.process_index)))
                for group in optimizer.param_groups:
                    group["lr"] = group["peak"] * _rate_share(settings, progress.step, total_steps)
                with autocast(accelerator, recipe):
                    loss = task.loss(network, indexes)
                accelerator.backward(loss)
                accelerator.clip_grad_norm_(network.parameters(), _LARGEST_GRADIENT_NORM)
                optimizer.step()
                optimizer.zero_grad()
                progress.step += 1
                bar.update()
                if time.monotonic() - saved_at > CHECKPOINT_SECONDS:
                    save()
            with autocast(accelerator, recipe):
                progress.validation.append(_agreed(accelerator, task.validate()))
            if any(progress.validation):
                bar.set_postfix(validation=" ".join(f"{v:.3f}" for v in progress.validation))
            if progress.best_epoch == epoch + 1:
                checkpoint.keep_as_best()
            save(is_needed=not _is_finished(progress, settings))
    checkpoint.restore_best()
    return progress


def _optimizer(task: Task, settings: TrainingRecipe) -> torch.optim.Optimizer:
    pretrained = set(task.encoder.backbone.parameters())
    groups: dict[tuple[float, float], list[nn.Parameter]] = {}
    for weight in task.network.parameters():
        if weight.requires_grad:
            rate = settings.encoder_rate if weight in pretrained else settings.head_rate
            decay = settings.weight_decay if weight.ndim > 1 else 0.0
            groups.setdefault((rate, decay), []).append(weight)
    optimizer = torch.optim.SGD if settings.optimizer == "sgd" else torch.optim.AdamW
    return optimizer(
        [
            {"params": weights, "peak": rate, "weight_decay": decay}
            for (rate, decay), weights in groups.items()
        ],
        fused=True,
    )


def _epoch_batches(
    accelerator: Accelerator, recipe: BaseRecipe, task: Task, epoch: int
) -> list[list[int]]:
    """This process's batches. The list wraps round, so that all processes take as many steps."""
    batches = plan_batches(task.windows, recipe.training, random.Random(f"{recipe.seed}/{epoch}"))
    firsts = range(0, len(batches), accelerator.num_processes)
    return [batches[(first + accelerator.process_index) % len(batches)] for first in firsts]


def _rate_share(settings: TrainingRecipe, step: int, total_steps: int) -> float:
    if settings.schedule == "constant":
        return 1.0
    warmup_steps = max(1.0, settings.warmup * total_steps)
    return min(
        1.0, (step + 1) / warmup_steps, (total_steps - step) / max(1, total_steps - warmup_steps)
    )


def _is_finished(progress: Progress, settings: TrainingRecipe) -> bool:
    epochs = len(progress.validation)
    is_stale = epochs and settings.patience and epochs - progress.best_epoch >= settings.patience
    return epochs >= settings.epochs or bool(is_stale)


def _agreed(accelerator: Accelerator, score: float) -> float:
    """One value for all processes, so that they stop together."""
    mean: Any = accelerator.reduce(torch.tensor(score, device=accelerator.device), "mean")
    return round(float(mean), 6)
