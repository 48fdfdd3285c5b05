"""Characters that are written with a command, such as `\\ss`, `\\'e` and `{\\"o}`."""

import re
from typing import NamedTuple

from emphasize.base.types import Span
from emphasize.formats.beamer.deck import Deck
from emphasize.formats.beamer.nodes import Node, NodeKind, converted, plain_text, symbol

_ACCENTS = frozenset("'`\"^~=.cHkbdruv")
_BRACED_LETTER = re.compile(r"""\{\\(?:['`"^~=.][a-zA-Z]|ss|[oO][eE]?|[aA][aAeE]|[lL])\}""")


class Symbol(NamedTuple):
    text: str
    target: Span | None  # None where no mark may enclose it


def read_symbol(deck: Deck, node: Node) -> Symbol | None:
    """Take the rest of the character that this command or group begins, if it begins one."""
    if node.kind is NodeKind.GROUP:
        found = _BRACED_LETTER.fullmatch(deck.source, node.start, node.end)
        letter = converted(found[0]) if found else ""
        return Symbol(letter, node.target) if len(letter) == 1 else None
    if node.text in _ACCENTS:
        return _accented(deck, node)
    text = symbol(node.text)
    return _spelled(deck, text, node, node) if text else None


def _accented(deck: Deck, accent: Node) -> Symbol:
    argument = deck.stream.argument()
    letter = plain_text(argument.children).replace("ı", "i")
    if len(letter) != 1 or not letter.isalpha():
        return Symbol(letter or accent.text, None)
    has_braces = argument.children[0].start != argument.start
    last = argument if has_braces else argument.children[0]
    return _spelled(deck, converted(f"\\{accent.text}{{{letter}}}"), accent, last)


def _spelled(deck: Deck, text: str, first: Node, last: Node) -> Symbol:
    following = deck.stream.peek()
    if following and following.kind is NodeKind.GROUP and not following.children:
        last = deck.stream.pop() or last
    elif last.kind is NodeKind.COMMAND and last.text.isalpha():
        # A control word swallows the white space after it; a closing brace would bring it back.
        after = deck.source[last.start + 1 + len(last.text) : last.end + 1]
        is_inside_word = text.isalpha() and len(text) == 1 and after[1:].isalpha()
        if after[:1].isspace() and not is_inside_word:
            return Symbol(text, None)
    return Symbol(text, None if first.expansions else Span(first.start, last.end))
