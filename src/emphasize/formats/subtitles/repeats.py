"""Words that several cues show: in roll-up captions, in a cue for each spoken word, or in layers.

Each is read once, where it first shows, and remembers its other showings, so all get one mark.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, chain, pairwise

from emphasize.base.types import Style
from emphasize.formats.document import Look
from emphasize.formats.formatting import PLAIN, Formatting, Value
from emphasize.formats.passages import Fragment
from emphasize.formats.subtitles.cues import Cue, Fragments, Showings, cut, formatting_with

_TOUCHING = 0.1  # seconds between two cues that seem one to a viewer
_MOST_COMPARED = 24  # earlier cues, however many are on the screen
_SURE_OVERLAP = 3  # words; fewer may end one cue and begin the next by chance
_LONGEST_OVERLAP = 200  # words


class _Showing:
    """A cue's words, and for each of them the cue and place where it first shows."""

    def __init__(self, cue: Cue) -> None:
        self.cue, self.end = cue, cue.end
        lines = [tuple(words) for line in cue.text.split("\n") if (words := line.split())]
        self.words = tuple(chain.from_iterable(lines))
        self.line_edges = [0, *accumulate(map(len, lines))]
        self.line_starts = dict(zip(lines, self.line_edges, strict=False))
        self.origins: dict[int, tuple[_Showing, int]] = {}  # of the words that are repeats
        self.repeats: dict[int, list[Fragments]] = {}  # of the words that show here first
        self.first = self  # the cue that this one only prolongs, if it adds no word

    @cached_property
    def parts(self) -> list[Fragments]:
        """White space and words in turn: word n is part 2n + 1."""
        edges = [edge for word in re.finditer(r"\S+", self.cue.text) for edge in word.span()]
        return cut(self.cue.fragments, edges)

    @property
    def adds_nothing(self) -> bool:
        return 0 < len(self.origins) == len(self.words)

    def follow(self, earlier: "_Showing") -> None:
        for index, earlier_index in self._shared_words(earlier):
            if index not in self.origins:
                origin, place = earlier.origins.get(earlier_index, (earlier, earlier_index))
                self.origins[index] = (origin, place)
                origin.repeats.setdefault(place, []).append(self.parts[2 * index + 1])
        if self.adds_nothing:
            self.first = earlier.first
            self.first.end = max(self.first.end, self.end)

    def _shared_words(self, earlier: "_Showing") -> Iterator[tuple[int, int]]:
        """Pairs of a word's index here and in the earlier cue."""
        count = self._overlap(earlier)
        yield from enumerate(range(len(earlier.words) - count, len(earlier.words)))
        for start, end in pairwise(self.line_edges):
            if (found := earlier.line_starts.get(self.words[start:end])) is not None:
                yield from ((index, found + index - start) for index in range(start, end))

    def _overlap(self, earlier: "_Showing") -> int:
        """How many of the earlier cue's last words this one begins with, as when text grows."""
        shorter = min(len(self.words), len(earlier.words))
        for count in range(min(shorter, _LONGEST_OVERLAP), 0, -1):
            if self.words[0] == earlier.words[-count] and (
                self.words[:count] == earlier.words[-count:]
            ):
                begins_line = len(earlier.words) - count in earlier.line_edges
                return count if count >= _SURE_OVERLAP or begins_line else 0
        return 0


class Repeats:
    """Takes cues in the order of their starts."""

    def __init__(self, cues: Sequence[Cue]) -> None:
        self._showings = [_Showing(cue) for cue in cues]
        recent: list[_Showing] = []  # latest first
        for showing in self._showings:
            recent[1:] = [each for each in recent[1:] if showing.cue.start - each.end < _TOUCHING]
            for earlier in recent:
                if not showing.adds_nothing:
                    showing.follow(earlier)
            if showing.words:
                recent = [showing, *recent[:_MOST_COMPARED]]
        self.moving = self._moving_formatting()

    def folded(self, look: Look) -> list[Cue]:
        """The cues without their repeats. Text is unmarkable where only some have the look."""
        cues: list[Cue] = []
        for showing in self._showings:
            cue = showing.cue
            if showing.adds_nothing and not any(each.directive for each in cue.fragments):
                continue
            if showing.origins or showing.repeats:
                cue = replace(cue, end=showing.end, fragments=list(self._new_text(showing, look)))
            cues.append(cue)
        return cues

    def _moving_formatting(self) -> set[tuple[Style, Value]]:
        """What passes from word to word as they are spoken, and so is no one's emphasis."""
        balance: Counter[tuple[Style, Value]] = Counter()
        for showing in self._showings:
            for index, repeats in showing.repeats.items():
                for alike in _aligned([showing.parts[2 * index + 1], *repeats]):
                    owns = {each.own for each in alike}
                    values = [value for own in owns - {PLAIN} for value in own.striking().items()]
                    for value in set(values):
                        balance[value] += 1 if values.count(value) < len(owns) else -1
        return {value for value, count in balance.items() if count > 1}

    def _new_text(self, showing: _Showing, look: Look) -> Iterator[Fragment[Showings]]:
        for number, part in enumerate(showing.parts):
            index, is_word = (number - 1) // 2, number % 2  # a space goes with its word
            if index in showing.origins:
                yield from (fragment for fragment in part if fragment.directive)
                continue
            copies = [part, *showing.repeats.get(index, ())] if is_word else [part]
            yield from (each for copy in copies for each in copy if each.directive)
            for alike in _aligned(copies):
                yield self._merged(alike, look)

    def _merged(self, alike: Sequence[Fragment[Showings]], look: Look) -> Fragment[Showings]:
        """One fragment for the same text in several cues, with the formatting that lasts."""
        owns = {each.own for each in alike}
        own = Formatting._make(
            values[0] if len(set(values)) == 1 else None for values in zip(*owns, strict=True)
        )
        if own != PLAIN:
            own = formatting_with({s: None for s, _ in own.striking().items() & self.moving}, own)
        has_look_somewhere = any(each.own.over(each.inherited).shows(look) for each in alike)
        return replace(
            alike[0],
            target=tuple(span for each in alike for span in each.target or ()) or None,
            locked=any(each.locked for each in alike),
            own=own,
            unreadable=any(each.unreadable for each in alike)
            or (has_look_somewhere and not own.shows(look)),
        )


def _aligned(copies: Sequence[Fragments]) -> Iterator[Sequence[Fragment[Showings]]]:
    """The copies of one text, stretch by stretch. Tags may cut each copy at other places."""
    filled = [[fragment for fragment in copy if fragment.text] for copy in copies]
    edges = {edge for copy in filled for edge in accumulate(len(each.text) for each in copy)}
    if len(edges) > 1:
        filled = [list(chain.from_iterable(cut(copy, sorted(edges)))) for copy in filled]
    return zip(*filled, strict=True)
