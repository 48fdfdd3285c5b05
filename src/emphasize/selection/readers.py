"""The phrases that most readers would mark, best first, with edges found by word lists."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean

from emphasize.base.scores import ReadersThresholds
from emphasize.base.types import Passage
from emphasize.base.words import is_word
from emphasize.selection.lexicon import FUNCTION_WORDS, PRONOUNS, fold, is_negation, stem
from emphasize.selection.terms import find_terms

_LONGEST_PHRASE = 5
_NEGATION_REACH = 3  # "not" governs "safe" in "not a very safe"


class ReadersRanking:
    def __init__(
        self,
        passage: Passage,
        scores: Sequence[float],
        blocked: Sequence[bool],
        policy: ReadersThresholds,
    ) -> None:
        self._policy, self._blocked, self._word_scores = policy, blocked, scores
        self._texts, self._lines = passage.word_texts, passage.word_lines
        self._is_word = [is_word(text) for text in self._texts]
        terms = [term for term in find_terms(passage) if not any(blocked[i] for i in term)]
        self._scores = {term: _term_score([scores[i] for i in term]) for term in terms}
        self._starting_at = {term.start: term for term in terms}
        self._stopping_at = {term.stop: term for term in terms}
        self._line_sizes = Counter(
            n for n, is_on in zip(self._lines, self._is_word, strict=True) if is_on
        )
        self._line_use: Counter[int] = Counter()
        self._term_use: Counter[str] = Counter()
        self._taken: set[int] = set()
        self.phrases: list[range] = []
        self._used = 0

    def size(self, phrase: range) -> int:
        return sum(self._is_word[index] for index in phrase)

    def take(self, phrase: range) -> None:
        self.phrases.append(phrase)
        self._taken.update(phrase)
        self._used += self.size(phrase)
        self._line_use[self._lines[phrase.start]] += self.size(phrase)
        self._term_use.update(stem(self._texts[index]) for index in phrase)

    def is_untaken(self, phrase: range) -> bool:
        return self._taken.isdisjoint(phrase)

    def fill(self, budget: int, first_budget: int) -> None:
        """Take phrases while `budget` words allow; the first may have `first_budget`."""
        for seed, score in sorted(self._scores.items(), key=lambda pair: -pair[1]):
            room = budget - self._used if self._used else first_budget
            if score < self._policy.floor or room <= 0:
                break
            if self.is_untaken(seed) and not self._is_repeat(seed):
                shapes = map(self._with_negation, self._shapes(seed))
                if phrase := next((shape for shape in shapes if self._fits(shape, room)), None):
                    self.take(phrase)

    def _shapes(self, seed: range) -> Iterator[range]:
        """The phrases that a term could become, from the fullest to the term alone."""
        shapes = [seed]
        if is_negation(self._texts[seed[-1]]) and (negated := self._negated_term(seed)):
            shapes.append(range(seed.start, negated.stop))
        whole = list(shapes)
        while len(shapes[-1]) < _LONGEST_PHRASE and (joining := self._best_neighbour(shapes[-1])):
            if self._scores[joining] < self._policy.growth * self._scores[seed]:
                break
            shapes.append(
                range(min(shapes[-1].start, joining.start), max(shapes[-1].stop, joining.stop))
            )
        return (
            self._completed(shape) if shape not in whole else shape for shape in reversed(shapes)
        )

    def _completed(self, phrase: range) -> range:
        """Don't stop one word short of a pause, as in "encrypts network" before "drives"."""
        following = self._term_after(phrase)
        if self._policy.completes and following and not self._term_after(following):
            return range(phrase.start, following.stop)
        return phrase

    def _term_after(self, phrase: range) -> range | None:
        term = self._starting_at.get(phrase.stop)
        return term if term and self._lines[term.start] == self._lines[phrase.start] else None

    def _best_neighbour(self, phrase: range) -> range | None:
        beside = (self._stopping_at.get(phrase.start), self._starting_at.get(phrase.stop))
        line = self._lines[phrase.start]
        free = (t for t in beside if t and self._lines[t.start] == line and self.is_untaken(t))
        joinable = (term for term in free if fold(self._texts[term.start]) not in PRONOUNS)
        return max(joinable, key=self._scores.__getitem__, default=None)

    def _negated_term(self, negation: range) -> range | None:
        for index in range(negation.stop, min(negation.stop + _NEGATION_REACH, len(self._texts))):
            if not self._is_filler(index):
                return self._starting_at.get(index)
        return None

    def _with_negation(self, phrase: range) -> range:
        for index in range(phrase.start - 1, max(-1, phrase.start - 1 - _NEGATION_REACH), -1):
            if self._lines[index] != self._lines[phrase.start]:
                break
            if is_negation(self._texts[index]) and index not in self._taken:
                return range(index, phrase.stop)
            if not self._is_filler(index):
                break
        return phrase

    def _is_filler(self, index: int) -> bool:
        return fold(self._texts[index]) in FUNCTION_WORDS

    def _is_repeat(self, term: range) -> bool:
        strongest = max(term, key=self._word_scores.__getitem__)
        return self._term_use[stem(self._texts[strongest])] >= self._policy.repeats

    def _fits(self, phrase: range, room: int) -> bool:
        line, size = self._lines[phrase.start], self.size(phrase)
        most = self._policy.line_share * self._line_sizes[line]
        return (
            size <= min(room, _LONGEST_PHRASE)
            and self._lines[phrase[-1]] == line
            and self._line_use[line] + size <= most
            and self.is_untaken(phrase)
            and not any(self._blocked[index] for index in phrase)
        )


def _term_score(scores: Sequence[float]) -> float:
    """One strong word lifts its term, but doesn't carry a long one alone."""
    return (max(scores) + fmean(scores)) / 2
