"""How every route reads its fields: it takes long ones, and names those that it doesn't know."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any
from urllib.parse import quote

from fastapi import HTTPException, Request, Response
from fastapi.routing import APIRoute
from starlette.requests import ClientDisconnect

from emphasize.server.guard import UPLOAD_BYTES

WARNING_HEADER = "X-Emphasize-Warning"
_FORM_TYPES = ("multipart/form-data", "application/x-www-form-urlencoded")
# Proxies refuse long headers.
_MOST_NAMED = 20
_LONGEST_NAME = 60


class Route(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_and_warn(request: Request) -> Response:
            if self.body_field is None:
                return await handle(request)
            if is_form := request.headers.get("content-type", "").lower().startswith(_FORM_TYPES):
                await _read_form(request)
            response = await handle(request)
            given = await (request.form() if is_form else request.json())
            model: Any = self.body_field.field_info.annotation
            unknown = [name for name in given if name not in model.model_fields]
            if unknown := [*unknown, *request.query_params]:
                response.headers[WARNING_HEADER] = f"Ignored unknown fields: {_listed(unknown)}"
            return response

        return handle_and_warn


async def _read_form(request: Request) -> None:
    """The request keeps it for FastAPI, which would itself stop at a field of 1 MB."""
    try:
        await request.form(max_part_size=UPLOAD_BYTES)
    except (ValueError, ClientDisconnect) as error:
        raise HTTPException(400, "The body is not a whole form; see /docs.") from error


def _listed(names: Iterable[str]) -> str:
    spelled = [quote(name, errors="replace")[:_LONGEST_NAME] for name in dict.fromkeys(names)]
    rest = [f"and {len(spelled) - _MOST_NAMED} more"] if len(spelled) > _MOST_NAMED else []
    return ", ".join([*spelled[:_MOST_NAMED], *rest])
