"""Getting past what isn't surely prose: maths, and unknown commands and environments."""

import re
from collections.abc import Callable

from emphasize.formats.beamer.deck import Deck
from emphasize.formats.beamer.nodes import Node, NodeKind
from emphasize.formats.beamer.syntax import NOT_PROSE
from emphasize.formats.notices import NoticeCode

_COORDINATES = re.compile(r"\([-+.\d]++[a-z]{0,2}+, ?[-+.\d]++[a-z]{0,2}+\)")
_MATH_CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}


class Skipper:
    """Serves one frame."""

    def __init__(self, deck: Deck) -> None:
        self._deck, self._stream = deck, deck.stream
        self.is_lost = False  # after an opening without its end, nothing is surely prose

    def skip_math(self, opening: Node) -> list[Node]:
        def is_end(node: Node) -> bool:
            if node.kind is not NodeKind.MATH_SHIFT:
                return False
            if (opening.text, node.text) == ("$", "$$"):  # as in $a$$b$
                self._stream.push([node._replace(start=node.start + 1, text="$")])
                return True
            return node.text == _MATH_CLOSERS.get(opening.text)

        return self._skip_until(is_end, opening.text)

    def skip_environment(self, opening: Node) -> None:
        depth = 1

        def is_end(node: Node) -> bool:
            nonlocal depth
            if node.text == opening.text:
                depth += (node.kind is NodeKind.BEGIN) - (node.kind is NodeKind.END)
            return not depth

        body = self._skip_until(is_end, f"\\begin{{{opening.text}}}")
        if opening.text not in NOT_PROSE:
            self._deck.pass_over(opening, body)

    def skip_arguments(self) -> list[Node]:
        """All that may be an argument of an unknown command."""
        stream = self._stream
        arguments: list[Node] = []
        stream.take(lambda node: node.is_sign("*"))
        while True:
            opener = next((sign for sign in "<|" if stream.is_at(sign)), "[")
            if (node := stream.peek()) and _COORDINATES.match(self._deck.source, node.start):
                opener = "("
            if not (argument := stream.delimited(opener) or stream.group()):
                return arguments
            arguments.append(argument)

    def give_up(self, unpaired: str) -> None:
        if not self.is_lost:
            reason = f"{unpaired} has no partner, so the rest of the frame is left alone"
            self._deck.notice(NoticeCode.STRAY_MARKUP, reason)
        self.is_lost = True

    def _skip_until(self, is_end: Callable[[Node], bool], opening: str) -> list[Node]:
        body: list[Node] = []
        while node := self._stream.pop():
            if node.kind is NodeKind.END and node.text == "frame":
                self._stream.push([node])
                break
            if is_end(node):
                return body
            if self._deck.macros.expand(node) is None:
                body.append(node)
        self.give_up(opening)
        return []
