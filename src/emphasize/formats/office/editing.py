"""What the three packaged formats share in marking, unmarking and writing."""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import BinaryIO, Generic

from lxml import etree

from emphasize.base.types import Style
from emphasize.formats.colors import are_alike
from emphasize.formats.document import Emphasis, Look, Replaced
from emphasize.formats.mapping import MappedDocument, Slice, Slices, Unwanted, changed_text_error
from emphasize.formats.office.appearance import Node, Paragraph, Run
from emphasize.formats.office.mark_colors import Color
from emphasize.formats.office.package import Package
from emphasize.formats.office.reading import PassageReader, RunTarget
from emphasize.formats.office.xml import Element, parse_xml


@dataclass(frozen=True, slots=True)
class Addition:
    style: Style
    color: Color | None


@dataclass(frozen=True, slots=True)
class Restoration:
    """Take a style's properties off some text, and give it those in `saved` instead."""

    style: Style
    saved: str  # as `_saved` gives them
    inherited_color: str | None
    is_clearing: bool  # the emphasis may be anyone's, so it may come from a character style


Change = Addition | Restoration
Changes = dict[int, tuple[Change, ...]]  # by character of one node


class PackagedDocument(MappedDocument[RunTarget[Node]], Generic[Node]):
    """A mark's `replaced` is `{"runs": [[start, end, xml], ...]}`, counted from the mark's start.

    Each `xml` is a properties element that holds only what the mark overwrote there.
    """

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
        origin, runs = stretch[0].span.start, []
        for saved, group in groupby(
            stretch, lambda p: self._saved(p.target.node, self._look.style)
        ):
            if saved and (parts := list(group)):
                runs.append([parts[0].span.start - origin, parts[-1].span.end - origin, saved])
        return {"runs": runs}

    def _mark(self, phrases: Sequence[Slices[RunTarget[Node]]]) -> Collection[int]:
        parts = [part for phrase in phrases for part in phrase]
        warnings = (self._overflow_warnings.get(part.target.paragraph) for part in parts)
        self.notices += dict.fromkeys(filter(None, warnings))
        self._change([(part, Addition(self._look.style, part.target.color)) for part in parts])
        return ()

    def _unmark(self, unwanted: Sequence[Unwanted[RunTarget[Node]]]) -> Collection[int]:
        changes: list[tuple[Slice[RunTarget[Node]], Change]] = []
        removed = set()
        present = [[p for p in e.slices if _has(p.target, e.emphasis)] for e in unwanted]
        leaving: dict[Style, set[Run[Node]]] = defaultdict(set)
        for each, parts in zip(unwanted, present, strict=True):
            leaving[each.emphasis.style].update(part.target.run for part in parts)
        for index, (each, parts) in enumerate(zip(unwanted, present, strict=True)):
            emphasis = each.emphasis
            if not any(part.text.strip() for part in parts):
                continue
            if emphasis.replaced is None:
                changes += self._clearing(parts, emphasis.style, leaving[emphasis.style])
            elif (runs := _replaced_runs(emphasis.replaced)) is not None:
                changes += _undoing(parts, emphasis, runs)
            else:
                continue
            removed.add(index)
        self._change(changes)
        return removed

    def _clearing(
        self, parts: Slices[RunTarget[Node]], style: Style, leaving: Collection[Run[Node]]
    ) -> Iterator[tuple[Slice[RunTarget[Node]], Change]]:
        """The text becomes like the rest of its line, which may have a colour of its own."""
        saved = ""
        if style in (Style.COLOR, Style.HIGHLIGHT):
            node = _most_ordinary(parts[0].target.paragraph, style, leaving)
            saved = "" if node is None else self._saved(node, style)
        for part in parts:
            # A space that the author happened to select would stay underlined.
            text = part.fragment_text
            start = part.start if text[: part.start].strip() else 0
            end = part.end if text[part.end :].strip() else len(text)
            change = Restoration(style, saved, part.target.run.inherited.color, is_clearing=True)
            yield replace(part, start=start, end=end), change

    def _change(self, changes: Sequence[tuple[Slice[RunTarget[Node]], Change]]) -> None:
        by_node: dict[Node, Changes] = defaultdict(dict)
        for part, change in changes:
            node, offset = part.target.node, part.target.offset
            for index in range(offset + part.start, offset + part.end):
                by_node[node][index] = (*by_node[node].get(index, ()), change)
        for root in dict.fromkeys(map(self._root_of, by_node)):
            self._signatures[root] = self._signature(root)
        if by_node:
            self._restyle(dict(by_node))


def stretches(text: str, changes: Changes) -> Iterator[tuple[str, tuple[Change, ...]]]:
    """A node's text, cut wherever its changes differ."""
    start = 0
    for shared, members in groupby(changes.get(index, ()) for index in range(len(text))):
        end = start + len(list(members))
        yield text[start:end], shared
        start = end


def _has(target: RunTarget[Node], emphasis: Emphasis) -> bool:
    """Whether the run's own properties give it this emphasis."""
    run, color = target.run, emphasis.color
    value = getattr(run.own, emphasis.style)
    if not (isinstance(value, str) and value and color):
        is_typeface = emphasis.replaced is None and getattr(run.typeface, emphasis.style)
        return bool(value) and not is_typeface
    # Another program may have saved an accent as plain RGB, or the reverse.
    rgb = target.accents.get(color) if color.startswith("accent") else color
    return rgb is not None and are_alike(value, rgb)


def _replaced_runs(replaced: Replaced) -> list[tuple[int, int, str]] | None:
    """None if the record is damaged."""
    try:
        runs = [(int(start), int(end), str(saved)) for start, end, saved in replaced["runs"]]
        for _, _, saved in runs:
            parse_xml(saved.encode())
    except (KeyError, OverflowError, TypeError, ValueError, etree.XMLSyntaxError):
        return None
    return runs


def _undoing(
    parts: Slices[RunTarget[Node]], mark: Emphasis, runs: Sequence[tuple[int, int, str]]
) -> Iterator[tuple[Slice[RunTarget[Node]], Change]]:
    """By position, since another program may have cut the runs differently since."""

    def saved_at(position: int) -> str:
        index = position - mark.span.start
        return next((saved for start, end, saved in runs if start <= index < end), "")

    for part in parts:
        start, inherited = part.start, part.target.run.inherited.color
        for saved, members in groupby(range(part.span.start, part.span.end), saved_at):
            end = start + len(list(members))
            yield part.narrowed(start, end), Restoration(mark.style, saved, inherited, False)
            start = end


def _most_ordinary(
    paragraph: Paragraph[Node], style: Style, leaving: Collection[Run[Node]]
) -> Node | None:
    """Text with the line's commonest value for the style, but for text that is to lose it."""
    runs = [run for run in paragraph.filled_runs if not (run.locked or run in leaving)]
    lengths: Counter[object] = Counter()
    for run in runs:
        lengths[getattr(run.own, style)] += len(run.text)
    usual = max(runs, key=lambda run: lengths[getattr(run.own, style)], default=None)
    return usual.node if usual else None
