"""How each element of a page looks, as far as the file itself tells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise

from emphasize.formats.colors import contrast, parse_color
from emphasize.formats.formatting import PLAIN, Formatting
from emphasize.formats.html.css import (
    Declaration,
    Properties,
    cascade,
    color_in,
    formatting_of,
    inline_declarations,
)
from emphasize.formats.html.elements import BLOCKS, HEADINGS, INLINE, WITHOUT_BOX, names
from emphasize.formats.html.stylesheets import BOX_DISPLAY, Node, Rule, Stylesheets
from emphasize.formats.html.tree import Element
from emphasize.formats.html_tags import default_declarations

_BLACK, _WHITE = "000000", "FFFFFF"
_ROOT_FONT_SIZE = 16.0
_BLOCK_STYLES = dict.fromkeys((*HEADINGS, "th"), "font-weight:bold") | {
    "address": "font-style:italic"
}
_INLINE_CONVENTIONS = {  # these are no emphasis, though more of the same would not show
    **dict.fromkeys(("cite", "dfn"), Formatting(italic=True)),
    "ins": Formatting(underline=True),
}
# What Bootstrap's and Tailwind's classes mean, since their style sheets are seldom in the page.
_UTILITY_CLASSES = {
    r"(font|fw|font-weight)-(semibold|bold|bolder|extrabold|black)": "font-weight:bold",
    r"(fst-|font-)?italic": "font-style:italic",
    r"(text-decoration-)?underline": "text-decoration:underline",
    r"text-(white|light)": "color:white",
    r"(text-)?bg-(black|dark|(slate|gray|zinc|neutral|stone)-[7-9]\d\d)": "background:#212529",
    r"bg-(white|light)": "background:white",
}
_REVEAL_THEME = re.compile(r"theme/(\w+)")
_DARK_REVEAL_THEMES = names("black blood dracula league moon night")
_DARK_REVEAL_STYLE = "color:white;background:#222"
# Of reveal.js and Pandoc's decks. None of them makes a flex or grid box of prose.
_DECK_CLASS = re.compile(
    r"reveal|slides?|title-?slide|level\d|incremental|center|fragment|grow|shrink|strike"
    r"|(semi-)?fade-[\w-]+|highlight-[\w-]+|current-visible"
)
_HOLDS_PROSE = INLINE | HEADINGS | names("html body p blockquote td th caption")
_INHERITED = ("--", "white-space", "font-weight", "font-family")
_BOLD_TYPEFACE = re.compile(r"[^,]*[\w][ -](semi|demi|extra)?(bold|black|heavy)\b", re.IGNORECASE)
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*+))?\)")
_NEIGHBOURS = 3  # on each side of a new tag; checking all siblings would take quadratic time
_LONGEST_VALUE = 1000
_LENGTH = re.compile(r"(?<!\S)(\d{0,4}\.?\d{1,9})(px|pt|rem|em|%|vw|vh)")
_PIXELS = {"px": 1, "pt": 4 / 3, "rem": _ROOT_FONT_SIZE, "vw": 12.8, "vh": 7.2}


@dataclass(frozen=True, slots=True)
class Appearance:
    own: Formatting = PLAIN  # from the inline elements around the text
    inherited: Formatting = PLAIN  # from its block and those around that
    block_background: str | None = None
    font_size: float = _ROOT_FONT_SIZE  # in pixels
    properties: Properties = field(default_factory=dict)  # what is inherited, besides the above
    is_block: bool = True
    is_hidden: bool = False
    is_box: bool = False  # a flex or grid container, in which each child is laid out on its own
    may_be_box: bool = False
    has_unknown_class: bool = False
    is_under_unknown_class: bool = False

    @property
    def background(self) -> str:
        """Where the page doesn't say, light text is taken to stand on something dark."""
        is_light = self.inherited.color and contrast(self.inherited.color, _WHITE) < 2
        return self.own.highlight or self.block_background or (_BLACK if is_light else _WHITE)

    @property
    def block_ink(self) -> str:
        is_dark = self.block_background and contrast(self.block_background, _BLACK) < 3
        return self.inherited.color or (_WHITE if is_dark else _BLACK)


class PageStyles:
    """The appearance of every element. Raises TooComplexError."""

    def __init__(self, root: Element, sheets: Stylesheets) -> None:
        self._sheets = sheets
        self._appearances: dict[Element, Appearance] = {}
        self._by_class: dict[Element, Formatting] = {}
        self._nodes: dict[Element, Node] = {}
        self._is_dark_deck = any(
            found[1] in _DARK_REVEAL_THEMES
            for link in root.iter("link")
            if (found := _REVEAL_THEME.search(link.get("href", "")))
        )
        self._visit(Node.from_html_root(root), Appearance())

    def __getitem__(self, element: Element) -> Appearance:
        return self._appearances[element]

    def by_class(self, element: Element) -> Formatting:
        """The formatting of an inline element that has classes, with all that they give it."""
        return self._by_class.get(element, PLAIN)

    def for_new_child(self, parent: Element, index: int, tags: Sequence[str]) -> Properties | None:
        """What the page's rules would give the innermost of these tags, nested at this index.

        None if they would make a rule like `:last-child` pick other siblings than it does.
        """
        if not self._sheets.has_rules:
            return {}
        node, new = self._nodes[parent], [Element(tag) for tag in tags]
        for outer, inner in pairwise(new):
            outer.append(inner)
        children, first = node.etree_children, max(0, index - _NEIGHBOURS)
        node.etree_children = [*children[:index], new[0], *children[index:]]
        try:
            nearby, previous = [], self._nodes[children[first - 1]] if first else None
            for number, child in enumerate(node.etree_children[first : index + _NEIGHBOURS + 1]):
                previous = Node(child, node, first + number, previous, in_html_document=True)
                nearby.append(previous)
            *_, innermost = nearby.pop(index - first).iter_subtree()
            rules = self._sheets.rules
            if any(rules(each) != rules(self._nodes[each.etree_element]) for each in nearby):
                return None
            found = cascade(_unconditional(rules(innermost)))
        finally:
            node.etree_children = children
        return _resolved(found, self[parent].properties)

    def _visit(self, node: Node, parent: Appearance) -> None:
        element = node.etree_element
        appearance = self._appearances[element] = self._appearance(node, parent)
        if self._sheets.has_rules:
            self._nodes[element] = node
        for child in node.iter_children():
            self._visit(child, appearance)

    def _appearance(self, node: Node, parent: Appearance) -> Appearance:
        element, rules = node.etree_element, self._sheets.rules(node)
        inline = inline_declarations(element.get("style", ""))
        found: Properties = cascade([*self._defaults(element), *_unconditional(rules), *inline])
        properties = parent.properties
        if passed_on := {k: v for k, v in found.items() if k.startswith(_INHERITED)}:
            properties = {**properties, **{k: v for k, v in passed_on.items() if v != "unset"}}
        found = _resolved(found, properties)
        display = found.get("display", "").lower()
        is_hidden = display == "none" or found.get("visibility") == "hidden"
        has_box = not is_hidden and element.tag not in WITHOUT_BOX
        is_made_block = has_box and (parent.is_box or display in ("block", "flex", "grid"))
        is_block = element.tag in BLOCKS or is_made_block
        if element.classes and not is_block:
            self._by_class[element] = formatting_of(found)
        has_unknown_class = any(map(self._is_unknown, element.classes))
        may_be_box = (
            any(map(_makes_box, (inline, *(rule.declarations for rule in rules))))
            or not self._sheets.box_classes.isdisjoint(element.classes)
            or has_unknown_class
            or (parent.has_unknown_class and element.tag not in INLINE)
            or (self._sheets.is_partial and element.tag not in _HOLDS_PROSE)
        )
        appearance = Appearance(
            parent.own,
            parent.inherited,
            parent.block_background,
            _font_size(found.get("font-size", ""), parent.font_size),
            properties,
            is_block,
            is_hidden=is_hidden,
            is_box=display.endswith(("flex", "grid")),
            may_be_box=may_be_box,
            has_unknown_class=has_unknown_class,
            is_under_unknown_class=has_unknown_class or parent.is_under_unknown_class,
        )
        return _with_formatting(appearance, element, found)

    def _defaults(self, element: Element) -> Iterator[Declaration]:
        yield from default_declarations(element.tag, element.attrib)
        yield from inline_declarations(_BLOCK_STYLES.get(element.tag, ""))
        if "hidden" in element.attrib:
            yield Declaration("display", "none")
        for name in element.classes:
            if name == "reveal" and self._is_dark_deck:
                yield from inline_declarations(_DARK_REVEAL_STYLE)
            elif name not in self._sheets.known_classes:
                yield from inline_declarations(_utility_style(name))
        slide_color = element.get("data-background-color") or element.get("data-background")
        if slide_color and (rgb := parse_color(slide_color)):
            # reveal.js turns the text white or black to suit.
            ink = max((_BLACK, _WHITE), key=lambda each: contrast(each, rgb))
            yield from inline_declarations(f"background:#{rgb};color:#{ink}")

    def _is_unknown(self, class_name: str) -> bool:
        is_defined = class_name in self._sheets.known_classes and not self._sheets.is_partial
        return not is_defined and not _DECK_CLASS.fullmatch(class_name)


@lru_cache(maxsize=1024)
def _utility_style(class_name: str) -> str:
    styles = (css for each, css in _UTILITY_CLASSES.items() if re.fullmatch(each, class_name))
    return next(styles, "")


def _with_formatting(appearance: Appearance, element: Element, found: Properties) -> Appearance:
    formatting = formatting_of(found) if found else PLAIN
    own, inherited = formatting.over(appearance.own), appearance.inherited
    background = appearance.block_background
    if appearance.is_block:
        is_dark = found.get("color-scheme") in ("dark", "only dark")
        picture = found.get("background-image", "")
        behind = None if "url(" in picture else _BLACK if is_dark else background
        background = color_in(picture) or own.highlight or behind
        own, inherited = PLAIN, own._replace(highlight=None).over(inherited)
    elif element.tag in _INLINE_CONVENTIONS:
        inherited = _INLINE_CONVENTIONS[element.tag].over(inherited)
    if _BOLD_TYPEFACE.match(appearance.properties.get("font-family", "")):
        own, inherited = own._replace(bold=own.bold or None), inherited._replace(bold=True)
    return replace(appearance, own=own, inherited=inherited, block_background=background)


def _unconditional(rules: Sequence[Rule]) -> list[Declaration]:
    return [each for rule in rules if not rule.is_conditional for each in rule.declarations]


def _makes_box(declarations: Sequence[Declaration]) -> bool:
    return any(each.name == "display" and BOX_DISPLAY.search(each.value) for each in declarations)


def _resolved(found: Properties, variables: Properties) -> Properties:
    """With the values of custom properties in place of `var(--name)`."""

    def resolve(value: str) -> str:
        for _ in range(4):  # they may refer to each other, in a circle too
            if "var(" in value and len(value) < _LONGEST_VALUE:
                value = _VARIABLE.sub(lambda v: variables.get(v[1], v[2] or v[0]), value)
        return value.strip()

    return {name: resolve(value) for name, value in found.items() if not name.startswith("--")}


def _font_size(value: str, parent: float) -> float:
    found = _LENGTH.search(value)
    pixels = _PIXELS | {"em": parent, "%": parent / 100}
    return float(found[1]) * pixels[found[2]] if found else parent
