"""Telling English from other languages, in text that may be a few words with no grammar.

General language detectors go by letters, and take a slide of drug names for Italian. This goes by
whole words: one that is common in another language and rare in English is evidence, and one that
is in no list is none. What a short text leaves open, the rest of its file decides.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from emphasize.base.types import Span

EVIDENCE_FILE = Path(__file__).with_name("word_evidence.txt")

# Words, but not the parts of an address, a file name or an identifier.
_WORD = re.compile(r"(?<![\w./@\\-])[^\W\d_]++(?![\w/@(]|\.\w)")
_OTHER_SCRIPT = re.compile(
    r"[^\W\d_a-zA-Z\xaa-\u03ff\u1e00-\u214f\ufb00-\ufb06\U0001d400-\U0001d7ff]+|[Ά-ώ]{3,}"
)
_LONG_WORD = re.compile(r"[^\W\d_]{5}")
_LOAN_PHRASE = re.compile(
    r"\b(et al|ad hoc|de (facto|jure|novo)|a (priori|posteriori)|per se|vice versa|non(?=-))\b",
    re.IGNORECASE,
)
_PLURAL = re.compile(r"...[^ius]s$")
_ROMANCE_PLURAL = re.compile(r"...[lnr]es$")  # "generales"
_FOREIGN_ENDING = re.compile(
    r"...(ung(en)?|[hk]eit(en)?|schaft|ieren|ische[nrs]?|liche[nrs]?|heid|lijke?|aties?"
    r"|[aicu]cion(es)?|idade?s?|[ai]miento|mente|zion[ei])$"
)
_LINE = re.compile(".+")

# Evidence is in powers of ten: 2 makes another language a hundred times as likely.
_CLEAR = 3.0
_NEEDED_ALONE = 2.5
_NEEDED_AMID_ENGLISH = 4.0
_NEEDED_AMID_FOREIGN = -1.5
_MORE_FOR_ONE_LINE = 1.0
_HALF_CONVINCING = 10.0  # with this much evidence, the surroundings have half of their full say


@dataclass(frozen=True, slots=True)
class Surroundings:
    """The evidence in a file's lines, summed apart for those that lean either way."""

    foreign: float = 0
    english: float = 0

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Surroundings":
        return cls._of_lines([_evidence(line) for text in texts for line in _LINE.findall(text)])

    @classmethod
    def _of_lines(cls, evidence: Sequence[float]) -> "Surroundings":
        # Faint signs would add up in an English file that is full of names.
        foreign = sum(each for each in evidence if each >= _CLEAR)
        return cls(foreign, -sum(each for each in evidence if each < 0))

    def evidence_needed(self, own_lines: Sequence[float]) -> float:
        """For some of these lines to count as foreign. They can't vouch for themselves."""
        own = self._of_lines(own_lines)
        foreign, english = self.foreign - own.foreign, self.english - own.english
        pull = foreign * _NEEDED_AMID_FOREIGN + english * _NEEDED_AMID_ENGLISH
        return (pull + _HALF_CONVINCING * _NEEDED_ALONE) / (foreign + english + _HALF_CONVINCING)


def foreign_spans(text: str, file: Surroundings | None = None) -> list[Span]:
    """The whole text if it isn't English; else those of its lines and words that aren't.

    `file` is of all the passages in the text's file, the text included.
    """
    lines = list(_LINE.finditer(text))
    evidence = [_evidence(line[0]) for line in lines]
    file = file or Surroundings.of([text])
    has_english_line = min(evidence, default=-_CLEAR) <= -_CLEAR
    is_foreign = _is_in_other_script(text) or sum(evidence) >= file.evidence_needed(evidence)
    if is_foreign and not has_english_line:
        return [Span(0, len(text))]
    foreign_lines = [
        line
        for line, own in zip(lines, evidence, strict=True)
        if own >= file.evidence_needed([own]) + _MORE_FOR_ONE_LINE or _is_in_other_script(line[0])
    ]
    return [Span(*found.span()) for found in (*foreign_lines, *_OTHER_SCRIPT.finditer(text))]


def _is_in_other_script(text: str) -> bool:
    if text.isascii():
        return False
    # A character of Chinese or Japanese says about as much as three letters.
    other = sum(1 + 2 * (char > "\u3000") for run in _OTHER_SCRIPT.findall(text) for char in run)
    return other > len(re.findall("[a-zA-Z]", text))


def _evidence(line: str) -> float:
    """Above 0 for another language, below for English."""
    line = _LOAN_PHRASE.sub("", unicodedata.normalize("NFC", line))
    words = _WORD.findall(line.lower() if line.isupper() and _LONG_WORD.search(line) else line)
    total, of_names, unknown = 0.0, 0.0, 0
    for index, word in enumerate(words):
        weight = _weight(word)
        if weight is None:
            unknown += 1
        elif weight > 0 and _may_be_name(words, index):
            of_names += weight / 2
        else:
            total += weight
    # Jargon is in no list either, so unknown words only back up what known ones say.
    total += of_names + min(0.5 * unknown, max(total, 0))
    is_list = line.count(",") >= max(2, len(words) / 3)  # of authors, perhaps, or of wines
    return total / 2 if is_list and total > 0 else total


def _may_be_name(words: Sequence[str], index: int) -> bool:
    """Capitalised where no sentence begins, or a short word that leads up to such a one."""
    if index and words[index][0].isupper():
        return True
    following = (word for word in words[index : index + 3] if len(word) > 3)
    return len(words[index]) <= 3 and next(following, "a")[0].isupper()


@lru_cache(maxsize=1 << 15)
def _weight(word: str) -> float | None:
    """None for a word of which nothing is known."""
    folded, weights = word.lower(), _weights()
    if len(word) == 1 or _OTHER_SCRIPT.search(word):
        return 0
    if not word[1:].islower():  # an acronym or an identifier
        return min(weights.get(folded, 0), 0)
    if folded in weights:
        return weights[folded] / 2 if weights[folded] > 0 and len(word) == 2 else weights[folded]
    if _PLURAL.search(folded) and folded[:-1] in weights:
        return weights[folded[:-1]]
    if _ROMANCE_PLURAL.search(folded) and folded[:-2] in weights:
        return max(weights[folded[:-2]], 1.0)
    if _FOREIGN_ENDING.search(folded):
        return _NEEDED_ALONE
    if not word.isascii():
        return 2.0 if word.islower() else 1.5  # a name keeps its accents in English too
    return None


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = {}
    for line in EVIDENCE_FILE.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            weight, *words = line.split()
            weights |= dict.fromkeys(words, float(weight))
    return weights
