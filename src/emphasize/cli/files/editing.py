"""What `apply`, `undo` and `clear` share: running an edit on each file, and reporting on it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import BinaryIO
from zipfile import is_zipfile

from typer import Exit

from emphasize.base.decoding import decode
from emphasize.base.errors import UsageError
from emphasize.cli.files.inputs import STREAM, Inputs, announce
from emphasize.cli.files.reports import describe, warn_about, warn_of_unmatched_in_all
from emphasize.cli.output import say, say_json, warn
from emphasize.cli.settings import Given
from emphasize.cli.terminal import with_progress
from emphasize.cli.workers import open_workers, threads_each
from emphasize.engine.editing.apply import Edit
from emphasize.engine.editing.outputs import Output
from emphasize.engine.pipelines.folders import Listing, list_files
from emphasize.engine.pipelines.jobs import Failure, Job, Success, run_job
from emphasize.engine.pipelines.plans import PLAN_FORMAT
from emphasize.engine.report import Report


@dataclass(frozen=True)
class Call:
    inputs: Inputs
    output: str | None
    in_place: bool
    dry_run: bool
    as_json: bool
    jobs: int = 1
    scheduler: str | None = None
    with_outputs: bool = False  # whether a folder's earlier outputs are inputs too

    @property
    def uses_stdout(self) -> bool:
        return self.output == STREAM or (self.inputs.is_stdin and not self.output)


def edit_files(
    edit: Edit, given: Given, call: Call, adjust: Callable[[Job], Job] | None = None
) -> list[Report]:
    """Exits with 1, after all the other files, if any fails."""
    listing = _list(call)
    is_local = call.uses_stdout or call.inputs.is_stdin
    count, scheduler = (
        min(call.jobs, len(listing.outputs)) or 1,
        None if is_local else call.scheduler,
    )
    threads = threads_each(count, scheduler)
    settings_at = cache(lambda folder: given.at(folder, threads=threads, history=True))
    with ExitStack() as stack:
        jobs = []
        for path, target in listing.outputs.items():
            source = stack.enter_context(call.inputs.source(path))
            job = Job(
                edit, source, _output(call, target, stack), settings_at(path.parent), Path.cwd()
            )
            jobs.append(adjust(job) if adjust else job)
        faults = announce(listing)
        workers = stack.enter_context(open_workers(count, scheduler))
        return _report(chain(faults, with_progress(workers.map(run_job, jobs), len(jobs))), call)


def _list(call: Call) -> Listing:
    paths = call.inputs.paths
    if not call.uses_stdout and not call.inputs.is_stdin:
        return list_files(paths, call.output, call.in_place, with_outputs=call.with_outputs)
    if call.in_place:
        raise UsageError("--in-place needs a file, not stdin or stdout; leave it out.")
    if len(paths) != 1 or paths[0].is_dir():
        raise UsageError("Stdout takes one file; name only one, or give a folder as the output.")
    return Listing({paths[0]: Path(call.output or STREAM)})


def _output(call: Call, target: Path, stack: ExitStack) -> Output | None:
    if call.dry_run:
        return None
    return stack.enter_context(_stdout()) if call.uses_stdout else target


@contextmanager
def _stdout() -> Iterator[BinaryIO]:
    """Stdout for a file, while the report goes to stderr. A terminal gets only printable text."""
    stream = BytesIO() if sys.stdout.isatty() else None
    target = stream or sys.stdout.buffer
    with redirect_stdout(sys.stderr):
        yield target
    if stream and is_zipfile(stream):
        raise UsageError("A terminal can't show this file; pipe it on, or name an output with -o.")
    if stream:
        say(decode(stream.getvalue(), "The output").text.rstrip())


def _report(outcomes: Iterator[Success | Failure], call: Call) -> list[Report]:
    seen = []
    for outcome in outcomes:
        seen.append(outcome)
        if isinstance(outcome, Failure):
            warn(outcome.message)
            continue
        if not call.as_json:
            describe(outcome.report, call.dry_run)
        warn_about(outcome.report)
    if call.as_json:
        say_json({"format": PLAN_FORMAT, "files": [each.to_dict() for each in seen]}, indent=2)
    reports = [each.report for each in seen if isinstance(each, Success)]
    warn_of_unmatched_in_all(reports)
    if len(seen) != 1:
        warn(f"Files done: {len(reports)}. Failed: {len(seen) - len(reports)}.")
    if len(reports) < len(seen):
        raise Exit(1)
    return reports
