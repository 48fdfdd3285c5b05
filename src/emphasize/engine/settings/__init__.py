"""Everything that a user can set, defined once.

The command line's options, the keys of `emphasize.toml`, the HTTP fields and spaCy's config are
derived from the fields of `Settings`. `Emphasizer` spells its arguments out for editors and type
checkers, and a test holds them to these.
"""

# ruff: noqa: RUF009 (`_setting` is `field` with our metadata)

import os
from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto
from pathlib import Path
from typing import Any, Literal, get_args

from emphasize.base.errors import UsageError
from emphasize.base.types import GENRES, TASTES, Genre, Style, Taste
from emphasize.engine.settings.values import (
    COLOR,
    COUNT,
    FOLDERS,
    RANGES,
    SHARE,
    SWITCH,
    TERMS,
    Values,
    one_of,
)
from emphasize.formats.document import Look

AnyPath = str | os.PathLike[str]
Language = Literal["auto", "en"]
MATCH = "match"  # in place of a style: the one that the file's own emphasis has


class Group(Enum):
    """What a setting is about, which decides the commands and routes that take it."""

    LOOK = auto()  # how emphasis is drawn
    CHOICE = auto()  # which phrases of a passage get it
    FILE = auto()  # means something only for a whole file
    MODEL = auto()  # fixed once the model is loaded


@dataclass(frozen=True)
class Setting:
    name: str
    default: Any
    group: Group
    values: Values
    help: str


def _setting(default: Any, group: Group, values: Values, help: str) -> Any:
    return field(default=default, metadata={"group": group, "values": values, "help": help})


@dataclass(frozen=True)
class Settings:
    style: str = _setting(
        "bold",
        Group.LOOK,
        one_of(*Style, MATCH),
        "How emphasis looks: bold unless given; match follows the file's own emphasis.",
    )
    color: str | None = _setting(
        None, Group.LOOK, COLOR, "Hex like C00000, or a theme's accent1 to accent6."
    )
    taste: Taste = _setting(
        "presenter",
        Group.CHOICE,
        one_of(*TASTES),
        "Mark what a presenter would, the default, or what most readers would.",
    )
    amount: float | None = _setting(
        None, Group.CHOICE, SHARE, "The most words marked in a passage, as a share from 0 to 1."
    )
    always: tuple[str, ...] = _setting(
        (), Group.CHOICE, TERMS, "Words and phrases to mark wherever they stand."
    )
    never: tuple[str, ...] = _setting((), Group.CHOICE, TERMS, "Words and phrases to leave alone.")
    kind: Genre | None = _setting(
        None, Group.CHOICE, one_of(*GENRES), "The kind of passage; inferred unless given."
    )
    language: Language = _setting(
        "auto",
        Group.CHOICE,
        one_of(*get_args(Language)),
        "With en, all text is taken as English; auto leaves other languages alone.",
    )
    titles: bool = _setting(False, Group.FILE, SWITCH, "Include titles.")
    slides: tuple[range, ...] = _setting((), Group.FILE, RANGES, "Only these slides, like 3-9,12.")
    # None leaves it to the caller: the command line and the review page keep a history.
    history: bool | None = _setting(
        None, Group.FILE, SWITCH, "Record the marks, so that they can be taken back."
    )
    model: tuple[Path, ...] = _setting(
        (), Group.MODEL, FOLDERS, "A model folder or training run; several make an ensemble."
    )
    weighted: bool = _setting(False, Group.MODEL, SWITCH, "Weigh an ensemble by validation scores.")
    threads: int | None = _setting(None, Group.MODEL, COUNT, "Passages to score at once.")
    gpu: bool = _setting(False, Group.MODEL, SWITCH, "Score on a GPU.")

    @classmethod
    def of(cls, **given: Any) -> "Settings":
        """Checked settings. A list may be given as one value, and None leaves the default."""
        return cls().changed(**given)

    def changed(self, **changes: Any) -> "Settings":
        """A checked copy, with those of `changes` that aren't None."""
        return replace(self, **{k: _checked(k, v) for k, v in changes.items() if v is not None})

    @property
    def look(self) -> Look:
        """For `match`, the look of a file that has no emphasis of its own."""
        return Look.parse(Style.BOLD if self.style == MATCH else self.style, self.color)


SETTINGS = {
    each.name: Setting(each.name, each.default, **each.metadata) for each in fields(Settings)
}


def settings_in(*groups: Group) -> list[Setting]:
    return [setting for setting in SETTINGS.values() if setting.group in groups]


def _checked(key: str, value: Any) -> Any:
    if key not in SETTINGS:
        raise UsageError(f"`{key}` is not a setting; choose from {', '.join(SETTINGS)}.")
    values = SETTINGS[key].values
    try:
        return values.parse(value)
    except (TypeError, ValueError) as error:
        raise UsageError(f"`{key}` can't be {value!r}; give {values.wanted}.") from error
