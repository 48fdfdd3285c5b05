"""The HTTP API."""

import json
import mimetypes
from collections.abc import Iterator, Sequence
from functools import partial
from tempfile import TemporaryFile
from typing import IO, Annotated

from fastapi import APIRouter, Form, Response, UploadFile
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from emphasize.base.errors import UsageError
from emphasize.base.limits import MEGABYTE
from emphasize.base.records import spans_of
from emphasize.base.types import Span, Word, merge_spans
from emphasize.engine.editing import apply as editing
from emphasize.engine.editing.outputs import output_path
from emphasize.formats.document import DocumentPassage
from emphasize.server.fields import FileSettings, TextSettings
from emphasize.server.guard import JSON_BYTES, UPLOAD_BYTES
from emphasize.server.service import (
    Served,
    attachment,
    json_response,
    off_the_loop,
    uploaded,
)

_MOST_TEXTS = 1000

router = APIRouter()


class OneText(TextSettings):
    text: str = Field(description="One passage; a slide's lines are parted by line feeds.")


class ManyTexts(TextSettings):
    texts: list[str] = Field(max_length=_MOST_TEXTS, description=f"Up to {_MOST_TEXTS} passages.")


class Prediction(BaseModel):
    """Offsets are half-open, and count Unicode code points."""

    text: str
    words: list[Word]
    spans: list[Span]


class Predictions(BaseModel):
    predictions: list[Prediction]


@router.get("/healthz")
async def health() -> dict[str, str]:
    """Answers once the model is loaded."""
    return {"status": "ok"}


@router.post(
    "/v1/predict",
    response_model=Prediction,
    description=f"Scores a passage and chooses its phrases. At most {JSON_BYTES // MEGABYTE} MB.",
)
async def predict(body: OneText, service: Served) -> Response:
    engine = service.engine(**body.model_dump(exclude={"text"}))
    return await off_the_loop(
        service.text_threads, lambda: json_response(engine.predict([body.text])[0].to_dict())
    )


@router.post("/v1/predict/batch", response_model=Predictions)
async def predict_batch(body: ManyTexts, service: Served) -> Response:
    """A prediction for each text, in order."""
    engine = service.engine(**body.model_dump(exclude={"texts"}))
    return await off_the_loop(
        service.file_threads,
        lambda: json_response({"predictions": [p.to_dict() for p in engine.predict(body.texts)]}),
    )


@router.post(
    "/v1/apply",
    response_class=StreamingResponse,
    description=f"Returns the file with emphasis. At most {UPLOAD_BYTES // MEGABYTE} MB; it is not "
    "kept. X-Emphasize-Phrases counts what was marked, and X-Emphasize-Dropped what couldn't be.",
)
async def apply(
    service: Served,
    file: UploadFile,
    settings: FileSettings,
    encoding: Annotated[str | None, Form(description="Of a text file.")] = None,
    allow_signed: Annotated[bool, Form(description="Edit a signed file anyway.")] = False,
    redo: Annotated[bool, Form(description="First take back the marks in the history.")] = False,
    spans: Annotated[
        str | None, Form(description="JSON: each passage's spans, to mark instead of the model's.")
    ] = None,
) -> Response:
    engine = service.engine(**settings)
    choose = engine.choose if spans is None else partial(_given_spans, spans)

    def respond() -> Response:
        output = TemporaryFile()  # noqa: SIM115 (closed once it is sent)
        with uploaded(file, encoding=encoding, allow_signed=allow_signed) as source:
            report = editing.apply(source, output, engine.settings, choose, redo=redo)
        name = output_path(report.source).name
        headers = {
            "Content-Disposition": attachment(name),
            "Content-Length": str(output.tell()),
            "X-Emphasize-Phrases": str(len(report.phrases)),
            "X-Emphasize-Dropped": str(len(report.dropped)),
            # No charset, since a text file keeps its own.
            "Content-Type": mimetypes.guess_type(name)[0] or "application/octet-stream",
        }
        return StreamingResponse(_chunks(output), headers=headers)

    return await off_the_loop(service.file_threads, respond)


def _given_spans(field: str, passages: Sequence[DocumentPassage]) -> editing.Choice:
    try:
        rows = json.loads(field)
        if not isinstance(rows, list) or len(rows) != len(passages):
            raise ValueError(f"the file has {len(passages)} passages")
        pairs = zip(rows, passages, strict=True)
        return editing.Choice([merge_spans(spans_of(row, passage.text)) for row, passage in pairs])
    except (RecursionError, ValueError) as error:
        raise UsageError(
            f"`spans` can't be used ({error}); give a list for each passage."
        ) from error


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(MEGABYTE):
            yield chunk
