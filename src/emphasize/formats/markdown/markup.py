"""How a look is written, so that it shows in what the file's tool makes of it."""

from emphasize.base.errors import InputError
from emphasize.base.types import Style
from emphasize.formats.document import Look
from emphasize.formats.html_tags import html_tags
from emphasize.formats.markdown.dialects import Dialect, Tool

Markup = tuple[str, str]  # what opens a look, and what closes it

PANDOC_UNDERLINE = ("[", "]{.underline}")
_DELIMITERS = {Style.BOLD: [("**", "**")], Style.ITALIC: [("*", "*")]}


def choose_markup(look: Look, dialect: Dialect, name: str) -> list[Markup]:
    """The ways to write the look, best first. Raises if none would show."""
    if dialect.tool is Tool.PANDOC and look.style == Style.UNDERLINE:
        return [PANDOC_UNDERLINE]
    delimiters = _DELIMITERS.get(look.style, [])
    if target := dialect.target_without_html:
        if not delimiters:
            raise InputError(
                f"{name} is rendered to {target}, where Pandoc drops the {look.style} style; "
                "use --style bold, italic or underline."
            )
        return delimiters
    tags = html_tags(look, name)
    if "style=" in tags[0] and dialect.tool is Tool.MARP:
        raise InputError(
            f"{name} is a Marp deck, and Marp strips inline colours; "
            "use --style highlight without --color."
        )
    if "style=" in tags[0] and dialect.tool is Tool.MDX:
        if look.style == Style.HIGHLIGHT:
            raise InputError(
                f"{name} is MDX, where React rejects HTML's inline styles; "
                "use --style highlight without --color."
            )
        # Unlike JSX's `style={{...}}`, this also shows if the file is read as plain Markdown.
        return [(f'<font color="#{look.rgb(name)}">', "</font>")]
    return [*delimiters, tags]
