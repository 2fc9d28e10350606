"""The openings of the built-in games, evaluated beforehand by scripts/make_book.py.

The file has a line for each game: a key, a tab, and the entry as JSON. A changed list or rule
changes the key, so no entry is stale.
"""

import json
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from unriddle.evaluate.method import Comparison, Method
from unriddle.model import Board, Forecast

PATH = Path(__file__).parent.parent / "data" / "book.txt"
KEY_LENGTH = 24


def entry_for(board: Board) -> dict[str, Any] | None:
    """Return the book's entry, if it has one.

    One under a game's fingerprint has no figures, and serves every limit that leaves room to probe.
    """
    if board.moves or board.guesses_left in (1, 2):
        return None
    return _entry(board.game.identity[:KEY_LENGTH]) or _entry(board.game.fingerprint[:KEY_LENGTH])


def openers(board: Board) -> list[str]:
    """Return the book's guesses, best first, or none."""
    entry = entry_for(board)
    return list(entry["openers"]) if entry else []


class FromBook(Method):
    """Takes the comparison from the book, and values any other guess by another method."""

    name = "book"

    def __init__(self, entry: dict[str, Any], other: Method) -> None:
        self._entry, self._other = entry, other

    def compare(self, *, table: bool) -> Comparison:
        entry = self._entry
        figures = (Forecast(*each) for each in entry["forecasts"])
        forecasts = dict(zip(entry["openers"], figures, strict=True))
        return Comparison(forecasts, frozenset(forecasts) - {*entry["close"]}, entry["settled"])

    def forecast(self, guess: str) -> Forecast:
        return self._other.forecast(guess)


@lru_cache(maxsize=16)
def _entry(key: str) -> dict[str, Any] | None:
    # Parsing every entry would take a tenth as long as a whole hint.
    start = _text().find(f"{key}\t".encode())
    if start < 0:
        return None
    return dict(json.loads(_text()[start + KEY_LENGTH : _text().index(b"\n", start)]))


@cache
def _text() -> bytes:
    return PATH.read_bytes()
