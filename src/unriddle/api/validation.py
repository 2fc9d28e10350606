"""Reads the body of a request from JSON, for both the server and the static site.

Each route declares its body as a TypedDict, and the library msgspec decides whether a body matches
it. The library reports a mismatch only as a sentence for programmers. So, to word a refusal, this
module asks it about each part of the body in turn, and says what the part at fault should be:

    {"guesses": ["crane", 5], ...}  ->  "item 2 of guesses must be text of at most 2,000 characters"
"""

import json
import re
from collections.abc import Iterator
from types import UnionType
from typing import Annotated, Any, NamedTuple, NotRequired, Union, get_args, get_origin

import msgspec
from msgspec import inspect as schema
from typing_extensions import is_typeddict

from unriddle.api.bodies import WHOLE_CHARACTERS
from unriddle.util.errors import Malformed, quoted
from unriddle.util.text import join_words


class InvalidBody(Malformed):
    """A body that is not JSON, or that does not match its route's type."""


class _Part(NamedTuple):
    """A body, or some value within it."""

    name: str  # What a refusal calls it.
    value: Any
    annotation: Any  # The type that it should have.


def read_body(text: str | bytes, body_type: Any) -> Any:
    """Return the body that a JSON text holds. Raise `InvalidBody` unless it is a `body_type`."""
    try:
        # msgspec's own parser would refuse a whole pasted text for one emoji that was cut in half.
        value = json.loads(text)
    except json.JSONDecodeError as error:
        raise InvalidBody(f"the request is not valid JSON at character {error.pos}") from None
    except (ValueError, RecursionError):
        # It is not Unicode, has a number with thousands of digits, or is nested too deeply.
        raise InvalidBody("the request cannot be read as JSON") from None
    body = _Part("the request", value, body_type)
    if not _is_valid(body):
        raise InvalidBody(_explain(body))
    return value


def _is_valid(part: _Part) -> bool:
    """Return whether a value has its declared type, is within its limits and has no extra field."""
    try:
        converted = msgspec.convert(part.value, part.annotation)
    # The second is for the name of a field that has half a character.
    except (msgspec.ValidationError, UnicodeEncodeError):
        return False
    # msgspec drops the fields that a TypedDict does not declare, and changes nothing else.
    return bool(converted == part.value)


def _explain(part: _Part) -> str:
    """Return what is wrong with an invalid value, naming the innermost part that is at fault."""
    name, value, annotation = part
    if is_typeddict(annotation) and isinstance(value, dict):
        missing = annotation.__required_keys__ - value.keys()
        if missing:
            return f"{name} lacks its {min(missing)}"
        unknown = value.keys() - annotation.__annotations__.keys()
        if unknown:
            return f"{name} cannot have {quoted(min(unknown))}"
    for inner in _inner_parts(part):
        if not _is_valid(inner):
            return _explain(inner)
    if isinstance(value, str) and not re.match(WHOLE_CHARACTERS, value):
        return f"{name} has a character that is cut in half"
    return f"{name} must be {_describe(schema.type_info(annotation))}"


def _inner_parts(part: _Part) -> Iterator[_Part]:
    """Yield the fields, items or entries of a value, if it is the container that it should be."""
    name, value, annotation = part
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        yield from _inner_parts(_Part(name, value, arguments[0]))
    elif origin in (Union, UnionType):
        for alternative in arguments:
            yield from _inner_parts(_Part(name, value, alternative))
    elif origin is list and isinstance(value, list):
        for number, item in enumerate(value, 1):
            yield _Part(f"item {number} of {name}", item, arguments[0])
    elif origin is dict and isinstance(value, dict):
        for key, item in value.items():
            yield _Part(f"a name in {name}", key, arguments[0])
            yield _Part(f"{quoted(key)} in {name}", item, arguments[1])
    elif is_typeddict(annotation) and isinstance(value, dict):
        for field, item in value.items():
            field_type = annotation.__annotations__[field]
            if get_origin(field_type) is NotRequired:
                (field_type,) = get_args(field_type)
            yield _Part(field, item, field_type)


def _describe(expected: schema.Type) -> str:
    """Return a type and its limits in words, such as "a whole number from 1 to 50"."""
    match expected:
        case schema.UnionType(types=alternatives):
            return ", or ".join(map(_describe, alternatives))
        case schema.LiteralType(values=values):
            return join_words([str(value) for value in values], "or")
        case schema.IntType(ge=int(low), le=int(high)):
            return f"a whole number from {low:,} to {high:,}"
        case schema.IntType():
            return "a whole number"
        case schema.StrType(max_length=int(limit)):
            return f"text of at most {limit:,} characters"
        case schema.StrType():
            return "text"
        case schema.ListType(max_length=int(limit)):
            return f"a list of at most {limit:,} items"
        case schema.ListType():
            return "a list"
        case schema.DictType(max_length=int(limit)):
            return f"an object with at most {limit:,} entries"
        case schema.BoolType():
            return "true or false"
        case schema.NoneType():
            return "null"
        case _:
            return "an object"
