"""Text in a paragraph that a program reads: maths, placeholders, addresses and diagrams."""

import re
from collections.abc import Iterator

from emphasize.base.types import Span
from emphasize.formats.notices import NoticeCode

# An opener without its closer reaches to the end of the paragraph.
_MATHS = r"""
    \\\(.*?(?:\\\)|\Z) | \\\[.*?(?:\\\]|\Z) | \$\$.*?(?:\$\$|\Z)
    | \\begin\{(?P<environment>[\w*]+)\}.*?(?:\\end\{(?P=environment)\}|\Z)
    | (?<!\\)\$(?![\d{])[^$]++\$(?!\s?\d)
    | (?<!\\)\$\d[^$]*+(?<!\s)\$(?!\s?\d) # as Pandoc tells $2x$ from $2 or $3
    | `[^`]++`                           # AsciiMath
    | \\[a-zA-Z]+
"""
_BRACES = r"\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}"
_BRACKETS = r"\((?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+\)"
_PLACEHOLDERS = rf"""
    [$\#@]?{_BRACES} | (?:\{{[{{%\#]|<[%?]).*
    # Angular, Blade and Velocity
    | (?<!\w)[@\#](?:if|else\s?if|for|foreach|switch|case|defer|set)\s*{_BRACKETS}
    | (?<!\w)@\w+{_BRACKETS} | (?<!\w)[@$][a-zA-Z_][\w.]* | \#(?:else|end)\b
    # WordPress's shortcodes, mail merges, and printf
    | \[\[[^\[\]]++\]\] | \[/?[\w-]+(?:\s[^\[\]=]*+=[^\[\]]*+)?\]
    | \*\|[^|]++\|\* | «\w+» | <<[^<>]++>> | (?<!\w)__\w+__ | %%?\w+%%? | %(?:\(\w+\))?[sd]\b
"""
_ADDRESSES = r"\b(?:[a-z]{2,9}://|www\.)\S+ | (?<![\w.+-])[\w.+-]++@[\w-]++\.[\w.-]+"
_DIAGRAM = r"""
    \A\s*(?:(?:graph|flowchart)\s+(?:TB|TD|BT|RL|LR)\b | (?:sequence|class|state|er)Diagram\b
    | (?:strict\s+)?digraph\b[^{]{0,99}\{ | @startuml\b).*
"""
_MASKS = re.compile(
    f"(?P<diagram>{_DIAGRAM})|(?P<address>{_ADDRESSES})|(?P<maths>{_MATHS})|{_PLACEHOLDERS}",
    re.VERBOSE | re.DOTALL,
)
DIAGRAM = (NoticeCode.DIAGRAM, "a diagram's source is left alone")
MATHS = (NoticeCode.EQUATION, "maths is left alone")
TEMPLATE = (NoticeCode.TEMPLATE, "template code and placeholders are left alone")
_REASONS = {"diagram": DIAGRAM, "maths": MATHS, "address": None, None: TEMPLATE}

Reason = tuple[NoticeCode, str]


def masks(text: str) -> Iterator[tuple[Span, Reason | None]]:
    """What must not be marked, and why. Addresses need no notice, as links need none."""
    for found in _MASKS.finditer(text):
        yield Span(*found.span()), _REASONS[found.lastgroup]
