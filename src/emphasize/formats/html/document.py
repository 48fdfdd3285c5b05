"""HTML pages and reveal.js decks."""

import re
from dataclasses import dataclass, replace
from html.parser import HTMLParser

from emphasize.base import limits
from emphasize.base.types import Span, Style
from emphasize.formats.document import Look
from emphasize.formats.html_tags import LOCKING, html_tags, is_emphasizing, unescaped
from emphasize.formats.notices import Location, Notice, NoticeCode
from emphasize.formats.passages import Fragment, PassageBuilder
from emphasize.formats.source import ParsedSource, SourceDocument, line_starts


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_HEADINGS = _names("h1 h2 h3 h4 h5 h6")
_VOID = _names("area base br col embed hr img input link meta param source track wbr")
# Inside these, a browser reads tags as text.
_RAW_TEXT = _names("title textarea script style xmp iframe noembed noframes noscript plaintext")
_SKIPPED = _RAW_TEXT | _names(
    "pre option select datalist svg math template nav footer button video audio canvas object"
)
# A browser moves a tag that stands directly in one of these.
_TABLE_FRAME = _names("table thead tbody tfoot tr colgroup")
_BLOCKS = (_HEADINGS | _TABLE_FRAME) | _names(
    "address article aside blockquote body br caption dd details div dl dt fieldset figcaption "
    "figure footer form header hr legend li main nav ol p pre section summary td th ul"
)
# An element whose end tag is optional, and the start tags that end it.
_ENDED_BY = {
    "p": _BLOCKS - {"br"},
    "li": {"li"},
    **dict.fromkeys(("dt", "dd"), _names("dt dd")),
    **dict.fromkeys(("td", "th"), _names("td th tr tbody tfoot")),
    "tr": {"tr", "tbody", "tfoot"},
    "thead": {"tbody"},
    "option": {"option", "optgroup"},
}
_CHARSET = re.compile(
    rb"""<(?:meta[^>]{0,200}charset|\?xml[^>]{0,99}encoding)\s*=\s*["']?([\w-]+)""", re.I
)
_MATHS = re.compile(r"\\[(\[]|\$\$|\\begin\{|\{\{|\{%")


def declared_encoding(content: bytes) -> str | None:
    found = _CHARSET.search(content[:2048])
    return found[1].decode() if found else None


class HtmlDocument(SourceDocument):
    def _choose_tags(self) -> tuple[str, str]:
        return html_tags(self._look, self._name)

    def _read(self, text: str) -> ParsedSource:
        return _Reader(self._name, text, self._look.style).read()


@dataclass(frozen=True)
class _OpenElement:
    """An open element, with all that it and its ancestors mean for the text inside."""

    name: str = ""
    skipped: bool = False
    locked: bool = False
    emphasized: bool = False
    is_title: bool = False
    list_level: int = -1
    numbered: bool = False
    holds_slides: bool = False


class _Reader(HTMLParser):
    def __init__(self, name: str, source: str, style: Style) -> None:
        super().__init__()
        self._name, self._source, self._style = name, source, style
        self._line_starts = line_starts(source, "\n")  # as html.parser counts them
        self._is_deck = False
        self._builder: PassageBuilder[Span] = PassageBuilder(name, Look(style))
        self._notices: list[Notice] = []
        self._stack = [_OpenElement()]
        self._line: list[Fragment[Span]] = []
        self._line_context = _OpenElement()
        self._slide = 0
        self._slide_has_text = False
        self._location = Location(line=1)

    def read(self) -> ParsedSource:
        # A last tag flushes the text. Closing instead takes quadratic time on an unfinished tag.
        self.feed(self._source + "<hr>")
        self._end_passage()
        return ParsedSource(self._builder.build(), self._notices)

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        # As in a browser; html.parser fails on a section that it doesn't know.
        return self.parse_bogus_comment(i)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        if self._stack[-1].name == tag and (self._stack[-1].skipped or tag in LOCKING):
            self.handle_endtag(tag)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._stack[-1].name in _RAW_TEXT:
            return
        if tag in _BLOCKS:
            self._end_line()
        while tag in _ENDED_BY.get(self._stack[-1].name, ()):
            self._stack.pop()
        attributes = {key: value or "" for key, value in attrs}
        if not self._stack[-1].skipped:
            self._divide(tag, attributes)
        if tag not in _VOID:
            self._stack.append(self._opened(tag, attributes))
            limits.enforce(len(self._stack), limits.NESTING, self._name, "nested elements")

    def handle_endtag(self, tag: str) -> None:
        if self._stack[-1].name in _RAW_TEXT - {tag}:
            return
        if tag in _BLOCKS:
            self._end_line()
        for depth in range(len(self._stack) - 1, 0, -1):
            if self._stack[depth].name == tag:
                del self._stack[depth:]
                break

    def handle_data(self, data: str) -> None:
        context = self._stack[-1]
        if context.skipped:
            return
        line, column = self.getpos()
        start = self._line_starts[line - 1] + column
        end = (
            start + 1
            if data == "<" == self._source[start : start + 1]
            else self._source.find("<", start)
        )
        locked = context.locked or context.name in _TABLE_FRAME
        for text, span in unescaped(
            self._source, Span(start, len(self._source) if end < 0 else end)
        ):
            if not self._line:
                self._line_context = context
                if text.startswith(" "):
                    text, span = text[1:], Span(span.end - len(text) + 1, span.end)
            if text:
                self._line.append(Fragment(text, span, context.emphasized, locked))
                self._slide_has_text = True

    def _opened(self, tag: str, attributes: dict[str, str]) -> _OpenElement:
        parent = self._stack[-1]
        classes = set(attributes.get("class", "").split())
        is_notes = tag == "aside" and "notes" in classes
        is_hidden = is_notes or "hidden" in attributes or "data-markdown" in attributes
        is_link = tag == "a" and "href" in attributes
        is_bold_already = tag == "th" and self._style == Style.BOLD
        return _OpenElement(
            tag,
            parent.skipped or tag in _SKIPPED or is_hidden,
            parent.locked or is_link or tag in LOCKING - {"a"} or is_bold_already,
            parent.emphasized or is_emphasizing(tag, self.get_starttag_text() or ""),
            parent.is_title or tag in _HEADINGS,
            parent.list_level + (tag in ("ol", "ul")),
            tag == "ol" or (parent.numbered and tag != "ul"),
            not classes.isdisjoint(("reveal", "slides")),
        )

    def _divide(self, tag: str, attributes: dict[str, str]) -> None:
        """Start a passage at a deck's section or a page's heading."""
        self._is_deck |= tag == "section" and any(each.holds_slides for each in self._stack)
        if self._is_deck and tag == "section":
            self._end_passage()
            # A section that only wraps a vertical stack is no slide of its own.
            self._slide += self._stack[-1].name != "section" or self._slide_has_text
            self._slide_has_text = False
            self._location = Location(slide=self._slide, line=self.getpos()[0])
        elif not self._is_deck and (tag in _HEADINGS or tag in ("section", "article", "hr")):
            self._end_passage()
            self._location = Location(line=self.getpos()[0])
        if "data-markdown" in attributes:
            self._notice(NoticeCode.EMBEDDED_MARKDOWN, "Markdown inside HTML is left alone")

    def _end_line(self) -> None:
        context, line = self._line_context, self._line
        if _MATHS.search("".join(fragment.text for fragment in line)):
            self._notice(NoticeCode.TEMPLATE, "a line with TeX or a template is left alone")
            line = [replace(fragment, locked=True) for fragment in line]
        self._builder.add_line(
            line,
            is_title=context.is_title,
            list_level=context.list_level if context.list_level >= 0 else None,
            numbered=context.numbered,
        )
        self._line = []

    def _notice(self, code: NoticeCode, reason: str) -> None:
        self._notices.append(Notice.at(self._location, code, reason))

    def _end_passage(self) -> None:
        self._end_line()
        self._builder.end_passage(self._location, "slide" if self._is_deck else None)
