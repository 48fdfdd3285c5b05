"""The kinds of value that a setting can take."""

import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from emphasize.formats.document import Look

# A comma parts terms, unless it groups the digits of a number, as in $250,000 or 2,50,000.
_TERM = re.compile(r"(?:(?<![^\W_])\d{1,3}(?:,\d{2,3})*,\d{3}(?!\d)|[^,])+")
_RANGE = re.compile(r"\s*(\d+)\s*(?:([-–])\s*(\d*)\s*)?")


@dataclass(frozen=True)
class Values:
    type: Any  # as a command line or a request gives it
    wanted: str  # completes "give ..." in an error
    parse: Callable[[Any], Any]  # gives the value to keep, or raises TypeError or ValueError
    placeholder: str | None = None  # stands for the value in --help
    choices: tuple[str, ...] = ()


def split_terms(listed: str) -> list[str]:
    return [term for part in _TERM.findall(listed) if (term := part.strip())]


def as_tuple(value: Any) -> tuple[Any, ...]:
    """A list, or one value that stands for a list of one."""
    return tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)


def one_of(*choices: str) -> Values:
    names = tuple(map(str, choices))
    wanted = " or ".join(filter(None, (", ".join(names[:-1]), names[-1])))
    return Values(str, wanted, _only(lambda value: value in names), choices=names)


def _only(is_right: Callable[[Any], object]) -> Callable[[Any], Any]:
    def parse(value: Any) -> Any:
        if not is_right(value):
            raise ValueError(value)
        return value

    return parse


def _ranges(value: Any) -> tuple[range, ...]:
    """From "3-9,12,20-", or from a list of numbers and such strings."""
    ranges = []
    for part in (part for item in as_tuple(value) for part in str(item).split(",")):
        first, dash, last = _only(bool)(_RANGE.fullmatch(part)).groups()
        stop = sys.maxsize if dash and not last else int(last or first) + 1
        ranges.append(range(int(first), stop))
    if not all(each and each.start > 0 for each in ranges):
        raise ValueError(value)
    return tuple(ranges)


_text = _only(lambda value: isinstance(value, str))

SWITCH = Values(bool, "true or false", _only(lambda value: isinstance(value, bool)))
COUNT = Values(int, "a whole number from 1 up", _only(lambda v: type(v) is int and v > 0))
SHARE = Values(
    float,
    "a share from 0 to 1",
    _only(lambda v: isinstance(v, int | float) and not isinstance(v, bool) and 0 <= v <= 1),
    "SHARE",
)
COLOR = Values(
    str,
    "a colour: hex like C00000, or accent1 to accent6",
    _only(lambda value: Look.parse("color", _text(value))),
)
TERMS = Values(
    list[str], "words or phrases", lambda value: tuple(map(_text, as_tuple(value))), "WORDS"
)
# Absolute, since a worker may run in another folder.
FOLDERS = Values(
    list[Path], "folders", lambda value: tuple(Path(path).absolute() for path in as_tuple(value))
)
RANGES = Values(str, "numbers from 1 and ranges, like 3-9,12", _ranges, "3-9,12")
