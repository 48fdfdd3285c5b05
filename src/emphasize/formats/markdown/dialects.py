"""How each kind of Markdown deck divides its slides and sets off its notes."""

import re
from dataclasses import dataclass, replace

# These patterns are for text whose lines end with a bare line feed.
_YAML_LINES = r"(?:(?:[\w\"'$.-]++:.*|[ \t#].*|- .*|)\n){0,999}?"
FRONT_MATTER = re.compile(
    r"\A\n*(?:---[ \t]*\n(?=(?:#.*\n|[ \t]*\n)*+[\w\"'$.-]++[ \t]*:)(?:.*\n)*?(?:---|\.\.\.)"
    r"|\+\+\+[ \t]*\n(?:.*\n)*?\+\+\+)[ \t]*$",
    re.MULTILINE,
)
SLIDE_FRONT_MATTER = re.compile(rf"(?=[a-z][\w-]*+:){_YAML_LINES}---[ \t]*$", re.MULTILINE)


@dataclass(frozen=True)
class Dialect:
    is_deck: bool = True
    keeps_inline_styles: bool = True
    separator: str | None = None  # a line that divides slides wherever it stands
    heading_level: int = 0  # headings down to this level begin a passage too
    notes: str | None = r"\?\?\?[ \t]*$"  # a line from which the rest of a passage is notes


DOCUMENT = Dialect(is_deck=False, heading_level=6, notes=r"\?\?\?[ \t]*$|Notes?:")
MARP = Dialect(keeps_inline_styles=False, notes=None)
QUARTO_DECK = Dialect(heading_level=2, notes=None)
QUARTO_DOCUMENT = Dialect(is_deck=False, heading_level=6, notes=None)
SLIDEV = Dialect(separator="---+")
REMARK = Dialect(separator="---")
REVEAL = Dialect(separator=r"---+|(?<=\n\n)(?:--|===+)", notes=r"(?i:notes?:)")


def detect_dialect(text: str, suffix: str) -> Dialect:
    text = re.sub(r"\r\n?", "\n", text)
    found = FRONT_MATTER.match(text)
    head, body = (found[0], text[found.end() :]) if found else ("", text)

    def has(part: str, pattern: str) -> bool:
        return re.search(pattern, part, re.MULTILINE) is not None

    if has(head, r"^marp: *[\"']?true") or has(body, r"^<!-- *(_class|_?paginate|marp):"):
        divider = re.search(r"^(?:<!-- *)?headingDivider: *(\d)", text, re.MULTILINE)
        return replace(MARP, heading_level=int(divider[1])) if divider else MARP
    if has(head, "xaringan"):
        return REMARK
    if (
        suffix in (".qmd", ".rmd")
        or has(head, r"^(format|output):")
        or has(body, "^:::+ *{?.?notes")
    ):
        is_document = head and not has(head, "revealjs|beamer|pptx|powerpoint|slides|slidy")
        return QUARTO_DOCUMENT if is_document else QUARTO_DECK
    if has(body, r"<!-- *\.(slide|element):"):
        return REVEAL
    if has(head, "^(highlighter|drawings|mdc|transition):") or has(
        body, r"^(::\w+::|<<< |<v-click)"
    ):
        return SLIDEV
    if has(body, r"^\?\?\?[ \t]*$|(\A|^---\n\n?)(class|name|layout|template|background-image):"):
        return REMARK
    return DOCUMENT
