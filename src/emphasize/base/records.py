"""One line of JSONL that holds a passage, as `batch`, `train` and `evaluate` read it."""

import json
import math
from typing import Any

from emphasize.base.types import GENRES, Genre, Span


def parse_record(line: str) -> dict[str, Any]:
    """Raises ValueError with the cause, as do the others here."""
    try:
        record = json.loads(line, parse_constant=_finite, parse_float=_finite)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"it is not JSON: {getattr(error, 'msg', error)}") from error
    if not isinstance(record, dict):
        raise ValueError("it is not a JSON object")
    return record


def record_line(record: dict[str, Any]) -> bytes:
    # Half a surrogate pair has no UTF-8 form, and its backslash escape is JSON's own.
    return json.dumps(record, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"


def text_of(record: dict[str, Any]) -> str:
    lines = record.get("lines") if "text" not in record else [record["text"]]
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise ValueError('it has no "text" string')
    return "\n".join(lines)


def kind_of(record: dict[str, Any]) -> Genre | None:
    kind: Genre | None = record.get("kind")
    if kind not in (None, *GENRES):
        raise ValueError('its "kind" is none of "slide", "short" and "caption"')
    return kind


def spans_of(value: object, text: str) -> list[Span]:
    """Spans from their JSON form, in order."""
    if not isinstance(value, list) or not all(isinstance(span, dict) for span in value):
        raise ValueError('spans must be a list of {"start": ..., "end": ...}')
    spans = [Span(span.get("start"), span.get("end")) for span in value]
    for span in spans:
        are_indexes = type(span.start) is int and type(span.end) is int
        if not are_indexes or not 0 <= span.start < span.end <= len(text):
            raise ValueError(
                f"{span.start!r} to {span.end!r} is no span of a text of {len(text)} characters"
            )
    return sorted(spans)


def _finite(spelling: str) -> float:
    """JSON can't hold any other number, so a record with one couldn't be written back."""
    if not math.isfinite(value := float(spelling)):
        raise ValueError(f"{spelling} is out of range")
    return value
