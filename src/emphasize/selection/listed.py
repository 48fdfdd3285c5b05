"""Finding the words and phrases that a user lists, in a time that doesn't grow with the list."""

from collections.abc import Iterator
from functools import lru_cache

from emphasize.base.types import Passage
from emphasize.base.words import split_passage
from emphasize.selection.lexicon import fold

_Words = tuple[str, ...]


def find_listed(passage: Passage, terms: tuple[str, ...]) -> Iterator[tuple[range, list[str]]]:
    """Where terms stand, in any case, with their spellings in the list; longest first."""
    spellings, lengths = _index(terms)
    texts = tuple(map(fold, passage.word_texts)) if terms else ()
    for length in lengths:
        for start in range(len(texts) - length + 1):
            if found := spellings.get(texts[start : start + length]):
                yield range(start, start + length), found


@lru_cache(maxsize=8)
def _index(terms: tuple[str, ...]) -> tuple[dict[_Words, list[str]], list[int]]:
    spellings: dict[_Words, list[str]] = {}
    for term in terms:
        if words := tuple(map(fold, split_passage(term).word_texts)):
            spellings.setdefault(words, []).append(term)
    return spellings, sorted({len(words) for words in spellings}, reverse=True)
