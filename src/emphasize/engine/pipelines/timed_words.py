"""A record's own `words`, such as a speech recogniser's: recognising and marking them."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import chain
from typing import Any

from emphasize.base.types import Span

_LETTERS = re.compile(r"[^\W_]+")


def are_ours(words: Any) -> bool:
    """Whether an earlier batch wrote these: only our `start` and `end` count characters."""
    return (
        isinstance(words, list)
        and bool(words)
        and all(
            isinstance(word, dict)
            and {"text", "start", "end", "score"} <= word.keys()
            and (type(word["text"]), type(word["start"]), type(word["end"])) == (str, int, int)
            and word["end"] - word["start"] == len(word["text"])
            for word in words
        )
    )


def are_timed(words: Any) -> bool:
    is_listed = isinstance(words, list) and not are_ours(words)
    return is_listed and any(isinstance(word, dict) and "start" in word for word in words)


def words_at(words: Any, text: str, spans: Sequence[Span]) -> list[dict[str, Any]]:
    """Those of a record's own words that lie in these spans of its text."""
    timed = [word for word in words if isinstance(word, dict)] if isinstance(words, list) else []
    inside = {index for span in spans for index in range(span.start, span.end)}
    found = {number for number, index in _align(timed, text) if index in inside}
    return [timed[number] for number in sorted(found)]


def _align(words: Sequence[dict[str, Any]], text: str) -> Iterator[tuple[int, int]]:
    """Pairs of a word's number and the offset in `text` of one of its letters."""
    spoken = [
        (number, run.lower())
        for number, word in enumerate(words)
        for run in _LETTERS.findall(str(word.get("word", word.get("text", ""))))
    ]
    written = list(_LETTERS.finditer(text))
    spoken_runs, written_runs = [run for _, run in spoken], [run[0].lower() for run in written]
    if "".join(spoken_runs) == "".join(written_runs):  # the same letters, however they are cut
        numbers = (number for number, run in spoken for _ in run)
        offsets = chain.from_iterable(range(*run.span()) for run in written)
        yield from zip(numbers, offsets, strict=False)
        return
    for first, second, size in SequenceMatcher(
        None, spoken_runs, written_runs
    ).get_matching_blocks():
        for step in range(size):
            yield spoken[first + step][0], written[second + step].start()
