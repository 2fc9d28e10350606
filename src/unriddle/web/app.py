"""Assembles the web application that `unriddle serve` runs.

It serves the page's files, and the routes of `unriddle.api` under /api/v1. Every request passes
through `GuardMiddleware` first. One that is refused gets the body {"error": "the cause"}.
"""

import mimetypes
import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, Response

from unriddle.api.validation import InvalidBody
from unriddle.util.errors import UnriddleError
from unriddle.util.version import VERSION
from unriddle.web.guards import GuardMiddleware, refusal
from unriddle.web.routing import API_PREFIX, add_routes, body_schemas

_STATIC_FOLDER = Path(__file__).parent / "static"
# On Windows, `mimetypes` asks the registry, which often calls a script plain text. A browser would
# then refuse to run it.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_KEY_BYTES = 32


class _Application(FastAPI):
    """A FastAPI application whose OpenAPI document also describes the bodies that msgspec reads."""

    def openapi(self) -> dict[str, Any]:
        """Return the OpenAPI document, with the schemas that the routes' bodies refer to."""
        document = super().openapi()
        document["components"]["schemas"].update(body_schemas())
        return document


def create_app(
    key: bytes | None = None, *, hosts: Collection[str] = (), shared: bool = False
) -> FastAPI:
    """Return the application, ready for an ASGI server such as uvicorn.

    `key` is the private key without which the page cannot work out a random game's secret. It is
    drawn at random if it is not given. A request's Host header must be localhost, a loopback
    address or one of `hosts`. If the server is `shared` with a network, it may be any IP address.
    """
    app = _Application(
        title="Unriddle",
        version=VERSION,
        summary="Play, solve and study code-breaking games. The server keeps no state.",
        openapi_url=f"{API_PREFIX}openapi.json",
        # FastAPI's own viewers of that document load their scripts from another site.
        docs_url=None,
        redoc_url=None,
    )
    add_routes(app, key or os.urandom(_KEY_BYTES))
    # Each file has a route of its own, so that no part of a request is ever used as a path.
    for path in _STATIC_FOLDER.rglob("*.*"):
        _add_file_route(app, path)
    app.add_middleware(GuardMiddleware, hosts=hosts, shared=shared)
    app.add_exception_handler(UnriddleError, _refuse_input)
    app.add_exception_handler(HTTPException, _refuse_address)
    return app


def _add_file_route(app: FastAPI, path: Path) -> None:
    """Serve one of the page's files under its own name, or index.html at the root."""
    name = path.relative_to(_STATIC_FOLDER).as_posix()
    address = "/" if name == "index.html" else f"/{name}"
    media_type = _MEDIA_TYPES.get(path.suffix) or mimetypes.guess_type(path)[0]

    async def send_file(request: Request) -> Response:
        return FileResponse(path, media_type=media_type)

    app.add_route(address, send_file, include_in_schema=False)


async def _refuse_input(request: Request, error: Exception) -> Response:
    """Return 422 for a body that does not match its route, and 400 for other unusable input."""
    return refusal(422 if isinstance(error, InvalidBody) else 400, str(error))


async def _refuse_address(request: Request, error: Exception) -> Response:
    """Return the framework's own refusal, of an unknown address or method, in our usual form."""
    assert isinstance(error, HTTPException)
    response = refusal(error.status_code, error.detail.lower())
    response.headers.update(error.headers or {})
    return response
