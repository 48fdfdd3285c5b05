"""What the three packaged formats share in marking, unmarking and writing."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import BinaryIO

from lxml import etree

from emphasize.base.types import Style
from emphasize.formats.document import Emphasis, Look, Replaced
from emphasize.formats.mapping import MappedDocument, Slices, Unwanted, changed_text_error
from emphasize.formats.office.appearance import Node
from emphasize.formats.office.changes import (
    Addition,
    Changes,
    PlacedChange,
    RemovalPlan,
    record_overwritten,
)
from emphasize.formats.office.package import Package
from emphasize.formats.office.reading import PassageReader, RunTarget
from emphasize.formats.office.xml import Element, parse_xml


class PackagedDocument(MappedDocument[RunTarget[Node]]):
    def __init__(self, package: Package, look: Look, reader: PassageReader[Node]) -> None:
        super().__init__(package.name, look, reader.passages(), reader.notices)
        self._package = package
        self._overflow_warnings = reader.overflow_warnings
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

    @abstractmethod
    def _root_of(self, node: Node) -> Element: ...

    @abstractmethod
    def _signature(self, root: Element) -> object:
        """All that marking must leave as it is."""

    @abstractmethod
    def _saved(self, node: Node, style: Style) -> str:
        """As XML, those of the text's own properties that the style overwrites; "" for none."""

    @abstractmethod
    def _restyle(self, changes: Mapping[Node, Changes]) -> None: ...

    def _planned_mark(self, stretch: Slices[RunTarget[Node]]) -> Emphasis:
        color, *others = {part.target.color for part in stretch}
        mark = super()._planned_mark(stretch)
        return replace(mark, color=color.name) if color and not others else mark

    def _replaced(self, stretch: Slices[RunTarget[Node]]) -> Replaced:
        return record_overwritten(stretch, self._look.style, self._saved)

    def _mark(self, phrases: Sequence[Slices[RunTarget[Node]]]) -> Collection[int]:
        parts = [part for phrase in phrases for part in phrase]
        warnings = (self._overflow_warnings.get(part.target.paragraph) for part in parts)
        self.notices += dict.fromkeys(filter(None, warnings))
        self._change([(part, Addition(self._look.style, part.target.color)) for part in parts])
        return ()

    def _unmark(self, unwanted: Sequence[Unwanted[RunTarget[Node]]]) -> Collection[int]:
        plan = RemovalPlan(unwanted, self._saved)
        self._change(plan.changes)
        return plan.removed

    def _change(self, changes: Sequence[PlacedChange[Node]]) -> None:
        by_node: dict[Node, Changes] = defaultdict(dict)
        for part, change in changes:
            node, offset = part.target.node, part.target.offset
            for index in range(offset + part.start, offset + part.end):
                by_node[node][index] = (*by_node[node].get(index, ()), change)
        for root in dict.fromkeys(map(self._root_of, by_node)):
            self._signatures[root] = self._signature(root)
        if by_node:
            self._restyle(dict(by_node))
