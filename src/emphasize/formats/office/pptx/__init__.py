"""PowerPoint presentations, shows and templates, Transitional or Strict."""

from collections.abc import Collection, Sequence

from lxml import etree

from emphasize.base.types import Style
from emphasize.formats.document import Look
from emphasize.formats.mapping import Slices
from emphasize.formats.notices import Notice, NoticeCode
from emphasize.formats.office.editing import PackagedDocument, cuts_of
from emphasize.formats.office.package import Package
from emphasize.formats.office.pptx.reader import DeckReader
from emphasize.formats.office.runs import mark_runs, signature
from emphasize.formats.office.xml import Element, namespace_of, set_child

_FILLS = ("noFill", "gradFill", "blipFill", "pattFill", "grpFill", "solidFill")
_PROPERTY_ORDER = ("ln", *_FILLS, "effectLst", "effectDag", "highlight")
_ATTRIBUTES = {Style.BOLD: ("b", "1"), Style.ITALIC: ("i", "1"), Style.UNDERLINE: ("u", "sng")}


class Presentation(PackagedDocument[Element]):
    def __init__(self, package: Package, look: Look) -> None:
        self._look = look
        self._reader = DeckReader(package, look)
        self._reader.read()
        super().__init__(package, look, self._reader.builder.build(), self._reader.notices)

    def _signature(self, root: Element) -> object:
        return signature(root)

    def _mark(self, phrases: Sequence[Slices[Element]]) -> Collection[int]:
        cuts = cuts_of(phrases)
        self._before_editing(cuts)
        if self._look.style == Style.BOLD:
            reason = "a text box is shrunk to fit and bold is wider; check it, or use --style color"
            locations = dict.fromkeys(map(self._reader.shrunk.get, cuts))
            self.notices += [
                Notice.at(at, NoticeCode.MAY_OVERFLOW, reason) for at in locations if at
            ]
        mark_runs(cuts, self._restyle)
        return ()

    def _restyle(self, properties: Element, text: Element) -> None:
        if self._look.style in _ATTRIBUTES:
            properties.set(*_ATTRIBUTES[self._look.style])
            return
        if self._look.style == Style.COLOR:
            holder = set_child(properties, "solidFill", _PROPERTY_ORDER, replacing=_FILLS)
        else:
            holder = set_child(properties, "highlight", _PROPERTY_ORDER)
        color = self._reader.colors[text]
        kind = "schemeClr" if color.startswith("accent") else "srgbClr"
        etree.SubElement(holder, namespace_of(properties) + kind, val=color)
