"""SubRip, whose cues are a timing line and then text with HTML-like tags."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from emphasize.base.errors import InputError
from emphasize.base.types import Span, Style
from emphasize.formats.directives import Directive, parse_directive
from emphasize.formats.document import Look
from emphasize.formats.html_tags import unescaped
from emphasize.formats.notices import WHOLE_FILE, Notice, NoticeCode
from emphasize.formats.passages import Fragment
from emphasize.formats.source import Mark
from emphasize.formats.subtitles.cue_tags import TOKEN, CueTags
from emphasize.formats.subtitles.cues import LINE_BREAK, TIME, Cue, Showings, seconds_of
from emphasize.formats.subtitles.document import Script, SubtitleDocument
from emphasize.formats.subtitles.speech import is_data

PLAIN_TAGS = {Style.BOLD: "b", Style.ITALIC: "i", Style.UNDERLINE: "u"}

_LINE = re.compile(r"([^\r\n]*)(?:\r*\n|\r|$)")
_TIMING = re.compile(rf"\s*({TIME})\s*-->\s*({TIME})")
_DATA = Notice.at(
    WHOLE_FILE, NoticeCode.NOT_SPEECH, "cues that hold pictures' addresses or data are left alone"
)


def subrip_tags(look: Look, name: str) -> tuple[str, str]:
    if tag := PLAIN_TAGS.get(look.style):
        return f"<{tag}>", f"</{tag}>"
    if look.style == Style.HIGHLIGHT:
        raise InputError(f"{name} is SubRip, which has no highlight; use --style color.")
    return f'<font color="#{look.rgb(name)}">', "</font>"


class SubRipDocument(SubtitleDocument):
    def _read(self, text: str) -> Script:
        subrip_tags(self._look, self._name)
        return read_cues(text, self._name, CueTags(self._name))

    def _was_written(self, rgb: str) -> bool:
        return f'<font color="#{rgb}">' in self._source.text

    def _tagged(self, span: Span) -> Mark:
        return Mark(span.start, span.end, *subrip_tags(self._look, self._name))


@dataclass
class _Block:
    start: float
    end: float
    earlier_directives: list[Directive]
    lines: list[Span] = field(default_factory=list)
    later_directives: list[Directive] = field(default_factory=list)  # of the last cue only


def read_cues(text: str, name: str, tags: CueTags) -> Script:
    """The cues of SubRip or WebVTT."""
    blocks = _blocks(text)
    if not blocks and not text.startswith("WEBVTT"):
        raise InputError(f"{name} has no subtitle cues; check that its extension is right.")
    script = Script(tag_pairs=tags.pairs)
    for block in blocks:
        lines = [text[line.start : line.end] for line in block.lines]
        if is_data("\n".join(lines)):
            script.notices.append(_DATA)
            lines, block.lines = [], []
        fragments = list(_fragments(text, block.lines, tags))
        cue = Cue(block.start, block.end, fragments, tags.voice)
        tags.end_cue(block.lines[-1].end if block.lines else 0)
        if any(re.search("[<{]", TOKEN.sub("", line)) for line in lines):
            reason = "a stray < or { could swallow a new tag"
            script.notices.append(Notice.at(cue.location, NoticeCode.STRAY_MARKUP, reason))
            cue = cue.locked()
        script.cues.append(cue.after(block.earlier_directives).before(block.later_directives))
    return script


def _blocks(text: str) -> list[_Block]:
    """Each cue's times, where the lines of its text are, and the comments around it."""
    blocks: list[_Block] = []
    directives: list[Directive] = []
    lines: list[Span] | None = None  # of the cue being read
    for line in _LINE.finditer(text):
        if timing := _TIMING.match(line[1]):
            if lines and text[lines[-1].start : lines[-1].end].strip().isdigit():
                lines.pop()  # this cue's number, with no blank line before it
            blocks.append(_Block(seconds_of(timing[1]), seconds_of(timing[2]), directives))
            lines, directives = blocks[-1].lines, []
        elif lines is None:
            if directive := parse_directive(line[1].removeprefix("NOTE")):
                directives.append(directive)
        elif line[1].strip():
            lines.append(Span(*line.span(1)))
        elif lines or not line[1]:  # YouTube's cues begin with a line of one space
            lines = None
    if blocks:
        blocks[-1].later_directives = directives
    return blocks


def _fragments(text: str, lines: list[Span], tags: CueTags) -> Iterator[Fragment[Showings]]:
    for index, line in enumerate(lines):
        if index:
            yield LINE_BREAK
        position = line.start
        for token in [*TOKEN.finditer(text, line.start, line.end), None]:
            stretch = Span(position, token.start() if token else line.end)
            for words, span in unescaped(text, stretch):
                if words:
                    yield Fragment(words, (span,), own=tags.formatting, inherited=tags.inherited)
            if token:
                position = token.end()
                tags.take(token)
                if token[0].startswith("\\"):
                    yield LINE_BREAK if token[0] == r"\N" else Fragment(" ")
                elif token[0].startswith("{") and (directive := parse_directive(token[0])):
                    yield Fragment("", directive=directive)
