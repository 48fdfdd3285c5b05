"""Stretches that another program reads: comments, templates, scripts, components and maths."""

import re
from collections import defaultdict
from collections.abc import Iterator

from emphasize.base.types import Span, merge_spans
from emphasize.formats.directives import parse_directive
from emphasize.formats.markdown.dialects import ESM_STATEMENT
from emphasize.formats.markdown.mask import Mask, Role, span_of
from emphasize.formats.markdown.reasons import Reason
from emphasize.formats.markdown.slides import hide_aside


def _between(opening: str, closing: str) -> str:
    """A pattern that gives up at the next opening, so unclosed ones cost linear time."""
    return rf"{opening}(?:(?!{opening}|{closing}).)*+{closing}"


def _braces(character: str, depth: int = 6) -> str:
    inner = f"|{_braces(character, depth - 1)}" if depth else ""
    return rf"\{{(?:(?![{{}}]){character}{inner})*+\}}"


_FLAGS = re.VERBOSE | re.DOTALL | re.MULTILINE
_IN_PARAGRAPH = r"(?:(?!\n[ \t\r]*+\n).)"
_COMMENT = re.compile(
    "|".join(
        [
            f"(?P<html>{_between('<!--', '-->')})",
            _between(r"(?<![\d%])%%", "%%"),  # Obsidian
            _between(r"\{/\*", r"\*/\}"),  # MDX
            _between(r"\{\#\s", r"\#\}"),  # Jinja
            _between(r"\{%-?\s*comment\s*-?%\}", r"\{%-?\s*endcomment\s*-?%\}"),
            _between(r"\{::comment\}", r"\{:/\w*+\}"),  # kramdown
            r"^\[(?://|comment)\]:[ ][^\n]*+",
        ]
    ),
    _FLAGS,
)
_COMMENT_WORDS = re.compile(r"^\[comment\]|\b(?:end)?comment\s*-?[%}]")
_HEADING_NEXT = re.compile(r"[ \t\r]*+\n#{1,6} ")

# Tags that pair by name. In each pattern, the group `end` tells a closing one.
_LIQUID_TAG = re.compile(
    r"(?<!\{) \{%-? \s*+ (?P<end>end_?|/)? (?P<name>\w++) (?:(?!\{%|%\}).)*+ %\}", _FLAGS
)
_SHORTCODE = re.compile(
    r"""\{\{[<%] \s*+ (?P<end>/\s*+)? (?P<name>[\w./-]++)
    (?:(?!\{\{[<%]|[>%]\}\}).)*+ (?<!/) [>%]\}\}""",
    _FLAGS,
)
_ENVIRONMENT = re.compile(r"\\(?:begin|(?P<end>end))\{(?P<name>[\w*]++)\}")
_PLANTUML = re.compile(r"@(?:start|(?P<end>end))(?P<name>[a-z]++)")
_ELEMENT = re.compile(r"<(?P<end>/)?(?P<name>[A-Za-z][\w-]*+)[^<>]*+(?<!/)>")
_WRAPS_MARKDOWN = re.compile(
    r"""\{%-?\s*(?:if\w*|unless|for|case|block|raw|hint|tabs?|note|callout|admonition|details)\b
    | \{\{%(?!\s*(?:highlight|code|mermaid|math|katex))""",
    re.VERBOSE,
)
_NOTES_ELEMENT = re.compile(r"<aside[^>]*notes")
_HOLDS_SOURCE = re.compile(
    r"""<(?: (?i:svg|math|mermaid|katex|latex|plantuml) | Code(?:Block)? | code(?=>\s*\n) )\b
    | <[^>]*class(?:Name)?=["'][^"'>]*\b(?:mermaid|math|plantuml|graphviz)\b""",
    re.VERBOSE,
)

_BRACES, _BRACES_IN_PARAGRAPH = _braces("."), _braces(_IN_PARAGRAPH)
_PARENTHESES = _between(r"\(", r"\)")
_STATEMENT = re.compile(
    rf"^(?={ESM_STATEMENT}) (?: {_BRACES} | {_PARENTHESES} | `[^`]*+` | {_IN_PARAGRAPH} )*+", _FLAGS
)
_ATTRIBUTE = (
    rf"""[^\s"'<>={{}}/]++ (?: \s*=\s* (?: "[^"]*+" | '[^']*+' | {_BRACES} | [^\s"'<>]++ ))?"""
)
_DISPLAY_MATHS = "|".join([_between(r"\$\$", r"\$\$"), _between(r"\\\[", r"\\\]")])
_INLINE_MATHS = "|".join(
    [
        r"\$(?=[^\s$]) (?:(?!\$|\n[ \t\r]*+(?:\n|[-*+|#][ ])).)++ (?<=\S)\$(?!\d)",  # not $5-$10
        _between(r"\\\(", r"\\\)"),
    ]
)
_SCRIPT = "|".join(
    [
        _between("<%", "%>"),
        _between(r"<\?", r"\?>"),
        _between(r"\{%", r"%\}"),
        _between(r"\{\{[<%]", r"[>%]\}\}"),
        rf"^{_BRACES}(?=[ \t\r]*+$)",
    ]
)
_EMBEDDED = re.compile(
    rf"""
      (?P<escape> \\[\\$`{{<] )
    | <[A-Za-z][\w.:-]*+ (?P<attributes> (?: \s++ (?:{_ATTRIBUTE}|{_BRACES}) ){{1,99}}+ \s*+ ) /?>
    | (?P<display_maths> {_DISPLAY_MATHS} ) | (?P<maths> {_INLINE_MATHS} )
    | (?P<script> {_SCRIPT} )
    | (?P<braces> {_BRACES_IN_PARAGRAPH} ) | (?P<wiki_link> !?\[\[ [^\[\]\n]++ \]\] )
    """,
    _FLAGS,
)


def mask_comments(mask: Mask) -> None:
    """Note each comment's directive, and empty it."""
    for found in mask.find(_COMMENT):
        if directive := parse_directive(_COMMENT_WORDS.sub("", found[0])):
            # One that touches the heading below it is meant for that heading's passage.
            heading = _HEADING_NEXT.match(mask.source, found.end())
            mask.landmarks.append((heading.end() if heading else found.start(), directive))
        if found["html"]:
            mask.disguise(found.start(), "<!--".ljust(len(found[0]) - 3))
        else:
            mask.hide(span_of(found))


def mask_regions(mask: Mask) -> None:
    for found in mask.find(_STATEMENT):
        mask.hide(span_of(found))
    _hide_enclosed(mask)
    for found in mask.find(_EMBEDDED):
        _mask_embedded(mask, found)


def _mask_embedded(mask: Mask, found: re.Match[str]) -> None:
    span, text = span_of(found), found[0]
    # Words between two dollar signs, with no command among them, may never have been maths.
    if_not_maths = None if "\\" in text[2:-2] else Reason.MATHS
    match found.lastgroup:
        case "attributes" if re.search("[={]", found["attributes"]):
            # CommonMark knows no `@click` or `a={b}`, and ends a tag at a blank line.
            mask.lock(span)
            mask.disguise(found.start("attributes"), " " * len(found["attributes"]))
        case "display_maths":
            mask.hide(span, if_not_maths)
        case "maths":
            mask.cover(span, Role.LOCKED, if_not_maths)
        case "script":
            mask.hide(span, Reason.TEMPLATE if "\n" in text else None)
        case "braces":
            is_attributes = text.startswith(("{.", "{#", "{:"))
            mask.cover(span, Role.LOCKED, None if is_attributes else Reason.TEMPLATE)
        case "wiki_link":
            mask.cover(span, Role.LOCKED)


def _hide_enclosed(mask: Mask) -> None:
    """What stands between two tags is not prose, unless they are known to wrap Markdown."""
    bodies: dict[Reason, list[Span]] = defaultdict(list)
    for pattern in (_LIQUID_TAG, _SHORTCODE):
        pairs = _pairs(mask, pattern)
        bodies[Reason.TEMPLATE] += [span for tag, span in pairs if not _WRAPS_MARKDOWN.match(tag)]
    bodies[Reason.LATEX] += [span for _, span in _pairs(mask, _ENVIRONMENT)]
    bodies[Reason.DIAGRAM] += [span for _, span in _pairs(mask, _PLANTUML)]
    notes = []
    for tag, span in _pairs(mask, _ELEMENT):
        if _NOTES_ELEMENT.match(tag):
            notes.append(span)
        elif _HOLDS_SOURCE.match(tag):
            bodies[Reason.DIAGRAM].append(span)
    for span in merge_spans(notes):
        hide_aside(mask, span)
    for reason, spans in bodies.items():
        for span in merge_spans(spans):
            mask.hide(span, reason)


def _pairs(mask: Mask, pattern: re.Pattern[str]) -> Iterator[tuple[str, Span]]:
    """Each opening tag that is closed, and the stretch from it through its closing tag."""
    unclosed: dict[str, list[re.Match[str]]] = defaultdict(list)
    for found in mask.find(pattern):
        same_name = unclosed[found["name"]]
        if not found["end"]:
            same_name.append(found)
        elif same_name:
            opening = same_name.pop()
            yield opening[0], Span(opening.start(), found.end())
