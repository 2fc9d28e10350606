"""How a plain function becomes a documented route whose work stays off the event loop."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from anyio import CapacityLimiter, to_thread
from anyio.lowlevel import RunVar
from fastapi import APIRouter

Route = TypeVar("Route", bound=Callable[..., object])

# Routes that search queue apart, so that no number of them can keep a guess waiting. More threads
# would only add to the memory in use and to the wait for the interpreter's lock.
THREADS = {"quick": 4, "hints": 3, "advice": 2, "slow": 2}
_lanes: RunVar[dict[str, CapacityLimiter]] = RunVar("lanes")


@dataclass(frozen=True)
class Refusal:
    """Why a request was refused, in words fit to show to a user."""

    error: str


def router(tag: str) -> APIRouter:
    return APIRouter(tags=[tag], responses={"4XX": {"model": Refusal, "description": "Bad input"}})


def post(routes: APIRouter, path: str, lane: str = "quick") -> Callable[[Route], Route]:
    def add(work: Route) -> Route:
        async def endpoint(**arguments: Any) -> object:
            job = functools.partial(work, **arguments)
            return await to_thread.run_sync(job, limiter=_limiter(lane))

        # Without __wrapped__, which FastAPI would follow to a function that it need not await.
        functools.update_wrapper(endpoint, work, updated=())
        vars(endpoint)["__signature__"] = inspect.signature(vars(endpoint).pop("__wrapped__"))
        routes.post(path, operation_id=work.__name__)(endpoint)
        return work

    return add


def _limiter(lane: str) -> CapacityLimiter:
    if _lanes.get(None) is None:
        _lanes.set({name: CapacityLimiter(count) for name, count in THREADS.items()})
    return _lanes.get()[lane]
