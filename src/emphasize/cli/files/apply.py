"""`apply`."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from emphasize.base.errors import UsageError
from emphasize.cli import options
from emphasize.cli.settings import CHOICE, FILE, LOOK, MODEL, Given, with_settings

if TYPE_CHECKING:
    from emphasize.engine.pipelines.jobs import Job
    from emphasize.engine.pipelines.plans import Plan


@with_settings(LOOK | CHOICE | FILE | MODEL)
def apply(
    given: Given,
    paths: options.Paths = None,
    output: options.Output = None,
    in_place: options.InPlace = False,
    dry_run: options.DryRun = False,
    check: Annotated[
        bool, Option("--check", help="Write nothing, and exit with 1 if anything would be added.")
    ] = False,
    redo: Annotated[
        bool, Option("--redo", help="Take back our earlier marks, and choose afresh.")
    ] = False,
    as_json: options.Json = False,
    plan: Annotated[
        Path | None, Option(help="Mark the phrases in this output of --dry-run --json.")
    ] = None,
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
    format: options.Format = None,
    encoding: options.Encoding = None,
    allow_signed: options.AllowSigned = False,
) -> None:
    """Emphasise files or folders, and change nothing else in them."""
    from emphasize.cli.files.editing import Call, edit_files
    from emphasize.cli.files.inputs import Inputs
    from emphasize.engine.pipelines.jobs import apply_model
    from emphasize.engine.pipelines.plans import read_plans

    if check and redo:
        raise UsageError("--check asks only what would be added; for --redo, give --dry-run.")
    plans = read_plans(plan) if plan else []

    def planned(job: "Job") -> "Job":
        own = _plan_for(Path(job.source.name), plans)
        return replace(
            job,
            edit=partial(own.apply, redo=redo),
            source=replace(job.source, encoding=job.source.encoding or own.encoding),
            settings=given.under(own.settings).at(Path(job.source.name).parent, history=True),
        )

    inputs = Inputs(paths or [each.source for each in plans], format, encoding, allow_signed)
    if not inputs.paths and not plan:
        raise UsageError("Name a file or a folder: emphasize apply talk.pptx")
    call = Call(inputs, output, in_place, dry_run or check, as_json, jobs, scheduler)
    reports = edit_files(partial(apply_model, redo=redo), given, call, planned if plan else None)
    if check and any(report.phrases for report in reports):
        raise Exit(1)


def _plan_for(source: Path, plans: list["Plan"]) -> "Plan":
    """A plan for one file goes with a copy of that file too."""
    for each in plans:
        if len(plans) == 1 or each.source == source or each.source.resolve() == source.resolve():
            return each
    raise UsageError(f"{source} is not in the plan; make a new plan, or name only its files.")
