"""Deck syntax that a Markdown parser would take for prose. Masking never moves a character."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from emphasize.formats.markdown.dialects import FRONT_MATTER, SLIDE_FRONT_MATTER, Dialect
from emphasize.formats.markdown.events import parse
from emphasize.formats.source import line_starts

_DIRECTIVE = re.compile(
    r"""[ \t]*(?: :: | <<<[ ] | !!![ ] | @import[ ]
             | (?: -- | \.[ ]\.[ ]\. | \.[\w.-]++\[ | \] )[ \t]*$ )
    | (?: class | name | layout | template | count | exclude | background-\w++ ):""",
    re.VERBOSE | re.MULTILINE,
)
_DIV_FENCE = re.compile(r"[ \t]*:::++[ \t]*(.*)")
_ENDS_SECTION = re.compile(r"#{1,6} |(?:---+|\*\*\*+|___+)[ \t]*$", re.MULTILINE)
_IN_PARAGRAPH = r"(?:(?!\n[ \t\r]*\n).)"
INLINE_SYNTAX = re.compile(
    rf"""
      (?P<code> \\[$`{{] | (?<!`)(?P<ticks>`++) {_IN_PARAGRAPH}{{1,500}}? (?<!`)(?P=ticks)(?!`) )
    | (?P<opaque>
          \$\$ .{{1,3000}}? \$\$
        | \$ (?=[^\s$]) (?:(?!\$){_IN_PARAGRAPH}){{1,300}}+ (?<=\S) \$ (?!\d)  # not $5-$10
        | \\\( .{{1,300}}? \\\) | \\\[ .{{1,1000}}? \\\]
        | \\begin\{{(?P<environment>[\w*]++)\}} .{{0,3000}}? \\end\{{(?P=environment)\}}
        | \{{\{{ .{{0,500}}? \}}\}}+ | \{{[^{{}}\n]{{0,300}}+\}}  # templates, attributes
        | <aside[^>]{{0,99}}notes .{{0,9999}}? </aside>
      )
    | (?: (?<![\w.]) \.[\w.-]{{1,99}}+ )? \[ [^\[\]\n]{{0,500}}+ \]  # .red[x], [@cite]
    | (?<![\w.]) \.[\w.-]{{1,99}}+ \[ | \\[a-zA-Z]{{2,}}+
    | (?: \b[a-z]{{2,9}}:// | \bwww\. ) [^\s<>]++
    | (?<![\w.+-]) [\w.+-]{{0,64}}+ @ [\w:.-]*\w  # addresses, @cite
    | (?<!\w) :[\w+-]{{1,40}}+:  # :smile:
    """,
    re.VERBOSE | re.DOTALL,
)
_NEUTRALISED = str.maketrans(dict.fromkeys("*_<[]`\\&~", "%"))


@dataclass(frozen=True)
class Masked:
    text: str  # to parse: directives and notes are blank, and maths holds no markup
    locked: bytearray  # 1 for each character of inline syntax
    slide_starts: list[int]  # where a separator line began a slide
    notes_lines: list[int]


def mask(source: str, dialect: Dialect) -> Masked:
    starts = line_starts(source)
    lines = [source[a:b] for a, b in zip(starts, [*starts[1:], len(source)], strict=True)]
    slide_starts, notes_lines = [], []
    for index, role in _line_roles(source, lines, starts, dialect):
        lines[index] = re.sub(r"[^\r\n]", " ", lines[index])
        if role == "separator":
            slide_starts.append(starts[index])
        elif role == "notes":
            notes_lines.append(index + 1)
    text, locked = "".join(lines), bytearray(len(source))

    def lock(found: re.Match[str]) -> str:
        if not found["code"]:
            locked[found.start() : found.end()] = b"\1" * len(found[0])
        return found[0].translate(_NEUTRALISED) if found["opaque"] else found[0]

    # Code and comments are left out, so that a stray $$ or {{ in one can't pair with prose.
    parts, position = [], 0
    for start, end in [*_verbatim_blocks(text), (len(text), len(text))]:
        for found in INLINE_SYNTAX.finditer(text, position, start):
            parts += [text[position : found.start()], lock(found)]
            position = found.end()
        parts.append(text[position:end])
        position = end
    return Masked("".join(parts), locked, slide_starts, notes_lines)


def _verbatim_blocks(text: str) -> list[tuple[int, int]]:
    return [
        (event.start, event.end)
        for event in parse(text)
        if event.kind == "Start"
        and (
            event.tag == "CodeBlock"
            or (event.tag == "HtmlBlock" and text.startswith(("<!--", "<style"), event.start))
        )
    ]


def _line_roles(
    source: str, lines: list[str], starts: list[int], dialect: Dialect
) -> Iterator[tuple[int, str]]:
    """The lines that aren't prose: each a "separator", the first of some "notes", or "other"."""
    bare = [line.rstrip("\r\n") + "\n" for line in lines]
    text, offsets = "".join(bare), [0, *accumulate(map(len, bare))]
    head = FRONT_MATTER.match(text)
    hidden_until = head.end() if head else 0
    body_start = starts[min(bisect_right(offsets, hidden_until), len(starts) - 1)] if head else 0
    verbatim = {
        index
        for start, end in _verbatim_blocks(source[body_start:])
        for index in range(
            bisect_right(starts, body_start + start) - 1, bisect_right(starts, body_start + end - 1)
        )
    }
    separator = re.compile(rf"(?:{dialect.separator or '(?!)'})[ \t]*$", re.MULTILINE)
    notes = re.compile(dialect.notes or "(?!)", re.MULTILINE)
    in_notes, notes_div_depth = False, 0
    for index, offset in enumerate(offsets[:-1]):
        is_prose = index not in verbatim
        if offset < hidden_until:
            yield index, "other"
        elif is_prose and separator.match(text, offset):
            in_notes, notes_div_depth = False, 0
            if found := SLIDE_FRONT_MATTER.match(text, offsets[index + 1]):
                hidden_until = found.end() if "\n\n#" not in found[0] else 0
            yield index, "separator"
        elif is_prose and (fence := _DIV_FENCE.match(text, offset)):
            if notes_div_depth or re.search(r"\bnotes\b", fence[1]):
                notes_div_depth += 1 if fence[1] else -1
            yield index, "other"
        elif in_notes and is_prose and not dialect.separator and _ENDS_SECTION.match(text, offset):
            in_notes = False
        elif is_prose and not in_notes and notes.match(text, offset):
            in_notes = True
            yield index, "notes"
        elif in_notes or notes_div_depth or (is_prose and _DIRECTIVE.match(text, offset)):
            yield index, "other"
