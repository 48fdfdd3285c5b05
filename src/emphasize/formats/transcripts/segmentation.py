"""Dividing speech into captions and lines, where a subtitler would.

Every possible break has a cost, by how much it tears the sense apart. Dynamic programming finds
the cheapest division that keeps the limits, as in Knuth and Plass's breaking of paragraphs.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise, zip_longest

from emphasize.formats.subtitles.sentences import SENTENCE_END
from emphasize.formats.transcripts.words import SpokenWord

LINE_CHARACTERS = 42  # of each of a caption's two lines
LONGEST_SECONDS = 7.0
_SHORTEST_SECONDS = 1.0
_CHARACTERS_A_SECOND = 17  # that a viewer can read
_LONGEST_SILENCE = 1.2  # seconds within a caption
_BREATH = 0.35  # seconds; a pause that is heard
_SHORTEST_GAP = 0.5  # seconds between captions; less would flicker
_LEAST_SECONDS = 0.1  # for words that a recogniser gave no time


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_CLAUSE_OPENERS = _words(
    "and but or so because although though while when where which who that if unless until "
    "before after since"
)
_PHRASE_OPENERS = _words("to for in on at with from by into about without through than as")
_LEANING_ON_NEXT = (
    _CLAUSE_OPENERS
    | _PHRASE_OPENERS
    | _words(
        "a an the of my your his her its our their every each no not very i we they he she you "
        "is are was were can could will would should must have has mr. mrs. ms. dr. prof."
    )
)

# What a break costs.
_AT_SENTENCE_END = 0
_AT_PUNCTUATION = 2
_AT_PAUSE = 3
_BEFORE_CLAUSE = 5
_BEFORE_PHRASE = 7
_ELSEWHERE = 10
_AFTER_LEANING_WORD = 18
_INSIDE_EMPHASIS = 25
_NEAR_PUNCTUATION = 4  # more, since it strands a word or two of a clause
# And what else does.
_SENTENCE_END_INSIDE = 6
_TOO_BRIEF = 20  # for a caption that is gone at once
_EMPTY = 5  # for a caption with next to no text
_UNEVEN = 6  # for two lines, one of them next to empty
_LINE_BREAK_SHARE = 0.4  # a new line disturbs less than a new caption


@dataclass(frozen=True)
class Caption:
    start: float
    end: float
    lines: Sequence[Sequence[SpokenWord]]


def segmented(words: Sequence[SpokenWord]) -> list[Caption]:
    divided = _Division(words).cheapest()
    captions: list[Caption] = []
    for lines, following in zip_longest(divided, divided[1:]):
        start = max(lines[0][0].start, captions[-1].end if captions else 0)
        characters = sum(len(word.text) + 1 for line in lines for word in line)
        reading = start + max(_SHORTEST_SECONDS, characters / _CHARACTERS_A_SECOND)
        end = min(max(lines[-1][-1].end, reading), start + LONGEST_SECONDS)
        if following and following[0][0].start < end + _SHORTEST_GAP:
            end = min(following[0][0].start, start + LONGEST_SECONDS)
        captions.append(Caption(start, max(end, start + _LEAST_SECONDS), lines))
    return captions


class _Division:
    """A place is the number of words before it."""

    def __init__(self, words: Sequence[SpokenWord]) -> None:
        self._words = words
        self._offsets = [0, *accumulate(len(word.text) + 1 for word in words)]
        costs = [0, *(_break_cost(*pair) for pair in pairwise(words)), 0]
        self._costs = [
            cost + _NEAR_PUNCTUATION * (min(costs[max(0, n - 2) : n + 3]) <= _AT_PUNCTUATION < cost)
            for n, cost in enumerate(costs)
        ]
        self._sentence_ends = list(accumulate(cost == _AT_SENTENCE_END for cost in self._costs))

    def cheapest(self) -> list[list[Sequence[SpokenWord]]]:
        """Each caption's lines."""
        # For each place: the least cost up to it, and its last caption's start and line break.
        best = [(0.0, 0, 0)]
        for end in range(1, len(self._words) + 1):
            options = []
            for start in range(end - 1, -1, -1):
                if start < end - 1 and not self._may_join(start, end):
                    break
                layout, middle = self._layout(start, end)
                options.append((best[start][0] + layout + self._cost(start, end), start, middle))
            best.append(min(options))
        captions, end = [], len(self._words)
        while end:
            _, start, middle = best[end]
            lines = (self._words[start:middle], self._words[middle:end])
            captions.append([line for line in lines if line])
            end = start
        return captions[::-1]

    def _may_join(self, start: int, end: int) -> bool:
        """Whether the word at `start` may share a caption with those after it."""
        word, following = self._words[start : start + 2]
        return (
            word.speaker == following.speaker
            and following.start - word.end <= _LONGEST_SILENCE
            and self._words[end - 1].end - word.start <= LONGEST_SECONDS
            and self._width(start, end) <= 2 * LINE_CHARACTERS + 1
        )

    def _cost(self, start: int, end: int) -> float:
        emptiness = 1 - min(1, self._width(start, end) / LINE_CHARACTERS)
        until = self._words[end].start if end < len(self._words) else math.inf
        haste = max(0, 1 - (until - self._words[start].start) / _SHORTEST_SECONDS)
        ends_inside = self._sentence_ends[end - 1] - self._sentence_ends[start]
        return (
            self._costs[end]
            + _EMPTY * emptiness**2
            + _TOO_BRIEF * haste
            + _SENTENCE_END_INSIDE * ends_inside
        )

    def _layout(self, start: int, end: int) -> tuple[float, int]:
        """The cost of the best line break, and its place."""
        if end - start == 1 or self._width(start, end) <= LINE_CHARACTERS:
            return 0, end
        options = [(math.inf, end)]
        for middle in range(start + 1, end):
            upper, lower = self._width(start, middle), self._width(middle, end)
            if upper > LINE_CHARACTERS:
                break
            if lower <= LINE_CHARACTERS:
                unevenness = _UNEVEN * (abs(upper - lower) / LINE_CHARACTERS) ** 2
                options.append((_LINE_BREAK_SHARE * self._costs[middle] + unevenness, middle))
        return min(options)

    def _width(self, start: int, end: int) -> int:
        return self._offsets[end] - self._offsets[start] - 1


def _break_cost(word: SpokenWord, following: SpokenWord) -> int:
    if SENTENCE_END.search(word.text + " "):
        return _AT_SENTENCE_END
    if word.text[-1] in ",;:—–…":
        return _AT_PUNCTUATION
    if word.is_flagged and following.is_flagged:
        return _INSIDE_EMPHASIS
    if word.text.lower() in _LEANING_ON_NEXT or word.text[-1].isdigit():
        return _AFTER_LEANING_WORD
    if following.start - word.end >= _BREATH:
        return _AT_PAUSE
    if following.text.lower() in _CLAUSE_OPENERS:
        return _BEFORE_CLAUSE
    return _BEFORE_PHRASE if following.text.lower() in _PHRASE_OPENERS else _ELSEWHERE
