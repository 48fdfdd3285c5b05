"""The phrases that a presenter would mark, strongest first.

The best word that is still free seeds the likeliest span around it. The order and the edges don't
depend on the amount, so asking for less only ever drops phrases from the end.
"""

from collections.abc import Iterator, Sequence
from statistics import fmean

from emphasize.base.scores import LONGEST_SPAN, PresenterScores, PresenterThresholds
from emphasize.base.types import Passage
from emphasize.base.words import is_word
from emphasize.selection.bonds import bonds
from emphasize.selection.lexicon import FUNCTION_WORDS, fold, is_negation, stem, words
from emphasize.selection.terms import CURRENCY_SIGNS

Group = Sequence[range]  # phrases that are marked together or not at all

_BAD_OPENERS = words("a an the and or but")
_BAD_CLOSERS = words("a an the and or but of if is are")
_CLAUSE_OPENERS = words("and or but so if then for in")  # "For example:" labels nothing
_LONGEST_LABEL = 4
_MOST_LABELS = 8
_PAIRS = (("(", ")"), ("[", "]"), ("“", "”"))


class PresenterRanking:
    def __init__(
        self,
        passage: Passage,
        scores: PresenterScores,
        blocked: Sequence[bool],
        thresholds: PresenterThresholds,
    ) -> None:
        self._passage, self._thresholds = passage, thresholds
        self._priorities, self._span_logits = scores.priorities, scores.spans
        self._texts = [fold(text) for text in passage.word_texts]
        self._is_word = [is_word(text) for text in self._texts]
        self._is_free = [not is_blocked for is_blocked in blocked]
        self._is_bound = bonds(passage)
        self._lines = passage.line_ranges
        self._line_of = [line for line in self._lines for _ in line]
        self._plain_words = {line: self._size(line) for line in self._lines}
        self._marked_stems: set[frozenset[str]] = set()

    def take(self, phrase: range) -> None:
        # Its neighbours too, or two phrases would run together into one.
        line = self._line_of[phrase.start]
        for index in range(max(line.start, phrase.start - 1), min(line.stop, phrase.stop + 1)):
            self._is_free[index] = False
        self._plain_words[line] -= self._size(phrase)
        self._marked_stems.add(self._stems(phrase))

    def groups(self, floor_scale: float = 1.0) -> Iterator[Group]:
        labels = self._labels()
        for index in (index for label in labels for index in label):
            self._is_free[index] = False
        if len(labels) > _MOST_LABELS:
            labels = []  # too many to mark them all, so none
        # A list's labels stand as one seed.
        seeds: list[tuple[float, int | None]] = [
            (priority, index)
            for index, priority in enumerate(self._priorities)
            if self._is_word[index]
        ]
        if labels:
            seeds.append((fmean(max(self._priorities[i] for i in label) for label in labels), None))
        floor = self._thresholds.first_floor
        for priority, seed in sorted(seeds, key=lambda pair: -pair[0]):
            if priority < floor * floor_scale:
                return
            if group := labels if seed is None else self._phrase_around(seed):
                for phrase in group:
                    self.take(phrase)
                floor = self._thresholds.floor
                yield group

    def _phrase_around(self, seed: int) -> Group:
        """The likeliest span that holds this word, unless the same term is marked already."""
        if not self._is_free[seed]:
            return []
        spans = list(self._spans_around(seed))
        if self._passage.kind == "short":
            spans = list(filter(self._stands_out, spans))
        # On a slide, a line that is best taken whole is a heading: half of it is worse than none.
        best = max(spans, key=self._merit, default=None)
        if best is None or not self._stands_out(best) or self._stems(best) in self._marked_stems:
            return []
        return [best]

    def _spans_around(self, seed: int) -> Iterator[range]:
        line = self._line_of[seed]
        for start in range(seed, max(line.start, seed - LONGEST_SPAN + 1) - 1, -1):
            if not self._is_free[start]:
                return
            for stop in range(seed + 1, min(line.stop, start + LONGEST_SPAN) + 1):
                if not self._is_free[stop - 1]:
                    break
                if self._reads_whole(span := range(start, stop)):
                    yield span

    def _reads_whole(self, span: range) -> bool:
        texts = self._texts[span.start : span.stop]
        if self._is_bound[span[-1]] or (span.start and self._is_bound[span.start - 1]):
            return False
        return (
            (self._is_word[span.start] or texts[0] in CURRENCY_SIGNS)
            and (self._is_word[span[-1]] or texts[-1] == "%")
            and texts[0] not in _BAD_OPENERS
            and texts[-1] not in _BAD_CLOSERS
            and all(texts.count(opening) == texts.count(closing) for opening, closing in _PAIRS)
            and texts.count('"') % 2 == 0
        )

    def _stands_out(self, span: range) -> bool:
        """A line that is all emphasis has none. A ban like "Don't drink and drive" has no less."""
        is_one_ban = self._passage.kind == "short" and all(self._is_bound[i] for i in span[:-1])
        is_one_ban = is_one_ban and is_negation(self._texts[span.start])
        return self._size(span) < self._plain_words[self._line_of[span.start]] or is_one_ban

    def _merit(self, span: range) -> float:
        gain = sum(self._priorities[i] - self._thresholds.word_floor for i in span)
        return self._span_logits[span.start][len(span) - 1] + self._thresholds.word_weight * gain

    def _labels(self) -> Group:
        """Those of a "Label: text" list."""
        labels = list(filter(None, map(self._label, self._lines)))
        return labels if len(labels) >= 2 else []

    def _label(self, line: range) -> range | None:
        colon = next((index for index in line if self._texts[index] == ":"), line.start)
        before = [i for i in range(line.start, colon) if self._is_word[i] and self._is_free[i]]
        if not before or not self._size(range(colon, line.stop)):
            return None
        label = range(before[0], colon if self._texts[colon - 1] == ")" else before[-1] + 1)
        is_free = all(self._is_free[index] for index in label)
        is_clause = (
            self._texts[label.start] in _CLAUSE_OPENERS or self._texts[label[-1]] in FUNCTION_WORDS
        )
        return label if is_free and len(before) <= _LONGEST_LABEL and not is_clause else None

    def _size(self, span: range) -> int:
        return sum(self._is_word[span.start : span.stop])

    def _stems(self, span: range) -> frozenset[str]:
        texts = self._texts[span.start : span.stop]
        return frozenset(map(stem, [t for t in texts if t not in FUNCTION_WORDS] or texts))
