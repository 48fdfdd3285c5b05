"""Corpus items as people would type them, to measure the whole path from raw text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from emphasize.base.types import Passage, Scorer, Span, highest_values
from emphasize.base.words import split_passage
from emphasize.model.normalization import TREEBANK_MARKS, normalize

_JOINS_PREVIOUS = re.compile(r"[.,;:!?%)\]}’”…]+|n['’]t|['’](s|re|ve|ll|m|d)", re.IGNORECASE)
_JOINS_NEXT = re.compile(r"[(\[{$“‘]")


@dataclass(frozen=True)
class RawText:
    passage: Passage  # split by our own rules
    places: tuple[Span, ...]  # of the corpus's words; a bullet's is empty

    @classmethod
    def of(cls, split: Passage) -> "RawText":
        """Without bullet glyphs, and with punctuation and contractions closed up."""
        read_words = set(normalize(split).origins)
        text, places, previous, previous_line = "", [], "", 0
        for index, (word, line) in enumerate(zip(split.word_texts, split.word_lines, strict=True)):
            word = TREEBANK_MARKS.get(word, word) if index in read_words else ""
            if word and text and line != previous_line:
                text += "\n"
            elif word and text:
                is_joined = _JOINS_PREVIOUS.fullmatch(word) or _JOINS_NEXT.fullmatch(previous)
                text += "" if is_joined else " "
            places.append(Span(len(text), len(text) + len(word)))
            text += word
            if word:
                previous, previous_line = word, line
        return cls(split_passage(text), tuple(places))


class FromRawText:
    """Scores a corpus's words by way of raw text and our own word splitting."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer

    def score(self, passages: Sequence[Passage]) -> list[list[float]]:
        raws = [RawText.of(passage) for passage in passages]
        rows = self._scorer.score([raw.passage for raw in raws])
        return [
            highest_values(raw.places, dict(zip(raw.passage.words, row, strict=True)))
            for raw, row in zip(raws, rows, strict=True)
        ]
