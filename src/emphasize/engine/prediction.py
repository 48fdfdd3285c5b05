"""The answer for one passage."""

from dataclasses import dataclass
from typing import Any

from emphasize.base.types import Span, Word
from emphasize.engine.heatmap import heat_map


@dataclass(frozen=True, slots=True)
class Prediction:
    """A text, the score of each of its words, and the phrases chosen for emphasis."""

    text: str
    words: tuple[Word, ...]
    spans: tuple[Span, ...]
    is_english: bool = True  # if not, nothing is chosen and the scores mean little

    @property
    def phrases(self) -> list[str]:
        return [self.text[span.start : span.end] for span in self.spans]

    def to_dict(self) -> dict[str, Any]:
        """The JSON form, the same on the command line, over HTTP and in batches."""
        return {
            "text": self.text,
            "words": [
                {
                    "text": w.text,
                    "start": w.start,
                    "end": w.end,
                    "score": w.score,
                    "priority": w.priority,
                }
                for w in self.words
            ],
            "spans": [{"start": span.start, "end": span.end} for span in self.spans],
            "is_english": self.is_english,
        }

    def _repr_html_(self) -> str:
        """A notebook shows this heat map."""
        return heat_map(self.text, self.words, self.spans)
