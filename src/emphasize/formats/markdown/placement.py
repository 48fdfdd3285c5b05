"""Putting markup into Markdown safely: insert, read again, compare."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, TypeVar

from emphasize.base.decoding import insert
from emphasize.base.types import Span
from emphasize.formats.markdown.events import Event, parse
from emphasize.formats.markdown.markup import PANDOC_UNDERLINE, Markup
from emphasize.formats.markdown.mask import Mask, Role
from emphasize.formats.source import Mark, insertions

Change = TypeVar("Change")
_Phrase = tuple[int, list[Mark]]  # its index, and its marks

# Hunting for unsafe changes stops after reading this much, to keep hostile text linear.
_MOST_CHARACTERS_REREAD = 5_000_000
_PLAIN_NEIGHBOURS = frozenset("\"'(),.:;!?[]/-–—“”‘’")
_TAKES_BRACKETS = re.compile(r"(?:[!^\]\\]|@[\w:.-]++\s?)\Z")  # an image, note, link or citation


def safe_changes(
    changes: Sequence[Change],
    is_safe: Callable[[Sequence[Change]], bool],
    text_length: int,
    alternative: Callable[[Change], Change | None] = lambda _: None,
) -> list[Change]:
    """Those that are safe together, found by halving. One that isn't may have an alternative."""
    accepted: list[Change] = []
    waiting = [changes] if changes else []
    for _ in range(3 + _MOST_CHARACTERS_REREAD // max(text_length, 1)):
        if not waiting:
            break
        group = waiting.pop()
        if is_safe([*accepted, *group]):
            accepted += group
        elif len(group) > 1:
            waiting += [group[len(group) // 2 :], group[: len(group) // 2]]
        elif other := alternative(group[0]):
            waiting.append([other])
    return accepted


def place(
    source: str,
    phrases: Sequence[Sequence[Span]],
    markup: Sequence[Markup],
    masked: Callable[[str], Mask],
) -> dict[int, list[Mark]]:
    """By phrase, marks for those that can take them, in the first markup that works there."""
    if not any(phrases):
        return {}
    mask = masked(source)
    events = parse(mask.text)
    blocks = _top_level_blocks(mask.text, events)
    headings = [Span(e.start, e.end) for e in events if e.kind == "Start" and e.tag == "Heading"]

    def marks_for(spans: Iterable[Span], options: Sequence[Markup]) -> list[Mark]:
        marks = []
        for span in spans:
            in_heading = _containing(headings, span) is not None
            if not (fitting := [m for m in options if _fits(m, source, span, in_heading)]):
                return []
            marks.append(Mark(span.start, span.end, *fitting[0]))
        return marks

    def with_tags(phrase: _Phrase) -> _Phrase | None:
        marks = marks_for(phrases[phrase[0]], markup[1:])
        return (phrase[0], marks) if marks and marks != phrase[1] else None

    by_block: dict[int, list[_Phrase]] = defaultdict(list)
    for index, spans in enumerate(phrases):
        if (marks := marks_for(spans, markup)) and (
            block := _containing(blocks, spans[0])
        ) is not None:
            by_block[block].append((index, marks))
    placed = []
    for block, wanted in by_block.items():
        text = mask.text[blocks[block].start : blocks[block].end]
        parses = partial(_parses_as_meant, text, blocks[block].start, _meaning(parse(text)))
        placed += safe_changes(wanted, parses, len(text), with_tags)
    meaning = _meaning(events)

    def is_safe_in_file(chosen: Sequence[_Phrase]) -> bool:
        marks = _sorted_marks(chosen)
        return _parses_as_meant(mask.text, 0, meaning, chosen) and _is_same_syntax(
            mask, masked(insert(source, insertions(marks))), marks
        )

    return dict(safe_changes(placed, is_safe_in_file, len(source), with_tags))


def _parses_as_meant(
    text: str, offset: int, meaning: list[Any], phrases: Sequence[_Phrase]
) -> bool:
    """Whether CommonMark reads each mark as meant, and everything else as before."""
    marks = [
        replace(mark, start=mark.start - offset, end=mark.end - offset)
        for mark in _sorted_marks(phrases)
        if mark.opening != PANDOC_UNDERLINE[0]
    ]
    ours = set()
    for mark, (opening, closing) in zip(marks, _inserted(marks), strict=True):
        if mark.opening.startswith("<"):
            ours |= {("InlineHtml", "", end.start, end.end) for end in (opening, closing)}
        else:
            tag = "Strong" if mark.opening == "**" else "Emphasis"
            ours |= {(kind, tag, opening.start, closing.end) for kind in ("Start", "End")}
    events = parse(insert(text, insertions(marks)))
    others = [e for e in events if (e.kind, e.tag, e.start, e.end) not in ours]
    return len(events) - len(others) == len(ours) and _meaning(others) == meaning


def _is_same_syntax(before: Mask, after: Mask, marks: Sequence[Mark]) -> bool:
    """Whether the marks neither made nor broke any syntax that the dialect adds."""
    inserted = _inserted(marks)
    edges = [0, *(i for ends in inserted for end in ends for i in (end.start, end.end)), None]
    old = [slice(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    return (
        after.dialect == before.dialect
        and "".join(map(after.text.__getitem__, old)) == before.text
        and b"".join(map(after.roles.__getitem__, old)) == before.roles
        and all(
            after.roles[opening.start] == Role.HIDDEN
            for mark, (opening, _) in zip(marks, inserted, strict=True)
            if mark.opening == PANDOC_UNDERLINE[0]
        )
    )


def _sorted_marks(phrases: Sequence[_Phrase]) -> list[Mark]:
    return sorted(mark for _, marks in phrases for mark in marks)


def _inserted(marks: Sequence[Mark]) -> list[tuple[Span, Span]]:
    """Where each mark's two ends stand once all are in the text."""
    ends, shift = [], 0
    for mark in marks:
        opening = Span(mark.start + shift, mark.start + shift + len(mark.opening))
        shift += len(mark.opening) + len(mark.closing)
        ends.append((opening, Span(mark.end + shift - len(mark.closing), mark.end + shift)))
    return ends


def _meaning(events: Sequence[Event]) -> list[Any]:
    """What must not change: the structure and the text."""
    meaning: list[Any] = []
    for is_text, members in groupby(events, lambda event: event.kind == "Text"):
        run = list(members)
        meaning += ["".join(e.detail for e in run)] if is_text else [e[:3] for e in run]
    return meaning


def _fits(markup: Markup, source: str, span: Span, in_heading: bool) -> bool:
    if markup[0].startswith("<"):
        return not in_heading  # a tag would change the heading's anchor
    if markup == PANDOC_UNDERLINE:
        return not _TAKES_BRACKETS.search(source, max(0, span.start - 99), span.start)
    # Stricter than CommonMark's flanking rules, since renderers differ at their edges.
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
