"""The look to mark in, which `match` takes from the file's own emphasis."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

from emphasize.base.errors import InputError
from emphasize.base.types import Style
from emphasize.engine.settings import MATCH, Settings
from emphasize.formats.document import Document, DocumentPassage, Emphasis, Look

_Document = TypeVar("_Document", bound=Document)

# Of a phrase in bold and red, the red is what people notice; so ties go in this order.
BY_SALIENCE = (Style.HIGHLIGHT, Style.COLOR, Style.BOLD, Style.UNDERLINE, Style.ITALIC)


def open_styled(
    open_for: Callable[[Look], _Document], settings: Settings
) -> tuple[_Document, Look]:
    document = open_for(settings.look)
    if settings.style == MATCH:
        for look in commonest_looks(document.passages):
            if look.style == Style.BOLD:
                break
            look = Look(look.style, settings.look.color or look.color)
            with suppress(InputError):  # a format can read more looks than it can write
                return open_for(look), look
    return document, settings.look


def commonest_looks(passages: Iterable[DocumentPassage]) -> list[Look]:
    """Each style that the passages use, commonest first, in its commonest colour."""
    found = [each for passage in passages for each in body_emphasis(passage)]
    colors = {style: Counter(e.color for e in found if e.style == style) for style in BY_SALIENCE}
    styles = sorted(BY_SALIENCE, key=lambda style: -colors[style].total())
    return [Look(style, colors[style].most_common(1)[0][0]) for style in styles if colors[style]]


def body_emphasis(passage: DocumentPassage) -> Iterator[Emphasis]:
    """The emphasis on words outside titles."""
    for each in passage.emphasis:
        has_words = any(map(str.isalnum, passage.text[each.span.start : each.span.end]))
        if has_words and not any(map(each.span.overlaps, passage.titles)):
            yield each
