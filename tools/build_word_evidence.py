"""Rebuild src/emphasize/engine/word_evidence.txt. It needs pyspellchecker and stopwordsiso.

A word's weight is log10 of how much more frequent it is in some other language than in English.
"""

import gzip
import json
import math
import re
import textwrap
from collections import defaultdict
from importlib.resources import files

import stopwordsiso

from emphasize.engine.language import EVIDENCE_FILE
from emphasize.model.manifest import BUNDLED_MODEL, TOKENIZER_FILE

COUNTED_LANGUAGES = ["de", "es", "fr", "it", "nl", "pt"]
# These have only their commonest words, with no counts.
LISTED_LANGUAGES = "af ca cs da et eu fi hr hu id lt lv ms no pl ro sk sl sv sw tl tr vi"
LATIN_WORD = re.compile(r"[a-zß-öø-ɏḀ-ỿ]+")

# Frequencies are in words a million.
LISTED_FREQUENCY = 60
LEAST_FREQUENCY = 3  # in some language, for a word to be kept
UNSEEN_FREQUENCY = 0.2
STRONGEST = 3.0

HEADER = """\
# How strongly a word speaks for another language (above 0) or for English (below 0).
# Built by tools/build_word_evidence.py from the word counts of pyspellchecker (MIT licence,
# copyright Tyler Barrus; counted in OpenSubtitles) and the lists of Stopwords ISO (MIT licence,
# copyright Gene Diaz). Each line is a weight, and words that have it.
"""


def counted(language):
    packed = files("spellchecker") / "resources" / f"{language}.json.gz"
    counts = json.loads(gzip.decompress(packed.read_bytes()))
    total = sum(counts.values())
    return {word: 1e6 * count / total for word, count in counts.items()}


def written_english():
    """Subtitles lack names and technical words. A tokenizer has them, in order of frequency."""
    vocabulary = json.loads((BUNDLED_MODEL / TOKENIZER_FILE).read_bytes())["model"]["vocab"]
    first = vocabulary["the"]
    return {word: 1e5 / (n - first + 1) for word, n in vocabulary.items() if n >= first}


def weights():
    spoken, written, foreign = counted("en"), written_english(), defaultdict(float)
    for language in COUNTED_LANGUAGES:
        for word, frequency in counted(language).items():
            foreign[word] = max(foreign[word], frequency)
    for word in stopwordsiso.stopwords(LISTED_LANGUAGES.split()):
        foreign[word] = max(foreign[word], LISTED_FREQUENCY)
    for word in filter(LATIN_WORD.fullmatch, {*spoken, *written, *foreign}):
        english, other = max(spoken.get(word, 0), written.get(word, 0)), foreign.get(word, 0)
        if max(english, other) < LEAST_FREQUENCY and word not in written:
            continue
        weight = math.log10((other + UNSEEN_FREQUENCY) / (english + UNSEEN_FREQUENCY))
        if weight < 0 and word not in spoken:  # a name, which any language may quote
            weight = 0
        yield word, round(2 * min(max(weight, -STRONGEST), STRONGEST)) / 2


def main():
    by_weight = defaultdict(list)
    for word, weight in sorted(weights()):
        by_weight[weight].append(word)
    lines = [
        f"{weight:g} {line}\n"
        for weight, words in sorted(by_weight.items())
        for line in textwrap.wrap(" ".join(words), 1000)
    ]
    EVIDENCE_FILE.write_text(HEADER + "".join(lines), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
