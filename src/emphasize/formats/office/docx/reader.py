"""A Word document's body to passages: one for each heading's section and each text box."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from emphasize.formats.colors import parse_color
from emphasize.formats.directives import Directive, parse_directive
from emphasize.formats.document import Look
from emphasize.formats.notices import Location, Notice, NoticeCode
from emphasize.formats.office.appearance import WHITE, Paragraph, Run
from emphasize.formats.office.docx import styles
from emphasize.formats.office.docx.styles import CellStyle, Styles, shading, value
from emphasize.formats.office.geometry import VARIED, Box, TextFrame, text_frame
from emphasize.formats.office.mark_colors import ColorChooser
from emphasize.formats.office.package import Package
from emphasize.formats.office.reading import PassageReader
from emphasize.formats.office.titles import find_headings, is_heading_shaped
from emphasize.formats.office.xml import (
    Element,
    attribute,
    children,
    chosen_content,
    contains,
    descendants,
    find,
    first_set,
    name_of,
    number,
    points,
    text_of,
)

_WRAPPERS = ("sdt", "sdtContent", "customXml", "ins", "moveTo", "smartTag", "dir", "bdo")
# Word refills these content controls, or lets them have only one formatting.
_RIGID_CONTROLS = ("dataBinding", "showingPlcHdr", "text", "date", "dropDownList", "comboBox")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_FLOATING = ("anchor", "pict")  # may lie behind any text


@dataclass(frozen=True)
class _Context:
    """What surrounds a paragraph or a run."""

    backdrop: str
    frame: TextFrame | None = None
    cell: CellStyle = field(default_factory=CellStyle)
    locked: bool = False


class BodyReader(PassageReader[Element]):
    def __init__(
        self, package: Package, main: str | None, known_styles: Styles, look: Look
    ) -> None:
        super().__init__(package.name, look)
        self._package, self._main, self._styles = package, main, known_styles
        self._accents = known_styles.theme.accents
        self._paragraph_count = 0
        self._sections: list[tuple[Location, list[Paragraph[Element]]]] = []
        self._open_fields: list[bool] = []  # whether each has reached its result
        self._text_boxes: list[tuple[Element, _Context]] = []
        self._directives = _directives(package.optional_part(package.related(main, "comments")))

    def read(self, body: Element) -> None:
        page = attribute(find(body.getparent(), "background"), "color")
        background = parse_color(page or "") or WHITE
        self._begin_section(Location(paragraph=1))
        self._blocks(body, _Context(VARIED if self._has_floating_shapes(body) else background))
        # The list grows while boxes inside boxes are read.
        for index, (box, context) in enumerate(self._text_boxes, 1):
            self._begin_section(Location(text_box=index))
            self._open_fields = []
            self._blocks(box, context)
        find_headings((each for _, section in self._sections for each in section), self._look.style)
        colors = ColorChooser(background, self._requested_color())
        has_text = any(each.filled_runs for _, section in self._sections for each in section)
        is_pictures = not has_text and contains(body, "blip", "imagedata")
        for location, paragraphs in self._sections:
            self._location = location
            self._add_passage(paragraphs, colors, None, is_pictures)
        if contains(body, "footnoteReference", "endnoteReference"):
            footnotes, reason = Location(label="footnotes"), "their text is left alone"
            self.notices.append(Notice.at(footnotes, NoticeCode.FOOTNOTES, reason))

    def _has_floating_shapes(self, body: Element) -> bool:
        related = self._package.relationships(self._main).values()
        headers = (self._package.optional_part(part) for kind, part in related if kind == "header")
        return contains(body, *_FLOATING) or any(contains(each, *_FLOATING) for each in headers)

    def _begin_section(self, location: Location) -> None:
        self._location = location
        self._sections.append((location, []))

    def _blocks(self, parent: Element, outer: _Context) -> None:
        for block, context in self._unwrapped(parent, outer):
            if name_of(block) == "p":
                self._paragraph(block, context)
            elif name_of(block) == "tbl":
                self._table(block, context)
            elif name_of(block) == "altChunk":
                reason = "imported text is left alone; open the file in Word and save it first"
                self._notice(NoticeCode.IMPORTED_CONTENT, reason)

    def _table(self, table: Element, outer: _Context) -> None:
        rows = [row for row in self._unwrapped(table, outer) if name_of(row[0]) == "tr"]
        for y, (row, in_row) in enumerate(rows):
            if find(row, "trPr", "del") is not None:
                continue
            cells = [cell for cell in self._unwrapped(row, in_row) if name_of(cell[0]) == "tc"]
            for x, (cell, context) in enumerate(cells):
                merges = children(find(cell, "tcPr"), "vMerge", "hMerge")
                if all(attribute(merge, "val") == "restart" for merge in merges):
                    edges = {"firstRow": y == 0, "lastRow": y == len(rows) - 1}
                    edges |= {"firstColumn": x == 0, "lastColumn": x == len(cells) - 1}
                    style = self._styles.of_cell(table, edges)
                    fills = [shading(find(cell, "tcPr")), shading(find(row, "tblPrEx")), style.fill]
                    backdrop = first_set(fills) or context.backdrop
                    self._blocks(cell, _Context(backdrop, None, style, context.locked))

    def _paragraph(self, element: Element, context: _Context) -> None:
        self._paragraph_count += 1
        chain = self._styles.of_paragraph(element)
        is_heading = styles.is_heading(element, chain)
        if is_heading and not self._location.text_box:
            self._begin_section(Location(paragraph=self._paragraph_count))
        settings = [find(owner, "pPr") for owner in (element, *chain)]
        item = first_set(find(each, "numPr") for each in settings)
        is_item = value(item, "numId") not in (None, "0")
        if not styles.is_prose(chain):
            context = replace(context, locked=True)
        paragraph = Paragraph(
            list(self._inline(element, chain, context)),
            first_set(map(shading, settings)) or context.backdrop,
            context.frame,
            list_level=number(value(item, "ilvl")) if is_item else None,
        )
        is_custom_heading = styles.is_named_like_heading(chain) and is_heading_shaped(paragraph)
        paragraph.is_title = is_heading or is_custom_heading
        self._sections[-1][1].append(paragraph)

    def _inline(
        self, parent: Element, chain: list[Element], outer: _Context
    ) -> Iterator[Run[Element]]:
        for child, context in self._unwrapped(parent, outer):
            name = name_of(child)
            if name == "r":
                yield from self._run(child, chain, context)
            elif name in ("hyperlink", "fldSimple"):
                yield from self._inline(child, chain, replace(context, locked=True))
            elif name == "commentRangeStart":
                yield self._comment(child, Directive.OFF)
            elif name in ("oMath", "oMathPara"):
                self._notice(NoticeCode.EQUATION, "an equation is left alone")
                yield Run("∑", locked=True)
            elif name == "subDoc":
                self._notice(NoticeCode.IMPORTED_CONTENT, "a subdocument is a file of its own")

    def _run(self, run: Element, chain: list[Element], context: _Context) -> Iterator[Run[Element]]:
        properties = find(run, "rPr")
        locked = context.locked or not styles.is_prose(self._styles.of_run(properties))
        own, inherited = self._styles.resolve(properties, chain, context.cell)
        is_hidden = first_set([own.hidden, inherited.hidden])
        for child in chosen_content(run):
            name = name_of(child)
            if name == "fldChar":
                self._track_field(attribute(child, "fldCharType"))
            elif name in ("drawing", "pict", "object"):
                self._note_drawing(child)
            elif name == "commentReference":
                yield self._comment(child, *Directive)
            elif not all(self._open_fields):
                continue
            elif is_hidden:
                if name == "t" and text_of(child).strip():
                    self._notice(NoticeCode.HIDDEN_TEXT, "hidden text is left alone")
            elif name in _CHARACTERS:
                yield Run(_CHARACTERS[name])
            elif name == "t":
                is_fixed = locked or bool(self._open_fields) or child.getparent() is not run
                yield Run(text_of(child), child, own, inherited, is_fixed)

    def _comment(self, anchor: Element, *wanted: Directive) -> Run[Element]:
        """Each directive once: `off` where its comment begins, and `on` where it ends."""
        key = attribute(anchor, "id")
        is_due = self._directives.get(key) in wanted
        return Run("", directive=self._directives.pop(key) if is_due else None)

    def _track_field(self, event: str | None) -> None:
        if event == "begin":
            self._open_fields.append(False)
        elif self._open_fields and event == "separate":
            self._open_fields[-1] = True
        elif self._open_fields:
            self._open_fields.pop()

    def _note_drawing(self, element: Element) -> None:
        for child in chosen_content(element):
            if name_of(child) == "txbxContent":
                shape = element.getparent()
                backdrop = self._styles.theme.shape_fill(shape) or VARIED
                self._text_boxes.append((child, _Context(backdrop, _frame(shape))))
            elif name_of(child) in ("chart", "relIds", "OLEObject"):
                reason = "text in a chart, SmartArt or embedded object is left alone"
                self._notice(NoticeCode.EMBEDDED_OBJECT, reason)
            else:
                self._note_drawing(child)

    def _unwrapped(self, parent: Element, context: _Context) -> Iterator[tuple[Element, _Context]]:
        """Children, seen through content controls and insertions."""
        for child in chosen_content(parent):
            if name_of(child) not in _WRAPPERS:
                yield child, context
                continue
            control = find(child, "sdtPr")
            is_rigid = next(children(control, *_RIGID_CONTROLS), None) is not None
            if is_rigid or "contentlocked" in (value(control, "lock") or "").lower():
                self._notice(NoticeCode.FORM_FIELD, "text in a form's field is left alone")
                yield from self._unwrapped(child, replace(context, locked=True))
            else:
                yield from self._unwrapped(child, context)


def _frame(shape: Element | None) -> TextFrame | None:
    size, body = find(shape, "spPr", "xfrm", "ext"), find(shape, "bodyPr")
    width, height = (points(attribute(size, key)) for key in ("cx", "cy"))
    return text_frame(Box(0, 0, width, height), [body]) if width and height else None


def _directives(comments: Element | None) -> dict[str | None, Directive]:
    """By the id of their comments."""
    found = {}
    for comment in children(comments, "comment"):
        lines = ("".join(map(text_of, descendants(p, "t"))) for p in descendants(comment, "p"))
        if directive := parse_directive("\n".join(lines)):
            found[attribute(comment, "id")] = directive
    return found
