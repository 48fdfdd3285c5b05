"""Why passages got no emphasis."""

from collections.abc import Sequence

from emphasize.engine.scoring import ScoredPassage
from emphasize.formats.notices import WHOLE_FILE, Notice, NoticeCode


def language_notices(scored: Sequence[ScoredPassage]) -> list[Notice]:
    foreign = [each for each in scored if each.foreign]
    if len(scored) > 1 and not any(each.is_english for each in scored):
        return [
            Notice.at(WHOLE_FILE, NoticeCode.NOT_ENGLISH, "it isn't English, so it is left alone")
        ]
    partly = (NoticeCode.PARTLY_ENGLISH, "its words that aren't English are left alone")
    wholly = (NoticeCode.NOT_ENGLISH, "it isn't English")
    return [Notice.at(f.source.location, *(partly if f.is_english else wholly)) for f in foreign]
