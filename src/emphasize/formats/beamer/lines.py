"""A frame's text as it is read: what formats it, and how it falls into lines."""

from dataclasses import dataclass, replace

from emphasize.base.types import Span
from emphasize.formats.directives import Directive
from emphasize.formats.formatting import PLAIN, Formatting
from emphasize.formats.passages import Fragment, PassageBuilder


@dataclass(frozen=True, slots=True)
class TextState:
    """What a group or an environment hands down to its text."""

    own: Formatting = PLAIN
    inherited: Formatting = PLAIN
    is_locked: bool = False
    is_title: bool = False
    list_level: int = -1
    is_numbered: bool = False


class Lines:
    """Collects fragments, with white space collapsed as TeX does it."""

    def __init__(self, builder: PassageBuilder[Span]) -> None:
        self._builder = builder
        self._line: list[Fragment[Span]] = []
        self._space: Fragment[Span] | None = None  # held back until more text follows
        self._first: TextState | None = None  # at the line's first text
        self._is_line_locked = False
        self.opens_item = False
        self.source_end = 0  # of the last text that has a target

    def add(self, text: str, target: Span | None, state: TextState) -> None:
        """Text without a target is only context, but its emphasis counts."""
        is_locked = state.is_locked or (target is None and not state.own.striking())
        self._line += filter(None, [self._space])
        self._line.append(Fragment(text, target, False, is_locked, state.own, state.inherited))
        self._space, self._first = None, self._first or state
        self.source_end = target.end if target else self.source_end

    def add_space(self, target: Span | None, state: TextState) -> None:
        if self._first and not self._space:
            self._space = Fragment(" ", target, False, state.is_locked, state.own, state.inherited)

    def add_directive(self, directive: Directive | None) -> None:
        if directive:
            self._line.append(Fragment("", directive=directive))

    def lock_line(self) -> None:
        self._is_line_locked = True

    def end_line(self) -> None:
        line, state = self._line, self._first or TextState()
        if self._is_line_locked or not any(each.target and each.text.strip() for each in line):
            line = [replace(each, locked=True) for each in line]
        else:
            line = [
                each if each.target or each.text == " " else replace(each, emphasized=True)
                for each in line
            ]
        self._builder.add_line(
            line,
            is_title=state.is_title,
            list_level=max(0, state.list_level) if self.opens_item else None,
            numbered=state.is_numbered,
        )
        self.opens_item &= not self._first
        self._line, self._space, self._first, self._is_line_locked = [], None, None, False
