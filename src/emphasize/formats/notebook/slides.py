"""Which cells make a slide, and how far `emphasize: off` reaches among them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from emphasize.formats.directives import Directive, parse_directive
from emphasize.formats.notebook.file import Cell
from emphasize.formats.notices import Location

CODE = r"(?<!`)(?P<ticks>`++)(?!`).{1,9999}?(?<!`)(?P=ticks)(?!`)"
_CODE_OR_COMMENT = re.compile(rf"{CODE}|(?P<comment><!--.{{0,999}}?-->)", re.DOTALL)
_BEGINS_SLIDE = ("slide", "subslide")
_NOT_SHOWN = ("notes", "skip")


@dataclass
class ShownCell:
    """A Markdown cell that is neither notes nor skipped."""

    cell: Cell
    location: Location
    text: str  # the cell's, or as long with its directives blanked
    begins_off: bool = False
    ends_off: bool = False


def shown_cells(cells: Sequence[Cell]) -> list[ShownCell]:
    has_slides = any(cell.slide_type in _BEGINS_SLIDE for cell in cells)
    shown, slide, slides_off = [], 0, set()
    for cell in cells:
        if cell.slide_type not in _NOT_SHOWN:
            slide += cell.slide_type in _BEGINS_SLIDE or not slide
            location = Location(slide=slide if has_slides else None, cell=cell.number)
            shown.append(ShownCell(cell, location, cell.text))
        elif cell.slide_type == "notes" and parse_directive(cell.text) is Directive.OFF:
            slides_off.add(slide)
    lone = _fence_regions(shown)
    slides_off |= {shown[index].location.slide or 0 for index in lone}
    for index, each in enumerate(shown):
        if index in lone or each.location.slide in slides_off:
            each.text = _CODE_OR_COMMENT.sub(_without_directive, each.text)
            each.begins_off = each.ends_off = True
    return [each for each in shown if each.text.strip()]


def _fence_regions(cells: Sequence[ShownCell]) -> set[int]:
    """Carry each region from cell to cell. Returns the cells with an `off` that no `on` follows."""
    found = [
        (index, directive)
        for index, cell in enumerate(cells)
        for match in _CODE_OR_COMMENT.finditer(cell.text)
        if (directive := parse_directive(match["comment"] or ""))
    ]
    lone = set()
    for (first, directive), following in zip_longest(found, found[1:]):
        if directive is Directive.ON:
            continue
        if following and following[1] is Directive.ON:
            for index in range(first, following[0]):
                cells[index].ends_off = cells[index + 1].begins_off = True
        else:
            lone.add(first)
    return lone


def _without_directive(found: re.Match[str]) -> str:
    return found[0].replace(":", " ") if found["comment"] else found[0]
