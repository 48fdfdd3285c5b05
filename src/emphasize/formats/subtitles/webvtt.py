"""WebVTT: SubRip's cues, with classes for colour and a style sheet before the first cue."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from emphasize.base.decoding import Edit
from emphasize.base.types import Span, Style
from emphasize.formats.colors import contrast
from emphasize.formats.document import Replaced
from emphasize.formats.formatting import PLAIN
from emphasize.formats.mapping import Slices, Unwanted
from emphasize.formats.notices import WHOLE_FILE, Notice, NoticeCode
from emphasize.formats.source import Mark
from emphasize.formats.subtitles.cue_tags import TOKEN, CueTags
from emphasize.formats.subtitles.cues import Showings
from emphasize.formats.subtitles.document import Script, SubtitleDocument
from emphasize.formats.subtitles.style_sheet import (
    COLOR_CLASSES,
    StyleSheet,
    color_of_class,
    color_rule,
)
from emphasize.formats.subtitles.subrip import PLAIN_TAGS, read_cues

_LINE_END = r"(?>\r*\n|\r)"
# The signature and the lines under it, up to a blank line or a cue.
_HEADER = re.compile(rf"\s*WEBVTT[^\r\n]*+(?:{_LINE_END}(?![^\r\n]*-->)[^\r\n]++)*+")
_OUR_BLOCK = re.compile(
    rf"{_LINE_END}{{2}}STYLE((?:{_LINE_END}::cue\(\.\w+\) \{{ [a-z]+: #[0-9A-F]{{6}}; \}})++)"
    rf"(?={_LINE_END}(?:{_LINE_END}|[^\r\n]*-->))"
)
_NOT_CAPTIONS = re.compile(r"[\r\n]Kind:\s*(chapters|metadata)\b", re.IGNORECASE)
_STYLE_BLOCK = Notice.at(
    WHOLE_FILE,
    NoticeCode.STYLE_BLOCK,
    "browsers need the STYLE block that was added for colour, but ffmpeg 5 then finds no cues; "
    "for ffmpeg and players built on it, use bold or SubRip",
)


class WebVttDocument(SubtitleDocument):
    def _read(self, text: str) -> Script:
        script = read_cues(text, self._name, CueTags(self._name, StyleSheet(_preamble(text))))
        if (header := _HEADER.match(text)) and (kind := _NOT_CAPTIONS.search(header[0])):
            reason = f"it holds {kind[1].lower()}, not captions"
            script.notices.append(Notice.at(WHOLE_FILE, NoticeCode.NOT_SPEECH, reason))
            script.cues = [cue.locked() for cue in script.cues]
        return script

    def _was_written(self, rgb: str) -> bool:
        preamble = _preamble(self._source.text)
        prefix = "bg_" if self._look.style == Style.HIGHLIGHT else ""
        return any(color_rule(name) in preamble for name in _class_names(prefix, rgb))

    def _tagged(self, span: Span) -> Mark:
        tag = PLAIN_TAGS.get(self._look.style, "c")
        return Mark(span.start, span.end, f"<{'.'.join([tag, *self._classes])}>", f"</{tag}>")

    def _mark(self, phrases: Sequence[Slices[Showings]]) -> Collection[int]:
        refused = super()._mark(phrases)
        header = _HEADER.match(self._source.text)
        if self._edits and self._missing_rules and header:
            line_end = re.search(_LINE_END, self._source.text)
            block = (line_end[0] if line_end else "\n").join(
                ["", "", "STYLE", *self._missing_rules]
            )
            self._edits.append(Edit(header.end(), header.end(), block))
            self.notices.append(_STYLE_BLOCK)
        return refused

    def _replaced(self, stretch: Slices[Showings]) -> Replaced | None:
        return {"had_rules": True} if self._classes and not self._missing_rules else None

    def _unmark(self, unwanted: Sequence[Unwanted[Showings]]) -> Collection[int]:
        """The last mark of a colour takes its rule along, unless the rule was there before it."""
        removed = super()._unmark(unwanted)
        if any(not unwanted[index].emphasis.replaced for index in removed):
            text = self._source.text
            left = _classes_in(
                self._source.edited(self._edits).decode(self._source.encoding, "replace")
            )
            gone = _classes_in(text) - left
            for block in _OUR_BLOCK.finditer(text):
                if set(re.findall(r"\.(\w+)", block[1])) <= gone:
                    self._edits.append(Edit(*block.span()))
        return removed

    @cached_property
    def _sheet(self) -> StyleSheet:
        return StyleSheet(_preamble(self._source.text))

    @cached_property
    def _classes(self) -> list[str]:
        """Those that draw the look."""
        if self._look.style in PLAIN_TAGS:
            return []
        rgb = self._look.rgb(self._name)
        if self._look.style == Style.COLOR:
            return [self._class_for("", rgb)]
        ink = max(("000000", "FFFFFF"), key=lambda ink: contrast(ink, rgb))
        return [self._class_for("", ink), self._class_for("bg_", rgb)]

    def _class_for(self, prefix: str, rgb: str) -> str:
        """The standard name, unless a rule for it would change text that the author has styled."""
        used = _classes_in(self._source.text)
        *standard, by_number = _class_names(prefix, rgb)
        for name in standard:
            declared = self._sheet.declared("c", frozenset([name]))
            if declared == color_of_class(name) or (declared == PLAIN and name not in used):
                return name
        return by_number

    @cached_property
    def _missing_rules(self) -> list[str]:
        return [
            color_rule(name)
            for name in self._classes
            if self._sheet.declared("c", frozenset([name])) != color_of_class(name)
        ]


def _preamble(text: str) -> str:
    """What stands before the first cue. A style sheet counts only there."""
    return text.partition("-->")[0]


def _class_names(prefix: str, rgb: str) -> Iterator[str]:
    if rgb in COLOR_CLASSES:
        yield prefix + COLOR_CLASSES[rgb]
    yield f"{prefix}color{rgb}"


def _classes_in(text: str) -> set[str]:
    return {name for token in TOKEN.finditer(text) for name in (token[3] or "").split(".")[1:]}
