"""HTML pages and decks: adding emphasis, and taking it away."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from emphasize.base.decoding import Decoded, Edit
from emphasize.base.types import Span, Style
from emphasize.formats.colors import LEAST_CONTRAST, contrast
from emphasize.formats.document import Emphasis, Look
from emphasize.formats.html.css import Properties
from emphasize.formats.html.elements import INLINE
from emphasize.formats.html.markup import WRAPPER, is_wrapper, mark_tags, tag_name
from emphasize.formats.html.reader import Page, TextPlace
from emphasize.formats.html.runs import TextRun, is_part_of_run, text_runs
from emphasize.formats.html.stylesheets import TooComplexError
from emphasize.formats.html.tree import Element
from emphasize.formats.html_tags import html_tags, tag_pair
from emphasize.formats.mapping import Slices, Unwanted
from emphasize.formats.notices import Notice, NoticeCode
from emphasize.formats.source import Mark, ParsedSource, SourceDocument, TagPair, source_ranges

_CHARSET = re.compile(
    rb"""<(?:meta[^>]{0,200}charset|\?xml[^>]{0,99}encoding)\s*=\s*["']?([\w-]+)""", re.I
)


def declared_encoding(content: bytes) -> str | None:
    found = _CHARSET.search(content[:2048])
    return found[1].decode() if found else None


class HtmlDocument(SourceDocument):
    def __init__(self, name: str, source: Decoded, look: Look) -> None:
        html_tags(look, name)  # refuses a theme's colour before anything is compared with it
        self._page = Page(name, source.text, look)
        self._runs: dict[Element, list[TextRun]] = {}
        self._rules: dict[TextRun, Properties | None] = {}  # that a new tag there would get
        super().__init__(name, source, look)

    def _choose_tags(self) -> tuple[str, str]:
        return html_tags(self._look, self._name)

    def _read(self, text: str) -> ParsedSource:
        page = self._page if text is self._source.text else Page(self._name, text, self._look)
        return ParsedSource(page.passages, page.notices)

    def _mark(self, phrases: Sequence[Slices[Span]]) -> Collection[int]:
        marks, refused, to_wrap = [], set(), set()
        for index, phrase in enumerate(phrases):
            spans = source_ranges(phrase)
            made = [mark for span in spans if (mark := self._mark_for(span))]
            if len(made) < len(spans):
                refused.add(index)
                continue
            marks += made
            runs = (self._run_at(span.start) for span in spans)
            to_wrap |= {run.span for run in runs if self._needs_wrapper(run)}
        # Edits at one place keep their order, so the wrappers go around the marks.
        self._edits += [Edit(span.start, span.start, WRAPPER[0]) for span in to_wrap]
        self._insert(marks)
        self._edits += [Edit(span.end, span.end, WRAPPER[1]) for span in to_wrap]
        self.notices += dict.fromkeys(self._contrast_warnings(marks))
        return refused

    def _planned_mark(self, stretch: Slices[Span]) -> Emphasis:
        color = self._place_at(stretch[0].target.start).color
        return replace(super()._planned_mark(stretch), color=color)

    def _unmark(self, unwanted: Sequence[Unwanted[Span]]) -> Collection[int]:
        self._tag_pairs = list(self._formatting_pairs())
        removed = super()._unmark(unwanted)
        deleted = {edit.start for edit in self._edits if not edit.text}
        for wrapper in filter(is_wrapper, self._page.root.descendants()):
            inside = [e for e in wrapper.descendants() if not is_part_of_run(e, self._page.styles)]
            if inside[1:] and all(each.tags.opening.start in deleted for each in inside[1:]):
                ends = (wrapper.tags.opening, wrapper.tags.closing)
                self._edits += [Edit(span.start, span.end) for span in ends]
        return removed

    def _formatting_pairs(self) -> Iterator[TagPair]:
        for element in self._page.root.descendants():
            if element.tag in INLINE and element.tag != "a" and not element.is_continuation:
                tags, by_class = element.tags, self._page.styles.by_class(element)
                yield tag_pair(self._source.text, tags.opening, tags.closing, by_class)

    def _place_at(self, position: int) -> TextPlace:
        places = self._page.places
        return places[bisect_right(places, position, key=lambda place: place.start) - 1]

    def _run_at(self, position: int) -> TextRun:
        parent = self._place_at(position).parent
        if parent not in self._runs:
            self._runs[parent] = list(text_runs(parent, self._source.text, self._page.styles))
        runs = self._runs[parent]
        return runs[bisect_right(runs, position, key=lambda run: run.span.start) - 1]

    def _needs_wrapper(self, run: TextRun) -> bool:
        return self._page.styles[run.parent].may_be_box

    def _mark_for(self, span: Span) -> Mark | None:
        """None if no tag can go there without moving or restyling something."""
        run, look = (
            self._run_at(span.start),
            replace(self._look, color=self._place_at(span.start).color),
        )
        if run not in self._rules:
            self._rules[run] = self._rules_for_tag_in(run)
        if (rules := self._rules[run]) is None:
            return None
        return Mark(span.start, span.end, *mark_tags(look, self._page.styles[run.parent], rules))

    def _rules_for_tag_in(self, run: TextRun) -> Properties | None:
        is_wrapped = self._needs_wrapper(run)
        if is_wrapped and not run.can_be_wrapped:
            return None
        nested = ["span"] * is_wrapped + [tag_name(self._look.style)]
        try:
            return self._page.styles.for_new_child(run.parent, run.index, nested)
        except TooComplexError:
            return None

    def _contrast_warnings(self, marks: Sequence[Mark]) -> Iterator[Notice]:
        """Where the background is only a guess, the user's colour is written all the same."""
        for place in (self._place_at(mark.start) for mark in marks):
            background = self._page.styles[place.parent].background
            color = place.color if self._look.style == Style.COLOR else None
            if color and contrast(color, background) < LEAST_CONTRAST:
                reason = "the colour may be hard to read against its background; check the page"
                yield Notice.at(place.location, NoticeCode.LOW_CONTRAST, reason)
