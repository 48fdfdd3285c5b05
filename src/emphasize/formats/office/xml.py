"""Reading XML by local names, so that Transitional and Strict namespaces both work."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeAlias, TypeVar

from lxml import etree

Element: TypeAlias = etree._Element
_Value = TypeVar("_Value")

_MEASURE = re.compile(r"(-?(?:[0-9]{1,15}(?:\.[0-9]*)?|\.[0-9]+))([a-z]{2}|%)?")
_POINTS = {"pt": 1, "pc": 12, "pi": 12, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "px": 0.75}
_EMU = 1 / 12700  # DrawingML's unit, in points


def parse_xml(content: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)
    root = etree.fromstring(content, parser)
    # lxml overlooks an error that a mere warning follows.
    for fault in parser.error_log.filter_from_errors():
        raise etree.XMLSyntaxError(fault.message, fault.type, fault.line, fault.column)
    return root


def name_of(element: Element) -> str:
    """Empty for a comment or a processing instruction."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def namespace_of(element: Element) -> str:
    """With its braces, ready to go before a name."""
    return str(element.tag).removesuffix(name_of(element))


def children(parent: Element | None, *names: str) -> Iterator[Element]:
    return iter(()) if parent is None else parent.iterchildren(*(f"{{*}}{n}" for n in names))


def descendants(parent: Element | None, *names: str) -> Iterator[Element]:
    return iter(()) if parent is None else parent.iterdescendants(*(f"{{*}}{n}" for n in names))


def contains(parent: Element | None, *names: str) -> bool:
    return next(descendants(parent, *names), None) is not None


def find(element: Element | None, *path: str) -> Element | None:
    for name in path:
        element = next(children(element, name), None)
    return element


def first_set(values: Iterable[_Value | None]) -> _Value | None:
    """The first that isn't None, as when a property is looked up through inherited styles."""
    return next((value for value in values if value is not None), None)


def attribute(element: Element | None, name: str) -> str | None:
    """The attribute with this local name."""
    for key, value in () if element is None else element.items():
        if key.rpartition("}")[2] == name:
            return value
    return None


def text_of(element: Element) -> str:
    return "".join(element.itertext()) if len(element) else element.text or ""


def number(text: str | None, default: int = 0) -> int:
    return int(text) if text and len(text) < 16 and text.removeprefix("-").isdecimal() else default


def flag(text: str | None) -> bool | None:
    return None if text is None else text not in ("0", "false", "off", "none")


def points(text: str | None, bare_unit: float = _EMU) -> float | None:
    """A length, with a unit like "2.5cm" or without one."""
    found = _MEASURE.fullmatch(text or "")
    unit = found and (_POINTS.get(found[2]) if found[2] else bare_unit)
    return float(found[1]) * unit if found and unit else None


def fraction(text: str | None) -> float | None:
    """Strict and OpenDocument write "5%" where Transitional writes "5000"."""
    found = _MEASURE.fullmatch(text or "")
    return float(found[1]) / (100 if found[2] else 100_000) if found else None


def chosen_content(element: Element) -> Iterator[Element]:
    """An element's children, with each mc:AlternateContent replaced by its first branch."""
    for child in element:
        if name_of(child) != "AlternateContent":
            yield child
        elif (branch := next(children(child, "Choice", "Fallback"), None)) is not None:
            yield from chosen_content(branch)
