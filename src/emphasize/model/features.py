"""What a word's pieces don't show: its case, its place in the layout, and its repeats.

Trained models depend on these columns: changing one needs a new model format version.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import groupby
from math import log1p

import numpy as np
from numpy.typing import NDArray

from emphasize.model.pieces import NO_WORD, Window

FEATURE_COUNT = 28


class Feature(IntEnum):
    """The columns that are read by name."""

    LENGTH = 0
    CAPITAL = 1
    PUNCTUATION = 5
    OPENS_LINE = 12
    ON_SLIDE = 17
    RARITY = 27


def word_features(window: Window) -> NDArray[np.float32]:
    """A row for each word, of values between 0 and about 1: [words, FEATURE_COUNT]."""
    groups = (
        map(_shape, window.words),
        _place_in_line(window),
        _place_in_passage(window),
        _repeats(window),
        _rarity(window),
    )
    return np.array([sum(row, ()) for row in zip(*groups, strict=True)], dtype=np.float32)


_Row = tuple[float, ...]


def _size(count: int) -> float:
    return log1p(count) / 4


@lru_cache(maxsize=1 << 15)
def _shape(word: str) -> _Row:
    return (
        _size(len(word)),
        word[0].isupper(),
        len(word) > 1 and word.isupper(),
        not word.isupper() and any(map(str.isupper, word[1:])),
        any(map(str.isdigit, word)),
        not any(map(str.isalnum, word)),
        "-" in word[1:],
    )


def _lines(window: Window) -> Iterator[Sequence[str]]:
    for _, members in groupby(zip(window.lines, window.words, strict=True), lambda pair: pair[0]):
        yield [word for _, word in members]


def _place_in_line(window: Window) -> Iterator[_Row]:
    for line in _lines(window):
        length = len(line)
        colon = line.index(":") if ":" in line else 0
        capitalised = sum(word[0].isupper() for word in line) / length
        whole_line = (_size(length), capitalised, "".join(line).isupper(), line[-1] == ":")
        bracketed = quoted = False
        for index, word in enumerate(line):
            bracketed = word in ("(", "[") or (bracketed and word not in (")", "]"))
            quoted ^= word == '"'
            place = (index / length, index == 0, index == length - 1, index < colon)
            yield (*whole_line, *place, bracketed, quoted)


def _place_in_passage(window: Window) -> Iterator[_Row]:
    length, last_line = len(window.words), window.lines[-1]
    whole = (window.kind == "slide", _size(length), _size(last_line - window.lines[0]))
    for index, line in enumerate(window.lines):
        yield (*whole, index / length, line == 0, line == last_line)


def _repeats(window: Window) -> Iterator[_Row]:
    stems = [word.lower().removesuffix("s") for word in window.words]
    counts = Counter(stems)
    title = {stem for stem, line in zip(stems, window.lines, strict=True) if line == 0}
    seen: set[str] = set()
    for stem, line in zip(stems, window.lines, strict=True):
        yield (log1p(counts[stem] - 1) / 2, stem in seen, line > 0 and stem in title)
        seen.add(stem)


def _rarity(window: Window) -> Iterator[_Row]:
    # Vocabularies list frequent pieces first, so the highest id stands in for a frequency list.
    ids: list[list[int]] = [[] for _ in window.words]
    for piece, word in zip(window.piece_ids, window.piece_words, strict=True):
        if word != NO_WORD:
            ids[word].append(piece)
    for pieces in ids:
        yield (log1p(len(pieces) - 1) / 2, log1p(max(pieces) / 1000) / 4)
