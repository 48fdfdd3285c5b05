"""What a Word run inherits from its character, paragraph and table styles."""

import re
from collections.abc import Iterator

from emphasize.formats.office.appearance import Appearance, layered
from emphasize.formats.office.xml import Element, attribute, children, find, flag, number

_TITLE = re.compile(r"(heading \d|title|subtitle)$")
_NOT_PROSE = re.compile(r"toc |code|verbatim|hyperlink|preformatted|bibliography|header$|footer$")
# Bits of `w:tblLook`, which older files give in place of its attributes.
_EDGE_BITS = {"firstRow": 0x20, "lastRow": 0x40, "firstColumn": 0x80, "lastColumn": 0x100}


def value(parent: Element | None, *path: str) -> str | None:
    return attribute(find(parent, *path), "val")


def switch(properties: Element | None, name: str) -> bool | None:
    element = find(properties, name)
    return None if element is None else flag(attribute(element, "val")) is not False


def appearance(properties: Element | None, complex_script: bool = False) -> Appearance:
    if properties is None:
        return Appearance()
    suffix = "Cs" if complex_script else ""
    color = find(properties, "color")
    rgb = (attribute(color, "val") or "").upper()
    shading = (attribute(find(properties, "shd"), "fill") or "auto").upper()
    return Appearance(
        bold=switch(properties, f"b{suffix}"),
        italic=switch(properties, f"i{suffix}"),
        underline=switch(properties, "u"),
        color=None if rgb in ("", "AUTO") else rgb,
        highlight=switch(properties, "highlight") or shading not in ("AUTO", "FFFFFF") or None,
        font=attribute(find(properties, "rFonts"), "ascii"),
    )


class Styles:
    def __init__(self, root: Element | None) -> None:
        self._by_id = {attribute(style, "styleId"): style for style in children(root, "style")}
        self._defaults = find(root, "docDefaults", "rPrDefault", "rPr")
        self._default_paragraph = next(
            (
                style_id
                for style_id, style in self._by_id.items()
                if attribute(style, "type") == "paragraph" and flag(attribute(style, "default"))
            ),
            None,
        )

    def chain(self, style_id: str | None) -> list[Element]:
        """A style and those that it is based on."""
        chain: list[Element] = []
        while style_id and (style := self._by_id.get(style_id)) is not None and len(chain) < 32:
            chain.append(style)
            style_id = value(style, "basedOn")
        return chain

    def of_paragraph(self, paragraph: Element) -> list[Element]:
        return self.chain(value(paragraph, "pPr", "pStyle") or self._default_paragraph)

    def inherited(
        self, styles: list[Element], table: list[Element | None], complex_script: bool
    ) -> Appearance:
        layers = [*(find(style, "rPr") for style in styles), *table, self._defaults]
        return layered(appearance(layer, complex_script) for layer in layers)

    def of_cell(self, table: Element, edges: dict[str, bool]) -> list[Element | None]:
        """The run properties that a table's style gives a cell on these `edges`."""
        look = find(table, "tblPr", "tblLook")
        digits = attribute(look, "val") or ""
        bits = int(digits, 16) if re.fullmatch("[0-9a-fA-F]{1,4}", digits) else 0xA0
        regions = {
            edge.removesuffix("umn")
            for edge, is_on in edges.items()
            if is_on and flag(attribute(look, edge) or str(bits & _EDGE_BITS[edge]))
        }

        def layers(style: Element) -> Iterator[Element | None]:
            for region in children(style, "tblStylePr"):
                if attribute(region, "type") in regions:
                    yield find(region, "rPr")
            yield find(style, "rPr")

        return [
            layer
            for style in self.chain(value(table, "tblPr", "tblStyle"))
            for layer in layers(style)
        ]


def is_title(paragraph: Element, styles: list[Element]) -> bool:
    levels = (value(owner, "pPr", "outlineLvl") for owner in (paragraph, *styles))
    is_outlined = number(next(filter(None, levels), None), 9) < 9
    return is_outlined or any(_TITLE.match(_name(style)) for style in styles)


def is_prose(styles: list[Element]) -> bool:
    return not any(_NOT_PROSE.search(_name(style)) for style in styles)


def _name(style: Element) -> str:
    return (value(style, "name") or "").lower()
