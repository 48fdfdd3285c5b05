"""Jupyter notebooks. Each Markdown cell is a document of its own, as it is to Jupyter."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from itertools import groupby
from typing import BinaryIO

from emphasize.base import limits
from emphasize.base.decoding import Edit, decode
from emphasize.base.types import Span
from emphasize.formats.document import DocumentPassage, Emphasis, Look, Placement, Removal
from emphasize.formats.markdown import MarkdownDocument
from emphasize.formats.markdown.dialects import TEXT, Dialect
from emphasize.formats.notebook.file import NotebookFile
from emphasize.formats.notebook.slides import CODE, ShownCell, shown_cells
from emphasize.formats.notices import Location, Notice

_OFF, _ON = "<!-- emphasize: off -->\n\n", "\n\n<!-- emphasize: on -->"
_NOT_TEXT = re.compile("[\0\ufeff\ud800-\udfff]")
# To Jupyter, all between two dollar signs of a paragraph is maths: "$ x $", and "$5 or $6" too.
_INLINE_MATH = re.compile(
    rf"{CODE}|\\\$|\$\$.{{1,3000}}?\$\$|\$(?P<math>(?:(?!\n[ \t\r]*\n)[^$`]){{1,999}}+)\$",
    re.DOTALL,
)


class _JupyterMarkdown(MarkdownDocument):
    """No deck tool's syntax applies, whatever a cell looks like."""

    def _detect_dialect(self, text: str) -> Dialect:
        return TEXT


class _MarkdownCell:
    def __init__(self, name: str, shown: ShownCell, look: Look) -> None:
        self.cell, self.location = shown.cell, shown.location
        self._prefix = _OFF if shown.begins_off else ""
        # These keep every character's place. Maths is shown to the reader as code, which it locks.
        text = _NOT_TEXT.sub("\ufffd", shown.text)
        text = _INLINE_MATH.sub(lambda m: f"`{m['math']}`" if m["math"] else m[0], text)
        text = self._prefix + text + (_ON if shown.ends_off else "")
        self.document = _JupyterMarkdown(name, decode(text.encode(), name, "utf-8"), look)

    def verified_edits(self) -> list[Edit]:
        self.document.write(BytesIO())
        shift = len(self._prefix)
        return [Edit(start - shift, end - shift, text) for start, end, text in self.document.edits]


@dataclass(frozen=True, slots=True)
class _Part:
    """A passage of a cell, within a passage of the notebook."""

    cell: _MarkdownCell
    passage: DocumentPassage
    owner: int  # the index of the notebook's passage
    offset: int

    def inward(self, span: Span) -> Span | None:
        start, end = span.start - self.offset, span.end - self.offset
        start, end = max(0, start), min(len(self.passage.text), end)
        return Span(start, end) if start < end else None

    def outward(self, span: Span) -> Span:
        return Span(span.start + self.offset, span.end + self.offset)

    def outward_emphasis(self, emphasis: Emphasis) -> Emphasis:
        return replace(emphasis, span=self.outward(emphasis.span))


class Notebook:
    def __init__(self, name: str, content: bytes, look: Look, encoding: str | None) -> None:
        self._file = NotebookFile(name, content, encoding)
        shown = shown_cells(self._file.cells)
        limits.enforce(len(shown), limits.NOTEBOOK_CELLS, name, "Markdown cells")
        limits.enforce_markup("".join(each.text for each in shown), name)
        self._cells = [_MarkdownCell(name, each, look) for each in shown]
        self._parts = list(_parts(self._cells))
        self.passages = [_joined(list(g)) for _, g in groupby(self._parts, lambda p: p.owner)]
        longest = max((len(passage.text) for passage in self.passages), default=0)
        limits.enforce(longest, limits.PASSAGE_CHARACTERS, name, "characters a passage")

    @property
    def notices(self) -> list[Notice]:
        notices = (
            Notice.at(cell.location, notice.code, notice.reason)
            for cell in self._cells
            for notice in cell.document.notices
        )
        return list(dict.fromkeys(notices))

    def apply(self, spans: Sequence[Sequence[Span]]) -> list[Placement]:
        marks: list[list[Emphasis]] = [[] for _ in self.passages]
        for cell, parts in self._parts_by_cell():
            rows = [list(filter(None, map(part.inward, spans[part.owner]))) for part in parts]
            for part, placement in zip(parts, cell.document.apply(rows), strict=True):
                marks[part.owner] += map(part.outward_emphasis, placement.marks)
        return [_placement(*each) for each in zip(spans, marks, strict=True)]

    def remove(self, emphasis: Sequence[Sequence[Emphasis]]) -> list[Removal]:
        gone: dict[int, set[tuple[object, ...]]] = defaultdict(set)
        for cell, parts in self._parts_by_cell():
            rows = [
                [
                    replace(each, span=span)
                    for each in emphasis[part.owner]
                    if (span := part.inward(each.span)) and part.outward(span) == each.span
                ]
                for part in parts
            ]
            for part, removal in zip(parts, cell.document.remove(rows), strict=True):
                gone[part.owner] |= {_key(part.outward_emphasis(e)) for e in removal.removed}
        return [
            Removal(
                tuple(each for each in row if _key(each) in gone[index]),
                tuple(each for each in row if _key(each) not in gone[index]),
            )
            for index, row in enumerate(emphasis)
        ]

    def write(self, output: BinaryIO) -> None:
        edits = (self._file.json_edits(each.cell, each.verified_edits()) for each in self._cells)
        self._file.write([edit for row in edits for edit in row], output)

    def _parts_by_cell(self) -> Iterator[tuple[_MarkdownCell, list[_Part]]]:
        return ((cell, list(parts)) for cell, parts in groupby(self._parts, lambda p: p.cell))


def _parts(cells: Sequence[_MarkdownCell]) -> Iterator[_Part]:
    """A slide is one passage. Without slides, only a lone heading joins what follows it."""
    last: _Part | None = None
    for cell in cells:
        for passage in cell.document.passages:
            if last and _continues(last, cell.location):
                last = _Part(cell, passage, last.owner, last.offset + len(last.passage.text) + 1)
            else:
                last = _Part(cell, passage, last.owner + 1 if last else 0, 0)
            yield last


def _continues(last: _Part, location: Location) -> bool:
    if location.slide:
        return location.slide == last.cell.location.slide
    return last.passage.titles == (Span(0, len(last.passage.text)),)


def _joined(parts: Sequence[_Part]) -> DocumentPassage:
    def spans(field: str) -> tuple[Span, ...]:
        return tuple(part.outward(span) for part in parts for span in getattr(part.passage, field))

    location = parts[0].cell.location
    return replace(
        parts[0].passage,
        text="\n".join(part.passage.text for part in parts),
        place=str(location),
        location=location,
        kind="slide" if location.slide else parts[-1].passage.kind,
        titles=spans("titles"),
        locked=spans("locked"),
        emphasized=spans("emphasized"),
        switched_off=spans("switched_off"),
        emphasis=tuple(part.outward_emphasis(e) for part in parts for e in part.passage.emphasis),
        list_items=tuple(
            replace(item, start=item.start + part.offset)
            for part in parts
            for item in part.passage.list_items
        ),
    )


def _placement(spans: Sequence[Span], marks: Sequence[Emphasis]) -> Placement:
    placed = tuple(mark.span for mark in marks)
    dropped = tuple(span for span in spans if not any(map(span.overlaps, placed)))
    return Placement(placed, dropped, tuple(marks))


def _key(emphasis: Emphasis) -> tuple[object, ...]:
    return emphasis.span, emphasis.style, emphasis.color
