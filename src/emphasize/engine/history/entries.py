"""What the history keeps of a passage: a hash of its text, offsets and formatting, but no text.

White space is left out of the hash and of the offsets, since programs change it when they save.
"""

import hashlib
import json
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from emphasize.base.types import Span, merge_spans
from emphasize.formats.document import DocumentPassage, Emphasis


@dataclass(frozen=True)
class PassageKey:
    fingerprint: str
    repeat: int  # how many earlier passages of the file have this text
    repeats: int  # and how many have it in all


@dataclass(frozen=True)
class Entry:
    key: PassageKey
    index: int  # among the file's passages
    marks: tuple[Emphasis, ...]
    others: tuple[Span, ...]  # emphasis that was there already

    def to_json(self) -> str:
        fields = {
            "repeat": [self.key.repeat, self.key.repeats],
            "index": self.index,
            "marks": [mark.to_dict() for mark in self.marks],
            "others": [[span.start, span.end] for span in self.others],
        }
        return json.dumps(fields, separators=(",", ":"))

    @classmethod
    def from_json(cls, fingerprint: str, stored: str) -> Self:
        """Raises KeyError, TypeError or ValueError if `stored` is damaged."""
        fields = json.loads(stored)
        return cls(
            PassageKey(fingerprint, *map(int, fields["repeat"])),
            int(fields["index"]),
            tuple(map(Emphasis.from_dict, fields["marks"])),
            tuple(Span(int(start), int(end)) for start, end in fields["others"]),
        )


class VisibleOffsets:
    """Between a passage's offsets and those that count no white space."""

    def __init__(self, text: str) -> None:
        self._indexes = [index for index, character in enumerate(text) if not character.isspace()]

    def visible(self, span: Span) -> Span:
        return Span(bisect_left(self._indexes, span.start), bisect_left(self._indexes, span.end))

    def in_text(self, visible: Span) -> Span:
        return Span(self._indexes[visible.start], self._indexes[visible.end - 1] + 1)


def keys_of(passages: Sequence[DocumentPassage]) -> list[PassageKey]:
    fingerprints = [short_hash("".join(passage.text.split())) for passage in passages]
    totals, keys = Counter(fingerprints), []
    seen: Counter[str] = Counter()
    for fingerprint in fingerprints:
        keys.append(PassageKey(fingerprint, seen[fingerprint], totals[fingerprint]))
        seen[fingerprint] += 1
    return keys


def entries_for(
    passages: Sequence[DocumentPassage], marks: Sequence[Sequence[Emphasis]]
) -> list[Entry]:
    entries = []
    rows = zip(keys_of(passages), passages, marks, strict=True)
    for index, (key, passage, row) in enumerate(rows):
        if row:
            offsets = VisibleOffsets(passage.text)
            ours = tuple(replace(mark, span=offsets.visible(mark.span)) for mark in row)
            others = merge_spans(map(offsets.visible, emphasized_spans(passage)))
            entries.append(Entry(key, index, ours, others))
    return entries


def emphasized_spans(passage: DocumentPassage) -> Iterable[Span]:
    return (*passage.emphasized, *(each.span for each in passage.emphasis))


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]
