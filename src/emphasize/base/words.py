"""Text to words with offsets. Punctuation marks are words too, since the model reads them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

import regex

from emphasize.base.cancellation import with_checkpoints
from emphasize.base.types import Genre, Kind, Passage, Span

# The longest text of the short-text corpus has 38 words.
_LONGEST_SHORT_TEXT = 40
_LONGEST_THREE_LINE_POSTER = 20

_WORD = regex.compile(
    r"""
    (?(DEFINE)
        (?<unspaced> [\p{Han}\p{Hiragana}\p{Katakana}] )
        (?<letters>  (?: (?!(?&unspaced)) [\p{L}\p{N}] [\p{M}\u00ad\u200c\u200d\u2060]*+ )++ )
    )
      (?: https?:// | www\. ) \S* [^\s.,;:!?)\]}>"'’”]           # a web address
    | (?: \p{L}\. ){2,}+ (?! [\p{L}\p{N}] )                      # U.S., e.g.
    | (?: (?&unspaced) \p{M}*+ )++
    | (?: (?<! [\p{L}\p{N}] ) (?: [~+−-]? \p{Sc}? (?=\d) | [\#@] ) )?  # $5, -3, #tag
      (?&letters)
      (?: (?: [-‐‑'’.&@_] | (?<=\d) [,:/–] (?=\d) ) (?&letters) )*+    # don't, R&D, 1,000
      (?: (?<=\d) % | \+\+ | [+\#] (?! [\p{L}\p{N}] ) )?               # 42%, C++, C#
    | \.{2,}+ | -{2,}+
    | [^\s\p{Cc}\p{Cf}] (?: [\p{M}\p{Emoji_Modifier}\U000e0020-\U000e007f]
                          | \u200d \p{Extended_Pictographic}
                          | (?<=\p{Regional_Indicator}) \p{Regional_Indicator} )*+
    """,
    regex.VERBOSE,
)


def find_words(text: str) -> tuple[Span, ...]:
    """Where the words of `text` are, in order."""
    return tuple(Span(*match.span()) for match in with_checkpoints(_WORD.finditer(text)))


@lru_cache(maxsize=1 << 15)
def is_word(text: str) -> bool:
    """False for punctuation, bullets and emoji."""
    return any(map(str.isalnum, text))


def split_passage(text: str, kind: Genre | None = None) -> Passage:
    """Split raw text. Unless `kind` says otherwise, a few words are short text."""
    words = find_words(text)
    if kind == "caption":
        return Passage(text, words, "short", is_caption=True)
    if kind is None:
        lines = sum(bool(line.strip()) for line in text.split("\n"))
        longest = _LONGEST_SHORT_TEXT if lines < 3 else _LONGEST_THREE_LINE_POSTER
        kind = "short" if lines <= 3 and len(words) <= longest else "slide"
    return Passage(text, words, kind)


def unwrapped(passage: Passage) -> Passage:
    """Short text on one line, with the same offsets: where a poster wraps changes nothing."""
    if passage.kind == "slide":
        return passage
    return replace(passage, text=passage.text.replace("\n", " "))


def join_passage(lines: Iterable[Sequence[str]], kind: Kind) -> Passage:
    """Make a passage of words that someone else has split, as a corpus has."""
    texts, words, start = [], [], 0
    for line in filter(None, lines):
        texts.append(" ".join(line))
        for word in line:
            words.append(Span(start, start + len(word)))
            start += len(word) + 1
    return Passage("\n".join(texts), tuple(words), kind)
