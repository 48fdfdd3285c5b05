"""PowerPoint presentations, shows and templates, Transitional or Strict."""

from lxml import etree

from emphasize.base.types import Style
from emphasize.formats.document import Look
from emphasize.formats.office.changes import Addition
from emphasize.formats.office.package import Package
from emphasize.formats.office.pptx.reader import DeckReader
from emphasize.formats.office.run_properties import PropertySchema
from emphasize.formats.office.runs import RunDocument
from emphasize.formats.office.theme import FILLS
from emphasize.formats.office.xml import Element, namespace_of


class Presentation(RunDocument):
    _schema = PropertySchema(
        order=("ln", *FILLS, "effectLst", "effectDag", "highlight"),
        children={Style.COLOR: FILLS, Style.HIGHLIGHT: ("highlight",)},
        attributes={Style.BOLD: "b", Style.ITALIC: "i", Style.UNDERLINE: "u"},
    )

    def __init__(self, package: Package, look: Look) -> None:
        reader = DeckReader(package, look)
        reader.read()
        super().__init__(package, look, reader)

    def _add(self, properties: Element, addition: Addition) -> None:
        style, color = addition.style, addition.color
        if color is None:
            properties.set(self._schema.attributes[style], "sng" if style == "underline" else "1")
            return
        self._schema.delete(properties, *self._schema.children[style])
        holder = self._schema.put(properties, "solidFill" if style == Style.COLOR else "highlight")
        kind = "schemeClr" if color.accent else "srgbClr"
        etree.SubElement(holder, namespace_of(properties) + kind, val=color.name)
