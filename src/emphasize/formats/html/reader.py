"""A page's passages: its slides, or else the sections under its headings."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from emphasize.base.types import Span
from emphasize.formats.directives import Directive, parse_directive
from emphasize.formats.document import Look, Palette
from emphasize.formats.html import roles
from emphasize.formats.html.appearance import Appearance, PageStyles
from emphasize.formats.html.elements import BLOCKS, HEADINGS
from emphasize.formats.html.lines import LINE_BREAK, maskable_text, split_lines, with_locks
from emphasize.formats.html.markup import mark_color, palette, would_vanish
from emphasize.formats.html.masks import TEMPLATE, Reason, masks
from emphasize.formats.html.stylesheets import Stylesheets, TooComplexError
from emphasize.formats.html.templates import is_value, tokenize_template
from emphasize.formats.html.tokens import Token, TokenKind
from emphasize.formats.html.tree import Element, parse
from emphasize.formats.html_tags import unescaped
from emphasize.formats.notices import WHOLE_FILE, Location, Notice, NoticeCode
from emphasize.formats.passages import Fragment, PassageBuilder
from emphasize.formats.source import line_starts

_NEVER_SHOWN = ("script", "style", "title")
_UNREADABLE = (
    NoticeCode.LOW_CONTRAST,
    "text is left alone where this colour couldn't be seen against its background",
)
_TITLE_SCALE = 1.5  # of the page's usual size, from which a short line is a title
_TITLE_WORDS = 12
_LETTER = re.compile(r"[^\W\d_]")
_TAG = re.compile(r"<[^<>]*>")


@dataclass(frozen=True, slots=True)
class TextPlace:
    """Markable text, from `start` in the source, with the colour that a mark there gets."""

    start: int
    parent: Element
    color: str | None
    location: Location


@dataclass(frozen=True, slots=True)
class _Context:
    """What an element and its ancestors mean for the text inside."""

    in_slide: bool = False
    locked: bool = False
    is_title: bool = False
    list_level: int | None = None
    numbered: bool = False


class _Text(NamedTuple):
    span: Span
    parent: Element
    appearance: Appearance
    context: _Context


class Page:
    """Reads a page on construction. `look.color` is None where the reader is to choose."""

    def __init__(self, name: str, source: str, look: Look) -> None:
        self._source, self._look = source, look
        self._line_starts = line_starts(source)
        self._builder: PassageBuilder[Span] = PassageBuilder(name, look)
        self.notices: list[Notice] = []
        self.places: list[TextPlace] = []  # in the order of the source
        self.root = parse(name, source, tokenize_template(source))
        self.styles = self._read_styles()
        self._slides = roles.find_slides(self.root)
        self._usual_size = self._usual_font_size()
        self._has_script = self.root.find(".//script") is not None

        self._slide_count = 0
        self._location = Location(line=1)
        self._reasons: set[Reason] = set()  # given in this passage
        self._palettes: Counter[Palette] = Counter()  # of this passage, by characters
        self._directives: list[Directive] = []  # waiting for the text that they stand before
        self._paragraph: list[Fragment[Span]] = []
        self._texts: list[_Text] = []  # of the paragraph

        self._read_element(self.root, _Context())
        self._end_passage(WHOLE_FILE, with_directives=True)
        self.passages = self._builder.build()
        if self._has_script and not self.passages and not self.notices:
            reason = "it has no text of its own, and what its scripts write can't be marked"
            self.notices.append(Notice.at(WHOLE_FILE, NoticeCode.NOT_PROSE, reason))

    def _read_styles(self) -> PageStyles:
        try:
            return PageStyles(self.root, Stylesheets.of_page(self.root, self._source))
        except TooComplexError:
            reason = "its style sheets are too large to read, so check that the marks show"
            self.notices.append(Notice.at(WHOLE_FILE, NoticeCode.STYLES_NOT_READ, reason))
            unread = Stylesheets()
            unread.is_partial = True
            return PageStyles(self.root, unread)

    def _usual_font_size(self) -> float:
        characters: Counter[float] = Counter({0: 0})
        for element in self.root.descendants():
            if element.tag not in _NEVER_SHOWN:
                texts = (
                    self._spelling(each) for each in element.content if isinstance(each, Token)
                )
                characters[self.styles[element].font_size] += sum(len(t.strip()) for t in texts)
        return characters.most_common(1)[0][0]

    def _read_element(self, element: Element, outer: _Context) -> None:
        is_slide, is_block = element in self._slides, self.styles[element].is_block
        if is_block:
            self._end_paragraph()
        if is_slide:
            self._slide_count += 1
            self._end_passage(Location(self._slide_count, self._line_of(element)))
        elif not outer.in_slide and element.tag in (*HEADINGS, "section", "article", "hr"):
            self._end_passage(Location(line=self._line_of(element)))
        if parse_directive(element.get("data-notes", "")) is Directive.OFF:
            self._builder.switch_off_passage()

        if reason := self._skip_reason(element, outer):
            self._skip(element, reason)
        elif element.tag == "br":
            self._paragraph.append(LINE_BREAK)
        elif element.tag in ("img", "input"):
            self._paragraph.append(Fragment(" "))
        elif element.tag not in _NEVER_SHOWN:
            context = _inside(element, outer, is_slide)
            for child in element.content:
                if isinstance(child, Element):
                    self._read_element(child, context)
                else:
                    self._read_token(child, element, context)

        if is_block:
            self._end_paragraph()
        if is_slide:
            after = Location(line=bisect_right(self._line_starts, element.tags.closing.end))
            self._end_passage(after, with_directives=True)

    def _skip_reason(self, element: Element, outer: _Context) -> Reason | None:
        reason = roles.skip_reason(element, outer.in_slide)
        if reason is None and self.styles[element].is_hidden:
            reason = roles.HIDDEN
        # A deck hides all slides but one, and a page's script shows its panels in turn.
        is_panel = self._has_script and any(child.tag in BLOCKS for child in element)
        is_shown_later = (is_panel or element in self._slides) and not roles.is_withdrawn(element)
        return None if reason == roles.HIDDEN and is_shown_later else reason

    def _skip(self, element: Element, reason: Reason) -> None:
        inside = self._source[element.tags.opening.end : element.tags.closing.start]
        if reason == roles.NOTES and parse_directive(_TAG.sub("\n", inside)) is Directive.OFF:
            self._builder.switch_off_passage()
        if _LETTER.search(_TAG.sub("", inside)) or "data-markdown" in element.attrib:
            self._notice(reason, element.tags.opening.start)
        self._paragraph.append(Fragment(" "))

    def _read_token(self, token: Token, parent: Element, context: _Context) -> None:
        spelling = self._spelling(token)
        if token.kind is TokenKind.TEXT:
            self._read_text(token.span, parent, context)
        elif directive := parse_directive(spelling):
            if self._texts:
                self._paragraph.append(Fragment("", directive=directive))
            else:
                self._directives.append(directive)
        elif token.kind is TokenKind.TEMPLATE:
            self._notice(TEMPLATE, token.span.start)
            shown = " ".join(spelling.split()) if is_value(spelling) else " "
            self._paragraph.append(Fragment(shown, locked=True))

    def _read_text(self, span: Span, parent: Element, context: _Context) -> None:
        appearance, is_locked = self.styles[parent], context.locked
        is_unreadable = would_vanish(self._look, appearance)
        if not self._source[span.start : span.end].isspace():
            self._texts.append(_Text(span, parent, appearance, context))
            if reason := roles.own_text_reason(parent):
                self._notice(reason, span.start)
                is_locked = True
            elif is_unreadable and not is_locked:
                self._notice(_UNREADABLE, span.start)
        self._paragraph += [
            Fragment(
                " " if text in ("\n", "\r", "\t") else text,
                target,
                locked=is_locked,
                own=appearance.own,
                inherited=appearance.inherited,
                unreadable=is_unreadable,
            )
            for text, target in unescaped(self._source, span)
            if text
        ]

    def _end_paragraph(self) -> None:
        fragments, texts, self._paragraph, self._texts = self._paragraph, self._texts, [], []
        if not texts:
            return
        self._flush_directives()
        joined, locks, first = maskable_text(fragments), [], texts[0]
        for span, reason in masks(joined):
            locks.append(span)
            if reason:
                self._notice(reason, first.span.start)
        color = mark_color(self._look, self._palette_of(texts))
        self._builder.look = replace(self._look, color=color)
        self.places += [TextPlace(t.span.start, t.parent, color, self._location) for t in texts]
        is_title = all(text.context.is_title for text in texts) or self._is_large(texts, joined)
        for line in split_lines(with_locks(fragments, locks)):
            self._builder.add_line(
                line,
                is_title=is_title,
                list_level=first.context.list_level,
                numbered=first.context.numbered,
            )

    def _palette_of(self, texts: Sequence[_Text]) -> Palette:
        """A paragraph's colours, which also count toward those of its passage."""
        backgrounds: Counter[str] = Counter()
        for text in texts:
            backgrounds[text.appearance.background] += text.span.end - text.span.start
        block = texts[0].appearance
        found = palette(block.block_ink, backgrounds.most_common(1)[0][0], block.block_background)
        self._palettes[found] += backgrounds.total()
        return found

    def _is_large(self, texts: Sequence[_Text], joined: str) -> bool:
        """Whether a paragraph is set like a title, though nothing calls it one."""
        return (
            all(text.appearance.font_size >= _TITLE_SCALE * self._usual_size for text in texts)
            and texts[0].context.list_level is None
            and len(joined.split()) <= _TITLE_WORDS
        )

    def _end_passage(self, following: Location, with_directives: bool = False) -> None:
        """A comment before a heading or a slide is about what follows, so it goes on waiting."""
        self._end_paragraph()
        if with_directives:
            self._flush_directives()
        colors = max(self._palettes, key=self._palettes.__getitem__, default=None)
        self._builder.end_passage(self._location, "slide" if self._location.slide else None, colors)
        self._location, self._reasons, self._palettes = following, set(), Counter()

    def _flush_directives(self) -> None:
        for directive in self._directives:
            self._builder.add_directive(directive)
        self._directives = []

    def _notice(self, reason: Reason, position: int) -> None:
        if reason not in self._reasons:
            self._reasons.add(reason)
            location = replace(self._location, line=bisect_right(self._line_starts, position))
            self.notices.append(Notice.at(location, *reason))

    def _line_of(self, element: Element) -> int:
        return bisect_right(self._line_starts, element.tags.opening.start)

    def _spelling(self, token: Token) -> str:
        return self._source[token.span.start : token.span.end]


def _inside(element: Element, outer: _Context, is_slide: bool) -> _Context:
    level = outer.list_level
    if element.tag in ("ol", "ul"):
        level = 0 if level is None else level + 1
    return _Context(
        outer.in_slide or is_slide,
        outer.locked or roles.is_locking(element),
        outer.is_title or roles.is_title(element),
        level,
        element.tag == "ol" or (outer.numbered and element.tag != "ul"),
    )
