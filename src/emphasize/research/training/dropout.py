"""Dropout that is quick on a CPU, where torch's own takes a quarter of a training step."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional
from torch.overrides import TorchFunctionMode

_LEVELS = 2**16


class QuickDropout(TorchFunctionMode):
    """Inside this context every dropout, a pretrained encoder's too, is `dropout` below."""

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        return (dropout if func is functional.dropout else func)(*args, **kwargs or {})


def dropout(states: Tensor, p: float, training: bool = True, inplace: bool = False) -> Tensor:
    """Decides four units with each 64-bit draw, where torch makes a draw for each."""
    if not training or not 0 < p < 1 or states.device.type != "cpu":
        return functional.dropout(states, p, training, inplace)
    draws = torch.empty(states.numel() // 4 + 1, dtype=torch.int64).random_(-(2**63), None)
    levels = draws.view(torch.int16)[: states.numel()].view(states.shape)
    is_kept = levels >= round(p * _LEVELS) - _LEVELS // 2
    return states * is_kept.view(torch.uint8).to(states.dtype) * (1 / (1 - p))
