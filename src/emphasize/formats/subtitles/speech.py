"""What in a cue is not speech: speakers' names, sounds, songs, addresses and data."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from emphasize.base.types import Span
from emphasize.formats.subtitles.cues import Cue, cut, text_of, with_locked

# Frequent in English speech, and rare in names and in other languages.
COMMON_WORDS = frozenset(
    """the and that this these those you your it its with from have has had are is were be been
    not never can could would should they them their there here what which who when where how why
    but our my his she we i to of for at about every if or just all more""".split()  # noqa: SIM905
)

_UNSPOKEN = re.compile(
    r"""\[[^\]]{0,200}\] | \([^)]{0,200}\) | \*[^*]{0,200}\* | [♪♫][^♪♫]*[♪♫]?
    | (?<![\w.+-]) (?: [a-z]{2,9}:// | www\. | [\w.+-]++@ ) \S*\w/?""",
    re.VERBOSE,
)
# JSON or XML, or the address of a picture.
_DATA = re.compile(
    r"""\s*+ (?: \{\s*+" | \[\s*+["{\[] | \[[-\d.,\s]++\]\s*\Z | <\?xml | data:\w+/
        | .*\#xywh= | \S+\.(?:jpe?g|png|webp|avif|gif|bmp|svg) (?:[?\#]\S*)? \s*\Z )""",
    re.VERBOSE | re.IGNORECASE,
)
_LABEL = re.compile(r"^[->\s]{0,9}+(?P<name>[^\n:]{1,70}):(?!\S)(?=\s*(?P<next>\S?))", re.MULTILINE)
_ASIDE = re.compile(r"\([^)]*\)|\[[^\]]*\]")
_FINISHED_SENTENCE = re.compile(r"[!?]|\w{5}\.\s")
_PARTICLES = ("de", "del", "da", "di", "du", "la", "le", "van", "von", "der", "bin", "al", "of")


def is_data(payload: str) -> bool:
    """Whether a cue is for a program, as in a track of thumbnails."""
    return bool(_DATA.match(payload))


def unspoken_spans(text: str) -> list[Span]:
    return [Span(*found.span()) for found in _UNSPOKEN.finditer(text)]


def by_speaker(cues: Sequence[Cue]) -> Iterator[Cue]:
    """The cues, cut before each speaker's name, and with the name locked."""
    candidates = [list(_LABEL.finditer(cue.text)) for cue in cues]
    counts = Counter(label["name"] for row in candidates for label in row)
    are_usual = sum(map(bool, candidates)) > max(1, len(cues) / 2)  # as in a meeting's transcript
    for cue, row in zip(cues, candidates, strict=True):
        labels = [each for each in row if _is_speaker(each, are_usual or counts[each["name"]] > 1)]
        if not labels:
            yield cue
            continue
        fragments = with_locked(cue.fragments, (Span(*label.span()) for label in labels))
        unnamed, *turns = cut(fragments, [label.start() for label in labels])
        if text_of(unnamed):
            yield replace(cue, fragments=unnamed)
        for label, turn in zip(labels, turns, strict=True):
            yield replace(cue, fragments=turn, speaker=label["name"])


def _is_speaker(label: re.Match[str], is_expected: bool) -> bool:
    """Whether the words before a colon are a name, and not the start of a sentence."""
    name = _ASIDE.sub("", label["name"])
    words = re.findall(r"\w[\w'’.@-]*", name)
    if _FINISHED_SENTENCE.search(name) or len(words) > 8:
        return False
    is_capitalized = all(not word.islower() or word in _PARTICLES for word in words)
    if is_capitalized and len(words) <= 3:
        return True
    if any(word.lower() in COMMON_WORDS and word not in _PARTICLES for word in words):
        return False
    return is_capitalized or is_expected or (len(words) <= 2 and label["next"].isupper())
