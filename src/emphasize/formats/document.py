"""What every file format offers: list passages, add or remove emphasis, give bytes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, BinaryIO, Protocol

from emphasize.base.errors import InputError, UsageError
from emphasize.base.types import Genre, Span, Style
from emphasize.formats.colors import DEFAULT_COLOR, DEFAULT_HIGHLIGHT
from emphasize.formats.notices import WHOLE_FILE, Location, Notice

Replaced = dict[str, Any]  # as JSON; formatting only, never the user's text


@dataclass(frozen=True, slots=True)
class Look:
    """How new emphasis is drawn. Without a colour, each format picks one that suits the style."""

    style: Style = Style.BOLD
    color: str | None = None  # "RRGGBB" in capitals, or "accent1" to "accent6"

    @classmethod
    def parse(cls, style: str, color: str | None = None) -> "Look":
        if style not in list(Style):
            raise UsageError(f"{style!r} is not a style; choose one of {', '.join(Style)}.")
        if color is None or re.fullmatch("accent[1-6]", color.lower()):
            return cls(Style(style), color and color.lower())
        digits = color.removeprefix("#").upper()
        if not re.fullmatch("([0-9A-F]{3}){1,2}", digits):
            raise UsageError(
                f"{color!r} is not a colour; give hex like C00000, or accent1 to accent6."
            )
        return cls(Style(style), digits if len(digits) == 6 else "".join(d * 2 for d in digits))

    @property
    def is_theme_color(self) -> bool:
        return self.color is not None and self.color.startswith("accent")

    def rgb(self, name: str) -> str:
        """The colour as RRGGBB, for the file called `name`, which has no theme."""
        if self.is_theme_color:
            raise InputError(
                f"{name} has no theme to take {self.color} from; give hex like C00000."
            )
        return self.color or (DEFAULT_HIGHLIGHT if self.style == Style.HIGHLIGHT else DEFAULT_COLOR)


@dataclass(frozen=True, slots=True)
class Emphasis:
    """A stretch of a passage in one style: found there, just placed, or to be removed."""

    span: Span
    style: Style
    color: str | None = None  # as in a Look; in a removal, None means any
    replaced: Replaced | None = None  # what placing it overwrote; only its own format can read this

    def to_dict(self) -> dict[str, Any]:
        known = {"color": self.color, "replaced": self.replaced}
        return {"start": self.span.start, "end": self.span.end, "style": self.style.value} | {
            key: value for key, value in known.items() if value is not None
        }

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Emphasis":
        """Raises KeyError, TypeError or ValueError if `stored` is damaged."""
        look = Look.parse(stored["style"], stored.get("color") and str(stored["color"]))
        replaced = dict(stored["replaced"]) if "replaced" in stored else None
        return cls(Span(int(stored["start"]), int(stored["end"])), look.style, look.color, replaced)


@dataclass(frozen=True, slots=True)
class ListItem:
    """A line that is an item of a list. Its marker is not in the text."""

    start: int
    level: int = 0
    numbered: bool = False


@dataclass(frozen=True, slots=True)
class Palette:
    """The colours of most of a passage, as RRGGBB, for drawing a likeness of it."""

    ink: str
    background: str
    color: str  # what the colour style writes here, whichever style the file was opened for
    highlight: str  # and what the highlight style writes


@dataclass(frozen=True, slots=True)
class DocumentPassage:
    """A slide, section or sentence as a reader sees it: a line a paragraph, and no markup.

    Adding emphasis changes nothing here but `emphasized` and `emphasis`, so a second run can add
    nothing.
    """

    text: str
    place: str  # for people: "slide 3", "line 40", "00:01:02"
    kind: Genre | None = None  # None: infer it from the text
    titles: tuple[Span, ...] = ()  # context; marked only on request
    locked: tuple[Span, ...] = ()  # context; never marked: links, code, text where it won't show
    emphasized: tuple[Span, ...] = ()  # uses up the budget: `emphasis`, and all that has the Look
    list_items: tuple[ListItem, ...] = ()
    location: Location = WHOLE_FILE  # `place`, for programs
    emphasis: tuple[Emphasis, ...] = ()  # what departs from its line, whatever the Look
    switched_off: tuple[Span, ...] = ()  # by `emphasize: off`; locked too
    palette: Palette | None = field(default=None, compare=False)  # if the format tells its colours


@dataclass(frozen=True, slots=True)
class Placement:
    """What became of one passage's spans."""

    placed: tuple[Span, ...] = ()  # as written, which may be less than was asked for
    dropped: tuple[Span, ...] = ()  # these could not be marked safely
    marks: tuple[Emphasis, ...] = ()  # `placed`, as `remove` needs them to take them back


@dataclass(frozen=True, slots=True)
class Removal:
    """What became of the emphasis that one passage was to lose."""

    removed: tuple[Emphasis, ...] = ()
    kept: tuple[Emphasis, ...] = ()  # not there, or not removable without changing something else


class Document(Protocol):
    """A file opened for one Look. It takes one `apply` or one `remove`; for both, open it anew."""

    @property
    def passages(self) -> Sequence[DocumentPassage]: ...

    @property
    def notices(self) -> Sequence[Notice]:
        """What reading skipped, and after `apply`, its warnings too."""
        ...

    def apply(self, spans: Sequence[Sequence[Span]]) -> list[Placement]:
        """Mark each passage's sorted, disjoint spans.

        Any span is safe to ask for: what lies on locked text or would damage the file is
        trimmed or dropped.
        """
        ...

    def remove(self, emphasis: Sequence[Sequence[Emphasis]]) -> list[Removal]:
        """Take these off each passage, whatever Look the file was opened for.

        A placement's `marks` undo it, and a passage's own `emphasis` clears it. Anything is safe
        to ask for.
        """
        ...

    def write(self, output: BinaryIO) -> None:
        """Verify that the text is unchanged, then write: the input's bytes if nothing is new."""
        ...
