"""An Office theme, and DrawingML's colours and fills as RRGGBB."""

import colorsys
import re
from collections.abc import Sequence

from emphasize.formats.colors import parse_color
from emphasize.formats.office.geometry import NO_FILL, VARIED
from emphasize.formats.office.xml import (
    Element,
    attribute,
    children,
    descendants,
    find,
    fraction,
    name_of,
    number,
)

ACCENTS = tuple(f"accent{index}" for index in range(1, 7))
FILLS = ("noFill", "gradFill", "blipFill", "pattFill", "grpFill", "solidFill")

_COLORS = ("srgbClr", "schemeClr", "sysClr", "prstClr", "scrgbClr", "hslClr")
_ALIASES = {"bg1": "lt1", "tx1": "dk1", "bg2": "lt2", "tx2": "dk2"}
_SYSTEM = {"window": "white", "windowText": "black"}
_ABBREVIATIONS = {"dk": "dark", "lt": "light", "med": "medium"}  # in names that are otherwise CSS's
_GAMMA = 2.2
_OPAQUE = 0.8


class Theme:
    def __init__(self, root: Element | None, color_map: Element | None = None) -> None:
        self._names = _ALIASES | ({} if color_map is None else dict(color_map.items()))
        self._fonts = next(descendants(root, "fontScheme"), None)
        self._scheme: dict[str, str | None] = {}
        for slot in children(next(descendants(root, "clrScheme"), None), "*"):
            self._scheme[name_of(slot)] = self.color_in(slot)
        self.accents = {name: rgb for name in ACCENTS if (rgb := self.named(name))}

    def named(self, name: str) -> str | None:
        return self._scheme.get(self._names.get(name, name))

    def font(self, is_major: bool) -> str | None:
        kind = "majorFont" if is_major else "minorFont"
        return attribute(find(self._fonts, kind, "latin"), "typeface")

    def color_in(self, parent: Element | None) -> str | None:
        """The colour that `parent` holds, such as a solid fill's."""
        color = next(children(parent, *_COLORS), None)
        if color is None or (channels := self._channels(color)) is None:
            return None
        for change in children(color, "*"):
            amount = fraction(attribute(change, "val"))
            if amount is not None:
                channels = _transformed(channels, name_of(change), amount)
        return bytes(round(255 * _clamped(channel)) for channel in channels).hex().upper()

    def fill_in(self, parent: Element | None) -> str | None:
        """The fill among `parent`'s children, if it has one."""
        fill = next(children(parent, *FILLS), None)
        if fill is None:
            return None
        if name_of(fill) == "noFill" or opacity(fill) == 0:
            return NO_FILL
        is_plain = name_of(fill) == "solidFill" and opacity(fill) >= _OPAQUE
        return (is_plain and self.color_in(fill)) or VARIED

    def shape_fill(self, shape: Element | None) -> str | None:
        """From a shape's properties, or else from its style."""
        fill, reference = self.fill_in(find(shape, "spPr")), find(shape, "style", "fillRef")
        if fill is None and number(attribute(reference, "idx")):
            return self.color_in(reference) or VARIED
        return fill

    def _channels(self, color: Element) -> Sequence[float] | None:
        kind, value = name_of(color), attribute(color, "val") or ""
        if kind == "scrgbClr":
            return [_clamped(fraction(color.get(key)) or 0) ** (1 / _GAMMA) for key in "rgb"]
        if kind == "hslClr":
            lightness, saturation = (fraction(color.get(key)) or 0 for key in ("lum", "sat"))
            return colorsys.hls_to_rgb(
                number(color.get("hue")) / 60000 / 360, lightness, saturation
            )
        if kind == "prstClr":
            value = re.sub("^(dk|lt|med)(?=[A-Z])", lambda found: _ABBREVIATIONS[found[0]], value)
        spelling = color.get("lastClr") or _SYSTEM.get(value, value)
        rgb = self.named(value) if kind == "schemeClr" else parse_color(spelling)
        return [channel / 255 for channel in bytes.fromhex(rgb)] if rgb else None


def accent_in(fill: Element | None) -> str:
    """The accent that a solid fill names, unless it alters it."""
    color = find(fill, "schemeClr")
    name = attribute(color, "val") or ""
    return name if name in ACCENTS and find(color, "*") is None else ""


def opacity(fill: Element | None) -> float:
    alpha = fraction(attribute(find(fill, "*", "alpha"), "val"))
    return 1 if alpha is None else alpha


def _transformed(channels: Sequence[float], name: str, amount: float) -> Sequence[float]:
    channels = [_clamped(channel) for channel in channels]
    if name in ("tint", "shade"):  # towards white or black, in linear light
        share = _clamped(amount)
        added = 1 - share if name == "tint" else 0
        return [(channel**_GAMMA * share + added) ** (1 / _GAMMA) for channel in channels]
    if name in ("lumMod", "lumOff"):
        hue, lightness, saturation = colorsys.rgb_to_hls(*(round(c, 6) for c in channels))
        lightness = lightness * amount if name == "lumMod" else lightness + amount
        return colorsys.hls_to_rgb(hue, _clamped(lightness), saturation)
    return channels


def _clamped(value: float) -> float:
    return min(1, max(0, value))
