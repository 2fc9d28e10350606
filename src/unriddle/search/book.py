"""Opening guesses for the built-in games, worked out by scripts/make_book.py."""

import json
from functools import cache
from pathlib import Path

from unriddle.core.game import Game

PATH = Path(__file__).parent.parent / "data" / "book.json"
OPENERS = 10


def key(game: Game) -> str:
    """A changed list or rule changes the key, so a stale entry is never played."""
    return game.identity[:24]


def openers(game: Game) -> list[str]:
    """Best first; none for a game that is not in the book."""
    return list(_entries().get(key(game), {}).get("openers", ()))


@cache
def _entries() -> dict[str, dict[str, list[str]]]:
    return dict(json.loads(PATH.read_text("utf-8")))
