"""Reading the arguments of a known command or environment, by its `Syntax`."""

import re
from dataclasses import dataclass, field, replace

from emphasize.formats.beamer.colors import theme_formatting
from emphasize.formats.beamer.deck import Deck
from emphasize.formats.beamer.lines import TextState
from emphasize.formats.beamer.nodes import Node
from emphasize.formats.beamer.syntax import Syntax
from emphasize.formats.formatting import Formatting
from emphasize.formats.notices import NoticeCode

# Columns of maths, of code, or of numbers that are aligned by their digits.
_SPECIAL_COLUMNS = re.compile(r"\$|\\\(|\\tt|[SD]|(?:\b|[lcr])d\b")


@dataclass
class Arguments:
    own: Formatting
    inherited: Formatting
    locks: bool
    has_overlay: bool = False
    shown: list[tuple[str, Node]] = field(default_factory=list)  # each with its sign in `Syntax`

    def over(self, outer: TextState) -> TextState:
        return replace(
            outer,
            own=self.own.over(outer.own),
            inherited=self.inherited.over(outer.inherited),
            is_locked=self.locks or outer.is_locked,
        )


def read_arguments(deck: Deck, owner: Node, syntax: Syntax) -> Arguments:
    stream = deck.stream
    own = theme_formatting(syntax.theme_color) if syntax.theme_color else syntax.own
    found = Arguments(own, syntax.inherited, syntax.locks)
    for sign in syntax.arguments:
        shown = None
        match sign:
            case "*":
                stream.take(lambda node: node.is_sign("*"))
            case "<":
                if (following := stream.peek()) and following.is_sign("<"):
                    found.has_overlay = bool(stream.delimited("<"))
            case "[" | "(":
                stream.delimited(sign)
            case "m":
                stream.argument()
            case "M":
                _ = stream.delimited("[") or stream.group()
            case "n":
                deck.pass_over(owner, [stream.argument()])
            case "N":
                deck.pass_over(owner, list(filter(None, [stream.group()])))
            case "c":
                found.own = deck.colors.read_text_color()
            case "h":
                found.own = deck.colors.read_highlight()
            case "s":
                found.locks = _has_special_columns(deck, stream.argument())
            case "o" | "l":
                shown = stream.delimited("[")
            case "A" | "T":
                shown = stream.group()
            case _:
                shown = stream.argument()
        if shown:
            found.shown.append((sign, shown))
    return found


def _has_special_columns(deck: Deck, columns: Node) -> bool:
    if found := _SPECIAL_COLUMNS.search(deck.source, columns.start, columns.end):
        reason = "a table with columns of maths, code or aligned numbers is left alone"
        deck.notice(NoticeCode.LATEX_COMMAND, reason)
    return bool(found)
