"""Scoring with an exported model folder, through ONNX Runtime."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from emphasize.base.cancellation import cancellable, with_checkpoints
from emphasize.base.errors import ModelError, first_line
from emphasize.base.hardware import usable_cores
from emphasize.base.scores import Scores
from emphasize.base.types import Passage
from emphasize.base.words import unwrapped
from emphasize.model.features import word_features
from emphasize.model.manifest import (
    MANIFEST_FILE,
    MODEL_FORMAT,
    NETWORK_FILE,
    TOKENIZER_FILE,
    read_thresholds,
    read_versioned,
)
from emphasize.model.normalization import normalize
from emphasize.model.outputs import Outputs, join_outputs
from emphasize.model.pieces import SMALLEST_WINDOW, PieceCutter, Window
from emphasize.model.providers import choose_providers, count_operators, describe_operators

_MOST_DEFAULT_THREADS = 8


class OnnxScorer:
    """Runs one unpadded window a call, and calls in parallel.

    Dynamic int8 takes its scales from the whole input, so in a padded batch a passage's scores
    would depend on its neighbours.
    """

    def __init__(self, folder: Path, *, threads: int | None = None, gpu: bool = False) -> None:
        manifest = read_versioned(folder / MANIFEST_FILE, MODEL_FORMAT, ["window"])
        window = manifest["window"]
        self._threads = threads or min(usable_cores(), _MOST_DEFAULT_THREADS)
        providers = choose_providers(gpu)
        culprit = MANIFEST_FILE
        try:
            if not isinstance(window, int) or window < SMALLEST_WINDOW:
                raise ValueError(f"`window` must be a whole number from {SMALLEST_WINDOW} up")
            self.thresholds = read_thresholds(manifest.get("thresholds", {}))
            culprit = TOKENIZER_FILE
            self._cutter = PieceCutter((folder / culprit).read_text(encoding="utf-8"), window)
            culprit = NETWORK_FILE
            self._session = _open_session(folder / culprit, providers)
            self._input_names = [node.name for node in self._session.get_inputs()]
            self._run_window(self._cutter.window(("ok",), (0,), "short"))
            if gpu:
                inputs = network_inputs(self._cutter.window(("ok",), (0,), "short"))
                counts = count_operators(folder / culprit, providers, inputs)
                logging.getLogger(__name__).warning(describe_operators(providers[0], counts))
        except Exception as error:  # both libraries raise plain Exception
            raise ModelError(
                f"{folder / culprit} can't be loaded ({first_line(error)}); "
                "export or copy the model again."
            ) from error

    def score(self, passages: Sequence[Passage]) -> list[list[float]]:
        return [list(scores.readers) for scores in self.all_scores(passages)]

    def all_scores(self, passages: Sequence[Passage]) -> list[Scores]:
        if len(self._session.get_outputs()) > 1:  # it has a presenter output, and was trained so
            passages = list(map(unwrapped, passages))
        normalized = [normalize(passage) for passage in with_checkpoints(passages)]
        windows = [self._cutter.windows(passage) for passage in normalized]
        outputs = iter(self._run([window for row in windows for window in row]))
        return [
            join_outputs(passage, row, [next(outputs) for _ in row])
            for passage, row in zip(normalized, windows, strict=True)
        ]

    def _run(self, windows: Sequence[Window]) -> list[Outputs]:
        run_window = cancellable(self._run_window)
        if min(self._threads, len(windows)) <= 1:
            return [run_window(window) for window in windows]
        with ThreadPoolExecutor(self._threads) as pool:
            return list(pool.map(run_window, windows))

    def _run_window(self, window: Window) -> Outputs:
        inputs = network_inputs(window)
        outputs = self._session.run(None, {name: inputs[name] for name in self._input_names})
        return [batch[0] for batch in outputs]


def network_inputs(window: Window) -> dict[str, Any]:
    """An exported network's inputs, each a batch of one."""
    return {
        "piece_ids": np.array([window.piece_ids], dtype=np.int64),
        "piece_words": np.array([window.piece_words], dtype=np.int64),
        "features": word_features(window)[None],
    }


def _open_session(path: Path, providers: list[str]) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4  # failures reach the user as exceptions
    return onnxruntime.InferenceSession(path, options, providers=providers)
