"""Running a request's work in a thread, for as long as its client waits."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from enum import Enum, auto
from threading import Event
from typing import Any

from fastapi import Request, Response

from emphasize.base.cancellation import Cancelled, run_cancellable

_CLIENT_CLOSED_REQUEST = 499
_LONGEST_SHORT_TEXT = 5000  # characters


class Lane(Enum):
    """Each has its own threads, so that quick work never queues behind slow work."""

    SHORT_TEXT = auto()
    LONG_TEXT = auto()
    FILE = auto()
    EDIT = auto()  # of a file, with no scoring
    PICTURE = auto()

    @classmethod
    def for_texts(cls, *texts: str) -> "Lane":
        return cls.SHORT_TEXT if sum(map(len, texts)) <= _LONGEST_SHORT_TEXT else cls.LONG_TEXT


class Workers:
    def __init__(self, threads: int) -> None:
        # A LibreOffice profile serves one process at a time.
        sizes = dict.fromkeys(Lane, threads + 1) | {Lane.PICTURE: 1}
        self._pools = {lane: ThreadPoolExecutor(size) for lane, size in sizes.items()}

    async def run(self, request: Request, lane: Lane, respond: Callable[[], Response]) -> Response:
        """Call it once the request's body is read."""
        cancelled = Event()
        job = self._pools[lane].submit(run_cancellable, respond, cancelled)
        answer, departure = asyncio.wrap_future(job), asyncio.create_task(_departure(request))
        try:
            either: list[asyncio.Future[Any]] = [answer, departure]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        finally:
            cancelled.set()
            departure.cancel()
        # Work that has begun is waited for, since its upload is closed when this returns.
        if not job.cancel():
            with suppress(Cancelled):
                return await answer
        return Response(status_code=_CLIENT_CLOSED_REQUEST)


async def _departure(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
