"""Formatting text in OpenDocument, where a span can only name a style."""

import re
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from itertools import count, takewhile

from lxml import etree

from emphasize.base.types import Style
from emphasize.formats.office.changes import Addition, Change, Changes, Restoration, stretches
from emphasize.formats.office.odp.reader import TextNode
from emphasize.formats.office.odp.styles import Styles
from emphasize.formats.office.xml import Element, children, find, name_of, namespace_of, parse_xml

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_FO = "{urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0}"
_PREFIXES = {"style": _STYLE.strip("{}"), "fo": _FO.strip("{}")}
_STYLE_NAME = f"{_TEXT}style-name"
_UNWRAPPED = "unwrapped"  # the tag of a span that is about to go

# The local names of the text properties that each style overwrites.
_OVERWRITTEN = {
    Style.BOLD: re.compile("font-weight(-asian|-complex)?"),
    Style.ITALIC: re.compile("font-style(-asian|-complex)?"),
    Style.UNDERLINE: re.compile("text-underline-(style|width|color)"),
    Style.COLOR: re.compile("color(-lum-mod|-lum-off)?|use-window-font-color|theme-color"),
    Style.HIGHLIGHT: re.compile("background-color"),
}

Properties = dict[str, str]  # the attributes of a style:text-properties


class SpanEditor:
    def __init__(self, content: Element, styles: Styles) -> None:
        self._content, self._styles = content, styles
        self._made: dict[bytes, str] = {}  # the names of the new styles, by their XML

    def saved(self, node: TextNode, style: Style) -> str:
        if not (properties := self._own(node, style)):
            return ""
        element = etree.Element(f"{_STYLE}text-properties", properties, _PREFIXES)
        return etree.tostring(element, encoding="unicode")

    def restyle(self, changes: Mapping[TextNode, Changes]) -> None:
        """Take properties from the spans that give them, then wrap what is still not right."""
        pieces = {node: list(stretches(node.text, each)) for node, each in changes.items()}
        for node, its_pieces in pieces.items():
            for change in dict.fromkeys(c for _, shared in its_pieces for c in shared):
                if isinstance(change, Restoration):
                    self._take_from_spans(node, change, changes)
        wrappings = {
            node: [(text, self._wrapper_style(node, shared)) for text, shared in its_pieces]
            for node, its_pieces in pieces.items()
        }
        for node, wrapping in wrappings.items():
            _wrap(node, wrapping)
        etree.strip_tags(self._content, _UNWRAPPED)
        self._delete_unused_styles()

    def _own(self, node: TextNode, style: Style) -> Properties:
        """What the spans around some text set, of all that a style overwrites."""
        found: Properties = {}
        for span in _spans_around(node):
            found = _of_style(self._properties(span), style) | found
        return found

    def _properties(self, span: Element) -> Properties:
        layers = (find(each, "text-properties") for each in reversed(self._styles.of(span, "text")))
        return {key: value for each in layers if each is not None for key, value in each.items()}

    def _take_from_spans(
        self, node: TextNode, change: Restoration, changes: Mapping[TextNode, Changes]
    ) -> None:
        for span in _spans_around(node):
            if self._own(node, change.style) == _wanted(change):
                return
            properties = self._properties(span)
            unwanted = _of_style(properties, change.style)
            if not (unwanted and _is_all_changing(span, change.style, changes)):
                continue
            style = self._styles.of(span, "text")[0]
            if unwanted == properties:
                span.tag = _UNWRAPPED
                del span.attrib[_STYLE_NAME]
            elif style.getparent() is find(self._content, "automatic-styles"):
                span.set(_STYLE_NAME, self._style_name(_without(style, change.style)))

    def _wrapper_style(self, node: TextNode, changes: Sequence[Change]) -> str | None:
        properties: Properties = {}
        for change in changes:
            if isinstance(change, Addition):
                properties |= _setting(change.style, change.color and change.color.rgb, is_on=True)
            elif self._own(node, change.style) != (wanted := _wanted(change)):
                color = change.inherited_color if change.style == Style.COLOR else None
                properties |= wanted or _setting(change.style, color, is_on=False)
        if not properties:
            return None
        style = etree.Element(f"{_STYLE}style", {f"{_STYLE}family": "text"}, _PREFIXES)
        etree.SubElement(style, f"{_STYLE}text-properties", properties)
        return self._style_name(style)

    def _style_name(self, nameless: Element) -> str:
        """Add this automatic style, unless one like it was added already."""
        if (key := etree.tostring(nameless)) not in self._made:
            names = (f"Emphasis{number}" for number in count(len(self._made) + 1))
            self._made[key] = next(name for name in names if name not in self._styles.names)
            nameless.set(f"{_STYLE}name", self._made[key])
            self._automatic_styles().append(nameless)
            self._styles.add(nameless)
        return self._made[key]

    def _automatic_styles(self) -> Element:
        if (group := find(self._content, "automatic-styles")) is None:
            group = self._content.makeelement(namespace_of(self._content) + "automatic-styles")
            next(children(self._content, "body")).addprevious(group)
        return group

    def _delete_unused_styles(self) -> None:
        group = self._automatic_styles()
        used: set[str] = set()
        for element in self._content.iter("{*}*"):
            names = (v for k, v in element.items() if k.endswith(("style-name", "class-names")))
            used.update(*map(str.split, names))
        for style in list(children(group, "style")):
            name = style.get(f"{_STYLE}name", "")
            if re.fullmatch(r"Emphasis\d+", name) and name not in used:
                group.remove(style)


def _setting(style: Style, rgb: str | None, is_on: bool) -> Properties:
    """The properties that turn a style on or off. Text without a colour gets the automatic one."""
    if style in (Style.BOLD, Style.ITALIC):
        key = "font-weight" if style == Style.BOLD else "font-style"
        keys = (_FO + key, f"{_STYLE}{key}-asian", f"{_STYLE}{key}-complex")
        return dict.fromkeys(keys, style.value if is_on else "normal")
    if style == Style.UNDERLINE:
        on = {"style": "solid", "width": "auto", "color": "font-color"}
        values = on if is_on else {"style": "none"}
        return {f"{_STYLE}text-underline-{key}": value for key, value in values.items()}
    if style == Style.HIGHLIGHT:
        return {f"{_FO}background-color": f"#{rgb}" if is_on else "transparent"}
    automatic = {f"{_STYLE}use-window-font-color": "false" if rgb else "true"}
    return {f"{_FO}color": f"#{rgb}"} | automatic if rgb else automatic


def _of_style(properties: Mapping[str, str], style: Style) -> Properties:
    is_overwritten = _OVERWRITTEN[style].fullmatch
    return {key: value for key, value in properties.items() if is_overwritten(key.split("}")[-1])}


def _wanted(change: Restoration) -> Properties:
    saved = dict(parse_xml(change.saved.encode()).items()) if change.saved else {}
    return _of_style(saved, change.style)


def _without(automatic_style: Element, style: Style) -> Element:
    """A nameless copy, without what gives this style."""
    copy = deepcopy(automatic_style)
    copy.attrib.pop(f"{_STYLE}name", "")
    for properties in children(copy, "text-properties"):
        for key in _of_style(dict(properties.items()), style):
            del properties.attrib[key]
        if style == Style.COLOR:
            etree.strip_elements(properties, "{*}char-complex-color")
    return copy


def _spans_around(node: TextNode) -> Iterator[Element]:
    """Innermost first."""
    parents = [*([] if node.is_tail else [node.element]), *node.element.iterancestors()]
    return takewhile(lambda each: name_of(each) in ("span", _UNWRAPPED), parents)


def _is_all_changing(span: Element, style: Style, changes: Mapping[TextNode, Changes]) -> bool:
    """Whether all the text in a span, but for white space, is to lose this style."""
    nodes = [TextNode(each, is_tail=False) for each in span.iter("{*}*")]
    nodes += [TextNode(each, is_tail=True) for each in span.iterdescendants()]
    return all(
        any(change.style == style for change in changes.get(node, {}).get(index, ()))
        for node in nodes
        for index, character in enumerate(node.text)
        if not character.isspace()
    )


def _wrap(node: TextNode, pieces: Sequence[tuple[str, str | None]]) -> None:
    """Replace a node's text by these pieces, in a span each if they name a style."""
    element, last = node.element, node
    setattr(element, "tail" if node.is_tail else "text", None)
    for text, style_name in pieces:
        if style_name is None:
            setattr(last.element, "tail" if last.is_tail else "text", last.text + text)
            continue
        wrapper = element.makeelement(f"{_TEXT}span", {_STYLE_NAME: style_name})
        wrapper.text = text
        if last.is_tail:
            # lxml moves an element's tail along when it adds a sibling.
            tail, last.element.tail = last.element.tail, None
            last.element.addnext(wrapper)
            last.element.tail = tail
        else:
            element.insert(0, wrapper)
        last = TextNode(wrapper, is_tail=True)
