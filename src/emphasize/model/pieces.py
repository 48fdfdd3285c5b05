"""Words to sub-word pieces, in overlapping windows that an encoder can take whole."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

from tokenizers import Tokenizer

from emphasize.base.cancellation import with_checkpoints
from emphasize.base.types import Kind
from emphasize.model.normalization import NormalizedPassage

NO_WORD = -1
MOST_PIECES_A_WORD = 12
SMALLEST_WINDOW = 32


@dataclass(frozen=True, slots=True)
class Window:
    """Consecutive words of a reading, ready for an encoder."""

    words: tuple[str, ...]
    lines: tuple[int, ...]
    kind: Kind
    piece_ids: tuple[int, ...]
    piece_words: tuple[int, ...]  # index into `words`, or NO_WORD for a special piece
    start: int  # index of `words[0]` in the reading
    kept: slice  # the words whose scores count; a neighbour sees the others with more context


class PieceCutter:
    """Cuts readings into windows of at most `window_size` pieces, special ones included."""

    def __init__(self, tokenizer_json: str, window_size: int) -> None:
        self.tokenizer_json = tokenizer_json
        self._tokenizer = Tokenizer.from_str(tokenizer_json)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True
        # Ask the tokenizer where its special pieces go: XLNet has them all at the end.
        probe = self._tokenizer.encode(" ?")
        ordinary = [place for place, mask in enumerate(probe.special_tokens_mask) if not mask]
        self._opening: list[int] = probe.ids[: ordinary[0]]
        self._closing: list[int] = probe.ids[ordinary[-1] + 1 :]
        self._line_break = self._closing[:1]
        self._placeholder = (probe.ids[ordinary[-1]],)
        self._room = window_size - len(self._opening) - len(self._closing)
        self._pieces = lru_cache(maxsize=1 << 15)(self._encode)

    @property
    def vocabulary_size(self) -> int:
        return int(self._tokenizer.get_vocab_size())

    def windows(self, reading: NormalizedPassage) -> list[Window]:
        """Windows whose kept words are the reading's words, each exactly once."""
        bounds = list(self._bounds(reading))
        if not bounds:
            return []
        seams = [(end + start) // 2 for (_, end), (start, _) in pairwise(bounds)]
        kept = pairwise([0, *seams, len(reading.words)])
        return [
            self.window(
                reading.words[start:end],
                reading.lines[start:end],
                reading.kind,
                start,
                slice(first - start, last - start),
            )
            for (start, end), (first, last) in zip(with_checkpoints(bounds), kept, strict=True)
        ]

    def window(
        self,
        words: tuple[str, ...],
        lines: tuple[int, ...],
        kind: Kind,
        start: int = 0,
        kept: slice | None = None,
    ) -> Window:
        """One window of words that are known to fit."""
        ids = list(self._opening)
        owners = [NO_WORD] * len(ids)
        for index, word in enumerate(words):
            if index and lines[index] != lines[index - 1]:
                ids += self._line_break
                owners += [NO_WORD] * len(self._line_break)
            pieces = self._pieces(word)
            ids += pieces
            owners += [index] * len(pieces)
        ids += self._closing
        owners += [NO_WORD] * len(self._closing)
        kept = kept or slice(0, len(words))
        return Window(words, lines, kind, tuple(ids), tuple(owners), start, kept)

    def _encode(self, word: str) -> tuple[int, ...]:
        # Byte-level BPE spells a word differently without the space before it.
        ids = self._tokenizer.encode(" " + word, add_special_tokens=False).ids
        return tuple(ids[:MOST_PIECES_A_WORD]) or self._placeholder

    def _bounds(self, reading: NormalizedPassage) -> Iterator[tuple[int, int]]:
        """Word ranges that each fill a window and overlap the next by about a quarter."""
        costs = (
            len(self._pieces(word)) + (line != previous_line) * len(self._line_break)
            for word, line, previous_line in zip(
                reading.words, reading.lines, (0, *reading.lines), strict=False
            )
        )
        before = [0, *accumulate(costs)]
        start = end = 0
        while end < len(reading.words):
            end = bisect_right(before, before[start] + self._room) - 1
            yield start, end
            start = max(start + 1, bisect_left(before, before[end] - self._room // 4))
