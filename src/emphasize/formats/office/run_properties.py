"""Changing a run's properties in the order that the schema demands, and changing them back."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field

from lxml import etree

from emphasize.base.types import Style
from emphasize.formats.office.xml import Element, name_of, namespace_of, parse_xml

W14 = "{http://schemas.microsoft.com/office/word/2010/wordml}"


@dataclass(frozen=True)
class PropertySchema:
    """Children are named by their local name, after "w14:" if they are Word 2010's."""

    order: Sequence[str]
    children: Mapping[Style, Sequence[str]]  # those that each style overwrites
    attributes: Mapping[Style, str] = field(default_factory=dict)

    @staticmethod
    def name(child: Element) -> str:
        return ("w14:" if namespace_of(child) == W14 else "") + name_of(child)

    def put(self, properties: Element, name: str) -> Element:
        """A new child in its place, instead of any of that name."""
        self.delete(properties, name)
        namespace = W14 if name.startswith("w14:") else namespace_of(properties)
        child = properties.makeelement(namespace + name.removeprefix("w14:"))
        self._insert(properties, child)
        return child

    def delete(self, properties: Element, *names: str) -> None:
        for child in self.named(properties, *names):
            properties.remove(child)

    def named(self, properties: Element, *names: str) -> list[Element]:
        return [child for child in properties if self.name(child) in names]

    def saved(self, properties: Element | None, style: Style) -> str:
        """As XML, what the style overwrites; "" if nothing."""
        if properties is None:
            return ""
        kept = etree.Element(properties.tag)
        self._copy(properties, kept, style)
        etree.cleanup_namespaces(kept)
        return etree.tostring(kept, encoding="unicode") if len(kept) or kept.attrib else ""

    def restore(self, properties: Element, style: Style, saved: str) -> None:
        self.delete(properties, *self.children.get(style, ()))
        if style in self.attributes:
            properties.attrib.pop(self.attributes[style], "")
        if saved:
            # Since then, a Strict file may have been saved as Transitional.
            old, new = (
                namespace_of(e).strip("{}") for e in (parse_xml(saved.encode()), properties)
            )
            source = parse_xml(saved.replace(f'"{old}"', f'"{new}"').encode())
            self._copy(source, properties, style)

    def _copy(self, source: Element, target: Element, style: Style) -> None:
        if (key := self.attributes.get(style)) and (value := source.get(key)) is not None:
            target.set(key, value)
        for child in self.named(source, *self.children.get(style, ())):
            copy = deepcopy(child)
            copy.tail = None
            self._insert(target, copy)

    def _insert(self, properties: Element, child: Element) -> None:
        earlier = self.order[: self.order.index(self.name(child))]
        places = (index + 1 for index, each in enumerate(properties) if self.name(each) in earlier)
        properties.insert(max(places, default=0), child)
