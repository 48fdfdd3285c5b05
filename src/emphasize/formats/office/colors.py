"""An Office theme's colours as RRGGBB."""

import colorsys
import re

from emphasize.formats.office.xml import Element, children, find, name_of, number

_ALIASES = {"bg1": "lt1", "tx1": "dk1", "bg2": "lt2", "tx2": "dk2"}
_PRESETS = {"white": "FFFFFF", "black": "000000"}


class Palette:
    def __init__(self, theme: Element | None, color_map: Element | None) -> None:
        self._names = _ALIASES | ({} if color_map is None else dict(color_map.items()))
        self._scheme: dict[str, str | None] = {}
        for slot in children(find(theme, "themeElements", "clrScheme"), "*"):
            self._scheme[name_of(slot)] = self.inside(slot)

    def named(self, name: str) -> str | None:
        return self._scheme.get(self._names.get(name, name))

    def inside(self, parent: Element | None) -> str | None:
        """The colour that `parent` holds, such as a solid fill's."""
        color = next(children(parent, "srgbClr", "schemeClr", "sysClr", "prstClr"), None)
        if color is None:
            return None
        value = color.get("lastClr") or color.get("val", "")
        rgb = self.named(value) if name_of(color) == "schemeClr" else _PRESETS.get(value, value)
        if not rgb or not re.fullmatch("[0-9a-fA-F]{6}", rgb):
            return None
        changes = {
            name_of(change): number(change.get("val")) / 1e5 for change in children(color, "*")
        }
        if not changes.get("lumMod"):
            return rgb.upper()
        hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(rgb))
        lightness = min(1, max(0, lightness * changes["lumMod"] + changes.get("lumOff", 0)))
        return (
            bytes(round(255 * c) for c in colorsys.hls_to_rgb(hue, lightness, saturation))
            .hex()
            .upper()
        )


def _channels(rgb: str) -> list[float]:
    return [channel / 255 for channel in bytes.fromhex(rgb)]
