"""The tags for a mark, such that it shows and moves nothing, whatever the page's rules say."""

import re
from functools import lru_cache

from emphasize.base.types import Style
from emphasize.formats.colors import (
    DEFAULT_HIGHLIGHT,
    GOOD_CONTRAST,
    LEAST_CONTRAST,
    are_alike,
    contrast,
    readable_color,
    readable_highlight,
)
from emphasize.formats.document import Look, Palette
from emphasize.formats.formatting import PLAIN
from emphasize.formats.html.appearance import Appearance
from emphasize.formats.html.css import Properties, cascade, formatting_of, inline_declarations
from emphasize.formats.html.tree import Element
from emphasize.formats.html_tags import ELEMENTS

# In a flex or grid container, each tag is a box of its own and loses the spaces around it. One
# wrapper around all of the text stands in for the anonymous box that the text had.
_RESET = "all:unset"
WRAPPER = (f'<span style="{_RESET}">', "</span>")

_HIGHLIGHTS = (DEFAULT_HIGHLIGHT, "7FFFD4")  # `<mark>` turns its text black
_DECLARATIONS = {
    Style.BOLD: "font-weight:bold",
    Style.ITALIC: "font-style:italic",
    Style.UNDERLINE: "text-decoration:underline",
}
_MOVING = re.compile(r"display|float|position|visibility|opacity|font-size|margin.*")
_DECORATING = re.compile(r"padding.*|border(-\w+)?|font-family|text-transform|vertical-align")
_NEUTRAL = re.compile(r"0(px)?( solid.*)?|inherit|unset|none|inline|static|baseline|100%|1em")
_LIGHT_WEIGHT = re.compile(r"(?<!\S)([1-3]\d\d|lighter)(?!\S)")


@lru_cache(maxsize=256)
def palette(ink: str, background: str, block_background: str | None) -> Palette:
    """Chosen by what marking leaves unchanged, so that a second run chooses the same."""
    highlight = readable_highlight("000000", block_background, _HIGHLIGHTS)
    return Palette(ink, background, readable_color(background, ink), highlight)


def mark_color(look: Look, colors: Palette) -> str | None:
    suited = {Style.COLOR: colors.color, Style.HIGHLIGHT: colors.highlight}.get(look.style)
    return suited and (look.color or suited)


def would_vanish(look: Look, text: Appearance) -> bool:
    """Whether the user's colour would be lost on a background that the page itself states."""
    behind = text.own.highlight or text.block_background
    if not look.color or not behind:
        return False
    if look.style == Style.HIGHLIGHT:
        return not text.own.highlight and are_alike(look.color, behind)
    return look.style == Style.COLOR and contrast(look.color, behind) < LEAST_CONTRAST


def tag_name(style: Style) -> str:
    return ELEMENTS.get(style, "span")


def mark_tags(look: Look, around: Appearance, rules: Properties) -> tuple[str, str]:
    """`rules` is what the page's style sheets would give the plain tag."""
    styles = _explicit_styles(look)
    # A page's `.card span` was not written with our span in mind.
    is_exposed = look.style == Style.COLOR and around.is_under_unknown_class
    if is_exposed or _is_spoilt(look, rules):
        styles = [_RESET, *styles]
    elif not _needs_style(look, around, rules):
        styles = []
    name, attribute = tag_name(look.style), f' style="{";".join(styles)}"' * bool(styles)
    if styles == [f"background:#{look.color}", "color:#000000"] and "color" not in rules:
        attribute = f' style="{styles[0]}"'  # `<mark>` has black text anyway
    return f"<{name}{attribute}>", f"</{name}>"


def is_wrapper(element: Element) -> bool:
    if element.tag != "span" or list(element.attrib) != ["style"]:
        return False
    return cascade(inline_declarations(element.attrib["style"])) == cascade(
        inline_declarations(_RESET)
    )


def _explicit_styles(look: Look) -> list[str]:
    if look.style == Style.HIGHLIGHT:
        is_light = contrast(look.color or DEFAULT_HIGHLIGHT, "000000") >= 1.5 * GOOD_CONTRAST
        return [f"background:#{look.color}", f"color:#{'000000' if is_light else 'FFFFFF'}"]
    return [_DECLARATIONS.get(look.style, f"color:#{look.color}")]


def _is_spoilt(look: Look, rules: Properties) -> bool:
    """Whether the rules make more of the tag than emphasis: a block, a badge, a label."""
    active = [name for name, value in rules.items() if not _is_neutral(name, value)]
    if look.style != Style.COLOR:
        return any(map(_MOVING.fullmatch, active))
    is_formatted = bool(formatting_of(rules)._replace(color=None).striking())
    return is_formatted or any(_MOVING.fullmatch(n) or _DECORATING.fullmatch(n) for n in active)


def _is_neutral(name: str, value: str) -> bool:
    is_hiding = (name, value) in (("display", "none"), ("opacity", "0"))
    return bool(_NEUTRAL.fullmatch(value)) and not is_hiding


def _needs_style(look: Look, around: Appearance, rules: Properties) -> bool:
    """Whether the tag alone would fail to show the look, as under a reset style sheet."""
    set_by_rules = formatting_of(rules) if rules else PLAIN
    match look.style:
        case Style.BOLD if "font-weight" not in rules:
            # `<strong>` is one step bolder than its surroundings, which from light is normal.
            return bool(_LIGHT_WEIGHT.search(around.properties.get("font-weight", "")))
        case Style.BOLD:
            return not set_by_rules.bold
        case Style.ITALIC:
            return "font-style" in rules and not set_by_rules.italic
        case Style.UNDERLINE:
            return "text-decoration-line" in rules and not set_by_rules.underline
        case Style.HIGHLIGHT if look.color == DEFAULT_HIGHLIGHT:
            behind = set_by_rules.highlight if "background-color" in rules else look.color
            ink = set_by_rules.color or (around.block_ink if "color" in rules else "000000")
            return behind != look.color or contrast(ink, look.color) < GOOD_CONTRAST
    return True
