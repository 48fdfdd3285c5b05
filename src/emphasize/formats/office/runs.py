"""The runs of PowerPoint and Word, which are alike: properties, then content."""

import re
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from difflib import SequenceMatcher
from itertools import groupby, pairwise

from emphasize.base.types import Style
from emphasize.formats.office.changes import (
    Addition,
    Change,
    Changes,
    Restoration,
    stretches,
)
from emphasize.formats.office.editing import PackagedDocument
from emphasize.formats.office.run_properties import PropertySchema
from emphasize.formats.office.xml import Element, children, find, name_of, namespace_of, text_of

_LONGEST_ALIGNED_FALLBACK = 5000


class RunDocument(PackagedDocument[Element]):
    """A node is a run's text element."""

    _schema: PropertySchema

    @abstractmethod
    def _add(self, properties: Element, addition: Addition) -> None: ...

    def _root_of(self, node: Element) -> Element:
        return node.getroottree().getroot()

    def _signature(self, root: Element) -> object:
        """The text, and every element that isn't a run or its properties, in order."""
        parts: list[tuple[bool, str]] = []

        def walk(element: Element) -> None:
            for child in element:
                if (name := name_of(child)) == "t":
                    parts.append((True, text_of(child)))
                elif name != "rPr":
                    parts.extend([(False, name)] * (name != "r"))
                    walk(child)

        walk(root)
        return ["".join(text for _, text in group) for _, group in groupby(parts, lambda p: p[0])]

    def _saved(self, node: Element, style: Style) -> str:
        return self._schema.saved(find(node.getparent(), "rPr"), style)

    def _restyle(self, changes: Mapping[Element, Changes]) -> None:
        changes = {**changes, **_fallback_changes(changes)}
        restored = []
        for run in dict.fromkeys(run for text in changes if (run := text.getparent()) is not None):
            for piece, its_changes in _split(run, changes):
                self._change_properties(piece[0], its_changes)
                if isinstance(its_changes[0], Restoration):
                    restored.append(piece)
        for piece in restored:
            if not (len(piece[0]) or piece[0].attrib):
                piece.remove(piece[0])
        _join_with_neighbours(restored)

    def _change_properties(self, properties: Element, changes: Sequence[Change]) -> None:
        for change in changes:
            if isinstance(change, Addition):
                self._add(properties, change)
            else:
                self._schema.restore(properties, change.style, change.saved)


def _split(
    run: Element, changes: Mapping[Element, Changes]
) -> list[tuple[Element, tuple[Change, ...]]]:
    """Replace a run by its pieces, and give those that are to change. They have properties."""
    properties, last, changing = find(run, "rPr"), run, []
    for shared, members in groupby(list(_contents(run, changes)), lambda pair: pair[1]):
        piece = run.makeelement(run.tag, dict(run.attrib))
        if properties is not None:
            piece.append(deepcopy(properties))
        elif shared:
            piece.append(run.makeelement(namespace_of(run) + "rPr"))
        piece.extend(child for child, _ in members)
        last.addnext(piece)
        last = piece
        if shared:
            changing.append((piece, shared))
    if (parent := run.getparent()) is not None:
        parent.remove(run)
    return changing


def _contents(
    run: Element, changes: Mapping[Element, Changes]
) -> Iterator[tuple[Element, tuple[Change, ...]]]:
    """The run's children in order, each once, with text cut up; and the changes to each."""
    for child in run:
        if child in changes:
            for text, shared in stretches(text_of(child), changes[child]):
                piece = child.makeelement(child.tag, dict(child.attrib))
                _set_text(piece, text)
                yield piece, shared
        elif name_of(child) != "rPr":
            yield child, ()


def _set_text(element: Element, text: str) -> None:
    element.text = text
    if "wordprocessingml" in namespace_of(element):
        element.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")


def _join_with_neighbours(runs: Sequence[Element]) -> None:
    """Mend the cuts that marking made, so that runs don't multiply with each change of mind."""
    changed = set(runs)
    for parent in {parent for run in runs if (parent := run.getparent()) is not None}:
        groups = [[parent[0]]]
        for previous, child in pairwise(parent):
            if (previous in changed or child in changed) and _could_be_one(previous, child):
                groups[-1].append(child)
            else:
                groups.append([child])
        for first, *rest in (group for group in groups if len(group) > 1):
            _set_text(first[-1], "".join(text_of(run[-1]) for run in (first, *rest)))
            for run in rest:
                parent.remove(run)


def _could_be_one(first: Element, second: Element) -> bool:
    def form(element: Element) -> object:
        # The copies of a tracked change differ in their ids.
        settings = {key: value for key, value in element.items() if not key.endswith("}id")}
        return element.tag, settings, [form(each) for each in element if name_of(each) != "t"]

    is_text = all(
        list(map(name_of, run)) in (["t"], ["rPr", "t"]) and not len(run[-1])
        for run in (first, second)
    )
    return is_text and form(first) == form(second)


def _fallback_changes(changes: Mapping[Element, Changes]) -> dict[Element, Changes]:
    """The same changes to the text that older programs show instead."""
    echoes: dict[Element, Changes] = defaultdict(dict)
    for choice in dict.fromkeys(c for text in changes for c in text.iterancestors("{*}Choice")):
        fallback = find(choice.getparent(), "Fallback")
        if fallback is None:
            continue
        (ours, our_text), (theirs, their_text) = _characters(choice), _characters(fallback)
        for our_position, their_position in _aligned(our_text, their_text):
            (text, index), (echo, echo_index) = ours[our_position], theirs[their_position]
            if index in changes.get(text, ()):
                echoes[echo][echo_index] = changes[text][index]
    return echoes


def _characters(branch: Element) -> tuple[list[tuple[Element, int]], str]:
    """The text of a branch's runs, and each character's element and index there."""
    runs = (run for run in branch.iter("{*}r") if not namespace_of(run).endswith("/math}"))
    texts = [(element, text_of(element)) for run in runs for element in children(run, "t")]
    places = [(element, index) for element, text in texts for index in range(len(text))]
    return places, "".join(text for _, text in texts)


def _aligned(ours: str, theirs: str) -> Iterator[tuple[int, int]]:
    if ours == theirs:
        yield from enumerate(range(len(ours)))
    elif max(len(ours), len(theirs)) <= _LONGEST_ALIGNED_FALLBACK:
        left, right = (list(re.finditer(r"\w+|\W", text)) for text in (ours, theirs))
        matcher = SequenceMatcher(None, [w[0] for w in left], [w[0] for w in right], False)
        for i, j, size in matcher.get_matching_blocks():
            for a, b in zip(left[i : i + size], right[j : j + size], strict=True):
                yield from zip(range(*a.span()), range(*b.span()), strict=True)
