"""Why passages got no emphasis."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from emphasize.base.types import Span
from emphasize.base.words import is_word
from emphasize.engine.scoring import ScoredPassage
from emphasize.engine.settings import Settings
from emphasize.formats.notices import WHOLE_FILE, Notice, NoticeCode
from emphasize.selection import touched
from emphasize.selection.listed import find_listed

_REASONS = {
    NoticeCode.NO_TEXT: "the only text is of kinds that are left alone, such as links and code",
    NoticeCode.ONLY_TITLES: "the only prose is titles, which --titles would mark",
    NoticeCode.WOULD_NOT_SHOW: "all the prose is styled already; another --style may show",
    NoticeCode.AMOUNT_ZERO: "the amount is 0, so only --always adds phrases",
    NoticeCode.AMOUNT_USED: "existing emphasis uses up the amount; raise --amount, or give --redo "
    "if emphasize made it",
    NoticeCode.ALL_REFUSED: "--never rules out all that is worth marking",
    NoticeCode.NOTHING_STANDS_OUT: "nothing stands out enough to mark; a higher --amount asks less",
}


def language_notices(scored: Sequence[ScoredPassage]) -> list[Notice]:
    foreign = [each for each in scored if each.foreign]
    if len(scored) > 1 and not any(each.is_english for each in scored):
        reason = "it isn't English, so it is left alone; --language en overrules this"
        return [Notice.at(WHOLE_FILE, NoticeCode.NOT_ENGLISH, reason)]
    partly = (NoticeCode.PARTLY_ENGLISH, "its words that aren't English are left alone")
    wholly = (NoticeCode.NOT_ENGLISH, "it isn't English")
    return [Notice.at(f.source.location, *(partly if f.is_english else wholly)) for f in foreign]


def silence_notices(scored: Sequence[ScoredPassage], settings: Settings) -> list[Notice]:
    """Why none of these passages gets a phrase: each cause once, with how many it holds for."""
    passages = [each for each in scored if each.is_english and not _is_switched_off(each)]
    causes = Counter(_cause(each, settings) for each in passages)
    notices = []
    for code, count in causes.most_common():
        where = "" if count == len(scored) else f"in {count} of {len(scored)} passages, "
        notices.append(Notice.at(WHOLE_FILE, code, where + _REASONS[code]))
    return notices


def unmatched_terms(scored: Iterable[ScoredPassage], settings: Settings) -> list[str]:
    """Those of the `always` terms that stand nowhere, or only in text that is left alone."""
    matched: set[str] = set()
    for each in scored if settings.always else ():
        is_locked = touched(each.passage, each.locked(settings))
        for words, terms in find_listed(each.passage, settings.always):
            if not any(is_locked[index] for index in words):
                matched.update(terms)
    return [term for term in dict.fromkeys(settings.always) if term not in matched]


def _is_switched_off(scored: ScoredPassage) -> bool:
    return Span(0, len(scored.source.text)) in scored.source.switched_off


def _cause(scored: ScoredPassage, settings: Settings) -> NoticeCode:
    """Found by choosing again without each obstacle."""
    source = scored.source
    if not _has_words_outside(scored, source.locked):
        return NoticeCode.NO_TEXT
    if not _has_words_outside(scored, scored.locked(settings)):
        return NoticeCode.ONLY_TITLES
    if not _has_words_outside(scored, (*scored.locked(settings), *source.emphasized)):
        return NoticeCode.WOULD_NOT_SHOW
    if settings.amount == 0:
        return NoticeCode.AMOUNT_ZERO
    if source.emphasized and replace(scored, source=replace(source, emphasized=())).spans(settings):
        return NoticeCode.AMOUNT_USED
    if settings.never and scored.spans(replace(settings, never=())):
        return NoticeCode.ALL_REFUSED
    return NoticeCode.NOTHING_STANDS_OUT


def _has_words_outside(scored: ScoredPassage, spans: Sequence[Span]) -> bool:
    flags = zip(scored.passage.word_texts, touched(scored.passage, spans), strict=True)
    return any(not is_inside and is_word(word) for word, is_inside in flags)
