"""A scorer with its settings: what the library, the command line and the server all run on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock
from typing import Any

from emphasize.base.types import Scorer
from emphasize.engine.editing.apply import Choice, apply
from emphasize.engine.editing.outputs import Output
from emphasize.engine.editing.slides import SlideFilter
from emphasize.engine.editing.source import Source
from emphasize.engine.explanations import language_notices, silence_notices, unmatched_terms
from emphasize.engine.prediction import Prediction
from emphasize.engine.report import Report
from emphasize.engine.scoring import ScoredPassage, score_passages
from emphasize.engine.settings import Settings
from emphasize.engine.wording import unmatched_reason
from emphasize.formats.document import DocumentPassage
from emphasize.formats.notices import WHOLE_FILE, Notice, NoticeCode
from emphasize.model.loading import load_scorer

_load_once = lru_cache(maxsize=4)(load_scorer)
_loading = Lock()


@dataclass(frozen=True)
class Engine:
    scorer: Scorer
    settings: Settings

    @classmethod
    def shared(cls, settings: Settings) -> "Engine":
        """An engine whose model is loaded once in this process, however many tasks ask for it."""
        options = {"threads": settings.threads, "weighted": settings.weighted, "gpu": settings.gpu}
        with _loading:
            return cls(_load_once(settings.model, **options), settings)

    def changed(self, **changes: Any) -> "Engine":
        """The same model, with those of these settings that aren't None."""
        return Engine(self.scorer, self.settings.changed(**changes))

    def score(
        self, passages: Sequence[DocumentPassage], file: Sequence[DocumentPassage] = ()
    ) -> list[ScoredPassage]:
        """`file` has all passages of the one file that these are from, to tell their language."""
        return score_passages(self.scorer, passages, self.settings, file)

    def predict(self, texts: Sequence[str]) -> list[Prediction]:
        scored = self.score([DocumentPassage(text, place="") for text in texts])
        return [each.prediction(self.settings) for each in scored]

    def choose(self, passages: Sequence[DocumentPassage]) -> Choice:
        indexes = SlideFilter(passages, self.settings).indexes
        scored = self.score([passages[index] for index in indexes], file=passages)
        spans = dict(zip(indexes, (each.spans(self.settings) for each in scored), strict=True))
        notices = language_notices(scored)
        if not any(spans.values()):
            notices += silence_notices(scored, self.settings)
        unmatched = unmatched_terms(scored, self.settings)
        if unmatched:
            notices.append(
                Notice.at(WHOLE_FILE, NoticeCode.TERM_UNMATCHED, unmatched_reason(unmatched))
            )
        return Choice([spans.get(index, ()) for index in range(len(passages))], notices, unmatched)

    def apply(self, source: Source, output: Output | None, *, redo: bool = False) -> Report:
        """Mark the model's choice of phrases. Without an output, only report them."""
        return apply(source, output, self.settings, self.choose, redo=redo)
