"""Telling English from other languages, in text that may be a few words with no grammar.

General language detectors need sentences, and take a slide of jargon for anything. This weighs
script, function words, accents, and whether words are in the bundled model's English vocabulary.
"""

import json
import re
from functools import cache, lru_cache

from emphasize.base.types import Span
from emphasize.model.manifest import BUNDLED_MODEL, TOKENIZER_FILE
from emphasize.selection.lexicon import FUNCTION_WORDS, NEGATIONS, words

_LETTERS = re.compile(r"(?<![\w./@-])[^\W\d_]++(?![\w/@]|\.\w)")
_OTHER_SCRIPT = re.compile(
    r"[^\W\d_a-zA-Z\xaa-\u03ff\u1e00-\u214f\ufb00-\ufb06\U0001d400-\U0001d7ff]+|[Ά-ώ]{3,}"
)
_SHARED_WORDS = words("a an am as do i in is me no on per so was will also her has for at of we to")
_ENGLISH_WORDS = (FUNCTION_WORDS | NEGATIONS | words("you all more")) - _SHARED_WORDS
_FOREIGN_WORDS = words(
    """der die das und ist nicht ein eine einen mit von zu den dem im auf für sind wir sie ich oder
    wird werden auch bei aus nach wie zum zur le la les des du une est et dans pour que qui pas sur
    avec nous vous ce ces au aux sont ne je il el los las una es en con por para del se su lo como
    pero muy nunca di che gli della delle sono non è più nel uma um não são dos da em os ao mais de
    het een niet van zijn voor met dat ook wij och att är det som på av inte og ikke til er jest nie
    się na że jak je ve bir bu için ile yang dan untuk tidak dengan ini adalah ja ei että és az
    hogy și este của và là un y"""
) - {"non", "met"}
_ENDINGS = re.compile(r"(?:s|es|ed|d|ing|ly|er|able|ity|ation)$")


def foreign_spans(text: str) -> list[Span]:
    """The whole text if it isn't English; else those of its lines and words that aren't."""
    if _is_foreign(text, least_evidence=2.5):
        return [Span(0, len(text))]
    lines = (line for line in re.finditer(".+", text) if _is_foreign(line[0], least_evidence=5))
    return [Span(*found.span()) for found in (*lines, *_OTHER_SCRIPT.finditer(text))]


def _is_foreign(text: str, least_evidence: float) -> bool:
    if not text.isascii():
        # A character of Chinese or Japanese says about as much as three letters.
        other = sum(
            1 + 2 * (char > "\u3000") for run in _OTHER_SCRIPT.findall(text) for char in run
        )
        if other > len(re.findall("[a-zA-Z]", text)):
            return True
    return sum(map(_evidence, _LETTERS.findall(text))) >= least_evidence


@lru_cache(maxsize=1 << 15)
def _evidence(word: str) -> float:
    """Above 0 for a sign of another language, below for a sign of English."""
    folded = word.lower()
    if folded in _ENGLISH_WORDS:
        return -2
    if word[1:] != folded[1:] and len(word) < 6:  # an acronym
        return 0
    if folded in _FOREIGN_WORDS:
        return 2 if len(word) > 1 and word.islower() else 0.7  # "La Jolla", "x and y"
    if len(word) < 4:
        return -0.25 * (folded in _SHARED_WORDS)
    root = _ENDINGS.sub("", folded)
    if {folded, root} & _vocabulary():
        return -0.6 if folded in _vocabulary() else -0.3
    if folded.endswith(("ing", "ncy", "ity", "ness", "ed", "ly")):
        return 0
    is_name = word[0].isupper()
    return (0.4 if is_name else 0.7) + (not word.isascii())


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset(json.loads((BUNDLED_MODEL / TOKENIZER_FILE).read_bytes())["model"]["vocab"])
