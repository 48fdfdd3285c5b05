"""From what a user names as the model to a Scorer."""

from collections.abc import Sequence
from pathlib import Path

from emphasize.base.errors import ModelError, needs_extra
from emphasize.base.types import Scorer
from emphasize.model.ensemble import Ensemble
from emphasize.model.manifest import (
    BUNDLED_MODEL,
    MANIFEST_FILE,
    MODEL_FORMAT,
    RUN_FILE,
    RUN_FORMAT,
    is_run,
    read_versioned,
)
from emphasize.model.runtime import OnnxScorer


def load_scorer(
    models: Sequence[Path] = (),
    *,
    threads: int | None = None,
    weighted: bool = False,
    gpu: bool = False,
) -> Scorer:
    """The bundled model, one exported folder or training run, or the mean of several.

    A `weighted` mean weighs each member by its score on its own validation split.
    """
    members = [_load_one(folder, threads, gpu) for folder in models or [BUNDLED_MODEL]]
    if len(members) == 1:
        return members[0]
    return Ensemble(members, [_weight(folder) for folder in models] if weighted else None)


def _load_one(folder: Path, threads: int | None, gpu: bool) -> Scorer:
    if not is_run(folder):
        return OnnxScorer(folder, threads=threads, gpu=gpu)
    with needs_extra("train"):
        from emphasize.research.network.scorer import TorchScorer
    return TorchScorer.load(folder, threads=threads, gpu=gpu)


def _weight(folder: Path) -> float:
    name, version = (RUN_FILE, RUN_FORMAT) if is_run(folder) else (MANIFEST_FILE, MODEL_FORMAT)
    score = read_versioned(folder / name, version).get("validation_score")
    if not isinstance(score, int | float) or not score > 0:
        raise ModelError(
            f"{folder} has no validation score to weigh it by; leave out --weighted for the plain "
            "mean, or train it again with `--set data.validation_share=0.1`."
        )
    return score
