"""A trained network as an int8 ONNX graph that scores one unpadded window."""

import copy
import logging
import re
import warnings
from pathlib import Path
from typing import Any

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from emphasize.model.outputs import OUTPUT_NAMES
from emphasize.model.pieces import Window
from emphasize.model.runtime import network_inputs
from emphasize.research.network.batches import Batch, Pieces
from emphasize.research.network.network import Network
from emphasize.research.network.rounding import int8_rows
from emphasize.research.trees.trees import Trees, word_vectors

_OPSET = 17
# These layers are small, and rounding them would tie or swap the best words.
_EXACT_LAYERS = "/feature_embedding/|/head/(dense|output)/|/(word_output|span_head|trees)/"
# Their attention is the plain scaled dot product that ONNX Runtime's fused operator computes.
_FUSABLE_ATTENTION = ("BertSelfAttention", "RobertaSelfAttention", "ElectraSelfAttention")


def write_graph(network: Network, trees: Trees | None, sample: Window, path: Path) -> None:
    inputs = {name: torch.from_numpy(array) for name, array in network_inputs(sample).items()}
    outputs = OUTPUT_NAMES if network.presenter else OUTPUT_NAMES[:1]
    lengths = {"piece_ids": "P", "piece_words": "P"} | dict.fromkeys(("features", *outputs), "W")
    with warnings.catch_warnings(action="ignore"):
        # The tracing exporter, because the newer one fixes an LSTM's length to the sample's.
        torch.onnx.export(
            _OneWindow(for_inference(network), trees).eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes={name: {1: length} for name, length in lengths.items()},
            opset_version=_OPSET,
            dynamo=False,
        )
    _quantize(path)
    _shrink(path)


def _quantize(path: Path) -> None:
    graph = onnx.load(path)
    exact = [n.name for n in graph.graph.node if re.search(_EXACT_LAYERS, n.name)]
    logging.disable(logging.WARNING)
    try:
        quantize_dynamic(
            graph,
            path,
            op_types_to_quantize=["MatMul", "Attention", "LSTM"],
            nodes_to_exclude=exact,
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,  # full-range products overflow on processors without VNNI
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
        )
    finally:
        logging.disable(logging.NOTSET)


def _shrink(path: Path) -> None:
    """Drop shape notes, and number the inner values, whose traced names outweigh the trees."""
    model = onnx.load(path)
    graph = model.graph
    del graph.value_info[:]
    names = {"": ""} | {v.name: v.name for v in (*graph.input, *graph.output, *graph.initializer)}
    for node in graph.node:
        node.name = ""
        for values in (node.input, node.output):
            values[:] = [names.setdefault(name, str(len(names))) for name in values]
    onnx.save(model, path)


def for_inference(network: Network) -> Network:
    shared: dict[int, Any] = {id(network.encoder.cutter): network.encoder.cutter}
    network = copy.deepcopy(network, shared)
    for name, module in list(network.named_modules()):
        if isinstance(module, nn.Embedding):
            network.set_submodule(name, _Int8Embedding(module))
        elif type(module).__name__ in _FUSABLE_ATTENTION:
            network.set_submodule(name, _FusedAttention(module))
    return network.requires_grad_(False)


class _OneWindow(nn.Module):
    def __init__(self, network: Network, trees: Trees | None) -> None:
        super().__init__()
        self.network = network
        self.trees = trees

    def forward(self, piece_ids: Tensor, piece_words: Tensor, features: Tensor) -> list[Tensor]:
        unused = features[..., 0]
        pieces = Pieces(piece_ids, piece_words, None, torch.ones_like(unused, dtype=torch.bool))
        scores, *presenter = self.network.outputs(Batch(pieces, features, unused, unused, unused))
        if self.trees:
            embedded = self.network.piece_embedding(piece_ids[0])
            vectors = word_vectors(embedded, piece_words[0], features[0])
            scores = self.trees(scores[0], vectors, features[0])[None]
        return [scores, *presenter]


class _Int8Embedding(nn.Module):
    def __init__(self, embedding: nn.Embedding) -> None:
        super().__init__()
        levels, scales = int8_rows(embedding.weight.detach())
        self.scales = nn.Buffer(scales)
        self.levels = nn.Buffer(levels)

    def forward(self, ids: Tensor) -> Tensor:
        return self.levels[ids].float() * self.scales[ids]


class _FusedAttention(nn.Module):
    def __init__(self, attention: Any) -> None:
        super().__init__()
        projections = (attention.query, attention.key, attention.value)
        self.weight = nn.Parameter(torch.cat([part.weight for part in projections]).T.contiguous())
        self.bias = nn.Parameter(torch.cat([part.bias for part in projections]))
        self._heads: int = attention.num_attention_heads

    def forward(self, states: Tensor, *_: Any, **__: Any) -> tuple[Tensor, None]:
        return _Attention.apply(states, self.weight, self.bias, self._heads), None  # type: ignore[no-untyped-call]


class _Attention(torch.autograd.Function):
    @staticmethod
    def forward(_: Any, states: Tensor, weight: Tensor, bias: Tensor, heads: int) -> Tensor:
        parts = (states @ weight + bias).unflatten(-1, (3, heads, -1)).permute(2, 0, 3, 1, 4)
        return nn.functional.scaled_dot_product_attention(*parts).transpose(1, 2).flatten(2)

    @staticmethod
    def symbolic(graph: Any, states: Any, weight: Any, bias: Any, heads: int) -> Any:
        node = graph.op("com.microsoft::Attention", states, weight, bias, num_heads_i=heads)
        return node.setType(states.type())
