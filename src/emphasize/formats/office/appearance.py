"""Runs and paragraphs as the three readers give them, whatever XML they came from."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from emphasize.formats.colors import contrast
from emphasize.formats.directives import Directive
from emphasize.formats.formatting import Formatting
from emphasize.formats.office.geometry import VARIED, TextFrame

Node = TypeVar("Node")  # a format's handle on some text in its XML

WHITE, BLACK = "FFFFFF", "000000"

_MONOSPACE = re.compile(r"courier|consol|menlo|monaco|\bmono\b|\bcode\b|typewriter", re.IGNORECASE)
_BOLD_FACE = re.compile(
    r"(?i:\b(semi|demi|extra|ultra)?bold\b)|Bold(?![a-z])|.(Black|Heavy|Demi|Bd)\b"
)
_ITALIC_FACE = re.compile("italic|oblique", re.IGNORECASE)


class Appearance(NamedTuple):
    """None stands for "not set here". The first six are a Formatting's."""

    bold: bool | None = None
    italic: bool | None = None
    underline: bool | None = None
    color: str | None = None  # "" is automatic: black or white, as suits the backdrop
    highlight: str | None = None
    theme_color: str | None = None  # "" if `color` is set and is no plain accent
    font: str | None = None
    points: float | None = None
    hidden: bool | None = None


def layered(layers: Iterable[Appearance]) -> Appearance:
    """Each property from the first layer that sets it."""
    columns: Iterable[tuple[Any, ...]] = zip(*layers, Appearance(), strict=True)
    return Appearance._make(next((v for v in column if v is not None), None) for column in columns)


def black_or_white_on(color: str) -> str:
    return max(BLACK, WHITE, key=lambda other: contrast(other, color))


@dataclass(frozen=True, eq=False)
class Run(Generic[Node]):
    text: str
    node: Node | None = None
    own: Appearance = Appearance()  # noqa: RUF009 (immutable)
    inherited: Appearance = Appearance()  # noqa: RUF009
    locked: bool = False
    directive: Directive | None = None

    @cached_property
    def shown(self) -> Appearance:
        return layered([self.own, self.inherited])

    @property
    def is_monospace(self) -> bool:
        return bool(_MONOSPACE.search(self.shown.font or ""))

    @cached_property
    def typeface(self) -> Formatting:
        """What a name like "Open Sans Bold" gives, which no property can turn off."""
        font = self.shown.font or ""
        bold, italic = (bool(face.search(font)) or None for face in (_BOLD_FACE, _ITALIC_FACE))
        return Formatting(bold, italic)

    def formatting(self) -> tuple[Formatting, Formatting]:
        """Its own, and what it inherits."""
        own, inherited = (
            Formatting(*each[:5], each.theme_color or None) for each in (self.own, self.inherited)
        )
        if self.own.font and self.own.font != self.inherited.font:
            return self.typeface.over(own), inherited
        if self.typeface.bold:
            own = own._replace(bold=own.bold or None)
        if self.typeface.italic:
            own = own._replace(italic=own.italic or None)
        return own, self.typeface.over(inherited)

    def ink(self, backdrop: str) -> str:
        return self.shown.color or (BLACK if backdrop == VARIED else black_or_white_on(backdrop))


@dataclass(eq=False)
class Paragraph(Generic[Node]):
    runs: list[Run[Node]]
    backdrop: str  # RRGGBB or VARIED
    frame: TextFrame | None = None
    is_title: bool = False
    list_level: int | None = None
    numbered: bool = False

    @cached_property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    @cached_property
    def filled_runs(self) -> list[Run[Node]]:
        return [run for run in self.runs if run.text.strip()]

    @cached_property
    def points(self) -> float:
        """The size of its largest type; 0 if it is blank."""
        return max((run.shown.points or 0 for run in self.filled_runs), default=0)

    @cached_property
    def word_count(self) -> int:
        return len(self.text.split())

    @property
    def is_bold(self) -> bool:
        return all(run.shown.bold or run.typeface.bold for run in self.filled_runs)
