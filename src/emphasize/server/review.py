"""The routes that only the review page calls. They change with it, and are no part of the API."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Annotated, Any

from fastapi import APIRouter, Form, Response, UploadFile
from pydantic import BaseModel

from emphasize.base.errors import UsageError
from emphasize.base.records import spans_of
from emphasize.base.types import Style, merge_spans
from emphasize.engine.engine import Engine
from emphasize.engine.explanations import language_notices
from emphasize.engine.scoring import ScoredPassage
from emphasize.engine.settings import Settings
from emphasize.formats.document import DocumentPassage
from emphasize.formats.markdown import to_markdown
from emphasize.formats.notices import Notice
from emphasize.formats.registry import SUFFIXES
from emphasize.selection import touched
from emphasize.server.guard import UPLOAD_BYTES
from emphasize.server.service import Served, json_response, off_the_loop, uploaded

# The slider's stops, as multiples of the usual amount. All are sent at once, so it moves freely.
_STOPS = (0, 0.25, 0.5, 1, 1.3, 1.7, 2.2)

router = APIRouter(prefix="/review", include_in_schema=False)


class Typed(BaseModel):
    text: str


class Chosen(Typed):
    spans: list[dict[str, int]]
    style: Style
    color: str | None = None


@router.get("/settings")
async def settings(service: Served) -> dict[str, Any]:
    look = service.engine().settings.look
    color = None if look.is_theme_color else look.color
    return {"style": look.style, "color": color, "suffixes": SUFFIXES, "limit": UPLOAD_BYTES}


@router.post("/text")
async def text(body: Typed, service: Served) -> Response:
    passages = [DocumentPassage(body.text, "text")]
    return await off_the_loop(service.text_threads, lambda: _review(service.engine(), passages, ()))


@router.post("/file")
async def file(
    service: Served,
    file: UploadFile,
    style: Annotated[Style, Form()],
    color: Annotated[str | None, Form()] = None,
) -> Response:
    engine = service.engine(style=style, color=color)

    def respond() -> Response:
        with uploaded(file) as source:
            document = source.open(engine.settings.look)
            return _review(engine, document.passages, document.notices)

    return await off_the_loop(service.file_threads, respond)


@router.post("/markdown")
async def markdown(body: Chosen, service: Served) -> Response:
    look = service.engine(style=body.style, color=body.color).settings.look
    try:
        spans = merge_spans(spans_of(body.spans, body.text))
    except ValueError as error:
        raise UsageError(f"`spans` can't be used ({error}); reload the page.") from error

    def respond() -> Response:
        marked, dropped = to_markdown(body.text, spans, look)
        return json_response({"markdown": marked, "dropped": len(dropped)})

    return await off_the_loop(service.text_threads, respond)


def _review(
    engine: Engine, passages: Sequence[DocumentPassage], notices: Sequence[Notice]
) -> Response:
    scored = engine.score(passages, file=passages)
    return json_response(
        {
            "passages": [_describe(each, engine.settings) for each in scored],
            "notices": [notice.to_dict() for notice in (*notices, *language_notices(scored))],
        }
    )


def _describe(scored: ScoredPassage, settings: Settings) -> dict[str, Any]:
    passage, source = scored.passage, scored.source
    usual = scored.usual_amount(settings) if settings.amount is None else settings.amount
    stops = (
        settings if stop == 1 else replace(settings, amount=min(1, usual * stop)) for stop in _STOPS
    )
    flags = (touched(passage, source.locked), touched(passage, source.emphasized))
    return {
        "place": source.place,
        "location": source.location.to_dict(),
        "text": source.text,
        "kind": passage.kind,
        "titles": [asdict(span) for span in source.titles],
        "items": [asdict(item) for item in source.list_items],
        "words": [
            {**asdict(word), "score": round(score, 3), "locked": locked, "existing": existing}
            for word, score, locked, existing in zip(
                passage.words, scored.priorities(settings), *flags, strict=True
            )
        ],
        "stops": [[asdict(span) for span in scored.spans(stop)] for stop in stops],
    }
