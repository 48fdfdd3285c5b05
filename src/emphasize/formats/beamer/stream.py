"""Nodes in the order that TeX reads them, and the ways in which a command takes arguments."""

import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, takewhile

from emphasize.formats.beamer.nodes import Node, NodeKind

Action = Callable[[], None]  # done when it is reached; no argument reaches past it
_BLANK = (NodeKind.SPACE, NodeKind.COMMENT)
_CLOSERS = {"[": "]", "<": ">", "(": ")", "|": "|"}


class Stream:
    """What is read next can be put in front, so neither groups nor macros need recursion."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self._items: deque[Node | Action] = deque(nodes)
        self.after_arguments: Node | None = None  # a group in its place would be an argument too

    def __iter__(self) -> Iterator[Node]:
        while self._items:
            item = self._items.popleft()
            if isinstance(item, Node):
                yield item
            else:
                item()

    def push(self, items: Sequence[Node | Action]) -> None:
        self._items.extendleft(reversed(items))

    def peek(self) -> Node | None:
        return next(self._ahead(), None)

    def pop(self) -> Node | None:
        """The next node, or None at the end of a group."""
        if node := self.peek():
            self._items.popleft()
        return node

    def take(self, accepts: Callable[[Node], bool]) -> Node | None:
        """The next node that isn't blank, if it is accepted; else nothing is taken."""
        for count, node in enumerate(self._ahead(), 1):
            if node.kind not in _BLANK:
                if not accepts(node):
                    break
                for _ in range(count):
                    self._items.popleft()
                return node
        return None

    def take_text(self, pattern: re.Pattern[str]) -> Node | None:
        """That start of the next text which matches."""
        node = self.peek()
        if not node or node.kind is not NodeKind.TEXT or not (found := pattern.match(node.text)):
            return None
        self._items.popleft()
        if words := node.text[found.end() :].lstrip(" "):
            self.push([node._replace(start=node.end - len(words), text=words)])
        if node.text.startswith(" ", end := found.end()):
            start = node.start + end
            self.push([node._replace(kind=NodeKind.SPACE, start=start, end=start + 1, text=" ")])
        return node._replace(end=node.start + found.end(), text=found[0])

    def group(self) -> Node | None:
        """An argument in braces that may be left out."""
        if not (found := self.take(lambda node: node.kind is NodeKind.GROUP)):
            self.after_arguments = next((n for n in self._ahead() if n.kind not in _BLANK), None)
        return found

    def argument(self) -> Node:
        """A mandatory argument, as a group. One without braces is a single token."""
        ends = (NodeKind.PARAGRAPH, NodeKind.BEGIN, NodeKind.END)
        if not (node := self.take(lambda node: node.kind not in ends)):
            return Node(NodeKind.GROUP, 0, 0, expansions=1)
        if node.kind is NodeKind.GROUP:
            return node
        self.push([node])
        node = self.take_text(re.compile(".")) or self.pop() or node
        return Node(NodeKind.GROUP, node.start, node.end, "", [node], node.expansions + 1)

    def delimited(self, opener: str) -> Node | None:
        """An optional argument such as `[t]` or `<2->`, as a group."""
        if not (first := self.take(lambda node: node.is_sign(opener))):
            return None
        children, end = [], first.end
        while (node := self.peek()) and node.kind not in (NodeKind.PARAGRAPH, NodeKind.END):
            self._items.popleft()
            end = node.end
            if node.is_sign(_CLOSERS[opener]):
                break
            children.append(node)
        return Node(NodeKind.GROUP, first.start, end, "", children, first.expansions)

    def is_at(self, opener: str) -> bool:
        """Whether a short, closed argument such as `<2->` comes next, with no space before it."""
        plain = (NodeKind.TEXT, NodeKind.SPACE, NodeKind.SPECIAL)
        signs = [n.text for n in takewhile(lambda n: n.kind in plain, islice(self._ahead(), 40))]
        return signs[:1] == [opener] and _CLOSERS[opener] in signs[1:]

    def _ahead(self) -> Iterator[Node]:
        for item in self._items:
            if not isinstance(item, Node):
                return
            yield item


def children_of(group: Node) -> Sequence[Node]:
    """They came through as many macros as their group did."""
    if not group.expansions:
        return group.children
    return [child._replace(expansions=group.expansions) for child in group.children]
