"""Word documents and templates, Transitional or Strict."""

from collections.abc import Collection, Sequence
from itertools import count

from emphasize.base.types import Style
from emphasize.formats.document import Look
from emphasize.formats.mapping import Slices
from emphasize.formats.notices import Location, Notice, NoticeCode
from emphasize.formats.office.colors import Palette
from emphasize.formats.office.docx.reader import BodyReader
from emphasize.formats.office.docx.styles import Styles
from emphasize.formats.office.editing import PackagedDocument, cuts_of
from emphasize.formats.office.package import Package
from emphasize.formats.office.runs import mark_runs, signature
from emphasize.formats.office.xml import Element, find, namespace_of, number, set_child

_PROPERTY_ORDER = (
    *("ins", "del", "moveFrom", "moveTo", "rStyle", "rFonts", "b", "bCs", "i", "iCs", "caps"),
    *("smallCaps", "strike", "dstrike", "outline", "shadow", "emboss", "imprint", "noProof"),
    *("snapToGrid", "vanish", "webHidden", "color", "spacing", "w", "kern", "position", "sz"),
    *("szCs", "highlight", "u", "effect", "bdr", "shd"),
)
# `w:highlight` takes names only; any other colour is shading.
_HIGHLIGHTS = {"FFFF00": "yellow", "00FF00": "green", "00FFFF": "cyan", "FF00FF": "magenta"}


class WordDocument(PackagedDocument[Element]):
    def __init__(self, package: Package, look: Look) -> None:
        main = package.related("", "officeDocument")
        if (body := find(package.part(main), "body")) is None:
            raise package.damaged("it holds no Word document")
        self._look, self._body, self._w = look, body, namespace_of(body)
        self._rgb = ""
        if look.is_theme_color:
            palette = Palette(package.part(package.related(main, "theme")), None)
            self._rgb = palette.named(look.color or "") or ""
        if look.style in (Style.COLOR, Style.HIGHLIGHT):
            self._rgb = self._rgb or look.rgb(package.name)
        styles = Styles(package.part(package.related(main, "styles")))
        reader = BodyReader(package.name, styles, look.style, self._rgb)
        reader.read(body)
        if next(body.iter("{*}footnoteReference", "{*}endnoteReference"), None) is not None:
            footnotes, reason = Location(label="footnotes"), "their text is left alone"
            reader.notices.append(Notice.at(footnotes, NoticeCode.FOOTNOTES, reason))
        super().__init__(package, look, reader.builder.build(), reader.notices)

    def _signature(self, root: Element) -> object:
        return signature(root)

    def _mark(self, phrases: Sequence[Slices[Element]]) -> Collection[int]:
        cuts = cuts_of(phrases)
        self._before_editing(cuts)
        mark_runs(cuts, self._restyle)
        self._renumber_copied_revisions()
        return ()

    def _restyle(self, properties: Element, _: Element) -> None:
        def put(name: str, **attributes: str | None) -> None:
            child = set_child(properties, name, _PROPERTY_ORDER)
            for key, text in attributes.items():
                if text:
                    child.set(self._w + key, text)

        style, theme = self._look.style, self._look.color if self._look.is_theme_color else None
        if style in (Style.BOLD, Style.ITALIC):
            put(style[0])
            put(f"{style[0]}Cs")
        elif style == Style.UNDERLINE:
            put("u", val="single")
        elif style == Style.COLOR:
            put("color", val=self._rgb, themeColor=theme)
        elif self._rgb in _HIGHLIGHTS:
            put("highlight", val=_HIGHLIGHTS[self._rgb])
        else:
            put("shd", val="clear", color="auto", fill=self._rgb, themeFill=theme)

    def _renumber_copied_revisions(self) -> None:
        """Splitting a run copies its tracked formatting change, whose id must stay unique."""
        key = f"{self._w}id"
        unused = count(1 + max(number(each.get(key)) for each in self._body.iter("{*}*")))
        seen = set()
        for change in self._body.iter("{*}rPrChange"):
            if change.get(key) in seen:
                change.set(key, str(next(unused)))
            seen.add(change.get(key))
