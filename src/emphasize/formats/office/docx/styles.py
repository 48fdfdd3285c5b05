"""What a Word run inherits from its character, paragraph and table styles."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from emphasize.formats.colors import parse_color
from emphasize.formats.office.appearance import Appearance, layered
from emphasize.formats.office.geometry import NO_FILL, VARIED
from emphasize.formats.office.theme import ACCENTS, Theme, accent_in
from emphasize.formats.office.xml import (
    Element,
    attribute,
    children,
    find,
    first_set,
    flag,
    number,
    points,
)

# `w:highlight` takes only these names.
HIGHLIGHTS = {"yellow": "FFFF00", "green": "00FF00", "cyan": "00FFFF", "magenta": "FF00FF"}
_OTHER_HIGHLIGHTS = {"blue": "0000FF", "red": "FF0000", "darkBlue": "000080", "darkRed": "800000"}
_OTHER_HIGHLIGHTS |= {"darkCyan": "008080", "darkGreen": "008000", "darkMagenta": "800080"}
_OTHER_HIGHLIGHTS |= {"darkYellow": "808000", "darkGray": "808080", "lightGray": "C0C0C0"}
_OTHER_HIGHLIGHTS |= {"black": "000000", "white": "FFFFFF"}

_BUILT_IN_TITLE = re.compile(r"heading \d|title|subtitle")
_CUSTOM_TITLE = re.compile(r"(head(ing|line)|title|subhead)\W*\d*$")
_NOT_PROSE = re.compile(
    r"""^toc\b | verbatim | hyperlink | preformatted | bibliography | (header|footer)$
    | ^(source|inline|html|program|sample|block)?[ _-]?code
       ([ _-]?(block|char|character|example|inline|line|listing|sample|snippet|span|text|\d+))*$""",
    re.VERBOSE,
)
# Bits of `w:tblLook`, which older files give in place of its attributes.
_EDGE_BITS = {"firstRow": 0x20, "lastRow": 0x40, "firstColumn": 0x80, "lastColumn": 0x100}
_TOGGLES = ("bold", "italic", "hidden")
_USUAL_POINTS = 10


def value(parent: Element | None, *path: str) -> str | None:
    return attribute(find(parent, *path), "val")


def switch(properties: Element | None, name: str) -> bool | None:
    element = find(properties, name)
    return None if element is None else flag(attribute(element, "val")) is not False


def shading(properties: Element | None) -> str | None:
    """The fill behind a run, paragraph, cell or table."""
    if (element := find(properties, "shd")) is None:
        return None
    pattern = attribute(element, "val")
    if pattern == "solid":
        return parse_color(attribute(element, "color") or "") or "000000"
    return NO_FILL if pattern == "nil" else parse_color(attribute(element, "fill") or "") or NO_FILL


@dataclass(frozen=True)
class CellStyle:
    """What a table's style gives one cell."""

    run_properties: tuple[Element | None, ...] = ()
    fill: str | None = None


class Styles:
    def __init__(self, root: Element | None, theme: Theme) -> None:
        self.theme = theme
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
        self._inherited: dict[object, Appearance] = {}

    def chain(self, style_id: str | None) -> list[Element]:
        """A style and those that it is based on."""
        chain: list[Element] = []
        while style_id and (style := self._by_id.get(style_id)) is not None and len(chain) < 32:
            chain.append(style)
            style_id = value(style, "basedOn")
        return chain

    def of_paragraph(self, paragraph: Element | None) -> list[Element]:
        return self.chain(value(paragraph, "pPr", "pStyle") or self._default_paragraph)

    def of_run(self, properties: Element | None) -> list[Element]:
        return self.chain(value(properties, "rStyle"))

    def resolve(
        self, properties: Element | None, paragraph_styles: Sequence[Element], cell: CellStyle
    ) -> tuple[Appearance, Appearance]:
        """A run's own appearance, its character style's included, and what it inherits."""
        # Word gives right-to-left and other complex scripts their own bold and italic.
        is_complex = bool(switch(properties, "rtl") or switch(properties, "cs"))
        if (key := (*paragraph_styles, cell, is_complex)) not in self._inherited:
            layers = [find(style, "rPr") for style in paragraph_styles]
            layers += [*cell.run_properties, self._defaults]
            looks = (self.appearance(layer, is_complex) for layer in layers)
            self._inherited[key] = layered([*looks, Appearance(points=_USUAL_POINTS)])
        inherited, own = self._inherited[key], self.appearance(properties, is_complex)
        if not (chain := self.of_run(properties)):
            return own, inherited
        styled = layered(self.appearance(find(style, "rPr"), is_complex) for style in chain)
        # In a style these are toggles: a bold character style in a bold paragraph style is plain.
        bold, italic, hidden = (
            not getattr(inherited, name) if getattr(styled, name) else None for name in _TOGGLES
        )
        return layered([own, styled._replace(bold=bold, italic=italic, hidden=hidden)]), inherited

    def appearance(self, properties: Element | None, complex_script: bool = False) -> Appearance:
        if properties is None:
            return Appearance()
        suffix = "Cs" if complex_script else ""
        color, accent = self._color(properties)
        named = value(properties, "highlight")
        highlight = named and (HIGHLIGHTS.get(named) or _OTHER_HIGHLIGHTS.get(named, NO_FILL))
        fonts = find(properties, "rFonts")
        themed = attribute(fonts, "asciiTheme")
        return Appearance(
            bold=switch(properties, f"b{suffix}"),
            italic=switch(properties, f"i{suffix}"),
            underline=flag(value(properties, "u")),
            color=color,
            highlight=highlight or first_set([shading(properties), highlight]),
            theme_color=accent,
            font=self.theme.font("major" in themed) if themed else attribute(fonts, "ascii"),
            points=points(value(properties, "sz"), bare_unit=0.5),
            hidden=switch(properties, "vanish"),
        )

    def of_cell(self, table: Element, edges: dict[str, bool]) -> CellStyle:
        look = find(table, "tblPr", "tblLook")
        digits = attribute(look, "val") or ""
        bits = int(digits, 16) if re.fullmatch("[0-9a-fA-F]{1,4}", digits) else 0xA0
        regions = {
            edge.removesuffix("umn")
            for edge, is_on in edges.items()
            if is_on and flag(attribute(look, edge) or str(bits & _EDGE_BITS[edge]))
        }

        def layers(style: Element) -> Iterator[Element]:
            yield from (r for r in children(style, "tblStylePr") if attribute(r, "type") in regions)
            yield style

        chain = self.chain(value(table, "tblPr", "tblStyle"))
        owners = [layer for style in chain for layer in layers(style)]
        fills = (
            shading(find(each, name)) for each in (table, *owners) for name in ("tcPr", "tblPr")
        )
        has_bands = any(find(style, "tblStylePr") is not None for style in chain)
        fill = first_set(fills) or (VARIED if has_bands else None)
        return CellStyle(tuple(find(owner, "rPr") for owner in owners), fill)

    def _color(self, properties: Element) -> tuple[str | None, str | None]:
        """RRGGBB and the accent. Word 2010's text fill, where there is one, hides `w:color`."""
        fill = find(properties, "textFill", "solidFill")
        if rgb := self.theme.color_in(fill):
            return rgb, accent_in(fill)
        if (color := find(properties, "color")) is None:
            return None, None
        accent = attribute(color, "themeColor") or ""
        is_plain = not (attribute(color, "themeShade") or attribute(color, "themeTint"))
        if is_plain and accent in ACCENTS and (rgb := self.theme.named(accent)):
            return rgb, accent
        return parse_color(attribute(color, "val") or "") or "", ""


def is_heading(paragraph: Element, styles: Sequence[Element]) -> bool:
    """Whether Word takes it for one."""
    levels = (value(owner, "pPr", "outlineLvl") for owner in (paragraph, *styles))
    is_outlined = number(next(filter(None, levels), None), 9) < 9
    return is_outlined or any(_BUILT_IN_TITLE.fullmatch(_name(style)) for style in styles)


def is_named_like_heading(styles: Sequence[Element]) -> bool:
    return any(_CUSTOM_TITLE.search(_name(style)) for style in styles[:1])


def is_prose(styles: Sequence[Element]) -> bool:
    return not any(_NOT_PROSE.search(_name(style)) for style in styles)


def _name(style: Element) -> str:
    return (value(style, "name") or "").lower()
