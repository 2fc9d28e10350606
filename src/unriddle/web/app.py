"""The server: the routes under /api/v1, the page's files, and how each error is reported."""

import mimetypes
import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, Response

from unriddle.util.errors import UnriddleError, quoted
from unriddle.util.version import VERSION
from unriddle.web.guards import Guards, refusal
from unriddle.web.routing import add_routes

STATIC = Path(__file__).parent / "static"
# Windows takes these from its registry, where scripts are often plain text, which cannot run.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(
    key: bytes | None = None, *, hosts: Collection[str] = (), shared: bool = False
) -> FastAPI:
    """`key` hides the secrets of random games. Requests may name the server by a loopback address,
    localhost or one of `hosts`; if it is `shared` with a network, by any address.
    """
    app = FastAPI(
        title="Unriddle",
        version=VERSION,
        summary="Play, solve and study code-breaking games. The server keeps no state.",
        openapi_url="/api/v1/openapi.json",
        # FastAPI's own viewers load their scripts from another site.
        docs_url=None,
        redoc_url=None,
    )
    add_routes(app, key or os.urandom(32))
    for path in STATIC.rglob("*.*"):
        name = path.relative_to(STATIC).as_posix()
        _serve(app, "/" if name == "index.html" else f"/{name}", path)
    app.add_middleware(Guards, hosts=hosts, shared=shared)
    for kind in (UnriddleError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    return app


def _serve(app: FastAPI, address: str, path: Path) -> None:
    """One route a file, so that no part of a request is ever used as a path."""
    media_type = _TYPES.get(path.suffix) or mimetypes.guess_type(path)[0]

    async def file(_: Request) -> Response:
        return FileResponse(path, media_type=media_type)

    app.add_route(address, file, include_in_schema=False)


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        return refusal(422, "; ".join(map(_fault, error.errors()[:3])))
    if isinstance(error, HTTPException):
        # FastAPI answers 400 itself only for a body that its JSON parser cannot take.
        cause = "the body is not valid JSON" if error.status_code == 400 else error.detail.lower()
        reply = refusal(error.status_code, cause)
        reply.headers.update(error.headers or {})
        return reply
    return refusal(400, str(error))


def _fault(error: dict[str, Any]) -> str:
    if error["type"] == "json_invalid":
        return f"the body is not valid JSON at character {error['loc'][-1]}"
    place = ".".join(map(str, error["loc"][1:]))
    return f"{quoted(place) if place else 'the JSON body'}: {error['msg']}"
