"""What the reading of one deck shares: its stream, its definitions, and what has been found."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from emphasize.base.types import Span
from emphasize.formats.beamer.colors import DeckColors
from emphasize.formats.beamer.macros import Macros
from emphasize.formats.beamer.nodes import Node, NodeKind, flattened, parse_latex, plain_text
from emphasize.formats.beamer.stream import Stream
from emphasize.formats.directives import Directive, parse_directive
from emphasize.formats.document import Look
from emphasize.formats.notices import Location, Notice, NoticeCode
from emphasize.formats.passages import PassageBuilder
from emphasize.formats.source import TagPair, line_starts

_PROSE = re.compile(r"(?<!\S)[^\W\d_]{2,}+,? [^\W\d_]++,? [^\W\d_]{2}")
_INPUTS = {"input", "include", "subfile"}
# Commands that begin with "if" but take arguments, and end with no \fi.
_NOT_CONDITIONALS = {"iff", "ifthenelse", "iftoggle", "ifbool", "ifdef", "ifstrempty"}


class Deck:
    def __init__(self, name: str, source: str, look: Look) -> None:
        self.name, self.source = name, source
        self.stream = Stream(parse_latex(source, name))
        self.macros, self.colors = Macros(self.stream), DeckColors(self.stream)
        self.builder: PassageBuilder[Span] = PassageBuilder(name, look)
        self.notices: list[Notice] = []
        self.tag_pairs: list[TagPair] = []
        self.slide: int | None = None  # of the frame that is being read
        self.is_in_preamble = False
        self._line_starts = line_starts(source)
        self._literal_start = 0  # of the last node that came through no macro

    def note_position(self, node: Node) -> None:
        if not node.expansions:
            self._literal_start = node.start

    @property
    def location(self) -> Location:
        return Location(self.slide, bisect_right(self._line_starts, self._literal_start))

    def notice(self, code: NoticeCode, reason: str) -> None:
        if not self.is_in_preamble:
            self.notices.append(Notice.at(self.location, code, reason))

    def pass_over(self, owner: Node, nodes: Sequence[Node]) -> None:
        """Give a notice if these arguments of a command, or this body, seem to hold prose."""
        if has_prose(nodes):
            name = f"\\{owner.text}" if owner.kind is NodeKind.COMMAND else f"{{{owner.text}}}"
            self.notice(NoticeCode.LATEX_COMMAND, f"text in {name} is left alone")

    def expand(self, node: Node) -> bool:
        """Whether it was one of the deck's own macros."""
        if (arguments := self.macros.expand(node)) is not None and not node.expansions:
            self.pass_over(node, arguments)
        return arguments is not None

    def read_anywhere(self, command: str) -> bool:
        """Take a command that means the same in a frame and between frames, if it is one."""
        if command == "note":
            self._read_note()
        elif command == "iffalse":
            self._skip_false_branch()
        elif command in _INPUTS:
            self._read_input()
        else:
            return self.macros.read_definition(command) or self.colors.read_setting(command)
        return True

    def _read_note(self) -> None:
        self.stream.delimited("<")
        self.stream.delimited("[")
        note = self.stream.argument()
        if parse_directive(self.source[note.start : note.end]) is Directive.OFF:
            self.builder.switch_off_passage()

    def _skip_false_branch(self) -> None:
        depth = 1
        while depth and (node := self.stream.pop()):
            if node.kind is not NodeKind.COMMAND:
                continue
            if node.text == "fi" or (node.text == "else" and depth == 1):
                depth -= 1
            elif node.text.startswith("if") and node.text not in _NOT_CONDITIONALS:
                depth += 1

    def _read_input(self) -> None:
        file = self.stream.group() or self.stream.take_text(re.compile(r"\S+"))
        name = plain_text([file]) if file else "a file"
        self.notice(NoticeCode.LATEX_INPUT, f"{name} is read from here; give it as a file too")


def has_prose(nodes: Sequence[Node]) -> bool:
    """Three words in a row."""
    return any(n.kind is NodeKind.TEXT and _PROSE.search(n.text) for n in flattened(nodes))
