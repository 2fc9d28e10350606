"""Makes each function of `unriddle.api` a documented route whose work stays off the event loop."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from anyio import CapacityLimiter, to_thread
from anyio.lowlevel import RunVar
from fastapi import FastAPI
from pydantic import with_config

from unriddle.api import ROUTES
from unriddle.api.bodies import Body

# Routes that search queue apart, so that no number of them can keep a guess waiting. More threads
# would only add to the memory in use and to the wait for the interpreter's lock.
THREADS = {"quick": 4, "hints": 3, "advice": 2, "slow": 2}
_lanes: RunVar[dict[str, CapacityLimiter]] = RunVar("lanes")


@dataclass(frozen=True)
class Refusal:
    """Why a request was refused, in words fit to show to a user."""

    error: str


with_config(extra="forbid", strict=True)(Body)


def add_routes(app: FastAPI, key: bytes) -> None:
    for path, (work, lane) in ROUTES.items():
        takes = inspect.signature(work).parameters
        app.add_api_route(
            f"/api/v1/{path}",
            _endpoint(partial(work, key=key) if "key" in takes else work, lane),
            methods=["POST" if takes else "GET"],
            name=work.__name__,
            operation_id=work.__name__,
            description=work.__doc__,
            responses={"4XX": {"model": Refusal, "description": "Bad input"}},
        )


def _endpoint(work: Callable[..., object], lane: str) -> Callable[..., object]:
    async def endpoint(**arguments: Any) -> object:
        if _lanes.get(None) is None:
            _lanes.set({name: CapacityLimiter(count) for name, count in THREADS.items()})
        return await to_thread.run_sync(partial(work, **arguments), limiter=_lanes.get()[lane])

    # FastAPI reads the types of the body and of the reply from this.
    signature = inspect.signature(work)
    body = [each for each in signature.parameters.values() if each.name == "body"]
    vars(endpoint)["__signature__"] = signature.replace(parameters=body)
    return endpoint
