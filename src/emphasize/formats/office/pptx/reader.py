"""Slides to passages."""

from collections.abc import Iterator, Sequence

from emphasize.formats.directives import Directive, parse_directive
from emphasize.formats.document import Look
from emphasize.formats.notices import Location, NoticeCode
from emphasize.formats.office.appearance import Appearance, Paragraph, Run, layered
from emphasize.formats.office.geometry import NO_FILL, VARIED, Box, Canvas, TextFrame, text_frame
from emphasize.formats.office.mark_colors import ColorChooser
from emphasize.formats.office.package import Package
from emphasize.formats.office.pptx.shapes import Shape, placeholder_of, visible_shapes
from emphasize.formats.office.pptx.styles import Layout, appearance, cell_appearance
from emphasize.formats.office.protection import marked_final_notices, restriction_notice
from emphasize.formats.office.reading import PassageReader
from emphasize.formats.office.titles import is_brief_enough_for_divider, titles_first
from emphasize.formats.office.xml import (
    Element,
    attribute,
    children,
    chosen_content,
    contains,
    descendants,
    find,
    first_set,
    flag,
    name_of,
    number,
    points,
    text_of,
)

_TITLES = ("title", "ctrTitle", "subTitle")
_FURNITURE = ("ftr", "hdr", "dt", "sldNum")
_ELSEWHERE = {"diagram": "SmartArt", "chart": "a chart", "chartex": "a chart"}
_ELSEWHERE |= dict.fromkeys(("ole", "oleObject"), "an embedded object")
_BULLETS = ("buNone", "buChar", "buAutoNum", "buBlip")
_FOOTER_ZONE = 0.92  # of the slide's height
_USUAL_POINTS = 18


class DeckReader(PassageReader[Element]):
    def __init__(self, package: Package, look: Look) -> None:
        super().__init__(package.name, look)
        self._package = package
        self._main = package.related("", "officeDocument")
        presentation = package.part(self._main)
        if presentation is None or name_of(presentation) != "presentation":
            raise package.damaged("it holds no PowerPoint presentation")
        self._presentation = presentation
        size = find(presentation, "sldSz")
        width, height = (points(attribute(size, key)) for key in ("cx", "cy"))
        self._page = Box(0, 0, width, height) if width and height else None
        self._table_styles = package.related(self._main, "tableStyles")
        self._layouts: dict[str | None, Layout] = {}

    def read(self) -> None:
        if find(self._presentation, "modifyVerifier") is not None:
            self.notices.append(restriction_notice("it has a password to modify"))
        self.notices += marked_final_notices(self._package)
        links = self._package.relationships(self._main)
        seen = set()
        for index, entry in enumerate(children(find(self._presentation, "sldIdLst"), "sldId"), 1):
            self._location = Location(slide=index)
            link = next((value for key, value in entry.items() if key.endswith("}id")), "")
            part = links[link][1] if link in links else None
            if (slide := self._package.part(part)) is None:
                self._notice(NoticeCode.MISSING_PART, "its part is missing from the file")
            elif slide not in seen:
                seen.add(slide)
                self._read_slide(slide, dict(self._package.relationships(part).values()))

    def _read_slide(self, slide: Element, related: dict[str, str]) -> None:
        self._prepare(slide, related)
        paragraphs, in_placeholders = [], []
        for shape in visible_shapes(find(slide, "cSld", "spTree")):
            paragraphs += (its_own := list(self._shape(shape)))
            if placeholder_of(shape.element) is not None and name_of(shape.element) == "sp":
                in_placeholders += its_own
        if self._location.slide == 1 and self._layout.is_title_page(slide):
            titles = paragraphs  # what else stands there is who is speaking, and where
        else:
            is_divider = self._layout.is_divider and is_brief_enough_for_divider(in_placeholders)
            titles = in_placeholders if is_divider else []
        for paragraph in titles:
            paragraph.is_title = True
        if _directive(self._package.optional_part(related.get("notesSlide"))) is Directive.OFF:
            self._builder.switch_off_passage()
        has_picture = contains(slide, "blip")
        colors = ColorChooser(self._canvas.background, self._requested_color(), self._accents)
        paragraphs = titles_first(paragraphs, self._page, has_picture, self._look.style)
        self._add_passage(paragraphs, colors, "slide", has_picture)

    def _prepare(self, slide: Element, related: dict[str, str]) -> None:
        """Take up the slide's layout and theme, and draw what they put behind its shapes."""
        if (name := related.get("slideLayout")) not in self._layouts:
            self._layouts[name] = Layout(self._package, name, self._presentation)
        self._layout = self._layouts[name]
        override = self._package.optional_part(related.get("themeOverride"))
        self._theme = self._layout.theme(slide, override)
        self._accents = self._theme.accents
        self._canvas = Canvas(self._page, self._layout.background(slide, self._theme))
        for shape in self._layout.decoration(slide):
            self._draw(shape, [shape.element])

    def _draw(self, shape: Shape, lineage: Sequence[Element | None]) -> tuple[Box | None, str]:
        """Put a shape on the canvas, and give its box and what is behind its text."""
        box, element = shape.box(lineage), shape.element
        fill = first_set(map(self._theme.shape_fill, lineage)) or NO_FILL
        backdrop = fill or self._canvas.behind(box)
        outline = attribute(find(element, "spPr", "prstGeom"), "prst") or "rect"
        is_boxy = "rect" in outline.lower() and find(element, "spPr", "custGeom") is None
        self._canvas.draw(
            box, VARIED if name_of(element) != "sp" or (fill and not is_boxy) else fill
        )
        return box, backdrop

    def _shape(self, shape: Shape) -> Iterator[Paragraph[Element]]:
        element = shape.element
        lineage = self._layout.lineage(element)
        box, backdrop = self._draw(shape, lineage)
        if (data := find(element, "graphic", "graphicData")) is not None:
            if what := _ELSEWHERE.get(data.get("uri", "").rpartition("/")[2]):
                self._notice(NoticeCode.EMBEDDED_OBJECT, f"text in {what} is left alone")
            frame = TextFrame(None, is_off_slide=self._canvas.is_outside(box))
            for table in children(data, "tbl"):
                yield from self._table(table, backdrop, frame)
        elif (body := find(element, "txBody")) is not None and not self._is_furniture(shape):
            settings = [find(each, "txBody", "bodyPr") for each in lineage]
            frame = text_frame(box, settings, self._canvas.is_outside(box))
            base = Appearance(color=self._theme.color_in(find(element, "style", "fontRef")))
            for each in self._paragraphs(body, lineage, base, backdrop, frame):
                each.is_title = attribute(placeholder_of(element), "type") in _TITLES
                yield each

    def _is_furniture(self, shape: Shape) -> bool:
        """A footer, date or slide number, or a text box that stands where they do."""
        box, page = None if shape.groups else shape.box([shape.element]), self._page
        is_low = box and page and _FOOTER_ZONE * page.height < box.top < page.height
        return bool(is_low) or attribute(placeholder_of(shape.element), "type") in _FURNITURE

    def _table(
        self, table: Element, backdrop: str, frame: TextFrame
    ) -> Iterator[Paragraph[Element]]:
        styles = self._package.part(self._table_styles)
        rows = [list(children(row, "tc")) for row in children(table, "tr")]
        for y, row in enumerate(rows):
            for x, cell in enumerate(row):
                if flag(cell.get("hMerge")) or flag(cell.get("vMerge")):
                    continue
                edges = {"firstRow": y == 0, "lastRow": y == len(rows) - 1}
                edges |= {"firstCol": x == 0, "lastCol": x == len(row) - 1}
                base, styled_fill = cell_appearance(table, styles, edges, self._theme)
                fill = first_set([self._theme.fill_in(find(cell, "tcPr")), styled_fill])
                body = find(cell, "txBody")
                yield from self._paragraphs(body, [cell], base, fill or backdrop, frame)

    def _paragraphs(
        self,
        body: Element | None,
        lineage: Sequence[Element | None],
        base: Appearance,
        backdrop: str,
        frame: TextFrame,
    ) -> Iterator[Paragraph[Element]]:
        list_styles = self._layout.list_styles(lineage)
        last_resort = Appearance(color=self._theme.named("tx1"), points=_USUAL_POINTS)
        for paragraph in children(body, "p"):
            own = find(paragraph, "pPr")
            level = min(8, max(0, number(attribute(own, "lvl"))))
            levels = [own, *(find(style, f"lvl{level + 1}pPr") for style in list_styles)]
            layers = [appearance(find(each, "defRPr"), self._theme) for each in levels]
            inherited = layered([*layers[:2], base, *layers[2:], last_resort])
            bullet = next((name_of(b) for each in levels for b in children(each, *_BULLETS)), None)
            yield Paragraph(
                [self._run(child, inherited) for child in chosen_content(paragraph)],
                backdrop,
                frame,
                list_level=None if bullet in (None, "buNone") else level,
                numbered=bullet == "buAutoNum",
            )

    def _run(self, element: Element, inherited: Appearance) -> Run[Element]:
        name, text, properties = name_of(element), find(element, "t"), find(element, "rPr")
        if name == "m":
            self._notice(NoticeCode.EQUATION, "an equation is left alone")
            return Run("∑", None, inherited=inherited, locked=True)
        if name not in ("r", "fld") or text is None:
            return Run("\n" if name == "br" else "")
        # Text filled with a picture couldn't get it back once the file was saved again.
        locked = name == "fld" or contains(properties, "hlinkClick", "hlinkMouseOver", "blipFill")
        return Run(text_of(text), text, appearance(properties, self._theme), inherited, locked)


def _directive(notes: Element | None) -> Directive | None:
    lines = (
        "".join("\n" if name_of(e) == "br" else text_of(e) for e in descendants(line, "t", "br"))
        for line in descendants(notes, "p")
    )
    return parse_directive("\n".join(lines))
