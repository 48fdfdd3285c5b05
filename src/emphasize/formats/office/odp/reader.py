"""An OpenDocument presentation's pages to passages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from emphasize.formats.directives import Directive, parse_directive
from emphasize.formats.document import Look
from emphasize.formats.notices import Location, NoticeCode
from emphasize.formats.office.appearance import WHITE, Appearance, Paragraph, Run, layered
from emphasize.formats.office.geometry import NO_FILL, VARIED, Box, Canvas, TextFrame
from emphasize.formats.office.mark_colors import ColorChooser
from emphasize.formats.office.odp.styles import Chain, Styles, fill_of, graphic_setting
from emphasize.formats.office.reading import PassageReader
from emphasize.formats.office.titles import (
    is_brief_enough_for_divider,
    is_divider_layout,
    titles_first,
)
from emphasize.formats.office.xml import (
    Element,
    attribute,
    children,
    contains,
    descendants,
    find,
    first_set,
    name_of,
    points,
    text_of,
)

_TITLES = ("title", "subtitle")
_FURNITURE = ("footer", "header", "date-time", "page-number")
_UNSEEN = ("notes", "annotation", "covered-table-cell", "forms", "note", "title", "desc")
_NOT_SHAPES = (*_UNSEEN, "par", "animations", "theme", "layer-set")
_SPACES = {"s": " ", "tab": "\t", "line-break": "\n"}
_USUAL = Appearance(points=18)


class TextNode(NamedTuple):
    """The text at the start of an element, or the text after it."""

    element: Element
    is_tail: bool

    @property
    def text(self) -> str:
        return (self.element.tail if self.is_tail else self.element.text) or ""


@dataclass(frozen=True)
class _Context:
    """What surrounds a paragraph."""

    shape: Element
    frame: TextFrame
    backdrop: str
    cell_styles: Chain = ()
    level: int = 0  # of lists


class PageReader(PassageReader[TextNode]):
    def __init__(self, name: str, styles: Styles, shared: Element | None, look: Look) -> None:
        super().__init__(name, look)
        self._styles, self._master_styles = styles, Styles(shared, shared)
        self._masters = _by_name(find(shared, "master-styles"), "master-page")
        self._page_layouts = _by_name(find(shared, "automatic-styles"), "page-layout")
        self._requested = self._requested_color()

    def read(self, page: Element, number: int) -> None:
        self._location = Location(slide=number)
        master = self._masters.get(attribute(page, "master-page-name"))
        self._canvas = self._canvas_of(page, master)
        paragraphs, in_placeholders, classes = [], [], set()
        for shape in _shapes(page):
            paragraphs += (its_own := list(self._shape(shape)))
            if its_own and (role := attribute(shape, "class")):
                in_placeholders += its_own
                classes.add(role)
        if number == 1 and "subtitle" in classes:
            titles = paragraphs  # what else stands there is who is speaking, and where
        else:
            layout = attribute(master, "display-name") or attribute(master, "name")
            is_divider = is_divider_layout(layout) and is_brief_enough_for_divider(in_placeholders)
            titles = in_placeholders if is_divider else []
        for paragraph in titles:
            paragraph.is_title = True
        notes = "\n".join(map(_plain_text, descendants(find(page, "notes"), "p")))
        if parse_directive(notes) is Directive.OFF:
            self._builder.switch_off_passage()
        colors = ColorChooser(self._canvas.background, self._requested)
        has_picture = contains(page, "image")
        paragraphs = titles_first(paragraphs, self._canvas.page, has_picture, self._look.style)
        self._add_passage(paragraphs, colors, "slide", has_picture)

    def _canvas_of(self, page: Element, master: Element | None) -> Canvas:
        layout = self._page_layouts.get(attribute(master, "page-layout-name"))
        size = find(layout, "page-layout-properties")
        width, height = (points(attribute(size, f"page-{key}")) for key in ("width", "height"))
        own = self._styles.of(page, "drawing-page")
        background = fill_of(own) or fill_of(self._master_styles.of(master, "drawing-page"))
        canvas = Canvas(Box(0, 0, width, height) if width and height else None, background or WHITE)
        if graphic_setting(own, "background-objects-visible") != "false":
            for shape in _shapes(master):
                if not attribute(shape, "class"):
                    _draw(canvas, shape, self._master_styles.of_shape(shape))
        return canvas

    def _shape(self, shape: Element) -> Iterator[Paragraph[TextNode]]:
        chain = self._styles.of_shape(shape)
        box, backdrop = _draw(self._canvas, shape, chain)
        left, right, top, bottom = (
            points(graphic_setting(chain, f"padding-{side}") or graphic_setting(chain, "padding"))
            or 0
            for side in ("left", "right", "top", "bottom")
        )
        frame = TextFrame(
            None if find(shape, "table") is not None else box,
            (left + right, top + bottom),
            wraps=graphic_setting(chain, "wrap-option") != "no-wrap",
            is_off_slide=self._canvas.is_outside(box),
        )
        return self._walk(shape, _Context(shape, frame, backdrop))

    def _walk(self, element: Element, context: _Context) -> Iterator[Paragraph[TextNode]]:
        name = name_of(element)
        if name in _UNSEEN or attribute(element, "class") in _FURNITURE:
            return
        if name in ("p", "h"):
            yield self._paragraph(element, context)
        elif name == "table":
            yield from self._table(element, context)
        elif name in ("object", "object-ole"):
            self._notice(NoticeCode.EMBEDDED_OBJECT, "a chart or other object is left alone")
        else:
            inside = replace(context, level=context.level + 1) if name == "list" else context
            for child in children(element, "*"):
                yield from self._walk(child, inside)

    def _table(self, table: Element, context: _Context) -> Iterator[Paragraph[TextNode]]:
        groups = (table, *children(table, "table-header-rows", "table-rows"))
        rows = [row for group in groups for row in children(group, "table-row")]
        for y, row in enumerate(rows):
            cells = list(children(row, "table-cell"))
            for x, cell in enumerate(cells):
                edges = {"first-row": y == 0, "last-row": y == len(rows) - 1}
                edges |= {"first-column": x == 0, "last-column": x == len(cells) - 1}
                name = attribute(cell, "style-name") or attribute(row, "default-cell-style-name")
                chain = self._styles.chain("table-cell", name) + self._styles.of_cell(table, edges)
                backdrop = first_set([fill_of(chain), VARIED]) or context.backdrop
                inside = replace(context, backdrop=backdrop, cell_styles=chain, level=0)
                yield from self._walk(cell, inside)

    def _paragraph(self, paragraph: Element, context: _Context) -> Paragraph[TextNode]:
        chain = [*self._styles.of(paragraph, "paragraph"), *context.cell_styles]
        chain += self._styles.of_shape(context.shape, context.level)
        inherited = layered([self._styles.appearance(chain), _USUAL])
        return Paragraph(
            list(self._runs(paragraph, Appearance(), inherited)),
            context.backdrop,
            context.frame,
            is_title=attribute(context.shape, "class") in _TITLES,
            list_level=context.level - 1 if context.level else None,
        )

    def _runs(
        self, parent: Element, own: Appearance, inherited: Appearance
    ) -> Iterator[Run[TextNode]]:
        def run(node: TextNode) -> Iterator[Run[TextNode]]:
            if node.text:  # a line end in the XML is only a space
                yield Run(re.sub(r"[\t\r\n]", " ", node.text), node, own, inherited)

        yield from run(TextNode(parent, is_tail=False))
        for child in parent:
            name = name_of(child)
            if name == "span":
                style = self._styles.appearance(self._styles.of(child, "text"))
                yield from self._runs(child, layered([style, own]), inherited)
            elif name in _SPACES:
                yield Run(_SPACES[name])
            elif name and name not in _UNSEEN:  # a link or a field
                yield Run(" ".join(text_of(child).split()), None, own, inherited, locked=True)
            yield from run(TextNode(child, is_tail=True))


def _by_name(parent: Element | None, kind: str) -> dict[str | None, Element]:
    return {attribute(each, "name"): each for each in children(parent, kind)}


def _shapes(parent: Element | None) -> Iterator[Element]:
    """The visible ones, in the order that they are drawn."""
    for child in children(parent, "*"):
        if name_of(child) in _NOT_SHAPES or attribute(child, "display") in ("none", "printer"):
            continue
        yield from _shapes(child) if name_of(child) in ("g", "a") else [child]


def _draw(canvas: Canvas, shape: Element, chain: Chain) -> tuple[Box | None, str]:
    """Put a shape on the canvas, and give its box and what is behind its text."""
    sides = [points(attribute(shape, key)) for key in ("x", "y", "width", "height")]
    box = None if None in sides else Box._make(sides)
    is_line = name_of(shape) in ("line", "connector", "polyline", "measure")
    fill = NO_FILL if is_line else fill_of(chain) or NO_FILL
    backdrop = fill or canvas.behind(box)
    outline = attribute(find(shape, "enhanced-geometry"), "type") or name_of(shape)
    is_boxy = outline == "frame" or "rect" in outline.lower()
    is_picture = next(children(shape, "image", "object", "table"), None) is not None
    canvas.draw(box, VARIED if is_picture or (fill and not is_boxy) else fill)
    return box, backdrop


def _plain_text(element: Element) -> str:
    inside = "".join(_plain_text(child) + (child.tail or "") for child in element)
    return _SPACES.get(name_of(element), element.text or "") + inside
