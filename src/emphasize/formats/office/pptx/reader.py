"""Slides to passages."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from emphasize.base.types import Style
from emphasize.formats.colors import (
    DEFAULT_HIGHLIGHT,
    GOOD_CONTRAST,
    LEAST_CONTRAST,
    contrast,
    readable_highlight,
)
from emphasize.formats.document import Look
from emphasize.formats.notices import Location, Notice, NoticeCode
from emphasize.formats.office.appearance import Appearance, Run, layered
from emphasize.formats.office.package import Package
from emphasize.formats.office.pptx.styles import Layout, cell_appearance, placeholder_of
from emphasize.formats.office.runs import chosen_content, text_of
from emphasize.formats.office.slides import Paragraph, add_slide
from emphasize.formats.office.xml import Element, attribute, children, find, flag, name_of, number
from emphasize.formats.passages import PassageBuilder

_TITLES = ("title", "ctrTitle", "subTitle")
_FURNITURE = ("ftr", "hdr", "dt", "sldNum")
_ELSEWHERE = {"diagram": "SmartArt", "chart": "a chart", "chartex": "a chart"}
_ACCENTS = [f"accent{index}" for index in range(1, 7)]
_FOOTER_ZONE = 0.92  # of the slide's height


class DeckReader:
    def __init__(self, package: Package, look: Look) -> None:
        self._package, self._look = package, look
        self.builder: PassageBuilder[Element] = PassageBuilder(package.name, look)
        self.notices: list[Notice] = []
        self.colors: dict[Element, str] = {}  # for each text element, the colour that suits it
        self.shrunk: dict[Element, Location] = {}  # the text elements in shrunk boxes
        self._main = package.related("", "officeDocument")
        presentation = package.part(self._main)
        if presentation is None or name_of(presentation) != "presentation":
            raise package.damaged("it holds no PowerPoint presentation")
        self._presentation = presentation
        self._height = number(attribute(find(presentation, "sldSz"), "cy"))
        self._table_styles = package.related(self._main, "tableStyles")
        self._layouts: dict[str | None, Layout] = {}

    def read(self) -> None:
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
                self._read_slide(slide, self._package.related(part, "slideLayout"), index == 1)

    def _read_slide(self, slide: Element, layout: str | None, is_first: bool) -> None:
        if layout not in self._layouts:
            self._layouts[layout] = Layout(self._package, layout, self._presentation)
        self._layout = self._layouts[layout]
        self._background = self._layout.background(slide)
        self._color = self._look.color or self._best_accent()
        self._rgb = self._layout.palette.named(self._color) or self._color
        tree = find(slide, "cSld", "spTree")
        paragraphs: Iterable[Paragraph[Element]] = () if tree is None else self._shapes(tree)
        if is_first and self._layout.is_title_page(slide):
            # What else stands there is who is speaking, and where.
            paragraphs = (replace(paragraph, is_title=True) for paragraph in paragraphs)
        add_slide(self.builder, paragraphs, self._location, self._look.style, self._rgb)

    def _best_accent(self) -> str:
        """The theme's first accent that stands out from both the background and the text."""
        palette = self._layout.palette
        background, ink = self._background or palette.named("bg1"), palette.named("tx1")

        def legibility(accent: str) -> float:
            if not ((rgb := palette.named(accent)) and background and ink):
                return 0
            return min(
                1, contrast(rgb, background) / GOOD_CONTRAST, contrast(rgb, ink) / LEAST_CONTRAST
            )

        return max(_ACCENTS, key=legibility)

    def _shapes(self, group: Element) -> Iterator[Paragraph[Element]]:
        for shape in chosen_content(group):
            if flag(attribute(find(shape, "*", "cNvPr"), "hidden")):
                continue
            if name_of(shape) == "grpSp":
                yield from self._shapes(shape)
            elif name_of(shape) == "sp" and not self._is_furniture(shape, group):
                yield from self._shape(shape)
            elif (data := find(shape, "graphic", "graphicData")) is not None:
                if what := _ELSEWHERE.get(data.get("uri", "").rpartition("/")[2]):
                    self._notice(NoticeCode.EMBEDDED_OBJECT, f"text in {what} is left alone")
                for table in children(data, "tbl"):
                    yield from self._table(table)

    def _is_furniture(self, shape: Element, group: Element) -> bool:
        """A footer, date or slide number, or a text box that stands where they do."""
        top = number(attribute(find(shape, "spPr", "xfrm", "off"), "y"))
        is_low = name_of(group) == "spTree" and _FOOTER_ZONE * self._height < top < self._height
        return is_low or attribute(placeholder_of(shape), "type") in _FURNITURE

    def _shape(self, shape: Element) -> Iterator[Paragraph[Element]]:
        body, palette = find(shape, "txBody"), self._layout.palette
        fill = palette.inside(find(shape, "spPr", "solidFill"))
        themed = find(shape, "style", "fillRef")
        has_own_fill = any(
            name_of(each).endswith("Fill") for each in children(find(shape, "spPr"), "*")
        )
        if not has_own_fill and number(attribute(themed, "idx")):
            fill = palette.inside(themed)
        if body is not None and attribute(find(body, "bodyPr", "normAutofit"), "fontScale"):
            self.shrunk |= dict.fromkeys(body.iter("{*}t"), self._location)
        base = Appearance(color=palette.inside(find(shape, "style", "fontRef")))
        is_title = attribute(placeholder_of(shape), "type") in _TITLES
        styles = self._layout.list_styles(shape)
        for paragraph in children(body, "p"):
            yield self._paragraph(paragraph, styles, base, fill, is_title)

    def _table(self, table: Element) -> Iterator[Paragraph[Element]]:
        palette, styles = self._layout.palette, self._package.part(self._table_styles)
        rows = [list(children(row, "tc")) for row in children(table, "tr")]
        for y, row in enumerate(rows):
            for x, cell in enumerate(row):
                if flag(cell.get("hMerge")) or flag(cell.get("vMerge")):
                    continue
                edges = {"firstRow": y == 0, "lastRow": y == len(rows) - 1}
                edges |= {"firstCol": x == 0, "lastCol": x == len(row) - 1}
                base, fill = cell_appearance(table, styles, edges, palette)
                fill = palette.inside(find(cell, "tcPr", "solidFill")) or fill
                lists = [find(cell, "txBody", "lstStyle"), *self._layout.list_styles(None)[1:]]
                for paragraph in children(find(cell, "txBody"), "p"):
                    yield self._paragraph(paragraph, lists, base, fill, is_title=False)

    def _paragraph(
        self,
        paragraph: Element,
        list_styles: list[Element | None],
        base: Appearance,
        fill: str | None,
        is_title: bool,
    ) -> Paragraph[Element]:
        own = find(paragraph, "pPr")
        level = min(8, max(0, number(attribute(own, "lvl"))))
        levels = [own, *(find(style, f"lvl{level + 1}pPr") for style in list_styles)]
        layers = [self._layout.appearance(find(each, "defRPr")) for each in levels]
        inherited = layered([*layers[:2], base, *layers[2:]])
        bullets = (
            b for each in levels for b in children(each, "buNone", "buChar", "buAutoNum", "buBlip")
        )
        bullet = next(map(name_of, bullets), "buNone")
        runs = [self._run(child, inherited, fill) for child in chosen_content(paragraph)]
        return Paragraph(
            runs, is_title, None if bullet == "buNone" else level, bullet == "buAutoNum"
        )

    def _run(self, element: Element, inherited: Appearance, fill: str | None) -> Run[Element]:
        name, text, properties = name_of(element), find(element, "t"), find(element, "rPr")
        if name == "m":
            self._notice(NoticeCode.EQUATION, "an equation is left alone")
            return Run("∑", locked=True)
        if name not in ("r", "fld") or text is None:
            return Run("\n" if name == "br" else "")
        own = self._layout.appearance(properties)
        is_link = next(children(properties, "hlinkClick", "hlinkMouseOver"), None) is not None
        locked = name == "fld" or is_link
        ink = own.color or inherited.color or self._layout.palette.named("tx1")
        if self._look.style == Style.HIGHLIGHT:
            suitable = readable_highlight(ink) if ink else DEFAULT_HIGHLIGHT
            self.colors[text] = self._look.color or suitable
        elif self._look.style == Style.COLOR:
            self.colors[text] = self._color
            if fill and self._rgb not in _ACCENTS and contrast(fill, self._rgb) < LEAST_CONTRAST:
                self._notice(
                    NoticeCode.LOW_CONTRAST,
                    "the colour couldn't be read on a shape's fill, so its text is left alone",
                )
                locked = True
        return Run(text_of(text), text, own, inherited, locked)

    def _notice(self, code: NoticeCode, reason: str) -> None:
        self.notices.append(Notice.at(self._location, code, reason))
