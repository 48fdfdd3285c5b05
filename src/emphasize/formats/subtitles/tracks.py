"""Texts that run side by side, such as two languages, or signs and dialogue.

Sentences are joined within a track, so that each passage has one language, which is judged later.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, groupby, pairwise
from typing import NamedTuple

import regex

from emphasize.formats.subtitles.cues import Cue, Fragments, text_of
from emphasize.formats.subtitles.speech import COMMON_WORDS

_OTHER_SCRIPT = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]|[^\P{L}\p{Latin}]{2}")
_LETTERS = re.compile(r"[^\W\d_]+")
_USUAL_SHARE = 0.15  # of English speech, at the least, is COMMON_WORDS
_LEAST_MISSING = 4  # common words that a side must lack, if nothing else tells it from English


class _Line(NamedTuple):
    cue: int
    number: int
    text: str


_Halves = tuple[Sequence[_Line], Sequence[_Line]]


class _Tally(NamedTuple):
    words: int
    common: int
    accented: int

    @classmethod
    def of(cls, lines: Sequence[_Line]) -> "_Tally":
        words = [word for line in lines for word in _LETTERS.findall(line.text.lower())]
        common = sum(word in COMMON_WORDS for word in words)
        return cls(len(words), common, sum(not word.isascii() for word in words))

    @property
    def englishness(self) -> float:
        return self.common - _USUAL_SHARE * self.words - self.accented


def tracks(cues: Sequence[Cue]) -> list[list[Cue]]:
    """The cues, which are in the order of their starts, with each line in one track."""
    styles = _parallel_styles(cues)
    fragments = [cue.lines() for cue in cues]
    lines = [
        _Line(index, number, text_of(line).strip())
        for index, row in enumerate(fragments)
        for number, line in enumerate(row)
    ]
    sides = {line: "other script" for line in lines if _has_other_script(line)}
    latin = (
        line
        for line in lines
        if line not in sides and cues[line.cue].style not in styles and _LETTERS.search(line.text)
    )
    together = groupby(latin, lambda line: (cues[line.cue].start, cues[line.cue].end))
    sides |= _translations([list(screen) for _, screen in together])

    def track_of(line: _Line) -> tuple[str, str]:
        style = cues[line.cue].style
        return style if style in styles else "", sides.get(line, "")

    found: dict[tuple[str, str], list[Cue]] = {track_of(line): [] for line in lines}
    if len(found) == 1:
        return [list(cues)]
    for index, members in groupby(lines, lambda line: line.cue):
        shares: dict[tuple[str, str], list[Fragments]] = defaultdict(list)
        for line in members:
            own, whole = track_of(line), fragments[index][line.number]
            shares[own].append(whole)
            if directives := [fragment for fragment in whole if fragment.directive]:
                for other in found.keys() - {own}:
                    shares[other].append(directives)
        for track, share in shares.items():
            found[track].append(replace(cues[index], fragments=list(chain.from_iterable(share))))
    return list(found.values())


def _parallel_styles(cues: Sequence[Cue]) -> set[str]:
    """The styles whose cues mostly share the screen with another style's."""
    sharing: set[int] = set()
    for index, (first, second) in enumerate(pairwise(cues)):
        if first.style != second.style and second.start < first.end:
            sharing |= {index, index + 1}
    shared = Counter(cues[index].style for index in sharing)
    return {s for s, count in Counter(cue.style for cue in cues).items() if shared[s] > count / 2}


def _has_other_script(line: _Line) -> bool:
    is_found = not line.text.isascii() and _OTHER_SCRIPT.search(line.text)
    return bool(is_found) and _Tally.of([line]).common < 2


def _translations(screens: Sequence[Sequence[_Line]]) -> dict[_Line, str]:
    """If upper and lower lines are in two languages, the lines that are apart from the English."""
    stacked = [screen for screen in screens if len(screen) > 1]
    if len(stacked) <= len(screens) / 2:
        return {}
    english_above, english_below = ([_halves(s[::step]) for s in stacked] for step in (1, -1))
    halves = max(english_above, english_below, key=lambda each: _side(each, 0).englishness)
    english, other = _side(halves, 0), _side(halves, 1)
    expected = english.common / english.words * other.words
    lacks_english = other.common < expected / 4 and (expected >= _LEAST_MISSING or other.accented)
    ending_alike = sum(_end_alike(max(first).text, max(second).text) for first, second in halves)
    if not lacks_english and ending_alike < len(halves) / 2:
        return {}
    lone = (screen for screen in screens if len(screen) == 1)
    unsure = {screen[0]: "unsure" for screen in lone if _Tally.of(screen).englishness <= 0}
    return unsure | {line: "translation" for _, lines in halves for line in lines}


def _halves(screen: Sequence[_Line]) -> _Halves:
    """The likeliest English, which comes first, and the rest. Either may take one more line."""
    counts = sorted({len(screen) // 2, (len(screen) + 1) // 2})
    count = max(counts, key=lambda count: _Tally.of(screen[:count]).englishness)
    return screen[:count], screen[count:]


def _side(halves: Sequence[_Halves], index: int) -> _Tally:
    return _Tally.of([line for pair in halves for line in pair[index]])


def _end_alike(first: str, second: str) -> bool:
    """Whether two lines end as a line and its translation would. Dashes are two speakers'."""
    has_dash = first.startswith("-") or second.startswith("-")
    return first[-1] == second[-1] and first[-1] in ".,!?…" and not has_dash
