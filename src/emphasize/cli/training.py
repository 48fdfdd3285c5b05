"""`train` and `export`. Torch loads only once one of them runs."""

import os
from fnmatch import fnmatch
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from emphasize.base.errors import UsageError, needs_extra
from emphasize.cli import options
from emphasize.cli.output import say


def train(
    recipe: Annotated[Path, Argument(help="A recipe's TOML file.")],
    variant: Annotated[
        str, Option(help="Which of a grid's variants to train; may hold wildcards.")
    ] = "",
    overrides: Annotated[
        list[str] | None, Option("--set", help="Change a key, as in training.epochs=3.")
    ] = None,
    name: Annotated[str | None, Option(help="The run's name, if not the recipe's.")] = None,
    data: options.Data = options.DATA,
    runs: Annotated[Path, Option(help="Where runs and checkpoints go.")] = Path("runs"),
    results: options.Results = options.RESULTS,
) -> None:
    """Train a recipe. Run it again to resume after an interruption."""
    with needs_extra("train"):
        from emphasize.research.training.launch import launch
        from emphasize.research.training.recipe_files import read_variants

    variants = read_variants(recipe, overrides or [])
    chosen = [key for key in variants if fnmatch(key, variant)]
    if not chosen:
        remedy = "leave out --variant" if "" in variants else f"choose from {', '.join(variants)}"
        raise UsageError(f"{recipe} has no --variant {variant!r}; {remedy}.")
    for key in chosen:
        folder = runs / "-".join(filter(None, [name or recipe.stem, key]))
        origin = {"recipe_file": recipe.as_posix(), "variant": key, "overrides": overrides or []}
        record = launch(variants[key], recipe, data, folder, results, origin)
        if os.environ.get("RANK", "0") != "0":
            continue  # of several processes, one reports
        figures = {"validation": record["validation_score"]} if record["validation_score"] else {}
        figures |= record.get("dev", {}) | record.get("macro_f1", {})
        say(", ".join([str(folder), *(f"{key} {value:.4f}" for key, value in figures.items())]))


def export(
    run: Annotated[Path, Argument(help="A finished run's folder.")],
    output: Annotated[
        Path | None, Option("--output", "-o", help="The model folder.", show_default="RUN/model")
    ] = None,
    data: options.Data = options.DATA,
) -> None:
    """Turn a run into an int8 ONNX model folder, checked against the torch model."""
    with needs_extra("train"):
        from emphasize.research.export.export import export_run

    folder = output or run / "model"
    manifest = export_run(run, folder, data)
    say(f"{folder}: scores are {manifest['difference']['mean']:.4f} from torch's on average")
    for corpus, result in manifest["dev"].items():
        say(f"{corpus} dev: {result['score']:.4f}, from raw text {result['from_raw_text']:.4f}")
    for name, result in manifest["presenter_dev"].items():
        say(f"{name}: F1 {result['f1']:.3f}, hit {result['hit'] or 0:.3f}")
