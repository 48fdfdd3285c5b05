"""Putting markup into Markdown safely: insert, read again, compare."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, TypeVar

from emphasize.base.decoding import insert
from emphasize.base.types import Span
from emphasize.formats.markdown.dialects import Tool
from emphasize.formats.markdown.events import Event, parse
from emphasize.formats.markdown.markup import PANDOC_UNDERLINE, Markup
from emphasize.formats.markdown.mask import Mask, Role, containing
from emphasize.formats.markdown.tables import wide_table_rows
from emphasize.formats.source import Mark, insertions

Change = TypeVar("Change")
_Phrase = tuple[int, list[Mark]]  # its index, and its marks

# Hunting for unsafe changes stops after reading this much, to keep hostile text linear.
_MOST_CHARACTERS_REREAD = 5_000_000
_PLAIN_NEIGHBOURS = frozenset("\"'(),.:;!?[]/-–—“”‘’")
_TAKES_BRACKETS = re.compile(r"(?:[!^\]\\]|@[\w:.-]++\s?)\Z")  # an image, note, link or citation
_QUOTATION = re.compile(r"""(?<!\w)(?:["“](?=\S)[^"“”]*+["”]|['‘](?=\w)[^"“”]{0,300}?['’](?!\w))""")
_OPENING_QUOTE = re.compile(r"(?<![\w*>}])['‘](?=\S)")
_APOSTROPHE = re.compile(r"'\w")  # after a span, Pandoc takes it for an opening quote
_CLOSING_QUOTE = re.compile(r"['’](?!\w)")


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
            if mask.dialect.tool is Tool.PANDOC and _splits_quotation(source, span):
                return []
            in_heading = containing(headings, span) is not None
            if not (fitting := [m for m in options if _fits(m, source, span, in_heading)]):
                return []
            marks.append(Mark(span.start, span.end, *fitting[0]))
        return marks

    def with_tags(phrase: _Phrase) -> _Phrase | None:
        marks = marks_for(phrases[phrase[0]], markup[1:])
        return (phrase[0], marks) if marks and marks != phrase[1] else None

    by_block: dict[int, list[_Phrase]] = defaultdict(list)
    for index, spans in enumerate(phrases):
        marks = marks_for(spans, markup)
        if marks and (block := containing(blocks, spans[0])) is not None:
            by_block[block].append((index, marks))
    placed = []
    for block, wanted in by_block.items():
        trial = _Trial(mask, blocks[block])
        placed += safe_changes(wanted, trial.is_safe, len(trial.text), with_tags)
    whole = _Trial(mask, Span(0, len(source)), events)

    def is_safe_in_file(chosen: Sequence[_Phrase]) -> bool:
        marks = _sorted_marks(chosen)
        return whole.is_safe(chosen) and _is_same_syntax(
            mask, masked(insert(source, insertions(marks))), marks
        )

    return dict(safe_changes(placed, is_safe_in_file, len(source), with_tags))


class _Trial:
    """Tries marks on one stretch of the masked text."""

    def __init__(self, mask: Mask, stretch: Span, events: Sequence[Event] | None = None) -> None:
        self.text, self._offset = mask.text[stretch.start : stretch.end], stretch.start
        self._meaning = _meaning(events or parse(self.text))
        self._widths = wide_table_rows(self.text) if mask.dialect.tool is Tool.PANDOC else []

    def is_safe(self, phrases: Sequence[_Phrase]) -> bool:
        marks = [
            replace(mark, start=mark.start - self._offset, end=mark.end - self._offset)
            for mark in _sorted_marks(phrases)
        ]
        if self._widths and wide_table_rows(insert(self.text, insertions(marks))) != self._widths:
            return False
        return self._parses_as_meant([m for m in marks if m.opening != PANDOC_UNDERLINE[0]])

    def _parses_as_meant(self, marks: Sequence[Mark]) -> bool:
        """Whether CommonMark reads each mark as meant, and everything else as before."""
        ours = set()
        for mark, (opening, closing) in zip(marks, _inserted(marks), strict=True):
            if mark.opening.startswith("<"):
                ours |= {("InlineHtml", "", end.start, end.end) for end in (opening, closing)}
            else:
                tag = "Strong" if mark.opening == "**" else "Emphasis"
                ours |= {(kind, tag, opening.start, closing.end) for kind in ("Start", "End")}
        events = parse(insert(self.text, insertions(marks)))
        others = [e for e in events if (e.kind, e.tag, e.start, e.end) not in ours]
        return len(events) - len(others) == len(ours) and _meaning(others) == self._meaning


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
        is_taken = _TAKES_BRACKETS.search(source, max(0, span.start - 99), span.start)
        return not (is_taken or _APOSTROPHE.match(source, span.end))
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


def _splits_quotation(source: str, span: Span) -> bool:
    """Pandoc pairs quotes as it does delimiters, so a mark must hold both or neither."""
    inside = _QUOTATION.sub("", source[span.start : span.end])
    if re.search('["“”]', inside) or _OPENING_QUOTE.search(inside):
        return True
    # In "the teams' copies", the same sign closes nothing.
    before = _QUOTATION.sub("", source[max(0, span.start - 300) : span.start + 1])
    return bool(_CLOSING_QUOTE.search(inside) and _OPENING_QUOTE.search(before))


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
