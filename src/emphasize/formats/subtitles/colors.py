"""The colour for subtitles, when the user names none."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence

from emphasize.base.types import Style
from emphasize.formats.colors import GOOD_CONTRAST, are_alike, contrast
from emphasize.formats.formatting import Formatting, Value
from emphasize.formats.subtitles.cues import Cue, Fragments

VIDEO_COLORS = ("FFFF00", "00FFFF", "00FF00", "FF00FF", "FF0000", "0000FF")  # best first
_CLEARLY_APART = 170  # distance between colours whose channels run from 0 to 255


def standing_out(
    style: Style,
    cues: Sequence[Cue],
    moving: Collection[tuple[Style, Value]],
    was_written: Callable[[str], bool],
) -> str:
    """A colour or highlight that is unlike those of the lines, and that can be read.

    `was_written` tells whether an earlier run may have used a colour. That one is used again, or
    else a line that it filled would be marked anew in another.
    """
    fixed = {getattr(each.inherited, style) for cue in cues for each in cue.fragments} - {None}
    fixed |= {value for each, value in moving if each == style}
    for rgb in reversed(VIDEO_COLORS):
        if was_written(rgb) and not any(are_alike(rgb, other) for other in fixed):
            return rgb
    of_lines = (_commonest(style, line) for cue in cues for line in cue.lines())
    taken = fixed | set(filter(None, of_lines))
    behind = backdrop(cues)

    def merit(rgb: str) -> tuple[float, float]:
        distances = (math.dist(bytes.fromhex(rgb), bytes.fromhex(other)) for other in taken)
        # A highlight brings its own colour of text.
        ratio = contrast(rgb, behind) if style == Style.COLOR else GOOD_CONTRAST
        return min(ratio, GOOD_CONTRAST), min((_CLEARLY_APART, *distances))

    return max(VIDEO_COLORS, key=merit)


def backdrop(cues: Iterable[Cue]) -> str:
    """The colour of the box or outline behind most of the text."""
    fragments = [fragment for cue in cues for fragment in cue.fragments]
    return _commonest(Style.HIGHLIGHT, fragments) or "000000"


def _commonest(style: Style, fragments: Fragments) -> str | None:
    lengths: Counter[tuple[Formatting, Formatting]] = Counter()
    for fragment in fragments:
        lengths[fragment.own, fragment.inherited] += len(fragment.text)
    colors: Counter[str | None] = Counter()
    for (own, inherited), length in lengths.items():
        colors[getattr(own, style) or getattr(inherited, style)] += length
    return max(colors, key=colors.__getitem__, default=None)
