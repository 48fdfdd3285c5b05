"""The public entry point."""

from collections.abc import Iterable
from pathlib import Path

from emphasize.base.errors import UsageError
from emphasize.base.types import Genre, Taste
from emphasize.engine.editing.outputs import output_path
from emphasize.engine.editing.source import Source
from emphasize.engine.engine import Engine
from emphasize.engine.prediction import Prediction
from emphasize.engine.report import Report
from emphasize.engine.settings import SETTINGS, AnyPath, Settings
from emphasize.model.loading import load_scorer


class Emphasizer:
    """Picks the phrases worth emphasising in text and files. One can serve many threads.

    Args:
        model: A model folder or training run, or several for their mean. The bundled one if None.
        style: "bold", "italic", "underline", "color" or "highlight".
        color: Hex like "C00000", or a theme's "accent1" to "accent6".
        taste: "presenter" marks what a presenter would; "readers" what most readers would.
        amount: The most words emphasised in a passage, as a share from 0 to 1.
        always: Words and phrases to emphasise wherever they stand.
        never: Words and phrases to leave alone.
        titles: Whether a file's titles may be emphasised.
        kind: "slide" or "short"; inferred from each passage if None.
        weighted: Whether to weigh several models by their validation scores.
        threads: How many passages to score at once.
        gpu: Whether to score on a GPU.
    """

    def __init__(
        self,
        model: AnyPath | Iterable[AnyPath] | None = None,
        *,
        style: str = "bold",
        color: str | None = None,
        taste: Taste = "presenter",
        amount: float | None = None,
        always: Iterable[str] = (),
        never: Iterable[str] = (),
        titles: bool = False,
        kind: Genre | None = None,
        weighted: bool = False,
        threads: int | None = None,
        gpu: bool = False,
    ) -> None:
        arguments = locals()
        settings = Settings.of(**{name: arguments[name] for name in SETTINGS})
        scorer = load_scorer(settings.model, threads=threads, weighted=weighted, gpu=gpu)
        self._engine = Engine(scorer, settings)

    def predict(self, text: str) -> Prediction:
        """Score one passage and choose its phrases. A slide's lines are separated by "\\n"."""
        return self.predict_many([text])[0]

    def predict_many(self, texts: Iterable[str]) -> list[Prediction]:
        """A prediction for each text, in order. Quicker than one by one, with the same results."""
        listed = list(texts)
        if isinstance(texts, str) or not all(isinstance(text, str) for text in listed):
            raise UsageError("Give predict one string, and predict_many a list of strings.")
        return self._engine.predict(listed)

    def apply(
        self,
        source: AnyPath,
        output: AnyPath | None = None,
        *,
        in_place: bool = False,
        dry_run: bool = False,
        encoding: str | None = None,
        allow_signed: bool = False,
    ) -> Report:
        """Emphasise a file, and write it to `output` or else to `NAME.emphasized.EXT`."""
        path = Path(source)
        target = output_path(path, None if output is None else Path(output), in_place)
        file = Source(path, str(path), encoding, allow_signed)
        return self._engine.apply(file, None if dry_run else target)
