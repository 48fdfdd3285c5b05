"""A Word document's body to passages: one for each heading's section and each text box."""

from collections.abc import Iterator

from emphasize.base.types import Style
from emphasize.formats.document import Look
from emphasize.formats.notices import Location, Notice, NoticeCode
from emphasize.formats.office.appearance import Run, layered, to_fragments
from emphasize.formats.office.docx import styles
from emphasize.formats.office.docx.styles import Styles, appearance, switch, value
from emphasize.formats.office.runs import chosen_content, text_of
from emphasize.formats.office.xml import Element, attribute, children, find, name_of, number
from emphasize.formats.passages import PassageBuilder

_WRAPPERS = ("sdt", "sdtContent", "customXml", "ins", "moveTo", "smartTag", "dir", "bdo")
# Word refills these content controls, or lets them have only one formatting.
_RIGID_CONTROLS = ("dataBinding", "showingPlcHdr", "text", "date", "dropDownList", "comboBox")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}

TableLayers = list[Element | None]


class BodyReader:
    def __init__(self, name: str, known_styles: Styles, style: Style, color: str | None) -> None:
        self._styles, self._style, self._color = known_styles, style, color
        self.builder: PassageBuilder[Element] = PassageBuilder(name, Look(style, color))
        self.notices: list[Notice] = []
        self._paragraph_count = 0
        self._location = Location(paragraph=1)
        self._open_fields: list[bool] = []  # whether each has reached its result
        self._text_boxes: list[tuple[Element, Location]] = []

    def read(self, body: Element) -> None:
        self._blocks(body, [], locked=False)
        self._end_passage()
        for box, location in self._text_boxes:  # grows while boxes inside boxes are read
            self._location, self._open_fields = location, []
            self._blocks(box, [], locked=False)
            self._end_passage()

    def _blocks(self, parent: Element, table: TableLayers, locked: bool) -> None:
        for block, is_locked in _unwrapped(parent, locked):
            if name_of(block) == "p":
                self._paragraph(block, table, is_locked)
            elif name_of(block) == "tbl":
                self._table(block, is_locked)

    def _table(self, table: Element, locked: bool) -> None:
        rows = [row for row in _unwrapped(table, locked) if name_of(row[0]) == "tr"]
        for y, (row, is_row_locked) in enumerate(rows):
            if find(row, "trPr", "del") is not None:
                continue
            cells = [cell for cell in _unwrapped(row, is_row_locked) if name_of(cell[0]) == "tc"]
            for x, (cell, is_locked) in enumerate(cells):
                merges = children(find(cell, "tcPr"), "vMerge", "hMerge")
                if all(attribute(merge, "val") == "restart" for merge in merges):
                    edges = {"firstRow": y == 0, "lastRow": y == len(rows) - 1}
                    edges |= {"firstColumn": x == 0, "lastColumn": x == len(cells) - 1}
                    self._blocks(cell, self._styles.of_cell(table, edges), is_locked)

    def _paragraph(self, paragraph: Element, table: TableLayers, locked: bool) -> None:
        self._paragraph_count += 1
        chain = self._styles.of_paragraph(paragraph)
        is_title = styles.is_title(paragraph, chain)
        if is_title and not self._location.text_box:
            self._end_passage()
            self._location = Location(paragraph=self._paragraph_count)
        runs = list(self._inline(paragraph, chain, table, locked or not styles.is_prose(chain)))
        lists = (find(owner, "pPr", "numPr") for owner in (paragraph, *chain))
        item = next((each for each in lists if each is not None), None)
        is_item = value(item, "numId") not in (None, "0")
        self.builder.add_line(
            to_fragments(runs, self._style, self._color),
            is_title=is_title,
            list_level=number(value(item, "ilvl")) if is_item else None,
        )

    def _inline(
        self, parent: Element, chain: list[Element], table: TableLayers, locked: bool
    ) -> Iterator[Run[Element]]:
        for child, is_locked in _unwrapped(parent, locked):
            name = name_of(child)
            if name == "r":
                yield from self._run(child, chain, table, is_locked)
            elif name in ("hyperlink", "fldSimple"):
                yield from self._inline(child, chain, table, locked=True)
            elif name in ("oMath", "oMathPara"):
                self._notice(NoticeCode.EQUATION, "an equation is left alone")
                yield Run("∑", locked=True)

    def _run(
        self, run: Element, chain: list[Element], table: TableLayers, locked: bool
    ) -> Iterator[Run[Element]]:
        properties = find(run, "rPr")
        character_styles = self._styles.chain(value(properties, "rStyle"))
        locked = locked or not styles.is_prose(character_styles)
        for child in chosen_content(run):
            name = name_of(child)
            if name == "fldChar":
                self._track_field(attribute(child, "fldCharType"))
            elif name in ("drawing", "pict"):
                self._note_drawing(child)
            elif switch(properties, "vanish") or not all(self._open_fields):
                continue
            elif name in _CHARACTERS:
                yield Run(_CHARACTERS[name])
            elif name == "t":
                # Word gives right-to-left and other complex scripts their own bold and italic.
                is_complex = bool(switch(properties, "rtl") or switch(properties, "cs"))
                layers = (properties, *(find(style, "rPr") for style in character_styles))
                own = layered(appearance(layer, is_complex) for layer in layers)
                inherited = self._styles.inherited(chain, table, is_complex)
                is_fixed = locked or bool(self._open_fields) or child.getparent() is not run
                yield Run(text_of(child), child, own, inherited, is_fixed)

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
                self._text_boxes.append((child, Location(text_box=len(self._text_boxes) + 1)))
            elif name_of(child) in ("chart", "relIds"):
                self._notice(
                    NoticeCode.EMBEDDED_OBJECT, "text in a chart or SmartArt is left alone"
                )
            else:
                self._note_drawing(child)

    def _notice(self, code: NoticeCode, reason: str) -> None:
        self.notices.append(Notice.at(self._location, code, reason))

    def _end_passage(self) -> None:
        self.builder.end_passage(self._location, None)


def _unwrapped(parent: Element, locked: bool) -> Iterator[tuple[Element, bool]]:
    """Children, seen through content controls and insertions; and whether each is locked."""
    for child in chosen_content(parent):
        if name_of(child) in _WRAPPERS:
            control = find(child, "sdtPr")
            is_rigid = next(children(control, *_RIGID_CONTROLS), None) is not None
            is_guarded = "contentlocked" in (value(control, "lock") or "").lower()
            yield from _unwrapped(child, locked or is_rigid or is_guarded)
        else:
            yield child, locked
