"""The shared tasks' files: a word a line, tab-separated, with a blank line between items."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from emphasize.base.atomic import write_text
from emphasize.base.decoding import read_lines
from emphasize.base.errors import InputError
from emphasize.base.words import join_passage
from emphasize.research.evaluation.items import Item, shares_of
from emphasize.research.evaluation.match import Scores

_SLIDE_ID = re.compile(r"S-\d+-(?P<line>\d+)-\d+")
_TAGS = re.compile(r"[BIO](\|[BIO])*")


@dataclass(frozen=True)
class Row:
    path: Path
    number: int
    fields: list[str]

    def fault(self, cause: str, remedy: str = "correct or remove the line") -> InputError:
        return InputError(f"{self.path}, line {self.number} {cause}; {remedy}.")


def read_blocks(path: Path) -> Iterator[list[Row]]:
    """Runs of lines that aren't blank. Every line has at least two fields."""
    rows = (Row(path, number, _fields(line)) for number, line in enumerate(read_lines(path), 1))
    for is_filled, members in groupby(rows, lambda row: bool(row.fields)):
        if is_filled:
            block = list(members)
            for row in block:
                if len(row.fields) < 2:
                    raise row.fault("has one column where tabs should part several")
            yield block


def read_task_file(path: Path, labelled: bool) -> Iterator[Item]:
    last_id = ""
    for block in read_blocks(path):
        if _is_next_word(last_id, block[0].fields[0]):
            raise block[0].fault("goes on with the item before it", "remove the blank line above")
        last_id = block[-1].fields[0]
        if wordless := next((row for row in block if not row.fields[1]), None):
            raise wordless.fault("has no word")
        is_slide = _SLIDE_ID.fullmatch(block[0].fields[0])
        lines = [[row.fields[1] for row in line] for _, line in groupby(block, _slide_line)]
        passage = join_passage(lines, "slide" if is_slide else "short")
        ids = tuple(row.fields[0] for row in block)
        # A file with labels is checked whole, even where they aren't needed.
        if labelled or any(len(row.fields) > 3 and "|" in row.fields[3] for row in block):
            annotations = _annotations(block)
            yield Item(passage, ids, shares_of(annotations), annotations)
        else:
            yield Item(passage, ids)


def write_submission(path: Path, items: Sequence[Item], scores: Scores) -> None:
    # Fixed point, because SemEval's script compares scores as strings.
    blocks = (
        "".join(
            f"{word_id}\t{word}\t{score:.8f}\n"
            for word_id, word, score in zip(
                item.word_ids, item.passage.word_texts, row, strict=True
            )
        )
        for item, row in zip(items, scores, strict=True)
    )
    write_text(path, "".join(f"{block}\n" for block in blocks))


def read_submission(path: Path, items: Sequence[Item]) -> list[list[float]]:
    """The scores in a submission for `items`."""
    blocks = list(read_blocks(path))
    remedy = "give the predictions made for this gold file"
    for block, item in zip(blocks, items, strict=False):
        for row, word_id, word in zip(block, item.word_ids, item.passage.word_texts, strict=False):
            if row.fields[0] != word_id and row.fields[1] != word:
                raise row.fault(f"scores {row.fields[1]!r} where the gold has {word!r}", remedy)
        if len(block) != len(item.word_ids):
            cause = f"starts an item of {len(block)} words where the gold has {len(item.word_ids)}"
            raise block[0].fault(cause, remedy)
    if len(blocks) != len(items):
        raise InputError(f"{path} has {len(blocks)} items and the gold {len(items)}; {remedy}.")
    return [[_score(row) for row in block] for block in blocks]


def _fields(line: str) -> list[str]:
    fields = [
        field.strip(" ") for field in line.rstrip(" \t").split("\t" if "\t" in line else None)
    ]
    # Spreadsheets quote every field, or those that hold a quotation mark.
    quoted = r'".+"' if re.fullmatch(r'".+"', "".join(fields[:1])) else r'"[^"]*(""[^"]*)+"'
    return [
        field[1:-1].replace('""', '"') if re.fullmatch(quoted, field) else field
        for field in (fields if line.strip() else [])
    ]


def _is_next_word(earlier_id: str, word_id: str) -> bool:
    found = re.fullmatch(r"(.+[-_]\d+[-_])(\d{1,9})", earlier_id)
    return found is not None and word_id == f"{found[1]}{int(found[2]) + 1}"


def _slide_line(row: Row) -> str | None:
    found = _SLIDE_ID.fullmatch(row.fields[0])
    return found["line"] if found else None


def _annotations(block: Sequence[Row]) -> tuple[str, ...]:
    columns: list[list[str]] = []
    for row in block:
        if len(row.fields) < 3:
            raise row.fault("has no labels", "give a labelled file, such as dev.txt")
        if not _TAGS.fullmatch(row.fields[2].upper()):
            raise row.fault(f"has {row.fields[2][:40]!r} where tags like B|I|O should be")
        columns.append(row.fields[2].upper().split("|"))
        if len(columns[-1]) != len(columns[0]):
            raise row.fault(f"has {len(columns[-1])} tags in an item with {len(columns[0])}")
    return tuple(map("".join, zip(*columns, strict=True)))


def _score(row: Row) -> float:
    try:
        if math.isfinite(score := float(row.fields[2])):
            return score
    except (IndexError, ValueError):
        pass
    raise row.fault("has no number like 0.25 in its third column")
