"""What the tags in SubRip and WebVTT cues do to their text."""

import re
from dataclasses import replace

from emphasize.base import limits
from emphasize.base.types import Span
from emphasize.formats.colors import parse_color
from emphasize.formats.formatting import PLAIN, Formatting
from emphasize.formats.source import TagPair
from emphasize.formats.subtitles.style_sheet import StyleSheet

TOKEN = re.compile(r"<(/?)([a-zA-Z]+|(?=\d))([^\s<>]*+)([^<>]*+)>|\{[^{}]*\}|\\[Nnh]")
_FONT_COLOR = re.compile(r"""\scolor\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.IGNORECASE)
_BRACED_SWITCH = re.compile(r"\{\\?(/?)([biu])([01]?)\}")
_SWITCHES = {
    **dict.fromkeys(("b", "strong"), Formatting(bold=True)),
    **dict.fromkeys(("i", "em"), Formatting(italic=True)),
    "u": Formatting(underline=True),
}


class CueTags:
    """Follows a file's tags, which may close in any order or never, and pairs them up."""

    def __init__(self, source: str, sheet: StyleSheet | None = None) -> None:
        self._source, self._sheet = source, sheet or StyleSheet()
        self._open: list[tuple[str, TagPair]] = []  # innermost last
        self.pairs: list[TagPair] = []
        self.voice = ""  # the cue's first
        self.formatting, self.inherited = PLAIN, self._sheet.base

    def take(self, token: re.Match[str]) -> None:
        name, is_closing, span = (token[2] or "").lower(), bool(token[1]), Span(*token.span())
        if switch := _BRACED_SWITCH.fullmatch(token[0]):
            name, is_closing = switch[2], bool(switch[1]) or switch[3] == "0"
        if is_closing:
            depths = [depth for depth, (each, _) in enumerate(self._open) if each == name]
            if depths:
                self.pairs.append(replace(self._open.pop(depths[-1])[1], closing=span))
        elif name == "v":  # a speaker's look is the base of all that they say
            voice = token[4].strip()
            self.voice = self.voice or voice
            formatting = self._sheet.formatting(name, token[3].split(".")[1:], voice)
            self.inherited = formatting.over(self._sheet.base)
        elif name:
            formatting, rest = self._meaning(name, token)
            remainder = ("", "") if rest.lower() == f"<{name}>" else (rest, f"</{name}>")
            self._open.append((name, TagPair(formatting, span, span, remainder)))
            limits.enforce(len(self._open), limits.NESTING, self._source, "nested tags")
        self.formatting = PLAIN
        for _, pair in self._open:
            self.formatting = pair.formatting.over(self.formatting)

    def end_cue(self, index: int) -> None:
        self.pairs += [replace(pair, closing=Span(index, index)) for _, pair in self._open]
        self._open, self.voice = [], ""
        self.formatting, self.inherited = PLAIN, self._sheet.base

    def _meaning(self, name: str, token: re.Match[str]) -> tuple[Formatting, str]:
        """An opening tag's formatting, and the tag without it."""
        if name == "font" and (color := _FONT_COLOR.search(token[0])):
            rgb = parse_color(color[1] or color[2] or color[3] or "")
            return Formatting(color=rgb), token[0].replace(color[0], "")
        classes = (token[3] or "").split(".")[1:]
        formatting = self._sheet.formatting(name, classes)
        if name in _SWITCHES:
            # What a rule adds to every such tag is part of that style, not emphasis of its own.
            return (formatting if classes else PLAIN).over(_SWITCHES[name]), f"<{name}>"
        plain = self._sheet.formatting(name, [])
        others = [each for each in classes if self._sheet.formatting(name, [each]) == plain]
        return formatting, f"<{'.'.join([name, *others])}{token[4]}>"
