"""JSON with the position of every value, so that a file can be edited and not re-saved."""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from emphasize.base import limits
from emphasize.base.errors import InputError, first_line
from emphasize.base.types import Span

_SPACE = re.compile(r"[ \t\r\n]*")
_ESCAPE = re.compile(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.")  # one character each
# It reads scalars, and checks skipped values without keeping their objects.
_DECODER = json.JSONDecoder(object_pairs_hook=lambda _: None)


@dataclass(frozen=True, slots=True)
class JsonNode:
    """A value and its place. The wrong kind of value has no members, items or string."""

    span: Span  # with its quotes or brackets
    value: "dict[str, JsonNode] | list[JsonNode] | str | float | bool | None"
    key_span: Span | None = None  # of its name, if it is a member of an object

    @property
    def members(self) -> "dict[str, JsonNode]":
        return self.value if isinstance(self.value, dict) else {}

    @property
    def items(self) -> "list[JsonNode]":
        return self.value if isinstance(self.value, list) else []

    @property
    def string(self) -> str | None:
        return self.value if isinstance(self.value, str) else None

    def get(self, *path: str) -> "JsonNode":
        """The member at the end of this path of names, or a null if there is none."""
        node = self
        for key in path:
            node = node.members.get(key, _ABSENT)
        return node


_ABSENT = JsonNode(Span(0, 0), None)


def parse_json(text: str, name: str, skipped_keys: Collection[str] = ()) -> JsonNode:
    """Members named in `skipped_keys` read as null, and cost little however large they are."""
    parser = _Parser(text, name, skipped_keys)
    try:
        root = parser.value(0, depth=0)
        if (end := parser.skip_space(root.span.end)) < len(text):
            raise json.JSONDecodeError("Extra data", text, end)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{name} is cut off or not valid JSON ({first_line(error)}); correct or save it again."
        ) from error
    return root


def character_offsets(text: str, string: JsonNode) -> Iterator[int]:
    """Where in `text` each character of a string begins, and last, where its closing quote is."""
    position = string.span.start + 1
    for escape in _ESCAPE.finditer(text, position, string.span.end):
        yield from range(position, escape.start() + 1)
        position = escape.end()
    yield from range(position, string.span.end)


class _Parser:
    def __init__(self, text: str, name: str, skipped_keys: Collection[str]) -> None:
        self._text, self._name, self._skipped_keys = text, name, skipped_keys
        self._count = 0

    def skip_space(self, index: int) -> int:
        found = _SPACE.match(self._text, index)
        return found.end() if found else index

    def value(self, index: int, depth: int, key_span: Span | None = None) -> JsonNode:
        self._count += 1
        limits.enforce(self._count, limits.JSON_VALUES, self._name, "JSON values")
        limits.enforce(depth, limits.NESTING, self._name, "nested JSON values")
        start = self.skip_space(index)
        closer = {"{": "}", "[": "]"}.get(self._text[start : start + 1])
        if closer is None:
            scalar, end = _DECODER.raw_decode(self._text, start)
            return JsonNode(Span(start, end), scalar, key_span)
        members: dict[str, JsonNode] = {}
        items: list[JsonNode] = []
        index = self.skip_space(start + 1)
        while not self._text.startswith(closer, index):
            if members or items:
                index = self._after(",", index)
            if closer == "}":
                key, child = self._member(index, depth + 1)
                members[key] = child
            else:
                items.append(child := self.value(index, depth + 1))
            index = self.skip_space(child.span.end)
        return JsonNode(Span(start, index + 1), members if closer == "}" else items, key_span)

    def _member(self, start: int, depth: int) -> tuple[str, JsonNode]:
        self._after('"', start)
        key, end = _DECODER.raw_decode(self._text, start)
        key_span, start = Span(start, end), self._after(":", self.skip_space(end))
        if key not in self._skipped_keys:
            return key, self.value(start, depth, key_span)
        return key, JsonNode(Span(start, _DECODER.raw_decode(self._text, start)[1]), None, key_span)

    def _after(self, sign: str, index: int) -> int:
        if not self._text.startswith(sign, index):
            raise json.JSONDecodeError(f"Expecting {sign!r}", self._text, index)
        return self.skip_space(index + 1)
