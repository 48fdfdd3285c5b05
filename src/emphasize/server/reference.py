"""What /docs and /openapi.json say: the answers' shapes, examples, limits and defaults."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from emphasize.base.limits import MEGABYTE
from emphasize.base.types import Span, Word
from emphasize.engine.settings import SETTINGS, Settings
from emphasize.formats.registry import SUFFIXES
from emphasize.server.guard import JSON_BYTES, SPANS_BYTES, UPLOAD_BYTES
from emphasize.server.routing import WARNING_HEADER

INTRODUCTION = f"""
Picks the words worth emphasising in slides and short text, and marks them in files.
[Back to the review page](/)

```sh
curl http://127.0.0.1:8000/v1/predict --json '{{"text": "Never give up"}}'
curl http://127.0.0.1:8000/v1/apply -F file=@talk.pptx -F style=italic -o out.pptx
```

**Offsets** are half-open, start at 0, and count Unicode code points, not bytes or UTF-16 units:
in `😀 Go on`, "Go" is `{{"start": 2, "end": 4}}`. In JavaScript, index `Array.from(text)`.

**Defaults** are this server's settings. A field that is unknown is ignored, and named in the
`{WARNING_HEADER}` header.

**Limits** are {JSON_BYTES // MEGABYTE} MB for a JSON body and {UPLOAD_BYTES // MEGABYTE} MB for an
upload. Work stops when its client disconnects.
"""
FILE = f"Its name's ending gives its format: {' '.join(SUFFIXES)}"
SPANS = (
    "What to mark in place of the model's choice, as JSON: a list for each of the file's passages, "
    'like `[[{"start": 0, "end": 5}], [], [{"start": 4, "end": 9}]]`. Offsets index the '
    "passage's text, without markup; a report's phrases have `passage`, `start` and `end`. "
    f"At most {SPANS_BYTES // MEGABYTE} MB."
)
_PREDICTION: dict[str, Any] = {
    "text": "Never stop",
    "words": [
        {"text": "Never", "start": 0, "end": 5, "score": 0.7, "priority": 0.8},
        {"text": "stop", "start": 6, "end": 10, "score": 0.4, "priority": 0.2},
    ],
    "spans": [{"start": 0, "end": 5}],
    "is_english": True,
}
_PLACE = {"place": "slide 2", "location": {"slide": 2}}
_REPORT = {
    "source": "talk.pptx",
    "output": "talk.emphasized.pptx",
    "phrases": [{"text": "three copies", "passage": 1, "start": 20, "end": 32, **_PLACE}],
    "removed": [],
    "skipped": [{"code": "embedded_object", "reason": "text in a chart is left alone", **_PLACE}],
    "style": "bold",
    "color": None,
    "file": "UEsDBBQ... (Base64; not in a dry run)",
}


class Prediction(BaseModel):
    model_config = ConfigDict(json_schema_extra={"examples": [_PREDICTION]})
    text: str
    words: list[Word]
    spans: list[Span] = Field(description="The chosen phrases.")
    is_english: bool = Field(description="If not, nothing is chosen and the scores mean little.")


class Predictions(BaseModel):
    predictions: list[Prediction]


class Refusal(BaseModel):
    detail: str = Field(examples=["`amount` can't be 3; give a share from 0 to 1."])


def _count(description: str) -> dict[str, Any]:
    return {"description": description, "schema": {"type": "integer"}}


REFUSALS: dict[int | str, dict[str, Any]] = {
    413: {"model": Refusal, "description": "The request is over a limit."},
    422: {"model": Refusal, "description": "A field or the file can't be used."},
}
APPLY_RESPONSES = REFUSALS | {
    200: {
        "description": "The edited file; with `report` or `dry_run`, JSON.",
        "headers": {
            "X-Emphasize-Phrases": _count("With a file: how many phrases were marked."),
            "X-Emphasize-Dropped": _count("With a file: how many could not be marked safely."),
        },
        "content": {
            "application/json": {"schema": {"type": "object"}, "example": _REPORT},
            "application/octet-stream": {"schema": {"type": "string", "format": "binary"}},
        },
    }
}


def add_defaults(openapi: dict[str, Any], settings: Settings) -> None:
    """Show the server's own settings, which a field that is left out keeps."""
    for name, schema in openapi["components"]["schemas"].items():
        is_form = name.startswith("Body_")
        for key, field in schema.get("properties", {}).items():
            value = getattr(settings, key) if key in SETTINGS else field.get("default")
            if isinstance(value, tuple):
                value = list(value) if value and isinstance(value[0], str) else None
            if value is not None:
                field["default"] = value
                shown = str(value).lower() if isinstance(value, bool) else value
                field["description"] += f" Default: `{shown}`."
            if is_form and "anyOf" in field:
                # Swagger UI offers a form's choices only for a plain type. It would also fill a
                # field that has no example with "string", and send that.
                field.update(field.pop("anyOf")[0])
                if value is None:
                    field["examples"] = [[] if field["type"] == "array" else ""]
