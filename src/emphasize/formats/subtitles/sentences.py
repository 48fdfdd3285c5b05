"""How cues become sentences. The same for every subtitle format, and for transcripts."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from emphasize.formats.document import Look
from emphasize.formats.mapping import MappedPassage
from emphasize.formats.notices import WHOLE_FILE
from emphasize.formats.passages import Fragment, PassageBuilder
from emphasize.formats.subtitles.cues import Cue, Fragments, Showings, cut, text_of, with_locked
from emphasize.formats.subtitles.speech import COMMON_WORDS, unspoken_spans

SENTENCE_END = re.compile(
    r"""(?<!\b[A-Z]) (?<!\b(?:Mr|Ms|Dr|St|vs)) (?<!\bMrs) (?<!\bProf) (?<!\b\w\.\w) (?<!\.\.)
      [.!?] ["'”’)\]]*+ \s
    | (?m:^) (?= -\s | >> )""",
    re.VERBOSE,
)
LONGEST_PAUSE = 2.5  # seconds
MOST_WORDS = 35  # ends a sentence in captions that have no punctuation


def sentences(
    name: str, look: Look, cues: Iterable[Cue], most_words: int = MOST_WORDS
) -> list[MappedPassage[Showings]]:
    builder: PassageBuilder[Showings] = PassageBuilder(name, look)
    line: list[Fragment[Showings]] = []
    location, word_count, last_end, speaker = WHOLE_FILE, 0, 0.0, ""

    def end_sentence() -> None:
        nonlocal line, word_count
        builder.add_line(line)
        builder.end_passage(location, "short")
        line, word_count = [], 0

    for cue in cues:
        if word_count and (
            cue.speaker not in ("", speaker)
            or abs(cue.start - last_end) > LONGEST_PAUSE
            or word_count >= most_words
            or _opens_sentence(cue)
        ):
            end_sentence()
        last_end, speaker = cue.end, cue.speaker or speaker
        for fragments, is_finished in _stretches(cue):
            if not word_count:
                line, location = [each for each in line if each.directive], cue.location
            line += fragments
            word_count += len(text_of(fragments).split())
            if is_finished and word_count:
                end_sentence()
    end_sentence()
    return builder.build()


def _opens_sentence(cue: Cue) -> bool:
    """Where captions have no full stops, a capital on a word that is no name still tells."""
    first = re.match(r"\s*([A-Z][a-z]+)\b", cue.text)
    return first is not None and first[1].lower() in COMMON_WORDS


def _stretches(cue: Cue) -> Iterator[tuple[Fragments, bool]]:
    """The cue cut at its sentences' ends, with what isn't speech locked."""
    space = "" if cue.text.endswith("\n") else " "
    text = cue.text + space
    fragments = [
        replace(each, text=each.text.replace("\n", " ")) if "\n" in each.text else each
        for each in with_locked([*cue.fragments, Fragment(space)], unspoken_spans(text))
    ]
    *finished, rest = cut(fragments, [found.end() for found in SENTENCE_END.finditer(text)])
    yield from ((stretch, True) for stretch in finished)
    yield rest, False
