"""What a slide's text inherits from its shape, layout, master and table style."""

from collections.abc import Iterator

from emphasize.formats.office.appearance import Appearance, layered
from emphasize.formats.office.colors import Palette
from emphasize.formats.office.package import Package
from emphasize.formats.office.xml import Element, attribute, children, find, flag, number

_TITLES = ("title", "ctrTitle")


def placeholder_of(shape: Element) -> Element | None:
    return find(shape, "nvSpPr", "nvPr", "ph")


class Layout:
    """A slide layout, with its master and theme."""

    def __init__(self, package: Package, part: str | None, presentation: Element) -> None:
        master_part = package.related(part, "slideMaster")
        self._layout, self._master = package.part(part), package.part(master_part)
        self._defaults = find(presentation, "defaultTextStyle")
        theme = package.part(package.related(master_part, "theme"))
        override = find(self._layout, "clrMapOvr", "overrideClrMapping")
        self.palette = Palette(
            theme, find(self._master, "clrMap") if override is None else override
        )

    def background(self, slide: Element | None = None) -> str | None:
        """None where it is a picture or a gradient."""
        for page in (slide, self._layout, self._master):
            if (fill := find(page, "cSld", "bg")) is not None:
                solid = self.palette.inside(find(fill, "bgPr", "solidFill"))
                return solid or self.palette.inside(find(fill, "bgRef"))
        return self.palette.named("bg1")

    def is_title_page(self, slide: Element) -> bool:
        return any(
            _matching(page, "type", "ctrTitle") is not None for page in (slide, self._layout)
        )

    def list_styles(self, shape: Element | None) -> list[Element | None]:
        """The list styles that a shape's text, or a table's, inherits from, nearest first."""
        placeholder = None if shape is None else placeholder_of(shape)
        if placeholder is None:
            return [find(shape, "txBody", "lstStyle"), self._defaults]
        in_layout = _matching(self._layout, "idx", placeholder.get("idx", "0"))
        if in_layout is None or placeholder.get("type") in _TITLES:
            in_layout = _matching(self._layout, "type", placeholder.get("type", ""), in_layout)
        kind = "title" if placeholder.get("type") in _TITLES else "body"
        shapes = (shape, in_layout, _matching(self._master, "type", kind))
        own = [find(each, "txBody", "lstStyle") for each in shapes]
        return [*own, find(self._master, "txStyles", f"{kind}Style")]

    def appearance(self, properties: Element | None) -> Appearance:
        if properties is None:
            return Appearance()
        return Appearance(
            bold=flag(properties.get("b")),
            italic=flag(properties.get("i")),
            underline=flag(properties.get("u")),
            color=self.palette.inside(find(properties, "solidFill")),
            highlight=find(properties, "highlight") is not None or None,
            font=attribute(find(properties, "latin"), "typeface"),
            points=number(properties.get("sz")) / 100 or None,
        )


def _matching(
    page: Element | None, key: str, value: str, default: Element | None = None
) -> Element | None:
    for shape in children(find(page, "cSld", "spTree"), "sp"):
        placeholder = placeholder_of(shape)
        if placeholder is not None and placeholder.get(key, "0") == value:
            return shape
    return default


def cell_appearance(
    table: Element, styles: Element | None, edges: dict[str, bool], palette: Palette
) -> tuple[Appearance, str | None]:
    """What a table's style gives a cell that lies on these `edges`, and the cell's fill."""
    properties = find(table, "tblPr")
    style_id = find(properties, "tableStyleId")
    if style_id is None:
        return Appearance(), None
    regions = [edge for edge, is_on in edges.items() if is_on and flag(attribute(properties, edge))]
    style = next(
        (s for s in children(styles, "tblStyle") if s.get("styleId") == style_id.text), None
    )
    if style is None:
        # PowerPoint's built-in styles needn't be in the file; nearly all make their edges bold.
        return (
            (Appearance(bold=True), palette.named("accent1")) if regions else (Appearance(), None)
        )

    def layers() -> Iterator[Appearance]:
        for region in (*regions, "wholeTbl"):
            text = find(style, region, "tcTxStyle")
            bold, italic = (
                {"on": True, "off": False}.get(attribute(text, key) or "") for key in "bi"
            )
            yield Appearance(bold, italic, color=palette.inside(text))

    fills = (palette.inside(find(style, r, "tcStyle", "fill", "solidFill")) for r in regions)
    return layered(layers()), next(filter(None, fills), None)
