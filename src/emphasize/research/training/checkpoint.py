"""All that a killed run needs to go on, in one safetensors file that is replaced atomically."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from emphasize.base.atomic import atomic_path
from emphasize.base.errors import ModelError, first_line

CHECKPOINT_FORMAT = 1
CHECKPOINT_FILE = "checkpoint.safetensors"


@dataclass
class Progress:
    step: int = 0
    seconds: float = 0.0
    validation: list[float] = field(default_factory=list)  # one score a finished epoch

    @property
    def best_epoch(self) -> int:
        """Counted from 1. The latest wins a tie, so with no validation data it is the last."""
        epochs = range(1, len(self.validation) + 1)
        return max(epochs, key=lambda epoch: (self.validation[epoch - 1], epoch), default=0)


class Checkpoint:
    def __init__(
        self, folder: Path, identity: str, network: nn.Module, optimizer: torch.optim.Optimizer
    ) -> None:
        """A checkpoint is taken up only by a run of the same `identity`."""
        self.path = folder / CHECKPOINT_FILE
        self.progress = Progress()
        self._identity = identity
        self._optimizer = optimizer
        self._weights = {
            name: weight.data for name, weight in network.named_parameters() if weight.requires_grad
        }
        self._best: dict[str, Tensor] = {}

    def keep_as_best(self) -> None:
        self._best = {name: weight.to("cpu", copy=True) for name, weight in self._weights.items()}

    def restore_best(self) -> None:
        for name, weight in self._best.items():
            self._weights[name].copy_(weight)

    def save(self) -> None:
        groups = {"weights": self._weights, "best": self._best}
        groups |= {str(i): state for i, state in self._optimizer.state_dict()["state"].items()}
        tensors = {
            f"{group}/{name}": tensor.contiguous()
            for group, members in groups.items()
            for name, tensor in members.items()
        }
        metadata = {
            "format": str(CHECKPOINT_FORMAT),
            "identity": self._identity,
            "progress": json.dumps(asdict(self.progress)),
        }
        with atomic_path(self.path) as partial:
            save_file(tensors, partial, metadata)

    def resume(self) -> None:
        """Take up the saved state, if there is one."""
        if not self.path.exists():
            return
        metadata, groups = self._read()
        if metadata.get("format") != str(CHECKPOINT_FORMAT):
            raise ModelError(f"{self.path} comes from a newer release; upgrade emphasize.")
        if not _same_settings(json.loads(metadata["identity"]), json.loads(self._identity)):
            raise ModelError(
                f"{self.path} was made with another recipe or other data; "
                "restore them, or delete the checkpoint to start again."
            )
        for name, weight in groups.pop("weights").items():
            self._weights[name].copy_(weight)
        self._best = groups.pop("best", {})
        state = {int(index): members for index, members in groups.items()}
        self._optimizer.load_state_dict(self._optimizer.state_dict() | {"state": state})
        self.progress = Progress(**json.loads(metadata["progress"]))

    def _read(self) -> tuple[dict[str, str], dict[str, dict[str, Tensor]]]:
        groups: dict[str, dict[str, Tensor]] = {}
        try:
            with safe_open(self.path, "pt") as saved:
                for key in saved.keys():  # noqa: SIM118 (not a dict)
                    group, name = key.split("/", 1)
                    groups.setdefault(group, {})[name] = saved.get_tensor(key).clone()
                return saved.metadata() or {}, groups
        except (OSError, SafetensorError) as error:
            raise ModelError(
                f"{self.path} can't be read ({first_line(error)}); delete it to start again."
            ) from error


def _same_settings(saved: object, current: object) -> bool:
    """Keys that a later release adds to recipes don't count as a difference."""
    if isinstance(saved, dict) and isinstance(current, dict):
        return all(_same_settings(value, current.get(key)) for key, value in saved.items())
    return saved == current
