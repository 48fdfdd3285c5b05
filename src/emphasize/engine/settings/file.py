"""Finding and reading `emphasize.toml`."""

import os
from pathlib import Path
from typing import Any

from emphasize.base.decoding import read_toml
from emphasize.base.errors import UsageError
from emphasize.engine.settings import Settings
from emphasize.engine.settings.values import as_tuple

SETTINGS_FILE = "emphasize.toml"
SETTINGS_FORMAT = 1


def find_settings_file(folder: Path) -> Path | None:
    """The nearest one in or above `folder`, else in or above the working folder."""
    starts = (Path(os.path.abspath(folder)), Path.cwd())
    files = (each / SETTINGS_FILE for start in starts for each in (start, *start.parents))
    return next((file for file in files if os.path.isfile(file)), None)


def read_settings(path: Path | None) -> dict[str, Any]:
    if path is None:
        return {}
    values = read_toml(path)
    version = values.pop("format", SETTINGS_FORMAT)
    if isinstance(version, int) and version > SETTINGS_FORMAT:
        raise UsageError(f"{path} has a format that this release doesn't know; upgrade emphasize.")
    if version != SETTINGS_FORMAT:
        raise UsageError(
            f"In {path}, `format` can't be {version!r}; "
            f"write the number without quotes: format = {SETTINGS_FORMAT}"
        )
    try:
        Settings.of(**values)
    except UsageError as error:
        raise UsageError(f"In {path}, {error}") from error
    return values | {"model": [path.parent / each for each in as_tuple(values.get("model", ()))]}
