"""HTML's tokens with their places in the source, divided as a browser divides them.

Parsers that follow the standard give no positions, and `html.parser` ends comments and scripts
elsewhere than a browser does. This follows https://html.spec.whatwg.org/#tokenization.
"""

import html
import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from emphasize.base.types import Span

FOREIGN = frozenset(("svg", "math"))
_RAW_TEXT_ENDS = {
    name: re.compile(rf"</{name}[\t\n\f\r />]", re.IGNORECASE | re.ASCII)
    for name in ("title", "textarea", "style", "xmp", "iframe", "noembed", "noframes", "noscript")
}
RAW_TEXT = frozenset((*_RAW_TEXT_ENDS, "script", "plaintext"))  # in these, tags are text

_TAG_NAME = re.compile(r"</?([^\t\n\f\r />]*)")
_ATTRIBUTE = re.compile(
    r"""([^\t\n\f\r />][^\t\n\f\r />=]*+)
    (?:[\t\n\f\r ]*+=[\t\n\f\r ]*+(?:"([^"]*+)"?|'([^']*+)'?|([^\t\n\f\r >]*+)))?""",
    re.VERBOSE,
)
_MARKUP = re.compile(
    rf"""<(?P<slash>/?)(?P<name>[a-zA-Z][^\t\n\f\r />]*+)
        (?:[\t\n\f\r /]++|{_ATTRIBUTE.pattern})*+(?P<end>>?)
    |<!--(?:-?>|.*?(?:--!?>|\Z))
    |<(?:[!?]|/(?!\Z))[^>]*+>?""",
    re.VERBOSE | re.DOTALL,
)
_SCRIPT_SIGNS = re.compile(r"<!(?=--)|-->|</?script(?=[\t\n\f\r />])", re.IGNORECASE | re.ASCII)


class TokenKind(Enum):
    TEXT = auto()
    START_TAG = auto()
    END_TAG = auto()
    COMMENT = auto()  # a doctype too, and a tag that the end of the file cuts off
    TEMPLATE = auto()  # code for a template engine; `tokenize` knows nothing of it


class Token(NamedTuple):
    kind: TokenKind
    span: Span
    name: str = ""  # of a tag, in lower case


def tokenize(source: str) -> Iterator[Token]:
    position = foreign_depth = 0
    while found := _MARKUP.search(source, position):
        if position < found.start():
            yield Token(TokenKind.TEXT, Span(position, found.start()))
        position = found.end()
        if foreign_depth and found[0].startswith("<![CDATA["):
            position = source.find("]]>", found.start()) + 1 or len(source)
        span, name = Span(found.start(), position), (found["name"] or "").lower()
        if not found["end"]:
            yield Token(TokenKind.COMMENT, span)
        elif found["slash"]:
            foreign_depth -= bool(foreign_depth) and name in FOREIGN
            yield Token(TokenKind.END_TAG, span, name)
        else:
            yield Token(TokenKind.START_TAG, span, name)
            if found[0].endswith("/>") and (foreign_depth or name in FOREIGN):
                continue
            foreign_depth += name in FOREIGN
            if name in RAW_TEXT:
                position = _raw_text_end(source, position, name)
                yield Token(TokenKind.TEXT, Span(span.end, position))
    if position < len(source):
        yield Token(TokenKind.TEXT, Span(position, len(source)))


def parse_start_tag(tag: str) -> tuple[str, dict[str, str]]:
    """The name and attributes of a tag like `<span class="a">`. Names are in lower case."""
    name = _TAG_NAME.match(tag)
    attributes: dict[str, str] = {}
    for found in _ATTRIBUTE.finditer(tag, name.end() if name else 0):
        value = found[2] or found[3] or found[4] or ""
        attributes.setdefault(found[1].lower(), html.unescape(value))
    return name[1].lower() if name else "", attributes


def attribute_spans(tag: str) -> Iterator[tuple[str, Span]]:
    """Each attribute's name, and where it stands in the tag."""
    name = _TAG_NAME.match(tag)
    for found in _ATTRIBUTE.finditer(tag, name.end() if name else 0):
        yield found[1].lower(), Span(*found.span())


def _raw_text_end(source: str, start: int, name: str) -> int:
    if name == "script":
        return _script_end(source, start)
    found = name != "plaintext" and _RAW_TEXT_ENDS[name].search(source, start)
    return found.start() if found else len(source)


def _script_end(source: str, start: int) -> int:
    """Between `<!--` and `-->`, a script may write another one without ending."""
    in_comment = in_inner_script = False
    for found in _SCRIPT_SIGNS.finditer(source, start):
        match found[0].lower():
            case "<!":
                in_comment = True
            case "-->":
                in_comment = in_inner_script = False
            case "<script":
                in_inner_script = in_comment
            case _ if in_inner_script:
                in_inner_script = False
            case _:
                return found.start()
    return len(source)
