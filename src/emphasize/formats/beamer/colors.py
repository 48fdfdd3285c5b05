"""A deck's colours as RRGGBB: xcolor's, its own, and those of its text and background."""

import re

from emphasize.formats.beamer.nodes import plain_text
from emphasize.formats.beamer.stream import Stream
from emphasize.formats.beamer.syntax import ALERT, STRUCTURE, THEME_COLORS
from emphasize.formats.colors import parse_color, readable_highlight
from emphasize.formats.document import Palette
from emphasize.formats.formatting import Formatting

# Where xcolor's names differ from those of CSS.
_XCOLOR_NAMES = {
    "green": "00FF00",
    "lime": "BFFF00",
    "orange": "FF8000",
    "brown": "BF8040",
    "purple": "BF0040",
    "violet": "800080",
    "pink": "FFBFBF",
    "darkgray": "404040",
}
_DARK_THEME = re.compile(r"\b(?:albatross|owl)\b(?!.*snowy)|background *= *dark")
_THEME_COMMANDS = {"usetheme", "usecolortheme", "metroset"}


class DeckColors:
    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._named = dict(_XCOLOR_NAMES)
        self._normal = {"fg": "000000", "bg": "FFFFFF"}

    @property
    def palette(self) -> Palette:
        ink, background = self._normal["fg"], self._normal["bg"]
        return Palette(ink, background, THEME_COLORS[ALERT], readable_highlight(ink, background))

    def read_setting(self, command: str) -> bool:
        """Take the arguments of a command that defines or sets colours, if it is one."""
        if command in ("definecolor", "providecolor"):
            name, model, value = self._argument(), self._argument(), self._argument()
            self._define(name, self._rgb(model, value))
        elif command == "colorlet":
            name, value = self._argument(), self._argument()
            self._define(name, self._rgb("", value))
        elif command == "setbeamercolor":
            self._stream.take(lambda node: node.is_sign("*"))
            element, settings = self._argument(), self._argument()
            for key, value in re.findall(r"\b([fb]g) *=([^,]*)", settings):
                if element in ("normal text", "background canvas"):
                    self._normal[key] = self._rgb("", value) or self._normal[key]
        elif command in _THEME_COMMANDS:
            options = self._option()
            if _DARK_THEME.search(f"{self._argument()} {options}"):
                self._normal = {"fg": "FFFFFF", "bg": "000000"}
        else:
            return False
        return True

    def read_text_color(self) -> Formatting:
        """Take `[model]{colour}`. One from a theme or another file counts as the theme's."""
        model, value = self._option(), self._argument()
        if rgb := self._rgb(model, value):
            return Formatting(color=rgb)
        return theme_formatting(STRUCTURE if value.startswith("structure") else ALERT)

    def read_highlight(self) -> Formatting:
        return Formatting(highlight=self._rgb(self._option(), self._argument()))

    def _option(self) -> str:
        option = self._stream.delimited("[")
        return plain_text(option.children) if option else ""

    def _argument(self) -> str:
        return plain_text(self._stream.argument().children)

    def _define(self, name: str, rgb: str | None) -> None:
        if rgb:
            self._named[name] = rgb

    def _rgb(self, model: str, value: str) -> str | None:
        try:
            channels = _channels(model, value) if model else self._mixed(value)
            return bytes(round(255 * channel) for channel in channels).hex().upper()
        except (ValueError, OverflowError):
            return None

    def _mixed(self, expression: str) -> list[float]:
        """`red!30!blue` is 30% red and the rest blue; a last colour that is left out is white."""
        first, *rest = (part.strip() for part in expression.split("!"))
        mix = self._by_name(first)
        for percent, name in zip(rest[::2], [*rest[1::2], "white"], strict=False):
            share, other = float(percent) / 100, self._by_name(name)
            mix = [share * a + (1 - share) * b for a, b in zip(mix, other, strict=True)]
        return mix

    def _by_name(self, name: str) -> list[float]:
        return _channels("HTML", self._named.get(name) or parse_color(name) or "")


def theme_formatting(theme_color: str) -> Formatting:
    return Formatting(color=THEME_COLORS[theme_color], theme_color=theme_color)


def _channels(model: str, value: str) -> list[float]:
    """Red, green and blue from 0 to 1. Raises ValueError for a wrong value or another model."""
    numbers = bytes.fromhex(value) if model == "HTML" else map(float, value.split(","))
    match model, list(numbers):
        case "HTML" | "RGB", [red, green, blue]:
            return [red / 255, green / 255, blue / 255]
        case "rgb", [red, green, blue]:
            return [red, green, blue]
        case "gray", [level]:
            return [level] * 3
        case "cmyk", [cyan, magenta, yellow, black]:
            return [1 - min(1, ink + black) for ink in (cyan, magenta, yellow)]
    raise ValueError(model)
