"""The options that stand for Settings, added to a command by a decorator."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from emphasize.base.decoding import read_lines
from emphasize.engine.settings import SETTINGS, Group, Setting, Settings, settings_in
from emphasize.engine.settings.file import find_settings_file, read_settings
from emphasize.engine.settings.values import TERMS, split_terms


def _option(setting: Setting) -> Any:
    flag, values = f"--{setting.name}", setting.values
    option = Option(
        f"{flag}/--no-{setting.name}" if values.type is bool else flag,
        help=setting.help + (_TERMS_HELP if values is TERMS else ""),
        metavar="|".join(values.choices) or values.placeholder,
        rich_help_panel="Model" if setting.group == Group.MODEL else "Emphasis",
        show_default=False,
    )
    return Annotated[values.type | None, option]


def options_for(*groups: Group) -> dict[str, Any]:
    return {setting.name: _option(setting) for setting in settings_in(*groups)}


def options_named(*names: str) -> dict[str, Any]:
    return {name: _option(SETTINGS[name]) for name in names}


_TERMS_HELP = " Part them by commas, or name a .txt file of them."
_CONFIG = Option(
    help="A settings file to use instead of the nearest emphasize.toml.", rich_help_panel="Model"
)
LOOK = options_for(Group.LOOK)
CHOICE = options_for(Group.CHOICE) | options_named("titles")
FILE = options_for(Group.FILE)
MODEL = options_for(Group.MODEL)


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
    options = options | {"config": Annotated[Path | None, _CONFIG]}

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(**arguments: Any) -> None:
            values = {name: arguments.pop(name) for name in options}
            file = values.pop("config")
            values = {name: value for name, value in values.items() if value not in (None, [])}
            for name, value in values.items():
                if SETTINGS[name].values is TERMS:
                    values[name] = [term for listed in value for term in _terms(listed)]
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


def _terms(listed: str) -> list[str]:
    lines = read_lines(Path(listed)) if listed.lower().endswith(".txt") else [listed]
    return [term for line in lines for term in split_terms(line)]
