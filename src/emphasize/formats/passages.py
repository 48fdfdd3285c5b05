"""How a reader turns its fragments of text into passages."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic

from emphasize.base import limits
from emphasize.base.cancellation import checkpoint
from emphasize.base.types import Kind, Span, merge_spans
from emphasize.formats.directives import Directive, PlacedDirective, switched_off
from emphasize.formats.document import DocumentPassage, Emphasis, ListItem, Look, Palette
from emphasize.formats.formatting import PLAIN, Formatting, Verdict, judge_line
from emphasize.formats.mapping import MappedPassage, Slice, Target
from emphasize.formats.notices import WHOLE_FILE, Location, Notice, NoticeCode


@dataclass(frozen=True, slots=True)
class Fragment(Generic[Target]):
    """Text with one formatting. It can be marked only if it has a target."""

    text: str
    target: Target | None = None
    emphasized: bool = False  # in a way that `own` doesn't tell
    locked: bool = False
    own: Formatting = PLAIN  # set on these words: a tag, run properties, a character style
    inherited: Formatting = PLAIN  # from the paragraph, its style, a layout or a style sheet
    directive: Directive | None = None  # of a comment that stands here; the text is then ""
    unreadable: bool = False  # in the look's colour: not to be marked, though it may be unmarked


@dataclass
class _Draft(Generic[Target]):
    """A passage as it is read: each fragment with its place in the text, and its verdict."""

    parts: list[tuple[Fragment[Target], Span, Verdict]] = field(default_factory=list)
    length: int = 0
    titles: list[Span] = field(default_factory=list)
    list_items: list[ListItem] = field(default_factory=list)
    is_off: bool = False
    location: Location = WHOLE_FILE
    kind: Kind | None = None
    palette: Palette | None = None


class PassageBuilder(Generic[Target]):
    """Takes a file's lines in reading order, and gives its passages with `build`.

    `look` is what will be written, with its colour as RRGGBB. A reader whose colour differs from
    slide to slide sets it again before each.
    """

    def __init__(self, source: str, look: Look) -> None:
        self._source, self.look = source, look
        self._drafts: list[_Draft[Target]] = []
        self._draft: _Draft[Target] = _Draft()
        self._directives: list[PlacedDirective] = []  # of the finished passages
        self._draft_directives: list[PlacedDirective] = []

    def add_line(
        self,
        fragments: Sequence[Fragment[Target]],
        *,
        is_title: bool = False,
        list_level: int | None = None,
        numbered: bool = False,
    ) -> None:
        checkpoint()
        draft = self._draft
        if not any(fragment.text.strip() for fragment in fragments):
            for fragment in fragments:
                self.add_directive(fragment.directive)
            return
        if draft.parts:
            self._add(Fragment("\n"), Verdict())
        start = draft.length
        for fragment, verdict in zip(fragments, judge_line(fragments, self.look), strict=True):
            self.add_directive(fragment.directive)
            self._add(fragment, verdict)
        if is_title:
            draft.titles.append(Span(start, draft.length))
        elif list_level is not None:
            draft.list_items.append(ListItem(start, list_level, numbered))
        limits.enforce(
            draft.length, limits.PASSAGE_CHARACTERS, self._source, "characters a passage"
        )

    def add_directive(self, directive: Directive | None) -> None:
        """A comment between two lines. One inside a line is a fragment."""
        if directive:
            placed = PlacedDirective(directive, len(self._drafts), self._draft.length)
            self._draft_directives.append(placed)

    def switch_off_passage(self) -> None:
        """Leave all of this passage alone, as its notes ask. This opens no region."""
        self._draft.is_off = True

    def end_passage(
        self, location: Location, kind: Kind | None = "slide", palette: Palette | None = None
    ) -> None:
        has_text = bool(self._draft.parts)
        if has_text:
            self._drafts.append(replace(self._draft, location=location, kind=kind, palette=palette))
        self._directives += [replace(each, is_inside=has_text) for each in self._draft_directives]
        self._draft, self._draft_directives = _Draft(), []

    def build(self) -> list[MappedPassage[Target]]:
        """The passages that have been ended."""
        off = defaultdict(list)
        for index, span in switched_off(self._directives, [each.length for each in self._drafts]):
            off[index].append(span)
        return [
            self._finished(draft, [Span(0, draft.length)] if draft.is_off else off[index])
            for index, draft in enumerate(self._drafts)
        ]

    def _add(self, fragment: Fragment[Target], verdict: Verdict) -> None:
        if fragment.text:
            span = Span(self._draft.length, self._draft.length + len(fragment.text))
            self._draft.parts.append((fragment, span, verdict))
            self._draft.length = span.end

    def _finished(self, draft: _Draft[Target], off: Sequence[Span]) -> MappedPassage[Target]:
        text = "".join(fragment.text for fragment, _, _ in draft.parts)
        locked, emphasized, markable, editable = [], [], [], []
        by_look: dict[Look, list[Span]] = defaultdict(list)
        for fragment, span, verdict in draft.parts:
            target, slices = fragment.target, []
            if target is not None and not fragment.locked:
                slices = [Slice(target, fragment.text, span.start, 0, len(fragment.text))]
            editable += slices
            is_closed = fragment.locked or any(map(span.overlaps, off))
            for look in () if is_closed else verdict.departures:
                by_look[look].append(span)
            if is_closed or verdict.would_not_show or fragment.unreadable:
                locked.append(span)
            elif fragment.emphasized or verdict.has_look or verdict.departures:
                emphasized.append(span)
            else:
                markable += slices
        passage = DocumentPassage(
            text,
            str(draft.location),
            draft.kind,
            tuple(draft.titles),
            merge_spans(locked),
            merge_spans(emphasized),
            tuple(draft.list_items),
            draft.location,
            _emphasis(text, by_look),
            merge_spans(off),
            palette=draft.palette,
        )
        return MappedPassage(passage, markable, editable, tuple(self._notices(draft, off)))

    def _notices(self, draft: _Draft[Target], off: Sequence[Span]) -> Iterable[Notice]:
        prose = [
            verdict
            for fragment, span, verdict in draft.parts
            if not fragment.locked
            and any(map(str.isalnum, fragment.text))
            and not any(map(span.overlaps, draft.titles))
        ]
        if off:
            reason = '"emphasize: off" leaves text alone'
            yield Notice.at(draft.location, NoticeCode.SWITCHED_OFF, reason)
        elif prose and all(verdict.has_look or verdict.would_not_show for verdict in prose):
            reason = f"its text has the {self.look.style} style already, so more would not show"
            yield Notice.at(draft.location, NoticeCode.WOULD_NOT_SHOW, reason)


def _emphasis(text: str, by_look: dict[Look, list[Span]]) -> tuple[Emphasis, ...]:
    """Each look's stretches, joined across spaces, and without spaces at their ends."""
    found = []
    for look, spans in by_look.items():
        for span in merge_spans(spans, across_spaces_in=text):
            words = text[span.start : span.end]
            start, end = span.end - len(words.lstrip()), span.start + len(words.rstrip())
            if start < end:
                found.append(Emphasis(Span(start, end), look.style, look.color))
    return tuple(sorted(found, key=lambda each: (each.span, each.style)))
