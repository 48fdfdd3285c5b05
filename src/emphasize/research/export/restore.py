"""From an exported model folder back to a network's weights, so that training can go on.

Rounding to int8 is not undone: the network scores about as the file does, less any trees.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from emphasize.base.errors import ModelError, first_line
from emphasize.base.words import split_passage
from emphasize.model.manifest import NETWORK_FILE
from emphasize.research.export.onnx_graph import for_inference
from emphasize.research.network.network import Network
from emphasize.research.network.scorer import TorchScorer

_NAMELESS = re.compile(r"onnx::(?:MatMul|LSTM)_(\d+)(?:_quantized)?")
_PROJECTIONS = ("query", "key", "value")


def restore_weights(network: Network, folder: Path, has_presenter: bool) -> None:
    """Without `has_presenter`, the network's presenter head keeps the weights that it has."""
    try:
        stored = _StoredWeights(onnx.load(folder / NETWORK_FILE).graph)
        state = dict(stored.named())
        matrices = stored.matrices()
        for name, layer in _layers_in_running_order(network):
            if has_presenter or not name.startswith("presenter."):
                state |= {f"{name}.{key}": value for key, value in _read(layer, matrices).items()}
        network.load_state_dict(state, strict=False)
    except Exception as error:  # protobuf, numpy and torch each have their own
        raise ModelError(
            f"{folder} doesn't fit this recipe ({first_line(error)}); "
            "keep the encoder, features and heads of the recipe that made it."
        ) from error


class _StoredWeights:
    def __init__(self, graph: Any) -> None:
        self._random = np.random.default_rng(0)
        self._arrays = {each.name: numpy_helper.to_array(each) for each in graph.initializer}

    def named(self) -> Iterator[tuple[str, Tensor]]:
        """The weights that still have the name of their place in the network."""
        for key in self._arrays:
            owner, _, leaf = key.removeprefix("network.").rpartition(".")
            if leaf == "levels":
                scales = self._value(key.removesuffix("levels") + "scales")
                yield f"{owner}.weight", self._value(key) * scales
            elif owner.endswith("attention.self") and leaf in ("weight_quantized", "bias"):
                parts = self._value(key).t().chunk(len(_PROJECTIONS))
                for projection, part in zip(_PROJECTIONS, parts, strict=True):
                    yield f"{owner}.{projection}.{leaf.removesuffix('_quantized')}", part
            elif key.startswith("network."):
                yield f"{owner}.{leaf}", self._value(key)

    def matrices(self) -> Iterator[Tensor]:
        """Those that the exporter transposed, and so left nameless, in their order of use."""
        numbered = sorted((int(m[1]), m[0]) for m in map(_NAMELESS.fullmatch, self._arrays) if m)
        return (self._value(name) for _, name in numbered)

    def _value(self, name: str) -> Tensor:
        values = self._arrays[name].astype(np.float32)
        if (stem := name.removesuffix("_quantized")) != name:
            # Anywhere within its step. From the middle, the next export would round a short
            # training's changes away. The largest stay put, since they set the step.
            levels = values - self._arrays[f"{stem}_zero_point"]
            is_inner = abs(levels) < abs(levels).max()
            levels += is_inner * self._random.uniform(-0.5, 0.5, levels.shape).astype(np.float32)
            values = levels * self._arrays[f"{stem}_scale"]
        return torch.from_numpy(values)


def _layers_in_running_order(network: Network) -> list[tuple[str, nn.Module]]:
    copy, layers = for_inference(network), []
    for name, module in copy.named_modules():
        if isinstance(module, nn.Linear | nn.LSTM):
            module.register_forward_hook(lambda layer, *_, n=name: layers.append((n, layer)))
    TorchScorer(copy).score([split_passage("Go on")])
    return layers


def _read(layer: nn.Module, matrices: Iterator[Tensor]) -> dict[str, Tensor]:
    if isinstance(layer, nn.Linear):
        return {"weight": next(matrices).T}
    inputs, recurrent, biases = (next(matrices)[0] for _ in range(3))
    parts = (inputs.T, recurrent.T, *biases.chunk(2))
    names = ("weight_ih_l0", "weight_hh_l0", "bias_ih_l0", "bias_hh_l0")
    return dict(zip(names, map(_in_torch_gate_order, parts), strict=True))


def _in_torch_gate_order(gates: Tensor) -> Tensor:
    write, show, forget, candidate = gates.chunk(4)
    return torch.cat([write, forget, candidate, show])
