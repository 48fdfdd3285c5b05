"""Results to stdout, everything else to stderr, and users' text never as terminal commands."""

import json
import re
import sys
from collections.abc import Sequence
from typing import Any

from emphasize.engine.wording import unmatched_reason

# Control characters, and those that reorder the text around them.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The same length as `text`, so that spans still fit."""
    return _CONTROLS.sub(lambda found: " " if found[0] == "\r" else "\ufffd", text)


def say(text: str) -> None:
    print(printable(text))


def warn(text: str) -> None:
    print(printable(text).replace("\n", " "), file=sys.stderr)


def say_json(value: Any, indent: int | None = None) -> None:
    print(json.dumps(value, indent=indent))


def warn_of_unmatched(terms: Sequence[str]) -> None:
    if terms:
        warn(f"Warning: {unmatched_reason(terms)}.")
