"""WebVTT's classes, and the `::cue` rules that give them a look."""

import re
from collections.abc import Collection
from functools import cache

from emphasize.formats.formatting import PLAIN, Formatting
from emphasize.formats.html.css import cascade, formatting_of, inline_declarations

# The specification suggests these classes to players, but Chromium knows none without a rule.
COLOR_CLASSES = {
    "FFFFFF": "white",
    "00FF00": "lime",
    "00FFFF": "cyan",
    "FF0000": "red",
    "FFFF00": "yellow",
    "FF00FF": "magenta",
    "0000FF": "blue",
    "000000": "black",
}
_COLOR_OF_CLASS = {name: rgb for rgb, name in COLOR_CLASSES.items()}
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_RULE = re.compile(r"(?<![^{}])([^{}]*+)\{([^{}]*+)\}")
_SELECTOR = re.compile(
    r"""::cue (?: \( \s*+ (?P<element>[a-z]*+) (?P<classes>(?:\.[\w-]++)*+)
        (?: \[voice=["']? (?P<voice>[^"'\]]*+) ["']?\] )? \s*+ \) | (?![(\w-]) )""",
    re.VERBOSE,
)


class StyleSheet:
    """The rules for all cues, and for elements by name, class and voice. Others are passed over."""

    def __init__(self, css: str = "") -> None:
        self.base = PLAIN  # of all cues
        self._rules: list[tuple[str, frozenset[str], str | None, Formatting]] = []
        for selectors, body in _RULE.findall(_COMMENT.sub("", css)):
            formatting = formatting_of(cascade(inline_declarations(body)))
            for selector in _SELECTOR.finditer(selectors):
                element, classes, voice = selector.groups()
                if element or classes or voice:
                    names = frozenset(classes.split(".")[1:])
                    self._rules.append((element, names, voice, formatting))
                else:
                    self.base = formatting.over(self.base)
        self._rules.sort(key=lambda rule: (len(rule[1]) + bool(rule[2]), bool(rule[0])))
        self.declared = cache(self._declared)

    def formatting(self, element: str, classes: Collection[str], voice: str = "") -> Formatting:
        """What the rules say, over what the classes' names do."""
        named = PLAIN
        for name in classes:
            named = color_of_class(name).over(named)
        return self.declared(element, frozenset(classes), voice).over(named)

    def _declared(self, element: str, classes: frozenset[str], voice: str = "") -> Formatting:
        found = PLAIN
        for own_element, own_classes, own_voice, formatting in self._rules:
            if (
                own_element in ("", element)
                and own_classes <= classes
                and own_voice in (None, voice)
            ):
                found = formatting.over(found)
        return found


def color_of_class(name: str) -> Formatting:
    """What a class such as `yellow`, `bg_blue` or YouTube's `colorE5E5E5` stands for."""
    color = name.removeprefix("bg_")
    rgb = color[5:] if re.fullmatch("color[0-9A-F]{6}", color) else _COLOR_OF_CLASS.get(color)
    return Formatting(color=rgb) if color == name else Formatting(highlight=rgb)


def color_rule(name: str) -> str:
    """The rule that gives a class the colour which its name stands for."""
    named = color_of_class(name)
    declaration = f"color: #{named.color}" if named.color else f"background: #{named.highlight}"
    return f"::cue(.{name}) {{ {declaration}; }}"
