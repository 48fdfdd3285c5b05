"""Splitting the runs of PowerPoint and Word, which are alike: properties, then content."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from difflib import SequenceMatcher
from itertools import groupby

from emphasize.base.types import Span, merge_spans
from emphasize.formats.office.xml import Element, children, find, name_of, namespace_of

Cuts = Mapping[Element, Sequence[Span]]  # by text element, what to mark in it

_LONGEST_ALIGNED_FALLBACK = 5000


def mark_runs(cuts: Cuts, restyle: Callable[[Element, Element], None]) -> None:
    """Split runs at the cuts, in fallbacks too.

    `restyle` gets the properties of each marked piece, and the text element that was asked for.
    """
    originals = {text: text for text in cuts}
    cuts = dict(cuts)
    for text, (original, spans) in _fallback_cuts(cuts).items():
        originals[text], cuts[text] = original, spans
    runs = {run: originals[text] for text in cuts if (run := text.getparent()) is not None}
    for run, original in runs.items():
        properties, last = find(run, "rPr"), run
        for is_marked, members in groupby(list(_contents(run, cuts)), lambda pair: pair[0]):
            piece = run.makeelement(run.tag, dict(run.attrib))
            if properties is not None:
                piece.append(deepcopy(properties))
            elif is_marked:
                piece.append(run.makeelement(namespace_of(run) + "rPr"))
            piece.extend(child for _, child in members)
            last.addnext(piece)
            last = piece
            if is_marked:
                restyle(piece[0], original)
        if (parent := run.getparent()) is not None:
            parent.remove(run)


def _contents(run: Element, cuts: Cuts) -> Iterator[tuple[bool, Element]]:
    """The run's children in order, each once, with text cut up; and whether each is marked."""
    for child in run:
        if child not in cuts:
            if name_of(child) != "rPr":
                yield False, child
            continue
        text = text_of(child)
        edges = [edge for span in merge_spans(cuts[child]) for edge in (span.start, span.end)]
        for index, (start, end) in enumerate(zip([0, *edges], [*edges, len(text)], strict=True)):
            if start < end:
                piece = child.makeelement(child.tag, dict(child.attrib))
                piece.text = text[start:end]
                if "wordprocessingml" in namespace_of(child):
                    piece.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
                yield index % 2 == 1, piece


def text_of(element: Element) -> str:
    return "".join(element.itertext()) if len(element) else element.text or ""


def signature(root: Element) -> list[str]:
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
    return ["".join(text for _, text in group) for _, group in groupby(parts, lambda pair: pair[0])]


def chosen_content(element: Element) -> Iterator[Element]:
    """An element's children, with each mc:AlternateContent replaced by its first branch."""
    for child in element:
        if name_of(child) != "AlternateContent":
            yield child
        elif (branch := next(children(child, "Choice", "Fallback"), None)) is not None:
            yield from chosen_content(branch)


def _fallback_cuts(cuts: Cuts) -> dict[Element, tuple[Element, list[Span]]]:
    """The same cuts in the text that older programs show instead, each with its original."""
    echoes: dict[Element, tuple[Element, list[Span]]] = {}
    choices = dict.fromkeys(c for text in cuts for c in text.iterancestors("{*}Choice"))
    for choice in choices:
        fallback = find(choice.getparent(), "Fallback")
        if fallback is None:
            continue
        (ours, our_text), (theirs, their_text) = _characters(choice), _characters(fallback)
        marked = {
            (text, index)
            for text in choice.iter("{*}t")
            for span in cuts.get(text, ())
            for index in range(span.start, span.end)
        }
        for our_index, their_index in _aligned(our_text, their_text):
            if ours[our_index] in marked:
                text, index = theirs[their_index]
                echoes.setdefault(text, (ours[our_index][0], []))[1].append(Span(index, index + 1))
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
