"""Typed text as Markdown, with all the emphasis that the preview shows."""

import re
from collections.abc import Sequence

from emphasize.base.types import Span
from emphasize.formats.document import Look
from emphasize.formats.markdown import to_markdown

_LINE = re.compile(r"^(?P<indent>[ \t]*)(?P<heading>#{1,6}[ \t]+)?(?P<words>.*)$", re.MULTILINE)
_CODE_INDENT = 4


def as_markdown(text: str, spans: Sequence[Span], look: Look) -> tuple[str, int]:
    """The Markdown, and how many phrases it could not take.

    In a file, an indented line is code and a tag changes a heading's anchor, so both are left
    alone. Typed text is only what it looks like, so such a line is marked again by itself.
    """
    marked, dropped = to_markdown(text, spans, look)
    lines, lost, is_fenced = marked.split("\n"), len(dropped), False
    for index, line in enumerate(_LINE.finditer(text) if dropped else ()):
        is_fenced ^= line["words"].startswith(("```", "~~~"))
        start, end = line.span("words")
        missed = sum(start <= span.start < end for span in dropped)
        if missed and not is_fenced and (line["indent"] or line["heading"]):
            inside = [Span(s.start - start, s.end - start) for s in spans if start <= s.start < end]
            words, still_dropped = to_markdown(line["words"], inside, look)
            lines[index] = _prose_indent(line["indent"]) + (line["heading"] or "") + words
            lost += len(still_dropped) - missed
    return "\n".join(lines), lost


def _prose_indent(indent: str) -> str:
    width = len(indent.expandtabs(_CODE_INDENT))
    return indent if width < _CODE_INDENT else "\N{NO-BREAK SPACE}" * width
