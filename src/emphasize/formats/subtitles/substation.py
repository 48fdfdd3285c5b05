"""Advanced SubStation Alpha, whose Dialogue lines hold text with {\\override} blocks."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from emphasize.base.decoding import Edit
from emphasize.base.errors import InputError
from emphasize.base.types import Span, Style
from emphasize.formats.directives import Directive, parse_directive
from emphasize.formats.document import Look
from emphasize.formats.formatting import Formatting
from emphasize.formats.notices import WHOLE_FILE, Notice, NoticeCode
from emphasize.formats.passages import Fragment
from emphasize.formats.source import Mark, TagPair
from emphasize.formats.subtitles.cues import (
    LINE_BREAK,
    TIME,
    Cue,
    Fragments,
    Showings,
    cut,
    seconds_of,
    text_of,
)
from emphasize.formats.subtitles.document import Script, SubtitleDocument
from emphasize.formats.subtitles.overrides import SWITCHES, Overrides, color_tag, rgb_of

_ENTRY = re.compile(r"(?<![^\r\n])[ \t]*(Format:|Style:|Dialogue:|Comment:|;)[ \t]*([^\r\n]*)")
_TOKEN = re.compile(r"\{[^{}]*\}|\\[Nnh]")
_COLOR = re.compile(r"&H([\da-f]{1,8})&?|(-?\d{1,10})", re.IGNORECASE)
_USUAL_FIELDS = "layer,start,end,style,name,marginl,marginr,marginv,effect,text"
_UNSTYLED = Formatting(color="FFFFFF")
_KARAOKE = Notice.at(
    WHOLE_FILE,
    NoticeCode.KARAOKE,
    "karaoke is left alone where a tag would change its timing: in syllables of several words, "
    "and in lines that a template made",
)


def substation_tags(look: Look, name: str) -> tuple[str, str]:
    """For text that no other tag affects."""
    if switch := SWITCHES.get(look.style):
        return rf"{{\{switch}1}}", rf"{{\{switch}0}}"
    if look.style == Style.HIGHLIGHT:
        raise InputError(f"{name} is ASS, which has no highlight; use --style color.")
    return f"{{{color_tag(look.rgb(name))}}}", r"{\c}"


@dataclass(frozen=True, slots=True)
class _Run:
    """Text between two tags."""

    span: Span
    closing_tag: str | None  # None where no tag could bring back its look
    is_syllable: bool


class SubStationDocument(SubtitleDocument):
    def _read(self, text: str) -> Script:
        substation_tags(self._look, self._name)
        if not re.search(r"\[(script info|events)\]", text, re.IGNORECASE):
            raise InputError(f"{self._name} has no [Events]; check that its extension is right.")
        reader = _Reader(text, self._look.style)
        if text is self._source.text:  # and not the output, which is read only to verify it
            self._runs = reader.runs
        return reader.script

    def _was_written(self, rgb: str) -> bool:
        opening = re.escape(f"{{{color_tag(rgb)}}}")
        return bool(re.search(opening + r"[^{}\r\n]+\{\\c(&H\w{6}&)?\}", self._source.text))

    def _tagged(self, span: Span) -> Mark | None:
        run = self._runs[bisect_right(self._runs, span.start, key=lambda r: r.span.start) - 1]
        if run.closing_tag is None:
            return None
        if run.is_syllable:
            # A change of style ends a syllable early, so the tags go around all of it.
            text = self._source.text
            outside = text[run.span.start : span.start] + text[span.end : run.span.end]
            if any(map(str.isalnum, outside)):
                return None
            span = run.span
        opening, _ = substation_tags(self._look, self._name)
        return Mark(span.start, span.end, opening, f"{{{run.closing_tag}}}")

    def _removal(self, pairs: Sequence[TagPair]) -> Iterator[Edit]:
        """One tag may end a pair and begin the next. A block goes with its last tag."""
        edits = {edit[:2]: edit for edit in sorted(super()._removal(pairs))}
        joined: list[Edit] = []
        for edit in edits.values():
            if joined and joined[-1].end == edit.start:
                edit = Edit(joined[-1].start, edit.end, joined.pop().text + edit.text)
            joined.append(edit)
        text = self._source.text
        for start, end, remainder in joined:
            is_emptied = not remainder and text[start - 1] + text[end] == "{}"
            yield Edit(start - 1, end + 1) if is_emptied else Edit(start, end, remainder)


class _Reader:
    def __init__(self, text: str, style: Style) -> None:
        self._text, self._style = text, style
        self.script = Script()
        self.runs: list[_Run] = []
        entries = list(_entries(text))
        self._styles = {
            fields.get("name", "").strip().lstrip("*"): _style_formatting(fields)
            for kind, fields, _ in entries
            if kind == "Style:"
        }
        cues = self.script.cues
        directives: list[Directive] = []
        for kind, fields, end in entries:
            times = [fields.get(key, "").strip() for key in ("start", "end")]
            if kind == "Dialogue:" and all(re.fullmatch(TIME, time) for time in times):
                cues.append(self._cue(fields, times, end).after(directives))
                directives = []
            elif directive := parse_directive(fields.get("text", "")):
                directives.append(directive)
        if cues:
            cues[-1] = cues[-1].before(directives)

    def _cue(self, fields: Mapping[str, str], times: Sequence[str], end: int) -> Cue:
        words, style = fields.get("text", ""), fields.get("style", "").strip().lstrip("*")
        formatting = self._styles.get(style) or self._styles.get("Default", _UNSTYLED)
        overrides = Overrides(self._text, formatting, self._styles)
        numbered = list(self._fragments(Span(end - len(words), end), overrides))
        overrides.end(end)
        self.script.tag_pairs += overrides.pairs
        fragments: list[Fragment[Showings]] = []
        for number, members in groupby(numbered, lambda each: each[0]):
            stretch = [fragment for _, fragment in members]
            fragments += self._syllable(stretch) if number else stretch
        speaker = fields.get("name", fields.get("actor", "")).strip()
        cue = Cue(seconds_of(times[0]), seconds_of(times[1]), fragments, speaker, style)
        if re.search(r"[{}\\]", _TOKEN.sub("", words)):
            reason = "a stray brace or backslash could swallow a new tag"
            self.script.notices.append(Notice.at(cue.location, NoticeCode.STRAY_MARKUP, reason))
            return cue.locked()
        if fields.get("effect", "").strip() == "fx":  # each syllable has its own place on screen
            self.script.notices.append(_KARAOKE)
            return cue.locked()
        return cue

    def _fragments(
        self, line: Span, overrides: Overrides
    ) -> Iterator[tuple[int, Fragment[Showings]]]:
        """Each with the number of its karaoke syllable, or 0."""
        position = line.start
        for token in [*_TOKEN.finditer(self._text, line.start, line.end), None]:
            span = Span(position, token.start() if token else line.end)
            if span.start < span.end and not overrides.is_drawing:
                is_lost = overrides.is_color_animated and self._style == Style.COLOR
                closing_tag = None if is_lost else overrides.closing_tag(self._style)
                self.runs.append(_Run(span, closing_tag, bool(overrides.syllable)))
                words, own = self._text[span.start : span.end], overrides.own
                yield (
                    overrides.syllable,
                    Fragment(words, (span,), own=own, inherited=overrides.inherited),
                )
            if not token:
                break
            position = token.end()
            if token[0].startswith("\\"):
                yield overrides.syllable, LINE_BREAK if token[0] == r"\N" else Fragment(" ")
            elif directive := parse_directive(token[0]):
                yield overrides.syllable, Fragment("", directive=directive)
            else:
                overrides.take(Span(*token.span()))

    def _syllable(self, fragments: Fragments) -> Fragments:
        """A karaoke syllable can be marked whole, and its punctuation goes along unreported."""
        filled = [fragment for fragment in fragments if fragment.text]
        letters = [index for index, char in enumerate(text_of(filled)) if char.isalnum()]
        if not letters:
            return [replace(each, target=None) for each in fragments]
        if len(filled[0].text) <= letters[-1] or " " in filled[0].text[letters[0] : letters[-1]]:
            self.script.notices.append(_KARAOKE)
            return [replace(each, locked=True) for each in fragments]
        before, word, after = cut(fragments, [letters[0], letters[-1] + 1])
        return [
            *(replace(each, target=None) for each in before),
            *word,
            *(replace(each, target=None) for each in after),
        ]


def _entries(text: str) -> Iterator[tuple[str, dict[str, str], int]]:
    """Each line's kind, its fields as the Format line above it names them, and its end."""
    names = {"Style:": ["name"], "Dialogue:": _USUAL_FIELDS.split(","), ";": ["text"]}
    for entry in _ENTRY.finditer(text):
        if entry[1] == "Format:":
            listed = [name.strip().lower() for name in entry[2].split(",")]
            names["Dialogue:" if listed[-1] == "text" else "Style:"] = listed
        else:
            own = names.get(entry[1], names["Dialogue:"])
            values = entry[2].split(",", len(own) - 1)
            yield entry[1], dict(zip(own, values, strict=False)), entry.end()


def _style_formatting(fields: Mapping[str, str]) -> Formatting:
    def color(name: str) -> str | None:
        found = _COLOR.fullmatch(fields.get(name, "").strip())
        return found and rgb_of(int(found[1], 16) if found[1] else int(found[2]))

    bold, italic, underline = (
        fields.get(style, "0").strip() not in ("0", "") for style in SWITCHES
    )
    outline = color("outlinecolour") if fields.get("outline", "").strip(" 0.") else None
    return Formatting(bold, italic, underline, color("primarycolour") or "FFFFFF", outline)
