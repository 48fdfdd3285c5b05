"""One file's work, as a task that any worker can take and that fails alone."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from emphasize.base.errors import EmphasizeError, ModelError, first_line
from emphasize.engine.editing.apply import apply
from emphasize.engine.editing.source import Source
from emphasize.engine.engine import Engine
from emphasize.engine.pipelines.plans import Plan, plan_fields
from emphasize.engine.report import Report
from emphasize.engine.settings import Settings


@dataclass(frozen=True)
class Job:
    source: Path
    output: Path | None  # None for a dry run
    settings: Settings
    encoding: str | None = None
    allow_signed: bool = False
    folder: Path = Path()  # what relative paths start from; a worker's own may be another
    plan: Plan | None = None


@dataclass(frozen=True)
class Success:
    report: Report
    plan_fields: dict[str, Any] = field(default_factory=dict)  # these make a dry run a plan

    def to_dict(self) -> dict[str, Any]:
        return self.report.to_dict() | self.plan_fields


@dataclass(frozen=True)
class Failure:
    source: Path
    message: str

    def to_dict(self) -> dict[str, Any]:
        return {"source": str(self.source), "error": self.message}


def run_job(job: Job) -> Success | Failure:
    try:
        return _work(job)
    except ModelError:
        raise  # every other file would fail alike
    except EmphasizeError as error:
        return Failure(job.source, str(error))
    except Exception as error:
        cause = f"{type(error).__name__}: {first_line(error)}"
        return Failure(
            job.source, f"{job.source} met a fault in emphasize ({cause}); please report it."
        )


def _work(job: Job) -> Success:
    source = Source(job.folder / job.source, str(job.source), job.encoding, job.allow_signed)
    if job.plan:
        job.plan.check(source.path)
    choose = job.plan.choose if job.plan else Engine.shared(job.settings).choose
    report = apply(source, job.output and job.folder / job.output, job.settings, choose)
    if job.output:
        return Success(replace(report, output=job.output))
    return Success(report, plan_fields(source, job.settings))
