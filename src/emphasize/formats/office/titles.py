"""Titles and headings that no placeholder or style names, told by how they look."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile
from typing import Any

from emphasize.base.types import Style
from emphasize.formats.office.appearance import Node, Paragraph
from emphasize.formats.office.geometry import Box, TextFrame

_LONGEST_TITLE = 12  # words
_LONGEST_BOLD_HEADING = 8
_LONGEST_DIVIDER = 30  # on a slide that only begins a talk or a section
_SMALLEST_TITLE = 24  # points
_LARGER = 1.15  # than the body's type
_TITLE_ZONE = 0.2  # of a slide's height
_FIGURE = re.compile(r"[\W\d]*+\w{0,2}\W*")  # 73%, $4M
_DIVIDER_LAYOUT = re.compile(r"title[ _]slide|section[ _](header|title)|divider", re.IGNORECASE)

Paragraphs = Sequence[Paragraph[Any]]


def titles_first(
    paragraphs: Iterable[Paragraph[Node]], page: Box | None, has_picture: bool, style: Style
) -> list[Paragraph[Node]]:
    """A slide's paragraphs in reading order, with `is_title` set on all that look like titles."""
    filled = [paragraph for paragraph in paragraphs if paragraph.filled_runs]
    seen = [each for each in filled if not (each.frame and each.frame.is_off_slide)]
    at_top = _openings_at_top(seen, page)
    if not any(each.is_title for each in seen):
        _make_titles(_in_largest_type(seen))
        _make_titles(_heading_slide(at_top, seen, has_picture))
    ordered = sorted(filled, key=lambda each: not each.is_title)
    if at_top and style != Style.BOLD and not any(each.is_title for each in seen):
        first, *_ = at_top[0]
        first.is_title = any(_is_bold_heading(first, other) for other in seen)
    return ordered


def is_divider_layout(name: str | None) -> bool:
    """Whether this names a layout for a talk's or a section's first slide."""
    return bool(_DIVIDER_LAYOUT.search(name or ""))


def is_brief_enough_for_divider(paragraphs: Paragraphs) -> bool:
    """Some decks use such a layout for ordinary slides."""
    return sum(each.word_count for each in paragraphs) <= _LONGEST_DIVIDER


def find_headings(paragraphs: Iterable[Paragraph[Any]], style: Style) -> None:
    """Set `is_title` on a document's short lines that are larger, in capitals or bold."""
    body = [each for each in paragraphs if each.filled_runs and not each.is_title]
    running = [each for each in body if not is_heading_shaped(each)] or body
    counts = Counter(each.points for each in running)
    usual = following = max(sorted(counts), key=counts.__getitem__, default=0)
    for paragraph in reversed(body):
        smallest = min(run.shown.points or 0 for run in paragraph.filled_runs)
        if is_heading_shaped(paragraph) and smallest >= _LARGER * max(usual, following):
            paragraph.is_title = True
        else:
            following = paragraph.points
    for paragraph, after in pairwise(body):
        is_capitals = paragraph.text.isupper() and not after.text.isupper()
        # Our own bold may fill a line, and that must not make it a heading.
        if (is_capitals and _leads(paragraph, after)) or (
            style != Style.BOLD and _is_bold_heading(paragraph, after)
        ):
            paragraph.is_title = True


def is_heading_shaped(paragraph: Paragraph[Any]) -> bool:
    is_sentence = paragraph.text.rstrip().endswith((".", ",", ";"))
    return paragraph.word_count <= _LONGEST_TITLE and not is_sentence


def _leads(heading: Paragraph[Any], body: Paragraph[Any]) -> bool:
    is_shorter = heading.word_count < body.word_count
    return is_shorter and heading.list_level is None and is_heading_shaped(heading)


def _is_bold_heading(heading: Paragraph[Any], body: Paragraph[Any]) -> bool:
    is_brief = heading.word_count <= _LONGEST_BOLD_HEADING
    return is_brief and heading.is_bold and not body.is_bold and _leads(heading, body)


def _in_largest_type(paragraphs: Paragraphs) -> Paragraphs:
    """A title, or a figure or slogan that its size stresses already."""
    size = max((each.points for each in paragraphs), default=0)
    largest = [each for each in paragraphs if each.points == size]
    others = [each.points for each in paragraphs if each.points < size]
    is_one_block = len(largest) <= 2 and len({each.frame for each in largest}) == 1
    stands_out = bool(others) and size >= max(_SMALLEST_TITLE, max(others) + 2)
    return largest if stands_out and is_one_block and _could_be_title(largest) else []


def _openings_at_top(paragraphs: Paragraphs, page: Box | None) -> list[Paragraphs]:
    """Of each frame that begins where titles do, the first lines of one size. Highest first."""
    frames: dict[TextFrame, list[Paragraph[Any]]] = defaultdict(list)
    tops = {}
    for paragraph in paragraphs:
        if (frame := paragraph.frame) and frame.box and page:
            frames[frame].append(paragraph)
            tops[frame] = frame.box.top / max(page.height, 1)
    high = sorted((frame for frame in frames if tops[frame] < _TITLE_ZONE), key=tops.__getitem__)
    openings = (_opening(frames[frame]) for frame in high)
    return [each for each in openings if not _FIGURE.fullmatch(each[0].text)]


def _opening(paragraphs: Paragraphs) -> Paragraphs:
    return list(takewhile(lambda each: each.points == paragraphs[0].points, paragraphs))


def _heading_slide(
    at_top: Sequence[Paragraphs], slide: Paragraphs, has_picture: bool
) -> Paragraphs:
    """The largest type at the top, if it is larger than the body's, or heads only a picture."""
    lines = max(at_top, key=lambda opening: opening[0].points, default=[])
    if not lines or not _could_be_title(lines):
        return []
    sizes: Counter[float] = Counter()
    for paragraph in slide:
        if not (paragraph.is_title or paragraph in lines or _FIGURE.fullmatch(paragraph.text)):
            sizes[paragraph.points] += len(paragraph.text)
    if sizes:
        return lines if lines[0].points >= _LARGER * sizes.most_common(1)[0][0] else []
    heads_something = has_picture or len(slide) > len(lines)
    return lines if heads_something and lines[0].points >= _SMALLEST_TITLE else []


def _could_be_title(lines: Paragraphs) -> bool:
    is_brief = sum(each.word_count for each in lines) <= _LONGEST_TITLE
    return is_brief and all(each.list_level is None for each in lines)


def _make_titles(paragraphs: Paragraphs) -> None:
    for paragraph in paragraphs:
        paragraph.is_title = True
