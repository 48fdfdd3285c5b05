"""How large an input may be. Each limit is well above real use; docs/formats.md lists them."""

import re
from pathlib import Path

from emphasize.base.errors import InputError

MEGABYTE = 1_000_000

TEXT_FILE_BYTES = 10 * MEGABYTE
NOTEBOOK_BYTES = 500 * MEGABYTE  # with its outputs
NOTEBOOK_CELLS = 10_000  # of Markdown
PACKAGE_BYTES = 4000 * MEGABYTE
PACKAGE_MEMBERS = 50_000
XML_BYTES = 100 * MEGABYTE  # unpacked, summed over the parts that are read
XML_NODES = 2_500_000  # tags and attributes; these, not bytes, are what a parsed tree costs
JSON_VALUES = 1_000_000  # of those whose positions are kept
MARKUP_CHARACTERS = 500_000  # line ends and signs like * and <, which each cost a parser memory
CSS_CHARACTERS = 1_000_000  # beyond this or the next, a page's style sheets are not read
SELECTOR_STEPS = 10_000_000
NESTING = 256  # libxml2 has the same limit
PASSAGE_CHARACTERS = 1_000_000

_MARKUP = re.compile(r"[\r\n*_`\[<>|&\\${~]")


def enforce(amount: int, limit: int, source: Path | str, unit: str) -> None:
    if amount > limit:
        raise InputError(f"{source} is over the limit of {limit:,} {unit}; split or simplify it.")


def enforce_markup(text: str, source: Path | str) -> None:
    markup = len(text) - len(_MARKUP.sub("", text)) - text.count("\r\n")
    enforce(markup, MARKUP_CHARACTERS, source, "line ends and markup signs")
