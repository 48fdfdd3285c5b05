"""The command line: arguments, output and exit codes. Commands import their needs lazily."""

import io
import os
import sys
from typing import Annotated

from typer import Exit, Option, Typer

from emphasize import __version__
from emphasize.base.errors import EmphasizeError, UsageError, first_line
from emphasize.cli import pipelines, research, text, training
from emphasize.cli.files import apply, inspection, removal
from emphasize.cli.output import say, warn

app = Typer(no_args_is_help=True, pretty_exceptions_enable=False)
for command in (
    apply.apply,
    removal.undo,
    removal.clear,
    inspection.audit,
    text.text,
    text.show,
    pipelines.serve,
    pipelines.batch,
):
    app.command()(command)
for command in (
    inspection.labels,
    research.evaluate,
    research.predict,
    training.train,
    training.export,
    research.analyze,
):
    app.command(rich_help_panel="Research")(command)
app.add_typer(research.data_app, name="data", rich_help_panel="Research")


@app.callback(invoke_without_command=True)
def _root(version: Annotated[bool, Option("--version", help="Print the version.")] = False) -> None:
    """Pick the words worth emphasising in slides and short text, and mark them in your files."""
    if version:
        say(f"emphasize {__version__}")
        raise Exit


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe gets UTF-8 on every system; a terminal gets what it can show.
        encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="replace")
    try:
        app(prog_name="emphasize")
    except EmphasizeError as error:
        warn(str(error))
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        warn(f"{error.filename or 'The output'} can't be used ({first_line(error)}); check it.")
        os._exit(1)  # flushing a broken stdout on exit would fail again
