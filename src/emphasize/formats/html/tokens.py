"""HTML's tokens with their places in the source, divided as a browser divides them."""

import html
import re
from collections.abc import Iterator

from emphasize.base.types import Span

_TAG_NAME = re.compile(r"</?([^\t\n\f\r />]*)")
_ATTRIBUTE = re.compile(
    r"""([^\t\n\f\r />][^\t\n\f\r />=]*+)
    (?:[\t\n\f\r ]*+=[\t\n\f\r ]*+(?:"([^"]*+)"|'([^']*+)'|([^\t\n\f\r >]*+)))?""",
    re.VERBOSE,
)


def parse_start_tag(tag: str) -> tuple[str, dict[str, str]]:
    """The name and attributes of a tag like `<span class="a">`. Names are in lower case."""
    name = _TAG_NAME.match(tag)
    attributes: dict[str, str] = {}
    for found in _ATTRIBUTE.finditer(tag, name.end() if name else 0):
        attributes.setdefault(
            found[1].lower(), html.unescape(found[2] or found[3] or found[4] or "")
        )
    return name[1].lower() if name else "", attributes


def attribute_spans(tag: str) -> Iterator[tuple[str, Span]]:
    """Each attribute's name, and where it stands in the tag."""
    name = _TAG_NAME.match(tag)
    for found in _ATTRIBUTE.finditer(tag, name.end() if name else 0):
        yield found[1].lower(), Span(*found.span())
