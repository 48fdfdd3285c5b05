"""What every request passes first: who is asking, and how much they send."""

from urllib.parse import urlsplit

from fastapi import HTTPException
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from emphasize.base.limits import MEGABYTE

UPLOAD_BYTES = 100 * MEGABYTE
JSON_BYTES = 2 * MEGABYTE
SPANS_BYTES = 20 * MEGABYTE
_LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")
_RESPONSE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, loopback: str | None, upload_paths: tuple[str, ...]) -> None:
        """`loopback` is the address that the server is bound to, if that is a loopback one.

        A path that begins with one of `upload_paths` takes a file.
        """
        self._app, self._upload_paths = app, upload_paths
        self._own_names = (loopback, *_LOOPBACK_NAMES) if loopback else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        limit = UPLOAD_BYTES if scope["path"].startswith(self._upload_paths) else JSON_BYTES
        too_large = (
            f"The request is over the limit of {limit // MEGABYTE} MB; use the command line."
        )
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, too_large)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            await send(message)

        app, declared = self._app, headers.get("content-length", "")
        if self._is_foreign(headers):
            app = JSONResponse(
                {"detail": "A foreign Host or Origin is refused; use 127.0.0.1."}, 403
            )
        elif declared.isdecimal() and float(declared) > limit:
            app = JSONResponse({"detail": too_large}, 413)
        await app(scope, receive_within_limit, send_with_headers)

    def _is_foreign(self, headers: Headers) -> bool:
        """Any web page can make a browser call a local port, or point its own name at one."""
        if self._own_names is None:
            return False
        try:
            host = urlsplit(f"//{headers.get('host', '')}")
            origin = urlsplit(headers["origin"]) if "origin" in headers else host
            are_own = host.hostname in self._own_names and origin.hostname in self._own_names
            return not are_own or origin.port != host.port
        except ValueError:
            return True
