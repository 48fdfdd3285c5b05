"""What the tags in SubRip and WebVTT cues do to their text."""

import re
from dataclasses import replace

from emphasize.base import limits
from emphasize.base.types import Span
from emphasize.formats.colors import parse_color
from emphasize.formats.formatting import PLAIN, Formatting
from emphasize.formats.source import TagPair

TOKEN = re.compile(r"<(/?)([a-zA-Z]+|(?=\d))[^<>]*>|\{[^{}]*\}|\\[Nnh]")
# The only colours that a WebVTT player knows without a style sheet.
VTT_COLORS = {
    "FFFFFF": "white",
    "00FF00": "lime",
    "00FFFF": "cyan",
    "FF0000": "red",
    "FFFF00": "yellow",
    "FF00FF": "magenta",
    "0000FF": "blue",
    "000000": "black",
}
_VTT_COLOR_CLASS = re.compile(rf"\.(bg_)?({'|'.join(VTT_COLORS.values())})\b")
_FONT_COLOR = re.compile(r"""\scolor\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.IGNORECASE)
_BRACED_SWITCH = re.compile(r"\{\\?(/?)([biu])([01]?)\}")
_SWITCHES = {
    **dict.fromkeys(("b", "strong"), Formatting(bold=True)),
    **dict.fromkeys(("i", "em"), Formatting(italic=True)),
    "u": Formatting(underline=True),
}


class CueTags:
    """Follows a file's tags, which may close in any order or never, and pairs them up."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._open: list[tuple[str, TagPair]] = []  # innermost last
        self.pairs: list[TagPair] = []

    @property
    def formatting(self) -> Formatting:
        formatting = PLAIN
        for _, pair in self._open:
            formatting = pair.formatting.over(formatting)
        return formatting

    def take(self, token: re.Match[str]) -> None:
        name, is_closing, span = (token[2] or "").lower(), bool(token[1]), Span(*token.span())
        if switch := _BRACED_SWITCH.fullmatch(token[0]):
            name, is_closing = switch[2], bool(switch[1]) or switch[3] == "0"
        if is_closing:
            depths = [depth for depth, (each, _) in enumerate(self._open) if each == name]
            if depths:
                self.pairs.append(replace(self._open.pop(depths[-1])[1], closing=span))
        elif name:
            formatting, rest = _meaning(name, token[0])
            remainder = ("", "") if rest.lower() == f"<{name}>" else (rest, f"</{name}>")
            self._open.append((name, TagPair(formatting, span, span, remainder)))
            limits.enforce(len(self._open), limits.NESTING, self._source, "nested tags")

    def end_cue(self, index: int) -> None:
        self.pairs += [replace(pair, closing=Span(index, index)) for _, pair in self._open]
        self._open = []


def _meaning(name: str, tag: str) -> tuple[Formatting, str]:
    """An opening tag's formatting, and the tag without it."""
    if name == "font" and (color := _FONT_COLOR.search(tag)):
        rgb = parse_color(color[1] or color[2] or color[3] or "")
        return Formatting(color=rgb), tag.replace(color[0], "")
    classes = {prefix: parse_color(color) for prefix, color in _VTT_COLOR_CLASS.findall(tag)}
    formatting = Formatting(color=classes.get(""), highlight=classes.get("bg_"))
    if name in _SWITCHES:
        return formatting.over(_SWITCHES[name]), f"<{name}>"
    return formatting, _VTT_COLOR_CLASS.sub("", tag)
