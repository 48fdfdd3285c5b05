"""Colour and progress on a terminal."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.text import Text

from emphasize.base.decoding import insert
from emphasize.base.types import Span, Style
from emphasize.cli.output import printable, say
from emphasize.engine import heatmap
from emphasize.engine.prediction import Prediction
from emphasize.formats.document import Look

_Item = TypeVar("_Item")
_FAINTEST_SCORE = 0.1


def print_emphasized(plain: str, spans: Iterable[Span], look: Look) -> None:
    style = look.style.value
    if look.style in (Style.COLOR, Style.HIGHLIGHT):
        style = f"{'black on ' * (look.style == Style.HIGHLIGHT)}#{look.rgb('The terminal')}"
    text = Text(printable(plain.rstrip()))
    for span in spans:
        text.stylize(style, span.start, span.end)
    Console().print(text, soft_wrap=True)


def print_heat_map(place: str, prediction: Prediction) -> None:
    """Where there is no colour, scores follow their words."""
    console = Console()
    words = [word for word in prediction.words if word.priority >= _FAINTEST_SCORE]
    if not console.is_terminal or console.no_color:
        scored = insert(prediction.text, [(word.end, f"[{word.priority:.2f}]") for word in words])
        say(f"--- {place}\n{scored}")
        return
    text = Text(printable(prediction.text))
    for word in words:
        shade = (
            round(255 - (255 - full) * heatmap.strength(word.priority)) for full in heatmap.SHADE
        )
        text.stylize(f"black on #{bytes(shade).hex()}", word.start, word.end)
    for span in prediction.spans:
        text.stylize("bold", span.start, span.end)
    console.rule(Text(printable(place)), align="left", style="dim")
    console.print(text)


def with_progress(items: Iterable[_Item], total: int | None) -> Iterator[_Item]:
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns,
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        disable=total == 1 or not sys.stderr.isatty(),
        redirect_stdout=sys.stdout.isatty(),
    ) as progress:
        yield from progress.track(items, total, description="Emphasising")
