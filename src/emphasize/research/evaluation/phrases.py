"""How well the phrases that users see agree with the labelled ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from emphasize.base.types import Span, highest_values
from emphasize.base.words import is_word
from emphasize.formats.document import DocumentPassage
from emphasize.research.evaluation.items import Item
from emphasize.research.evaluation.raw_text import RawText

Words = set[int]


@dataclass(frozen=True)
class Agreement:
    """Counts are pooled over items and annotators."""

    f1: float  # of the marked words
    annotator_f1: float | None  # between annotators; None where items have only one
    marked_share: float
    hit: float | None  # the share of our phrases that overlap a labelled one
    quiet: float | None  # the share of items with no label on which we mark nothing
    phrases_an_item: float


def as_document(item: Item) -> DocumentPassage:
    """The item as a file's reader would give it: raw text, with its title known."""
    text = _raw(item).passage.text
    if not item.is_typed:
        return DocumentPassage(text, "")
    titles = (Span(0, len(text.partition("\n")[0])),) if item.has_title else ()
    return DocumentPassage(text, "", item.passage.genre, titles)


def phrase_agreement(items: Sequence[Item], choices: Sequence[Sequence[Span]]) -> Agreement:
    """`choices` holds the spans chosen in each item's `as_document`."""
    ours: list[tuple[Words, Words]] = []
    theirs: list[tuple[Words, Words]] = []
    hits, quiets = [], []
    marked = word_count = phrase_count = 0
    for item, spans in zip(items, choices, strict=True):
        counted = _counted_words(item)
        phrases = [words & counted for words in _words_of(spans, _raw(item).places)]
        chosen: Words = set().union(*phrases)
        people = [{i for i in counted if tags[i] != "O"} for tags in item.annotations]
        ours += [(chosen, person) for person in people]
        theirs += combinations(people, 2)
        hits += [bool(phrase & person) for phrase in phrases for person in people]
        if not any(people):
            quiets.append(not phrases)
        marked += len(chosen)
        word_count += len(counted)
        phrase_count += len(phrases)
    return Agreement(
        f1=_f1(ours),
        annotator_f1=_f1(theirs) if theirs else None,
        marked_share=marked / max(1, word_count),
        hit=_share(hits),
        quiet=_share(quiets),
        phrases_an_item=phrase_count / len(items),
    )


def _raw(item: Item) -> RawText:
    return RawText(item.passage, item.passage.words) if item.is_typed else RawText.of(item.passage)


def _counted_words(item: Item) -> Words:
    """All of a shared task's words count; elsewhere, titles and punctuation don't."""
    texts = item.passage.word_texts
    if not item.is_typed:
        return set(range(len(texts)))
    first = item.passage.line_ranges[0].stop if item.has_title else 0
    return {index for index in range(first, len(texts)) if is_word(texts[index])}


def _words_of(spans: Sequence[Span], places: Sequence[Span]) -> Iterator[Words]:
    numbers = highest_values(places, {span: number for number, span in enumerate(spans, 1)})
    for number in range(1, len(spans) + 1):
        yield {index for index, found in enumerate(numbers) if found == number}


def _f1(pairs: Sequence[tuple[Words, Words]]) -> float:
    return 2 * sum(len(a & b) for a, b in pairs) / max(1, sum(len(a) + len(b) for a, b in pairs))


def _share(outcomes: Sequence[bool]) -> float | None:
    return sum(outcomes) / len(outcomes) if outcomes else None
