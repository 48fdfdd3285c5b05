"""Choosing the colour or highlight to write, so that it stands out and can be read."""

import colorsys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from emphasize.formats.colors import (
    GOOD_CONTRAST,
    LEAST_CONTRAST,
    TEXT_COLORS,
    are_alike,
    contrast,
    is_grey,
    readable_color,
    readable_highlight,
)
from emphasize.formats.office.appearance import BLACK, WHITE, Run, black_or_white_on
from emphasize.formats.office.geometry import VARIED

_FAIR_CONTRAST = 2.0  # an accent with less gives way to a colour from outside the theme
_SAME_HUE = 0.1  # of the colour wheel


class Color(NamedTuple):
    rgb: str
    accent: str | None = None  # its name in the theme, which is what gets written

    @property
    def name(self) -> str:
        return self.accent or self.rgb


@dataclass(frozen=True)
class ColorChooser:
    """For one slide or document. A backdrop is RRGGBB or VARIED."""

    background: str
    requested: Color | None = None
    accents: Mapping[str, str] = field(default_factory=dict)  # to be tried first

    def text_color(self, runs: Sequence[Run[Any]], backdrop: str) -> Color:
        """One colour for all these runs. Marking them doesn't change the answer."""
        if self.requested:
            return self.requested
        if inks := self.inks(runs, backdrop):
            return self._beside(commonest(inks), backdrop)
        # Marks may have replaced every trace of the ink. If so, find the colour that they have.
        guesses = (runs[0].inherited.color or BLACK, BLACK, WHITE)
        options = [self._beside(ink, backdrop) for ink in guesses]
        return next((each for each in options if each.rgb == runs[0].own.color), options[0])

    def highlight(self, ink: str, backdrop: str) -> Color:
        return self.requested or Color(readable_highlight(ink, self.likely_backdrop(ink, backdrop)))

    def ink(self, runs: Sequence[Run[Any]], backdrop: str) -> str:
        """The usual colour of these runs."""
        return commonest(self.inks(runs, backdrop) or [(runs[0].ink(backdrop), 1)])

    def likely_backdrop(self, ink: str, backdrop: str) -> str:
        """Where it isn't known, the text tells: its author could read it."""
        if backdrop != VARIED:
            return backdrop
        if self.background != VARIED and contrast(ink, self.background) >= GOOD_CONTRAST:
            return self.background
        return black_or_white_on(ink)

    def inks(self, runs: Sequence[Run[Any]], backdrop: str) -> list[tuple[str, int]]:
        """Each run's colour and length, but for colours that may be our own marks."""
        return [(run.ink(backdrop), len(run.text)) for run in runs if not self.may_be_mark(run)]

    def may_be_mark(self, run: Run[Any]) -> bool:
        """Whether its own colour is one that an earlier run might have written."""
        marks = (*TEXT_COLORS, self.requested.rgb) if self.requested else TEXT_COLORS
        return run.own.color in marks or run.own.theme_color in self.accents

    def _beside(self, ink: str, backdrop: str) -> Color:
        """The first accent that stands out from both, or else a colour of our own that does."""
        backdrop = self.likely_backdrop(ink, backdrop)

        plain_ink = black_or_white_on(backdrop)  # so that a deck's slides agree, whatever their ink

        def legibility(color: Color) -> float:
            on_backdrop, beside_ink = contrast(color.rgb, backdrop), contrast(color.rgb, plain_ink)
            return min(1, on_backdrop / GOOD_CONTRAST, beside_ink / LEAST_CONTRAST)

        usable = (
            Color(rgb, name)
            for name, rgb in self.accents.items()
            if contrast(rgb, backdrop) >= _FAIR_CONTRAST
            and not (is_grey(rgb) or _blends_with(rgb, ink))
        )
        others = [rgb for rgb in TEXT_COLORS if not _blends_with(rgb, ink)]
        fallback = Color(readable_color(backdrop, ink, others))
        return max(usable, key=legibility, default=fallback)


def _blends_with(rgb: str, ink: str) -> bool:
    """One blue among words in another goes unnoticed, unless it is much lighter or darker."""
    if is_grey(ink) or contrast(rgb, ink) >= _FAIR_CONTRAST:
        return are_alike(rgb, ink)
    first, second = (colorsys.rgb_to_hsv(*bytes.fromhex(each))[0] for each in (rgb, ink))
    return min((first - second) % 1, (second - first) % 1) < _SAME_HUE


def commonest(weighted: Iterable[tuple[str, int]]) -> str:
    totals: Counter[str] = Counter()
    for value, weight in weighted:
        totals[value] += weight
    return max(sorted(totals), key=totals.__getitem__)
