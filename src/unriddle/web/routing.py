"""Makes each function of `unriddle.api` a documented route whose work stays off the event loop."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from anyio import CapacityLimiter, to_thread
from anyio.lowlevel import RunVar
from fastapi import FastAPI, Request, Response
from pydantic import with_config

from unriddle.api import ROUTES
from unriddle.api.bodies import Body
from unriddle.api.costs import Cost, Estimate

# Each cost has a queue, so that no request waits behind far dearer ones. More threads would only
# add to the memory in use and to the wait for the interpreter's lock.
THREADS = {Cost.PLAIN: 4, Cost.BRIEF: 3, Cost.SEARCH: 2, Cost.SLOW: 2, Cost.HUGE: 2}
_queues: RunVar[dict[Cost, CapacityLimiter]] = RunVar("queues")
_CLIENT_LEFT = 499


@dataclass(frozen=True)
class Refusal:
    """Why a request was refused, in words fit to show to a user."""

    error: str


with_config(extra="forbid", strict=True)(Body)


def add_routes(app: FastAPI, key: bytes) -> None:
    for path, (work, estimate) in ROUTES.items():
        takes = inspect.signature(work).parameters
        app.add_api_route(
            f"/api/v1/{path}",
            _endpoint(partial(work, key=key) if "key" in takes else work, estimate),
            methods=["POST" if takes else "GET"],
            name=work.__name__,
            operation_id=work.__name__,
            description=work.__doc__,
            responses={"4XX": {"model": Refusal, "description": "Bad input"}},
        )


def _endpoint(work: Callable[..., object], estimate: Estimate | None) -> Callable[..., object]:
    async def endpoint(request: Request, **arguments: Any) -> object:
        if (queues := _queues.get(None)) is None:
            _queues.set(queues := {cost: CapacityLimiter(count) for cost, count in THREADS.items()})

        def if_plain() -> object:
            cost = estimate(arguments["body"]) if estimate else Cost.PLAIN
            return cost or work(**arguments)

        # Judging the cost may mean building the game, so even that is done on a thread.
        reply = await to_thread.run_sync(if_plain, limiter=queues[Cost.PLAIN])
        if not isinstance(reply, Cost):
            return reply
        async with queues[reply]:
            # The page drops a question as soon as a newer one replaces it.
            if await request.is_disconnected():
                return Response(status_code=_CLIENT_LEFT)
            return await to_thread.run_sync(partial(work, **arguments))

    # FastAPI reads the types of the body and of the reply from this.
    signature = inspect.signature(work)
    body = [each for each in signature.parameters.values() if each.name == "body"]
    request = inspect.signature(endpoint).parameters["request"]
    vars(endpoint)["__signature__"] = signature.replace(parameters=[request, *body])
    return endpoint
