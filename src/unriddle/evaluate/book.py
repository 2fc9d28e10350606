"""The opening book: the best first guesses of the built-in games, evaluated ahead of time.

The first turn has the most secrets and so is the slowest to evaluate, but it is the same in every
game. scripts/make_book.py writes the results to data/book.txt, with a line for each game: a key, a
tab, and the entry as JSON. The key is the start of a digest of the game, so a changed word list or
rule changes the key, and no entry is ever stale.

An entry has "openers", a list of guesses with the best first. One that has figures adds:

    forecasts  for each opener: its expected guesses, its chance of winning, and if they are exact
    close      the openers that were evaluated thoroughly, and not just estimated
    settled    whether the best opener is proved to be the best
    searched   whether they were valued by searching the position after each clue
"""

import json
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from unriddle.evaluate.method import Comparison, Method
from unriddle.model import Board, Forecast

PATH = Path(__file__).parent.parent / "data" / "book.txt"
# How many hexadecimal digits of a game's digest make its key. 96 bits rule out a chance match.
KEY_LENGTH = 24


def entry_for(board: Board) -> dict[str, Any] | None:
    """Return the book's entry for a board that has no moves yet, if there is one.

    A game has two digests. `fingerprint` covers its clue rule, mode and lists, and `identity` adds
    the guess limit and the preferred words. An entry under the `identity` is for that one limit.
    One under the `fingerprint` has no figures, and serves every limit of three or more, which
    leaves room to gather clues.
    """
    if board.moves or board.guesses_left in (1, 2):
        return None
    game = board.game
    return _look_up(game.identity[:KEY_LENGTH]) or _look_up(game.fingerprint[:KEY_LENGTH])


def openers(board: Board) -> list[str]:
    """Return the book's guesses, best first, or an empty list if it has no entry."""
    entry = entry_for(board)
    return list(entry["openers"]) if entry else []


class FromBook(Method):
    """Takes the best guesses from a book entry, and values any other guess by a fallback method."""

    name = "book"

    def __init__(self, entry: dict[str, Any], fallback: Method) -> None:
        self._entry, self._fallback = entry, fallback

    def compare(self, *, with_runners_up: bool) -> Comparison:
        """Return the entry's openers with their stored figures."""
        entry = self._entry
        stored = (Forecast(*figures) for figures in entry["forecasts"])
        forecasts = dict(zip(entry["openers"], stored, strict=True))
        # These had only a quick estimate. A caller that names one gets the fallback's figures.
        provisional = frozenset(forecasts) - set(entry["close"])
        return Comparison(forecasts, provisional, entry["settled"])

    def forecast(self, guess: str) -> Forecast:
        return self._fallback.forecast(guess)


@lru_cache(maxsize=16)
def _look_up(key: str) -> dict[str, Any] | None:
    """Return the entry with this key, if there is one."""
    # Only its own line is parsed. Parsing every entry would take a tenth as long as a whole hint.
    content = _file_content()
    start = content.find(f"{key}\t".encode())
    if start < 0:
        return None
    end = content.index(b"\n", start)
    return dict(json.loads(content[start + KEY_LENGTH : end]))


@cache
def _file_content() -> bytes:
    return PATH.read_bytes()
