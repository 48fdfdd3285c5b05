"""The options that stand for Settings, added to a command by a decorator."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from emphasize.base.decoding import read_lines
from emphasize.base.types import Style
from emphasize.engine.settings import Settings, find_settings_file, read_settings


def _option(
    kind: Any, panel: str, explanation: str, *names: str, metavar: str | None = None
) -> Any:
    option = Option(
        *names, help=explanation, metavar=metavar, rich_help_panel=panel, show_default=False
    )
    return Annotated[kind | None, option]


_WORDS = "words or phrases, parted by commas, or a .txt file of them."
LOOK = {
    "style": _option(Style, "Emphasis", "How emphasis looks; bold unless given."),
    "color": _option(str, "Emphasis", "Hex like C00000, or a theme's accent1 to accent6."),
}
CHOICE = {
    "amount": _option(
        float, "Emphasis", "The most words marked in a passage, 0 to 1.", metavar="SHARE"
    ),
    "always": _option(list[str], "Emphasis", f"Always mark these {_WORDS}", metavar="WORDS"),
    "never": _option(list[str], "Emphasis", f"Never mark these {_WORDS}", metavar="WORDS"),
    "titles": _option(bool, "Emphasis", "Mark titles too.", "--titles/--no-titles"),
    "kind": _option(str, "Emphasis", "Inferred unless given.", metavar="slide|short"),
}
MODEL = {
    "model": _option(list[Path], "Model", "A model folder or run; repeat it for an ensemble."),
    "weighted": _option(bool, "Model", "Weigh an ensemble by validation scores.", "--weighted"),
    "threads": _option(int, "Model", "Passages to score at once."),
    "gpu": _option(bool, "Model", "Score on a GPU.", "--gpu"),
    "config": _option(
        Path, "Model", "A settings file to use instead of the nearest emphasize.toml."
    ),
}


@dataclass(frozen=True)
class Given:
    """The settings on the command line, which win over those in a file."""

    values: dict[str, Any]
    file: Path | None

    def at(self, folder: Path = Path(), **defaults: Any) -> Settings:
        """The settings for what lies in `folder`."""
        stored = read_settings(self.file or find_settings_file(folder))
        return Settings.of(**defaults | stored | self.values)

    def under(self, values: dict[str, Any]) -> "Given":
        """With `values` wherever the command line is silent."""
        return Given(values | self.values, self.file)


def with_settings(options: dict[str, Any]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command these options, which it receives together as its first argument."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(**arguments: Any) -> None:
            values = {name: arguments.pop(name) for name in options}
            file = values.pop("config")
            values = {name: value for name, value in values.items() if value not in (None, [])}
            for name in values.keys() & {"always", "never"}:
                values[name] = [entry for listed in values[name] for entry in _entries(listed)]
            Settings.of(**values)  # a wrong call fails before any work
            command(Given(values, file), **arguments)

        _, *own = inspect.signature(command).parameters.values()
        added = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
            for name, kind in options.items()
        ]
        run.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in [*own, *added]}
        return run

    return decorate


def _entries(listed: str) -> list[str]:
    lines = read_lines(Path(listed)) if listed.lower().endswith(".txt") else [listed]
    return [entry.strip() for line in lines for entry in line.split(",") if entry.strip()]
