"""`emphasize: off` and `emphasize: on`, in a comment or in a slide's notes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import zip_longest

from emphasize.base.types import Span

_DIRECTIVE = re.compile(r"\W*+emphasi[sz]e\s*:\s*(on|off)\W*", re.IGNORECASE)


class Directive(Enum):
    OFF = "off"
    ON = "on"


def parse_directive(comment: str) -> Directive | None:
    """The last directive that has a line to itself. Signs such as `<!--` or `%` may surround it."""
    matches = map(_DIRECTIVE.fullmatch, reversed(comment.splitlines()))
    return next((Directive(found[1].lower()) for found in matches if found), None)


@dataclass(frozen=True, slots=True)
class PlacedDirective:
    directive: Directive
    passage: int
    offset: int
    is_inside: bool = True  # if not, it stood on a slide without text, before this passage


def switched_off(
    directives: Sequence[PlacedDirective], lengths: Sequence[int]
) -> Iterator[tuple[int, Span]]:
    """By passage, what is off: from an `off` to the `on` that follows, else its own passage."""
    for first, last in zip_longest(directives, directives[1:]):
        if first.directive is Directive.ON:
            continue
        if last and last.directive is Directive.ON:
            for index in range(first.passage, min(last.passage + 1, len(lengths))):
                start = first.offset if index == first.passage else 0
                end = last.offset if index == last.passage else lengths[index]
                if start < end:
                    yield index, Span(start, end)
        elif first.is_inside:
            yield first.passage, Span(0, lengths[first.passage])
