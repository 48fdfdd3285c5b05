"""One file's work, as a task that any worker can take and that fails alone."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from emphasize.base.errors import EmphasizeError, ModelError, first_line
from emphasize.engine import marking
from emphasize.engine.engine import Engine
from emphasize.engine.pipelines.plans import Plan, digest
from emphasize.engine.settings import Settings
from emphasize.formats.registry import open_document


@dataclass(frozen=True)
class Job:
    source: Path
    output: Path | None  # None for a dry run
    settings: Settings
    encoding: str | None = None
    allow_signed: bool = False
    folder: Path = Path()  # what relative paths start from; a worker's own may be another
    plan: Plan | None = None


def run_job(job: Job) -> dict[str, Any]:
    """The file's entry in `apply --json`: its report, or its error."""
    try:
        entry = _work(job)
    except ModelError:
        raise  # every other file would fail alike
    except EmphasizeError as error:
        return failure(job.source, str(error))
    except Exception as error:
        cause = f"{type(error).__name__}: {first_line(error)}"
        return failure(
            job.source, f"{job.source} met a fault in emphasize ({cause}); please report it."
        )
    return entry | {"source": str(job.source), "output": job.output and str(job.output)}


def failure(source: Path, message: str) -> dict[str, Any]:
    return {"source": str(source), "error": message}


def _work(job: Job) -> dict[str, Any]:
    source, look = job.folder / job.source, job.settings.look
    document = open_document(
        source, look, encoding=job.encoding, allow_signed=job.allow_signed, name=str(job.source)
    )
    if job.plan:
        job.plan.check(source)
        report = marking.mark(document, job.plan.spans(document.passages), source)
    else:
        report = Engine.shared(job.settings).mark(document, source)
    if job.output:
        return marking.write(document, report, job.folder / job.output).to_dict()
    plan = {"sha256": digest(source), "style": look.style, "color": look.color}
    return report.to_dict() | plan | {"encoding": job.encoding}
