"""From a recipe's file to its tables: `extends`, grids of variants, and overrides."""

import tomllib
from collections.abc import Iterable
from functools import reduce
from itertools import product
from pathlib import Path
from typing import Any

from emphasize.base.decoding import read_toml
from emphasize.base.errors import InputError, UsageError

Tables = dict[str, Any]


def read_variants(path: Path, overrides: Iterable[str] = ()) -> dict[str, Tables]:
    """A file's recipes by variant name. A file without a grid has one, named "".

    Each `[[grid]]` is an axis whose keys name changes; a variant takes one from every axis.
    """
    tables = _read_extended(path, ())
    axes = tables.pop("grid", [])
    if not isinstance(axes, list) or not all(
        isinstance(axis, dict) and all(isinstance(value, dict) for value in axis.values())
        for axis in axes
    ):
        raise InputError(f"{path} has a `grid` that isn't a list of tables; write [[grid]].")
    changes = [_parse_override(override) for override in overrides]
    return {
        "-".join(choice): reduce(_merged, [*map(dict.get, axes, choice), *changes], tables)
        for choice in product(*axes)
    }


def _read_extended(path: Path, descendants: tuple[Path, ...]) -> Tables:
    if path.resolve() in descendants:
        raise InputError(f"{path} extends itself; remove one of the `extends` keys.")
    tables = read_toml(path)
    parent = tables.pop("extends", None)
    if parent is None:
        return tables
    inherited = _read_extended(path.parent / str(parent), (*descendants, path.resolve()))
    return _merged(inherited, tables)


def _parse_override(override: str) -> Tables:
    key, equals, value = override.partition("=")
    # A bare word needs no quotes, which a shell would take away.
    for spelling in (override, f"{key}='{value}'") if equals else ():
        try:
            return tomllib.loads(spelling)
        except tomllib.TOMLDecodeError:
            continue
    raise UsageError(f"{override!r} is not a setting; write it like training.epochs=3.")


def _merged(base: Tables, changes: Any) -> Tables:
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merged(base[key], value) if both_tables else value
    return merged
