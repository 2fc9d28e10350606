"""Requests and replies as JSON text, for a page that has no server to read and write them."""

import inspect
import json
import re
from dataclasses import fields
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, NotRequired, Union, get_args, get_origin

from annotated_types import Interval, MaxLen
from typing_extensions import is_typeddict

from unriddle.api import ROUTES
from unriddle.api.bodies import TOO_LARGE
from unriddle.util.errors import Malformed, TooLarge, UnriddleError, check_number, quoted
from unriddle.util.limits import MAX_REQUEST_BYTES

_KINDS = {int: "a whole number", str: "text", bool: "true or false", list: "a list"}
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def answer(route: str, request: str, key: bytes) -> tuple[bool, str]:
    """Whether the request was accepted, and then its reply, or else the cause."""
    work, takes = ROUTES[route][0], _parameters(route)
    try:
        if len(request.encode(errors="replace")) > MAX_REQUEST_BYTES:
            raise TooLarge(TOO_LARGE)
        given = {"body": json.loads(request), "key": key}
        if takes:
            _check(given["body"], takes["body"], "the request")
        reply = work(**{name: given[name] for name in takes})
    except UnriddleError as error:
        return False, str(error)
    return True, json.dumps(reply, default=_as_object, allow_nan=False)


@cache
def _parameters(route: str) -> dict[str, Any]:
    listed = inspect.signature(ROUTES[route][0]).parameters.values()
    return {each.name: each.annotation for each in listed}


def _as_object(view: Any) -> dict[str, object]:
    return {field.name: getattr(view, field.name) for field in fields(view)}


def _check(value: Any, kind: Any, name: str) -> None:
    """Holds a body to the types and limits that it declares."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Annotated, NotRequired):
        _check(value, parts[0], name)
        for limit in parts[1:]:
            _check_limit(value, limit, name)
    elif origin in (Union, UnionType):
        _check(value, next((p for p in parts if type(value) is _outer(p)), parts[0]), name)
    elif type(value) is not _outer(kind):
        raise Malformed(f"{name} must be {_KINDS.get(_outer(kind), 'an object')}")
    elif origin is Literal and value not in parts:
        raise Malformed(f"{name} cannot be {quoted(value)}")
    elif origin is list:
        for item in value:
            _check(item, parts[0], f"each of the {name}")
    elif origin is dict:
        for key, item in value.items():
            _check(key, parts[0], f"each name in the {name}")
            _check(item, parts[1], quoted(key))
    elif is_typeddict(kind):
        for key in sorted(kind.__required_keys__ - value.keys()):
            raise Malformed(f"{name} lacks its {key}")
        for key, item in value.items():
            if key not in kind.__annotations__:
                raise Malformed(f"{name} cannot have {quoted(key)}")
            _check(item, kind.__annotations__[key], key.replace("_", " "))


def _check_limit(value: Any, limit: MaxLen | Interval, name: str) -> None:
    if isinstance(limit, Interval):
        assert isinstance(limit.ge, int) and isinstance(limit.le, int)
        check_number(name, value, limit.ge, limit.le)
    elif isinstance(value, str) and _HALF_CHARACTER.search(value):
        raise Malformed(f"{name} must be text, with no character cut in half")
    elif len(value) > limit.max_length:
        unit = "characters" if isinstance(value, str) else "items"
        raise TooLarge(f"{name} may have at most {limit.max_length:,} {unit}")


def _outer(kind: Any) -> Any:
    """The class that JSON gives a value of this type."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _outer(parts[0])
    return type(parts[0]) if origin is Literal else dict if is_typeddict(kind) else origin or kind
