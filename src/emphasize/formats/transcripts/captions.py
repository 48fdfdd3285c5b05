"""Writing spoken words as captions. The plain text is made here, and its own format marks it."""

import html
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import BinaryIO

from emphasize.base.decoding import decode
from emphasize.base.types import Span
from emphasize.formats.document import Look
from emphasize.formats.subtitles.document import SubtitleDocument
from emphasize.formats.subtitles.subrip import SubRipDocument
from emphasize.formats.subtitles.substation import SubStationDocument
from emphasize.formats.subtitles.webvtt import WebVttDocument
from emphasize.formats.transcripts.segmentation import Caption, segmented
from emphasize.formats.transcripts.words import SpokenWord, without_punctuation

_SCRIPT_HEAD = """\
[Script Info]
ScriptType: v4.00+
PlayResX: 1920
PlayResY: 1080
WrapStyle: 0
ScaledBorderAndShadow: yes

[V4+ Styles]
Format: Name, Fontname, Fontsize, PrimaryColour, SecondaryColour, OutlineColour, BackColour, \
Bold, Italic, Underline, StrikeOut, ScaleX, ScaleY, Spacing, Angle, BorderStyle, Outline, Shadow, \
Alignment, MarginL, MarginR, MarginV, Encoding
Style: Default,Arial,68,&H00FFFFFF,&H00FFFFFF,&H00000000,&H80000000,\
0,0,0,0,100,100,0,0,1,3.5,1,2,80,80,70,1

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
"""
# SubRip and SubStation have no escapes, so what would be markup gets a look-alike.
_NO_OVERRIDES = str.maketrans({"{": "｛", "}": "｝", "\\": "⧵"})


@dataclass(frozen=True)
class _Syntax:
    document: type[SubtitleDocument]
    head: str
    cue_head: Callable[[int, Caption], str]
    line_break: str
    cue_end: str
    escaped: Callable[[str], str]


def _clock(seconds: float, hour_digits: int, point: str, decimals: int) -> str:
    whole, fraction = divmod(round(seconds * 10**decimals), 10**decimals)
    hours = f"{whole // 3600:0{hour_digits}}"
    return f"{hours}:{whole // 60 % 60:02}:{whole % 60:02}{point}{fraction:0{decimals}}"


def _timing(caption: Caption, point: str) -> str:
    return " --> ".join(_clock(time, 2, point, 3) for time in (caption.start, caption.end)) + "\n"


def _dialogue(_: int, caption: Caption) -> str:
    start, end = (_clock(time, 1, ".", 2) for time in (caption.start, caption.end))
    name = " ".join(caption.lines[0][0].speaker.replace(",", " ").split())
    return f"Dialogue: 0,{start},{end},Default,{name},0,0,0,,"


_SUBRIP = _Syntax(
    SubRipDocument,
    head="",
    cue_head=lambda number, caption: f"{number}\n{_timing(caption, ',')}",
    line_break="\n",
    cue_end="\n\n",
    escaped=lambda text: text.translate(_NO_OVERRIDES).replace("<", "＜").replace("-->", "→"),
)
_WEBVTT = _Syntax(
    WebVttDocument,
    head="WEBVTT\n\n",
    cue_head=lambda _, caption: _timing(caption, "."),
    line_break="\n",
    cue_end="\n\n",
    escaped=lambda text: html.escape(text.translate(_NO_OVERRIDES), quote=False),
)
_SUBSTATION = _Syntax(
    SubStationDocument,
    head=_SCRIPT_HEAD,
    cue_head=_dialogue,
    line_break=r"\N",
    cue_end="\n",
    escaped=lambda text: text.translate(_NO_OVERRIDES),
)
_SYNTAXES = {".srt": _SUBRIP, ".vtt": _WEBVTT, ".ass": _SUBSTATION}
CAPTION_SUFFIXES = tuple(_SYNTAXES)


def write_captions(words: Sequence[SpokenWord], look: Look, name: str, output: BinaryIO) -> None:
    """In the format that `name` ends with."""
    syntax = _SYNTAXES[name[-4:].lower()]
    parts, flagged, length = [], [], 0
    for text, is_flagged in _parts(segmented(words), syntax):
        parts.append(text)
        if is_flagged:
            flagged.append(Span(length, length + len(text)))
        length += len(text)
    content = "".join(parts).encode()
    if not words:
        output.write(content)
        return
    document = syntax.document(name, decode(content, name, "utf-8"), look)
    document.mark_ranges(flagged)
    document.write(output)


def _parts(captions: Sequence[Caption], syntax: _Syntax) -> Iterator[tuple[str, bool]]:
    """The file's text in parts, and whether each is emphasised."""
    yield syntax.head, False
    for number, caption in enumerate(captions, 1):
        yield syntax.cue_head(number, caption), False
        for row, line in enumerate(caption.lines):
            yield syntax.line_break * bool(row), False
            for index, (is_flagged, run) in enumerate(groupby(line, lambda w: w.is_flagged)):
                text = " ".join(word.text for word in run)
                core = without_punctuation(text)
                yield " " * bool(index) + syntax.escaped(text[: core.start]), False
                yield syntax.escaped(text[core.start : core.end]), is_flagged
                yield syntax.escaped(text[core.end :]), False
        yield syntax.cue_end, False
