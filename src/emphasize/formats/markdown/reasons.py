"""Why something that reads like prose was passed over."""

import re
from enum import Enum

from emphasize.formats.notices import Location, Notice, NoticeCode

_THREE_WORDS = re.compile(r"\b[^\W\d_]++,?(?:[ ]++[^\W\d_]++,?){2}")
_SENTENCE = re.compile(r"^[ \t]*+[A-Z][a-z]*+(?:,?[ ][A-Za-z'’-]++){4}", re.MULTILINE)


class Reason(Enum):
    NOTES = NoticeCode.SPEAKER_NOTES, "what follows is read as speaker notes"
    METADATA = NoticeCode.METADATA, 'lines like "key: value" are read as metadata here'
    DIRECTIVE = NoticeCode.DIRECTIVE, "a line that instructs the page's generator is left alone"
    TEMPLATE = NoticeCode.TEMPLATE, "text inside a template tag or a script is left alone"
    MATHS = NoticeCode.EQUATION, "text between dollar signs or in \\[ \\] is read as maths"
    LATEX = NoticeCode.RAW_LATEX, "text inside a LaTeX environment is left alone"
    DIAGRAM = NoticeCode.DIAGRAM, "the text of a diagram or drawing is left alone"
    TABLE = NoticeCode.ALIGNED_TABLE, "marks would shift the columns of this table; use | cells"
    HTML_BLOCK = NoticeCode.HTML_BLOCK, "text in an HTML block is left alone"
    INDENTED = NoticeCode.INDENTED_CODE, "Markdown reads text that is indented this far as code"
    BRACKETS = NoticeCode.BRACKETS, "text in brackets may be a reference, a citation or a note"
    FOOTNOTE = NoticeCode.FOOTNOTES, "footnotes are left alone"
    ELEMENT_COMMENT = (
        NoticeCode.ELEMENT_COMMENT,
        "reveal.js would move a block's .element comment onto the emphasis",
    )

    def notice(self, location: Location) -> Notice:
        return Notice.at(location, *self.value)


def holds_prose(text: str) -> bool:
    return _THREE_WORDS.search(text) is not None


def holds_sentence(text: str) -> bool:
    """A stricter test, for what is most often code."""
    return _SENTENCE.search(text) is not None
