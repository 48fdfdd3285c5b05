"""Changes to the formatting of characters, and those that take emphasis away."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Generic, NamedTuple

from lxml import etree

from emphasize.base.types import Style
from emphasize.formats.colors import are_alike, parse_color
from emphasize.formats.document import Emphasis, Replaced
from emphasize.formats.mapping import Slice, Slices, Unwanted
from emphasize.formats.office.appearance import Node, Paragraph, Run
from emphasize.formats.office.mark_colors import Color
from emphasize.formats.office.reading import RunTarget
from emphasize.formats.office.xml import parse_xml


@dataclass(frozen=True, slots=True)
class Addition:
    style: Style
    color: Color | None


@dataclass(frozen=True, slots=True)
class Restoration:
    """Take a style's properties off some text, and give it those in `saved` instead."""

    style: Style
    saved: str  # a properties element as XML, or ""
    inherited_color: str | None
    is_clearing: bool  # the emphasis may be anyone's, so it may come from a character style


Change = Addition | Restoration
Changes = dict[int, tuple[Change, ...]]  # by character of one node
PlacedChange = tuple[Slice[RunTarget[Node]], Change]
Saver = Callable[[Node, Style], str]  # the text's own properties that a style overwrites, as XML


class _Overwritten(NamedTuple):
    """What a stretch of a mark had before. A mark's `replaced` is `{"runs": [these]}`."""

    start: int  # counted from the mark's
    end: int
    saved: str
    inherited_color: str  # RRGGBB, where a colour mark found none of the text's own; else ""


def record_overwritten(
    stretch: Slices[RunTarget[Node]], style: Style, saver: Saver[Node]
) -> Replaced:
    def before(part: Slice[RunTarget[Node]]) -> tuple[str, str]:
        saved = saver(part.target.node, style)
        is_inherited = style == Style.COLOR and not saved
        return saved, (is_inherited and part.target.run.inherited.color) or ""

    origin, runs = stretch[0].span.start, []
    for state, group in groupby(stretch, before):
        if any(state) and (parts := list(group)):
            runs.append([parts[0].span.start - origin, parts[-1].span.end - origin, *state])
    return {"runs": runs}


def stretches(text: str, changes: Changes) -> Iterator[tuple[str, tuple[Change, ...]]]:
    """A node's text, cut wherever its changes differ."""
    start = 0
    for shared, members in groupby(changes.get(index, ()) for index in range(len(text))):
        end = start + len(list(members))
        yield text[start:end], shared
        start = end


class RemovalPlan(Generic[Node]):
    """The changes that remove some emphasis, and the indexes of what they remove."""

    def __init__(self, unwanted: Sequence[Unwanted[RunTarget[Node]]], saver: Saver[Node]) -> None:
        self._saver = saver
        self.changes: list[PlacedChange[Node]] = []
        self.removed: set[int] = set()
        self._leaving: dict[Style, set[Run[Node]]] = defaultdict(set)
        self._usual: dict[tuple[Paragraph[Node], Style], Run[Node] | None] = {}
        self._spelled_colors: dict[Paragraph[Node], dict[str, Run[Node]] | None] = {}
        present = [[p for p in each.slices if _has(p.target, each.emphasis)] for each in unwanted]
        for each, parts in zip(unwanted, present, strict=True):
            self._leaving[each.emphasis.style].update(part.target.run for part in parts)
        for index, (each, parts) in enumerate(zip(unwanted, present, strict=True)):
            if any(part.text.strip() for part in parts):
                changes = list(self._removal(parts, each.emphasis))
                self.changes += changes
                self.removed |= {index} if changes else set()

    def _removal(
        self, parts: Slices[RunTarget[Node]], mark: Emphasis
    ) -> Iterator[PlacedChange[Node]]:
        if mark.replaced is None:
            yield from (self._clearing(part, mark.style) for part in parts)
        elif (overwritten := _read_overwritten(mark.replaced)) is not None:
            for part in parts:
                yield from self._undoing(part, mark, overwritten)

    def _clearing(self, part: Slice[RunTarget[Node]], style: Style) -> PlacedChange[Node]:
        """The text becomes like the rest of its line, which may have a colour of its own."""
        has_color = style in (Style.COLOR, Style.HIGHLIGHT)
        usual = self._usual_run(part.target.paragraph, style) if has_color else None
        inherited = part.target.run.inherited.color
        change = Restoration(style, self._saved(usual, style), inherited, is_clearing=True)
        # A space that the author happened to select would stay underlined.
        text = part.fragment_text
        start = part.start if text[: part.start].strip() else 0
        end = part.end if text[part.end :].strip() else len(text)
        return replace(part, start=start, end=end), change

    def _undoing(
        self, part: Slice[RunTarget[Node]], mark: Emphasis, overwritten: Sequence[_Overwritten]
    ) -> Iterator[PlacedChange[Node]]:
        """By position, since another program may have cut the runs differently since."""

        def before(position: int) -> tuple[str, str]:
            index = position - mark.span.start
            return next((e[2:] for e in overwritten if e.start <= index < e.end), ("", ""))

        start, inherited = part.start, part.target.run.inherited.color
        for (saved, ink), members in groupby(range(part.span.start, part.span.end), before):
            piece = part.narrowed(start, start + len(list(members)))
            start = piece.end
            # LibreOffice writes each run's colour out, and forgets where it was inherited from.
            is_lost = bool(ink) and not are_alike(ink, inherited or ink)
            spelled = self._colors_if_all_spelled(part.target.passage) if is_lost else None
            if spelled:
                saved = self._saved(spelled.get(ink), mark.style)
            yield piece, Restoration(mark.style, saved, inherited, is_clearing=False)
            if spelled and not saved:
                yield piece, Addition(Style.COLOR, Color(ink))

    def _saved(self, run: Run[Node] | None, style: Style) -> str:
        return "" if run is None or run.node is None else self._saver(run.node, style)

    def _staying(self, paragraph: Paragraph[Node], style: Style) -> list[Run[Node]]:
        return [r for r in paragraph.filled_runs if not (r.locked or r in self._leaving[style])]

    def _usual_run(self, paragraph: Paragraph[Node], style: Style) -> Run[Node] | None:
        """One with the line's commonest value for the style."""
        if (paragraph, style) not in self._usual:
            runs = self._staying(paragraph, style)
            lengths: Counter[object] = Counter()
            for run in runs:
                lengths[getattr(run.own, style)] += len(run.text)
            usual = max(runs, key=lambda run: lengths[getattr(run.own, style)], default=None)
            self._usual[paragraph, style] = usual
        return self._usual[paragraph, style]

    def _colors_if_all_spelled(
        self, passage: Sequence[Paragraph[Node]]
    ) -> dict[str, Run[Node]] | None:
        """A run of each colour in a passage; None if any of its text inherits its colour."""
        if passage[0] not in self._spelled_colors:
            runs = [run for each in passage for run in self._staying(each, Style.COLOR)]
            colors = {run.own.color or "": run for run in runs}
            self._spelled_colors[passage[0]] = None if "" in colors else colors
        return self._spelled_colors[passage[0]]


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


def _read_overwritten(replaced: Replaced) -> list[_Overwritten] | None:
    """None if the record is damaged."""
    try:
        runs = [
            _Overwritten(int(start), int(end), str(saved), parse_color(str(color)) or "")
            for start, end, saved, color in replaced["runs"]
        ]
        for each in runs:
            if each.saved:
                parse_xml(each.saved.encode())
    except (KeyError, OverflowError, TypeError, ValueError, etree.XMLSyntaxError):
        return None
    return runs
