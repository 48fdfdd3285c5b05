"""Picks the words worth emphasising in slides and short text, and marks them in your files."""

import os
from typing import TYPE_CHECKING, Any

from emphasize.base.errors import EmphasizeError
from emphasize.base.types import Span, Style, Word
from emphasize.engine.prediction import Prediction
from emphasize.engine.report import Phrase, Report
from emphasize.formats.notices import Location, Notice, NoticeCode

if TYPE_CHECKING:
    from emphasize.engine.emphasizer import Emphasizer

# ONNX Runtime 1.29 and later stores a device id and reports to its maker, unless this is set when
# it is imported. Every module and worker of ours passes here first.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

__version__ = "0.1.0"
__all__ = [
    "EmphasizeError",
    "Emphasizer",
    "Location",
    "Notice",
    "NoticeCode",
    "Phrase",
    "Prediction",
    "Report",
    "Span",
    "Style",
    "Word",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `emphasize --help` needs no model library.
    if name != "Emphasizer":
        raise AttributeError(f"module 'emphasize' has no attribute {name!r}")
    from emphasize.engine.emphasizer import Emphasizer

    return Emphasizer
