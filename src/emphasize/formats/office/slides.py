"""A slide's paragraphs to its passage, for PowerPoint and OpenDocument alike."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Generic

from emphasize.base.types import Style
from emphasize.formats.mapping import Target
from emphasize.formats.notices import Location
from emphasize.formats.office.appearance import Run, to_fragments
from emphasize.formats.passages import PassageBuilder

_USUAL_POINTS = 18
_SMALLEST_TITLE = 24
_LONGEST_TITLE = 12  # words


@dataclass(frozen=True)
class Paragraph(Generic[Target]):
    runs: list[Run[Target]]
    is_title: bool
    list_level: int | None
    numbered: bool = False

    @property
    def points(self) -> float:
        """The size of its largest type; 0 if it is blank."""
        filled = (run for run in self.runs if run.text.strip())
        return max((r.own.points or r.inherited.points or _USUAL_POINTS for r in filled), default=0)


def add_slide(
    builder: PassageBuilder[Target],
    paragraphs: Iterable[Paragraph[Target]],
    location: Location,
    style: Style,
    color: str | None,
) -> None:
    titled = _with_title([paragraph for paragraph in paragraphs if paragraph.points])
    for paragraph in sorted(titled, key=lambda each: not each.is_title):
        builder.add_line(
            to_fragments(paragraph.runs, style, color),
            is_title=paragraph.is_title,
            list_level=paragraph.list_level,
            numbered=paragraph.numbered,
        )
    builder.end_passage(location)


def _with_title(paragraphs: list[Paragraph[Target]]) -> list[Paragraph[Target]]:
    """Where no placeholder says so, the one paragraph in the largest type is the title."""
    sizes = sorted(paragraph.points for paragraph in paragraphs)
    if len(sizes) < 2 or sizes[-1] < max(_SMALLEST_TITLE, sizes[-2] + 2):
        return paragraphs
    if any(paragraph.is_title for paragraph in paragraphs):
        return paragraphs

    def is_title(each: Paragraph[Target]) -> bool:
        is_brief = len("".join(run.text for run in each.runs).split()) <= _LONGEST_TITLE
        return each.points == sizes[-1] and each.list_level is None and is_brief

    return [replace(each, is_title=is_title(each)) for each in paragraphs]
