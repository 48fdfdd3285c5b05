"""`evaluate`, `predict`, `analyze` and `data fetch`."""

from collections.abc import Sequence
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer

from emphasize.base.errors import UsageError
from emphasize.base.types import Scorer
from emphasize.cli import options
from emphasize.cli.output import say, say_json, warn
from emphasize.cli.settings import CHOICE, MODEL, Given, with_settings

if TYPE_CHECKING:
    from emphasize.research.evaluation.phrases import Agreement


class Baseline(StrEnum):
    RANDOM = "random"
    WORD_LIST = "word-list"
    WORD_LENGTH = "word-length"


BaselineOption = Annotated[Baseline | None, Option(help="Use a baseline instead of a model.")]
Train = Annotated[
    list[Path] | None,
    Option(help="Labelled files for the word list.", show_default="train*.txt beside the corpus"),
]

data_app = Typer(help="Get the published corpora.", no_args_is_help=True)


@with_settings(CHOICE | MODEL)
def evaluate(
    given: Given,
    gold: Annotated[list[Path], Argument(help="Labelled shared-task or JSONL files, pooled.")],
    predictions: Annotated[Path | None, Option(help="Score this submission.")] = None,
    baseline: BaselineOption = None,
    train: Train = None,
    raw: Annotated[bool, Option("--raw", help="Start from raw text, split by our rules.")] = False,
    sentences: Annotated[bool, Option("--sentences", help="Score slides line by line.")] = False,
    as_json: options.Json = False,
) -> None:
    """Match_m of a model or a submission, and how a model's phrases agree with the labels."""
    from emphasize.engine.engine import Engine
    from emphasize.research.evaluation.corpora import SHORT_SIZES, match_sizes, read_corpus
    from emphasize.research.evaluation.match import match
    from emphasize.research.evaluation.measure import measure
    from emphasize.research.evaluation.task_files import read_submission

    if sum(map(bool, (predictions, baseline, given.values.get("model")))) > 1:
        raise UsageError("Give only one of --predictions, --baseline and --model.")
    items = [item for path in gold for item in read_corpus(path)]
    sizes = SHORT_SIZES if sentences else match_sizes(items)
    if sentences:
        items = [line for item in items for line in item.sentences()]
    agreements: dict[str, Agreement] = {}
    if predictions:
        scores = read_submission(predictions, items)
    else:
        scorer = _scorer(given, baseline, train, gold[0])
        scores, agreements = measure(Engine(scorer, given.at()), items, from_raw_text=raw)
    # Where nothing is labelled, every word ties for the top, and any ranking would be perfect.
    ranked = [index for index, item in enumerate(items) if any(item.gold) or not item.is_typed]
    if blank := len(items) - len(ranked):
        warn(f"{blank} of {len(items)} items have no labelled spans, so Match_m leaves them out.")
    labels, scores = [items[i].gold for i in ranked], [scores[i] for i in ranked]
    result = match(labels, scores, sizes) if ranked else None
    if as_json:
        report = result.to_dict() if result else {"match": {}, "score": None, "interval": None}
        say_json(report | _agreements_to_dict(agreements))
        return
    if result:
        for size, value in result.match.items():
            say(f"Match_{size:<3} {value:.6f}")
        low, high = result.interval
        say(f"Score     {result.score:.6f}  (95% interval {low:.3f} to {high:.3f})")
    for genre, agreement in agreements.items():
        say(_describe(genre, agreement))


def _agreements_to_dict(agreements: dict[str, "Agreement"]) -> dict[str, Any]:
    genres = {genre: asdict(agreement) for genre, agreement in agreements.items()}
    return {"phrases": genres.pop(""), "genres": genres} if genres else {}


def _describe(genre: str, agreement: "Agreement") -> str:
    name = f"  {genre}:" if genre else "Phrase"
    figures = [f"{name} F1 {agreement.f1:.3f}", f"marking {agreement.marked_share:.1%} of words"]
    if agreement.hit is not None:
        figures.append(f"hit {agreement.hit:.3f}")
    if agreement.quiet is not None:
        figures.append(f"quiet on {agreement.quiet:.0%} of unlabelled items")
    people = agreement.annotator_f1
    beside = "" if people is None else f"; annotators with each other {people:.3f}"
    return ", ".join(figures) + beside


@with_settings(MODEL)
def predict(
    given: Given,
    corpus: Annotated[Path, Argument(help="A shared-task or JSONL file, labelled or not.")],
    output: Annotated[Path, Option("--output", "-o", help="The submission to write.")],
    baseline: BaselineOption = None,
    train: Train = None,
) -> None:
    """Score a corpus, and write the official submission format."""
    from emphasize.research.evaluation.corpora import read_corpus
    from emphasize.research.evaluation.task_files import write_submission

    options.refuse_overwriting(corpus, output)
    items = read_corpus(corpus, labelled=False)
    scores = _scorer(given, baseline, train, corpus).score([item.passage for item in items])
    write_submission(output, items, scores)
    say(str(output))


def analyze(
    topics: Annotated[
        list[str] | None,
        Argument(
            help="Any of features, pos, length, cloud, heatmaps, shuffle, calibration, ablation "
            "and papers.",
            show_default="all",
        ),
    ] = None,
    run: Annotated[list[str] | None, Option(help="A result to compare, by name.")] = None,
    output: Annotated[Path, Option("--output", "-o", help="The folder to fill.")] = Path(
        "analysis"
    ),
    data: options.Data = options.DATA,
    results: options.Results = options.RESULTS,
) -> None:
    """Make the papers' tables and pictures from finished runs."""
    from emphasize.research.analysis import ANALYSES, write_analysis
    from emphasize.research.analysis.study import Study

    if unknown := set(topics or []) - ANALYSES.keys():
        raise UsageError(f"{min(unknown)!r} is no analysis; choose from {', '.join(ANALYSES)}.")
    study = Study(data, results, run or [], output)
    for topic in topics or ANALYSES:
        say(write_analysis(topic, study))
    warn(f"Tables and pictures are in {output}.")


@data_app.command()
def fetch(
    data: options.Data = options.DATA,
    base_url: Annotated[str | None, Option(help="A mirror of GitHub's raw files.")] = None,
    force: Annotated[bool, Option("--force", help="Replace files that differ.")] = False,
) -> None:
    """Download the corpora at their pinned commits, and check them."""
    from emphasize.research.evaluation import fetch

    for path, is_new in fetch.fetch(data, base_url or fetch.GITHUB, force):
        say(f"{path}: {'downloaded' if is_new else 'already there'}")


def _scorer(
    given: Given, baseline: Baseline | None, train: Sequence[Path] | None, corpus: Path
) -> Scorer:
    from emphasize.engine.engine import Engine
    from emphasize.research.evaluation import baselines
    from emphasize.research.evaluation.corpora import read_corpus

    if baseline is None:
        return Engine.shared(given.at()).scorer
    if baseline != Baseline.WORD_LIST:
        return (
            baselines.RandomScorer()
            if baseline == Baseline.RANDOM
            else baselines.WordLengthScorer()
        )
    if not (files := train or sorted(corpus.parent.glob("train*.txt"))):
        raise UsageError(f"No train*.txt lies beside {corpus}; name labelled files with --train.")
    return baselines.WordListScorer([item for path in files for item in read_corpus(path)])
