"""What HTML's inline elements mean for emphasis, in pages, Markdown and subtitles alike."""

import html
import re
from collections.abc import Iterator, Mapping

from emphasize.base.types import Span, Style
from emphasize.formats.colors import parse_color
from emphasize.formats.document import Look
from emphasize.formats.formatting import PLAIN, Formatting
from emphasize.formats.html.css import (
    PROPERTIES,
    Declaration,
    cascade,
    formatting_of,
    inline_declarations,
    without_properties,
)
from emphasize.formats.html.tokens import attribute_spans, parse_start_tag
from emphasize.formats.source import TagPair

LOCKING = frozenset(("a", "code", "kbd", "samp", "tt", "var", "del", "s", "strike", "sub", "sup"))
_EMPHASIZING = frozenset(("b", "strong", "i", "em", "u", "mark"))
_DEFAULT_STYLES = {
    **dict.fromkeys(("b", "strong"), "font-weight:bold"),
    **dict.fromkeys(("i", "em"), "font-style:italic"),
    "u": "text-decoration:underline",
    "mark": "color:black;background-color:yellow",
}
_COLOR_ATTRIBUTES = {
    "font": {"color": "color"},
    "body": {"text": "color", "bgcolor": "background-color"},
    **{name: {"bgcolor": "background-color"} for name in ("table", "tr", "td", "th")},
}
ELEMENTS = {
    Style.BOLD: "strong",
    Style.ITALIC: "em",
    Style.UNDERLINE: "u",
    Style.HIGHLIGHT: "mark",
}
_ENTITY_OR_SPACE = re.compile(
    r"&(?:#[0-9]{1,32}|#[xX][0-9a-fA-F]{1,32}|[a-zA-Z][a-zA-Z0-9]{0,31});?"
    r"|[ \t\r\n\f]{2,}|[\t\r\n\f]"
)


def tag_formatting(name: str, attributes: Mapping[str, str]) -> Formatting:
    """What an element sets by its name and attributes, as `parse_start_tag` gives them."""
    inline = inline_declarations(attributes.get("style", ""))
    return formatting_of(cascade([*default_declarations(name, attributes), *inline]))


def default_declarations(name: str, attributes: Mapping[str, str]) -> list[Declaration]:
    """The style that a browser gives an element before any CSS applies."""
    found = list(inline_declarations(_DEFAULT_STYLES.get(name, "")))
    for attribute, css_name in _COLOR_ATTRIBUTES.get(name, {}).items():
        if color := parse_color(attributes.get(attribute, "")):
            found.append(Declaration(css_name, f"#{color}"))
    return found


def tag_pair(source: str, opening: Span, closing: Span, by_class: Formatting = PLAIN) -> TagPair:
    """An inline element, for removal. What else its tag does, such as an id, stays."""
    tag = source[opening.start : opening.end]
    name, attributes = parse_start_tag(tag)
    direct = tag_formatting(name, attributes)
    formatting = by_class.over(direct)
    styles = list(formatting.striking()) or [each for each in Style if getattr(formatting, each)]
    unwanted = [PROPERTIES[each] for each in styles] + ["color"] * (name == "mark")
    css = [without_properties(attributes.get("style", ""), unwanted)]
    # A class may do more than emphasise, and `font` does, so they are overruled and not removed.
    left = formatting_of(cascade(inline_declarations(css[0])))
    css += [
        f"{PROPERTIES[each]}:unset"
        for each in styles
        if getattr(left, each) or (getattr(by_class, each) and not getattr(direct, each))
    ]
    dropped = ("style", *(_COLOR_ATTRIBUTES.get(name, ()) if Style.COLOR in styles else ()))
    kept = [
        tag[span.start : span.end] for each, span in attribute_spans(tag) if each not in dropped
    ]
    if style := html.escape(";".join(filter(None, css)), quote=False).replace('"', "&quot;"):
        kept.append(f'style="{style}"')
    neutral = "span" if name in _EMPHASIZING else name
    is_needed = bool(kept) or neutral not in ("span", "font")
    remainder = (f"<{' '.join([neutral, *kept])}>", f"</{neutral}>") if is_needed else ("", "")
    return TagPair(formatting, opening, closing, remainder)


def html_tags(look: Look, name: str) -> tuple[str, str]:
    if look.style == Style.COLOR:
        return f'<span style="color:#{look.rgb(name)}">', "</span>"
    if look.style == Style.HIGHLIGHT and look.color:
        return f'<mark style="background:#{look.rgb(name)}">', "</mark>"
    return f"<{ELEMENTS[look.style]}>", f"</{ELEMENTS[look.style]}>"


def unescaped(source: str, span: Span) -> Iterator[tuple[str, Span]]:
    """Text and its source range, with each entity and each run of white space on its own."""
    position = span.start
    for found in _ENTITY_OR_SPACE.finditer(source, span.start, span.end):
        text = html.unescape(found[0]) if found[0][0] == "&" else " "
        if text != found[0]:
            yield source[position : found.start()], Span(position, found.start())
            yield text, Span(*found.span())
            position = found.end()
    yield source[position : span.end], Span(position, span.end)
