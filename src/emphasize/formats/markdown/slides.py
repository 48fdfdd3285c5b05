"""Separators, slide metadata and speaker notes, with slides numbered as the deck's tool does."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from emphasize.base.types import Span
from emphasize.formats.directives import Directive, parse_directive
from emphasize.formats.markdown.dialects import Tool
from emphasize.formats.markdown.mask import Mask, SlideStart, SlideSwitchedOff, span_of
from emphasize.formats.markdown.metadata import REMARK_PROPERTIES, SLIDEV_FRONT_MATTER
from emphasize.formats.markdown.reasons import Reason

_ENDS_SECTION = re.compile(r"^(?:#{1,6} |(?:---+|\*\*\*+|___+)[ \t\r]*$)", re.MULTILINE)
_REVEAL_ATTRIBUTES = re.compile(r"(?:\s*+<!--\s*\.slide:[^>]*+>)?")
_SLIDE_METADATA = {
    Tool.SLIDEV: SLIDEV_FRONT_MATTER,
    Tool.REMARK: REMARK_PROPERTIES,
    Tool.REVEAL: _REVEAL_ATTRIBUTES,
}
_NOT_SHOWN = re.compile(
    r"^(?:hide|disabled|layout|exclude): *true|data-visibility=.hidden", re.MULTILINE
)
_NOT_COUNTED = re.compile(r"^count: *false", re.MULTILINE)


def mask_slides(mask: Mask, body_start: int) -> None:
    dialect = mask.dialect
    if dialect.separator:
        separator = re.compile(rf"^(?:{dialect.separator})[ \t\r]*$", re.MULTILINE)
        separators = list(mask.find(separator))
        _hide_notes(mask, [found.start() for found in separators])
        _number_slides(mask, separators, body_start)
    elif dialect.notes:
        _hide_notes(mask, [found.start() for found in mask.find(_ENDS_SECTION)])


def hide_aside(mask: Mask, span: Span, reason: Reason | None = None) -> None:
    """Hide a slide's notes or metadata, where a line `emphasize: off` leaves the slide alone."""
    mask.hide(span, reason)
    lines = re.sub(r"(?i)\bnotes?:|<!--.*|</?aside[^>]*>", "\n", mask.source[span.start : span.end])
    if parse_directive(lines) is Directive.OFF:
        mask.landmarks.append((span.start, SlideSwitchedOff()))


def _hide_notes(mask: Mask, ends: list[int]) -> None:
    if not mask.dialect.notes:
        return
    ends, end = [*ends, len(mask.source)], 0
    for found in mask.find(re.compile(mask.dialect.notes, re.MULTILINE)):
        if found.start() >= end:
            end = ends[bisect_left(ends, found.end())]
            hide_aside(mask, Span(found.start(), end))
            if mask.dialect.notes_are_guessed:
                mask.landmarks.append((found.start(), Reason.NOTES))


def _number_slides(mask: Mask, separators: list[re.Match[str]], body_start: int) -> None:
    count = 0
    for start, is_step, metadata in _slides(mask, separators, body_start):
        settings = mask.source[metadata.start : metadata.end]
        is_shown = not _NOT_SHOWN.search(settings)
        is_counted = mask.dialect.counts_steps or not is_step
        count += is_shown and is_counted and not _NOT_COUNTED.search(settings)
        # A step adds to the slide before it, so the two are scored as one passage.
        if not is_step:
            mask.landmarks.append((start, SlideStart(max(count, 1) if is_shown else None)))
        if settings:
            may_be_prose = mask.dialect.tool is Tool.REMARK
            hide_aside(mask, metadata, Reason.METADATA if may_be_prose else None)


def _slides(
    mask: Mask, separators: list[re.Match[str]], body_start: int
) -> Iterator[tuple[int, bool, Span]]:
    """Each slide's start, whether it is a step of the one before, and its metadata."""
    tool = mask.dialect.tool

    def metadata_at(start: int) -> Span:
        found = _SLIDE_METADATA[tool].match(mask.source, start)
        return span_of(found) if found else Span(start, start)

    metadata = Span(0, body_start) if tool is Tool.SLIDEV else metadata_at(body_start)
    if tool is not Tool.SLIDEV or not separators or separators[0].start():
        yield 0, False, metadata
    for found in separators:
        if found.start() >= metadata.end:
            mask.hide(span_of(found))
            start = min(found.end() + 1, len(mask.source))
            metadata = Span(start, start) if found[0].startswith("----") else metadata_at(start)
            yield found.start(), tool is Tool.REMARK and found[0].rstrip() == "--", metadata
