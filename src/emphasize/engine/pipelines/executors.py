"""Running tasks in order on any `concurrent.futures` executor, or on none."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from emphasize.base.errors import EmphasizeError

Task = TypeVar("Task")
Result = TypeVar("Result")

_TASKS_AHEAD_A_WORKER = 4
_MOST_WINDOWS_WORKERS = 61  # the limit of ProcessPoolExecutor there


@dataclass(frozen=True)
class Workers:
    executor: Executor | None = None  # None: this process does the work
    count: int = 1

    def map(self, work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """Results in order. Unlike `Executor.map`, it reads only a few tasks ahead."""
        if self.executor is None:
            yield from map(work, tasks)
            return
        pending: deque[Future[Result]] = deque()
        try:
            for task in tasks:
                pending.append(self.executor.submit(work, task))
                if len(pending) >= _TASKS_AHEAD_A_WORKER * self.count:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenExecutor as error:
            raise EmphasizeError(
                "A worker was killed, perhaps for lack of memory; run again with fewer --jobs."
            ) from error


@contextmanager
def local_workers(count: int) -> Iterator[Workers]:
    if count == 1:
        yield Workers()
        return
    if sys.platform == "win32":
        count = min(count, _MOST_WINDOWS_WORKERS)
    # Forking a process that has threads can deadlock.
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(count, context, initializer=_follow_parent) as pool:
        try:
            yield Workers(pool, count)
        finally:
            pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
