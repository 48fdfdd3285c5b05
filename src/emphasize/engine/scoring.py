"""A document's passages with their scores, from which phrases can be chosen at any settings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from emphasize.base.cancellation import checkpoint, with_checkpoints
from emphasize.base.scores import Scores, Thresholds, all_scores, thresholds_of
from emphasize.base.types import Genre, Passage, Scorer, Span, Word
from emphasize.base.words import split_passage
from emphasize.engine.language import Surroundings, foreign_spans
from emphasize.engine.prediction import Prediction
from emphasize.engine.settings import Settings
from emphasize.formats.document import DocumentPassage
from emphasize.selection import choose, touched

_DECIMALS = 6


@dataclass(frozen=True)
class ScoredPassage:
    source: DocumentPassage
    passage: Passage
    scores: Scores
    thresholds: Thresholds
    foreign: Sequence[Span]

    @property
    def is_english(self) -> bool:
        return Span(0, len(self.source.text)) not in self.foreign

    def locked(self, settings: Settings) -> tuple[Span, ...]:
        return self.source.locked + (() if settings.titles else self.source.titles)

    def usual_amount(self, settings: Settings) -> float:
        """The amount that holds unless the user sets one."""
        if self._scores_for(settings).presenter:
            return self.thresholds.presenter[self.passage.genre].amount
        return self.thresholds.readers[self.passage.kind].amount

    def priorities(self, settings: Settings) -> Sequence[float]:
        scores = self._scores_for(settings)
        return scores.presenter.priorities if scores.presenter else scores.readers

    def spans(self, settings: Settings) -> tuple[Span, ...]:
        checkpoint()
        return choose(
            self.passage,
            self._scores_for(settings),
            self.thresholds,
            amount=settings.amount,
            always=settings.always,
            never=settings.never,
            locked=(*self.locked(settings), *self.foreign),
            emphasized=self.source.emphasized,
        )

    def prediction(self, settings: Settings) -> Prediction:
        text = self.source.text
        rows = zip(self.passage.words, self.scores.readers, self.priorities(settings), strict=True)
        words = tuple(
            Word(text[at.start : at.end], at.start, at.end, *(round(v, _DECIMALS) for v in values))
            for at, *values in rows
        )
        return Prediction(text, words, self.spans(settings), self.is_english)

    def _scores_for(self, settings: Settings) -> Scores:
        readers, presenter = self.scores.readers, self.scores.presenter
        if presenter is None or settings.taste == "readers":
            return Scores(readers)
        if not settings.titles:
            return self.scores
        # The presenter output learned never to mark a title, so there the readers decide.
        in_title = touched(self.passage, self.source.titles)
        rows = zip(in_title, readers, presenter.priorities, strict=True)
        priorities = [score if is_title else priority for is_title, score, priority in rows]
        return Scores(readers, replace(presenter, priorities=priorities))


def score_passages(
    scorer: Scorer,
    sources: Sequence[DocumentPassage],
    settings: Settings,
    file: Sequence[DocumentPassage] = (),
) -> list[ScoredPassage]:
    passages = [split_passage(source.text, settings.kind or _genre(source)) for source in sources]
    distinct = {(passage.text, passage.kind): passage for passage in passages}
    scores = dict(zip(distinct, all_scores(scorer, list(distinct.values())), strict=True))
    thresholds = thresholds_of(scorer)
    is_english = settings.language == "en"
    surroundings = Surroundings.of(p.text for p in file) if file and not is_english else None
    return [
        ScoredPassage(
            source,
            passage,
            scores[passage.text, passage.kind],
            thresholds,
            () if is_english else foreign_spans(passage.text, surroundings),
        )
        for source, passage in zip(with_checkpoints(sources), passages, strict=True)
    ]


def _genre(source: DocumentPassage) -> Genre | None:
    return source.kind if source.location.time is None else "caption"
