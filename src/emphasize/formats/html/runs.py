"""Runs of text: what stands between an element's children, and makes one box in flex or grid."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile

from emphasize.base.types import Span
from emphasize.formats.html.appearance import PageStyles
from emphasize.formats.html.elements import WITHOUT_BOX
from emphasize.formats.html.templates import is_value
from emphasize.formats.html.tokens import Token, TokenKind
from emphasize.formats.html.tree import Element

_SPACES = " \t\r\n\f"


@dataclass(frozen=True, slots=True)
class TextRun:
    span: Span
    parent: Element
    index: int  # of the child element that follows its start
    can_be_wrapped: bool  # not if a template's statement or a stray end tag could part the tags


def text_runs(parent: Element, source: str, styles: PageStyles) -> Iterator[TextRun]:
    parts: list[Element | Token] = []
    elements = 0
    for child in (*parent.content, None):
        if child is not None and (isinstance(child, Token) or is_part_of_run(child, styles)):
            parts.append(child)
            continue
        if run := _run(parts, parent, elements, source, styles):
            yield run
        elements += 1 + sum(isinstance(each, Element) for each in parts)
        parts = []


def is_part_of_run(element: Element, styles: PageStyles) -> bool:
    return element.tag in WITHOUT_BOX or styles[element].is_hidden


def _run(
    parts: list[Element | Token], parent: Element, index: int, source: str, styles: PageStyles
) -> TextRun | None:
    keeps_spaces = "pre" in styles[parent].properties.get("white-space", "")

    def is_unseen(part: Element | Token) -> bool:
        if isinstance(part, Element):
            return part.tag != "br"
        if part.kind is TokenKind.TEXT:
            return not keeps_spaces and not _spelling(part, source).strip(_SPACES)
        return not is_value(_spelling(part, source))

    parts = list(dropwhile(is_unseen, parts))
    while parts and is_unseen(parts[-1]):
        parts.pop()
    if not parts:
        return None
    first, last = (
        p.span if isinstance(p, Token) else p.tags.opening for p in (parts[0], parts[-1])
    )
    start, end = first.start, last.end
    if not keeps_spaces:
        start = end - len(source[start:end].lstrip(_SPACES))
        end = start + len(source[start:end].rstrip(_SPACES))
    is_parted = any(
        isinstance(p, Token) and p.kind in (TokenKind.END_TAG, TokenKind.TEMPLATE) and is_unseen(p)
        for p in parts
    )
    return TextRun(Span(start, end), parent, index, not is_parted)


def _spelling(token: Token, source: str) -> str:
    return source[token.span.start : token.span.end]
