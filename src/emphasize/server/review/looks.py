"""Which styles a file can take, and the colours that each would write, found by trying them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import cache, lru_cache
from typing import Any
from zipfile import is_zipfile

from emphasize.base.errors import EmphasizeError
from emphasize.base.types import Span, Style
from emphasize.base.words import find_words
from emphasize.engine.editing.source import Source
from emphasize.engine.editing.styles import open_styled
from emphasize.engine.settings import MATCH, Settings
from emphasize.formats.document import DocumentPassage, Look
from emphasize.server.review.wording import cause_only

COLORED = (Style.COLOR, Style.HIGHLIGHT)
_UNNAMED_COLOR = "123456"
_DOCUMENTS_KEPT = 2
_TRANSCRIPT = ".json"


class LookTrials:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._open = lru_cache(_DOCUMENTS_KEPT)(source.open)
        self.passages = cache(self._passages)
        self.written_colors = cache(self._written_colors)
        self._plain = self.passages(Look())
        self._is_zipped = is_zipfile(source.path)

    def describe_styles(self, color: str | None) -> dict[str, dict[str, Any]]:
        """For each style, the look that the command line would write, or why there is none."""
        _, matching = open_styled(self._open, Settings(style=MATCH))
        looks = {style.value: Look(style, color if style in COLORED else None) for style in Style}
        return {name: self._describe(look) for name, look in (looks | {MATCH: matching}).items()}

    def _describe(self, look: Look) -> dict[str, Any]:
        if self._source.suffix == _TRANSCRIPT and look.style != Style.BOLD:
            return {"refusal": "A transcript only flags its words; captions give them a style."}
        described: dict[str, Any] = {"look": asdict(look)}
        try:
            self._try(look)
        except EmphasizeError as error:
            refusal = {"refusal": cause_only(str(error))}
            return self._describe(Look(look.style)) if look.color else refusal
        if look.style in COLORED:
            described["colors"] = self.written_colors(look)
            with suppress(EmphasizeError):
                self._try(Look(look.style, _UNNAMED_COLOR))
                described["takesAnyColor"] = True
        return described

    def _try(self, look: Look) -> Sequence[DocumentPassage]:
        """Office files, which are the slowest to read, take any look but perhaps a theme's."""
        return self._plain if self._is_zipped and not look.is_theme_color else self.passages(look)

    def _passages(self, look: Look) -> Sequence[DocumentPassage]:
        return self._open(look).passages

    def _written_colors(self, look: Look) -> list[str]:
        """For each passage, as RRGGBB."""
        if look.color and not look.is_theme_color:
            return [look.color] * len(self._plain)
        colors = [each.palette and getattr(each.palette, look.style) for each in self._try(look)]
        if not any(colors):
            placements = self._source.open(look).apply(list(map(_longest_word, self._plain)))
            colors = [each.marks[0].color if each.marks else None for each in placements]
        usual = next(filter(None, colors), None) or usual_color(look)
        return [color or usual for color in colors]


def usual_color(look: Look) -> str:
    """What a file with no colours of its own gets."""
    return (Look(look.style) if look.is_theme_color else look).rgb("")


def _longest_word(passage: DocumentPassage) -> list[Span]:
    return sorted(find_words(passage.text), key=lambda word: word.end - word.start)[-1:]
