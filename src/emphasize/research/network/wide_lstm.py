"""LSTMs over wide inputs, in a form that trains quickly on a CPU.

There, torch's kernel spends most of a small batch's time on rearranging its weights. Here the input
weights and their gradients are each one large product, and only the recurrence runs step by step.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn


def run_lstms(lstms: Sequence[Any], inputs: Sequence[Tensor]) -> list[Tensor]:
    """What each one-layer `nn.LSTM` gives for its own [B, T, width]."""
    gates = torch.stack(
        [
            nn.functional.linear(rows, lstm.weight_ih_l0, lstm.bias_ih_l0 + lstm.bias_hh_l0)
            for lstm, rows in zip(lstms, inputs, strict=True)
        ]
    )
    weights = torch.stack([lstm.weight_hh_l0 for lstm in lstms]).to(gates.dtype)
    with torch.autocast("cpu", enabled=False):
        outputs = _Recurrence.apply(gates.permute(2, 0, 1, 3), weights)  # type: ignore[no-untyped-call]
    return list(outputs.permute(1, 2, 0, 3))


class _Recurrence(torch.autograd.Function):
    """[T, LSTMs, B, 4 * units] of gate inputs to [T, LSTMs, B, units]."""

    @staticmethod
    def forward(context: Any, gates: Tensor, weights: Tensor) -> Tensor:
        steps, count, batch, _ = gates.shape
        cells, outputs = torch.zeros(2, steps + 1, count, batch, weights.shape[-1])
        gates = gates.to(torch.float32, memory_format=torch.contiguous_format, copy=True)
        write, forget, candidate, show = gates.chunk(4, -1)
        transposed = weights.mT.contiguous()
        for t in range(steps):
            gates[t] += outputs[t].to(weights.dtype) @ transposed
            cells[t + 1] = (
                forget[t].sigmoid_() * cells[t] + write[t].sigmoid_() * candidate[t].tanh_()
            )
            outputs[t + 1] = show[t].sigmoid_() * cells[t + 1].tanh()
        context.save_for_backward(gates, cells, outputs, weights)
        states: Tensor = outputs[1:].clone()
        return states

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, Tensor]:
        gates, cells, outputs, weights = context.saved_tensors
        write, forget, candidate, show = gates.chunk(4, -1)
        squashed = cells[1:].tanh()
        through_output = show * (1 - squashed**2)
        slopes = (
            candidate * write * (1 - write),
            cells[:-1] * forget * (1 - forget),
            write * (1 - candidate**2),
            squashed * show * (1 - show),
        )
        by_gate = torch.cat(slopes, dim=-1)
        by_cell = by_output = torch.zeros_like(cells[0])
        for t in reversed(range(len(gates))):
            by_output = by_output + gradients[0][t]
            by_cell = by_cell + by_output * through_output[t]
            by_gate[t] *= torch.cat([by_cell, by_cell, by_cell, by_output], dim=-1)
            by_cell, by_output = by_cell * forget[t], by_gate[t].to(weights.dtype) @ weights
        by_gate, previous = by_gate.to(weights.dtype), outputs[:-1].to(weights.dtype)
        return by_gate, torch.einsum("tlbg,tlbu->lgu", by_gate, previous)
