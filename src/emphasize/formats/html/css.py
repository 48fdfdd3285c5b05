"""CSS declarations, and what they mean for the look of text."""

import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import tinycss2
from tinycss2 import color4

from emphasize.base.types import Style
from emphasize.formats.formatting import Formatting

Properties = Mapping[str, str]  # values by longhand name

PROPERTIES = {
    Style.BOLD: "font-weight",
    Style.ITALIC: "font-style",
    Style.UNDERLINE: "text-decoration-line",
    Style.COLOR: "color",
    Style.HIGHLIGHT: "background-color",
}
# Each longhand gets the whole value of its shorthand, and is searched for its own keywords.
_LONGHANDS = {
    "font": ("font-weight", "font-style", "font-family", "font-size"),
    "background": ("background-color", "background-image"),
    "text-decoration": ("text-decoration-line",),
    "all": ("display", "font-size", "font-family", "background-image", *PROPERTIES.values()),
}
_AS_THE_PARENT = ("inherit", "unset", "revert", "revert-layer")
_BOLD = re.compile(r"(?<!\S)(bold|bolder|[6-9]\d\d|1000)(?!\S)")
_ITALIC = re.compile(r"(?<!\S)(italic|oblique)(?!\S)")
_LEAST_OPACITY = 0.25  # a fainter colour hardly tints what is behind it


class Declaration(NamedTuple):
    name: str
    value: str
    is_important: bool = False


def declarations(nodes: Iterable[Any]) -> list[Declaration]:
    """The declarations among tinycss2's nodes, with shorthands expanded."""
    found = []
    for node in nodes:
        if node.type == "declaration":
            name = node.name if node.name.startswith("--") else node.lower_name
            with suppress(RecursionError):
                value = tinycss2.serialize(node.value).strip()
                names = _LONGHANDS.get(name, (name,))
                found += [Declaration(each, value, node.important) for each in names]
    return found


@lru_cache(maxsize=1024)
def inline_declarations(style: str) -> tuple[Declaration, ...]:
    """Those of a `style` attribute."""
    return tuple(declarations(tinycss2.parse_blocks_contents(style, skip_comments=True)))


def cascade(in_order: Iterable[Declaration]) -> dict[str, str]:
    """The winning values, given declarations from the weakest to the strongest."""
    return {each.name: each.value for each in sorted(in_order, key=lambda d: d.is_important)}


def formatting_of(properties: Properties) -> Formatting:
    def value(name: str) -> str | None:
        found = properties.get(name, "").lower()
        return None if not found or found in _AS_THE_PARENT or "var(" in found else found

    weight, slant = value("font-weight"), value("font-style")
    line = value("text-decoration-line")
    return Formatting(
        bold=None if weight is None else bool(_BOLD.search(weight)),
        italic=None if slant is None else bool(_ITALIC.search(slant)),
        # `none` can't take away the line that a parent draws.
        underline=True if line and "underline" in line else None,
        color=color_in(value("color") or ""),
        highlight=color_in(value("background-color") or ""),
    )


def without_properties(style: str, names: Collection[str]) -> str:
    """A `style` attribute less the declarations that set any of these longhands."""
    kept = []
    for node in tinycss2.parse_blocks_contents(style, skip_comments=True):
        longhands = [each.name for each in declarations([node])]
        # `font` sets the size and typeface too.
        if longhands and (node.lower_name == "font" or set(names).isdisjoint(longhands)):
            kept.append(node.serialize())
    return ";".join(kept)


@lru_cache(maxsize=1024)
def color_in(value: str) -> str | None:
    """The first visible colour in a value, as RRGGBB. A gradient counts as its first colour."""
    tokens = tinycss2.parse_component_value_list(value)
    for token in tokens:
        if token.type == "function" and token.lower_name.endswith("gradient"):
            tokens = token.arguments
    for token in tokens:
        # The library can't convert every colour space, and trips over some malformed colours.
        with suppress(NotImplementedError, ValueError, IndexError, OverflowError):
            color = color4.parse_color(token)
            if isinstance(color, color4.Color) and color.alpha >= _LEAST_OPACITY:
                channels = color.to("srgb").coordinates
                return bytes(round(255 * min(max(c, 0), 1)) for c in channels).hex().upper()
    return None
