"""Groups and environments: how far formatting reaches, and what taking it off must delete."""

from dataclasses import dataclass, field, replace

from emphasize.base import limits
from emphasize.base.types import Span
from emphasize.formats.beamer.deck import Deck
from emphasize.formats.beamer.lines import Lines, TextState
from emphasize.formats.beamer.nodes import Node, NodeKind
from emphasize.formats.formatting import Formatting
from emphasize.formats.source import TagPair

# Where text begins with one of these, a command before it may take it for an argument.
ARGUMENT_SIGNS = frozenset("[]<>*")


@dataclass
class Scope:
    state: TextState
    environment: str | None = None  # None for a group
    group: Node | None = None  # if its braces are plain ones, and in the source
    tags: TagPair | None = None  # \textbf{ and }, or {\bf and }
    keeps_braces: bool = False  # when `tags` go, since they confine something else too
    is_brace_unsafe: bool = False  # a brace in the place of `tags` would become an argument
    cell_state: TextState | None = None  # in a table: what each cell begins with
    declarations: list[TagPair] = field(default_factory=list)


class Scopes:
    def __init__(self, deck: Deck, lines: Lines) -> None:
        self._deck, self._lines = deck, lines
        self._stack = [Scope(TextState())]

    @property
    def innermost(self) -> Scope:
        return self._stack[-1]

    def open(self, scope: Scope) -> None:
        self._stack.append(scope)
        limits.enforce(len(self._stack), limits.NESTING, self._deck.name, "nested groups")

    def close(self, scope: Scope | None = None) -> None:
        """This one and any left open inside it; without one, all."""
        while self._stack and (scope is None or any(each is scope for each in self._stack)):
            self._end_declarations()
            closed = self._stack.pop()
            if closed.tags and closed.keeps_braces and self._stack:
                self.innermost.keeps_braces |= self.innermost.tags is not None
            if closed.tags and not (closed.keeps_braces and closed.is_brace_unsafe):
                remainder = ("{", "}") if closed.keeps_braces else ("", "")
                self._deck.tag_pairs.append(replace(closed.tags, remainder=remainder))
        self._stack = self._stack or [Scope(TextState())]

    def close_environment(self, name: str) -> None:
        for scope in reversed(self._stack):
            if scope.environment == name:
                self.close(scope)
            if scope.environment in (name, None):
                return

    def end_cell(self) -> None:
        if state := self.innermost.cell_state:
            self._end_declarations()
            self.innermost.state = state

    def declare(self, command: Node, formatting: Formatting | None) -> None:
        """Note a declaration such as `\\bf`, with its formatting if that may be removed."""
        scope, stream = self.innermost, self._deck.stream
        if command.text == "color" and (space := stream.peek()) and space.kind is NodeKind.SPACE:
            stream.pop()  # it ignores spaces
        if not (formatting and (following := stream.peek())):
            scope.keeps_braces = True
        elif (group := scope.group) and group.children[0] is command:
            ends = Span(group.start, following.start), Span(group.end - 1, group.end)
            scope.tags = TagPair(formatting, *ends)
            scope.keeps_braces = needs_braces(following, group.children[-1])
        else:
            scope.keeps_braces = True
            if not _may_become_argument(following) and len(scope.declarations) < limits.NESTING:
                opening = Span(command.start, following.start)
                scope.declarations.append(TagPair(formatting, opening, opening))

    def _end_declarations(self) -> None:
        end, scope = Span(self._lines.source_end, self._lines.source_end), self.innermost
        self._deck.tag_pairs += [replace(pair, closing=end) for pair in scope.declarations]
        scope.declarations = []


def needs_braces(first: Node, last: Node) -> bool:
    """Whether what lies from `first` to `last` would read otherwise without braces around it."""
    # A brace that has a line to itself would leave a blank one, which ends a paragraph.
    return _may_become_argument(first) or any(
        node.kind in (NodeKind.COMMENT, NodeKind.PARAGRAPH)
        or (node.kind is NodeKind.SPACE and "\n" in node.text)
        for node in (first, last)
    )


def _may_become_argument(node: Node) -> bool:
    return node.kind is NodeKind.GROUP or any(map(node.is_sign, ARGUMENT_SIGNS))
