"""`apply`."""

from dataclasses import replace
from functools import cache
from itertools import chain, groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from emphasize.base.decoding import check_encoding
from emphasize.base.errors import UsageError
from emphasize.cli import options
from emphasize.cli.output import say, say_json, warn
from emphasize.cli.settings import CHOICE, FILE, LOOK, MODEL, Given, with_settings
from emphasize.cli.workers import open_workers, threads_each
from emphasize.engine.report import Report

if TYPE_CHECKING:
    from emphasize.engine.pipelines.plans import Plan


@with_settings(LOOK | CHOICE | FILE | MODEL)
def apply(
    given: Given,
    paths: Annotated[list[Path] | None, Argument(help="Files or folders.")] = None,
    output: Annotated[
        str | None,
        Option(
            "--output",
            "-o",
            metavar="OUT",
            help="A file for one file, else a mirrored folder.",
            show_default="NAME.emphasized.EXT",
        ),
    ] = None,
    in_place: Annotated[bool, Option("--in-place", help="Overwrite the input.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Report, and write nothing.")] = False,
    as_json: options.Json = False,
    plan: Annotated[
        Path | None, Option(help="Mark the phrases in this output of --dry-run --json.")
    ] = None,
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
    encoding: options.Encoding = None,
    allow_signed: Annotated[
        bool, Option("--allow-signed", help="Edit signed files, which breaks their signatures.")
    ] = False,
) -> None:
    """Emphasise files or folders, and change nothing else in them."""
    from emphasize.cli.terminal import with_progress
    from emphasize.engine.pipelines.folders import list_files
    from emphasize.engine.pipelines.jobs import Failure, Job, run_job
    from emphasize.engine.pipelines.plans import PLAN_FORMAT, read_plans

    if not paths and not plan:
        raise UsageError("Name a file or a folder: emphasize apply talk.pptx")
    encoding = encoding and check_encoding(encoding)
    plans = read_plans(plan) if plan else []
    listing = list_files(paths or [each.source for each in plans], output, in_place)
    jobs = min(jobs, len(listing.outputs)) or 1
    settings_at = cache(lambda folder: given.at(folder, threads=threads_each(jobs, scheduler)))

    def job_for(source: Path, target: Path) -> Job:
        settings = settings_at(source.parent)
        job = Job(source, None if dry_run else target, settings, encoding, allow_signed, Path.cwd())
        if plan is None:
            return job
        own = _plan_for(source, plans)
        settings = given.under(own.look).at(source.parent)
        return replace(job, plan=own, settings=settings, encoding=encoding or own.encoding)

    tasks = [job_for(source, target) for source, target in listing.outputs.items()]
    for advice in listing.unsupported:
        warn(f"Skipped: {advice}")
    for contents in listing.empty_folders:
        warn(contents)
    entries = []
    with open_workers(jobs, scheduler) as workers:
        faults = (Failure(source, message) for source, message in listing.faults.items())
        for entry in chain(faults, with_progress(workers.map(run_job, tasks), len(tasks))):
            entries.append(entry)
            if isinstance(entry, Failure):
                warn(entry.message)
            elif not as_json:
                _describe(entry.report)
    if as_json:
        say_json({"format": PLAN_FORMAT, "files": [each.to_dict() for each in entries]}, indent=2)
    failures = sum(isinstance(entry, Failure) for entry in entries)
    if len(entries) != 1:
        warn(f"Files done: {len(entries) - failures}. Failed: {failures}.")
    raise Exit(1 if failures else 0)


def _plan_for(source: Path, plans: list["Plan"]) -> "Plan":
    """A plan for one file goes with a copy of that file too."""
    for each in plans:
        if len(plans) == 1 or each.source == source or each.source.resolve() == source.resolve():
            return each
    raise UsageError(f"{source} is not in the plan; make a new plan, or name only its files.")


def _describe(report: Report) -> None:
    count = len(report.phrases)
    outcome = f" -> {report.output}" if report.output else " (dry run)"
    say(f"{report.source}{outcome}: {count or 'no'} new phrase{'s' * (count != 1)}")
    for place, phrases in groupby(report.phrases, lambda phrase: phrase.place):
        say(f"  {place}: {' | '.join(phrase.text for phrase in phrases)}")
    for notice in report.skipped:
        say(f"  note, {notice.place}: {notice.reason}")
