"""The words of a transcript, in the shapes that speech recognisers write.

Whisper writes `{"segments": [{"words": [{"word": " Hi", "start": 0.5, "end": 0.9}]}]}`. WhisperX
leaves out the leading spaces and the times of words that it can't align, and lists every word again
under `word_segments`. faster-whisper gives the same segments, which people save as a list.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import groupby
from pathlib import Path

from emphasize.base import limits
from emphasize.base.decoding import decode
from emphasize.base.errors import InputError
from emphasize.base.types import Span
from emphasize.base.words import find_words, is_word
from emphasize.formats.json_source import JsonNode, parse_json

FLAG = "emphasis"
NO_WORD_TIMES = (
    "has no timed words; transcribe with word timestamps, and save each word as an object"
)

_UNREAD_KEYS = ("tokens", "chars")
_LATEST_TIME = 1000 * 3600  # seconds
_WORD_SECONDS = 0.3  # for words with no time after them
_NOTHING = JsonNode(Span(0, 0), None)
_CLOSING_SIGNS = re.compile(r"[.,;:!?%…]+")


class Content(Enum):
    """What a JSON file holds."""

    TIMED_WORDS = auto()
    SEGMENTS_ONLY = auto()
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class SpokenWord:
    """What stands between two spaces. Whisper times " well" and "-known" as two objects."""

    text: str
    start: float
    end: float
    speaker: str
    segment: int
    objects: tuple[JsonNode, ...]  # with WhisperX's copies; none if its segment has only text

    @property
    def is_flagged(self) -> bool:
        return any(each.get(FLAG).value for each in self.objects)


@dataclass(frozen=True, slots=True)
class _Segment:
    node: JsonNode
    words: Sequence[JsonNode]


def read_words(text: str, name: str) -> list[SpokenWord]:
    root = parse_json(text, name, _UNREAD_KEYS)
    segments = _segments(root)
    content = _content(segments)
    if content == Content.SEGMENTS_ONLY:
        raise InputError(f"{name} {NO_WORD_TIMES}.")
    if content == Content.OTHER and root.get("segments").value != []:  # which is silence
        raise InputError(f"{name} is not a transcript; give the JSON of Whisper or its like.")
    copies: dict[object, deque[JsonNode]] = defaultdict(deque)
    for copy in root.get("word_segments").items or root.get("words").items:
        copies[_identity(copy)].append(copy)
    spellings = [_spelling(word) for segment in segments for word in segment.words]
    lead_with_spaces = sum(each[0].isspace() for each in spellings) > len(spellings) / 2
    words: list[SpokenWord] = []
    for number, segment in enumerate(segments):
        for word in _segment_words(segment, number, words[-1].end if words else 0):
            if word.objects and (twins := copies[_identity(word.objects[0])]):
                twin = twins.popleft()
                if twin is not word.objects[0]:
                    word = replace(word, objects=(*word.objects, twin))
            _append(words, word, lead_with_spaces)
    return words


def without_punctuation(word: str) -> Span:
    """The part of a spoken word that emphasis covers: "C++" of "(C++),"; all of a lone sign."""
    inner = [s for s in find_words(word) if is_word(word[s.start : s.end])]
    return Span(inner[0].start, inner[-1].end) if inner else Span(0, len(word))


def content_of(path: Path) -> Content:
    """Without failing. A damaged or oversized file counts as what it seems to be."""
    try:
        if not path.is_file():
            return Content.OTHER
        with path.open("rb") as file:
            text = decode(file.read(limits.TEXT_FILE_BYTES), path).text
    except (OSError, InputError):
        return Content.OTHER
    if '"start"' not in text:
        return Content.OTHER
    try:
        return _content(_segments(parse_json(text, str(path), _UNREAD_KEYS)))
    except InputError:
        has_words = re.search(r'"words"\s*:\s*\[\s*\{[^{}]*"word"', text)
        return Content.TIMED_WORDS if has_words else Content.OTHER


def _segments(root: JsonNode) -> list[_Segment]:
    listed = root.get("segments").items or root.items
    segments = [
        _Segment(each, [word for word in each.get("words").items if _spelling(word).strip()])
        for each in listed
    ]
    if any(segment.words for segment in segments):
        return segments
    # A list of words alone. Whole numbers there are more likely offsets than seconds.
    loose = root.get("word_segments").items or root.get("words").items or root.items
    words = [word for word in loose if "word" in word.members and _spelling(word).strip()]
    if any(isinstance(word.get("end").value, float) for word in words):
        return [_Segment(_NOTHING, words)]
    return segments


def _content(segments: Sequence[_Segment]) -> Content:
    if any(_time(word, "start") is not None for each in segments for word in each.words):
        return Content.TIMED_WORDS
    nodes = (each.node for each in segments)
    if any(node.get("text").string and isinstance(node.get("end").value, float) for node in nodes):
        return Content.SEGMENTS_ONLY
    return Content.OTHER


def _segment_words(segment: _Segment, number: int, earliest: float) -> Iterator[SpokenWord]:
    """Words without a start share the time between their neighbours."""
    speaker = segment.node.get("speaker").string or ""
    entries = [(_spelling(word), word) for word in segment.words]
    entries = entries or [(word, _NOTHING) for word in _spelling(segment.node).split()]
    starts = [_time(node, "start") for _, node in entries]
    last_end = _time(segment.node, "start") or earliest
    for is_untimed, members in groupby(range(len(entries)), lambda index: starts[index] is None):
        run, step = list(members), 0.0
        if is_untimed:
            after = run[-1] + 1
            until = starts[after] if after < len(starts) else _time(segment.node, "end")
            step = _WORD_SECONDS if until is None else max(0, until - last_end) / len(run)
        for index in run:
            text, node = entries[index]
            start = last_end if (known := starts[index]) is None else known
            last_end = max(start, _time(node, "end") or start + step)
            own_speaker = node.get("speaker").string or speaker
            objects = (node,) if segment.words else ()
            yield SpokenWord(text, start, last_end, own_speaker, number, objects)


def _append(words: list[SpokenWord], word: SpokenWord, lead_with_spaces: bool) -> None:
    """Where words begin with their space, one without it continues the word before."""
    continues = (
        not word.text[0].isspace() if lead_with_spaces else _CLOSING_SIGNS.fullmatch(word.text)
    )
    text = " ".join(word.text.split())
    if continues and word.objects and words and words[-1].segment == word.segment:
        last = words.pop()
        word = replace(last, end=word.end, objects=last.objects + word.objects)
        text = last.text + text
    words.append(replace(word, text=text))


def _spelling(node: JsonNode) -> str:
    spelling = node.get("word").string or node.get("text").string or ""
    return spelling.replace("\0", "").encode(errors="replace").decode()  # JSON allows half a pair


def _time(node: JsonNode, key: str) -> float | None:
    value = node.get(key).value
    if isinstance(value, str) and re.fullmatch(r"\d+(\.\d+)?", value):  # as "%.2f" leaves it
        value = float(value)
    return float(value) if isinstance(value, int | float) and 0 <= value < _LATEST_TIME else None


def _identity(word: JsonNode) -> object:
    return _spelling(word), _time(word, "start"), _time(word, "end")
