"""What the subtitle formats share: from cues to passages, and from phrases to every showing."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import BinaryIO

from emphasize.base.decoding import Decoded, Edit, decode
from emphasize.base.types import Span, Style, merge_spans
from emphasize.formats.colors import LEAST_CONTRAST, contrast
from emphasize.formats.document import Look
from emphasize.formats.mapping import (
    MappedDocument,
    Slice,
    Slices,
    Unwanted,
    changed_text_error,
)
from emphasize.formats.notices import WHOLE_FILE, Notice, NoticeCode
from emphasize.formats.source import Mark, TagPair, insertions, removable_pairs, source_ranges
from emphasize.formats.subtitles.colors import backdrop, standing_out
from emphasize.formats.subtitles.cues import Cue, Showings, formatting_with
from emphasize.formats.subtitles.repeats import Repeats
from emphasize.formats.subtitles.sentences import sentences
from emphasize.formats.subtitles.speech import by_speaker
from emphasize.formats.subtitles.tracks import tracks


@dataclass
class Script:
    """What a reader finds in a file."""

    cues: list[Cue] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    tag_pairs: list[TagPair] = field(default_factory=list)  # all that `remove` may delete


class SubtitleDocument(MappedDocument[Showings]):
    def __init__(self, name: str, source: Decoded, look: Look) -> None:
        self._name, self._source, self._look = name, source, look
        self._edits: list[Edit] = []
        self._script = self._read(source.text)
        cues = sorted(self._script.cues, key=lambda cue: cue.start)
        repeats = Repeats(cues)
        if look.style in (Style.COLOR, Style.HIGHLIGHT):
            chosen = look.color and look.rgb(name)
            color = chosen or standing_out(look.style, cues, repeats.moving, self._was_written)
            look = replace(look, color=color)
        passages = [
            passage
            for track in tracks(repeats.folded(look))
            for passage in sentences(name, look, by_speaker(track))
        ]
        passages.sort(key=lambda each: each.passage.location.time or 0)
        notices = [*self._script.notices, *_look_notices(look, cues, repeats)]
        super().__init__(name, look, passages, notices)

    def mark_ranges(self, ranges: Iterable[Span]) -> None:
        """Mark these ranges of the source, for a caller that has just written it."""
        text = self._source.text
        self._mark([[Slice((r,), text[r.start : r.end], 0, 0, r.end - r.start)] for r in ranges])

    def write(self, output: BinaryIO) -> None:
        content = self._source.edited(self._edits)
        if self._edits:
            reread = self._read(decode(content, self._name, self._source.encoding).text)
            if _as_shown(reread) != _as_shown(self._script):
                raise changed_text_error(self._name)
        output.write(content)

    @abstractmethod
    def _read(self, text: str) -> Script:
        """Raises if the format can't express the look's style."""

    @abstractmethod
    def _was_written(self, rgb: str) -> bool:
        """Whether the source has the look in this colour, spelled as we would spell it."""

    @abstractmethod
    def _tagged(self, span: Span) -> Mark | None:
        """The tags for a range of the source that holds no markup, if any are safe there."""

    def _mark(self, phrases: Sequence[Slices[Showings]]) -> Collection[int]:
        marks: list[Mark] = []
        refused = set()
        for index, phrase in enumerate(phrases):
            ranges = merge_spans(source_ranges(_in_every_showing(phrase)), self._source.text)
            tagged = [self._tagged(span) for span in ranges]
            if all(tagged):
                marks += filter(None, tagged)
            else:
                refused.add(index)
        self._edits += [Edit(index, index, markup) for index, markup in insertions(marks)]
        return refused

    def _unmark(self, unwanted: Sequence[Unwanted[Showings]]) -> Collection[int]:
        editable = _in_every_showing(part for each in self._mapped for part in each.editable)
        requests = [Unwanted(each.emphasis, _in_every_showing(each.slices)) for each in unwanted]
        removable = list(removable_pairs(self._script.tag_pairs, editable, requests))
        self._edits += self._removal([pair for pair, _ in removable])
        return {index for _, indexes in removable for index in indexes}

    def _removal(self, pairs: Sequence[TagPair]) -> Iterable[Edit]:
        return (edit for pair in pairs for edit in pair.removal())


def _in_every_showing(slices: Iterable[Slice[Showings]]) -> list[Slice[Span]]:
    """In the order of the source."""
    shown = (
        Slice(span, part.fragment_text, part.offset, part.start, part.end)
        for part in slices
        for span in part.target
    )
    return sorted(shown, key=lambda part: part.target.start)


def _as_shown(script: Script) -> list[tuple[float, float, list[str]]]:
    return [(cue.start, cue.end, cue.text.split()) for cue in script.cues]


def _look_notices(look: Look, cues: Sequence[Cue], repeats: Repeats) -> Iterator[Notice]:
    if any(formatting_with({s: value}).shows(look) for s, value in repeats.moving):
        reason = (
            f"the {look.style} style follows the spoken word already, so more would not show; "
            "choose another style or colour"
        )
        yield Notice.at(WHOLE_FILE, NoticeCode.WOULD_NOT_SHOW, reason)
    color = look.color if look.style == Style.COLOR else None
    if color and contrast(color, behind := backdrop(cues)) < LEAST_CONTRAST:
        reason = f"{color} is hard to read against the {behind} behind the text"
        yield Notice.at(WHOLE_FILE, NoticeCode.LOW_CONTRAST, reason)
