"""Setting and removing a word's `"emphasis": true`, in the layout that its object has."""

import re

from emphasize.base.decoding import Edit
from emphasize.formats.json_source import JsonNode
from emphasize.formats.transcripts.words import FLAG

_SEPARATOR = re.compile(r"\s*,\s*")


def flag_added(text: str, word: JsonNode) -> Edit:
    if flag := word.members.get(FLAG):
        return Edit(flag.span.start, flag.span.end, "true")
    members = sorted(word.members.values(), key=lambda member: member.span)
    first, last = members[0], members[-1]
    colon = text[last.key_span.end : last.span.start] if last.key_span else ": "
    # An object of one member has no comma to copy, but it may be indented.
    found = _SEPARATOR.match(text, first.span.end)
    indent = text[word.span.start + 1 : first.key_span.start] if first.key_span else ""
    comma = found[0] if found else "," + (indent or colon[1:])
    return Edit(last.span.end, last.span.end, f'{comma}"{FLAG}"{colon}true')


def flag_removed(text: str, word: JsonNode) -> Edit:
    """With the comma before it, or the one after if another program has sorted it first."""
    flag = word.members[FLAG]
    earlier = [each.span.end for each in word.members.values() if each.span < flag.span]
    if earlier:
        return Edit(max(earlier), flag.span.end)
    following = _SEPARATOR.match(text, flag.span.end)
    return Edit((flag.key_span or flag.span).start, following.end() if following else flag.span.end)
