"""Character formatting, and what it means: emphasis already there, or none to be shown."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from emphasize.base.types import Style
from emphasize.formats.mapping import Target
from emphasize.formats.passages import Fragment

_MONOSPACE = re.compile(r"courier|consol|menlo|monaco|\bmono\b|\bcode\b|typewriter", re.IGNORECASE)


class Appearance(NamedTuple):
    """None stands for "not set here". The first five are named as the styles are."""

    bold: bool | None = None
    italic: bool | None = None
    underline: bool | None = None
    color: str | None = None
    highlight: bool | None = None
    font: str | None = None
    points: float | None = None


def layered(layers: Iterable[Appearance]) -> Appearance:
    """Each property from the first layer that sets it."""
    columns: Iterable[tuple[Any, ...]] = zip(*layers, Appearance(), strict=True)
    return Appearance._make(next((v for v in column if v is not None), None) for column in columns)


@dataclass(frozen=True, slots=True)
class Run(Generic[Target]):
    text: str
    target: Target | None = None
    own: Appearance = Appearance()  # noqa: RUF009 (immutable)
    inherited: Appearance = Appearance()  # noqa: RUF009
    locked: bool = False


def to_fragments(
    runs: Sequence[Run[Target]], style: Style, color: str | None
) -> list[Fragment[Target]]:
    """A paragraph's runs, judged for a look of this style and, for coloured text, this colour.

    The look itself always counts as emphasis, so that a second run sees the first one's work.
    Any other formatting counts only where it departs from most of the paragraph.
    """
    looks = [layered([run.own, run.inherited]) for run in runs]

    def shows_look(appearance: Appearance) -> bool:
        return (
            appearance.color == color if style == Style.COLOR else bool(getattr(appearance, style))
        )

    usual = {}
    for key in Style:
        weights: Counter[object] = Counter()
        for run, look in zip(runs, looks, strict=True):
            if not run.locked and not (key == style and shows_look(run.own)):
                weights[getattr(look, key) or None] += len("".join(run.text.split()))
        # Ties go by name, not by order, which splitting runs could change.
        usual[key] = max(weights, key=lambda v: (weights[v], str(v)), default=None)
    fragments = []
    for run, look in zip(runs, looks, strict=True):
        is_code = bool(look.font and _MONOSPACE.search(look.font))
        would_not_show = shows_look(look) and not shows_look(run.own)
        stands_out = any(
            getattr(run.own, key) and getattr(look, key) != usual[key] for key in Style
        )
        emphasized = shows_look(run.own) or stands_out
        fragments.append(
            Fragment(run.text, run.target, emphasized, run.locked or is_code or would_not_show)
        )
    return fragments
