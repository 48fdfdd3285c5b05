"""Beamer decks, and the files of frames that they input."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from emphasize.base import limits
from emphasize.base.decoding import Decoded, Edit
from emphasize.base.errors import InputError
from emphasize.base.types import Span, Style, merge_spans
from emphasize.formats.beamer.syntax import (
    ALERT,
    COMMANDS,
    STRUCTURE,
    THEME_COLOR_NAMES,
    THEME_COLORS,
)
from emphasize.formats.document import Look
from emphasize.formats.mapping import Slices, Unwanted, cover
from emphasize.formats.source import Mark, ParsedSource, SourceDocument, source_ranges

_COMMANDS = {Style.BOLD: r"\textbf", Style.ITALIC: r"\textit", Style.UNDERLINE: r"\underline"}
_THEME_COMMANDS = {ALERT: r"\alert", STRUCTURE: r"\structure"}
# An underline or a highlight is a box, in which a line can't break.
_BOXED_STYLES = (Style.UNDERLINE, Style.HIGHLIGHT)
_BOXFUL = re.compile(r"\S.{0,29}(?<=\S)(?!\S)|\S+")
_BEAMER = re.compile(r"\\(?:begin *\{frame\}|frametitle)|\{\w*beamer\}")  # the last is a class
_CONTROL_WORD = re.compile(r"(?<!\\)(?:\\\\)*\\(?P<name>[^\W\d_]+)(?P<space>\s*)\Z")
_BOX_TOP = re.compile(
    r"(?:(?<!\\)&|\\\\|\\(?:hline|\w+rule)"
    r"|\\(?:\\|cline|cmidrule|column|parbox|begin\{(?:tabular|column|minipage)).*[]{}])\s*\Z"
)


class BeamerDocument(SourceDocument):
    def __init__(self, name: str, source: Decoded, look: Look) -> None:
        if not _is_beamer(source.text):
            raise InputError(f"{name} has no Beamer frames; give a deck, or a part of one.")
        if look.style == Style.COLOR and not look.color:
            look = replace(look, color=ALERT)
        elif look.style == Style.HIGHLIGHT and not look.color:
            from emphasize.formats.beamer.reader import read_beamer

            look = replace(look, color=read_beamer(name, source.text, look)[1].highlight)
        super().__init__(name, source, look)

    def _choose_tags(self) -> tuple[str, str]:
        style, color = self._look.style, self._look.color or ""
        if style in _COMMANDS:
            return _COMMANDS[style] + "{", "}"
        if not self._look.is_theme_color:
            command = r"\textcolor" if style == Style.COLOR else r"\colorbox"
            return f"{command}[HTML]{{{color}}}{{", "}"
        if style == Style.HIGHLIGHT or color not in _THEME_COMMANDS:
            raise InputError(
                f"{self._name} is Beamer, whose theme colours only text, as {ALERT} (\\alert) or "
                f"{STRUCTURE} (\\structure); give hex like C00000."
            )
        return _THEME_COMMANDS[color] + "{", "}"

    def _read(self, text: str) -> ParsedSource:
        from emphasize.formats.beamer.reader import read_beamer  # pylatexenc is slow to import

        color = self._look.color and THEME_COLORS.get(self._look.color, self._look.color)
        return read_beamer(self._name, text, replace(self._look, color=color))[0]

    def _mark(self, phrases: Sequence[Slices[Span]]) -> Collection[int]:
        refused = set()
        for index, phrase in enumerate(phrases):
            pieces = _boxfuls(phrase) if self._look.style in _BOXED_STYLES else [phrase]
            ranges = [span for piece in pieces for span in source_ranges(piece)]
            if all(map(self._is_safe, ranges)):
                self._insert(
                    Mark(span.start, span.end, self._opening(span), "}") for span in ranges
                )
            else:
                refused.add(index)
        return refused

    def _is_safe(self, span: Span) -> bool:
        source = self._source.text
        if source.startswith("<", span.end):
            return False  # Beamer would read \textbf{p}<0.05 as an overlay specification
        if self._look.style != Style.UNDERLINE:
            return True
        # A macro that ends with \xspace leaves out its space before \underline.
        command = _search_before(_CONTROL_WORD, source, span.start)
        return not command or command["name"] in COMMANDS

    def _opening(self, span: Span) -> str:
        """At the top of a cell or a column, \\alert would push its text down a line."""
        name = self._look.style == Style.COLOR and THEME_COLOR_NAMES.get(self._look.color or "")
        if name and _search_before(_BOX_TOP, self._source.text, span.start):
            return f"\\textcolor{{{name}}}{{"
        return self._tags[0]

    def _unmark(self, unwanted: Sequence[Unwanted[Span]]) -> Collection[int]:
        removed = super()._unmark(unwanted)
        gaps = merge_spans(Span(edit.start, edit.end) for edit in self._edits if not edit.text)
        for gap in gaps:
            if separator := _separator(self._source.text, gap):
                self._edits.append(Edit(gap.end, gap.end, separator))
        return removed


def is_other_latex(path: Path) -> bool:
    """Whether it is a paper, a figure or a preamble. Opening an unreadable file tells more."""
    try:
        if not path.is_file() or path.stat().st_size > limits.TEXT_FILE_BYTES:
            return False
        content = path.read_bytes()
    except OSError:
        return False
    return not _is_beamer(content.replace(b"\0", b"").decode("latin-1"))


def _is_beamer(source: str) -> bool:
    # In other classes, \frame draws a box.
    return bool(_BEAMER.search(source)) or (
        r"\documentclass" not in source and bool(re.search(r"\\frame\s*[<[{]", source))
    )


def _boxfuls(phrase: Slices[Span]) -> Iterator[Slices[Span]]:
    """The phrase, cut at spaces into pieces that fit a narrow column."""
    start, text = phrase[0].span.start if phrase else 0, ""
    for part in phrase:
        text = text.ljust(part.span.start - start) + part.text
    for found in _BOXFUL.finditer(text):
        yield cover(phrase, Span(start + found.start(), start + found.end()))


def _search_before(pattern: re.Pattern[str], source: str, index: int) -> re.Match[str] | None:
    return pattern.search(source, max(0, index - 200), index)


def _separator(source: str, gap: Span) -> str:
    """What keeps a command before a deletion from running into the text after it."""
    command = _search_before(_CONTROL_WORD, source, gap.start)
    following = source[gap.end : gap.end + 1]
    if command and following.isspace():
        return "{}"
    return " " if command and not command["space"] and following.isalpha() else ""
