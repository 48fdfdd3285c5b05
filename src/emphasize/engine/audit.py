"""Finding slides with too much emphasis, or with a style unlike the rest of their file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from emphasize.base.types import Span, highest_values
from emphasize.base.words import find_words, is_word
from emphasize.engine.editing.slides import SlideFilter
from emphasize.engine.editing.source import Source
from emphasize.engine.editing.styles import body_emphasis
from emphasize.engine.settings import Settings
from emphasize.formats.colors import are_alike
from emphasize.formats.document import DocumentPassage, Look
from emphasize.formats.notices import Notice, NoticeCode

_MOST_EMPHASIZED_SHARE = 0.5
_FEWEST_EMPHASIZED_WORDS = 4  # one phrase is never too much
_BOLD_BODY_SHARE = 0.8  # a file with this much bold is set in bold
_USUAL_TO_ODD = 4  # a style is odd on one slide, or if the usual one is on this many times more


def audit(source: Source, settings: Settings) -> tuple[Notice, ...]:
    passages = replace(source, allow_signed=True).open(Look()).passages
    findings = sorted((*_crowded(passages), *_odd_styles(passages)), key=lambda pair: pair[0])
    chosen = set(SlideFilter(passages, settings).indexes)
    return tuple(dict.fromkeys(notice for index, notice in findings if index in chosen))


def _crowded(passages: Sequence[DocumentPassage]) -> Iterator[tuple[int, Notice]]:
    """Lines that are wholly bold count too, unless that is how the file or a lone line is set."""
    bodies = [_body_words(passage) for passage in passages]
    with_bold_lines = [_count(b, p.emphasized) for b, p in zip(bodies, passages, strict=True)]
    is_set_in_bold = sum(with_bold_lines) >= _BOLD_BODY_SHARE * sum(map(len, bodies))
    for index, (passage, words) in enumerate(zip(passages, bodies, strict=True)):
        count = _count(words, [each.span for each in passage.emphasis])
        if words and "\n" in passage.text[words[0].start : words[-1].end] and not is_set_in_bold:
            count = max(count, with_bold_lines[index])
        if count >= _FEWEST_EMPHASIZED_WORDS and count > _MOST_EMPHASIZED_SHARE * len(words):
            reason = f"{count} of its {len(words)} words are emphasised ({count / len(words):.0%})"
            yield index, Notice.at(passage.location, NoticeCode.TOO_MUCH_EMPHASIS, reason)


def _odd_styles(passages: Sequence[DocumentPassage]) -> Iterator[tuple[int, Notice]]:
    users: dict[Look, set[int]] = defaultdict(set)
    for index, passage in enumerate(passages):
        for each in body_emphasis(passage):
            look = Look(each.style, each.color)
            users[next((known for known in users if _are_alike(known, look)), look)].add(index)
    usual = max(users, key=lambda look: len(users[look]), default=Look())
    most = len(users.get(usual, ()))
    for look, indexes in users.items():
        if len(indexes) < most and len(indexes) <= max(1, most // _USUAL_TO_ODD):
            reason = f"it has {_describe(look)}, where the file mostly has {_describe(usual)}"
            for index in indexes:
                yield index, Notice.at(passages[index].location, NoticeCode.UNUSUAL_STYLE, reason)


def _body_words(passage: DocumentPassage) -> list[Span]:
    words = find_words(passage.text)
    closed = (*passage.titles, *passage.locked)
    return [
        word
        for word, is_closed in zip(words, _touched(words, closed), strict=True)
        if not is_closed and is_word(passage.text[word.start : word.end])
    ]


def _count(words: Sequence[Span], spans: Sequence[Span]) -> int:
    return int(sum(_touched(words, spans)))


def _touched(words: Sequence[Span], spans: Sequence[Span]) -> list[float]:
    return highest_values(words, dict.fromkeys(spans, 1.0))


def _are_alike(first: Look, second: Look) -> bool:
    if first.style != second.style or first.is_theme_color or second.is_theme_color:
        return first == second
    return are_alike(first.color, second.color) if first.color and second.color else True


def _describe(look: Look) -> str:
    return " ".join(filter(None, (look.style, look.color)))
