"""What the routes share: the engine, its threads, and files that arrive and leave."""

import asyncio
import json
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from pathlib import PureWindowsPath
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import Depends, Request, Response, UploadFile

from emphasize.base.hardware import usable_cores
from emphasize.engine.editing.source import Source, stream_source
from emphasize.engine.engine import Engine


class Service:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        # Files have their own threads, so that a long deck doesn't hold up typing.
        threads = engine.settings.threads or usable_cores()
        self.text_threads = ThreadPoolExecutor(threads + 1)
        self.file_threads = ThreadPoolExecutor(threads)

    def engine(self, **changes: Any) -> Engine:
        """The server's engine, with those of a request's settings that aren't None."""
        return self._engine.changed(**changes)


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_service)]


async def off_the_loop(threads: ThreadPoolExecutor, respond: Callable[[], Response]) -> Response:
    return await asyncio.get_running_loop().run_in_executor(threads, respond)


def json_response(value: Any, status: int = 200) -> Response:
    # In ASCII, which can also spell half a surrogate pair.
    return Response(json.dumps(value), status, media_type="application/json")


def upload_name(upload: UploadFile) -> str:
    return (
        re.sub(r"[\x00-\x1f\x7f]", "", PureWindowsPath(upload.filename or "").name)[-200:]
        or "upload"
    )


def uploaded(upload: UploadFile, **options: Any) -> AbstractContextManager[Source]:
    return stream_source(upload.file, upload_name(upload), **options)


def attachment(name: str) -> str:
    """A Content-Disposition that no name can break out of (RFC 6266)."""
    plain = re.sub(r"[^A-Za-z0-9._ -]", "_", name)
    escaped = quote(name, safe="", errors="replace")
    return f"attachment; filename=\"{plain}\"; filename*=UTF-8''{escaped}"
