"""Terms: the stretches of words that are marked whole or not at all."""

import re
from collections.abc import Iterator, Sequence

from emphasize.base.types import Passage, Span
from emphasize.base.words import is_word
from emphasize.selection.lexicon import (
    FUNCTION_WORDS,
    NAME_LINKS,
    NOUN_OPENERS,
    PARTICLES,
    PRONOUNS,
    UNITS,
    fold,
    is_negation,
    stem,
)

CURRENCY_SIGNS = frozenset("$€£¥#")
# Endings of adjectives and adverbs, which would dangle without the word that they describe.
_MODIFIER = re.compile(r"[\w-]{3,}(?:al|ic|ive|ous|[ai]ble|ful|less|ary|ular|[^p]ly)|\w+-\w+ed")


def find_terms(passage: Passage) -> Iterator[range]:
    """Ranges of words in order, leaving out punctuation and function words."""
    texts = passage.word_texts
    for indexes in passage.line_ranges:
        first, stop = indexes.start, indexes.stop
        line = _Line(texts[first:stop], passage.words[first:stop], passage.kind == "slide")
        for term in line.terms():
            yield range(first + term.start, first + term.stop)


class _Line:
    def __init__(self, texts: Sequence[str], places: Sequence[Span], on_slide: bool) -> None:
        self._texts, self._places = texts, places
        is_shouted = "".join(texts).isupper()
        # "IT" and "US" are names, unless the whole line is in capitals.
        self._is_content = [
            is_word(text)
            and (
                fold(text) not in FUNCTION_WORDS
                or (len(text) > 1 and text.isupper() and not is_shouted)
            )
            for text in texts
        ]
        initials = [
            t[0] for t, is_content in zip(texts, self._is_content, strict=True) if is_content
        ]
        # A poster gives every word a capital. On a slide such a line is a name or a heading.
        has_plain_words = len(initials) <= 3 or any(map(str.islower, initials))
        self._shows_names = not is_shouted and (on_slide or has_plain_words)
        self._is_label = on_slide and len(texts) == 2

    def terms(self) -> Iterator[range]:
        start = 0
        while start < len(self._texts):
            stop = start + 1
            is_price = self._text(start) in CURRENCY_SIGNS and self._text(stop)[:1].isdigit()
            if is_price or self._is_content[start]:
                stop += is_price
                while step := self._joined_words(stop - 1):
                    stop += step
                yield range(start, stop)
            start = stop

    def _joined_words(self, index: int) -> int:
        """How many of the words after `index` belong with it."""
        word, following, third = (self._text(index + step) for step in range(3))
        if following in ("/", "+", "=") and is_word(third) and self._is_closed_up(index):
            return 2
        if self._is_name(index):
            if self._is_name(index + 1) or (index and following[:1].isdigit()):
                return 1
            is_initial = following == "." and len(word) == 1
            if (following in NAME_LINKS or is_initial) and self._is_name(index + 2):
                return 2 if index or following != "of" or self._is_name(index + 3) else 0
        if word[-1].isdigit() or stem(word) in ("thousand", "million", "billion"):
            return int(fold(following) in UNITS or stem(following) in UNITS)
        is_head = following.isalpha() and self._is_content[index + 1] and not is_negation(following)
        is_head &= fold(following) not in PRONOUNS
        if is_head and (_MODIFIER.fullmatch(word) or self._is_compound(index)):
            return 1
        is_particle = fold(following) in PARTICLES and fold(third) not in ("of", "to")
        return int(is_particle and word.isalpha())

    def _is_compound(self, index: int) -> bool:
        """Just two words after "the" or "for" are one noun phrase: "for network drives before"."""
        is_opened = index > 0 and fold(self._texts[index - 1]) in NOUN_OPENERS
        is_opened |= self._is_label
        return is_opened and not any(self._is_content[index + 2 : index + 3])

    def _is_name(self, index: int) -> bool:
        return self._shows_names and self._text(index)[:1].isupper() and self._is_content[index]

    def _is_closed_up(self, index: int) -> bool:
        first, middle, last = self._places[index : index + 3]
        return first.end == middle.start and middle.end == last.start

    def _text(self, index: int) -> str:
        return self._texts[index] if index < len(self._texts) else ""
