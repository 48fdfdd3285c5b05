"""What the three packaged formats share in writing."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import BinaryIO

from lxml import etree

from emphasize.base.types import Span
from emphasize.formats.document import Look
from emphasize.formats.mapping import (
    MappedDocument,
    MappedPassage,
    Slices,
    Target,
    changed_text_error,
)
from emphasize.formats.notices import Notice
from emphasize.formats.office.package import Package, parse_xml
from emphasize.formats.office.xml import Element


class PackagedDocument(MappedDocument[Target]):
    def __init__(
        self,
        package: Package,
        look: Look,
        mapped: Sequence[MappedPassage[Target]],
        notices: Iterable[Notice],
    ) -> None:
        super().__init__(package.name, look, mapped, notices)
        self._package = package
        self._signatures: dict[Element, object] = {}

    def write(self, output: BinaryIO) -> None:
        replaced = {}
        for root, signature in self._signatures.items():
            tree = root.getroottree()
            content = etree.tostring(
                tree,
                encoding="UTF-8",
                xml_declaration=True,
                standalone=tree.docinfo.standalone or None,
            )
            if self._signature(parse_xml(content)) != signature:
                raise changed_text_error(self._name)
            replaced[self._package.name_of(root)] = content
        self._package.write(output, replaced)

    def _before_editing(self, elements: Iterable[Element]) -> None:
        """Note the parts that these lie in, and what they say now."""
        for root in dict.fromkeys(element.getroottree().getroot() for element in elements):
            self._signatures[root] = self._signature(root)

    @abstractmethod
    def _signature(self, root: Element) -> object:
        """All that marking must leave as it is."""


def cuts_of(phrases: Sequence[Slices[Target]]) -> dict[Target, list[Span]]:
    """By target, the stretches of its text to mark."""
    cuts = defaultdict(list)
    for phrase in phrases:
        for part in phrase:
            cuts[part.target].append(Span(part.start, part.end))
    return cuts
