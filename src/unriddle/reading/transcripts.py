"""Read transcripts: records of games that a program played elsewhere, for `unriddle grade`.

A file has one JSON object on each line (JSON Lines), such as:

    {"secret": "crane", "guesses": ["slate", "I will try <guess>crane</guess>"]}
"""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from unriddle.model import Game, Secrets
from unriddle.model.secrets import read_secrets
from unriddle.util.errors import Malformed, TooLarge

# The most replies in one game. Illegal ones count, so this is far above any limit on guesses.
_MAX_REPLIES = 10_000
_SEED = re.compile("[0-9]{1,20}")
_MAX_SEED = 2**64 - 1
# From here on, a float may have lost the last digits of a whole number.
_MAX_EXACT_FLOAT = 2**53
# A line, and then its CRLF, CR or LF, or the end of the text.
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")


class Transcript(NamedTuple):
    """The record of one game."""

    # Usually one. A game such as Quordle has several, one for each board.
    secrets: Secrets
    # What the player said on each turn. A reply may be any text, and may hold no legal guess.
    replies: list[str]
    # What the game's given rows, and any clues that are a matter of chance, were drawn by.
    seed: int = 0


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line that is not blank, with its number from 1.

    `str.splitlines` would also break at characters such as U+2028, which a JSON string may hold.
    """
    for number, match in enumerate(_LINE.finditer(text), 1):
        if match[1].strip():
            yield number, match[1]


def read_transcript(game: Game, line: str) -> Transcript:
    """Return the transcript on one line. With several boards, its secret is a list.

    An error's message calls the line "it", since the caller puts the line's number in front.
    """
    fields = _read_object(line)
    for key in "secret", "guesses":
        if fields.get(key) is None:
            raise Malformed(f'it has no "{key}"')
    replies = fields["guesses"]
    if not isinstance(replies, list) or not all(isinstance(reply, str) for reply in replies):
        raise Malformed('"guesses" is not a list of strings')
    if len(replies) > _MAX_REPLIES:
        raise TooLarge(f"it is over the limit of {_MAX_REPLIES:,} guesses")
    secrets = read_secrets(game, fields["secret"], game.read_secret)
    return Transcript(secrets, replies, _read_seed(fields.get("seed")) if game.needs_seed else 0)


def _read_seed(value: object) -> int:
    """Return a transcript's seed, from the text that its JSON number was read as."""
    if value is None:
        raise Malformed('it has no "seed", which draws the clues of this game')
    # A table of games may have been through a program that writes 12 as 12.0.
    if isinstance(value, float) and value.is_integer() and value < _MAX_EXACT_FLOAT:
        value = str(int(value))
    if not isinstance(value, str) or not _SEED.fullmatch(value) or int(value) > _MAX_SEED:
        raise Malformed(f'"seed" is not a whole number from 0 to {_MAX_SEED}')
    return int(value)


def _read_object(line: str) -> dict[str, Any]:
    """Return the line's JSON object, with its keys trimmed and in lower case."""
    try:
        # A code of digits may have been saved as a number, so integers are read as text.
        data = json.loads(line, parse_int=str)
    except json.JSONDecodeError as error:
        raise Malformed(f"it is not JSON: {error.msg}, at column {error.colno}") from None
    except RecursionError:
        raise Malformed("it is nested too deeply") from None
    if not isinstance(data, dict):
        raise Malformed('it is not an object with "secret" and "guesses"')
    return {key.strip().lower(): value for key, value in data.items()}
