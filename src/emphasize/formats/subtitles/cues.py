"""Cues, and how they become sentences. The same for every subtitle format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from emphasize.base.types import Span
from emphasize.formats.document import Look
from emphasize.formats.mapping import MappedPassage
from emphasize.formats.notices import WHOLE_FILE, Location
from emphasize.formats.passages import Fragment, PassageBuilder

TIME = r"(?:\d{1,4}:)?\d{1,2}:\d{1,2}(?:[.,:]\d{1,3})?"

_NOT_SPEECH = re.compile(
    r"""\[[^\]]{0,200}\] | \([^)]{0,200}\) | \*[^*]{0,200}\* | [♪♫][^♪♫]*[♪♫]?
    | (?m:^) [->\s]{0,9} (?: [A-Z][\w.'’-]*+ [ ]? | \d++ ){1,3} : (?!\S)     # a speaker's name""",
    re.VERBOSE,
)
_SENTENCE_END = re.compile(
    r"""(?<!\b[A-Z]) (?<!\b(?:Mr|Ms|Dr|St|vs)) (?<!\bMrs) (?<!\b\w\.\w) (?<!\.\.)
      [.!?] ["'”’)\]]*+ \s
    | (?m:^) (?= -\s | >> )""",
    re.VERBOSE,
)
_LONGEST_PAUSE = 2.5  # seconds
_MOST_WORDS = 35  # ends a sentence in captions that have no punctuation


@dataclass(frozen=True)
class Cue:
    start: float
    end: float
    fragments: Sequence[Fragment[Span]]  # without tags; a line break is "\n"

    @property
    def location(self) -> Location:
        return Location(time=round(self.start, 3))


def seconds_of(time: str) -> float:
    clock, fraction = re.split(r"[.,]|(?<=:\d\d:\d\d):|$", time, maxsplit=1)
    parts = reversed(clock.split(":"))
    return sum(int(part) * 60.0**place for place, part in enumerate(parts)) + float(f"0.{fraction}")


def sentences(name: str, look: Look, cues: Iterable[Cue]) -> list[MappedPassage[Span]]:
    builder: PassageBuilder[Span] = PassageBuilder(name, look)
    line: list[Fragment[Span]] = []
    location, word_count, last_end = WHOLE_FILE, 0, 0.0

    def end_sentence() -> None:
        nonlocal line, word_count
        builder.add_line(line)
        builder.end_passage(location, "short")
        line, word_count = [], 0

    for cue in cues:
        if abs(cue.start - last_end) > _LONGEST_PAUSE or word_count >= _MOST_WORDS:
            end_sentence()
        last_end = cue.end
        for fragments, is_finished in _stretches(cue):
            if not word_count:
                line, location = [each for each in line if each.directive], cue.location
            line += fragments
            word_count += len("".join(fragment.text for fragment in fragments).split())
            if is_finished:
                end_sentence()
    end_sentence()
    return builder.build()


def _stretches(cue: Cue) -> Iterator[tuple[list[Fragment[Span]], bool]]:
    """The cue cut at its sentences' ends, with what isn't speech locked."""
    fragments = [*cue.fragments, Fragment(" ")]
    text = "".join(fragment.text for fragment in fragments)
    unspoken = {i for found in _NOT_SPEECH.finditer(text) for i in range(*found.span())}
    ends = {found.end() for found in _SENTENCE_END.finditer(text)}
    stretch: list[Fragment[Span]] = []
    if 0 in ends:
        yield [], True
    position = 0
    for fragment in fragments:
        if fragment.directive:
            stretch.append(fragment)
        labels, sentence = [], 0
        for index in range(position, position + len(fragment.text)):
            labels.append((sentence, index in unspoken))
            sentence += index + 1 in ends
        start = 0
        for (_, is_unspoken), members in groupby(labels):
            end = start + len(list(members))
            stretch.append(_part(fragment, start, end, is_unspoken))
            start = end
            if position + end in ends:
                yield stretch, True
                stretch = []
        position += len(fragment.text)
    yield stretch, False


def _part(whole: Fragment[Span], start: int, end: int, is_unspoken: bool) -> Fragment[Span]:
    target = whole.target
    if target and end - start < len(whole.text):
        is_verbatim = target.end - target.start == len(whole.text)
        target = Span(target.start + start, target.start + end) if is_verbatim else None
    text = whole.text[start:end].replace("\n", " ")
    return replace(whole, text=text, target=target, locked=whole.locked or is_unspoken)
