"""SubRip and WebVTT, whose cues are a timing line and then text with HTML-like tags."""

import re
from collections.abc import Iterator
from dataclasses import replace

from emphasize.base.errors import InputError
from emphasize.base.types import Span, Style
from emphasize.formats.html_tags import OpenTags, is_emphasizing, unescaped
from emphasize.formats.mapping import Fragment
from emphasize.formats.notices import Location, Notice, NoticeCode
from emphasize.formats.source import Reading, SourceDocument
from emphasize.formats.subtitles.cues import TIME, Cue, seconds_of, sentences

_LINE = re.compile(r"([^\r\n]*)(?:\r*\n|\r|$)")
_TIMING = re.compile(rf"\s*({TIME})\s*-->\s*({TIME})")
_TOKEN = re.compile(r"<(/?)([a-zA-Z]+|(?=\d))[^<>]*>|\{[^{}]*\}|\\[Nnh]")
_PLAIN_TAGS = {Style.BOLD: "b", Style.ITALIC: "i", Style.UNDERLINE: "u"}
# The only colours that a WebVTT player knows without a style sheet.
_VTT_COLORS = {
    "FFFFFF": "white",
    "00FF00": "lime",
    "00FFFF": "cyan",
    "FF0000": "red",
    "FFFF00": "yellow",
    "FF00FF": "magenta",
    "0000FF": "blue",
    "000000": "black",
}
_VTT_COLOR_CLASS = re.compile(rf"\.(bg_)?({'|'.join(_VTT_COLORS.values())})\b")
_READABLE_ON_VIDEO = "FFFF00"
_ROLLING = Notice.at(
    Location(label="rolling captions"),
    NoticeCode.ROLLING_CAPTIONS,
    "a line is marked where it first shows",
)


class SubRipDocument(SourceDocument):
    def _choose_tags(self) -> tuple[str, str]:
        if tag := _PLAIN_TAGS.get(self._look.style):
            return f"<{tag}>", f"</{tag}>"
        return self._color_tags(
            self._look.rgb(self._name) if self._look.color else _READABLE_ON_VIDEO
        )

    def _color_tags(self, rgb: str) -> tuple[str, str]:
        if self._look.style == Style.HIGHLIGHT:
            raise InputError(f"{self._name} is SubRip, which has no highlight; use --style color.")
        return f'<font color="#{rgb}">', "</font>"

    def _read(self, text: str) -> Reading:
        cues: list[Cue] = []
        notices = []
        previous_text = None
        for start, end, lines in _cue_lines(text):
            # Rolling captions show a line again above the next one; it is read once.
            is_rolling = bool(cues) and start - cues[-1].end < 0.05
            if is_rolling and lines and _plain(text, lines[0]) == previous_text:
                notices.append(_ROLLING)
                lines = lines[1:]
            previous_text = _plain(text, lines[-1]) if lines else previous_text
            cue = Cue(start, end, list(_fragments(text, lines, OpenTags(self._name))))
            if any(re.search("[<{]", _plain(text, line)) for line in lines):
                reason = "a stray < or { could swallow a new tag"
                notices.append(Notice.at(cue.location, NoticeCode.STRAY_MARKUP, reason))
                cue = replace(cue, fragments=[replace(f, locked=True) for f in cue.fragments])
            cues.append(cue)
        if not cues and not text.startswith("WEBVTT"):
            raise InputError(
                f"{self._name} has no subtitle cues; check that its extension is right."
            )
        return sentences(self._name, cues), notices


class WebVttDocument(SubRipDocument):
    def _color_tags(self, rgb: str) -> tuple[str, str]:
        if rgb not in _VTT_COLORS:
            raise InputError(
                f"{self._name} is WebVTT, which has no colour {rgb}; "
                f"choose one of {', '.join(_VTT_COLORS)}."
            )
        if self._look.style == Style.COLOR:
            return f"<c.{_VTT_COLORS[rgb]}>", "</c>"
        ink = "white" if rgb in ("000000", "0000FF") else "black"
        return f"<c.{ink}.bg_{_VTT_COLORS[rgb]}>", "</c>"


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
    return _TOKEN.sub("", text[line.start : line.end]).strip()


def _fragments(text: str, lines: list[Span], open_tags: OpenTags) -> Iterator[Fragment[Span]]:
    for index, line in enumerate(lines):
        if index:
            yield Fragment("\n")
        position = line.start
        for token in [*_TOKEN.finditer(text, line.start, line.end), None]:
            for words, span in unescaped(
                text, Span(position, token.start() if token else line.end)
            ):
                yield Fragment(words, span, open_tags.emphasized)
            if token:
                position = token.end()
                _track(token, open_tags)
                if token[0].startswith("\\"):
                    yield Fragment(" ")


def _track(token: re.Match[str], open_tags: OpenTags) -> None:
    name = (token[2] or "").lower()
    is_closing, is_on = bool(token[1]), is_emphasizing(name, token[0])
    if switch := re.fullmatch(r"\{\\?(/?)([biu])([01]?)\}", token[0]):
        name, is_closing, is_on = switch[2], bool(switch[1]) or switch[3] == "0", True
    if is_closing:
        open_tags.close(name)
    elif name:
        open_tags.open(name, is_on or bool(_VTT_COLOR_CLASS.search(token[0])))
