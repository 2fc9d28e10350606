"""Opening guesses for the built-in games, worked out by scripts/make_book.py."""

import json
from functools import cache
from pathlib import Path

from unriddle.model import Game

PATH = Path(__file__).parent.parent / "data" / "book.json"
OPENERS = 10
KEY_LENGTH = 24


def openers(game: Game) -> list[str]:
    """Best first. A changed list or rule changes the key, so a stale entry is never played.

    An entry under a game's fingerprint serves every guess limit.
    """
    entries = (_entries().get(key[:KEY_LENGTH]) for key in (game.identity, game.fingerprint))
    return next((list(entry["openers"]) for entry in entries if entry), [])


@cache
def _entries() -> dict[str, dict[str, list[str]]]:
    return dict(json.loads(PATH.read_text("utf-8")))
