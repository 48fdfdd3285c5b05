"""The engine's messages name command-line flags, where the page has buttons."""

import re

_STYLE_FLAG = re.compile(r"--style (\w+)")
_COLOR_FLAG = re.compile(r"(with|without) --color")
_OTHER_FLAG = re.compile(r"(?<![\w\"-])--[a-z][^;]*?(?=\.?$|;)")


def for_the_page(message: str) -> str:
    message = _STYLE_FLAG.sub(lambda flag: flag[1].replace("color", "colour").title(), message)
    message = _COLOR_FLAG.sub(r"\1 a colour of your own", message)
    return _OTHER_FLAG.sub(r"\g<0> (on the command line)", message)


def cause_only(message: str) -> str:
    """Without the remedy, for a choice that the page doesn't offer."""
    return for_the_page(message.partition("; ")[0].removesuffix(".") + ".")
