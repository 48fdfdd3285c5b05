"""A notebook's JSON: its cells, and the way back from an edit in a cell to the file's bytes."""

import json
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import BinaryIO

from emphasize.base import limits
from emphasize.base.decoding import Edit, decode
from emphasize.base.errors import InputError
from emphasize.base.types import Span, merge_spans
from emphasize.formats.json_source import JsonNode, character_offsets, parse_json

_BULKY_KEYS = ("outputs", "attachments", "widgets", "worksheets")


@dataclass(frozen=True, slots=True)
class Cell:
    number: int
    slide_type: str | None
    strings: Sequence[JsonNode]  # of its source, if it is Markdown

    @property
    def text(self) -> str:
        return "".join(each.string or "" for each in self.strings)


class NotebookFile:
    """Outputs, attachments and widget state are set aside as bytes, and never become text."""

    def __init__(self, name: str, content: bytes, encoding: str | None) -> None:
        self._placeholder = f'"{uuid.uuid4()}"'.encode()
        bulk, view = _bulky_values(content, name), memoryview(content)
        self._bulk = [view[span.start : span.end] for span in bulk]
        kept = zip([0, *(s.end for s in bulk)], [*(s.start for s in bulk), None], strict=True)
        rest = self._placeholder.join(view[start:end] for start, end in kept)
        limits.enforce(len(rest), limits.TEXT_FILE_BYTES, name, "bytes outside its outputs")
        self._source = decode(rest, name, encoding)
        root = parse_json(self._source.text, name, _BULKY_KEYS)
        if "worksheets" in root.members:
            raise InputError(f"{name} is in an old notebook format; save it again in Jupyter.")
        if not isinstance(root.get("cells").value, list):
            raise InputError(f"{name} has no notebook cells; check that its extension is right.")
        self.cells = [_cell(name, *each) for each in enumerate(root.get("cells").items, 1)]

    def json_edits(self, cell: Cell, edits: Sequence[Edit]) -> Iterator[Edit]:
        """Edits of a cell's text as edits of the file, which keep its strings apart."""
        characters: list[Span] = []
        for string in cell.strings if edits else ():
            offsets = list(character_offsets(self._source.text, string))
            characters += map(Span, offsets, offsets[1:])
        for start, end, text in edits:
            index = characters[start].start if start < len(characters) else characters[-1].end
            yield Edit(index, index, json.dumps(text)[1:-1])
            yield from (Edit(span.start, span.end) for span in merge_spans(characters[start:end]))

    def write(self, edits: Sequence[Edit], output: BinaryIO) -> None:
        first, *others = self._source.edited(edits).split(self._placeholder)
        output.write(first)
        for bulk, text in zip(self._bulk, others, strict=True):
            output.write(bulk)
            output.write(text)


def _bulky_values(content: bytes, name: str) -> list[Span]:
    """Where they are among the bytes."""
    if b"\0" in content[:4]:
        return []  # UTF-16 and UTF-32, which Jupyter never writes, are decoded whole
    # JSON's own signs are ASCII, and Latin-1 keeps each byte's place at the cost of one byte.
    text = content.decode("latin-1").replace("\xef\xbb\xbf", "   ", 1)
    root = parse_json(text, name, _BULKY_KEYS)
    owners = [root, root.get("metadata"), *root.get("cells").items]
    values = (each.members[key] for each in owners for key in _BULKY_KEYS if key in each.members)
    return sorted(value.span for value in values if value.span.end - value.span.start > 100)


def _cell(name: str, number: int, node: JsonNode) -> Cell:
    source, strings = node.get("source"), []
    if node.get("cell_type").string == "markdown" and source.value is not None:
        strings = source.items if isinstance(source.value, list) else [source]
    if any(each.string is None for each in strings):
        raise InputError(f"{name} has something other than text in cell {number}; correct it.")
    return Cell(number, node.get("metadata", "slideshow", "slide_type").string, strings)
