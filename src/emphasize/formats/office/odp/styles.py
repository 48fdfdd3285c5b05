"""OpenDocument's styles, and the appearance that each gives text."""

import re

from emphasize.formats.office.appearance import Appearance, layered
from emphasize.formats.office.xml import Element, attribute, children, find

_MOST_ANCESTORS = 32


class Styles:
    def __init__(self, content: Element, shared: Element | None) -> None:
        groups = (find(shared, "styles"), find(content, "automatic-styles"))
        self._styles = {
            (attribute(style, "family"), attribute(style, "name")): style
            for group in groups
            for style in children(group, "style")
        }
        self._templates = {
            attribute(template, "name"): template
            for template in children(groups[0], "table-template")
        }
        self.names = {name for _, name in self._styles}

    def appearance(self, family: str, name: str | None, outline_level: int = 1) -> Appearance:
        layers: list[Appearance] = []
        while name and len(layers) < _MOST_ANCESTORS:
            # A master has a style for each level of an outline, and frames name only the first.
            if name.endswith("-outline1") and not layers[1:] and outline_level > 1:
                name, outline_level = f"{name[:-1]}{min(outline_level, 9)}", 1
            style = self._styles.get((family, name))
            layers.append(_appearance(find(style, "text-properties")))
            name = attribute(style, "parent-style-name")
        return layered(layers)

    def of_cell(self, table: Element, edges: dict[str, bool]) -> Appearance:
        template = self._templates.get(attribute(table, "template-name"))
        regions = [
            e
            for e, is_on in edges.items()
            if is_on and attribute(table, f"use-{e}-styles") == "true"
        ]
        names = (attribute(find(template, region), "style-name") for region in (*regions, "body"))
        return layered(self.appearance("table-cell", name) for name in names)


def _appearance(properties: Element | None) -> Appearance:
    def differs(name: str, plain: str) -> bool | None:
        setting = attribute(properties, name)
        return None if setting is None else not re.fullmatch(plain, setting)

    color = attribute(properties, "color")
    size = re.fullmatch(r"([0-9]+\.?[0-9]*)pt", attribute(properties, "font-size") or "")
    return Appearance(
        bold=differs("font-weight", "normal|[1-5]00"),
        italic=differs("font-style", "normal"),
        underline=differs("text-underline-style", "none"),
        color=color and color.removeprefix("#").upper(),
        highlight=differs("background-color", "transparent"),
        font=attribute(properties, "font-name") or attribute(properties, "font-family"),
        points=float(size[1]) if size else None,
    )
