"""Embeddings in int8, as an exported model stores them."""

import torch
from torch import Tensor


def int8_rows(rows: Tensor) -> tuple[Tensor, Tensor]:
    """Levels and a scale for each row; ONNX Runtime's quantiser would use one for all rows."""
    scales = rows.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
    return (rows / scales).round().to(torch.int8), scales
