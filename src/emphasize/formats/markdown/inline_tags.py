"""What delimiters and HTML tags do to the text of a line."""

from typing import NamedTuple

from emphasize.base import limits
from emphasize.base.types import Span
from emphasize.formats.formatting import PLAIN, Formatting
from emphasize.formats.html.tokens import parse_start_tag
from emphasize.formats.html_tags import LOCKING, tag_formatting, tag_pair
from emphasize.formats.markdown.events import Event
from emphasize.formats.source import TagPair

_LOCKING = LOCKING | {"script", "style", "textarea", "svg", "math", "pre", "option", "link"}
_VOID = ("", "img", "input", "hr", "wbr")
_DELIMITERS = {"Emphasis": (1, Formatting(italic=True)), "Strong": (2, Formatting(bold=True))}


class _OpenTag(NamedTuple):
    name: str | TagPair  # a delimiter's other end is known from the start
    opening: Span
    formatting: Formatting


class InlineTags:
    """Follows a file's inline markup, whose tags may close in any order or never."""

    def __init__(self, name: str, source: str) -> None:
        self._name, self._source = name, source
        self._open: list[_OpenTag] = []  # innermost last
        self.pairs: list[TagPair] = []

    @property
    def formatting(self) -> Formatting:
        formatting = PLAIN
        for tag in self._open:
            formatting = tag.formatting.over(formatting)
        return formatting

    @property
    def is_locking(self) -> bool:
        return any(tag.name in _LOCKING for tag in self._open)

    def take_delimiter(self, event: Event) -> None:
        width, formatting = _DELIMITERS[event.tag]
        opening, closing = (
            Span(event.start, event.start + width),
            Span(event.end - width, event.end),
        )
        position = opening.end if event.kind == "Start" else closing.start
        self.take_end(TagPair(formatting, opening, closing), position)

    def take_end(self, pair: TagPair, position: int) -> None:
        if position == pair.opening.end:
            self._push(_OpenTag(pair, pair.opening, pair.formatting))
        elif self._pop(pair):
            self.pairs.append(pair)

    def take_html(self, span: Span) -> None:
        tag = self._source[span.start : span.end]
        name, attributes = parse_start_tag(tag) if tag[1] not in "!?" else ("", {})
        if tag.startswith("</"):
            if (opened := self._pop(name)) and opened.formatting != PLAIN:
                self.pairs.append(tag_pair(self._source, opened.opening, span))
        elif name not in _VOID and not tag.endswith("/>"):
            self._push(_OpenTag(name, span, tag_formatting(name, attributes)))

    def end_line(self) -> None:
        self._open = []

    def _push(self, tag: _OpenTag) -> None:
        self._open.append(tag)
        limits.enforce(len(self._open), limits.NESTING, self._name, "nested tags")

    def _pop(self, name: str | TagPair) -> _OpenTag | None:
        depths = [depth for depth, tag in enumerate(self._open) if tag.name == name]
        return self._open.pop(depths[-1]) if depths else None
