"""What the routes share: the engine, its threads, and files that arrive and leave."""

import json
import mimetypes
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import PureWindowsPath
from typing import IO, Annotated, Any
from urllib.parse import quote

from fastapi import Depends, Request, Response, UploadFile
from fastapi.responses import StreamingResponse

from emphasize.base.limits import MEGABYTE
from emphasize.engine.editing.outputs import output_path
from emphasize.engine.editing.source import Source, stream_source
from emphasize.engine.engine import Engine
from emphasize.engine.report import Report
from emphasize.server.pictures.libreoffice import LibreOffice
from emphasize.server.work import Lane, Workers


@dataclass(frozen=True)
class Service:
    """What one request can use of the server."""

    _request: Request

    def engine(self, **changes: Any) -> Engine:
        """The server's engine, with those of a request's settings that aren't None."""
        engine: Engine = self._request.app.state.engine
        return engine.changed(**changes)

    @property
    def libreoffice(self) -> LibreOffice | None:
        libreoffice: LibreOffice | None = self._request.app.state.libreoffice
        return libreoffice

    async def run(self, lane: Lane, respond: Callable[[], Response]) -> Response:
        workers: Workers = self._request.app.state.workers
        return await workers.run(self._request, lane, respond)


async def _service(request: Request) -> Service:
    return Service(request)


Served = Annotated[Service, Depends(_service)]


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


def file_response(output: IO[bytes], report: Report) -> Response:
    """Send what `apply` has just written to `output`, and then close it."""
    name = output_path(report.source).name
    headers = {
        "Content-Disposition": _attachment(name),
        "Content-Length": str(output.tell()),
        "X-Emphasize-Phrases": str(len(report.phrases)),
        "X-Emphasize-Dropped": str(len(report.dropped)),
        # No charset, since a text file keeps its own.
        "Content-Type": mimetypes.guess_type(name)[0] or "application/octet-stream",
    }
    return StreamingResponse(_chunks(output), headers=headers)


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(MEGABYTE):
            yield chunk


def _attachment(name: str) -> str:
    """A Content-Disposition that no name can break out of (RFC 6266)."""
    plain = re.sub(r"[^A-Za-z0-9._ -]", "_", name)
    escaped = quote(name, safe="", errors="replace")
    return f"attachment; filename=\"{plain}\"; filename*=UTF-8''{escaped}"
