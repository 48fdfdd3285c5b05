"""Tables whose cells are told by their columns, so that any mark would move text between them."""

import re
from bisect import bisect_right
from itertools import pairwise

from emphasize.base.types import Span
from emphasize.formats.markdown.mask import Mask, span_of
from emphasize.formats.markdown.reasons import Reason

_GRID = re.compile(
    r"^[ \t>]*+(?:[-*][ ]++)?[+┌╔][-=:+─═┬╦]{3,}+[┐╗]?[ \t\r]*+(?:\n[ \t>]*+[+|│║├╠└╚].*)++",
    re.MULTILINE,
)
_COLUMN_RULE = r"(?=.*--)-++(?:[ \t]++-++)++"
_DASHES = re.compile(rf"^[ \t>]*+(?:(?P<columns>{_COLUMN_RULE})|-{{4,}}+)[ \t\r]*+$", re.MULTILINE)
_BLOCK = re.compile(r"(?:^(?![ \t>\r]*+$|[ \t]*+:::).++\n?)++", re.MULTILINE)
_GAP = re.compile(r"(?<=\S\S)(?<![.):])(?:[ ]{3,}+|[ ]*+\t\s*+)(?=\S)")
_LINE_WITH_GAP = re.compile(r"^(?=.*?\S(?:[ ]{3}|\t))[^|\n]++$", re.MULTILINE)
_PIPE_ROWS = re.compile(r"^[^|\n]*+\|.*+\n(?=[ \t>|:+-]++\r?$)(?:[^|\n]*+\|.*+\n?)++", re.MULTILINE)
_PANDOC_COLUMNS = 72


def mask_tables(mask: Mask) -> None:
    for found in mask.find(_GRID):
        mask.hide(span_of(found), Reason.TABLE)
    _hide_ruled_tables(mask)


def _hide_ruled_tables(mask: Mask) -> None:
    """Pandoc's simple tables end at a blank line; one that begins with dashes ends with them."""
    rules = list(mask.find(_DASHES))
    if not any(rule["columns"] for rule in rules):
        return
    blocks = [span_of(found) for found in _BLOCK.finditer(mask.text)]
    rule_starts, end = {rule.start() for rule in rules}, 0

    def block_of(rule: re.Match[str]) -> Span:
        return blocks[bisect_right(blocks, rule.start(), key=lambda span: span.start) - 1]

    for rule, following in zip(rules, [*rules[1:], None], strict=True):
        block = block_of(rule)
        if not rule["columns"] or rule.start() < end or block.end <= rule.end() + 1:
            continue
        end = block.end
        if following and block.start in rule_starts:
            last = block_of(following)
            end = last.end if last.end <= following.end() + 1 else end
        mask.hide(Span(block.start, end), Reason.TABLE)


def mask_aligned_columns(mask: Mask) -> None:
    """Neighbouring lines that spaces or tabs set in the same columns, as plain text has them."""
    for above, below in pairwise(mask.find(_LINE_WITH_GAP)):
        if above.end() + 1 == below.start() and _columns(above[0]) & _columns(below[0]):
            mask.lock(Span(above.start(), below.end()), Reason.TABLE)


def wide_table_rows(text: str) -> list[bool]:
    """For each row of a pipe table, whether its length may make Pandoc stretch the table."""
    rows = (row for found in _PIPE_ROWS.finditer(text) for row in found[0].split("\n"))
    return [len(row.strip()) > _PANDOC_COLUMNS for row in rows]


def _columns(line: str) -> set[int]:
    return {0 if "\t" in gap[0] else gap.end() for gap in _GAP.finditer(line)}
