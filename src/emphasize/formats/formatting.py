"""The one rule for every format: emphasis is what departs from its surroundings.

The surroundings are the line: a paragraph, a list item, or a sentence of subtitles. A value is the
line's base styling if most of the line has it and next to none of the line is plain.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from emphasize.base.types import Style
from emphasize.formats.colors import are_alike, is_grey
from emphasize.formats.document import Look

_LEAST_PLAIN_SHARE = 0.1  # of a line's letters, for formatting to stand out from them
_PAGE_COLORS = ("FFFFFF", "000000")  # behind text, these are a backdrop and no highlight

Value = bool | str


class Formatting(NamedTuple):
    """None stands for "not set here"; False or "" turns off what is inherited."""

    bold: bool | None = None
    italic: bool | None = None
    underline: bool | None = None
    color: str | None = None  # RRGGBB
    highlight: str | None = None  # RRGGBB
    theme_color: str | None = None  # "accent1" to "accent6", if `color` came from there

    def over(self, outer: "Formatting") -> "Formatting":
        """This, with what it doesn't set taken from `outer`."""
        merged = Formatting._make(b if a is None else a for a, b in zip(self, outer, strict=True))
        return merged if self.color is None else merged._replace(theme_color=self.theme_color)

    def striking(self) -> dict[Style, Value]:
        """What could be emphasis. Grey, black and white text is only ever ordinary."""
        values: dict[Style, Value] = {s: value for s in Style if (value := getattr(self, s))}
        if self.color and is_grey(self.color):
            del values[Style.COLOR]
        if self.highlight in _PAGE_COLORS:
            del values[Style.HIGHLIGHT]
        return values

    def shows(self, look: Look) -> bool:
        """Whether adding the look would make no difference that a reader could rely on."""
        if look.style == Style.COLOR:
            is_known = not look.is_theme_color
            return bool(
                is_known and self.color and look.color and are_alike(self.color, look.color)
            )
        is_same_backdrop = look.color is not None and self.highlight == look.color
        return look.style in self.striking() or (look.style == Style.HIGHLIGHT and is_same_backdrop)


PLAIN = Formatting()


class FormattedText(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def locked(self) -> bool: ...
    @property
    def own(self) -> Formatting: ...
    @property
    def inherited(self) -> Formatting: ...


@dataclass(frozen=True, slots=True)
class Verdict:
    """What some text's formatting means in its line."""

    departures: tuple[Look, ...] = ()  # its emphasis, whatever look was asked for
    has_look: bool = False  # directly, so it may be an earlier run's work
    would_not_show: bool = False


def judge_line(line: Sequence[FormattedText], look: Look) -> list[Verdict]:
    """A verdict for each part of a line. `look.color` is RRGGBB.

    Marking never makes other text markable, so a second run adds nothing: text that has the look
    counts as such even when it fills the line, and no other value's share of the line can grow.
    """
    if all(part.own == part.inherited == PLAIN for part in line):
        return [Verdict()] * len(line)
    additions = [_additions(part) for part in line]
    weights = [0 if part.locked else sum(map(str.isalnum, part.text)) for part in line]
    base, is_crowded = {}, False
    for style in Style:
        shares: Counter[Value | None] = Counter()
        for added, weight in zip(additions, weights, strict=True):
            shares[added.get(style)] += weight
        ((commonest, count),) = shares.most_common(1)
        if commonest is None or count <= shares.total() / 2:
            continue
        if shares[None] < _LEAST_PLAIN_SHARE * shares.total():
            base[style] = commonest
        elif style == look.style == Style.COLOR:
            # Colouring the little that is plain would turn the author's colour into the base.
            is_crowded = not Formatting(color=str(commonest)).shows(look)
    verdicts = []
    for part, added in zip(line, additions, strict=True):
        departures = tuple(
            Look(style, _color(part.own, style))
            for style, value in added.items()
            if not _is_same(value, base.get(style))
        )
        has_look = part.own.shows(look)
        is_futile = part.own.over(part.inherited).shows(look) or (is_crowded and not departures)
        verdicts.append(Verdict(departures, has_look, is_futile and not has_look))
    return verdicts


def _additions(part: FormattedText) -> dict[Style, Value]:
    """What the text's own formatting adds to what it inherits."""
    own = part.own.striking().items()
    return {s: value for s, value in own if not _is_same(value, getattr(part.inherited, s))}


def _is_same(first: Value, second: Value | None) -> bool:
    if isinstance(first, str) and isinstance(second, str) and second:
        return are_alike(first, second)
    return first == second


def _color(formatting: Formatting, style: Style) -> str | None:
    if style == Style.COLOR:
        return formatting.theme_color or formatting.color
    return formatting.highlight if style == Style.HIGHLIGHT else None
