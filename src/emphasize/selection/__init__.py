"""Scores to a few whole phrases. Pure: it knows nothing of models or files."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil

from emphasize.base.scores import (
    DEFAULT_THRESHOLDS,
    PresenterScores,
    PresenterThresholds,
    ReadersThresholds,
    Scores,
    Thresholds,
)
from emphasize.base.types import Passage, Span, highest_values, merge_spans
from emphasize.base.words import is_word, unwrapped
from emphasize.selection.clutter import clutter, is_formality
from emphasize.selection.listed import find_listed
from emphasize.selection.presenter import Group, PresenterRanking
from emphasize.selection.readers import ReadersRanking

# Unless the user sets the amount, a brief passage may have one readers' phrase this long.
_FIRST_PHRASE = 3
_FEWEST_SLIDE_WORDS = 4
_WORDS_A_SLIDE = 100  # a longer passage may have more phrases


@dataclass(frozen=True)
class _Request:
    passage: Passage
    amount: float | None
    blocked: Sequence[bool]
    forced: Sequence[range]
    counted: set[int]  # the words of which the amount is a share

    def budget(self, usual: float) -> int:
        amount = usual if self.amount is None else self.amount
        return max(1, int(amount * len(self.counted) + 1e-9)) if amount else 0

    def size(self, phrases: Iterable[range]) -> int:
        return sum(len(self.counted.intersection(phrase)) for phrase in phrases)

    @property
    def is_too_brief(self) -> bool:
        """A section header, or the like."""
        is_brief = self.passage.kind == "slide" and len(self.counted) < _FEWEST_SLIDE_WORDS
        return is_brief and self.amount is None


def choose(
    passage: Passage,
    scores: Scores,
    thresholds: Thresholds = DEFAULT_THRESHOLDS,
    *,
    amount: float | None = None,
    always: Sequence[str] = (),
    never: Sequence[str] = (),
    locked: Iterable[Span] = (),
    emphasized: Iterable[Span] = (),
) -> tuple[Span, ...]:
    """The spans to add: a presenter's if `scores` has theirs, else the readers'.

    Given its own result as `emphasized`, it adds nothing more.
    """
    is_locked = touched(passage, locked)
    counted = {i for i, text in enumerate(passage.word_texts) if is_word(text) and not is_locked[i]}
    refused = {index for phrase, _ in find_listed(passage, tuple(never)) for index in phrase}
    refused.update(index for index, is_on in enumerate(is_locked) if is_on)
    is_clutter = touched(passage, clutter(passage.text, passage.genre))
    blocked = [is_on or index in refused for index, is_on in enumerate(is_clutter)]
    request = _Request(passage, amount, blocked, _forced(passage, always, refused), counted)
    if scores.presenter:
        groups, budget = _presenters(request, scores.presenter, thresholds.presenter[passage.genre])
    else:
        groups, budget = _readers(request, scores.readers, thresholds.readers[passage.kind])
    existing = {index for index, is_on in enumerate(touched(passage, emphasized)) if is_on}
    added = _beside_existing(request, groups, existing, budget)
    spans = (span for phrase in added for span in _spans(passage, phrase))
    return merge_spans(spans, across_spaces_in=passage.text)


def touched(passage: Passage, spans: Iterable[Span]) -> list[bool]:
    """For each word, whether any of the spans overlaps it."""
    if not (values := dict.fromkeys(spans, 1.0)):
        return [False] * len(passage.words)
    return list(map(bool, highest_values(passage.words, values)))


def _forced(passage: Passage, always: Sequence[str], refused: set[int]) -> list[range]:
    forced, unavailable = [], set(refused)
    for phrase, _ in find_listed(passage, tuple(always)):
        if unavailable.isdisjoint(phrase):
            forced.append(phrase)
            unavailable.update(phrase)
    return forced


def _presenters(
    request: _Request, scores: PresenterScores, limits: PresenterThresholds
) -> tuple[list[Group], int]:
    """The strongest groups that fit, and the budget that holds beside existing emphasis."""
    ranking = PresenterRanking(unwrapped(request.passage), scores, request.blocked, limits)
    for phrase in request.forced:
        ranking.take(phrase)
    budget, used = request.budget(limits.amount), request.size(request.forced)
    room = max(budget, limits.least_words) if request.amount is None else budget
    # Asking for more lowers the floors, to nothing at 1, or the larger budget would go unspent.
    asked = max(request.amount or 0.0, limits.amount)
    floor_scale = (1 / asked - 1) / (1 / limits.amount - 1)
    most = limits.most_phrases * ceil(len(request.counted) / _WORDS_A_SLIDE)
    groups: list[Group] = []
    is_skipped = request.is_too_brief or (
        request.amount is None and is_formality(request.passage.text)
    )
    for group in () if is_skipped else ranking.groups(floor_scale):
        is_first_by_default = request.amount is None and not used
        used += request.size(group)
        if (used > room and not is_first_by_default) or len(groups) * floor_scale >= most:
            break
        groups.append(group)
    return groups, budget


def _readers(
    request: _Request, scores: Sequence[float], limits: ReadersThresholds
) -> tuple[list[Group], int]:
    budget = request.budget(limits.amount)
    if (amount := request.amount) is not None:
        floor = limits.floor * limits.amount / max(amount, limits.amount)
        limits = replace(limits, floor=floor, line_share=max(limits.line_share, amount))
    ranking = ReadersRanking(request.passage, scores, request.blocked, limits)
    for phrase in request.forced:
        ranking.take(phrase)
    if not request.is_too_brief:
        ranking.fill(budget, max(budget, _FIRST_PHRASE) if amount is None else budget)
    return [[phrase] for phrase in ranking.phrases[len(request.forced) :]], budget


def _beside_existing(
    request: _Request, groups: Sequence[Group], existing: set[int], budget: int
) -> Iterator[range]:
    """The forced phrases, and the ranked ones that the emphasis already there leaves room for.

    A phrase that is partly emphasised counts whole, so one that a format had to trim frees nothing.
    """
    ranked = [phrase for group in groups for phrase in group]
    yield from filter(existing.isdisjoint, request.forced)
    if not existing:
        yield from ranked
        return
    done = (phrase for phrase in ranked if not existing.isdisjoint(phrase))
    used = request.counted & existing.union(*request.forced, *done)
    lines, plain = request.passage.word_lines, defaultdict(set)
    for index in request.counted - used:
        plain[lines[index]].add(index)
    for group in groups:
        fresh = {p: request.counted.intersection(p) for p in group if existing.isdisjoint(p)}
        leaves_plain_words = all(plain[lines[p.start]] - words for p, words in fresh.items())
        if len(used) + request.size(fresh) <= budget and leaves_plain_words:
            for phrase, words in fresh.items():
                used |= words
                plain[lines[phrase.start]] -= words
                yield phrase


def _spans(passage: Passage, phrase: range) -> Iterator[Span]:
    """One span for each line that the phrase is on."""
    start = passage.words[phrase.start].start
    for word, following in pairwise(phrase):
        gap = Span(passage.words[word].end, passage.words[following].start)
        if "\n" in passage.text[gap.start : gap.end]:
            yield Span(start, gap.start)
            start = gap.end
    yield Span(start, passage.words[phrase[-1]].end)
