"""Masking all that the dialects add to CommonMark, in the order in which their tools read it."""

import re

from emphasize.base.types import Span, merge_spans
from emphasize.formats.colors import DEFAULT_HIGHLIGHT
from emphasize.formats.formatting import PLAIN, Formatting
from emphasize.formats.html_tags import tag_formatting
from emphasize.formats.markdown.dialects import REMARK_PROPERTY, Dialect, Tool
from emphasize.formats.markdown.mask import Mask, Role, span_of
from emphasize.formats.markdown.metadata import BARE_HEADER, YAML_BLOCK, front_matter
from emphasize.formats.markdown.reasons import Reason
from emphasize.formats.markdown.regions import mask_comments, mask_regions
from emphasize.formats.markdown.slides import hide_aside, mask_slides
from emphasize.formats.markdown.tables import mask_aligned_columns, mask_tables
from emphasize.formats.source import TagPair

_FLAGS = re.VERBOSE | re.MULTILINE
_ADMONITION = re.compile(
    r"""^[ \t]*+ ( (?:!!!|\?\?\?\+?) [ ]++ (?P<kind>\w[^"\r\n]*+) [^\r\n]*+
                 | ===[!+]{0,2} [ ]++ "[^\r\n]*+ )""",
    _FLAGS,
)
# A list item holds what is indented by four, as an admonition does. Its empty heading ends a line.
_ADMONITION_STAND_IN = "+   #"
_DIV_FENCE = re.compile(
    r"^[ \t>]*+(?:[-*][ ]++)?:::++[ \t]*+(?P<label>[^\r\n]*+)(?:\r?\n[ \t]*+:[\w-]++:.*)*+",
    re.MULTILINE,
)
_NOTES_DIV = re.compile(r"(?:^|[{ ]\.)notes\b")
_SOURCE_DIV = re.compile(
    r"\{?\.?(?:mermaid|math|code(?:-block|-cell)?|toctree|raw|hidden)(?![\w-])"
)
_DIRECTIVE_LINE = re.compile(
    rf"""^[ \t]*+ (?:
          -+8<-+ [ \t\r]*+ \n (?:(?!-+8<).*\n)*+ -+8<-+ | -+8<-+ .*  # MkDocs's snippets
        | \*\[ [^\]\n]++ \]: .*  # an abbreviation
        | (?P<worded> (?: :: | /// | <<<[ ] | [%^][ ] | [@!#](?:import|include)\b ) .* )
        | (?: -- | \.[ ]\.[ ]\. | \.[\w.-]++\[ | \]++ ) [ \t\r]*+ $  # pauses, remark's classes
        )
    | ^{REMARK_PROPERTY}""",
    _FLAGS,
)
_LINE_SYNTAX = re.compile(
    r"""^[ \t>]*+ (?:[-+*][ ]++)? (?P<marker>
          \(? (?: [a-zA-Z\#] | [ivxl]{2,6} | [IVXL]{2,6} | \d{1,9} | @[\w-]*+ ) [.)] (?=\s)
        | :(?=\s) | [Tt]able:  # a definition, a caption
        | \[![\w-]++\] .*  # a callout and its title
        )
    | (?P<field> (?<![\w:-]) [\w-]++ ::[ ] [^\n\])]*+ )  # Dataview and Logseq
    """,
    _FLAGS,
)
_HIGHLIGHTED = re.compile(
    r"(?<![=\w])(==)(?=[^\s=])(?:(?!==|\n\s*\n).)++(?<=\S)(==)(?![=\w])", re.S
)
_BRACKETED_SPAN = re.compile(r"(?<![!^\\])(\[)(?:(?!\n\s*\n)[^\[\]])++(\]\{[^{}\n]*+\})")
_SPAN_CLASSES = {
    ".underline": Formatting(underline=True),
    ".ul": Formatting(underline=True),
    ".mark": Formatting(highlight=DEFAULT_HIGHLIGHT),
}
_SPAN_STYLE = re.compile(r"""\]\{\s*style=["']([^"']*)["']\s*\}""")


def mask_syntax(source: str, dialect: Dialect) -> Mask:
    mask = Mask(source, dialect)
    body_start = _hide_head(mask)
    if dialect.tool is Tool.EXCALIDRAW:
        mask.hide(Span(body_start, len(source)))
        mask.landmarks.append((body_start, Reason.DIAGRAM))
        return mask
    _open_admonitions(mask)
    mask.find_code()
    mask_comments(mask)
    mask_tables(mask)
    mask_slides(mask, body_start)
    if dialect.tool is Tool.PANDOC or not dialect.is_deck:
        for found in mask.find(YAML_BLOCK):
            mask.hide(span_of(found))
    _hide_divs(mask)
    _pair_delimiters(mask)
    mask_regions(mask)
    for found in mask.find(_DIRECTIVE_LINE):
        mask.hide(span_of(found), Reason.DIRECTIVE if found["worded"] else None)
    for found in mask.find(_LINE_SYNTAX):
        is_field = found["field"]
        mask.lock(span_of(found, found.lastgroup or 0), Reason.METADATA if is_field else None)
    mask_aligned_columns(mask)
    return mask


def _hide_head(mask: Mask) -> int:
    """Hide the file's own metadata, and return where it ends."""
    if head := front_matter(mask.source):
        mask.hide(Span(0, len(head)))
    elif mask.dialect.tool is not Tool.REMARK and (found := BARE_HEADER.match(mask.source)):
        mask.hide(span_of(found), Reason.METADATA)
        return found.end()
    return len(head)


def _open_admonitions(mask: Mask) -> None:
    """The body of MkDocs's `!!! note` is prose, where CommonMark sees indented code."""
    for found in mask.find(_ADMONITION):
        if found["kind"]:
            mask.lock(span_of(found, "kind"), Reason.DIRECTIVE)
        mask.disguise(found.start(1), _ADMONITION_STAND_IN.ljust(len(found[1])))


def _hide_divs(mask: Mask) -> None:
    """Hide each `:::` fence, and all of a div that holds notes or source."""
    unclosed: list[re.Match[str]] = []
    divs: list[tuple[str, Span]] = []
    for fence in mask.find(_DIV_FENCE):
        mask.hide(span_of(fence))
        if fence["label"]:
            unclosed.append(fence)
        elif unclosed:
            opening = unclosed.pop()
            divs.append((opening["label"], Span(opening.start(), fence.end())))
    mask.divs = merge_spans(span for _, span in divs)
    for span in merge_spans(span for label, span in divs if _NOTES_DIV.search(label)):
        hide_aside(mask, span)
    for span in merge_spans(span for label, span in divs if _SOURCE_DIV.match(label)):
        mask.hide(span, Reason.TEMPLATE)


def _pair_delimiters(mask: Mask) -> None:
    """Emphasis that CommonMark lacks: `==text==`, and Pandoc's `[text]{.underline}`."""
    pairs = [(found, _SPAN_CLASSES[".mark"]) for found in mask.find(_HIGHLIGHTED)]
    pairs += [(found, _span_formatting(found[2])) for found in mask.find(_BRACKETED_SPAN)]
    for found, formatting in pairs:
        if formatting != PLAIN:
            pair = TagPair(formatting, span_of(found, 1), span_of(found, 2))
            mask.cover(pair.opening, Role.HIDDEN)
            mask.cover(pair.closing, Role.HIDDEN)
            mask.landmarks += [(pair.opening.end, pair), (pair.closing.start, pair)]


def _span_formatting(closing: str) -> Formatting:
    """Only of a span that does nothing else, since removing it takes all its attributes."""
    if (found := _SPAN_STYLE.fullmatch(closing)) and ";" not in found[1].strip("; "):
        return tag_formatting("span", {"style": found[1]})
    return _SPAN_CLASSES.get(closing[2:-1].strip(), PLAIN)
