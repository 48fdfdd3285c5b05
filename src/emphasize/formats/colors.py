"""Colours as RRGGBB: reading them, comparing them, and choosing one that can be read."""

import math
import re
from collections.abc import Sequence

import webcolors

DEFAULT_COLOR = "C00000"
DEFAULT_HIGHLIGHT = "FFFF00"
TEXT_COLORS = (DEFAULT_COLOR, "FFFF00", "00FFFF", "0050C8", "FF8A80")  # in order of preference
HIGHLIGHTS = (DEFAULT_HIGHLIGHT, "7A5C00")

# WCAG contrast ratios
LEAST_CONTRAST = 1.5  # below this, text all but vanishes
GOOD_CONTRAST = 3.0  # enough for large text

_ALIKE = 48  # distance between colours whose channels run from 0 to 255
_GREY_SPREAD = 24  # between a colour's highest and lowest channel
_RGB_FUNCTION = re.compile(r"rgba?\(\s*(\d{1,3})[\s,]+(\d{1,3})[\s,]+(\d{1,3})\s*([,/].*)?\)")
_TRANSPARENT = re.compile(r"[,/]\s*0(\.0*)?%?\s*")


def parse_color(spelling: str) -> str | None:
    """RRGGBB for a CSS or HTML colour (a name, hex or `rgb()`); None for any other, or none."""
    spelling = spelling.strip().lower()
    if found := _RGB_FUNCTION.fullmatch(spelling):
        if _TRANSPARENT.fullmatch(found[4] or ""):
            return None
        return bytes(min(255, int(channel)) for channel in found.groups()[:3]).hex().upper()
    try:
        if re.fullmatch("#?([0-9a-f]{3}){1,2}", spelling):
            return str(webcolors.normalize_hex("#" + spelling.removeprefix("#")))[1:].upper()
        return str(webcolors.name_to_hex(spelling))[1:].upper()
    except ValueError:
        return None


def contrast(first: str, second: str) -> float:
    """WCAG's ratio, from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def are_alike(first: str, second: str) -> bool:
    """Whether a word in one colour would go unnoticed among words in the other."""
    return math.dist(bytes.fromhex(first), bytes.fromhex(second)) < _ALIKE


def is_grey(rgb: str) -> bool:
    """Black and white included."""
    channels = bytes.fromhex(rgb)
    return max(channels) - min(channels) <= _GREY_SPREAD


def readable_color(background: str, ink: str, candidates: Sequence[str] = TEXT_COLORS) -> str:
    """The first that reads well on `background` and differs from `ink`, else the nearest to it."""
    return max(
        candidates,
        key=lambda rgb: (not are_alike(rgb, ink), min(contrast(rgb, background), GOOD_CONTRAST)),
    )


def readable_highlight(
    ink: str, background: str | None = None, candidates: Sequence[str] = HIGHLIGHTS
) -> str:
    """The first on which `ink` reads well and that shows on `background`, else the nearest."""
    return max(
        candidates,
        key=lambda rgb: (
            min(contrast(rgb, ink), GOOD_CONTRAST),
            background is None or not are_alike(rgb, background),
        ),
    )


def _luminance(rgb: str) -> float:
    channels = (channel / 255 for channel in bytes.fromhex(rgb))
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return float(sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True)))
