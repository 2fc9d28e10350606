"""Games that were played elsewhere, one JSON object a line."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from unriddle.model import Game, Secrets
from unriddle.model.secrets import read_secrets
from unriddle.util.errors import Malformed, TooLarge

MOST_REPLIES = 10_000


class Transcript(NamedTuple):
    secrets: Secrets
    replies: list[str]


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Those that are not blank. JSON may hold other line breaks than these within a string."""
    lines = enumerate(re.finditer(r"([^\r\n]*)(?:\r\n?|\n|\Z)", text), 1)
    return ((number, line[1]) for number, line in lines if line[1].strip())


def read_transcript(game: Game, line: str) -> Transcript:
    try:
        # A code of digits may have been saved as a number.
        data = json.loads(line, parse_int=str)
    except json.JSONDecodeError as error:
        raise Malformed(f"it is not JSON: {error.msg}, at column {error.colno}") from None
    except RecursionError:
        raise Malformed("it is nested too deeply") from None
    if not isinstance(data, dict):
        raise Malformed('it is not an object with "secret" and "guesses"')
    fields = {key.strip().lower(): value for key, value in data.items()}
    for key in "secret", "guesses":
        if fields.get(key) is None:
            raise Malformed(f'it has no "{key}"')
    replies = fields["guesses"]
    if not isinstance(replies, list) or not all(isinstance(reply, str) for reply in replies):
        raise Malformed('"guesses" is not a list of strings')
    if len(replies) > MOST_REPLIES:
        raise TooLarge(f"it is over the limit of {MOST_REPLIES:,} guesses")
    return Transcript(read_secrets(game, fields["secret"], game.read_secret), replies)
