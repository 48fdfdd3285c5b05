"""Text that another program, or a search, will look for: it must stay in the runs that it has."""

import re

from emphasize.base.types import Span

_PLACEHOLDER = re.compile(
    r"""
      \{\{ .{0,300}? \}\}+ | \{% .{0,300}? %\} | <% .{0,300}? %>    # Jinja, Handlebars, EJS
    | [$\#]? \{ [^{}]{1,300}+ \}                                    # docxtemplater, PHPWord
    | <<.{1,300}?>> | «[^«»]{1,80}+» | \[\[ .{1,300}? \]\]          # mail merge
    | \+\+\+ .{1,300}? \+\+\+ | \*\| [^|]{1,80}+ \|\*               # docx-templates, Mailchimp
    | \[ [^\W\d][^\s\[\]]{0,40}+ (?:\ [^\s\[\]]{1,40}+){0,4} \]     # [Client name]
    | < /?[^\W\d][^\s<>]{0,40}+ (?:\ [^\s<>]{1,40}+){0,4} >         # <client name>
    | (?<!\w) (?P<sign>%%?|\$\$?|\#\#?|@@) [^\W\d][\w.-]{0,80}+ (?:\ \w{1,40}+){0,3} (?P=sign)(?!\w)
    | (?<![\w$]) \$ [^\W\d] \w{0,80}+ (?:\.\w{1,80}+){0,5}          # Velocity
    """,
    re.VERBOSE,
)


def find_placeholders(text: str) -> list[Span]:
    return [Span(*found.span()) for found in _PLACEHOLDER.finditer(text)]
