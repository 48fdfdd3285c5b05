"""OpenDocument's styles, and the appearance that each gives text."""

import re
from collections.abc import Sequence

from emphasize.formats.colors import parse_color
from emphasize.formats.office.appearance import Appearance, layered
from emphasize.formats.office.geometry import NO_FILL, VARIED
from emphasize.formats.office.xml import (
    Element,
    attribute,
    children,
    find,
    first_set,
    fraction,
    points,
)

_MOST_ANCESTORS = 32
_OPAQUE = 0.8

Chain = Sequence[Element]  # a style and those that it inherits from


class Styles:
    """Those that one part can name: the common styles, and its own automatic ones."""

    def __init__(self, part: Element | None, shared: Element | None) -> None:
        groups = (find(shared, "styles"), find(part, "automatic-styles"))
        self._styles = {
            (attribute(style, "family"), attribute(style, "name")): style
            for group in groups
            for style in children(group, "style")
        }
        self._templates = {
            attribute(template, "name"): template
            for template in children(groups[0], "table-template")
        }
        self._appearances: dict[Element, Appearance] = {}
        self.names = {name for _, name in self._styles}

    def add(self, style: Element) -> None:
        self._styles[attribute(style, "family"), attribute(style, "name")] = style
        self.names.add(attribute(style, "name"))

    def chain(self, family: str, name: str | None, outline_level: int = 1) -> list[Element]:
        chain: list[Element] = []
        while name and len(chain) < _MOST_ANCESTORS:
            # A master has a style for each level of an outline, and frames name only the first.
            if name.endswith("-outline1") and not chain[1:] and outline_level > 1:
                name, outline_level = f"{name[:-1]}{min(outline_level, 9)}", 1
            if (style := self._styles.get((family, name))) is None:
                break
            chain.append(style)
            name = attribute(style, "parent-style-name")
        return chain

    def of(self, element: Element | None, family: str) -> list[Element]:
        return self.chain(family, attribute(element, "style-name"))

    def of_shape(self, shape: Element, outline_level: int = 1) -> list[Element]:
        is_placeholder = any(key.endswith("presentation:1.0}style-name") for key in shape.attrib)
        family = "presentation" if is_placeholder else "graphic"
        return self.chain(family, attribute(shape, "style-name"), outline_level)

    def of_cell(self, table: Element, edges: dict[str, bool]) -> list[Element]:
        """What a table's template gives a cell on these `edges`."""
        template = self._templates.get(attribute(table, "template-name"))
        regions = [
            e
            for e, is_on in edges.items()
            if is_on and attribute(table, f"use-{e}-styles") == "true"
        ]
        parts = (find(template, region) for region in (*regions, "body"))
        return [style for part in parts for style in self.of(part, "table-cell")]

    def appearance(self, chain: Chain) -> Appearance:
        for style in chain:
            if style not in self._appearances:
                self._appearances[style] = _appearance(find(style, "text-properties"))
        return layered(self._appearances[style] for style in chain)


def graphic_setting(chain: Chain, name: str) -> str | None:
    kinds = ("graphic-properties", "drawing-page-properties")
    return first_set(attribute(each, name) for style in chain for each in children(style, *kinds))


def fill_of(chain: Chain) -> str | None:
    """A shape's, a cell's or a page's; None if its styles don't say."""
    if (kind := graphic_setting(chain, "fill")) != "solid":
        return kind and (NO_FILL if kind == "none" else VARIED)
    if (opacity := fraction(graphic_setting(chain, "opacity"))) is not None and opacity < _OPAQUE:
        return VARIED if opacity else NO_FILL
    return parse_color(graphic_setting(chain, "fill-color") or "") or VARIED


def _appearance(properties: Element | None) -> Appearance:
    def differs(name: str, plain: str) -> bool | None:
        setting = attribute(properties, name)
        return None if setting is None else not re.fullmatch(plain, setting)

    def color(name: str) -> str | None:
        setting = attribute(properties, name)
        return None if setting is None else parse_color(setting) or ""

    is_automatic = attribute(properties, "use-window-font-color") == "true"
    is_clear = attribute(properties, "opacity") == "0%" and not is_automatic
    is_undisplayed = differs("display", "true|condition")
    return Appearance(
        bold=differs("font-weight", "normal|[1-5]00"),
        italic=differs("font-style", "normal"),
        underline=differs("text-underline-style", "none"),
        color="" if is_automatic else color("color"),
        highlight=color("background-color"),
        font=attribute(properties, "font-name") or attribute(properties, "font-family"),
        points=points(attribute(properties, "font-size"), bare_unit=1),
        hidden=is_clear or is_undisplayed,
    )
