"""What a slide's text inherits from its shape, layout, master and table style."""

from collections.abc import Iterator, Sequence

from emphasize.formats.office.appearance import WHITE, Appearance, layered
from emphasize.formats.office.geometry import VARIED
from emphasize.formats.office.package import Package
from emphasize.formats.office.pptx.shapes import Shape, placeholder_of, visible_shapes
from emphasize.formats.office.theme import Theme, accent_in, opacity
from emphasize.formats.office.titles import is_divider_layout
from emphasize.formats.office.xml import (
    Element,
    attribute,
    children,
    find,
    first_set,
    flag,
    number,
)

_TITLES = ("title", "ctrTitle")


class Layout:
    """A slide layout, with its master and theme."""

    def __init__(self, package: Package, part: str | None, presentation: Element) -> None:
        master_part = package.related(part, "slideMaster")
        self._layout, self._master = package.part(part), package.part(master_part)
        self._theme = package.part(package.related(master_part, "theme"))
        self._defaults = find(presentation, "defaultTextStyle")
        self._themes: dict[tuple[Element | None, Element | None], Theme] = {}

    def theme(self, slide: Element, override: Element | None) -> Theme:
        """A slide may have a theme of its own, or map the colours in its own way."""
        maps = (find(page, "clrMapOvr", "overrideClrMapping") for page in (slide, self._layout))
        key = first_set([override, self._theme]), first_set([*maps, find(self._master, "clrMap")])
        if key not in self._themes:
            self._themes[key] = Theme(*key)
        return self._themes[key]

    def background(self, slide: Element, theme: Theme) -> str:
        for page in (slide, self._layout, self._master):
            if (fill := find(page, "cSld", "bg")) is not None:
                solid = theme.fill_in(find(fill, "bgPr"))
                return solid or theme.color_in(find(fill, "bgRef")) or VARIED
        return theme.named("bg1") or WHITE

    def decoration(self, slide: Element) -> Iterator[Shape]:
        """The master's and the layout's shapes that show behind this slide's own."""
        pages = [slide, self._layout, self._master]
        hides = [flag(attribute(page, "showMasterSp")) is False for page in pages[:2]]
        for page in reversed(pages[1 : [*hides, True].index(True) + 1]):
            shapes = visible_shapes(find(page, "cSld", "spTree"))
            yield from (each for each in shapes if placeholder_of(each.element) is None)

    def is_title_page(self, slide: Element) -> bool:
        return any(
            _matching(page, "type", "ctrTitle") is not None for page in (slide, self._layout)
        )

    @property
    def is_divider(self) -> bool:
        """Whether it is meant for a talk's or a section's first slide."""
        name = attribute(find(self._layout, "cSld"), "name")
        return attribute(self._layout, "type") in ("title", "secHead") or is_divider_layout(name)

    def lineage(self, shape: Element) -> list[Element | None]:
        """A shape, then the layout's and the master's placeholders that it inherits from."""
        if (placeholder := placeholder_of(shape)) is None:
            return [shape]
        in_layout = _matching(self._layout, "idx", placeholder.get("idx", "0"))
        if in_layout is None or placeholder.get("type") in _TITLES:
            in_layout = _matching(self._layout, "type", placeholder.get("type", ""), in_layout)
        return [shape, in_layout, _matching(self._master, "type", _text_kind(placeholder))]

    def list_styles(self, lineage: Sequence[Element | None]) -> list[Element | None]:
        """The list styles that a shape's text, or a table cell's, inherits from, nearest first."""
        own = [find(each, "txBody", "lstStyle") for each in lineage]
        if lineage[0] is None or (placeholder := placeholder_of(lineage[0])) is None:
            return [*own, self._defaults]
        return [*own, find(self._master, "txStyles", f"{_text_kind(placeholder)}Style")]


def appearance(properties: Element | None, theme: Theme) -> Appearance:
    if properties is None:
        return Appearance()
    fill, font = find(properties, "solidFill"), attribute(find(properties, "latin"), "typeface")
    # A gradient's first stop says whether the text is light or dark.
    color = theme.color_in(first_set([fill, find(properties, "gradFill", "gsLst", "gs")]))
    is_clear = find(properties, "noFill") is not None or opacity(fill) == 0
    is_outlined = find(properties, "ln", "solidFill") is not None
    return Appearance(
        bold=flag(properties.get("b")),
        italic=flag(properties.get("i")),
        underline=flag(properties.get("u")),
        color=color,
        highlight=theme.color_in(find(properties, "highlight")),
        theme_color=color and accent_in(fill),
        font=theme.font(font.startswith("+mj")) if font and font.startswith("+") else font,
        points=number(properties.get("sz")) / 100 or None,
        hidden=(is_clear and not is_outlined) or (False if color else None),
    )


def cell_appearance(
    table: Element, styles: Element | None, edges: dict[str, bool], theme: Theme
) -> tuple[Appearance, str | None]:
    """What a table's style gives a cell that lies on these `edges`, and the cell's fill."""
    properties = find(table, "tblPr")
    style_id = find(properties, "tableStyleId")
    if style_id is None:
        return Appearance(), theme.fill_in(properties)
    regions = [edge for edge, is_on in edges.items() if is_on and flag(attribute(properties, edge))]
    style = next(
        (s for s in children(styles, "tblStyle") if s.get("styleId") == style_id.text), None
    )
    if style is None:
        # PowerPoint's built-in styles needn't be in the file; most make their edges bold and light.
        return Appearance(bold=True, color=theme.named("bg1")) if regions else Appearance(), VARIED
    parts = [find(style, region) for region in (*regions, "wholeTbl")]

    def layer(text: Element | None) -> Appearance:
        bold, italic = ({"on": True, "off": False}.get(attribute(text, key) or "") for key in "bi")
        return Appearance(bold, italic, color=theme.color_in(text))

    fill = first_set(theme.fill_in(find(part, "tcStyle", "fill")) for part in parts)
    return layered(layer(find(part, "tcTxStyle")) for part in parts), fill or VARIED


def _text_kind(placeholder: Element) -> str:
    return "title" if placeholder.get("type") in _TITLES else "body"


def _matching(
    page: Element | None, key: str, value: str, default: Element | None = None
) -> Element | None:
    for shape in children(find(page, "cSld", "spTree"), "sp"):
        placeholder = placeholder_of(shape)
        if placeholder is not None and placeholder.get(key, "0") == value:
            return shape
    return default
