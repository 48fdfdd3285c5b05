"""Why passages got no emphasis."""

from collections.abc import Sequence

from emphasize.engine.scoring import ScoredPassage
from emphasize.formats.document import Notice


def language_notices(scored: Sequence[ScoredPassage]) -> list[Notice]:
    foreign = [each for each in scored if each.foreign]
    if len(scored) > 1 and not any(each.is_english for each in scored):
        return [Notice("the whole file", "it isn't English, so it is left alone")]
    reasons = {True: "its words that aren't English are left alone", False: "it isn't English"}
    return [Notice(each.source.place, reasons[each.is_english]) for each in foreign]
