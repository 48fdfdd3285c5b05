"""Markdown source to passages."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from string import punctuation

from emphasize.base import limits
from emphasize.base.types import Span, Style
from emphasize.formats.document import Look
from emphasize.formats.html_tags import LOCKING, OpenTags, is_emphasizing
from emphasize.formats.markdown.dialects import Dialect
from emphasize.formats.markdown.events import Event, parse
from emphasize.formats.markdown.masks import mask
from emphasize.formats.notices import Location, Notice, NoticeCode
from emphasize.formats.passages import Fragment, PassageBuilder
from emphasize.formats.source import ParsedSource, line_starts

_INLINE = {"Emphasis", "Strong", "Strikethrough", "Link", "Image"}
_LOCKING_TAGS = LOCKING | {"script", "style", "textarea", "svg", "math", "pre"}
_HTML_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)")
_ELEMENT_COMMENT = re.compile(r"\s*<!--\s*\.element")
_HTML_PROSE = re.compile(r"(?:>|^)[^<>]*?\w\w+ \w\w+ \w\w+[^<>]*(?:<|$)")
_SHORTEST_WRAPPED_LINE = 50


def read_markdown(name: str, source: str, dialect: Dialect, style: Style) -> ParsedSource:
    return _Reader(name, source, dialect, style).read()


class _Reader:
    def __init__(self, name: str, source: str, dialect: Dialect, style: Style) -> None:
        self._name, self._source, self._dialect, self._style = name, source, dialect, style
        self._masked = mask(source, dialect)
        self._line_starts = line_starts(source)
        self._builder: PassageBuilder[Span] = PassageBuilder(name, Look(style))
        self._notices: list[Notice] = []
        self._open: Counter[str] = Counter()
        self._open_html = OpenTags(name)
        self._lists: list[bool] = []  # whether each open list is numbered
        self._line: list[Fragment[Span]] = []
        self._soft_breaks: list[int] = []  # indexes into the line
        self._opens_item = False
        self._text_end = 0
        self._slide = 1
        self._passage_start: int | None = None

    def read(self) -> ParsedSource:
        slide_starts = self._masked.slide_starts[::-1]
        for event in parse(self._masked.text):
            while slide_starts and event.kind != "End" and event.start >= slide_starts[-1]:
                slide_starts.pop()
                self._end_passage()
            self._take(event)
        self._end_passage()
        if not self._dialect.is_deck:
            reason = "what follows is read as speaker notes, up to the next heading"
            self._notices += [
                Notice.at(Location(line=line), NoticeCode.SPEAKER_NOTES, reason)
                for line in self._masked.notes_lines
            ]
        return ParsedSource(self._builder.build(), self._notices)

    def _take(self, event: Event) -> None:
        is_top_level = not self._open.total()
        if event.kind == "Rule" and is_top_level and not self._dialect.separator:
            self._end_passage()
            return
        if event.tag == "Heading" and event.kind == "Start" and is_top_level:
            is_divider = int(event.detail["level"][1]) <= self._dialect.heading_level
            if is_divider and self._passage_start is not None:
                self._end_passage()
        if self._passage_start is None and event.kind != "End":
            self._passage_start = event.start
        if event.tag:
            self._nest(event)
        elif not (self._open["CodeBlock"] or self._open["Image"]):
            self._add_leaf(event)

    def _nest(self, event: Event) -> None:
        is_start = event.kind == "Start"
        if event.tag == "HtmlBlock" and is_start:
            self._note_html(self._source[event.start : event.end])
        if event.tag not in _INLINE:
            self._end_line()
        self._open[event.tag] += 1 if is_start else -1
        limits.enforce(self._open.total(), limits.NESTING, self._name, "nested blocks")
        if event.tag == "List":
            self._lists = [*self._lists, event.detail is not None] if is_start else self._lists[:-1]
        elif event.tag == "Item":
            self._opens_item = is_start

    def _add_leaf(self, event: Event) -> None:
        if event.kind == "Text":
            self._add_text(event)
        elif event.kind == "Code":
            self._line.append(Fragment(event.detail, locked=True))
        elif event.kind == "SoftBreak":
            self._soft_breaks.append(len(self._line))
            self._line.append(Fragment(" "))
        elif event.kind == "HardBreak":
            self._line.append(Fragment("\n"))
        elif event.kind == "InlineHtml":
            self._add_html(event.detail)

    def _add_text(self, event: Event) -> None:
        start, end, text = event.start, event.end, event.detail
        is_escape = start > self._text_end and self._source[start - 1] == "\\"
        self._text_end = end
        if len(text) != end - start:
            self._add(text, start, end)
            return
        if is_escape and text[0] in punctuation:
            self._add(text[0], start - 1, start + 1)
            start += 1
        while start < end:
            change = self._masked.locked.find(1 - self._masked.locked[start], start, end)
            stop = end if change < 0 else change
            self._add(self._source[start:stop], start, stop)
            start = stop

    def _add(self, text: str, start: int, end: int) -> None:
        inside = self._open
        emphasized = inside["Strong"] or inside["Emphasis"] or self._open_html.emphasized
        locked = (
            any(inside[tag] for tag in ("Link", "Strikethrough", "FootnoteDefinition"))
            or (inside["TableHead"] and self._style == Style.BOLD)
            or _LOCKING_TAGS.intersection(self._open_html.names)
            or 1 in self._masked.locked[start:end]
        )
        self._line.append(Fragment(text, Span(start, end), bool(emphasized), bool(locked)))

    def _add_html(self, html: str) -> None:
        if not (tag := _HTML_TAG.match(html)):
            self._note_html(html)
            return
        name = tag[2].lower()
        if name == "br":
            self._line.append(Fragment("\n"))
        elif tag[1]:
            self._open_html.close(name)
        elif not html.endswith("/>") and name != "img":
            self._open_html.open(name, is_emphasizing(name, html))

    def _note_html(self, html: str) -> None:
        if _ELEMENT_COMMENT.match(html) and self._line:
            self._line = [replace(fragment, locked=True) for fragment in self._line]
            self._notice(
                NoticeCode.ELEMENT_COMMENT,
                "reveal.js would move a block's .element comment onto the emphasis",
            )
        elif not html.startswith(("<!", "<style", "<script")) and _HTML_PROSE.search(html[:2000]):
            self._notice(NoticeCode.HTML_BLOCK, "text in an HTML block is left alone")

    def _end_line(self) -> None:
        self._builder.add_line(
            _with_meant_breaks(self._line, self._soft_breaks),
            is_title=bool(self._open["Heading"]),
            list_level=len(self._lists) - 1 if self._opens_item else None,
            numbered=any(self._lists[-1:]),
        )
        self._opens_item &= not self._line
        self._line, self._soft_breaks, self._open_html = [], [], OpenTags(self._name)

    def _end_passage(self) -> None:
        self._end_line()
        self._builder.end_passage(self._location(), "slide" if self._dialect.is_deck else None)
        self._slide += 1
        self._passage_start = None

    def _notice(self, code: NoticeCode, reason: str) -> None:
        self._notices.append(Notice.at(self._location(), code, reason))

    def _location(self) -> Location:
        line = bisect_right(self._line_starts, self._passage_start or 0)
        return Location(slide=self._slide if self._dialect.is_deck else None, line=line)


def _with_meant_breaks(line: list[Fragment[Span]], breaks: list[int]) -> list[Fragment[Span]]:
    """A soft break before a capital ends a line, unless the line was long and is mid-sentence."""
    edges = [-1, *breaks, len(line)]
    texts = ["".join(f.text for f in line[a + 1 : b]) for a, b in pairwise(edges)]
    for index, before, after in zip(breaks, texts, texts[1:], strict=False):
        is_wrapped = len(before) >= _SHORTEST_WRAPPED_LINE and before[-1] not in ".!?:"
        if after[:1].isupper() and not is_wrapped:
            line[index] = Fragment("\n")
    return line
