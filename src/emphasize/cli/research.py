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
    pass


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
    """Match_m of a model or a submission, and the word F1 of a model's phrases."""
    from emphasize.engine.engine import Engine
    from emphasize.research.evaluation.corpora import SHORT_SIZES, match_sizes, read_corpus
    from emphasize.research.evaluation.match import match
    from emphasize.research.evaluation.phrases import phrase_agreement
    from emphasize.research.evaluation.raw_text import FromRawText
    from emphasize.research.evaluation.task_files import read_submission

    if sum(map(bool, (predictions, baseline, given.values.get("model")))) > 1:
        raise UsageError("Give only one of --predictions, --baseline and --model.")
    items = [item for path in gold for item in read_corpus(path)]
    sizes = SHORT_SIZES if sentences else match_sizes(items)
    if sentences:
        items = [line for item in items for line in item.sentences()]
    extra: dict[str, Any] = {}
    if predictions:
        scores = read_submission(predictions, items)
    else:
        scorer = _scorer(given, baseline, train, gold[0])
        scores = (FromRawText(scorer) if raw else scorer).score([item.passage for item in items])
        engine = Engine(scorer, given.at())
        agreement = phrase_agreement(items, lambda texts: [p.spans for p in engine.predict(texts)])
        extra["phrases"] = asdict(agreement)
    result = match([item.gold for item in items], scores, sizes)
    if as_json:
        say_json(result.to_dict() | extra)
        return
    for size, value in result.match.items():
        say(f"Match_{size:<3} {value:.6f}")
    say("Score     {:.6f}  (95% interval {:.3f} to {:.3f})".format(result.score, *result.interval))
    if not predictions:
        people = agreement.annotator_f1
        beside = "" if people is None else f"; annotators with each other {people:.3f}"
        say(f"Phrase F1 {agreement.f1:.3f}, marking {agreement.marked_share:.1%} of words{beside}")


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
