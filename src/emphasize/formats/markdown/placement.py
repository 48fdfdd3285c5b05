"""Putting markup into Markdown safely: insert, parse again, compare."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from emphasize.base.decoding import insert
from emphasize.base.types import Span
from emphasize.formats.markdown.events import Event, parse
from emphasize.formats.markdown.masks import INLINE_SYNTAX
from emphasize.formats.source import Mark, insertions

Marks = dict[int, list[Mark]]  # by phrase

# Hunting for unsafe phrases stops after parsing this much, to keep hostile text linear.
_MOST_CHARACTERS_REPARSED = 5_000_000
_PLAIN_NEIGHBOURS = frozenset("\"'(),.:;!?[]/-–—“”‘’")


def place(
    source: str, phrases: Sequence[Sequence[Span]], delimiter: str | None, tags: tuple[str, str]
) -> Marks:
    """Marks for those phrases that can take them: the delimiter where it works, else the tags."""
    if not any(phrases):
        return {}
    events = parse(source)
    blocks = _top_level_blocks(source, events)
    headings = [Span(e.start, e.end) for e in events if e.kind == "Start" and e.tag == "Heading"]

    def mark(span: Span) -> Mark:
        fits = delimiter and _delimiter_fits(source, span)
        return Mark(span.start, span.end, *((delimiter, delimiter) if delimiter and fits else tags))

    by_block: dict[int, Marks] = defaultdict(dict)
    for index, spans in enumerate(phrases):
        if spans and (block := _containing(blocks, spans[0])) is not None:
            by_block[block][index] = [mark(span) for span in spans]
    placed: Marks = {}
    for block, wanted in by_block.items():
        placed |= _Trial(source, blocks[block], tags).settle(wanted)
    # A tag in a heading would change the heading's anchor.
    placed = {
        index: marks
        for index, marks in placed.items()
        if _containing(headings, phrases[index][0]) is None
        or all(mark.opening == delimiter for mark in marks)
    }
    return _Trial(source, Span(0, len(source)), tags, events).settle(placed)


class _Trial:
    """Tries marks on one stretch of the source."""

    def __init__(
        self, source: str, stretch: Span, tags: tuple[str, str], events: list[Event] | None = None
    ) -> None:
        self._text, self._offset, self._tags = (
            source[stretch.start : stretch.end],
            stretch.start,
            tags,
        )
        self._expected = _meaning(self._text, events or parse(self._text))
        self._tries_left = 2 + _MOST_CHARACTERS_REPARSED // len(self._text)

    def settle(self, wanted: Marks, accepted: Mapping[int, list[Mark]] = {}) -> Marks:
        """Those of `wanted` that are safe beside `accepted`, found by halving."""
        if self._tries_left <= 0:
            return {}
        if self._is_safe({**accepted, **wanted}):
            return wanted
        if len(wanted) == 1:
            ((index, marks),) = wanted.items()
            tagged = {index: [Mark(mark.start, mark.end, *self._tags) for mark in marks]}
            return tagged if self._is_safe({**accepted, **tagged}) else {}
        entries = list(wanted.items())
        first = self.settle(dict(entries[: len(entries) // 2]), accepted)
        return first | self.settle(dict(entries[len(entries) // 2 :]), {**accepted, **first})

    def _is_safe(self, marks: Marks) -> bool:
        """Whether each mark parses as meant, and everything else as before."""
        self._tries_left -= 1
        local = sorted(
            replace(mark, start=mark.start - self._offset, end=mark.end - self._offset)
            for row in marks.values()
            for mark in row
        )
        marked = insert(self._text, insertions(local))
        ours, shift = set(), 0
        for mark in local:
            start = mark.start + shift
            shift += len(mark.opening) + len(mark.closing)
            end = mark.end + shift
            if mark.opening.startswith("<"):
                ours.add(("InlineHtml", "", start, start + len(mark.opening)))
                ours.add(("InlineHtml", "", end - len(mark.closing), end))
            else:
                tag = "Strong" if mark.opening == "**" else "Emphasis"
                ours |= {("Start", tag, start, end), ("End", tag, start, end)}
        events = parse(marked)
        others = [e for e in events if (e.kind, e.tag, e.start, e.end) not in ours]
        return len(events) - len(others) == len(ours) and _meaning(marked, others) == self._expected


def _meaning(text: str, events: Sequence[Event]) -> list[Any]:
    """What must not change: the structure, the text, and what is read as deck syntax."""
    meaning: list[Any] = [found[0] for found in INLINE_SYNTAX.finditer(text) if not found["code"]]
    for is_text, members in groupby(events, lambda event: event.kind == "Text"):
        run = list(members)
        meaning += ["".join(e.detail for e in run)] if is_text else [e[:3] for e in run]
    return meaning


def _delimiter_fits(source: str, span: Span) -> bool:
    """Stricter than CommonMark's flanking rules, since renderers differ at their edges."""
    edges = (
        (source[span.start], source[max(0, span.start - 1) : span.start]),
        (source[span.end - 1], source[span.end : span.end + 1]),
    )
    return all(
        inner not in "*_\\"
        and (not outer.strip() or outer in _PLAIN_NEIGHBOURS or (inner + outer).isalnum())
        for inner, outer in edges
    )


def _top_level_blocks(source: str, events: Sequence[Event]) -> list[Span]:
    blocks, depth = [], 0
    for event in events:
        if event.kind == "Start" and not depth:
            start = event.start
            while start and source[start - 1] in " \t":
                start -= 1
            blocks.append(Span(start, event.end))
        depth += (event.kind == "Start") - (event.kind == "End")
    return blocks


def _containing(spans: Sequence[Span], inner: Span) -> int | None:
    index = bisect_right(spans, inner.start, key=lambda span: span.start) - 1
    return index if index >= 0 and inner.end <= spans[index].end else None
