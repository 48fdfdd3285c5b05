"""Where text lies on a slide, what lies behind it, and whether it has room. Lengths are points."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from emphasize.formats.office.xml import Element, attribute, find, first_set, points

# A fill is RRGGBB or one of these.
NO_FILL = ""
VARIED = "varied"  # a picture, a gradient, or anything else that is no one known colour

_MOST_LAYERS = 200  # searched for one box, so that a map of many shapes stays quick
_MARGINS = {"lIns": 7.2, "rIns": 7.2, "tIns": 3.6, "bIns": 3.6}  # unless a text body says
_LINE_HEIGHT = 1.2  # of the type size
# Widths in ems, near Arial's. Other typefaces are up to a fifth narrower or wider.
_WIDTHS = dict.fromkeys(" .,:;'!|Ifijlrt", 0.27) | dict.fromkeys("MWmw%@", 0.84)
_NARROWEST, _WIDEST = 0.8, 1.2


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    def share_inside(self, other: "Box") -> float:
        """How much of this box the other covers, from 0 to 1."""
        share = 1.0
        for start, size, other_start, other_size in (
            (self.left, self.width, other.left, other.width),
            (self.top, self.height, other.top, other.height),
        ):
            size = max(size, 1)
            share *= max(0, min(start + size, other_start + other_size) - max(start, other_start))
            share /= size
        return share


@dataclass(frozen=True, eq=False)
class TextFrame:
    """A shape that holds text."""

    box: Box | None
    margins: tuple[float, float] = (0, 0)  # left and right together, top and bottom together
    wraps: bool = True
    is_shrunk: bool = False  # its type was made smaller to fit
    is_off_slide: bool = False

    def lines_without_room(self, lines: Sequence[tuple[str, float]]) -> list[int]:
        """Which of these, each a text and a type size, a bold word may push out of the box.

        They are those that about fill its width, if it has no height for another line.
        """
        if self.box is None or not self.wraps:
            return []
        width, height = self.box.width - self.margins[0], self.box.height - self.margins[1]
        fills = [_width(text) * size / max(width, 1) for text, size in lines]
        heights = [_LINE_HEIGHT * size for _, size in lines]
        used = sum(math.ceil(fill * _NARROWEST) * h for fill, h in zip(fills, heights, strict=True))
        return [
            index
            for index, fill in enumerate(fills)
            if fill * _NARROWEST <= 1 <= fill * _WIDEST and height - used < 0.7 * heights[index]
        ]


def text_frame(
    box: Box | None, bodies: Sequence[Element | None], is_off_slide: bool = False
) -> TextFrame:
    """From a DrawingML `bodyPr`, and those that it inherits from."""

    def setting(name: str) -> str | None:
        return first_set(attribute(body, name) for body in bodies)

    left, right, top, bottom = (
        usual if (given := points(setting(name))) is None else given
        for name, usual in _MARGINS.items()
    )
    is_shrunk = bool(attribute(find(bodies[0], "normAutofit"), "fontScale"))
    margins = (left + right, top + bottom)
    return TextFrame(box, margins, setting("wrap") != "none", is_shrunk, is_off_slide)


class Canvas:
    """A slide's background, and the filled shapes drawn on it so far."""

    def __init__(self, page: Box | None, background: str) -> None:
        self.page, self.background = page, background
        self._layers: list[tuple[Box | None, str]] = []

    def draw(self, box: Box | None, fill: str) -> None:
        if fill != NO_FILL:
            self._layers.append((box, fill))

    def behind(self, box: Box | None) -> str:
        for other, fill in reversed(self._layers[-_MOST_LAYERS:]):
            if box is None or other is None:
                return VARIED
            if share := box.share_inside(other):
                return fill if share > 0.8 else VARIED
        return self.background if len(self._layers) <= _MOST_LAYERS else VARIED

    def is_outside(self, box: Box | None) -> bool:
        has_area = box is not None and box.width > 0 and box.height > 0
        return bool(box and has_area and self.page and not box.share_inside(self.page))


def _width(text: str) -> float:
    return sum(_WIDTHS.get(each, 0.69 if each.isupper() else 0.54) for each in text.strip())
