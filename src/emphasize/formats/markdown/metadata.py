"""Patterns for metadata: at the head of a file, and between slides."""

import re

_END = r"[ \t\r]*+$"
_BLANK = r"[ \t\r]*+\n"
_KEY = r"[\w\"'$.-]++[ \t]*+:(?=\s)"

FRONT_MATTER = re.compile(
    rf"""\A (?:{_BLANK})*+
    (?: ---(?:ya?ml|toml|json|js)?{_BLANK}
        (?= ---{_END} | [\w{{][^\n:=]*+[:=\n] (?<![\w.!?\r]\n) | (?:\#.*\n|{_BLANK})*+ [ ]*+{_KEY} )
        (?:.*\n)*? (?:---|\.\.\.)
      | (?P<fence>\+\+\+|;;;){_BLANK} (?:.*\n)*? (?P=fence)
    ){_END}""",
    re.MULTILINE | re.VERBOSE,
)
PANDOC_TITLE_BLOCK = re.compile(r"\A(?!% [a-z])(?:%[ \r\n].*\n?(?:[ ]++\S.*\n?)*+){1,3}")

# Pelican, MultiMarkdown and MkDocs take a first paragraph of keys, with no fence around it.
_HEADER_LINE = r"[A-Za-z][\w -]{0,30}:(?:[ \t].*|\r?)(?:\n|\Z)(?:[ \t]++\S.*\n?)*+"
_USUAL_KEY = (
    r"(?i:title|date|authors?|slug|tags|category|summary|description|template|subject|keywords"
    r"|footer|slidenumbers|theme):"
)
BARE_HEADER = re.compile(
    rf"\A(?=(?i:title):|(?:{_HEADER_LINE}){{2}})(?=(?:{_HEADER_LINE}){{0,30}}?{_USUAL_KEY})"
    rf"(?:{_HEADER_LINE})++"
)

# A heading is a YAML comment and a bullet is a YAML item, so only this much is surely YAML.
_ENTRY = (
    rf"(?:\#.*\n|{_BLANK})*+{_KEY}(?:{_BLANK}(?:-[ ].*\n|[ ].*\n)*+|.*\n)(?:{_BLANK}|[ \]}}].*\n)*+"
)
YAML_BLOCK = re.compile(
    rf"^---{_BLANK}(?=[a-z_\#])(?:{_ENTRY}){{1,999}}+(?:---|\.\.\.){_END}", re.MULTILINE
)
# These two follow a slide's separator. Slidev takes all up to the next one, valid or not.
SLIDEV_FRONT_MATTER = re.compile(
    rf"(?:(?=\S)(?=(?:\#.*\n|{_BLANK})*+{_KEY}|(?:\#.*\n)*+---)(?:(?!---).*\n)*+---{_END})?",
    re.MULTILINE,
)
REMARK_PROPERTIES = re.compile(rf"(?:(?:{_BLANK})*+[\w-]++:.*\n?)*+")


def front_matter(text: str) -> str:
    """The metadata that `text` begins with, if it has a fence or is Pandoc's title block."""
    found = FRONT_MATTER.match(text) or PANDOC_TITLE_BLOCK.match(text)
    return found[0] if found else ""
