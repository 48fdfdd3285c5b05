"""What the three packaged formats share in reading: paragraphs to passages."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Generic

from emphasize.base.types import Kind, Style
from emphasize.formats.colors import LEAST_CONTRAST, contrast
from emphasize.formats.document import Look, Palette
from emphasize.formats.mapping import MappedPassage
from emphasize.formats.notices import WHOLE_FILE, Location, Notice, NoticeCode
from emphasize.formats.office.appearance import Node, Paragraph, Run
from emphasize.formats.office.geometry import VARIED, TextFrame
from emphasize.formats.office.mark_colors import Color, ColorChooser, commonest
from emphasize.formats.office.placeholders import find_placeholders
from emphasize.formats.passages import Fragment, PassageBuilder

_INVISIBLE, _FAINT = 1.05, 1.2  # contrast with the backdrop
_LONGEST_PHRASE = 5  # words
_PICTURES_ONLY = "it has only pictures, and text in a picture can't be marked"
_SHRUNK = "a text box is shrunk to fit and bold is wider; check it, or use --style color"
_TIGHT = "a line about fills its text box, so bold may wrap it; check it, or use --style color"


@dataclass(frozen=True, eq=False)
class RunTarget(Generic[Node]):
    """A run's text from `offset` on, with all that marking and unmarking it need to know."""

    node: Node
    offset: int
    run: Run[Node]
    paragraph: Paragraph[Node]
    passage: Sequence[Paragraph[Node]]
    color: Color | None  # to write here, if the style has one
    accents: Mapping[str, str]


class PassageReader(Generic[Node]):
    """A format's reader walks its XML, and hands each passage's paragraphs to `_add_passage`."""

    def __init__(self, name: str, look: Look) -> None:
        self._name, self._look = name, look
        self._builder: PassageBuilder[RunTarget[Node]] = PassageBuilder(name, look)
        self._location = WHOLE_FILE
        self._accents: Mapping[str, str] = {}  # of the theme in force, as RRGGBB
        self._has_text = False
        self._picture_slides: list[Location] = []
        self.notices: list[Notice] = []
        self.overflow_warnings: dict[Paragraph[Node], Notice] = {}  # should bold be put there

    def passages(self) -> list[MappedPassage[RunTarget[Node]]]:
        places = self._picture_slides
        if places and not self._has_text:
            places = [WHOLE_FILE]
        self.notices += [Notice.at(at, NoticeCode.PICTURES_ONLY, _PICTURES_ONLY) for at in places]
        return self._builder.build()

    def _notice(self, code: NoticeCode, reason: str) -> None:
        self.notices.append(Notice.at(self._location, code, reason))

    def _requested_color(self) -> Color | None:
        look = self._look
        if look.color is None or look.style not in (Style.COLOR, Style.HIGHLIGHT):
            return None
        if look.color in self._accents:
            return Color(self._accents[look.color], look.color)
        return Color(look.rgb(self._name))

    def _add_passage(
        self,
        paragraphs: Sequence[Paragraph[Node]],
        colors: ColorChooser,
        kind: Kind | None,
        has_picture: bool = False,
    ) -> None:
        self._passage, self._colors = paragraphs, colors
        _doubt_backdrops(paragraphs, colors)
        runs_on = _runs_by_backdrop(paragraphs)
        text_colors = {each: colors.text_color(runs, each) for each, runs in runs_on.items()}
        for paragraph in paragraphs:
            self._add_line(paragraph, text_colors.get(_backdrop_of(paragraph)))
        self._note_tight_frames(paragraphs)
        palette = None
        if runs_on:
            self._has_text = True
            backdrop = commonest((b, len(run.text)) for b, runs in runs_on.items() for run in runs)
            ink = colors.ink(runs_on[backdrop], backdrop)
            marks = (text_colors[backdrop].rgb, colors.highlight(ink, backdrop).rgb)
            palette = Palette(ink, colors.likely_backdrop(ink, backdrop), *marks)
        elif has_picture:
            self._picture_slides.append(self._location)
        self._builder.end_passage(self._location, kind, palette)

    def _add_line(self, paragraph: Paragraph[Node], text_color: Color | None) -> None:
        style, colors = self._look.style, self._colors
        fragments: list[Fragment[RunTarget[Node]]] = []
        in_placeholder = bytearray(len(paragraph.text))
        for span in find_placeholders(paragraph.text):
            in_placeholder[span.start : span.end] = b"\1" * (span.end - span.start)
        start = 0
        for run in paragraph.runs:
            color = text_color if style == Style.COLOR else None
            if style == Style.HIGHLIGHT:
                color = colors.highlight(run.ink(paragraph.backdrop), paragraph.backdrop)
            mask = in_placeholder[start : start + len(run.text)]
            fragments += self._fragments(run, paragraph, color, mask)
            start += len(run.text)
        is_code = paragraph.filled_runs and all(run.is_monospace for run in paragraph.filled_runs)
        if is_code and not paragraph.is_title:
            self._notice(NoticeCode.MONOSPACE, "text in a monospaced font is taken for code")
        written = text_color if style == Style.COLOR else colors.requested
        self._builder.look = Look(style, written.rgb if written else None)
        self._builder.add_line(
            fragments,
            is_title=paragraph.is_title,
            list_level=paragraph.list_level,
            numbered=paragraph.numbered,
        )

    def _fragments(
        self, run: Run[Node], paragraph: Paragraph[Node], color: Color | None, mask: bytearray
    ) -> Iterator[Fragment[RunTarget[Node]]]:
        """A run, cut at the edges of the placeholders that `mask` shows."""
        if run.node is None:
            yield Fragment(run.text, locked=run.locked, directive=run.directive)
            return
        is_hidden = _is_hidden(run, paragraph)
        locked = run.locked or run.is_monospace or is_hidden
        if is_hidden and run.text.strip() and not paragraph.is_title:
            self._notice(NoticeCode.HIDDEN_TEXT, "text that can't be seen is left alone")
        elif not locked and any(mask) and re.search(r"\w", run.text) and not paragraph.is_title:
            self._notice(NoticeCode.FORM_FIELD, "what looks like a placeholder is left alone")
        unreadable = bool(
            color and not locked and not self._is_readable(color, run, paragraph.backdrop)
        )
        own, inherited = run.formatting()
        # A mark that fills its line leaves no trace of the ink that decided its colour.
        may_be_mark = (
            self._look.style == Style.COLOR
            and paragraph.word_count <= _LONGEST_PHRASE
            and self._colors.may_be_mark(run)
        )
        start = 0
        for is_placeholder, members in groupby(mask):
            end = start + len(list(members))
            yield Fragment(
                run.text[start:end],
                RunTarget(run.node, start, run, paragraph, self._passage, color, self._accents),
                emphasized=may_be_mark,
                locked=locked or bool(is_placeholder),
                own=own,
                inherited=inherited,
                unreadable=unreadable,
            )
            start = end

    def _is_readable(self, color: Color, run: Run[Node], backdrop: str) -> bool:
        """If it barely is, or not at all, a notice says so."""
        is_highlight = self._look.style == Style.HIGHLIGHT
        against = run.ink(backdrop) if is_highlight else run.shown.highlight or backdrop
        if against == VARIED or (ratio := contrast(color.rgb, against)) >= LEAST_CONTRAST:
            return True
        # Whoever asks for a faint colour on the page itself has the page before their eyes.
        if not is_highlight and against == self._colors.background and ratio >= _FAINT:
            self._notice(NoticeCode.LOW_CONTRAST, "this colour is faint on the background")
            return True
        reason = "text that couldn't be read with this colour is left alone; try another"
        self._notice(NoticeCode.LOW_CONTRAST, reason)
        return False

    def _note_tight_frames(self, paragraphs: Sequence[Paragraph[Node]]) -> None:
        lines_in: dict[TextFrame, list[tuple[Paragraph[Node], str]]] = defaultdict(list)
        for paragraph in paragraphs:
            if paragraph.frame and self._look.style == Style.BOLD:
                lines_in[paragraph.frame] += ((paragraph, x) for x in paragraph.text.split("\n"))
        for frame, lines in lines_in.items():
            tight = frame.lines_without_room([(text, each.points) for each, text in lines])
            reason = _SHRUNK if frame.is_shrunk else _TIGHT
            for index in range(len(lines)) if frame.is_shrunk else tight:
                warning = Notice.at(self._location, NoticeCode.MAY_OVERFLOW, reason)
                self.overflow_warnings[lines[index][0]] = warning


def _is_hidden(run: Run[Node], paragraph: Paragraph[Node]) -> bool:
    """Beside the slide, transparent, or in its backdrop's colour, as a quiz's answers may be."""
    if run.shown.hidden or (paragraph.frame and paragraph.frame.is_off_slide):
        return True
    ink, backdrop = run.shown.color, run.shown.highlight or paragraph.backdrop
    return bool(ink and backdrop != VARIED and contrast(ink, backdrop) < _INVISIBLE)


def _doubt_backdrops(paragraphs: Sequence[Paragraph[Node]], colors: ColorChooser) -> None:
    """If none of the text on a backdrop could be seen, something else is probably behind it."""
    bodies: dict[str, list[Paragraph[Node]]] = defaultdict(list)
    for paragraph in paragraphs:
        if not paragraph.is_title and paragraph.backdrop != VARIED:
            bodies[paragraph.backdrop].append(paragraph)
    for backdrop, group in bodies.items():
        inks = colors.inks([run for each in group for run in each.filled_runs], backdrop)
        if inks and all(contrast(ink, backdrop) < _INVISIBLE for ink, _ in inks):
            for paragraph in group:
                paragraph.backdrop = VARIED


def _backdrop_of(paragraph: Paragraph[Node]) -> str:
    """A highlight behind all of it takes the place of what is further behind."""
    highlights = {run.shown.highlight for run in paragraph.filled_runs}
    return (len(highlights) == 1 and highlights.pop()) or paragraph.backdrop


def _runs_by_backdrop(paragraphs: Sequence[Paragraph[Node]]) -> dict[str, list[Run[Node]]]:
    """The body's runs, and a title's only where it has a backdrop to itself."""
    bodies: dict[str, list[Run[Node]]] = defaultdict(list)
    titles: dict[str, list[Run[Node]]] = defaultdict(list)
    for paragraph in paragraphs:
        if paragraph.filled_runs:
            group = titles if paragraph.is_title else bodies
            group[_backdrop_of(paragraph)] += paragraph.filled_runs
    return {**titles, **bodies}
