"""A slide's shapes in the order that they are drawn, each with its box on the slide."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from emphasize.formats.office.geometry import Box
from emphasize.formats.office.xml import (
    Element,
    attribute,
    chosen_content,
    find,
    first_set,
    flag,
    name_of,
    points,
)


@dataclass(frozen=True)
class Shape:
    element: Element
    groups: tuple[Element, ...] = ()  # innermost first

    def box(self, lineage: Sequence[Element | None]) -> Box | None:
        """`lineage` is the shape, and the placeholders that it inherits from."""
        own = find(self.element, "xfrm")  # where a table or chart has it
        box = _box(first_set([own, *(find(each, "spPr", "xfrm") for each in lineage)]))
        for group in self.groups:
            transform = find(group, "grpSpPr", "xfrm")
            outer, inner = _box(transform), _box(transform, "chOff", "chExt")
            if box and outer and inner and inner.width and inner.height:
                x, y = outer.width / inner.width, outer.height / inner.height
                left = outer.left + (box.left - inner.left) * x
                box = Box(
                    left, outer.top + (box.top - inner.top) * y, box.width * x, box.height * y
                )
        return box


def visible_shapes(parent: Element | None, groups: tuple[Element, ...] = ()) -> Iterator[Shape]:
    for element in () if parent is None else chosen_content(parent):
        if flag(attribute(find(element, "*", "cNvPr"), "hidden")):
            continue
        if name_of(element) == "grpSp":
            yield from visible_shapes(element, (element, *groups))
        elif name_of(element) in ("sp", "pic", "graphicFrame"):
            yield Shape(element, groups)


def placeholder_of(shape: Element) -> Element | None:
    return find(shape, "*", "nvPr", "ph")


def _box(transform: Element | None, offset: str = "off", extent: str = "ext") -> Box | None:
    corner, size = find(transform, offset), find(transform, extent)
    if corner is None or size is None:
        return None
    values = (corner.get("x"), corner.get("y"), size.get("cx"), size.get("cy"))
    return Box._make(points(value) or 0 for value in values)
