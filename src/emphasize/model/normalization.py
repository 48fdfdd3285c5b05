"""Words as a model reads them, the same whoever split the text.

The corpora write `do n't`, `42 %` and `•`; real files have `don't`, `42%` and no bullet glyph.
Both are brought to one form here, so that training and use agree. Trained models depend on
these rules: changing one needs a new model format version.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from emphasize.base.types import Kind, Passage
from emphasize.base.words import find_words

_BULLET = re.compile(r"[-*>+§·•‣⁃–—■-◿✓✔❖➔-➾\ue000-\uf8ff]\ufe0f?")
_CLITIC = r"n't|'(?:s|re|ve|ll|m|d)"
_AFFIXED = re.compile(rf"([$€£]?)(.+?)(%|{_CLITIC}|(?<=^can)not)?", re.IGNORECASE)
TREEBANK_MARKS = {"-LRB-": "(", "-RRB-": ")", "``": '"', "''": '"', "`": "'"}
_PLAIN_MARKS = str.maketrans("‘’“”‐‑", "''\"\"--")
_LONGEST_WORD = 64


@dataclass(frozen=True, slots=True)
class NormalizedPassage:
    """A passage's normalised words, with the line and the original word that each came from."""

    words: tuple[str, ...]
    lines: tuple[int, ...]
    origins: tuple[int, ...]
    original_count: int
    kind: Kind

    def original_scores(self, scores: Sequence[float]) -> list[float]:
        """Give each original word the best score of its parts; a bullet has none and gets 0."""
        best = [0.0] * self.original_count
        for origin, score in zip(self.origins, scores, strict=True):
            best[origin] = max(best[origin], score)
        return best


def normalize(passage: Passage) -> NormalizedPassage:
    texts, source_lines = passage.word_texts, passage.word_lines
    words: list[str] = []
    lines: list[int] = []
    origins: list[int] = []
    line, last_source_line = -1, -1
    for index, (text, source_line) in enumerate(zip(texts, source_lines, strict=True)):
        opens_line = source_line != last_source_line
        if opens_line and _is_bullet(text, "".join(texts[index + 1 : index + 2])):
            continue
        line += opens_line
        last_source_line = source_line
        for part in _parts(text[:_LONGEST_WORD]):
            words.append(part)
            lines.append(line)
            origins.append(index)
    return NormalizedPassage(tuple(words), tuple(lines), tuple(origins), len(texts), passage.kind)


def _is_bullet(word: str, next_word: str) -> bool:
    # Text taken from PDFs, as the slide corpus was, has "o" for a hollow bullet.
    return bool(_BULLET.fullmatch(word)) or (word == "o" and next_word[:1].isupper())


@lru_cache(maxsize=1 << 15)
def _parts(word: str) -> tuple[str, ...]:
    if word.isascii() and word.isalnum() and word.lower() != "cannot":
        return (word,)
    plain = unicodedata.normalize("NFKC", TREEBANK_MARKS.get(word, word)).translate(_PLAIN_MARKS)
    plain = "".join(char for char in plain if unicodedata.category(char) not in ("Cf", "Cs"))
    if re.fullmatch(_CLITIC, plain, re.IGNORECASE):
        return (plain,)
    matches = (_AFFIXED.fullmatch(plain[span.start : span.end]) for span in find_words(plain))
    parts = tuple(part for match in matches if match for part in match.groups() if part)
    return parts or ("\ufffd",)
