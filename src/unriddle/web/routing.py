"""Adds each route of `unriddle.api` to the server, with its entry in the OpenAPI document.

A route is an ordinary function that may compute for seconds, so it runs on a thread and not on the
event loop. Requests wait for a thread in one of several queues, by their estimated `Cost`, so that
a quick one never waits behind a slow one.

FastAPI writes and describes the replies. It is not shown the bodies, because they are read by
`unriddle.api.validation`, which the static site (the page without a server) uses too.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

import msgspec
from anyio import CapacityLimiter, to_thread
from anyio.lowlevel import RunVar
from fastapi import FastAPI, Request, Response

# FastAPI may run on pydantic 1, which we do not support. That lacks this name, so the import fails
# at once, and `unriddle serve` says what to install.
from pydantic import TypeAdapter  # noqa: F401

from unriddle.api.costs import Cost
from unriddle.api.routes import ROUTES, Route
from unriddle.api.validation import InvalidBody, read_body

API_PREFIX = "/api/v1/"
# How many requests of each cost may run at once. More threads would only add to the memory in use,
# and to the wait for the interpreter's lock.
THREADS_BY_COST = {Cost.INSTANT: 4, Cost.BRIEF: 3, Cost.SEARCH: 2, Cost.SLOW: 2, Cost.HUGE: 2}

_JSON = "application/json"
_SCHEMA_REFERENCE = "#/components/schemas/{name}"
# The customary status for a request whose client has gone. No one receives it.
_CLIENT_CLOSED_REQUEST = 499
# A limiter belongs to one event loop, and a `RunVar` holds a separate value for each loop.
_limiters: RunVar[dict[Cost, CapacityLimiter]] = RunVar("limiters")


@dataclass(frozen=True)
class Refusal:
    """Why a request was refused, in words fit to show to a user."""

    error: str


def add_routes(app: FastAPI, key: bytes) -> None:
    """Add every route of the API. `key` hides the secrets of random games.

    It is a private key, without which the page cannot work those secrets out.
    """
    for address, route in ROUTES.items():
        app.add_api_route(
            API_PREFIX + address,
            _endpoint_for(route, key),
            methods=["POST" if route.body_type else "GET"],
            name=route.handler.__name__,
            operation_id=route.handler.__name__,
            description=route.handler.__doc__,
            response_model=route.signature.return_annotation,
            responses={"4XX": {"model": Refusal, "description": "Bad input"}},
            openapi_extra=_request_description(route),
        )


def _request_description(route: Route) -> dict[str, Any]:
    """Return the part of a route's OpenAPI entry that refers to the schema of its body."""
    if not route.body_type:
        return {}
    schema = {"$ref": _SCHEMA_REFERENCE.format(name=route.body_type.__name__)}
    return {"requestBody": {"required": True, "content": {_JSON: {"schema": schema}}}}


def body_schemas() -> dict[str, Any]:
    """Return the JSON Schema of each body, and of each kind of object within one, by its name."""
    body_types = [route.body_type for route in ROUTES.values() if route.body_type]
    _, schemas = msgspec.json.schema_components(body_types, ref_template=_SCHEMA_REFERENCE)
    # `read_body` refuses unknown fields, which msgspec alone would allow.
    return {name: {**schema, "additionalProperties": False} for name, schema in schemas.items()}


def _endpoint_for(route: Route, key: bytes) -> Callable[[Request], Awaitable[object]]:
    """Return the coroutine function that FastAPI calls for each request to a route."""

    def prepare(content: bytes) -> tuple[object, Cost, object]:
        """Return a request's body, its cost, and its reply if that is instant or else None."""
        body = read_body(content, route.body_type) if route.body_type else None
        cost = route.estimate_cost(body)
        return body, cost, route.run(body, key) if cost is Cost.INSTANT else None

    async def endpoint(request: Request) -> object:
        """Answer a request once a thread is free in the queue for its cost."""
        if route.body_type:
            _check_content_type(request)
        content = await request.body()
        # Estimating the cost may mean building the game, so even that is done on a thread.
        body, cost, reply = await to_thread.run_sync(
            prepare, content, limiter=_limiter_for(Cost.INSTANT)
        )
        if cost is Cost.INSTANT:
            return reply
        async with _limiter_for(cost):
            # The page drops a request as soon as a newer one replaces it, maybe while it waited.
            if await request.is_disconnected():
                return Response(status_code=_CLIENT_CLOSED_REQUEST)
            return await to_thread.run_sync(route.run, body, key)

    return endpoint


def _check_content_type(request: Request) -> None:
    """Refuse a body that is not declared as JSON. A form on another site cannot declare that."""
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if media_type != _JSON and not media_type.endswith("+json"):
        raise InvalidBody(f"the request must have the header Content-Type: {_JSON}")


def _limiter_for(cost: Cost) -> CapacityLimiter:
    """Return the queue for requests of this cost, which lets only a few of them run at once."""
    limiters = _limiters.get(None)
    if limiters is None:
        limiters = {level: CapacityLimiter(count) for level, count in THREADS_BY_COST.items()}
        _limiters.set(limiters)
    return limiters[cost]
