"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from emphasize.base.atomic import is_same_file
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


def refuse_overwriting(source: Path, output: Path | None) -> None:
    if output and is_same_file(source, output):
        raise UsageError(f"{output} is the input itself; choose another output.")
