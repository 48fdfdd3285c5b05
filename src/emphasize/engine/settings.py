"""Everything that a user can set, from arguments or from `emphasize.toml`."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from emphasize.base.decoding import read_toml
from emphasize.base.errors import UsageError
from emphasize.base.types import KINDS, Kind
from emphasize.formats.document import Look

SETTINGS_FILE = "emphasize.toml"
SETTINGS_FORMAT = 1

AnyPath = str | os.PathLike[str]


@dataclass(frozen=True)
class Settings:
    style: str = "bold"
    color: str | None = None
    amount: float | None = None
    always: tuple[str, ...] = ()
    never: tuple[str, ...] = ()
    titles: bool = False
    kind: Kind | None = None
    model: tuple[Path, ...] = ()
    weighted: bool = False
    threads: int | None = None
    gpu: bool = False

    @classmethod
    def of(cls, **values: Any) -> "Settings":
        """Checked settings. A list may be given as one value, and None leaves the default."""
        values = {key: value for key, value in values.items() if value is not None}
        known = [field.name for field in fields(cls)]
        for key, value in values.items():
            if key not in known:
                raise UsageError(f"`{key}` is not a setting; choose from {', '.join(known)}.")
            if key in ("always", "never", "model"):
                value = values[key] = _listed(value)
            wanted, is_right = _RULES[key]
            if not is_right(value):
                raise UsageError(f"`{key}` can't be {value!r}; give {wanted}.")
        # Absolute, since a worker may run in another folder.
        values["model"] = tuple(Path(path).absolute() for path in values.get("model", ()))
        settings = cls(**values)
        Look.parse(settings.style, settings.color)
        return settings

    @property
    def look(self) -> Look:
        return Look.parse(self.style, self.color)


def _listed(value: object) -> tuple[object, ...]:
    return tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


_RULES: dict[str, tuple[str, Any]] = {
    **dict.fromkeys(("style", "color"), ("its name as text", lambda value: isinstance(value, str))),
    **dict.fromkeys(
        ("titles", "weighted", "gpu"), ("true or false", lambda v: isinstance(v, bool))
    ),
    **dict.fromkeys(("always", "never"), ("words", lambda v: all(isinstance(x, str) for x in v))),
    "model": ("folders", lambda paths: all(isinstance(path, str | os.PathLike) for path in paths)),
    "amount": ("a share from 0 to 1", lambda value: _is_number(value) and 0 <= value <= 1),
    "kind": ("slide or short", lambda value: value in KINDS),
    "threads": ("a whole number from 1 up", lambda value: type(value) is int and value > 0),
}


def find_settings_file(folder: Path) -> Path | None:
    """The nearest one in or above `folder`, else in or above the working folder."""
    starts = (Path(os.path.abspath(folder)), Path.cwd())
    files = (each / SETTINGS_FILE for start in starts for each in (start, *start.parents))
    return next((file for file in files if os.path.isfile(file)), None)


def read_settings(path: Path | None) -> dict[str, Any]:
    if path is None:
        return {}
    values = read_toml(path)
    if values.pop("format", SETTINGS_FORMAT) != SETTINGS_FORMAT:
        raise UsageError(f"{path} has a format that this release doesn't know; upgrade emphasize.")
    try:
        Settings.of(**values)
    except UsageError as error:
        raise UsageError(f"In {path}, {error}") from error
    return values | {
        "model": [path.parent / str(each) for each in _listed(values.get("model", ()))]
    }
