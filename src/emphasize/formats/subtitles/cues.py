"""Cues, as every subtitle format's reader gives them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from emphasize.base.types import Span, Style, merge_spans
from emphasize.formats.directives import Directive
from emphasize.formats.formatting import PLAIN, Formatting, Value
from emphasize.formats.notices import Location
from emphasize.formats.passages import Fragment

TIME = r"(?:\d{1,4}:)?\d{1,2}:\d{1,2}(?:[.,:]\d{1,3})?"

Showings = tuple[Span, ...]  # where some text is in the source: once for each cue that shows it
Fragments = Sequence[Fragment[Showings]]

LINE_BREAK: Fragment[Showings] = Fragment("\n")


@dataclass(frozen=True)
class Cue:
    start: float
    end: float
    fragments: Fragments  # without tags
    speaker: str = ""  # if the cue names one
    style: str = ""  # its name, in SubStation

    @cached_property
    def text(self) -> str:
        return text_of(self.fragments)

    @property
    def location(self) -> Location:
        return Location(time=round(self.start, 3))

    def lines(self) -> list[Fragments]:
        """Each with its line break, if it has one."""
        return cut(self.fragments, [found.end() for found in re.finditer("\n", self.text)])

    def locked(self) -> "Cue":
        return replace(self, fragments=[replace(each, locked=True) for each in self.fragments])

    def after(self, directives: Iterable[Directive]) -> "Cue":
        """With the directives of the comments that stand before it."""
        return replace(self, fragments=[*directive_fragments(directives), *self.fragments])

    def before(self, directives: Iterable[Directive]) -> "Cue":
        return replace(self, fragments=[*self.fragments, *directive_fragments(directives)])


def seconds_of(time: str) -> float:
    clock, fraction = re.split(r"[.,]|(?<=:\d\d:\d\d):|$", time, maxsplit=1)
    parts = reversed(clock.split(":"))
    return sum(int(part) * 60.0**place for place, part in enumerate(parts)) + float(f"0.{fraction}")


def formatting_with(values: Mapping[Style, Value | None], rest: Formatting = PLAIN) -> Formatting:
    fields: dict[str, Any] = {style.value: value for style, value in values.items()}
    return rest._replace(**fields)


def text_of(fragments: Fragments) -> str:
    return "".join(fragment.text for fragment in fragments)


def directive_fragments(directives: Iterable[Directive]) -> Fragments:
    return [Fragment("", directive=directive) for directive in directives]


def cut(fragments: Fragments, offsets: Sequence[int]) -> list[Fragments]:
    """The fragments in one more group than there are offsets, which rise through their text."""
    groups: list[list[Fragment[Showings]]] = [[] for _ in range(len(offsets) + 1)]
    group = position = 0
    for fragment in fragments:
        start, length = 0, len(fragment.text)
        while group < len(offsets) and offsets[group] < position + max(length, 1):
            if start < (end := offsets[group] - position):
                groups[group].append(_part(fragment, start, end))
                start = end
            group += 1
        groups[group].append(_part(fragment, start, length) if start else fragment)
        position += length
    return list(groups)


def with_locked(fragments: Fragments, spans: Iterable[Span]) -> Fragments:
    """The same text, with these stretches of it locked."""
    edges = [edge for span in merge_spans(spans) for edge in (span.start, span.end)]
    return [
        replace(fragment, locked=True) if number % 2 else fragment
        for number, group in enumerate(cut(fragments, edges))
        for fragment in group
    ]


def _part(whole: Fragment[Showings], start: int, end: int) -> Fragment[Showings]:
    spans = whole.target or ()
    is_verbatim = all(span.end - span.start == len(whole.text) for span in spans)  # no entity
    target = tuple(Span(span.start + start, span.start + end) for span in spans if is_verbatim)
    return replace(whole, text=whole.text[start:end], target=target or None)
