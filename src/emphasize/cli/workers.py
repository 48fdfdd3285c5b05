"""What `--jobs` and `--scheduler` mean."""

from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from emphasize.base.errors import needs_extra
from emphasize.base.hardware import usable_cores

if TYPE_CHECKING:
    from emphasize.engine.pipelines.executors import Workers


def open_workers(jobs: int, scheduler: str | None) -> AbstractContextManager["Workers"]:
    from emphasize.engine.pipelines.executors import local_workers

    if scheduler is None:
        return local_workers(jobs)
    with needs_extra("dask"):
        from emphasize.integrations.dask import cluster_workers
    return cluster_workers(scheduler)


def threads_each(jobs: int, scheduler: str | None) -> int | None:
    """Workers share the cores. A cluster already runs a task on each of its threads."""
    if scheduler:
        return 1
    return max(1, usable_cores() // jobs) if jobs > 1 else None
