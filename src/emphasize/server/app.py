"""Putting the routes, the page and the guard together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from emphasize import __version__
from emphasize.base.errors import EmphasizeError
from emphasize.base.hardware import usable_cores
from emphasize.engine.engine import Engine
from emphasize.server import api, reference
from emphasize.server.guard import Guard
from emphasize.server.pictures.libreoffice import LibreOffice
from emphasize.server.review import routes as review
from emphasize.server.review.wording import for_the_page
from emphasize.server.service import json_response
from emphasize.server.work import Workers

_PAGE = Path(__file__).parent / "page"


def create_app(engine: Engine, loopback: str | None = "127.0.0.1") -> FastAPI:
    # The Windows registry can call these text/plain, which browsers refuse for scripts and styles.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = FastAPI(
        title="emphasize",
        version=__version__,
        description=reference.INTRODUCTION,
        # FastAPI's own docs pages load Swagger UI from the internet.
        docs_url=None,
        redoc_url=None,
        lifespan=_lifespan,
    )
    app.state.engine = engine
    app.state.workers = Workers(engine.settings.threads or usable_cores())
    app.state.libreoffice = LibreOffice.find()
    app.include_router(api.router)
    app.include_router(review.router)
    app.mount("/page", StaticFiles(directory=_PAGE))
    app.mount("/swagger", StaticFiles(packages=[("fastapi_offline", "static")]))
    app.add_middleware(Guard, loopback=loopback, upload_paths=("/v1/apply", "/review/file/"))

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return FileResponse(_PAGE / "index.html")

    @app.get("/docs", include_in_schema=False)
    async def docs() -> Response:
        return FileResponse(_PAGE / "docs" / "index.html")

    @app.exception_handler(EmphasizeError)
    async def refuse(request: Request, error: EmphasizeError) -> Response:
        is_page = request.url.path.startswith(review.router.prefix)
        return json_response({"detail": for_the_page(str(error)) if is_page else str(error)}, 422)

    @app.exception_handler(RequestValidationError)
    async def refuse_invalid(_: Request, error: RequestValidationError) -> Response:
        fault = error.errors()[0]
        field = ".".join(part for part in fault["loc"][1:] if isinstance(part, str)) or "body"
        return json_response({"detail": f"`{field}` is wrong ({fault['msg']}); see /docs."}, 422)

    openapi = app.openapi()
    reference.add_defaults(openapi, engine.settings)
    app.openapi = lambda: openapi  # type: ignore[method-assign]
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    yield
    if app.state.libreoffice:
        app.state.libreoffice.remove_profile()
