"""Listening on a port."""

import socket
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from threading import Thread

import uvicorn

from emphasize.base.errors import EmphasizeError, first_line
from emphasize.engine.engine import Engine
from emphasize.server.app import create_app


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Hang up on every client, which cancels its work, where uvicorn would wait for it."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


def run_server(
    engine: Engine, host: str, port: int, browse: bool, tell: Callable[[str], None]
) -> None:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise EmphasizeError(
            f"Can't listen on {host}:{port} ({first_line(error)}); try another --port or --host."
        ) from error
    # Connections inherit this; without it each answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    address, port = listener.getsockname()[:2]
    is_loopback = ip_address(address).is_loopback
    if not is_loopback:
        tell(f"Warning: anyone who can reach {address} can use this server, which has no login.")
    url = f"http://[{address}]:{port}" if family == socket.AF_INET6 else f"http://{address}:{port}"
    app = create_app(engine, address if is_loopback else None)
    tell(f"The review page is at {url} (Ctrl-C stops it).")
    if browse:
        Thread(target=webbrowser.open, args=[url], daemon=True).start()
    with suppress(KeyboardInterrupt):  # uvicorn raises it again once it has stopped
        Server(uvicorn.Config(app, log_level="warning")).run([listener])
