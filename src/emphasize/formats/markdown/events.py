"""pyromark's events, flattened, with positions as string indexes."""

import re
from typing import Any, NamedTuple

import numpy as np
import pyromark

# Without its front matter and maths options, which swallow prose: see `dialects` and `masks`.
_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
)


class Event(NamedTuple):
    kind: str  # "Start", "End", "Text", "Code", "SoftBreak" and so on
    tag: str  # of what starts or ends: "Paragraph", "Strong"
    detail: Any  # a text's content, a heading's level, a link's target
    start: int
    end: int


def parse(text: str) -> list[Event]:
    text = re.sub("[\ud800-\udfff]", "\ufffd", re.sub(r"\r(?!\n)", "\n", text))
    indexes: Any = range(len(text) + 1)
    if not text.isascii():
        begins_character = np.frombuffer(text.encode(), np.uint8) & 0xC0 != 0x80
        indexes = np.concatenate([[0], begins_character.cumsum()]).data
    events = []
    for event, place in pyromark.events_with_range(text, options=_OPTIONS):
        kind, detail = _unpacked(event)
        tag, detail = _unpacked(detail) if kind in ("Start", "End") else ("", detail)
        events.append(Event(kind, tag, detail, indexes[place["start"]], indexes[place["end"]]))
    return events


def _unpacked(value: Any) -> tuple[str, Any]:
    return (value, None) if isinstance(value, str) else next(iter(value.items()))
