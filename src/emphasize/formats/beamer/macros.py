"""The commands and environments that a deck defines for itself."""

from collections.abc import Sequence
from dataclasses import dataclass

from emphasize.formats.beamer.nodes import Node, NodeKind, flattened, plain_text
from emphasize.formats.beamer.stream import Stream
from emphasize.formats.beamer.syntax import COMMANDS, ENVIRONMENTS, THEOREM, TITLED_BOX, Syntax

# Past either, a macro counts as unknown. That ends recursion, since conditions aren't evaluated.
_MOST_NESTED_EXPANSIONS = 8
_MOST_EXPANDED_CHARACTERS = 2_000_000

_NEW_COMMAND = {"newcommand", "renewcommand", "providecommand", "DeclareRobustCommand"}
_NEW_ENVIRONMENT = {"newenvironment", "renewenvironment"}
_NEW_PROSE = {"newtheorem": THEOREM, "newtcolorbox": TITLED_BOX, "newmdenv": Syntax("[")}
_DEF = {"def", "gdef", "edef", "xdef"}


@dataclass(frozen=True, slots=True)
class _Macro:
    body: Node
    parameter_count: int = 0
    default: Node | None = None  # of the first parameter, which is then optional


class Macros:
    """Expanding them shows where lists, maths and frames begin, and what counts as emphasis."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._macros: dict[tuple[NodeKind, str], _Macro] = {}
        self._characters_left = _MOST_EXPANDED_CHARACTERS
        self.environments: dict[str, Syntax] = dict(ENVIRONMENTS)

    def read_definition(self, command: str) -> bool:
        """Take the definition that this command begins, if it begins one."""
        stream = self._stream
        if command in _NEW_COMMAND:
            name = self._defined_name()
            self._define_command(name, self._parameters_and_body())
        elif command in _NEW_ENVIRONMENT:
            name = self._defined_name()
            self._define_environment(name, self._parameters_and_body(), stream.argument())
        elif command in _NEW_PROSE:
            self.environments.setdefault(self._defined_name(), _NEW_PROSE[command])
        elif command in _DEF:
            self._read_def(self._defined_name())
        elif command == "let":
            name = self._defined_name()
            stream.take(lambda node: node.is_sign("="))
            self._define_command(name, _Macro(stream.argument()._replace(expansions=0)))
        else:
            return False
        return True

    def expand(self, node: Node) -> list[Node] | None:
        """If it is a macro, put its body on the stream and return the arguments that it took."""
        macro = self._macros.get((node.kind, node.text))
        if not macro or node.expansions >= _MOST_NESTED_EXPANSIONS or self._characters_left < 0:
            return None
        if self._stream.is_at("<"):
            self._stream.delimited("<")
        arguments = [self._stream.delimited("[") or macro.default] if macro.default else []
        arguments += [self._stream.argument() for _ in range(len(arguments), macro.parameter_count)]
        self._characters_left -= macro.body.end - macro.body.start
        body = self._substituted(macro.body.children, arguments)
        self._stream.push([each._replace(expansions=node.expansions + 1) for each in body])
        return arguments

    def _substituted(self, body: Sequence[Node], arguments: Sequence[Node]) -> list[Node]:
        result: list[Node] = []
        for node in body:
            if node.kind is NodeKind.GROUP and arguments:
                result.append(node._replace(children=self._substituted(node.children, arguments)))
            elif result and result[-1].is_sign("#") and "1" <= node.text[:1] <= "9":
                used = arguments[int(node.text[0]) - 1 :][:1]
                self._characters_left -= sum(1 for _ in flattened(used))
                result[-1:] = used[0].children if used and self._characters_left >= 0 else ()
                if rest := node.text[1:]:
                    result.append(node._replace(start=node.start + 1, text=rest))
            else:
                result.append(node)
        return result

    def _defined_name(self) -> str:
        self._stream.take(lambda node: node.is_sign("*"))
        self._stream.delimited("<")
        self._stream.delimited("[")
        return "".join(node.text for node in self._stream.argument().children).strip()

    def _parameters_and_body(self) -> _Macro:
        count, default = self._stream.delimited("["), self._stream.delimited("[")
        digit = plain_text(count.children)[:1] if count else ""
        body = self._stream.argument()
        parameter_count = int(digit) if "0" <= digit <= "9" else 0
        return _Macro(body, parameter_count, default)

    def _read_def(self, name: str) -> None:
        parameters = ""
        while (node := self._stream.pop()) and node.kind is not NodeKind.GROUP:
            parameters += node.text
        # One with delimited parameters stays unknown.
        if node and "#1#2#3#4#5#6#7#8#9".startswith(parameters):
            self._define_command(name, _Macro(node, len(parameters) // 2))

    def _define_command(self, name: str, macro: _Macro) -> None:
        # A new \item or \emph is nearly always the old one with another look.
        if name not in (*COMMANDS, "frame", "note") and not macro.body.expansions:
            self._macros[NodeKind.COMMAND, name] = macro

    def _define_environment(self, name: str, opening: _Macro, closing: Node) -> None:
        """Only one that wraps others is expanded: any other may read its body as it likes."""
        wraps_another = any(node.kind is NodeKind.BEGIN for node in opening.body.children)
        reads_verbatim = any("verbatim" in node.text.lower() for node in opening.body.children)
        is_new = name not in (*ENVIRONMENTS, "frame") and not opening.body.expansions
        if is_new and wraps_another and not reads_verbatim:
            self._macros[NodeKind.BEGIN, name] = opening
            self._macros[NodeKind.END, name] = _Macro(closing)
