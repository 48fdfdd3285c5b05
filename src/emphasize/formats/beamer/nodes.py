"""LaTeX source as nodes with positions: pylatexenc's tokens, nested by their braces.

Environments and maths stay flat, as they are to TeX. Decks open them in one macro and close them in
another, which pylatexenc's own tree can't follow.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache, lru_cache
from typing import Any, NamedTuple

from pylatexenc.latex2text import LatexNodes2Text
from pylatexenc.latexwalker import LatexWalker

from emphasize.base import limits
from emphasize.base.types import Span


class NodeKind(Enum):
    TEXT = auto()  # words with single spaces between them, or one sign that may delimit an argument
    SPACE = auto()
    PARAGRAPH = auto()
    SPECIAL = auto()  # &, ~, or a ligature such as --
    COMMAND = auto()  # a control word ends after the white space that it swallows
    BEGIN = auto()
    END = auto()
    GROUP = auto()
    MATH_SHIFT = auto()  # $, $$, \( and the like
    COMMENT = auto()
    CODE = auto()  # of \verb and the like
    LISTING = auto()  # a whole verbatim environment
    STRAY_BRACE = auto()


class Node(NamedTuple):
    kind: NodeKind
    start: int
    end: int
    text: str = ""  # the name, for a command or an environment
    children: Sequence["Node"] = ()
    expansions: int = 0  # how many macros it came through; after any, it is not edited

    @property
    def target(self) -> Span | None:
        return None if self.expansions else Span(self.start, self.end)

    def is_sign(self, sign: str) -> bool:
        return self.kind is NodeKind.TEXT and self.text == sign


_WORD = r"[^ \t\n\\{}$%&~`'!?|#^_\[\]<>()*-]++"
_TEXT = re.compile(rf"(?:-(?=[\d.]))?{_WORD}(?:(?: -|[ '-]){_WORD})*+|[^ \t\n\\{{}}$%&~`'!?-]")
_SPACE = re.compile(r"[ \t\n]*+")
_ENVIRONMENT_NAME = re.compile(r"[ \t]*+\{([^{}\\%\n]{1,99}+)\}")
_VERBATIM_ENVIRONMENT = re.compile(
    r"(?i)verbatim|listing|minted|alltt|^comment$|^filecontents|code\*?$|^(?:sage|py)(?:block|con)"
)
_DECLARED_VERBATIM = re.compile(
    r"\\(?:lstnewenvironment|DefineVerbatimEnvironment|newtcblisting|excludecomment)\{(\w+)\}"
    r"|\\newminted\[(\w+)\]"
)
_SHORT_VERB = re.compile(
    r"\\(?:(?:Make|Define)ShortVerb\*?|lstMakeShortInline)(?:\[[^]]{0,500}\])?\{?\\?([|!])\}?"
)
_OPTIONS = r"(?:\[[^]\n]{0,200}+\])?+"
_BRACED = r"\{(?P<braced>(?:[^{}\n]|\{[^{}\n]{0,500}+\}){0,999}+)\}"
_DELIMITED = r"(?P<sign>[^\s\w{}[\]\\])(?P<delimited>.{0,999}?)(?P=sign)"
# What follows these commands is read letter by letter: % is no comment there.
_VERBATIM_ARGUMENTS = {
    name: re.compile(pattern)
    for names, pattern in {
        "verb": r"\*?+(?P<sign>\S)(?P<delimited>.*?)(?:(?P=sign)|(?=\n)|\Z)",
        "Verb lstinline path url nolinkurl": rf"{_OPTIONS}(?:{_BRACED}|{_DELIMITED})",
        "mintinline mint": rf"{_OPTIONS}\{{[^{{}}]{{1,40}}\}}(?:{_BRACED}|{_DELIMITED})",
        "href": rf"{_OPTIONS}{_BRACED}",
    }.items()
    for name in names.split()
}
_KINDS = {
    "char": NodeKind.TEXT,
    "comment": NodeKind.COMMENT,
    "brace_open": NodeKind.STRAY_BRACE,
    "brace_close": NodeKind.STRAY_BRACE,
    "mathmode_inline": NodeKind.MATH_SHIFT,
    "mathmode_display": NodeKind.MATH_SHIFT,
}


def parse_latex(source: str, name: str) -> list[Node]:
    levels: list[list[Node]] = [[]]  # each but the first begins with its opening brace
    for node in _Scanner(source).nodes():
        if node.kind is NodeKind.STRAY_BRACE and node.text == "{":
            levels.append([node])
            limits.enforce(len(levels) - 1, limits.NESTING, name, "nested braces")
        elif node.kind is NodeKind.STRAY_BRACE and len(levels) > 1:
            opening, *children = levels.pop()
            levels[-1].append(Node(NodeKind.GROUP, opening.start, node.end, "", children))
        else:
            levels[-1].append(node)
    return [node for level in levels for node in level]


class _Scanner:
    def __init__(self, source: str) -> None:
        self._source = source.replace("\r\n", " \n").replace("\r", "\n")  # nothing moves
        self._walker = LatexWalker(self._source)
        self._state = self._walker.make_parsing_state()
        self._verbatim = {a or b for a, b in _DECLARED_VERBATIM.findall(source)}
        self._short_verbs: set[str] = set()

    def nodes(self) -> Iterator[Node]:
        position = 0
        while position < len(self._source):
            node = self._node_at(position)
            is_word = node.kind is NodeKind.COMMAND and node.text.isalpha()
            if is_word or node.kind is NodeKind.COMMENT:
                space = self._space_at(node.end)
                node = node._replace(end=space.end) if space.kind is NodeKind.SPACE else node
            yield node
            position = node.end

    def _space_at(self, start: int) -> Node:
        found = _SPACE.match(self._source, start)
        space = found[0] if found else ""
        kind = NodeKind.PARAGRAPH if space.count("\n") > 1 else NodeKind.SPACE
        return Node(kind, start, start + len(space), space)

    def _node_at(self, start: int) -> Node:
        source = self._source
        if source[start] in " \t\n":
            return self._space_at(start)
        if source[start] in self._short_verbs and (code := self._code("verb", start, start)):
            return code
        # pylatexenc gives text a letter at a time, which is ten times slower.
        if text := _TEXT.match(source, start):
            return Node(NodeKind.TEXT, start, text.end(), text[0])
        if start == len(source) - 1 and source[start] == "\\":
            return Node(NodeKind.SPACE, start, len(source))
        token = self._walker.get_token(start, environments=False, parsing_state=self._state)
        if token.tok == "macro":
            return self._command(token.arg, start, start + 1 + len(token.arg))
        end = start + token.len - len(getattr(token, "post_space", ""))
        return Node(_KINDS.get(token.tok, NodeKind.SPECIAL), start, end, source[start:end])

    def _command(self, name: str, start: int, end: int) -> Node:
        source = self._source
        if name in ("begin", "end") and (found := _ENVIRONMENT_NAME.match(source, end)):
            if name == "end":
                return Node(NodeKind.END, start, found.end(), found[1])
            if found[1] not in self._verbatim and not _VERBATIM_ENVIRONMENT.search(found[1]):
                return Node(NodeKind.BEGIN, start, found.end(), found[1])
            stop = source.find(closing := rf"\end{{{found[1]}}}", end)
            stop = len(source) if stop < 0 else stop + len(closing)
            return Node(NodeKind.LISTING, start, stop, found[1])
        if name in _VERBATIM_ARGUMENTS and (code := self._code(name, start, end)):
            # The address of \href is not shown, and its other argument is yet to be read.
            return Node(NodeKind.COMMAND, start, code.end, name) if name == "href" else code
        if "Short" in name and (short_verb := _SHORT_VERB.match(source, start)):
            self._short_verbs.add(short_verb[1])
            return Node(NodeKind.CODE, start, short_verb.end())
        return Node(NodeKind.COMMAND, start, end, name)

    def _code(self, name: str, start: int, argument_start: int) -> Node | None:
        if not (found := _VERBATIM_ARGUMENTS[name].match(self._source, argument_start)):
            return None
        parts = found.groupdict()
        code = parts.get("braced") or parts.get("delimited") or ""
        return Node(NodeKind.CODE, start, found.end(), code)


def flattened(nodes: Sequence[Node]) -> Iterator[Node]:
    """In reading order, with each group's children in its place."""
    pending = list(reversed(nodes))
    while pending:
        node = pending.pop()
        if node.kind is NodeKind.GROUP:
            pending += reversed(node.children)
        else:
            yield node


def plain_text(nodes: Sequence[Node]) -> str:
    """Roughly what these show: their words and symbols, with single spaces."""
    parts = []
    for node in flattened(nodes):
        if node.kind in (NodeKind.TEXT, NodeKind.SPACE, NodeKind.PARAGRAPH, NodeKind.SPECIAL):
            parts.append(node.text)
        elif node.kind is NodeKind.COMMAND:
            parts.append(symbol(node.text) or " ")
    return " ".join("".join(parts).split())


@cache
def _converter() -> Any:
    return LatexNodes2Text()


@lru_cache(maxsize=1024)
def symbol(command: str) -> str | None:
    """What a command without arguments prints, such as ß for `\\ss`."""
    if command in ("%", "TeX", "LaTeX"):
        return command
    printed = getattr(_converter().latex_context.get_macro_spec(command), "simplify_repl", None)
    return printed if isinstance(printed, str) and len(printed.strip()) == 1 else None


@lru_cache(maxsize=1024)
def converted(latex: str) -> str:
    """What a ligature or an accented letter prints."""
    return str(_converter().latex_to_text(latex))
