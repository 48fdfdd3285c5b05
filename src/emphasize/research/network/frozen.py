"""A store of frozen layers' outputs, so that epochs and runs compute each of them once."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor

from emphasize.base.atomic import atomic_path
from emphasize.model.pieces import Window
from emphasize.research.network.batches import Pieces, pad


class FrozenStates:
    def __init__(self, folder: Path, identity: str) -> None:
        """`identity` must differ whenever the same pieces would give other states."""
        self._path = folder / f"{_digest(identity)}.safetensors"
        self._states: dict[str, Tensor] = {}
        with suppress(OSError, SafetensorError):
            self._states = load_file(self._path)
        self._saved_count = len(self._states)

    def fetch(self, pieces: Pieces, compute: Callable[[Pieces], Tensor]) -> Tensor:
        """What `compute` gives for these pieces: [B, P, ...]."""
        keys = [_key(window) for window in pieces.windows]
        missing = {
            key: window
            for key, window in zip(keys, pieces.windows, strict=True)
            if key not in self._states
        }
        if missing:
            self._add(list(missing.values()), compute, pieces)
        return pad([self._states[key] for key in keys]).to(pieces.ids.device)

    def save(self) -> None:
        if len(self._states) > self._saved_count:
            with atomic_path(self._path) as partial:
                save_file(self._states, partial)
            self._saved_count = len(self._states)

    def _add(
        self, windows: Sequence[Window], compute: Callable[[Pieces], Tensor], like: Pieces
    ) -> None:
        computed = compute(Pieces.of(windows, like.ids.device)).cpu()
        for window, states in zip(windows, computed, strict=True):
            self._states[_key(window)] = states[: len(window.piece_ids)].clone()


def _key(window: Window) -> str:
    return _digest(repr((window.piece_ids, window.words)))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]
