"""Putting the routes, the page and the guard together."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from emphasize import __version__
from emphasize.base.errors import EmphasizeError
from emphasize.engine.engine import Engine
from emphasize.server import api, review
from emphasize.server.guard import Guard
from emphasize.server.service import Service, json_response

_PAGE = Path(__file__).parent / "page"


def create_app(engine: Engine, loopback: str | None = "127.0.0.1") -> FastAPI:
    # The Windows registry can call these text/plain, which browsers refuse for scripts and styles.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    # FastAPI's own docs pages load scripts from the internet, so /docs is a page of ours.
    app = FastAPI(title="emphasize", version=__version__, docs_url=None, redoc_url=None)
    app.state.service = Service(engine)
    app.include_router(api.router)
    app.include_router(review.router)
    app.mount("/page", StaticFiles(directory=_PAGE))
    app.add_middleware(Guard, loopback=loopback, upload_paths=("/v1/apply", "/review/file"))

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return FileResponse(_PAGE / "index.html")

    @app.get("/docs", include_in_schema=False)
    async def docs() -> Response:
        return FileResponse(_PAGE / "docs.html")

    @app.exception_handler(EmphasizeError)
    async def refuse(_: Request, error: EmphasizeError) -> Response:
        return json_response({"detail": str(error)}, 422)

    @app.exception_handler(RequestValidationError)
    async def refuse_invalid(_: Request, error: RequestValidationError) -> Response:
        fault = error.errors()[0]
        field = ".".join(part for part in fault["loc"][1:] if isinstance(part, str)) or "body"
        return json_response({"detail": f"`{field}` is wrong ({fault['msg']}); see /docs."}, 422)

    return app
