"""SubRip and WebVTT, whose cues are a timing line and then text with HTML-like tags."""

import re
from collections.abc import Iterator
from dataclasses import replace

from emphasize.base.decoding import Decoded
from emphasize.base.errors import InputError
from emphasize.base.types import Span, Style
from emphasize.formats.directives import parse_directive
from emphasize.formats.document import Look
from emphasize.formats.html_tags import unescaped
from emphasize.formats.notices import Location, Notice, NoticeCode
from emphasize.formats.passages import Fragment
from emphasize.formats.source import ParsedSource, SourceDocument
from emphasize.formats.subtitles.cue_tags import TOKEN, VTT_COLORS, CueTags
from emphasize.formats.subtitles.cues import TIME, Cue, seconds_of, sentences

_LINE = re.compile(r"([^\r\n]*)(?:\r*\n|\r|$)")
_TIMING = re.compile(rf"\s*({TIME})\s*-->\s*({TIME})")
_PLAIN_TAGS = {Style.BOLD: "b", Style.ITALIC: "i", Style.UNDERLINE: "u"}
_READABLE_ON_VIDEO = "FFFF00"
_ROLLING = Notice.at(
    Location(label="rolling captions"),
    NoticeCode.ROLLING_CAPTIONS,
    "a line is marked where it first shows",
)


class SubRipDocument(SourceDocument):
    def __init__(self, name: str, source: Decoded, look: Look) -> None:
        if look.style not in _PLAIN_TAGS:
            look = replace(look, color=look.rgb(name) if look.color else _READABLE_ON_VIDEO)
        super().__init__(name, source, look)

    def _choose_tags(self) -> tuple[str, str]:
        if tag := _PLAIN_TAGS.get(self._look.style):
            return f"<{tag}>", f"</{tag}>"
        return self._color_tags(self._look.rgb(self._name))

    def _color_tags(self, rgb: str) -> tuple[str, str]:
        if self._look.style == Style.HIGHLIGHT:
            raise InputError(f"{self._name} is SubRip, which has no highlight; use --style color.")
        return f'<font color="#{rgb}">', "</font>"

    def _read(self, text: str) -> ParsedSource:
        cues: list[Cue] = []
        notices, tags = [], CueTags(self._name)
        previous_text = None
        for start, end, lines in _cue_lines(text):
            # Rolling captions show a line again above the next one; it is read once.
            is_rolling = bool(cues) and start - cues[-1].end < 0.05
            if is_rolling and lines and _plain(text, lines[0]) == previous_text:
                notices.append(_ROLLING)
                lines = lines[1:]
            previous_text = _plain(text, lines[-1]) if lines else previous_text
            cue = Cue(start, end, list(_fragments(text, lines, tags)))
            if any(re.search("[<{]", _plain(text, line)) for line in lines):
                reason = "a stray < or { could swallow a new tag"
                notices.append(Notice.at(cue.location, NoticeCode.STRAY_MARKUP, reason))
                cue = replace(cue, fragments=[replace(f, locked=True) for f in cue.fragments])
            cues.append(cue)
        if not cues and not text.startswith("WEBVTT"):
            raise InputError(
                f"{self._name} has no subtitle cues; check that its extension is right."
            )
        return ParsedSource(sentences(self._name, self._look, cues), notices, tags.pairs)


class WebVttDocument(SubRipDocument):
    def _color_tags(self, rgb: str) -> tuple[str, str]:
        if rgb not in VTT_COLORS:
            raise InputError(
                f"{self._name} is WebVTT, which has no colour {rgb}; "
                f"choose one of {', '.join(VTT_COLORS)}."
            )
        if self._look.style == Style.COLOR:
            return f"<c.{VTT_COLORS[rgb]}>", "</c>"
        ink = "white" if rgb in ("000000", "0000FF") else "black"
        return f"<c.{ink}.bg_{VTT_COLORS[rgb]}>", "</c>"


def _cue_lines(text: str) -> Iterator[tuple[float, float, list[Span]]]:
    """Each cue's times, and where the lines of its text are."""
    cue: tuple[float, float, list[Span]] | None = None
    for line in _LINE.finditer(text):
        timing = _TIMING.match(line[1])
        if cue and (timing or not line[1] or (cue[2] and not line[1].strip())):
            lines = cue[2]
            if timing and lines and text[lines[-1].start : lines[-1].end].strip().isdigit():
                lines.pop()  # the next cue's number, with no blank line before it
            yield cue
            cue = None
        if timing:
            cue = (seconds_of(timing[1]), seconds_of(timing[2]), [])
        elif cue and line[1].strip():
            cue[2].append(Span(*line.span(1)))
    if cue:
        yield cue


def _plain(text: str, line: Span) -> str:
    return TOKEN.sub("", text[line.start : line.end]).strip()


def _fragments(text: str, lines: list[Span], tags: CueTags) -> Iterator[Fragment[Span]]:
    for index, line in enumerate(lines):
        if index:
            yield Fragment("\n")
        position = line.start
        for token in [*TOKEN.finditer(text, line.start, line.end), None]:
            for words, span in unescaped(
                text, Span(position, token.start() if token else line.end)
            ):
                yield Fragment(words, span, own=tags.formatting)
            if token:
                position = token.end()
                tags.take(token)
                if token[0].startswith("\\"):
                    yield Fragment(" ")
                elif token[0].startswith("{") and (directive := parse_directive(token[0])):
                    yield Fragment("", directive=directive)
    if lines:
        tags.end_cue(lines[-1].end)
