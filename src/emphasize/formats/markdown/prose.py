"""Which words of a line are surely prose: those spelled with letters and ordinary punctuation.

Anything else, such as `#tag`, `^block-id`, `++ctrl++` or `$HOME`, may mean something to a tool that
we have never heard of. The test is on the text without its markup, so marking can't change it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from emphasize.base.types import Span
from emphasize.formats.markdown.reasons import holds_prose
from emphasize.formats.passages import Fragment

_FOUR_WORDS = r"(?:[^\s\[\]]++\s++){3}[^\s\[\]][^\[\]]*+"
_REFERENCE = re.compile(
    rf"""
      (?: \b[a-z]{{2,9}}:// | \bwww\. ) \S++
    # A class around a few words styles them. Around more, it lays out prose.
    | (?<![\w.-]) \.[\w.-]++ \[ (?={_FOUR_WORDS}|[^\[\]]*+(?!\])) | \[ (?={_FOUR_WORDS}\]\{{)
    | (?<![\w.-]) \.[\w.-]++ \[ [^\[\]]*+ \]
    | (?P<bracketed> \^? \[ [^\[\]]*+ \] ) (?!\{{) | \[ [^\[\]]*+ \] | [\[\]]
    | :[a-z][\w+-]*+: | \(ref:[\w-]++\)  # an emoji, bookdown's text reference
    | [📅📆🗓⏳⌛🛫✅➕❌]\ufe0f?[ ]?\d{{4}}-\d\d-\d\d | 🔁[ ]?every[\w ,]*+ | 🆔[ ]?\S++  # a task
    """,
    re.VERBOSE,
)
_IN_WORD = r"[^\s—–]"
_PLAIN_WORD = r"""
    [-+=&/*<>%]{1,3}+ (?!\S)
  | (?: \(?+ [\#~<>=]=?+ (?=[$€£]?\d) )?+
    (?: [A-Za-z0-9,;!?'"()*&-] | [^\x00-\x7f\s—–]
      | \.(?![A-Za-z]) | (?<=[\w.)])\.(?!(?:com|org|net|edu|gov|io|dev)\b)
      | :(?![:\w]) | (?<=\w):(?=\w) | (?<=[\w%)])/(?=[\w($])
      | (?<=\w)\+\+?+ | \+(?=\d) | (?<=[A-G])\# | (?<=\d)[%$] | \$(?=\d)
    )++
"""
_UNUSUAL_WORD = re.compile(
    rf"(?<!{_IN_WORD}) (?! (?:{_PLAIN_WORD}) (?!{_IN_WORD}) ) {_IN_WORD}++", re.VERBOSE
)


def only_prose_markable(line: Sequence[Fragment[Span]]) -> tuple[list[Fragment[Span]], bool]:
    """The line with all else closed to marks, and whether that closed prose in brackets."""
    # Braces stay, since they may take in the word that touches them: `word{.red}`.
    text = "".join(" " * len(f.text) if f.locked and f.text[:1] != "{" else f.text for f in line)
    references = list(_REFERENCE.finditer(text))
    rest = _REFERENCE.sub(lambda found: " " * len(found[0]), text) if references else text
    is_unsure = bytearray(len(text))
    for found in (*references, *_UNUSUAL_WORD.finditer(rest)):
        is_unsure[found.start() : found.end()] = b"\1" * len(found[0])
    parts: list[Fragment[Span]] = []
    offset = 0
    for fragment in line:
        parts += _divided(fragment, is_unsure[offset : offset + len(fragment.text)])
        offset += len(fragment.text)
    return parts, any(holds_prose(found["bracketed"] or "") for found in references)


def _divided(fragment: Fragment[Span], is_unsure: bytearray) -> Iterator[Fragment[Span]]:
    # `unreadable` keeps marks off, while the author's own emphasis there still counts.
    target = fragment.target
    if target is None or 1 not in is_unsure:
        yield fragment
    elif target.end - target.start != len(fragment.text):
        yield replace(fragment, unreadable=True)
    else:
        for run in re.finditer(b"\0+|\1+", is_unsure):
            start, end = run.span()
            yield replace(
                fragment,
                text=fragment.text[start:end],
                target=Span(target.start + start, target.start + end),
                unreadable=bool(is_unsure[start]),
            )
