"""A Dask cluster as workers. Its scheduler gives a lost worker's tasks to the others."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager

from distributed import Client, KilledWorker

from emphasize.base.errors import EmphasizeError, first_line
from emphasize.engine.pipelines.executors import Workers

_CONNECT_SECONDS = 10
_WORKER_WAIT_SECONDS = 120


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise EmphasizeError(
            f"No Dask scheduler answers at {address} ({first_line(error)}); check the address."
        ) from error
    try:
        try:
            client.wait_for_workers(1, timeout=_WORKER_WAIT_SECONDS)
        except TimeoutError as error:
            raise EmphasizeError(f"The cluster at {address} has no workers; start one.") from error
        # Not pure: a task's result depends on files that its arguments only name.
        yield Workers(client.get_executor(pure=False), sum(client.nthreads().values()))
    except (CancelledError, KilledWorker) as error:
        raise EmphasizeError(
            f"The cluster at {address} lost its scheduler or kept losing workers; see its logs."
        ) from error
    finally:
        client.close()
