"""From a paragraph's text in the source to the lines that a reader sees."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from emphasize.base.types import Span
from emphasize.formats.passages import Fragment

LINE_BREAK: Fragment[Span] = Fragment("\n")


def maskable_text(fragments: Sequence[Fragment[Span]]) -> str:
    """With stand-ins for locked text, so that a `$` in code opens no maths."""
    return "".join("\0" * len(each.text) if each.locked else each.text for each in fragments)


def with_locks(
    fragments: Sequence[Fragment[Span]], locks: Sequence[Span]
) -> Iterator[Fragment[Span]]:
    """The fragments, cut and locked at these sorted, disjoint spans of their joined text."""
    edges = [edge for span in locks for edge in (span.start, span.end)]
    end = 0
    for fragment in fragments:
        start, end, target = end, end + len(fragment.text), fragment.target
        first, last = bisect_right(edges, start), bisect_right(edges, end - 1)
        if target is None or (first >= last and first % 2 == 0):
            yield fragment
        elif target.end - target.start != len(fragment.text):  # an entity is never cut
            yield replace(fragment, locked=True)
        else:
            cuts = [edge - start for edge in (start, *edges[first:last], end)]
            for number, (a, b) in enumerate(pairwise(cuts), first):
                yield replace(
                    fragment,
                    text=fragment.text[a:b],
                    target=Span(target.start + a, target.start + b),
                    locked=fragment.locked or number % 2 == 1,
                )


def split_lines(fragments: Iterator[Fragment[Span]]) -> Iterator[list[Fragment[Span]]]:
    """Divided at line breaks, with spaces collapsed as a browser collapses them."""
    line: list[Fragment[Span]] = []
    is_after_space = True
    for fragment in (*fragments, LINE_BREAK):
        if fragment is LINE_BREAK:
            if filled := [index for index, each in enumerate(line) if each.text]:
                line[filled[-1]] = _without_last_space(line[filled[-1]])
            yield line
            line, is_after_space = [], True
            continue
        if is_after_space:
            fragment = _without_first_space(fragment)
        if fragment.text:
            is_after_space = fragment.text.endswith(" ")
        line.append(fragment)


def _without_first_space(fragment: Fragment[Span]) -> Fragment[Span]:
    if not fragment.text.startswith(" "):
        return fragment
    target = fragment.target and Span(fragment.target.start + 1, fragment.target.end)
    return replace(fragment, text=fragment.text[1:], target=target)


def _without_last_space(fragment: Fragment[Span]) -> Fragment[Span]:
    if not fragment.text.endswith(" "):
        return fragment
    target = fragment.target and Span(fragment.target.start, fragment.target.end - 1)
    return replace(fragment, text=fragment.text[:-1], target=target)
