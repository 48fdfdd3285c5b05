"""Scores to a few whole phrases. Pure: it knows nothing of models or files."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from emphasize.base.types import Kind, Passage, Span, highest_values, merge_spans
from emphasize.base.words import split_passage
from emphasize.selection.clutter import clutter
from emphasize.selection.lexicon import fold
from emphasize.selection.ranking import Policy, Ranking
from emphasize.selection.terms import is_word

# Chosen for word F1 on a split of the training data; see docs/architecture.md.
POLICIES: dict[Kind, Policy] = {
    "slide": Policy(amount=0.17, floor=0.25, growth=0.7, line_share=0.7, repeats=1, completes=True),
    "short": Policy(amount=0.45, floor=0.36, growth=0.8, line_share=0.8, repeats=2),
}
# Unless the user sets the amount, a brief passage may have one phrase this long.
_FIRST_PHRASE = 3
_FEWEST_SLIDE_WORDS = 4


def choose(
    passage: Passage,
    scores: Sequence[float],
    *,
    amount: float | None = None,
    always: Sequence[str] = (),
    never: Sequence[str] = (),
    locked: Iterable[Span] = (),
    emphasized: Iterable[Span] = (),
) -> tuple[Span, ...]:
    """The spans to add. Given its own result as `emphasized`, it adds nothing more."""
    is_locked = touched(passage, locked)
    counted = {i for i, text in enumerate(passage.word_texts) if is_word(text) and not is_locked[i]}
    unwanted = [_span(passage, phrase) for phrase in _occurrences(passage, never)]
    is_refused = [a or b for a, b in zip(is_locked, touched(passage, unwanted), strict=True)]
    is_clutter = touched(passage, clutter(passage.text, passage.kind == "slide"))
    policy = _policy(passage.kind, amount)
    blocked = [a or b for a, b in zip(is_refused, is_clutter, strict=True)]
    ranking = Ranking(passage, scores, blocked, policy)

    for phrase in _occurrences(passage, always):
        if ranking.is_untaken(phrase) and not any(is_refused[index] for index in phrase):
            ranking.take(phrase)
    forced = len(ranking.phrases)
    budget = max(1, int(policy.amount * len(counted) + 1e-9)) if policy.amount else 0
    if amount is not None:
        ranking.fill(budget, budget)
    elif passage.kind == "short" or len(counted) >= _FEWEST_SLIDE_WORDS:
        ranking.fill(budget, max(budget, _FIRST_PHRASE))

    existing = {i for i, is_on in enumerate(touched(passage, emphasized)) if is_on}
    added = _beside_existing(passage, ranking.phrases, forced, existing, counted, budget)
    return merge_spans((_span(passage, phrase) for phrase in added), across_spaces_in=passage.text)


def touched(passage: Passage, spans: Iterable[Span]) -> list[bool]:
    """For each word, whether any of the spans overlaps it."""
    return list(map(bool, highest_values(passage.words, dict.fromkeys(spans, 1.0))))


def _policy(kind: Kind, amount: float | None) -> Policy:
    """Asking for more lowers the floor, or the larger budget would go unspent."""
    usual = POLICIES[kind]
    if amount is None:
        return usual
    floor = usual.floor * usual.amount / max(amount, usual.amount)
    return replace(usual, amount=amount, floor=floor, line_share=max(usual.line_share, amount))


def _beside_existing(
    passage: Passage,
    phrases: Sequence[range],
    forced: int,
    existing: set[int],
    counted: set[int],
    budget: int,
) -> Iterator[range]:
    """The ranked phrases that there is room for. The first `forced` need no room.

    A phrase that is partly emphasised counts whole, so one that a format had to trim frees nothing.
    """
    if not existing:
        yield from phrases
        return
    fresh = [existing.isdisjoint(phrase) for phrase in phrases]
    done = (phrase for phrase, is_fresh in zip(phrases, fresh, strict=True) if not is_fresh)
    used = counted & existing.union(*done)
    lines, plain = passage.word_lines, defaultdict(set)
    for index in counted - used:
        plain[lines[index]].add(index)
    for rank, phrase in enumerate(phrases):
        words, line = counted.intersection(phrase), plain[lines[phrase.start]]
        has_room = len(used) + len(words) <= budget and len(line) > len(words)
        if fresh[rank] and (rank < forced or has_room):
            used |= words
            line -= words
            yield phrase


def _occurrences(passage: Passage, listed: Sequence[str]) -> Iterator[range]:
    """Where these words or phrases stand, in any case; longer ones first."""
    texts = [fold(text) for text in passage.word_texts] if listed else []
    by_first_word = defaultdict(list)
    for index, text in enumerate(texts):
        by_first_word[text].append(index)
    entries = ([fold(word) for word in split_passage(entry).word_texts] for entry in listed)
    for words in sorted(filter(None, entries), key=len, reverse=True):
        for start in by_first_word[words[0]]:
            if texts[start : start + len(words)] == words:
                yield range(start, start + len(words))


def _span(passage: Passage, phrase: range) -> Span:
    return Span(passage.words[phrase.start].start, passage.words[phrase[-1]].end)
