"""Markdown source to passages."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from string import punctuation

from emphasize.base import limits
from emphasize.base.types import Span, Style
from emphasize.formats.directives import Directive
from emphasize.formats.document import Look
from emphasize.formats.formatting import PLAIN, Formatting
from emphasize.formats.markdown.dialects import Dialect, Tool
from emphasize.formats.markdown.events import Event, parse
from emphasize.formats.markdown.inline_tags import InlineTags
from emphasize.formats.markdown.mask import Landmark, Role, SlideStart, SlideSwitchedOff, containing
from emphasize.formats.markdown.prose import only_prose_markable
from emphasize.formats.markdown.reasons import Reason, holds_prose, holds_sentence
from emphasize.formats.markdown.syntax import mask_syntax
from emphasize.formats.notices import Location, Notice
from emphasize.formats.passages import Fragment, PassageBuilder
from emphasize.formats.source import ParsedSource, line_starts

_INLINE = {"Emphasis", "Strong", "Strikethrough", "Link", "Image"}
_LOCKING = ("Link", "Strikethrough", "FootnoteDefinition")
_ADMONITION = re.compile(r"\s*+[!?=]")  # the source of what is masked as a list item
_TABLE_HEAD = Formatting(bold=True)
_LINE_BREAK = re.compile(r"<br\b", re.IGNORECASE)
_ELEMENT_COMMENT = re.compile(r"\s*<!--\s*\.element")
_NOT_SHOWN = re.compile(r"<(script|style)\b.*?(?:</\1>|\Z)|<!-- *-->", re.DOTALL | re.IGNORECASE)
_UNCOUNTED = re.compile(r"visibility=.?(?:hidden|uncounted)")  # on a heading in Quarto
_SAME_ROLE = re.compile(b"\0+|\1+|\2+")
_SHORTEST_WRAPPED_LINE = 50


def read_markdown(name: str, source: str, dialect: Dialect, look: Look) -> ParsedSource:
    return _Reader(name, source, dialect, look).read()


class _Reader:
    def __init__(self, name: str, source: str, dialect: Dialect, look: Look) -> None:
        self._name, self._source, self._dialect = name, source, dialect
        self._mask = mask_syntax(source, dialect)
        self._landmarks = sorted(self._mask.landmarks, key=lambda each: each[0])[::-1]
        self._events = parse(self._mask.text)
        self._line_starts = line_starts(source)
        has_color = look.style in (Style.COLOR, Style.HIGHLIGHT)
        written = Look(look.style, look.rgb(name) if has_color else None)
        self._builder: PassageBuilder[Span] = PassageBuilder(name, written)
        self._notices: list[Notice] = []
        self._tags = InlineTags(name, source)
        self._open: Counter[str] = Counter()
        self._lists: list[bool | None] = []  # whether each is numbered; None for an admonition
        self._line: list[Fragment[Span]] = []
        self._soft_breaks: list[int] = []  # indexes into the line
        self._opens_item = False
        self._text_end = 0
        # A file with rules may be a deck for a tool that leaves no trace, so it has slides too.
        has_slides = dialect.is_deck or any(event.kind == "Rule" for event in self._events)
        self._slide = dialect.first_slide if has_slides else None
        self._is_counted = True
        self._has_begun = False
        self._passage_start: int | None = None  # of its first content
        self._reasons: set[Reason] = set()  # given for this passage

    def read(self) -> ParsedSource:
        for event in self._events:
            if event.kind != "End":
                self._advance(event.start)
            self._take(event)
        self._advance(len(self._source))
        self._end_passage()
        return ParsedSource(self._builder.build(), self._notices, self._tags.pairs)

    def _advance(self, position: int) -> None:
        while self._landmarks and self._landmarks[-1][0] <= position:
            self._pass(*self._landmarks.pop())

    def _pass(self, position: int, landmark: Landmark) -> None:
        if isinstance(landmark, SlideStart):
            self._end_passage()
            self._slide = landmark.number
        elif isinstance(landmark, SlideSwitchedOff):
            self._builder.switch_off_passage()
        elif isinstance(landmark, Directive):
            self._line.append(Fragment("", directive=landmark))
        elif isinstance(landmark, Reason):
            self._notice(landmark, position)
        else:
            self._tags.take_end(landmark, position)

    def _take(self, event: Event) -> None:
        if not self._open.total():
            self._begin_block(event)
        if event.tag:
            self._nest(event)
        elif not (self._open["CodeBlock"] or self._open["Image"]):
            self._add_leaf(event)

    def _begin_block(self, event: Event) -> None:
        """Divide passages at a top-level rule or heading, and count slides as the tool does."""
        dialect, is_pandoc = self._dialect, self._dialect.tool is Tool.PANDOC
        div = containing(self._mask.divs, Span(event.start, event.start))
        may_divide = not (dialect.separator or (is_pandoc and dialect.is_deck and div is not None))
        level = int(event.detail["level"][1]) if event.tag == "Heading" else None
        if may_divide and event.kind == "Rule":
            self._end_passage(begins_slide=self._has_begun or not is_pandoc)
            self._has_begun = True
            return
        if may_divide and level in dialect.dividing_headings:
            # Between a rule and a heading, Marp alone makes an empty slide.
            if self._passage_start is not None or (self._has_begun and dialect.tool is Tool.MARP):
                self._end_passage(begins_slide=dialect.is_deck)
            self._is_counted = not _UNCOUNTED.search(self._source, event.start, event.end)
        elif not self._shows(event):
            return
        self._has_begun = True
        if self._passage_start is None:
            self._passage_start = event.start

    def _shows(self, block: Event) -> bool:
        text = self._mask.text[block.start : block.end]
        if block.tag == "CodeBlock":
            return not re.search(r"include\s*[=:]\s*(?i:f)", text)  # knitr's setup chunk
        return block.tag != "HtmlBlock" or bool(_NOT_SHOWN.sub("", text).strip())

    def _nest(self, event: Event) -> None:
        is_start = event.kind == "Start"
        if is_start:
            self._explain_block(event)
        if event.tag not in _INLINE:
            self._end_line()
        self._open[event.tag] += 1 if is_start else -1
        limits.enforce(self._open.total(), limits.NESTING, self._name, "nested blocks")
        if event.tag in ("Emphasis", "Strong") and not self._open["Image"]:
            self._tags.take_delimiter(event)
        elif event.tag == "List":
            self._lists = [*self._lists, event.detail is not None] if is_start else self._lists[:-1]
        elif event.tag == "Item":
            if is_start and _ADMONITION.match(self._source, event.start):
                self._lists[-1] = None
            self._opens_item = is_start and self._lists[-1] is not None

    def _explain_block(self, event: Event) -> None:
        """Give a notice for prose in a block that is never marked."""
        if event.tag not in ("HtmlBlock", "CodeBlock", "FootnoteDefinition"):
            return
        text = self._mask.text[event.start : event.end]
        if event.tag == "HtmlBlock":
            self._lock_for_element_comment(event)
            if holds_prose(re.sub("<[^<>]*>", " ", _NOT_SHOWN.sub("", text))):
                self._notice(Reason.HTML_BLOCK, event.start)
        elif event.tag == "FootnoteDefinition" and holds_prose(text):
            self._notice(Reason.FOOTNOTE, event.start)
        elif event.detail == "Indented" and holds_sentence(text):
            self._notice(Reason.INDENTED, event.start)

    def _add_leaf(self, event: Event) -> None:
        if event.kind == "Text":
            self._add_text(event)
        elif event.kind == "Code":
            self._line.append(Fragment(event.detail, locked=True))
        elif event.kind == "SoftBreak":
            self._soft_breaks.append(len(self._line))
            self._line.append(Fragment(" "))
        elif event.kind == "HardBreak" or (
            event.kind == "InlineHtml" and _LINE_BREAK.match(event.detail)
        ):
            self._line.append(Fragment("\n"))
        elif event.kind == "InlineHtml":
            self._lock_for_element_comment(event)
            self._tags.take_html(Span(event.start, event.end))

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
        for run in _SAME_ROLE.finditer(self._mask.roles, start, end):
            self._add(self._source[run.start() : run.end()], *run.span())

    def _add(self, text: str, start: int, end: int) -> None:
        self._advance(start)
        role = max(self._mask.roles[start:end], default=Role.TEXT)
        if role == Role.HIDDEN:
            return
        locked = role or self._tags.is_locking or any(self._open[tag] for tag in _LOCKING)
        self._line.append(
            Fragment(
                text,
                Span(start, end),
                locked=bool(locked),
                own=self._tags.formatting,
                inherited=_TABLE_HEAD if self._open["TableHead"] else PLAIN,
            )
        )

    def _lock_for_element_comment(self, event: Event) -> None:
        if self._line and _ELEMENT_COMMENT.match(self._source, event.start):
            self._line = [replace(fragment, locked=True) for fragment in self._line]
            self._notice(Reason.ELEMENT_COMMENT, event.start)

    def _end_line(self) -> None:
        if self._line:
            self._advance(self._text_end - 1)
            line, has_bracketed_prose = only_prose_markable(
                _with_meant_breaks(self._line, self._soft_breaks)
            )
            if has_bracketed_prose:
                self._notice(Reason.BRACKETS, self._text_end - 1)
            lists = [is_numbered for is_numbered in self._lists if is_numbered is not None]
            self._builder.add_line(
                line,
                is_title=bool(self._open["Heading"]),
                list_level=len(lists) - 1 if self._opens_item else None,
                numbered=any(lists[-1:]),
            )
            self._opens_item &= not any(fragment.text for fragment in line)
        self._line, self._soft_breaks = [], []
        self._tags.end_line()

    def _end_passage(self, begins_slide: bool = False) -> None:
        self._end_line()
        location = self._location(self._passage_start or 0)
        self._builder.end_passage(location, "slide" if self._dialect.is_deck else None)
        self._passage_start, self._reasons = None, set()
        if begins_slide and self._slide and self._is_counted:
            self._slide += 1
        self._is_counted = True

    def _notice(self, reason: Reason, position: int) -> None:
        if reason not in self._reasons:
            self._reasons.add(reason)
            self._notices.append(reason.notice(self._location(position)))

    def _location(self, position: int) -> Location:
        line = bisect_right(self._line_starts, position)
        label = f"line {line}" if self._slide and not self._dialect.is_deck else None
        return Location(slide=self._slide if self._is_counted else None, line=line, label=label)


def _with_meant_breaks(line: list[Fragment[Span]], breaks: list[int]) -> list[Fragment[Span]]:
    """A soft break before a capital ends a line, unless the line was long and is mid-sentence."""
    edges = [-1, *breaks, len(line)]
    texts = ["".join(f.text for f in line[a + 1 : b]) for a, b in pairwise(edges)]
    for index, before, after in zip(breaks, texts, texts[1:], strict=False):
        is_wrapped = len(before) >= _SHORTEST_WRAPPED_LINE and before[-1] not in ".!?:"
        if after[:1].isupper() and not is_wrapped:
            line[index] = Fragment("\n")
    return line
