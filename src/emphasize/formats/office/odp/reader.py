"""An OpenDocument presentation's pages to passages."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from emphasize.base.types import Style
from emphasize.formats.document import Look
from emphasize.formats.notices import Location, Notice, NoticeCode
from emphasize.formats.office.appearance import Appearance, Run, layered
from emphasize.formats.office.odp.styles import Styles
from emphasize.formats.office.slides import Paragraph, add_slide
from emphasize.formats.office.xml import Element, attribute, children, name_of
from emphasize.formats.passages import PassageBuilder

_TITLES = ("title", "subtitle")
_FURNITURE = ("footer", "header", "date-time", "page-number")
_UNSEEN = ("notes", "annotation", "covered-table-cell", "forms", "note", "title", "desc")
_SPACES = {"s": " ", "tab": "\t", "line-break": "\n"}
_PRESENTATION_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:presentation:1.0}style-name"


class TextNode(NamedTuple):
    """The text at the start of an element, or the text after it."""

    element: Element
    is_tail: bool

    @property
    def text(self) -> str:
        return (self.element.tail if self.is_tail else self.element.text) or ""


class PageReader:
    def __init__(self, name: str, styles: Styles, style: Style, color: str | None) -> None:
        self._styles, self._style, self._color = styles, style, color
        self.builder: PassageBuilder[TextNode] = PassageBuilder(name, Look(style, color))
        self.notices: list[Notice] = []

    def read(self, page: Element, location: Location) -> None:
        self._location = location
        shapes = (self._walk(shape, shape, Appearance(), 0) for shape in children(page, "*"))
        add_slide(self.builder, chain.from_iterable(shapes), location, self._style, self._color)

    def _walk(
        self, element: Element, shape: Element, cell: Appearance, level: int
    ) -> Iterator[Paragraph[TextNode]]:
        name = name_of(element)
        if name in _UNSEEN or attribute(element, "class") in _FURNITURE:
            return
        if name in ("p", "h"):
            yield self._paragraph(element, shape, cell, level)
        elif name == "table":
            yield from self._table(element, shape)
        elif name in ("object", "object-ole"):
            reason = "a chart or other object is left alone"
            self.notices.append(Notice.at(self._location, NoticeCode.EMBEDDED_OBJECT, reason))
        else:
            for child in children(element, "*"):
                owner = child if name == "g" else shape
                yield from self._walk(child, owner, cell, level + (name == "list"))

    def _table(self, table: Element, shape: Element) -> Iterator[Paragraph[TextNode]]:
        groups = (table, *children(table, "table-header-rows", "table-rows"))
        rows = [row for group in groups for row in children(group, "table-row")]
        for y, row in enumerate(rows):
            cells = list(children(row, "table-cell"))
            for x, cell in enumerate(cells):
                edges = {"first-row": y == 0, "last-row": y == len(rows) - 1}
                edges |= {"first-column": x == 0, "last-column": x == len(cells) - 1}
                name = attribute(cell, "style-name") or attribute(row, "default-cell-style-name")
                own = self._styles.appearance("table-cell", name)
                look = layered([own, self._styles.of_cell(table, edges)])
                yield from self._walk(cell, shape, look, 0)

    def _paragraph(
        self, paragraph: Element, shape: Element, cell: Appearance, level: int
    ) -> Paragraph[TextNode]:
        family = "presentation" if shape.get(_PRESENTATION_STYLE) else "graphic"
        inherited = layered(
            [
                self._styles.appearance("paragraph", attribute(paragraph, "style-name")),
                cell,
                self._styles.appearance(family, attribute(shape, "style-name"), level),
            ]
        )
        runs = list(self._runs(paragraph, Appearance(), inherited))
        return Paragraph(runs, attribute(shape, "class") in _TITLES, level - 1 if level else None)

    def _runs(
        self, parent: Element, own: Appearance, inherited: Appearance
    ) -> Iterator[Run[TextNode]]:
        def run(node: TextNode) -> Run[TextNode]:
            # A line end in the XML is only a space.
            return Run(re.sub(r"[\t\r\n]", " ", node.text), node, own, inherited)

        yield run(TextNode(parent, is_tail=False))
        for child in parent:
            name = name_of(child)
            if name == "span":
                style = self._styles.appearance("text", attribute(child, "style-name"))
                yield from self._runs(child, layered([style, own]), inherited)
            elif name in _SPACES:
                yield Run(_SPACES[name])
            elif name and name not in _UNSEEN:  # a link or a field
                yield Run(" ".join("".join(child.itertext()).split()), locked=True)
            yield run(TextNode(child, is_tail=True))
