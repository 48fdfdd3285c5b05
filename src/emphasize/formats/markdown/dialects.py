"""Which program a Markdown file is written for, and what follows from that."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from emphasize.formats.markdown.metadata import YAML_BLOCK, front_matter


class Tool(Enum):
    UNKNOWN = auto()
    MARP = auto()
    SLIDEV = auto()
    REMARK = auto()
    REVEAL = auto()
    PANDOC = auto()  # Quarto and R Markdown too
    MDX = auto()
    EXCALIDRAW = auto()


@dataclass(frozen=True)
class Dialect:
    tool: Tool = Tool.UNKNOWN
    is_deck: bool = True
    dividing_headings: frozenset[int] = frozenset()  # the levels that begin a passage
    separator: str | None = None  # a line that divides slides wherever it stands
    notes: str | None = None  # what begins speaker notes
    notes_are_guessed: bool = False  # they may be prose, so they get a notice
    first_slide: int = 1  # after those that the tool makes from the metadata
    counts_steps: bool = False  # remark's `--` begins a slide with a number of its own
    target_without_html: str | None = None  # such as "beamer": Pandoc drops tags there


def _levels(deepest: int) -> frozenset[int]:
    return frozenset(range(1, deepest + 1))


_REMARK_NOTES = r"^\?\?\?[ \t\r]*$"
TEXT = Dialect(is_deck=False, dividing_headings=_levels(6))
DOCUMENT = replace(TEXT, notes=r"^Notes?:", notes_are_guessed=True)
MARP = Dialect(Tool.MARP)
SLIDEV = Dialect(Tool.SLIDEV, separator="---.*")
REMARK = Dialect(Tool.REMARK, separator="---?", notes=_REMARK_NOTES, counts_steps=True)
REVEAL = Dialect(
    Tool.REVEAL,
    separator=r"---+|(?:(?<=\n\n)|(?<=\n\r\n))(?:--|===+)",
    notes=r"^[ \t]*(?i:notes?:)|(?<=[.!?*>][ ])Notes?:",
)

_CODE = re.compile(
    r"^[ \t]*+(```++|~~~++).*?(?:^[ \t]*+\1|\Z)|`[^`\n]++`|^<script\b.*?(?:</script>|\Z)",
    re.MULTILINE | re.DOTALL,
)
ESM_STATEMENT = (
    r"^(?:(?:import|export)[ ]++(?:\{|\*[ ](?:as|from)[ ])"
    r"|import[ ]++(?:['\"]|\w++[ ]*+(?:,[ ]*+[{*]|from[ ]++['\"]))"
    r"|export[ ]++(?:default[ ]++)?(?:(?:const|let|var)[ ]++(?:\w++[ ]*+=|[{\[])"
    r"|(?:async[ ])?function[ \w]*+\(|class[ ]\w++[ ](?:\{|extends))"
    r"|export[ ]++default[ ]++(?:[{(]|\w++(?:[(;]|\r?$)))"
)
REMARK_PROPERTY = (
    r"(?:(?:layout|count|exclude):[ ]*+(?:true|false)|background-[a-z]++:.*"
    r"|(?:class|name|template):[ ]*+[\w-]++(?:(?:,[ ]*+|[ ](?=\w*+-))[\w-]++)*+)[ \t\r]*$"
)
_MARP_SETTING = (
    r"^(theme: *[\"']?default|size: *\d+:\d|class: *(lead|invert)|footer: *\S|style: *\|)"
)
_MOST_LINES_A_SLIDE = 50
_SLIDE_TARGETS = r"revealjs|beamer|pptx|powerpoint|slides|slidy"
_TARGETS_WITHOUT_HTML = (
    r"beamer|pptx|powerpoint|pdf|latex|docx|word|odt|rtf|typst|context|tufte_(?:handout|book)"
)


@dataclass(frozen=True)
class _Evidence:
    """A file's metadata, and the rest of it without its code, which may quote any dialect."""

    head: str
    body: str

    def in_head(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.head, re.MULTILINE)

    def in_body(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.body, re.MULTILINE)


def detect_dialect(text: str, suffix: str) -> Dialect:
    """What the file declares counts first, then syntax that one tool alone has, then likeness."""
    text = re.sub(r"\r\n?", "\n", text)
    head = front_matter(text)
    file = _Evidence(head, _CODE.sub("`", text[len(head) :]))
    return (
        _declared(file, suffix)
        or _by_own_syntax(file, suffix)
        or _by_likeness(file)
        or (DOCUMENT if suffix in (".md", ".markdown") else TEXT)
    )


def _declared(file: _Evidence, suffix: str) -> Dialect | None:
    if file.in_head(r"^marp: *[\"']?true"):
        return _marp(file)
    if file.in_head(r"^excalidraw-plugin:"):
        return replace(TEXT, tool=Tool.EXCALIDRAW)
    if file.in_head("xaringan::"):
        return replace(REMARK, counts_steps=not file.in_head("countIncrementalSlides: *(false|no)"))
    if suffix == ".mdx":
        return replace(TEXT, tool=Tool.MDX)
    is_pandoc = re.search(f"html|{_SLIDE_TARGETS}|{_TARGETS_WITHOUT_HTML}", _targets(file))
    if is_pandoc or suffix in (".qmd", ".rmd") or file.in_head(r"\A%|^(documentclass|geometry):"):
        return _pandoc(file, suffix)
    return None


def _by_own_syntax(file: _Evidence, suffix: str) -> Dialect | None:
    if file.in_body(r"^:::+ *{?\.?notes\b"):
        return _pandoc(file, suffix)
    if file.in_body(r"<!-- *\.(slide|element):") or file.in_head("^(revealOptions|slideOptions):"):
        return REVEAL
    if file.in_head("^(highlighter|drawings|mdc|comark|colorSchema):") or file.in_body(
        r"^::\w+::|<v-click|\sv-click\b|\$slidev\b"
    ):
        return SLIDEV
    if file.in_head("^(paginate|headingDivider|_class|backgroundColor):") or file.in_body(
        r"^(<!-- *)?(_class|_?paginate|headingDivider|_?backgroundColor):|!\[bg[ \]]"
        r"|<!-- *(marp:|fit *-->|_(color|header|footer):|theme: *(default|gaia|uncover))"
    ):
        return _marp(file)
    if file.in_body(rf"{_REMARK_NOTES}|^layout: *true|^\.[a-z][\w.-]*+\[$"):
        return REMARK
    if file.in_head("^sidebar_(position|label):") or file.in_body(
        rf"{ESM_STATEMENT}|\sclassName=|\{{/\*|^:::(note|tip|info|warning|danger|caution)\b"
    ):
        return replace(TEXT, tool=Tool.MDX)
    return None


def _by_likeness(file: _Evidence) -> Dialect | None:
    has_separators = file.in_body("^--- *$")
    if has_separators and file.in_head("^theme: *[\"']?(gaia|uncover)"):
        return _marp(file)
    if YAML_BLOCK.search(file.body) or file.in_head("^theme: *[\"']?(seriph|apple-basic)"):
        return SLIDEV
    if file.in_body(rf"(\A|^---\n)\n*+{REMARK_PROPERTY}"):
        return REMARK
    if has_separators and file.in_head(_MARP_SETTING):
        return _marp(file)
    if file.in_head("^transition:"):
        return SLIDEV
    if has_separators and file.in_body("^Notes?:"):
        slides = re.split("^--- *$", file.body, flags=re.MULTILINE)
        if all(slide.count("\n") <= _MOST_LINES_A_SLIDE for slide in slides):
            return replace(REVEAL, notes_are_guessed=True)
    return None


def _marp(file: _Evidence) -> Dialect:
    setting = r"^(?:<!-- *)?headingDivider:(.*(?:\n *- *\d)*)"
    values = re.findall(setting, f"{file.head}\n{file.body}", re.MULTILINE) or [""]
    levels = [int(digit) for digit in re.findall("[1-6]", values[-1])]
    is_list = "[" in values[-1] or "\n" in values[-1]
    dividing = frozenset(levels) if is_list else _levels(levels[0] if levels else 0)
    return replace(MARP, dividing_headings=dividing)


def _pandoc(file: _Evidence, suffix: str) -> Dialect:
    targets = _targets(file)
    without_html = re.search(rf"(?<![a-z])(?:{_TARGETS_WITHOUT_HTML})(?![a-z])", targets)
    is_latex = not targets and file.in_head("^(documentclass|geometry):")
    target = without_html[0] if without_html else "pdf" if is_latex else None
    document = replace(TEXT, tool=Tool.PANDOC, target_without_html=target)
    has_notes = file.in_body(r"^:::+ *{?\.?notes\b")
    if not (re.search(_SLIDE_TARGETS, targets) or (not targets and (has_notes or not file.head))):
        return document
    if setting := file.in_head(r"^ *slide[-_]level: *(\d)"):
        level = int(setting[1])
    elif "ioslides" in targets or (suffix == ".qmd" and not target):
        level = 2
    else:  # Pandoc's rule: the highest level that content follows directly
        headings = re.findall(r"^(#{1,6}) .*\n\s*+(?!#|---|\Z)", file.body, re.MULTILINE)
        level = min(map(len, headings), default=2)
    made = [file.in_head(r"\A% *\S|^title:"), file.in_head(r"^ *toc: *(true|yes)")]
    first = 1 + sum(map(bool, made))
    return replace(document, is_deck=True, dividing_headings=_levels(level), first_slide=first)


def _targets(file: _Evidence) -> str:
    """The output formats that Quarto's `format` or R Markdown's `output` names, without options."""
    found = file.in_head(r"^(?:format|output):(.*)((?:\n(?:[ \t].*|- .*|))*+)")
    if not found:
        return ""
    entries = re.findall(r"^([ \t]*+)(?:- )?([\w:-]++)", found[2], re.MULTILINE)
    names = [name for indent, name in entries if indent == entries[0][0]]
    return " ".join([found[1].partition("#")[0], *names]).strip()
