"""The page's routes. Each request brings its file and choices, so a restart loses nothing."""

from base64 import b64encode
from collections.abc import Callable
from tempfile import TemporaryFile
from typing import Annotated, Any

from fastapi import APIRouter, Form, Response, UploadFile
from pydantic import BaseModel, Field, Json

from emphasize.base.errors import InputError
from emphasize.engine.editing.source import Source, stream_source
from emphasize.formats.document import Look
from emphasize.formats.registry import SUFFIXES
from emphasize.server.guard import UPLOAD_BYTES
from emphasize.server.pictures.excerpt import DECK_SUFFIXES
from emphasize.server.review.edits import ChosenLook, Edit, Editor, checked_spans
from emphasize.server.review.looks import COLORED, usual_color
from emphasize.server.review.reading import read_file, read_text
from emphasize.server.review.typed_text import as_markdown
from emphasize.server.routing import Route
from emphasize.server.service import Served, Service, file_response, json_response, uploaded
from emphasize.server.work import Lane

_MOST_PICTURES = 12  # a request

router = APIRouter(prefix="/review", include_in_schema=False, route_class=Route)

EditField = Annotated[Json[Edit], Form()]


class Typed(BaseModel):
    text: str


class Marked(Typed):
    look: ChosenLook
    spans: list[dict[str, int]]


@router.get("/settings")
async def settings(service: Served) -> dict[str, Any]:
    settings = service.engine().settings
    colored = (Look(style, settings.look.color) for style in COLORED)
    return {
        "style": settings.style,
        "taste": settings.taste,
        "color": None if settings.look.is_theme_color else settings.look.color,
        "usualColors": {look.style: usual_color(look) for look in colored},
        "suffixes": SUFFIXES,
        "deckSuffixes": DECK_SUFFIXES,
        "hasLibreOffice": service.libreoffice is not None,
        "limit": UPLOAD_BYTES,
    }


@router.post("/text/read")
async def read_typed(body: Typed, service: Served) -> Response:
    return await service.run(
        Lane.for_texts(body.text), lambda: json_response(read_text(service.engine(), body.text))
    )


@router.post("/text/markdown")
async def markdown(body: Marked, service: Served) -> Response:
    def respond() -> Response:
        look = Look.parse(body.look.style, body.look.color)
        marked, dropped = as_markdown(body.text, checked_spans(body.spans, body.text), look)
        return json_response({"markdown": marked, "dropped": dropped})

    return await service.run(Lane.for_texts(body.text), respond)


@router.post("/file/read")
async def read(service: Served, file: UploadFile, style: Annotated[str, Form()]) -> Response:
    engine = service.engine(style=style)
    return await _with_source(
        service, Lane.FILE, file, lambda source: json_response(read_file(engine, source, style))
    )


@router.post("/file/check")
async def check(service: Served, file: UploadFile, edit: EditField) -> Response:
    def respond(source: Source) -> Response:
        return json_response(Editor(source, edit, service.engine().settings).check())

    return await _with_source(service, Lane.EDIT, file, respond)


@router.post("/file/download")
async def download(service: Served, file: UploadFile, edit: EditField) -> Response:
    def respond(source: Source) -> Response:
        output = TemporaryFile()  # noqa: SIM115 (closed once it is sent)
        return file_response(output, Editor(source, edit, service.engine().settings).write(output))

    return await _with_source(service, Lane.EDIT, file, respond)


@router.post("/file/pictures")
async def pictures(
    service: Served,
    file: UploadFile,
    edit: EditField,
    slides: Annotated[list[Annotated[int, Field(gt=0)]], Form(max_length=_MOST_PICTURES)],
) -> Response:
    def respond(source: Source) -> Response:
        if not service.libreoffice or source.suffix not in DECK_SUFFIXES:
            raise InputError(f"{source.name} has no pictures, which need a deck and LibreOffice.")
        with TemporaryFile() as output:
            Editor(source, edit, service.engine().settings).write_preview(output)
            output.seek(0)
            with stream_source(output, source.name) as edited:
                drawn = service.libreoffice.draw(edited.path, source.name, slides)
        urls = {
            n: f"data:image/jpeg;base64,{b64encode(jpeg).decode()}" for n, jpeg in drawn.items()
        }
        return json_response(urls)

    return await _with_source(service, Lane.PICTURE, file, respond)


async def _with_source(
    service: Service, lane: Lane, file: UploadFile, respond: Callable[[Source], Response]
) -> Response:
    def respond_to_upload() -> Response:
        with uploaded(file) as source:
            return respond(source)

    return await service.run(lane, respond_to_upload)
