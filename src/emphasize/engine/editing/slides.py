"""The `slides` setting: which passages a call is about."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from emphasize.engine.settings import Settings
from emphasize.engine.wording import counted
from emphasize.formats.document import DocumentPassage
from emphasize.formats.notices import WHOLE_FILE, Notice, NoticeCode

_Item = TypeVar("_Item")


class SlideFilter:
    """A file without slides has its passages counted instead."""

    def __init__(self, passages: Sequence[DocumentPassage], settings: Settings) -> None:
        self._ranges = settings.slides
        self._has_slides = any(passage.location.slide for passage in passages)
        self._numbers = [
            passage.location.slide if self._has_slides else number
            for number, passage in enumerate(passages, 1)
        ]
        self.indexes = [i for i, number in enumerate(self._numbers) if self._is_chosen(number)]

    def rows(self, rows: Sequence[Sequence[_Item]]) -> list[Sequence[_Item]]:
        """A row for each passage, emptied for those that aren't chosen."""
        chosen = set(self.indexes)
        return [row if index in chosen else () for index, row in enumerate(rows)]

    def notices(self, notices: Iterable[Notice]) -> Iterator[Notice]:
        """Those that aren't about other slides, and what there is to say about the numbers."""
        yield from (n for n in notices if not n.location.slide or self._is_chosen(n.location.slide))
        if not self._ranges or not self._numbers:
            return
        if not self._has_slides:
            passages = counted(len(self._numbers), "passage")
            reason = f"it has no slides, so --slides counts its {passages}"
            yield Notice.at(WHOLE_FILE, NoticeCode.NO_SUCH_SLIDE, reason)
            return
        slides = [*filter(None, self._numbers)]
        for missing in (each for each in self._ranges if not any(n in each for n in slides)):
            reason = f"it has no slide {missing.start} with text; the last is slide {max(slides)}"
            yield Notice.at(WHOLE_FILE, NoticeCode.NO_SUCH_SLIDE, reason)

    def _is_chosen(self, number: int | None) -> bool:
        return not self._ranges or any((number or 0) in each for each in self._ranges)
