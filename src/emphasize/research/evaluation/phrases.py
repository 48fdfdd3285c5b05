"""How well the phrases that users see agree with each annotator."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from emphasize.base.types import Span, highest_values
from emphasize.research.evaluation.items import Item
from emphasize.research.evaluation.raw_text import RawText

Chooser = Callable[[Sequence[str]], Iterable[Sequence[Span]]]


@dataclass(frozen=True)
class Agreement:
    """Word F1, with counts pooled over items and annotators."""

    f1: float
    annotator_f1: float | None  # between annotators; None where items have only one
    marked_share: float


def phrase_agreement(items: Sequence[Item], choose: Chooser) -> Agreement:
    """`choose` gets the items as raw text, and gives each one's spans."""
    raws = [RawText.of(item.passage) for item in items]
    ours: list[tuple[set[int], set[int]]] = []
    theirs: list[tuple[set[int], set[int]]] = []
    marked = 0
    for item, raw, spans in zip(
        items, raws, choose([raw.passage.text for raw in raws]), strict=True
    ):
        values = highest_values(raw.places, dict.fromkeys(spans, 1.0))
        chosen = {index for index, value in enumerate(values) if value}
        people = [{i for i, tag in enumerate(tags) if tag != "O"} for tags in item.annotations]
        ours += [(chosen, person) for person in people]
        theirs += combinations(people, 2)
        marked += len(chosen)
    word_count = sum(len(item.word_ids) for item in items)
    return Agreement(_f1(ours), _f1(theirs) if theirs else None, marked / word_count)


def _f1(pairs: Sequence[tuple[set[int], set[int]]]) -> float:
    return 2 * sum(len(a & b) for a, b in pairs) / max(1, sum(len(a) + len(b) for a, b in pairs))
