"""Writes and reads the messages between the teacher's command and a student's process.

Requests are pickles. Replies are lines of JSON, because the student's code could write anything in
their place, and reading a pickle runs code. A JSON object stands for a type that JSON lacks:
`{"tuple": [1, 2]}` is `(1, 2)`.
"""

import json
from collections.abc import Callable
from typing import Any, BinaryIO

from unriddle.classroom._student_process.plain_data import Placeholder
from unriddle.classroom._student_process.protocol import CallRecord

_MAX_REPLY_BYTES = 64 * 2**20
_SIMPLE = (str, int, float, type(None))
_USUAL_RECORD = CallRecord([])
_TYPES: dict[str, Callable[[Any], object]] = {
    "tuple": tuple,
    "set": set,
    "dict": dict,
    "placeholder": lambda fields: Placeholder(str(fields[0]), bool(fields[1])),
}


def write_reply(stream: BinaryIO, reply: object) -> None:
    """Send a reply, which is made of built-in types, named tuples and placeholders."""
    stream.write(json.dumps(_tagged(reply)).encode() + b"\n")
    stream.flush()


def read_reply(stream: BinaryIO) -> Any:
    """Return the next reply, with lists in place of named ones.

    Raise EOFError if the process has gone, and ValueError if what it wrote is no reply.
    """
    line = stream.readline(_MAX_REPLY_BYTES)
    if len(line) < _MAX_REPLY_BYTES and not line.endswith(b"\n"):
        raise EOFError
    try:
        return json.loads(line, object_hook=_untagged)
    except (TypeError, LookupError, RecursionError) as error:
        raise ValueError(error) from None


def _tagged(value: Any) -> Any:
    if isinstance(value, _SIMPLE):
        return value
    if isinstance(value, Placeholder):
        return {"placeholder": list(value)}
    if isinstance(value, dict):
        return {"dict": [[_tagged(key), _tagged(item)] for key, item in value.items()]}
    if type(value) is CallRecord and value[1:] == _USUAL_RECORD[1:]:
        value = [value.answers]  # The reader fills in the rest, which saves most of the work.
    items = [item if isinstance(item, _SIMPLE) else _tagged(item) for item in value]
    # The reader knows where to expect a named tuple, so that needs no tag.
    return {type(value).__name__: items} if type(value) in (tuple, set) else items


def _untagged(tagged: dict[str, Any]) -> object:
    ((tag, items),) = tagged.items()
    return _TYPES[tag](items)
