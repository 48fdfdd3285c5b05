"""A page's elements, nested as a browser nests them, with their places in the source."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import cast
from xml.etree import ElementTree

from emphasize.base import limits
from emphasize.base.types import Span
from emphasize.formats.html.elements import (
    BLOCKS,
    CELLS,
    FLOW_BLOCKS,
    FORMATTING,
    HEADINGS,
    INLINE,
    METADATA,
    ROW_GROUPS,
    TABLE_FRAME,
    VOID,
    names,
)
from emphasize.formats.html.tokens import FOREIGN, RAW_TEXT, Token, TokenKind, parse_start_tag

_TABLES = names("table template")
_SCOPES = _TABLES | CELLS | names("object button foreignobject")  # no end tag reaches out of these
_ITEM_SCOPES = (BLOCKS - names("address div p")) | _SCOPES
# What a start tag closes, whose end tags are optional, and where the search for those stops.
_IMPLIED_ENDS = {
    "li": (names("li"), _ITEM_SCOPES),
    **dict.fromkeys(("dt", "dd"), (names("dt dd"), _ITEM_SCOPES)),
    **dict.fromkeys(CELLS, (CELLS, _TABLES)),
    "tr": (names("tr caption colgroup"), _TABLES),
    **dict.fromkeys(ROW_GROUPS, (ROW_GROUPS | names("tr caption colgroup"), _TABLES)),
    **dict.fromkeys(HEADINGS, (HEADINGS, BLOCKS)),
    **dict.fromkeys(("rt", "rp", "rb"), (names("rt rp rb"), BLOCKS | {"ruby"})),
    "option": (names("option"), BLOCKS),
    "a": (names("a"), BLOCKS),
}
_MOST_REOPENED = 12


@dataclass(slots=True)
class Tags:
    """An element's tags in the source. One that is only implied is empty."""

    opening: Span
    closing: Span


class Element(ElementTree.Element):
    """As a sequence, it holds the child elements alone, which is what selectors need."""

    tags: Tags  # shared with the element that this one continues, if it does
    content: list["Element | Token"]  # with text, comments, and end tags that closed nothing
    is_continuation = False

    @property
    def classes(self) -> list[str]:
        return self.get("class", "").split()

    def descendants(self, tag: str | None = None) -> Iterator["Element"]:
        """In the order of the source, and beginning with this element."""
        return cast(Iterator[Element], self.iter(tag))


def parse(name: str, source: str, tokens: Iterable[Token]) -> Element:
    """The `html` element of the file called `name`."""
    builder = _TreeBuilder(name, source)
    for token in tokens:
        builder.take(token)
    return builder.finish()


def _new_element(tag: str, attributes: dict[str, str], opening: Span) -> Element:
    element = Element(tag, attributes)
    element.tags, element.content = Tags(opening, Span(opening.end, opening.end)), []
    return element


class _TreeBuilder:
    """The standard's tree construction, less the rules that move elements elsewhere."""

    def __init__(self, name: str, source: str) -> None:
        self._name, self._source = name, source
        self._root = _new_element("html", {}, Span(0, 0))
        self._body = _new_element("body", {}, Span(0, 0))
        self._open = [self._root]
        self._push(self._body)
        self._to_reopen: list[list[Element]] = [[]]  # a list for the page, and for each open cell

    def take(self, token: Token) -> None:
        if token.kind is TokenKind.START_TAG:
            self._start(token)
        elif token.kind is TokenKind.END_TAG:
            self._end(token)
        else:
            if token.kind is TokenKind.TEXT and self._open[-1].tag not in RAW_TEXT | TABLE_FRAME:
                self._reopen_formatting(token)
            self._open[-1].content.append(token)

    def finish(self) -> Element:
        self._close(2, len(self._source))
        return self._root

    def _start(self, token: Token) -> None:
        spelling = self._source[token.span.start : token.span.end]
        tag, attributes = parse_start_tag(spelling)
        if tag in ("html", "body"):
            (self._root if tag == "html" else self._body).attrib.update(attributes)
        if tag in ("html", "head", "body"):
            return
        if tag in FLOW_BLOCKS:
            self._close_outermost(FOREIGN | {"p"}, _SCOPES, token.span.start)
        if tag in _IMPLIED_ENDS:
            self._close_outermost(*_IMPLIED_ENDS[tag], token.span.start)
        if tag == "a":
            self._forget("a")
        if tag not in BLOCKS and tag not in METADATA:
            self._reopen_formatting(token)
        if tag in FORMATTING and tag == self._open[-1].tag and self._is_deep():
            self._open.pop()  # an old page that never closes `<font>`
        self._push(_new_element(tag, attributes, token.span))
        if tag in VOID or (spelling.endswith("/>") and self._may_close_itself(tag)):
            self._open.pop()
        elif tag in CELLS:
            self._to_reopen.append([])

    def _end(self, token: Token) -> None:
        tag = token.name
        if tag in ("html", "head", "body"):
            return
        if tag in TABLE_FRAME or tag in CELLS:
            stops = _TABLES
        elif tag in BLOCKS or tag in FORMATTING or tag in _SCOPES:
            stops = _SCOPES | {"ul", "ol"} if tag == "li" else _SCOPES
        else:
            stops = names("") if tag in FOREIGN else BLOCKS
        depth = self._find(HEADINGS if tag in HEADINGS else {tag}, stops)
        if tag in FORMATTING and (waiting := self._forget(tag)) is not None:
            waiting.tags.closing = token.span
        elif depth:
            closed = self._open[depth]
            if tag in FORMATTING and any(each.tag in BLOCKS for each in self._open[depth:]):
                self._open[-1].content.append(token)
            else:
                self._close(depth + 1, token.span.start)
            del self._open[depth]
            closed.tags.closing = token.span
            if tag in CELLS:
                self._to_reopen.pop()
        elif tag in ("p", "br"):
            self._push(_new_element(tag, {}, token.span))
            self._open.pop()
        else:
            self._open[-1].content.append(token)

    def _find(self, tags: Collection[str], stops: Collection[str]) -> int | None:
        """The depth of the innermost open element with one of the tags, within the first stop."""
        for depth in range(len(self._open) - 1, 1, -1):
            if self._open[depth].tag in tags:
                return depth
            if self._open[depth].tag in stops:
                break
        return None

    def _close_outermost(self, tags: Collection[str], stops: Collection[str], at: int) -> None:
        while depth := self._find(tags, stops):
            self._close(depth, at)

    def _close(self, depth: int, at: int) -> None:
        """Close what is open from this depth on, though no end tag says so."""
        while len(self._open) > depth:
            element = self._open.pop()
            element.tags.closing = Span(at, at)
            if element.tag in CELLS:
                self._to_reopen.pop()
            elif element.tag in FORMATTING:
                self._to_reopen[-1] = [element, *self._to_reopen[-1]][-_MOST_REOPENED:]

    def _reopen_formatting(self, token: Token) -> None:
        if self._to_reopen[-1] and self._source[token.span.start : token.span.end].strip():
            for closed in self._to_reopen[-1]:
                element = _new_element(closed.tag, closed.attrib, token.span)
                element.tags, element.is_continuation = closed.tags, True
                self._push(element)
            self._to_reopen[-1] = []

    def _forget(self, tag: str) -> Element | None:
        """Take the innermost such element off those that wait to be reopened."""
        waiting = self._to_reopen[-1]
        indexes = [index for index, each in enumerate(waiting) if each.tag == tag]
        return waiting.pop(indexes[-1]) if indexes else None

    def _push(self, element: Element) -> None:
        self._open[-1].append(element)
        self._open[-1].content.append(element)
        self._open.append(element)
        limits.enforce(len(self._open), limits.NESTING, self._name, "nested elements")

    def _is_deep(self) -> bool:
        return len(self._open) > limits.NESTING // 2

    def _may_close_itself(self, tag: str) -> bool:
        """A browser ignores the slash of `<p/>`. SVG heeds it, and so do component frameworks."""
        is_html = tag in BLOCKS or tag in INLINE or tag in RAW_TEXT
        return not is_html or self._find(FOREIGN, {"foreignobject"}) is not None
