"""A report's notices, each on the passage that it is about."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import Any

from emphasize.formats.document import DocumentPassage
from emphasize.formats.notices import Location, Notice, NoticeCode
from emphasize.server.review.wording import for_the_page

# The page shows these on the words themselves.
_EVIDENT = (NoticeCode.NONE_GIVEN, NoticeCode.NOTHING_TO_REMOVE, NoticeCode.PHRASE_DROPPED)
_WHOLE_UNITS = ("slide", "text_box")  # a passage never runs on into the next of these
_UNITS = (*_WHOLE_UNITS, "cell", "time", "paragraph", "line")


def describe_notices(
    notices: Iterable[Notice], passages: Sequence[DocumentPassage]
) -> list[dict[str, Any]]:
    """A note's `passage` is None if it is about the whole file, or a slide with no text."""
    starts = {
        unit: sorted(
            (start, index)
            for index, passage in enumerate(passages)
            if (start := getattr(passage.location, unit)) is not None
        )
        for unit in _UNITS
    }

    def passage_at(location: Location) -> int | None:
        for unit in _UNITS:
            place = getattr(location, unit)
            if place is not None and (found := bisect_right(starts[unit], (place, len(passages)))):
                start, index = starts[unit][found - 1]
                return None if unit in _WHOLE_UNITS and start != place else index
        return None

    return [
        each.to_dict() | {"reason": for_the_page(each.reason), "passage": passage_at(each.location)}
        for each in notices
        if each.code not in _EVIDENT
    ]
