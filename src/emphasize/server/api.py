"""The HTTP API."""

import json
from base64 import b64encode
from collections.abc import Sequence
from functools import partial
from io import BytesIO
from tempfile import TemporaryFile
from typing import Annotated

from fastapi import APIRouter, File, Form, HTTPException, Response, UploadFile
from fastapi.responses import StreamingResponse

from emphasize.base.errors import UsageError
from emphasize.base.limits import MEGABYTE
from emphasize.base.records import spans_of
from emphasize.base.types import merge_spans
from emphasize.engine.editing import apply as editing
from emphasize.engine.editing.outputs import output_path
from emphasize.engine.report import Report
from emphasize.formats.document import DocumentPassage
from emphasize.server import reference
from emphasize.server.fields import FileSettings, ManyTexts, OneText
from emphasize.server.guard import SPANS_BYTES
from emphasize.server.routing import Route
from emphasize.server.service import Served, file_response, json_response, uploaded
from emphasize.server.work import Lane

router = APIRouter(route_class=Route)


@router.post("/v1/predict", response_model=reference.Prediction, responses=reference.REFUSALS)
async def predict(body: OneText, service: Served) -> Response:
    """Scores a passage and chooses its phrases."""
    engine = service.engine(**body.model_dump(exclude={"text"}))
    return await service.run(
        Lane.for_texts(body.text), lambda: json_response(engine.predict([body.text])[0].to_dict())
    )


@router.post(
    "/v1/predict/batch", response_model=reference.Predictions, responses=reference.REFUSALS
)
async def predict_batch(body: ManyTexts, service: Served) -> Response:
    """A prediction for each text, in order."""
    engine = service.engine(**body.model_dump(exclude={"texts"}))
    return await service.run(
        Lane.for_texts(*body.texts),
        lambda: json_response({"predictions": [p.to_dict() for p in engine.predict(body.texts)]}),
    )


@router.post("/v1/apply", response_class=StreamingResponse, responses=reference.APPLY_RESPONSES)
async def apply(
    service: Served,
    file: Annotated[UploadFile, File(description=reference.FILE)],
    settings: FileSettings,
    encoding: Annotated[str | None, Form(description="Of a text file, like cp1252.")] = None,
    allow_signed: Annotated[bool, Form(description="Edit a signed file anyway.")] = False,
    redo: Annotated[bool, Form(description="First take back the marks in the history.")] = False,
    spans: Annotated[str | None, Form(description=reference.SPANS)] = None,
    report: Annotated[bool, Form(description="Answer in JSON: the report, with the file.")] = False,
    dry_run: Annotated[bool, Form(description="Answer in JSON: the report alone.")] = False,
) -> Response:
    """Returns the file with emphasis, or its report. The server keeps neither."""
    if spans and len(spans) > SPANS_BYTES:
        limit = SPANS_BYTES // MEGABYTE
        raise HTTPException(413, f"`spans` is over the limit of {limit} MB; split the file.")
    engine = service.engine(**settings)
    choose = engine.choose if spans is None else partial(_given_spans, spans)

    def respond() -> Response:
        with uploaded(file, encoding=encoding, allow_signed=allow_signed) as source:
            edit = partial(
                editing.apply, source, settings=engine.settings, choose=choose, redo=redo
            )
            if dry_run:
                return json_response(edit(None).to_dict())
            if report:
                return _report_with_file(edit(content := BytesIO()), content)
            output = TemporaryFile()  # noqa: SIM115 (closed once it is sent)
            return file_response(output, edit(output))

    return await service.run(Lane.FILE if spans is None else Lane.EDIT, respond)


@router.get("/healthz")
async def health() -> dict[str, str]:
    """Answers once the model is loaded."""
    return {"status": "ok"}


def _report_with_file(report: Report, content: BytesIO) -> Response:
    name, file = output_path(report.source).name, b64encode(content.getbuffer()).decode()
    return json_response(report.to_dict() | {"output": name, "file": file})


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
