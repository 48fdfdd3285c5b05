"""ParsedSource XML by local names, so that Transitional and Strict namespaces both work."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element


def name_of(element: Element) -> str:
    """Empty for a comment or a processing instruction."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def namespace_of(element: Element) -> str:
    """With its braces, ready to go before a name."""
    return str(element.tag).removesuffix(name_of(element))


def children(parent: Element | None, *names: str) -> Iterator[Element]:
    return iter(()) if parent is None else parent.iterchildren(*(f"{{*}}{n}" for n in names))


def find(element: Element | None, *path: str) -> Element | None:
    for name in path:
        element = next(children(element, name), None)
    return element


def attribute(element: Element | None, name: str) -> str | None:
    """The attribute with this local name."""
    for key, value in () if element is None else element.items():
        if key.rpartition("}")[2] == name:
            return value
    return None


def number(text: str | None, default: int = 0) -> int:
    return int(text) if text and len(text) < 16 and text.removeprefix("-").isdecimal() else default


def flag(text: str | None) -> bool | None:
    return None if text is None else text not in ("0", "false", "off", "none")


def set_child(
    parent: Element, name: str, order: Sequence[str], replacing: Sequence[str] = ()
) -> Element:
    """A new child in the place that the schema's `order` gives it, instead of any like it."""
    for old in list(children(parent, name, *replacing)):
        parent.remove(old)
    earlier = order[: order.index(name)]
    place = max((i + 1 for i, child in enumerate(parent) if name_of(child) in earlier), default=0)
    child = parent.makeelement(namespace_of(parent) + name)
    parent.insert(place, child)
    return child
