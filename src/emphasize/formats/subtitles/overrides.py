"""What SubStation's override tags, such as {\\b1} and {\\r}, do to the text after them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from emphasize.base.types import Span, Style
from emphasize.formats.formatting import Formatting, Value
from emphasize.formats.source import TagPair
from emphasize.formats.subtitles.cues import formatting_with

SWITCHES = {Style.BOLD: "b", Style.ITALIC: "i", Style.UNDERLINE: "u"}

# A tag runs to the next backslash, but for those in the brackets of \t(...).
_TAG = re.compile(r"\\(?:[^\\(){}]*+\([^){}]*+\)?|[^\\{}]*+)")
_SETTING = re.compile(r"\\(?:([biup])\s*(\d{0,4})(?![a-z])|([13]?c)(?![a-z])\s*&?H?([\da-fA-F]*))")
_STYLES = {"c": Style.COLOR, "1c": Style.COLOR} | {tag: style for style, tag in SWITCHES.items()}
_KARAOKE = re.compile(r"\\(?:k[fo]?|K)\s*[\d.]")
_COLOR_ANIMATION = re.compile(r"\\t\s*\(.*\\1?c(?!lip)")


def color_tag(rgb: str) -> str:
    return rf"\c&H{rgb[4:]}{rgb[2:4]}{rgb[:2]}&"


def rgb_of(number: int) -> str:
    """SubStation's colours are AABBGGRR."""
    return (number & 0xFFFFFF).to_bytes(3, "little").hex().upper()


@dataclass(frozen=True, slots=True)
class _Setting:
    """A tag that is in force."""

    tag: Span
    value: Value | None  # None: back to the style's
    previous: Value | None  # what the text had before it, from a tag or from the style
    follows_other_tag: bool


class Overrides:
    """Follows one line's tags. Each lasts until the next of its kind; those two are a pair."""

    def __init__(self, source: str, style: Formatting, styles: Mapping[str, Formatting]) -> None:
        self._source, self._line_style, self._styles = source, style, styles
        self._style = style  # \r can name another
        self._settings: dict[Style, _Setting] = {}
        self._outline: str | None = None
        self.pairs: list[TagPair] = []
        self.is_drawing = self.is_color_animated = False
        self.syllable = 0  # counts karaoke tags

    @property
    def own(self) -> Formatting:
        by_tags = {style: setting.value for style, setting in self._settings.items()}
        by_reset = Formatting._make(
            None if new == old else new
            for new, old in zip(self._style, self._line_style, strict=True)
        )
        return formatting_with(by_tags).over(by_reset._replace(highlight=None))

    @property
    def inherited(self) -> Formatting:
        """The outline counts as what is behind the text."""
        return self._line_style._replace(highlight=self._outline or self._style.highlight)

    def closing_tag(self, style: Style) -> str:
        """The tag that would bring back the present look after a mark."""
        if (setting := self._settings.get(style)) and setting.value is not None:
            if style == Style.COLOR:
                return color_tag(str(setting.value))
            return self._source[setting.tag.start : setting.tag.end]
        if style != Style.COLOR:
            return rf"\{SWITCHES[style]}0"
        # Renderers may differ on which style a bare \c goes back to after \r has named one.
        color = self._style.color
        return color_tag(color) if color and color != self._line_style.color else r"\c"

    def take(self, block: Span) -> None:
        for tag in _TAG.finditer(self._source, block.start, block.end):
            if setting := _SETTING.match(tag[0]):
                span = Span(tag.start(), tag.start() + setting.end())
                if self._source.startswith("&", span.end):
                    span = Span(span.start, span.end + 1)
                self._take_setting(span, setting[1] or setting[3], setting[2] or setting[4])
            elif tag[0].startswith(r"\r"):
                self.end(tag.start())
                self._style = self._styles.get(tag[0][2:].strip(), self._line_style)
                self._outline, self.is_color_animated = None, False
            elif _KARAOKE.match(tag[0]):
                self.syllable += 1
            elif _COLOR_ANIMATION.match(tag[0]):
                self.is_color_animated = True

    def end(self, index: int) -> None:
        for style in list(self._settings):
            self._close(style, Span(index, index), None)

    def _take_setting(self, tag: Span, name: str, argument: str | None) -> None:
        if name == "p":
            self.is_drawing = bool(int(argument or 0))
            return
        value: Value | None = None
        if argument and name.endswith("c"):
            value = rgb_of(int(argument[-8:], 16))
        elif argument:
            value = int(argument) == 1 or int(argument) > 500  # \b also takes a weight
        if name == "3c":
            self._outline = str(value) if value else None
            return
        style = _STYLES[name]
        earlier = self._settings.get(style)
        previous = self._shown(style, earlier.value if earlier else None)
        follows_other_tag = previous not in (self._shown(style, None), self._shown(style, value))
        self._close(style, tag, value)
        self._settings[style] = _Setting(tag, value, previous, follows_other_tag)
        self.is_color_animated &= style != Style.COLOR

    def _close(self, style: Style, closing: Span, value: Value | None) -> None:
        setting = self._settings.pop(style, None)
        if not setting or not setting.value:
            return
        remainder = ("", "")
        if closing.start < closing.end and self._shown(style, value) != setting.previous:
            # The later tag still has work to do, and the earlier may be what ends another colour.
            closing = Span(closing.start, closing.start)
            remainder = (rf"\{SWITCHES.get(style, 'c')}" if setting.follows_other_tag else "", "")
        formatting = formatting_with({style: setting.value})
        self.pairs.append(TagPair(formatting, setting.tag, closing, remainder))

    def _shown(self, style: Style, value: Value | None) -> Value:
        """What a tag with this value gives the text."""
        return (getattr(self._style, style) or False) if value is None else value
