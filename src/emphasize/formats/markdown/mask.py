"""The source as a CommonMark parser should see it: other syntax is covered, and nothing moves."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from emphasize.base.types import Span
from emphasize.formats.directives import Directive
from emphasize.formats.markdown.dialects import Dialect
from emphasize.formats.markdown.events import parse
from emphasize.formats.markdown.reasons import Reason, holds_prose
from emphasize.formats.source import TagPair

_FILLER = "%"  # punctuation, like the syntax it stands for, but with no meaning in CommonMark
_LINE_CONTENT = re.compile(r"(\r?\n[ \t>]*+)|[^\r\n]++")
_LINE_END = re.compile(r"[ \t\r]*+$", re.MULTILINE)
_MAY_HOLD_CODE = re.compile(r"[`\t]|~~~|    |<(?i:script|style|pre|textarea)")
_RAW_TEXT_ELEMENT = re.compile(r"\s*<(?:script|style|pre|textarea)\b", re.IGNORECASE)


class Role(IntEnum):
    TEXT = 0
    LOCKED = 1  # in the passage as context, and never marked
    HIDDEN = 2  # not in the passage


@dataclass(frozen=True, slots=True)
class SlideStart:
    number: int | None  # None if the deck's tool leaves this slide out


@dataclass(frozen=True, slots=True)
class SlideSwitchedOff:
    """`emphasize: off` in a slide's notes or metadata."""


# What the reader must act on when it gets that far. A TagPair stands where its text
# begins, and again where that ends.
Landmark = SlideStart | SlideSwitchedOff | Directive | Reason | TagPair


class Mask:
    """Patterns run on text whose lines end with a line feed, perhaps after a carriage return."""

    def __init__(self, source: str, dialect: Dialect) -> None:
        self.source, self.dialect = re.sub(r"\r(?!\n)", "\n", source), dialect
        self.roles = bytearray(len(source))
        self.landmarks: list[tuple[int, Landmark]] = []
        self.divs: Sequence[Span] = ()  # the outermost ones
        self._is_code = bytearray(len(source) + 1)
        self._text = self.source
        self._stand_ins: list[tuple[int, str]] = []  # not yet in `_text`

    @property
    def text(self) -> str:
        if self._stand_ins:
            characters = list(self._text)
            for start, stand_in in self._stand_ins:
                characters[start : start + len(stand_in)] = stand_in
            self._text, self._stand_ins = "".join(characters), []
        return self._text

    def find_code(self) -> None:
        """From here on, no match begins in code, so a stray `$$` there can't pair with prose."""
        text = self.text
        for event in parse(text) if _MAY_HOLD_CODE.search(text) else ():
            start, tag = event.start, event.tag if event.kind == "Start" else ""
            if tag == "CodeBlock" or (tag == "HtmlBlock" and _RAW_TEXT_ELEMENT.match(text, start)):
                start = text.rfind("\n", 0, start) + 1
            elif event.kind != "Code":
                continue
            self._is_code[start : event.end] = b"\1" * (event.end - start)

    def find(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """Matches in what is still uncovered. Covering them meanwhile is fine."""
        text, position = self.text, 0
        while position < len(text) and (found := pattern.search(text, position)):
            if self._is_code[found.start()]:
                position = self._is_code.find(0, found.start())
            else:
                yield found
                position = max(found.end(), found.start() + 1)

    def disguise(self, start: int, stand_in: str) -> None:
        self._stand_ins.append((start, stand_in))

    def lock(self, span: Span, reason: Reason | None = None) -> None:
        """Keep marks off text that is still parsed as Markdown."""
        self._assign(span, Role.LOCKED, reason)

    def cover(self, span: Span, role: Role, reason: Reason | None = None) -> None:
        """Make part of a line read as one word without markup."""
        self._assign(span, role, reason)
        source = self.source[span.start : span.end]
        self.disguise(span.start, _LINE_CONTENT.sub(lambda m: m[1] or _FILLER * len(m[0]), source))

    def hide(self, span: Span, reason: Reason | None = None) -> None:
        """Take something out of the passage. Whole lines then read as blank ones."""
        start = span.start
        while start and self.source[start - 1] in " \t":
            start -= 1
        begins_line = not start or self.source[start - 1] == "\n"
        ends_line = self.source[span.end - 1] == "\n" or _LINE_END.match(self.source, span.end)
        if begins_line and ends_line:
            self._assign(span, Role.HIDDEN, reason)
            self.disguise(span.start, re.sub(r"[^\r\n]", " ", self.source[span.start : span.end]))
        else:
            self.cover(span, Role.HIDDEN, reason)

    def _assign(self, span: Span, role: Role, reason: Reason | None) -> None:
        self.roles[span.start : span.end] = bytes([role]) * (span.end - span.start)
        if reason and holds_prose(self.source[span.start : span.end]):
            self.landmarks.append((span.start, reason))


def containing(spans: Sequence[Span], inner: Span) -> int | None:
    """The index of the one among sorted, disjoint spans that holds `inner`."""
    index = bisect_right(spans, inner.start, key=lambda span: span.start) - 1
    return index if index >= 0 and inner.end <= spans[index].end else None


def span_of(found: re.Match[str], group: int | str = 0) -> Span:
    return Span(*found.span(group))
