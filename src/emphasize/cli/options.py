"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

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
