"""Counts and lists inside sentences."""

from collections.abc import Sequence

_MOST_LISTED = 5


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def shortened(items: Sequence[str]) -> str:
    """The items as "a, b and c", with a count in place of a long list's end."""
    if len(items) > _MOST_LISTED + 1:
        items = [*items[:_MOST_LISTED], f"{len(items) - _MOST_LISTED:,} more"]
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def unmatched_reason(terms: Sequence[str]) -> str:
    return "no text that can be marked matches --always " + shortened(
        [f'"{term}"' for term in terms]
    )
