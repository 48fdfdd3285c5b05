"""Options that several commands share."""

import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Annotated, BinaryIO

from typer import Argument, Option

from emphasize.base.atomic import atomic_file, is_same_file
from emphasize.base.errors import UsageError

DATA = Path("data")
RESULTS = Path("results")

Data = Annotated[Path, Option(envvar="EMPHASIZE_DATA", help="The folder of corpora.")]
Results = Annotated[Path, Option(help="The folder of finished runs' dev scores.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Encoding = Annotated[str | None, Option(help="The encoding of text files, such as cp1251.")]
Jobs = Annotated[int, Option("--jobs", "-j", min=1, help="Worker processes.")]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
]

Paths = Annotated[list[Path] | None, Argument(help="Files or folders; - for stdin.")]
SomePaths = Annotated[list[Path], Argument(help="Files or folders; - for stdin.")]
Output = Annotated[
    str | None,
    Option(
        "--output",
        "-o",
        metavar="OUT",
        help="A file for one file, else a mirrored folder; - for stdout.",
        show_default="NAME.emphasized.EXT",
    ),
]
InPlace = Annotated[bool, Option("--in-place", help="Overwrite the input.")]
DryRun = Annotated[bool, Option("--dry-run", help="Report, and write nothing.")]
Format = Annotated[str | None, Option(metavar="EXT", help="The format of stdin, such as md.")]
AllowSigned = Annotated[
    bool, Option("--allow-signed", help="Edit signed files, which breaks their signatures.")
]


def refuse_overwriting(source: Path, output: Path | None) -> None:
    if output and is_same_file(source, output):
        raise UsageError(f"{output} is the input itself; choose another output.")


def opened_output(output: Path | None, sources: Sequence[Path]) -> AbstractContextManager[BinaryIO]:
    """A file that is no more readable than `sources`, or for none or -, stdout."""
    if output is None or str(output) == "-":
        return nullcontext(sys.stdout.buffer)
    return atomic_file(output, sources)
