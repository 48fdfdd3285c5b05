"""One file's work, as a task that any worker can take and that fails alone."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from emphasize.base.errors import EmphasizeError, ModelError, first_line
from emphasize.engine.editing.apply import Edit
from emphasize.engine.editing.outputs import Output
from emphasize.engine.editing.source import Source
from emphasize.engine.pipelines.plans import plan_fields
from emphasize.engine.report import Report
from emphasize.engine.settings import Settings

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Job:
    edit: Edit
    source: Source
    output: Output | None  # None for a dry run
    settings: Settings
    folder: Path = Path()  # what relative paths start from; a worker's own may be another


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


def apply_model(
    source: Source, output: Output | None, settings: Settings, *, redo: bool = False
) -> Report:
    """An edit that loads the model where it runs."""
    from emphasize.engine.engine import Engine  # the other edits need no model library

    return Engine.shared(settings).apply(source, output, redo=redo)


def run_job(job: Job) -> Success | Failure:
    return failing_alone(Path(job.source.name), lambda: _work(job))


def failing_alone(source: Path, work: Callable[[], _Result]) -> _Result | Failure:
    try:
        return work()
    except ModelError:
        raise  # every other file would fail alike
    except EmphasizeError as error:
        return Failure(source, str(error))
    except Exception as error:
        cause = f"{type(error).__name__}: {first_line(error)}"
        return Failure(source, f"{source} met a fault in emphasize ({cause}); please report it.")


def _work(job: Job) -> Success:
    source = replace(job.source, path=job.folder / job.source.path)
    if isinstance(job.output, Path):
        report = job.edit(source, job.folder / job.output, job.settings)
        return Success(replace(report, output=job.output))
    report = job.edit(source, job.output, job.settings)
    return Success(report, {} if job.output else plan_fields(source, job.settings))
