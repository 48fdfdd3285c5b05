"""Where in a file something is, and why it was skipped: as data for programs, and in words."""

from dataclasses import asdict, dataclass, field
from enum import StrEnum, auto
from typing import Any, Self


class NoticeCode(StrEnum):
    """The cause of a notice. Callers rely on these values; a reason's wording may change."""

    # In any format
    OTHER = auto()
    NOT_ENGLISH = auto()
    PARTLY_ENGLISH = auto()
    PHRASE_DROPPED = auto()  # a chosen phrase could not be marked safely
    WOULD_NOT_SHOW = auto()  # the text has the requested look already
    LOW_CONTRAST = auto()
    EQUATION = auto()
    SWITCHED_OFF = auto()  # by `emphasize: off`

    # Why nothing was added
    NO_TEXT = auto()
    ONLY_TITLES = auto()
    AMOUNT_ZERO = auto()
    AMOUNT_USED = auto()  # by existing emphasis
    ALL_REFUSED = auto()  # by `never`
    NOTHING_STANDS_OUT = auto()
    NONE_GIVEN = auto()  # by a plan, or in a request's `spans`

    # Settings and outputs
    TERM_UNMATCHED = auto()
    NO_SUCH_SLIDE = auto()
    STYLE_MATCHED = auto()
    MISLEADING_NAME = auto()  # the output's extension is that of another format
    HARD_LINK = auto()
    OUTPUT_KEPT = auto()  # an earlier one, under another name
    HISTORY_UNUSABLE = auto()

    # `undo`, `clear` and `audit`
    NOTHING_TO_REMOVE = auto()
    PASSAGE_CHANGED = auto()
    EMPHASIS_KEPT = auto()
    TOO_MUCH_EMPHASIS = auto()
    UNUSUAL_STYLE = auto()

    # Office and OpenDocument
    EMBEDDED_OBJECT = auto()  # a chart, SmartArt or the like
    MISSING_PART = auto()
    MAY_OVERFLOW = auto()
    FOOTNOTES = auto()
    PICTURES_ONLY = auto()
    HIDDEN_TEXT = auto()
    MONOSPACE = auto()  # a whole paragraph was taken for code
    FORM_FIELD = auto()  # a placeholder, or a content control that takes no formatting
    IMPORTED_CONTENT = auto()  # Word merges it in only on opening the file
    EDITING_RESTRICTED = auto()
    TRACKED_CHANGES = auto()

    # Markdown
    SPEAKER_NOTES = auto()
    HTML_BLOCK = auto()
    ELEMENT_COMMENT = auto()
    METADATA = auto()
    DIRECTIVE = auto()  # a line for a site generator or a slide tool
    RAW_LATEX = auto()
    ALIGNED_TABLE = auto()  # its cells are told by their columns
    INDENTED_CODE = auto()
    BRACKETS = auto()

    # HTML
    EMBEDDED_MARKDOWN = auto()
    DIAGRAM = auto()
    NOT_PROSE = auto()  # navigation, a control, or text that a script reads
    STYLES_NOT_READ = auto()
    TEMPLATE = auto()

    # Beamer
    LATEX_COMMAND = auto()  # prose in a command or an environment that is left alone
    LATEX_INPUT = auto()
    OUTSIDE_FRAMES = auto()

    # Subtitles
    STRAY_MARKUP = auto()
    NOT_SPEECH = auto()  # cues that hold thumbnails, chapter titles or other data
    KARAOKE = auto()
    STYLE_BLOCK = auto()  # one was added to WebVTT, and not every player reads it
    UNTIMED_WORDS = auto()  # a segment of a transcript has text, but no words


@dataclass(frozen=True, slots=True)
class Location:
    """A place in a file, by all that is known of it. Numbers count from 1.

    Its `str` is the place in words. With no field set, it is the whole file.
    """

    slide: int | None = None
    line: int | None = None
    time: float | None = None  # seconds from the start
    paragraph: int | None = None
    text_box: int | None = None
    cell: int | None = None  # of a notebook
    label: str | None = None  # wording in place of the usual one: "footnotes"

    def __str__(self) -> str:
        if self.label is not None:
            return self.label
        if self.time is not None:
            minutes, seconds = divmod(int(self.time), 60)
            return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
        for unit in ("slide", "cell", "text_box", "paragraph", "line"):
            if (number := getattr(self, unit)) is not None:
                return f"{unit.replace('_', ' ')} {number}"
        return "the whole file"

    def to_dict(self) -> dict[str, float]:
        """The numbers that are known."""
        return {k: v for k, v in asdict(self).items() if v is not None and k != "label"}


WHOLE_FILE = Location()


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that was skipped or deserves a look, and why.

    `place` and `reason` are for people. `location` and `code` say the same to programs.
    """

    place: str
    reason: str
    code: NoticeCode = field(default=NoticeCode.OTHER, compare=False)
    location: Location = field(default=WHOLE_FILE, compare=False)

    @classmethod
    def at(cls, location: Location, code: NoticeCode, reason: str) -> Self:
        return cls(str(location), reason, code, location)

    def to_dict(self) -> dict[str, Any]:
        return {
            "place": self.place,
            "reason": self.reason,
            "code": self.code.value,
            "location": self.location.to_dict(),
        }
