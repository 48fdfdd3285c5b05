"""A transcript as a Document. Its one kind of mark is a flag on a whole word, whatever the look."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import BinaryIO

from emphasize.base.decoding import Decoded, Edit, decode
from emphasize.base.types import Span, merge_spans
from emphasize.formats.document import Emphasis, Look, Placement, Replaced
from emphasize.formats.json_source import JsonNode
from emphasize.formats.mapping import (
    MappedDocument,
    MappedPassage,
    Slices,
    Unwanted,
    changed_text_error,
)
from emphasize.formats.notices import Location, Notice, NoticeCode
from emphasize.formats.passages import Fragment
from emphasize.formats.subtitles.cues import Cue, Showings
from emphasize.formats.subtitles.sentences import (
    LONGEST_PAUSE,
    MOST_WORDS,
    SENTENCE_END,
    sentences,
)
from emphasize.formats.transcripts.captions import write_captions
from emphasize.formats.transcripts.flags import flag_added, flag_removed
from emphasize.formats.transcripts.words import FLAG, SpokenWord, read_words, without_punctuation

_MOST_PUNCTUATED_WORDS = 80  # a recogniser's sentences run long, and it sometimes stops ending them
_UNSET = ("false", "null")


class TranscriptDocument(MappedDocument[Showings]):
    """A fragment's target is its range in the spoken text: every word, and a space after each."""

    def __init__(self, name: str, source: Decoded, look: Look) -> None:
        self._source = source
        self._edits: dict[Span, Edit] = {}  # by the word's object
        self._words = read_words(source.text, name)
        self._offsets = [0, *accumulate(len(word.text) + 1 for word in self._words)]
        cues = list(self._cues())
        stops = sum(bool(SENTENCE_END.search(word.text + " ")) for word in self._words)
        is_punctuated = stops * _MOST_PUNCTUATED_WORDS >= len(self._words)
        mapped = sentences(
            name, look, cues, _MOST_PUNCTUATED_WORDS if is_punctuated else MOST_WORDS
        )
        super().__init__(
            name, look, [_with_emphasis(each, look) for each in mapped], self._untimed_notices()
        )

    def apply(self, spans: Sequence[Sequence[Span]]) -> list[Placement]:
        rows = zip(self._mapped, spans, strict=True)
        return super().apply([_whole_words(mapped, row) for mapped, row in rows])

    def write(self, output: BinaryIO) -> None:
        output.write(self._edited()[0])

    def write_captions(self, output: BinaryIO, name: str) -> None:
        """In the format that `name` ends with. Words flagged earlier get the look too."""
        write_captions(self._edited()[1], self._look, name, output)

    def _edited(self) -> tuple[bytes, list[SpokenWord]]:
        content = self._source.edited(list(self._edits.values()))
        words = self._words
        if self._edits:
            words = read_words(decode(content, self._name, self._source.encoding).text, self._name)
        if [(w.text, w.start, w.end) for w in words] != [
            (w.text, w.start, w.end) for w in self._words
        ]:
            raise changed_text_error(self._name)
        return content, words

    def _mark(self, phrases: Sequence[Slices[Showings]]) -> Collection[int]:
        for phrase in phrases:
            for node in self._objects_at(phrase):
                self._edits[node.span] = flag_added(self._source.text, node)
        return ()

    def _replaced(self, stretch: Slices[Showings]) -> Replaced | None:
        """What each object had for a flag, if any had `false` or `null`."""
        spans = (node.get(FLAG).span for node in self._objects_at(stretch))
        values = [self._source.text[span.start : span.end] for span in spans]
        return (
            {"flags": [value if value in _UNSET else "" for value in values]}
            if any(values)
            else None
        )

    def _unmark(self, unwanted: Sequence[Unwanted[Showings]]) -> Collection[int]:
        removed = set()
        for index, each in enumerate(unwanted):
            replaced = (each.emphasis.replaced or {}).get("flags")
            earlier = iter(replaced if isinstance(replaced, list) else ())
            for node in self._objects_at(each.slices):
                flag, value = node.get(FLAG), next(earlier, "")
                if flag.value is True:
                    restored = Edit(flag.span.start, flag.span.end, value)
                    is_restored = value in _UNSET
                    self._edits[node.span] = (
                        restored if is_restored else flag_removed(self._source.text, node)
                    )
                    removed.add(index)
        return removed

    def _objects_at(self, slices: Slices[Showings]) -> list[JsonNode]:
        starts = (part.target[0].start for part in slices if part.text.strip())
        numbers = sorted({bisect_right(self._offsets, start) - 1 for start in starts})
        return [node for number in numbers for node in self._words[number].objects]

    def _cues(self) -> Iterator[Cue]:
        """Each ends where a sentence may, so that a sentence has the time of its first word."""
        words, first = self._words, 0
        for number, word in enumerate(words):
            following = words[number + 1] if number + 1 < len(words) else None
            if (
                following is None
                or (following.segment, following.speaker) != (word.segment, word.speaker)
                or following.start - word.end > LONGEST_PAUSE
                or number - first >= MOST_WORDS
                or SENTENCE_END.search(word.text + " ")
            ):
                fragments = [f for each in range(first, number + 1) for f in self._fragments(each)]
                yield Cue(words[first].start, word.end, fragments[:-1], word.speaker)
                first = number + 1

    def _fragments(self, number: int) -> Iterator[Fragment[Showings]]:
        """A word, the punctuation around it, and the space after it."""
        word, offset = self._words[number], self._offsets[number]
        core = without_punctuation(word.text)
        yield Fragment(word.text[: core.start])
        yield Fragment(
            word.text[core.start : core.end],
            (Span(offset + core.start, offset + core.end),),
            emphasized=word.is_flagged,
            locked=not word.objects,
        )
        yield Fragment(word.text[core.end :])
        yield Fragment(" ")

    def _untimed_notices(self) -> Iterator[Notice]:
        starts = {word.segment: word.start for word in reversed(self._words) if not word.objects}
        for start in sorted(starts.values()):
            reason = "its segment has text but no words that could be marked"
            yield Notice.at(Location(time=round(start, 3)), NoticeCode.UNTIMED_WORDS, reason)


def _with_emphasis(mapped: MappedPassage[Showings], look: Look) -> MappedPassage[Showings]:
    """A flag is emphasis even on a whole sentence, and it reads as whichever look is asked for."""
    passage = mapped.passage
    flagged = merge_spans(passage.emphasized, across_spaces_in=passage.text)
    emphasis = tuple(Emphasis(span, look.style, look.color) for span in flagged)
    return replace(mapped, passage=replace(passage, emphasis=emphasis))


def _whole_words(mapped: MappedPassage[Showings], spans: Sequence[Span]) -> list[Span]:
    """The spans, widened to the words that they touch. No word goes to two of them."""
    widened: list[Span] = []
    for span in spans:
        touched = [part.span for part in mapped.markable if part.span.overlaps(span)]
        whole = Span(touched[0].start, touched[-1].end) if touched else span
        if widened and whole.start < widened[-1].end:
            whole = Span(widened[-1].start, max(whole.end, widened.pop().end))
        widened.append(whole)
    return widened
