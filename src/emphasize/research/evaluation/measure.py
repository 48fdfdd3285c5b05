"""An engine on labelled items: its scores for Match_m, and its phrases' agreement."""

from collections.abc import Sequence

from emphasize.engine.engine import Engine
from emphasize.research.evaluation.items import Item
from emphasize.research.evaluation.phrases import Agreement, as_document, phrase_agreement
from emphasize.research.evaluation.raw_text import FromRawText


def measure(
    engine: Engine, items: Sequence[Item], from_raw_text: bool = False
) -> tuple[list[list[float]], dict[str, Agreement]]:
    """The readers' scores, and the agreement of all items (key "") and of each genre."""
    scored = engine.score([as_document(item) for item in items])
    choices = [each.spans(engine.settings) for each in scored]
    agreements = {"": phrase_agreement(items, choices)}
    for genre in sorted({item.genre for item in items if item.genre}):
        own = [index for index, item in enumerate(items) if item.genre == genre]
        agreements[genre] = phrase_agreement([items[i] for i in own], [choices[i] for i in own])
    if all(item.is_typed for item in items):  # these were scored just as they are
        return [list(each.scores.readers) for each in scored], agreements
    scorer = FromRawText(engine.scorer) if from_raw_text else engine.scorer
    return scorer.score([item.passage for item in items]), agreements
