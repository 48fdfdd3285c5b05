"""Advanced SubStation Alpha, whose Dialogue lines hold text with {\\override} blocks."""

import re
from collections.abc import Iterator
from dataclasses import replace

from emphasize.base.errors import InputError
from emphasize.base.types import Span, Style
from emphasize.formats.notices import Location, Notice, NoticeCode
from emphasize.formats.passages import Fragment
from emphasize.formats.source import ParsedSource, SourceDocument
from emphasize.formats.subtitles.cues import TIME, Cue, seconds_of, sentences

_ENTRY = re.compile(r"(?<![^\r\n])[ \t]*(Format|Style|Dialogue):[ \t]*([^\r\n]*)")
_TOKEN = re.compile(r"\{[^{}]*\}|\\[Nnh]")
_OVERRIDE = re.compile(r"\\(?:([biup])(\d{0,4})(?![a-z])|1?(c)(&?H\w+)?(?![a-z])|(r))")
_SWITCHES = {Style.BOLD: "b", Style.ITALIC: "i", Style.UNDERLINE: "u"}
_USUAL_FIELDS = "layer,start,end,style,name,marginl,marginr,marginv,effect,text"


class SubStationDocument(SourceDocument):
    def _choose_tags(self) -> tuple[str, str]:
        if switch := _SWITCHES.get(self._look.style):
            return rf"{{\{switch}1}}", rf"{{\{switch}0}}"
        if self._look.style == Style.HIGHLIGHT:
            raise InputError(f"{self._name} is ASS, which has no highlight; use --style color.")
        rgb = self._look.rgb(self._name) if self._look.color else "FFFF00"
        return rf"{{\c&H{rgb[4:]}{rgb[2:4]}{rgb[:2]}&}}", r"{\c}"

    def _read(self, text: str) -> ParsedSource:
        if not re.search(r"\[(script info|events)\]", text, re.IGNORECASE):
            raise InputError(f"{self._name} has no [Events]; check that its extension is right.")
        cues, notices = [], []
        showing_styles = set()  # those that have the look already
        for kind, fields, end in _entries(text):
            if kind == "Style" and fields.get(self._look.style, "0").strip() != "0":
                showing_styles.add(fields.get("name", "").strip())
            times = [fields.get(key, "").strip() for key in ("start", "end")]
            if kind != "Dialogue" or not all(re.fullmatch(TIME, time) for time in times):
                continue
            words = fields.get("text", "")
            fragments = list(_fragments(text, Span(end - len(words), end)))
            cue = Cue(seconds_of(times[0]), seconds_of(times[1]), fragments)
            reason = None
            if fields.get("style", "").strip().lstrip("*") in showing_styles:
                reason = Notice.at(
                    Location(label=f"style {fields['style']}"),
                    NoticeCode.WOULD_NOT_SHOW,
                    f"its lines are {self._look.style} already",
                )
            elif re.search(r"[{}\\]", _TOKEN.sub("", words)):
                reason = Notice.at(
                    cue.location,
                    NoticeCode.STRAY_MARKUP,
                    "a stray brace or backslash could swallow a new tag",
                )
            if reason:
                notices.append(reason)
                cue = replace(cue, fragments=[replace(each, locked=True) for each in fragments])
            cues.append(cue)
        return ParsedSource(sentences(self._name, self._look, cues), notices)


def _entries(text: str) -> Iterator[tuple[str, dict[str, str], int]]:
    """Each Style and Dialogue line's fields, named by the Format line above it, and its end."""
    names = {"Style": ["name"], "Dialogue": _USUAL_FIELDS.split(",")}
    for entry in _ENTRY.finditer(text):
        if entry[1] == "Format":
            listed = [name.strip().lower() for name in entry[2].split(",")]
            names["Dialogue" if listed[-1] == "text" else "Style"] = listed
        else:
            values = entry[2].split(",", len(names[entry[1]]) - 1)
            yield entry[1], dict(zip(names[entry[1]], values, strict=False)), entry.end()


def _fragments(text: str, span: Span) -> Iterator[Fragment[Span]]:
    active: set[str] = set()
    position = span.start
    for token in [*_TOKEN.finditer(text, span.start, span.end), None]:
        end = token.start() if token else span.end
        if "p" not in active:  # which turns text into a drawing
            yield Fragment(text[position:end], Span(position, end), emphasized=bool(active))
        if not token:
            break
        position = token.end()
        if token[0].startswith("\\"):
            yield Fragment("\n" if token[0] == r"\N" else " ")
        for switch, level, color, value, reset in _OVERRIDE.findall(token[0]):
            if reset:
                active &= {"p"}
            elif value or int(level or 0):
                active.add(switch or color)
            else:
                active.discard(switch or color)
