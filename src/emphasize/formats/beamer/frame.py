"""One frame's nodes to lines of text."""

import re
from dataclasses import replace

from emphasize.base.types import Span
from emphasize.formats.beamer.arguments import read_arguments
from emphasize.formats.beamer.deck import Deck
from emphasize.formats.beamer.lines import Lines, TextState
from emphasize.formats.beamer.nodes import Node, NodeKind, converted, plain_text
from emphasize.formats.beamer.scopes import ARGUMENT_SIGNS, Scope, Scopes, needs_braces
from emphasize.formats.beamer.skipping import Skipper
from emphasize.formats.beamer.stream import Action, children_of
from emphasize.formats.beamer.symbols import read_symbol
from emphasize.formats.beamer.syntax import COMMANDS, FRAME, NOT_PROSE, PROGRAMMING, Syntax
from emphasize.formats.directives import parse_directive
from emphasize.formats.source import TagPair

_LENGTH = r" ?[-+]?[\d.,]++ ?(?:true)?(?:pt|em|ex|cm|mm|in|bp|pc|sp|fil+)"
_DIMENSION = re.compile(
    rf"(?:(?: ?(?:=|plus|minus|to|spread|width|height|depth))?{_LENGTH})++(?: (?:plus|minus) \S+)?"
)
_FIRST_WORD = re.compile(r"[^ ]+")
_PUNCTUATION = re.compile(r"[,.;:!?')/-]")


class FrameReader:
    def __init__(self, deck: Deck) -> None:
        self._deck, self._stream = deck, deck.stream
        self._lines = Lines(deck.builder)
        self._scopes = Scopes(deck, self._lines)
        self._skipper = Skipper(deck)

    def read(self, opening: Node) -> None:
        """From `\\begin{frame}`, or from the argument of `\\frame`, to the frame's end."""
        if opening.kind is NodeKind.GROUP:
            end = opening._replace(kind=NodeKind.END, text="frame")
            self._stream.push([*children_of(opening), end])
        else:
            self._open_environment(opening, FRAME)
        for node in self._stream:
            self._deck.note_position(node)
            if node.kind in (NodeKind.BEGIN, NodeKind.END) and node.text in ("frame", "document"):
                self._stream.push([node])
                break
            if not self._deck.expand(node):
                self._take(node)
            self._scopes.innermost.keeps_braces |= self._skipper.is_lost
        self._lines.end_line()
        self._scopes.close()

    @property
    def _state(self) -> TextState:
        state = self._scopes.innermost.state
        return replace(state, is_locked=True) if self._skipper.is_lost else state

    def _take(self, node: Node) -> None:
        match node.kind:
            case NodeKind.TEXT:
                self._add_text(node)
            case NodeKind.SPACE:
                self._lines.add_space(node.target, self._state)
            case NodeKind.PARAGRAPH | NodeKind.LISTING:
                self._lines.end_line()
            case NodeKind.SPECIAL:
                self._add_special(node)
            case NodeKind.COMMAND:
                self._take_command(node)
            case NodeKind.BEGIN:
                self._begin(node)
            case NodeKind.END:
                self._lines.end_line()
                self._scopes.close_environment(node.text)
            case NodeKind.GROUP if not self._add_symbol(node):
                scope = Scope(self._state, group=None if node.expansions else node)
                self._stream.push(self._within(scope, node))
            case NodeKind.MATH_SHIFT if node.text in ("$", r"\("):
                self._add_context(plain_text(self._skipper.skip_math(node)))
            case NodeKind.MATH_SHIFT:
                self._skipper.skip_math(node)
                self._lines.end_line()
            case NodeKind.COMMENT:
                self._lines.add_directive(parse_directive(node.text))
            case NodeKind.CODE:
                self._add_context(node.text)
            case NodeKind.STRAY_BRACE:
                self._skipper.give_up(node.text)

    def _add_text(self, node: Node) -> None:
        if node.text in ("^", "_"):
            self._lines.lock_line()  # maths or code, begun by a macro that is defined elsewhere
        if node.text in ARGUMENT_SIGNS:
            self._add_context(node.text)
        else:
            self._lines.add(node.text, node.target, self._state)

    def _add_context(self, text: str) -> None:
        if text:
            self._lines.add(text, None, replace(self._state, is_locked=True))

    def _add_gap(self) -> None:
        self._lines.add_space(None, self._state)

    def _add_special(self, node: Node) -> None:
        if node.text == "&":
            self._lines.end_line()
            self._scopes.end_cell()
        elif node.text == "~":
            self._lines.add_space(node.target, self._state)
        else:
            self._lines.add(converted(node.text), node.target, self._state)

    def _add_symbol(self, node: Node) -> bool:
        if (symbol := read_symbol(self._deck, node)) and symbol.target:
            self._lines.add(symbol.text, symbol.target, self._state)
        elif symbol:
            self._add_context(symbol.text)
        return symbol is not None

    def _take_command(self, node: Node) -> None:
        if syntax := COMMANDS.get(node.text):
            self._take_known_command(node, syntax)
        elif node.text.isspace():
            self._lines.add_space(node.target if node.text == " " else None, self._state)
        elif node.text == "xspace":
            if punctuation := self._stream.take_text(_PUNCTUATION):
                self._add_context(punctuation.text)
            else:
                self._add_gap()
        elif not self._add_symbol(node):
            self._scopes.declare(node, None)  # its effect may last to the end of the group
            if not self._deck.read_anywhere(node.text):
                self._skip_unknown_command(node)

    def _take_known_command(self, node: Node, syntax: Syntax) -> None:
        is_brace_unsafe = node is self._stream.after_arguments
        if syntax.gap == "paragraph":
            self._lines.end_line()
        elif syntax.gap == "space":
            self._add_gap()
        if node.text in ("\\", "tabularnewline"):
            self._scopes.end_cell()
        self._lines.opens_item |= node.text == "item"
        arguments = read_arguments(self._deck, node, syntax)
        # Deleting an overlay could change the number of slides in the frame.
        is_removable = not (node.expansions or arguments.has_overlay)
        tag = arguments.own if is_removable and arguments.own.striking() else None
        if not arguments.shown and not syntax.gap:
            self._scopes.innermost.state = arguments.over(self._state)
            self._scopes.declare(node, tag)
        items: list[Node | Action] = []
        for sign, group in arguments.shown:
            scope = Scope(arguments.over(self._state), is_brace_unsafe=is_brace_unsafe)
            if tag and group.children and not group.expansions:
                ends = Span(node.start, group.start + 1), Span(group.end - 1, group.end)
                scope.tags = TagPair(tag, *ends)
                scope.keeps_braces = needs_braces(group.children[0], group.children[-1])
            items += self._shown_argument(sign, group, scope)
        self._stream.push(items)

    def _skip_unknown_command(self, command: Node) -> None:
        if command.text in PROGRAMMING:
            self._lines.lock_line()
        if self._stream.take_text(_DIMENSION):
            return
        arguments = self._skipper.skip_arguments()
        self._deck.pass_over(command, arguments)
        # It may take the next letter as its argument, and would take our command instead.
        if not arguments:
            word = self._stream.take_text(_FIRST_WORD)
            if not (word and _PUNCTUATION.match(word.text)):
                self._add_gap()
            self._add_context(word.text if word else "")

    def _begin(self, node: Node) -> None:
        self._lines.end_line()
        if syntax := self._deck.macros.environments.get(node.text):
            self._open_environment(node, syntax)
            return
        arguments = [] if node.text in NOT_PROSE else self._skipper.skip_arguments()
        if item := self._stream.take(lambda n: n.kind is NodeKind.COMMAND and n.text == "item"):
            self._stream.push([item])  # whatever its name, it is a list
            self._open_environment(node, Syntax(list_kind="bullets"))
        else:
            self._stream.push(arguments)
            self._skipper.skip_environment(node)

    def _open_environment(self, node: Node, syntax: Syntax) -> None:
        outer, arguments = self._state, read_arguments(self._deck, node, syntax)
        state = arguments.over(outer)
        if syntax.list_kind:
            is_numbered = syntax.list_kind == "numbers"
            state = replace(state, list_level=state.list_level + 1, is_numbered=is_numbered)
        cell_state = state if "s" in syntax.arguments else None
        self._scopes.open(Scope(state, node.text, cell_state=cell_state))
        titles = (self._shown_argument(*each, Scope(outer)) for each in arguments.shown)
        self._stream.push([item for title in titles for item in title])

    def _shown_argument(self, sign: str, group: Node, scope: Scope) -> list[Node | Action]:
        if sign in "tTo":
            scope.state = replace(scope.state, is_title=True)
        if sign in "ol":  # a bracket in our command would end these
            scope.state = replace(scope.state, is_locked=True)
        items = self._within(scope, group)
        if sign in "tTob":
            return [self._lines.end_line, *items, self._lines.end_line]
        return [self._add_gap, *items, self._add_gap] if sign in "aAl" else items

    def _within(self, scope: Scope, group: Node) -> list[Node | Action]:
        children = children_of(group)
        return [lambda: self._scopes.open(scope), *children, lambda: self._scopes.close(scope)]
