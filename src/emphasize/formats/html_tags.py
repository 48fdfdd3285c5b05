"""What HTML's inline elements mean for emphasis, in pages, Markdown and subtitles alike."""

import html
import re
from collections.abc import Iterator

from emphasize.base import limits
from emphasize.base.types import Span, Style
from emphasize.formats.document import Look

LOCKING = frozenset(("a", "code", "kbd", "samp", "tt", "var", "del", "s", "strike", "sub", "sup"))
_EMPHASIZING = frozenset(("b", "strong", "i", "em", "u", "mark"))
_EMPHASIZING_ATTRIBUTE = re.compile(
    r"color\s*[:=]|background|bold|italic|underline|font-weight\s*:\s*[6-9]", re.IGNORECASE
)
_ELEMENTS = {
    Style.BOLD: "strong",
    Style.ITALIC: "em",
    Style.UNDERLINE: "u",
    Style.HIGHLIGHT: "mark",
}
_ENTITY_OR_SPACE = re.compile(
    r"&(?:#[0-9]{1,32}|#[xX][0-9a-fA-F]{1,32}|[a-zA-Z][a-zA-Z0-9]{0,31});?"
    r"|[ \t\r\n\f]{2,}|[\t\r\n\f]"
)


def is_emphasizing(name: str, start_tag: str) -> bool:
    is_styled = name in ("span", "font") and _EMPHASIZING_ATTRIBUTE.search(start_tag)
    return name in _EMPHASIZING or bool(is_styled)


def html_tags(look: Look, name: str) -> tuple[str, str]:
    if look.style == Style.COLOR:
        return f'<span style="color:#{look.rgb(name)}">', "</span>"
    if look.style == Style.HIGHLIGHT and look.color:
        return f'<mark style="background:#{look.rgb(name)}">', "</mark>"
    return f"<{_ELEMENTS[look.style]}>", f"</{_ELEMENTS[look.style]}>"


def unescaped(source: str, span: Span) -> Iterator[tuple[str, Span]]:
    """Text and its source range, with each entity and each run of white space on its own."""
    position = span.start
    for found in _ENTITY_OR_SPACE.finditer(source, span.start, span.end):
        text = html.unescape(found[0]) if found[0][0] == "&" else " "
        if text != found[0]:
            yield source[position : found.start()], Span(position, found.start())
            yield text, Span(*found.span())
            position = found.end()
    yield source[position : span.end], Span(position, span.end)


class OpenTags:
    """The inline tags that are open at a point, in text that may close them in any order."""

    def __init__(self, source: str) -> None:
        self._source = source
        self.names: list[str] = []
        self._emphasizing: list[bool] = []

    @property
    def emphasized(self) -> bool:
        return any(self._emphasizing)

    def open(self, name: str, emphasizing: bool) -> None:
        self.names.insert(0, name)
        self._emphasizing.insert(0, emphasizing)
        limits.enforce(len(self.names), limits.NESTING, self._source, "nested tags")

    def close(self, name: str) -> None:
        if name in self.names:
            index = self.names.index(name)
            del self.names[index], self._emphasizing[index]
