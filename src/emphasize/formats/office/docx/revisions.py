"""Word's tracked changes of formatting."""

from copy import deepcopy
from itertools import count

from emphasize.formats.office.xml import Element, attribute, find, namespace_of, number

_AUTHOR = "emphasize"


def begin_tracking(properties: Element) -> None:
    """Record these properties as the old ones, unless a pending change has older ones."""
    if find(properties, "rPrChange") is None:
        w = namespace_of(properties)
        change = properties.makeelement(f"{w}rPrChange", {f"{w}id": "", f"{w}author": _AUTHOR})
        change.append(deepcopy(properties))
        properties.append(change)


def our_tracked_change(properties: Element) -> Element | None:
    change = find(properties, "rPrChange")
    return change if attribute(change, "author") == _AUTHOR else None


def number_revisions(body: Element) -> None:
    """Give an id of its own to each new change, and to the copies that splitting a run makes."""
    key = f"{namespace_of(body)}id"
    unused = count(1 + max(number(each.get(key)) for each in body.iter("{*}*")))
    seen: set[str | None] = {""}
    for change in body.iter("{*}rPrChange"):
        if change.get(key) in seen:
            change.set(key, str(next(unused)))
        seen.add(change.get(key))
