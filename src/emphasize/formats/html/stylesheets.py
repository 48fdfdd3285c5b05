"""The rules of a page's own `<style>` elements, and which of them apply to an element."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import cssselect2
import tinycss2

from emphasize.base import limits
from emphasize.formats.html.css import Declaration, declarations
from emphasize.formats.html.tokens import Token
from emphasize.formats.html.tree import Element

BOX_DISPLAY = re.compile(r"flex|grid|-box|var\(|inherit", re.IGNORECASE)  # each child is a box
_SOMETIMES = re.compile(r"^(?!.*screen).*print|prefers-|forced-|max-|<|\bnot\b", re.IGNORECASE)
_GROUPING_RULES = ("media", "supports", "layer", "container", "scope")
_LAYS_OUT_NO_PROSE = re.compile(r"font|reveal|theme/|highlight|prism|zenburn|katex", re.IGNORECASE)
_STYLING_SCRIPT = re.compile(r"tailwind|twind|unocss", re.IGNORECASE)
_EMBEDDED_DATA = re.compile(r"(?<=base64,)[\w+/=]+")
_CLASS = re.compile(r"\.([\w-]+)")
_LEADING_CLASS = re.compile(r"\s*[\w-]*\.([\w-]+)(?![\w\\-])")
_LAST_COMPOUND = re.compile(r"(?<![^\s>+~])[^\s>+~]++\s*+$")
_LONGEST_SELECTOR = 1000


class TooComplexError(Exception):
    """Matching the page's selectors would take minutes."""


@dataclass(frozen=True, slots=True)
class Rule:
    declarations: Sequence[Declaration]
    is_conditional: bool  # only in print, say, or on a small screen


class _Budget:
    def __init__(self) -> None:
        self._steps_left = limits.SELECTOR_STEPS

    def spend(self, steps: int) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            raise TooComplexError


class Node(cssselect2.ElementWrapper):  # type: ignore[misc]
    """An element in its surroundings. Selectors can walk these exponentially often, so they pay."""

    budget: _Budget

    def __init__(self, element: Element, parent: "Node | None", *args: Any, **kwargs: Any) -> None:
        super().__init__(element, parent, *args, **kwargs)
        self.budget = parent.budget if parent else _Budget()
        self.budget.spend(1)

    @property
    def ancestors(self) -> Iterator["Node"]:
        return self._chain("parent")

    @property
    def previous_siblings(self) -> Iterator["Node"]:
        return self._chain("previous")

    def _chain(self, link: str) -> Iterator["Node"]:
        node = self
        while node := getattr(node, link):
            self.budget.spend(1)
            yield node


class _Matcher(cssselect2.Matcher):  # type: ignore[misc]
    @staticmethod
    def add_relevant_selectors(node: Node, selectors: list[Any], relevant: list[Any]) -> None:
        node.budget.spend(len(selectors))
        cssselect2.Matcher.add_relevant_selectors(node, selectors, relevant)


class Stylesheets:
    def __init__(self) -> None:
        self.has_rules = False
        self.is_partial = False  # the page has styles that can't be read here
        self.known_classes: set[str] = set()
        self.box_classes: set[str] = set()  # flex or grid in some state that a script may bring on
        self._matcher = _Matcher()
        self._used_classes: set[str] = set()

    @classmethod
    def of_page(cls, root: Element, source: str) -> "Stylesheets":
        sheets = cls()
        sheets._used_classes = {name for each in root.descendants() for name in each.classes}
        sheets.is_partial = any(map(_brings_unseen_styles, root.descendants()))
        characters = 0
        for style in root.descendants("style"):
            spans = (each.span for each in style.content if isinstance(each, Token))
            css = _EMBEDDED_DATA.sub("", "".join(source[s.start : s.end] for s in spans))
            if (characters := characters + len(css)) > limits.CSS_CHARACTERS:
                raise TooComplexError
            nodes = tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True)
            try:
                sheets._add_all(nodes, [], bool(_SOMETIMES.search(style.get("media", ""))))
            except RecursionError as error:
                raise TooComplexError from error
        return sheets

    def rules(self, node: Node) -> list[Rule]:
        """Those that match, from the weakest to the strongest."""
        if not self.has_rules:
            return []
        return [rule for _, _, pseudo, rule in self._matcher.match(node) if not pseudo]

    def _add_all(self, nodes: Iterable[Any], outer: Sequence[str], is_conditional: bool) -> None:
        """`outer` has the selectors of the rule in which these are nested, if they are."""
        nodes = list(nodes)
        if found := declarations(nodes):
            for selector in outer:
                self._add(selector, Rule(found, is_conditional))
        for node in nodes:
            if node.type == "qualified-rule":
                selectors = [_nested(each, outer) for each in _split_list(node.prelude)]
                self._add_all(_contents(node), selectors, is_conditional)
            elif node.type == "at-rule":
                prelude = tinycss2.serialize(node.prelude)
                if node.lower_at_keyword == "import":
                    self.is_partial |= not _LAYS_OUT_NO_PROSE.search(prelude)
                elif node.lower_at_keyword in _GROUPING_RULES and node.content:
                    is_limited = is_conditional or bool(_SOMETIMES.search(prelude))
                    self._add_all(_contents(node), outer, is_limited)

    def _add(self, selector: str, rule: Rule) -> None:
        self.known_classes.update(_CLASS.findall(selector))
        is_box = any(d.name == "display" and BOX_DISPLAY.search(d.value) for d in rule.declarations)
        if is_box and (last := _LAST_COMPOUND.search(selector)) and "::" not in last[0]:
            self.box_classes.update(_CLASS.findall(last[0]))
        # Compiling is slow, and a page uses few of a framework's classes.
        if (leading := _LEADING_CLASS.match(selector)) and leading[1] not in self._used_classes:
            return
        with suppress(cssselect2.SelectorError, NotImplementedError, SyntaxError, MemoryError):
            for compiled in cssselect2.compile_selector_list(selector):
                self._matcher.add_selector(compiled, rule)
            self.has_rules = True
            return
        self.is_partial |= is_box


def _brings_unseen_styles(element: Element) -> bool:
    if element.tag == "link" and "stylesheet" in element.get("rel", "").lower():
        return not _LAYS_OUT_NO_PROSE.search(element.get("href", ""))
    return element.tag == "script" and bool(_STYLING_SCRIPT.search(element.get("src", "")))


def _contents(rule: Any) -> Iterable[Any]:
    nodes: list[Any] = tinycss2.parse_blocks_contents(rule.content, skip_comments=True)
    return nodes


def _split_list(tokens: Iterable[Any]) -> list[str]:
    groups: list[list[Any]] = [[]]
    for token in tokens:
        if token == ",":
            groups.append([])
        else:
            groups[-1].append(token)
    return [tinycss2.serialize(group).strip() for group in groups]


def _nested(selector: str, outer: Sequence[str]) -> str:
    if not outer:
        return selector
    parent = outer[0] if len(outer) == 1 else f":is({','.join(outer)})"
    if len(parent) > _LONGEST_SELECTOR:
        raise TooComplexError
    return selector.replace("&", parent) if "&" in selector else f"{parent} {selector}"
