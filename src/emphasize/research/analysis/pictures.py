"""Drawing, with the `plot` extra. Each function writes a file and returns Markdown for it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from emphasize.base.atomic import atomic_file
from emphasize.base.errors import needs_extra

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def bars(
    path: Path, title: str, labels: Sequence[str], series: Mapping[str, Sequence[float]]
) -> str:
    figure = _figure(max(6, 0.6 * len(labels)), 3.6)
    axes = figure.subplots()
    width = 0.8 / max(1, len(series))
    for index, (name, values) in enumerate(series.items()):
        places = [x - 0.4 + (index + 0.5) * width for x in range(len(labels))]
        axes.bar(places, values, width, label=name)
    axes.set_xticks(range(len(labels)), labels, rotation=30, ha="right")
    axes.set_title(title)
    axes.spines[["top", "right"]].set_visible(False)
    if series:
        figure.legend(loc="outside lower center", ncols=2, frameon=False)
    return _saved(figure, path, title)


def reliability(path: Path, curves: Mapping[str, Sequence[tuple[float, float]]]) -> str:
    figure = _figure(4.8, 4.4)
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="grey", linestyle=":", label="perfect")
    for name, points in curves.items():
        axes.plot(*zip(*points, strict=True), marker="o", label=name)
    axes.set(xlabel="Score", ylabel="Share of annotators", xlim=(0, 1), ylim=(0, 1))
    axes.legend(frameon=False)
    return _saved(figure, path, "Share of annotators against score")


def cloud(path: Path, counts: Mapping[str, int]) -> str:
    with needs_extra("plot"):
        from wordcloud import WordCloud
    words = WordCloud(width=1200, height=600, background_color="white", random_state=0)
    figure = _figure(10, 5)
    axes = figure.subplots()
    axes.imshow(words.generate_from_frequencies(counts).to_array())
    axes.axis("off")
    return _saved(figure, path, "Word cloud")


def _figure(width: float, height: float) -> "Figure":
    with needs_extra("plot"):
        from matplotlib.figure import Figure
    return Figure((width, height), dpi=110, layout="constrained")


def _saved(figure: "Figure", path: Path, description: str) -> str:
    with atomic_file(path) as output:
        figure.savefig(output, format="png", metadata={"Software": None})
    return f"![{description}]({path.name})"
