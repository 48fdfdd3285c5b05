"""The public entry point."""

from collections.abc import Iterable
from functools import partial
from typing import Any, TypedDict, Unpack

from emphasize.base.errors import UsageError
from emphasize.base.types import Genre, Taste
from emphasize.engine.audit import audit
from emphasize.engine.editing import removal
from emphasize.engine.editing.apply import Edit
from emphasize.engine.editing.arguments import File, opened_source, resolve_output
from emphasize.engine.engine import Engine
from emphasize.engine.labels import labels
from emphasize.engine.prediction import Prediction
from emphasize.engine.report import Report
from emphasize.engine.settings import SETTINGS, AnyPath, Language, Settings
from emphasize.formats.document import Look
from emphasize.formats.notices import Notice
from emphasize.model.loading import load_scorer

Slides = str | int | Iterable[int]


class Options(TypedDict, total=False):
    in_place: bool
    dry_run: bool
    encoding: str | None
    allow_signed: bool
    format: str | None
    slides: Slides | None
    history: bool | None


class Emphasizer:
    """Picks the phrases worth emphasising in text and files. One can serve many threads.

    Args:
        model: A model folder or training run, or several for their mean. The bundled one if None.
        style: "bold", "italic", "underline", "color", "highlight", or "match" for a file's own.
        color: Hex like "C00000", or a theme's "accent1" to "accent6".
        taste: "presenter" marks what a presenter would; "readers" what most readers would.
        amount: The most words emphasised in a passage, as a share from 0 to 1.
        always: Words and phrases to emphasise wherever they stand.
        never: Words and phrases to leave alone.
        titles: Whether a file's titles may be emphasised.
        slides: Only these slides of a file, like "3-9,12" or [3, 4].
        history: Whether to record marks in the user's state folder, which `undo` needs.
        kind: "slide" or "short"; inferred from each passage if None.
        language: "en" takes all text as English; "auto" leaves other languages alone.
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
        slides: Slides | None = None,
        history: bool | None = None,
        kind: Genre | None = None,
        language: Language = "auto",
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
        source: File,
        output: File | None = None,
        *,
        in_place: bool = False,
        dry_run: bool = False,
        encoding: str | None = None,
        allow_signed: bool = False,
        format: str | None = None,
        slides: Slides | None = None,
        history: bool | None = None,
        redo: bool = False,
    ) -> Report:
        """Emphasise a file, and write it to `output` or else to `NAME.emphasized.EXT`.

        Either may be a binary file object; a source with no name needs its `format`, such as
        "pptx". `redo` first takes back our earlier marks.
        """
        engine = self._engine.changed(slides=slides, history=history)
        target = resolve_output(source, output, in_place, dry_run)
        with opened_source(source, format, encoding, allow_signed) as file:
            return engine.apply(file, target, redo=redo)

    def undo(self, source: File, output: File | None = None, **options: Unpack[Options]) -> Report:
        """Take back the marks that the history knows as ours. The options are those of `apply`."""
        return self._remove(removal.undo, source, output, **options)

    def clear(
        self,
        source: File,
        output: File | None = None,
        *,
        style: str | None = None,
        **options: Unpack[Options],
    ) -> Report:
        """Remove the emphasis inside running text, whoever made it: all, or that of one style."""
        edit = partial(removal.clear, style=None if style is None else Look.parse(style).style)
        return self._remove(edit, source, output, **options)

    def audit(
        self, source: File, *, format: str | None = None, encoding: str | None = None
    ) -> tuple[Notice, ...]:
        """The slides with too much emphasis, or with a style unlike the rest, and why."""
        with opened_source(source, format, encoding) as file:
            return audit(file, self._engine.settings)

    def labels(
        self,
        source: File,
        *,
        plain: bool = False,
        format: str | None = None,
        encoding: str | None = None,
    ) -> list[dict[str, Any]]:
        """The author's own emphasis, as records to train on. `plain` adds passages without any."""
        with opened_source(source, format, encoding) as file:
            return labels(file, self._engine.settings, plain=plain)

    def _remove(
        self,
        edit: Edit,
        source: File,
        output: File | None,
        *,
        in_place: bool = False,
        dry_run: bool = False,
        encoding: str | None = None,
        allow_signed: bool = False,
        format: str | None = None,
        slides: Slides | None = None,
        history: bool | None = None,
    ) -> Report:
        settings = self._engine.settings.changed(slides=slides, history=history)
        target = resolve_output(source, output, in_place, dry_run)
        with opened_source(source, format, encoding, allow_signed) as file:
            return edit(file, target, settings)
