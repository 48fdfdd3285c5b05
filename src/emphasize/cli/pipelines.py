"""`batch` and `serve`."""

import sys
from io import BufferedReader
from pathlib import Path
from typing import Annotated, cast

from typer import Argument, Exit, Option

from emphasize.base.decoding import read_lines, stream_lines
from emphasize.base.errors import needs_extra
from emphasize.cli import options
from emphasize.cli.output import warn, warn_of_unmatched
from emphasize.cli.settings import CHOICE, LOOK, MODEL, Given, options_named, with_settings
from emphasize.cli.workers import open_workers, threads_each

_MOST_ERRORS_SHOWN = 10


@with_settings(CHOICE | MODEL)
def batch(
    given: Given,
    source: Annotated[Path, Argument(help='JSONL records like {"text": ...}; - for stdin.')],
    output: Annotated[Path | None, Option("--output", "-o", show_default="stdout")] = None,
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
    encoding: options.Encoding = None,
) -> None:
    """Add words and spans to each record of a JSONL stream."""
    from emphasize.cli.terminal import with_progress
    from emphasize.engine.pipelines.batch import answer_lines

    options.refuse_overwriting(source, output)
    settings = given.at(threads=threads_each(jobs, scheduler))
    if str(source) == "-":
        stdin = cast("BufferedReader", sys.stdin.buffer)
        lines = stream_lines(stdin, "The input", encoding)
    else:
        lines = read_lines(source, encoding)
    failures, unmatched = 0, set(settings.always)
    destination = options.opened_output(output, [source])
    with open_workers(jobs, scheduler) as workers, destination as stream:
        answers = answer_lines(lines, settings, workers)
        for answer in with_progress(answers, None) if output else answers:
            stream.write(answer.line)
            if answer.unmatched is not None:
                unmatched &= answer.unmatched
            failures += answer.error is not None
            if answer.error and failures <= _MOST_ERRORS_SHOWN:
                warn(f"{source}, {answer.error}.")
    warn_of_unmatched([term for term in settings.always if term in unmatched])
    if failures:
        warn(f'Bad records: {failures}. Each has an "error" field in the output.')
        raise Exit(1)


@with_settings(LOOK | CHOICE | options_named("history") | MODEL)
def serve(
    given: Given,
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    browser: Annotated[bool, Option(help="Open the page, if run from a terminal.")] = True,
) -> None:
    """Serve the review page and the HTTP API."""
    from emphasize.engine.engine import Engine

    with needs_extra("serve"):
        from emphasize.server.run import run_server

    run_server(Engine.shared(given.at()), host, port, browser and sys.stdout.isatty(), warn)
