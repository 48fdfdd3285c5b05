"""Where a phrase may not be cut, whatever a model says."""

from collections.abc import Iterator, Sequence

from emphasize.base.types import Passage
from emphasize.base.words import is_word
from emphasize.selection.lexicon import (
    FUNCTION_WORDS,
    PARTICLES,
    UNITS,
    fold,
    is_negation,
    stem,
    words,
)
from emphasize.selection.terms import CURRENCY_SIGNS

_CLAUSE_OPENERS = words("and or but so if because unless when while than")
_PROHIBITIONS = words("don't never no")
_NEGATION_REACH = 4  # "not" governs "safe" in "not be a very safe"


def bonds(passage: Passage) -> list[bool]:
    """For each word, whether a phrase must take both it and the next word, or neither."""
    texts = [fold(text) for text in passage.word_texts]
    is_bound = [False] * len(texts)
    for line in passage.line_ranges:
        for unit in (*_figures(texts, line), *_compounds(passage, line), *_negations(texts, line)):
            is_bound[unit.start : unit.stop - 1] = [True] * (len(unit) - 1)
    return is_bound


def _figures(texts: Sequence[str], line: range) -> Iterator[range]:
    """ "$ 5", "5 million", "20 minutes"."""
    for index in line[:-1]:
        word, following = texts[index : index + 2]
        is_price = word in CURRENCY_SIGNS and following[0].isdigit()
        if is_price or (word[-1].isdigit() and (following in UNITS or stem(following) in UNITS)):
            yield range(index, index + 2)


def _compounds(passage: Passage, line: range) -> Iterator[range]:
    """ "TCP/IP"."""
    for index in line[:-2]:
        first, middle, last = passage.words[index : index + 3]
        is_closed_up = first.end == middle.start and middle.end == last.start
        if is_closed_up and passage.text[middle.start] in "/+=":
            yield range(index, index + 3)


def _negations(texts: Sequence[str], line: range) -> Iterator[range]:
    """A negation with what it governs: "not a backup", "don't drink and drive"."""
    for index in (index for index in line if is_negation(texts[index])):
        for governed in range(index + 1, min(index + 1 + _NEGATION_REACH, line.stop)):
            if not is_word(texts[governed]) or texts[governed] in _CLAUSE_OPENERS:
                break
            if texts[governed] not in FUNCTION_WORDS:
                is_ban = texts[index] in _PROHIBITIONS or texts[max(0, index - 1)] == "do"
                rest = texts[governed + 1 : min(governed + 3, line.stop)]
                has_particle = any(word in PARTICLES for word in rest[:1])  # "never give up"
                more = 2 if _is_second_conjunct(rest, is_ban) else has_particle
                yield range(index, governed + 1 + more)
                break


def _is_second_conjunct(rest: Sequence[str], is_ban: bool) -> bool:
    """After "not safe", "and" opens a new claim; after "don't drink", it goes on with the ban."""
    if len(rest) < 2 or not is_word(rest[1]) or rest[1] in FUNCTION_WORDS or is_negation(rest[1]):
        return False
    return rest[0] in ("or", "nor") or (rest[0] == "and" and is_ban)
