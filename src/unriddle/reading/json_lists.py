"""Find the entries of a word list that is JSON, or that is a Python collection.

JSON may have any of these shapes, alone or as the only list inside an object:

    ["crane", "about"]
    {"crane": 12, "about": 900}
    [["crane", 12], ["about", 900]]
    [{"word": "crane", "count": 12}, {"word": "about", "count": 900}]

The numbers are weights, which say how likely each word is to be the secret. In each function,
`what` is the name that messages give the list, such as "answer list".

The result is an `Entries`: the words, not yet checked to be made of letters, and any weights.
"""

import json
import re
from collections.abc import Iterable, Mapping
from itertools import islice
from numbers import Real
from sys import float_info
from typing import Any

from unriddle.reading.columns import ALL_COLUMNS, Columns, Entries, WordTable
from unriddle.reading.layout import read_layout
from unriddle.util.errors import BadFile, BadOption, TooLarge, quoted
from unriddle.util.limits import MAX_LIST_BYTES, MAX_WORDS
from unriddle.util.text import normalize_text

# Lines at the very start that begin with "//" or "#".
_LEADING_COMMENTS = re.compile(r"\A(?:\s*+(?://|#).*+)++")
# How JSON starts: `["`, `[[`, `[{`, `[]`, `{"` or `{}`. Plain text such as "[crane]" does not.
_JSON_START = re.compile(r'\s*(\[\s*["\[{\]]|\{\s*["}])')
# How an array of strings starts: `["`.
_STRING_ARRAY_START = re.compile(r'\s*\[\s*"')


def read_json(text: str, what: str, chosen: Columns) -> Entries | None:
    """Return the entries of a JSON list, or None if the text is not meant as JSON.

    `chosen` has any columns that the user named. The keys of objects count as headers.
    """
    text = _LEADING_COMMENTS.sub("", text)
    if not _JSON_START.match(text):
        return None
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        # An array copied from a program may have comments or a last comma. It reads as plain text.
        if _STRING_ARRAY_START.match(text) and text.rstrip("; \n").endswith("]"):
            return read_layout(text, what, Columns(ALL_COLUMNS))
        cause = error if isinstance(error, json.JSONDecodeError) else "it is too deep or too long"
        raise BadFile(f"the {what} is damaged JSON: {cause}") from None
    if isinstance(data, dict):
        data = _unwrap(data, what)

    # Turn the shapes that have columns into a list of rows.
    headers: list[str] = []
    if isinstance(data, dict):
        data = [[word, value] for word, value in data.items()]
        # The keys are the words. Columns are numbered from 1.
        chosen = chosen._replace(word=chosen.word or "1")
    elif data and all(isinstance(item, dict) for item in data):
        headers = list(data[0])
        data = [[item.get(header) for header in headers] for item in data]
    if not data or not all(isinstance(item, list) for item in data):
        return read_collection(data, what)
    rows = [
        ["" if cell is None else normalize_text(str(cell)).strip() for cell in row] for row in data
    ]
    table = WordTable(headers, list(enumerate(rows, 1)), what, "entry")
    return table.read(chosen, comma_separated=True)


def _unwrap(data: dict[str, Any], what: str) -> Any:
    """Return the list inside an object like {"name": "mine", "words": [...]}, or else `data`."""
    nested = {key: value for key, value in data.items() if isinstance(value, list | dict)}
    if len(nested) > 1:
        raise BadFile(f"the {what} holds several lists, {quoted(', '.join(nested))}; keep one")
    return next(iter(nested.values()), data)


def read_collection(source: object, what: str) -> Entries:
    """Return the entries of an iterable of words or of (word, weight) pairs, or of a mapping."""
    if not isinstance(source, Iterable):
        raise BadOption(f"the {what} must be a path or a list of words, not {quoted(source)}")
    given: Iterable[Any] = source.items() if isinstance(source, Mapping) else source
    # The iterable may be endless, so take only enough to see that it is over the limit.
    items = list(islice(given, MAX_WORDS + 1))
    if len(items) > MAX_WORDS:
        raise too_many_words(what)
    weights = None
    if items and all(isinstance(item, tuple | list) and len(item) == 2 for item in items):
        weights = [_checked_weight(word, weight, what) for word, weight in items]
        items = [word for word, _ in items]
    for item in items:
        if not isinstance(item, str):
            raise BadOption(f"the {what} holds {quoted(item)}, which is not a word")
    if sum(map(len, items)) > MAX_LIST_BYTES:
        raise too_many_bytes(what)
    words = [(item if item.isascii() else normalize_text(item)).strip() for item in items]
    return Entries(words, weights)


def _checked_weight(word: object, weight: Any, what: str) -> float:
    """Return the weight as a float, or raise an error unless it is a finite number, 0 or more."""
    is_number = isinstance(weight, Real) and not isinstance(weight, bool)
    if not (is_number and 0 <= weight <= float_info.max):
        raise BadOption(f"the weight of {quoted(word)} in the {what} must be a number, 0 or more")
    return float(weight)


def too_many_words(what: str) -> TooLarge:
    """Return the error for a list that has more words than the limit."""
    return TooLarge(f"the {what} is over the limit of {MAX_WORDS:,} words")


def too_many_bytes(what: str) -> TooLarge:
    """Return the error for a list whose text is longer than the limit."""
    return TooLarge(f"the {what} is over the limit of {MAX_LIST_BYTES // 10**6} MB")
