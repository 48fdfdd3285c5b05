"""A scorer with its settings: what the library, the command line and the server all run on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from threading import Lock

from emphasize.base.types import Scorer
from emphasize.engine import marking
from emphasize.engine.prediction import Prediction
from emphasize.engine.report import Report
from emphasize.engine.scoring import ScoredPassage, score_passages
from emphasize.engine.settings import Settings
from emphasize.formats.document import Document, DocumentPassage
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

    def score(self, passages: Sequence[DocumentPassage]) -> list[ScoredPassage]:
        return score_passages(self.scorer, passages, self.settings.kind)

    def predict(self, texts: Sequence[str]) -> list[Prediction]:
        scored = self.score([DocumentPassage(text, place="") for text in texts])
        return [each.prediction(self.settings) for each in scored]

    def mark(self, document: Document, source: Path) -> Report:
        scored = self.score(document.passages)
        spans = [each.spans(self.settings) for each in scored]
        return marking.mark(document, spans, source, marking.language_notices(scored))
