"""A document's passages with their scores, from which phrases can be chosen at any settings."""

from collections.abc import Sequence
from dataclasses import dataclass

from emphasize.base.types import Kind, Passage, Scorer, Span, Word
from emphasize.base.words import split_passage
from emphasize.engine.language import foreign_spans
from emphasize.engine.prediction import Prediction
from emphasize.engine.settings import Settings
from emphasize.formats.document import DocumentPassage
from emphasize.selection import choose

_DECIMALS = 6


@dataclass(frozen=True)
class ScoredPassage:
    source: DocumentPassage
    passage: Passage
    scores: Sequence[float]
    foreign: Sequence[Span]

    @property
    def is_english(self) -> bool:
        return Span(0, len(self.source.text)) not in self.foreign

    def locked(self, settings: Settings) -> tuple[Span, ...]:
        return self.source.locked + (() if settings.titles else self.source.titles)

    def spans(self, settings: Settings) -> tuple[Span, ...]:
        return choose(
            self.passage,
            self.scores,
            amount=settings.amount,
            always=settings.always,
            never=settings.never,
            locked=(*self.locked(settings), *self.foreign),
            emphasized=self.source.emphasized,
        )

    def prediction(self, settings: Settings) -> Prediction:
        text = self.source.text
        words = tuple(
            Word(text[word.start : word.end], word.start, word.end, round(score, _DECIMALS))
            for word, score in zip(self.passage.words, self.scores, strict=True)
        )
        return Prediction(text, words, self.spans(settings), self.is_english)


def score_passages(
    scorer: Scorer, sources: Sequence[DocumentPassage], kind: Kind | None = None
) -> list[ScoredPassage]:
    passages = [split_passage(source.text, kind or source.kind) for source in sources]
    distinct = {(passage.text, passage.kind): passage for passage in passages}
    scores = dict(zip(distinct, scorer.score(list(distinct.values())), strict=True))
    return [
        ScoredPassage(
            source, passage, scores[passage.text, passage.kind], foreign_spans(passage.text)
        )
        for source, passage in zip(sources, passages, strict=True)
    ]
