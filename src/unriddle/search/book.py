"""Opening guesses for the built-in games, worked out by scripts/make_book.py."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from unriddle.model import Forecast, Position, Shortlist

PATH = Path(__file__).parent.parent / "data" / "book.json"
OPENERS = 10
KEY_LENGTH = 24


def opening(position: Position) -> Shortlist:
    """Empty unless the book has it. A changed list or rule changes the key, so no entry is stale.

    An entry under a game's fingerprint serves every guess limit that leaves room to probe.
    """
    game, entry = position.game, None
    if not position.moves and position.guesses_left not in (1, 2):
        keys = game.identity, game.fingerprint
        entry = next(filter(None, (_entries().get(key[:KEY_LENGTH]) for key in keys)), None)
    if entry is None:
        return Shortlist([])
    forecasts = [Forecast(*figures) for figures in entry.get("forecasts", ())]
    return Shortlist(list(entry["openers"]), None, "none", forecasts, entry.get("settled", False))


@cache
def _entries() -> dict[str, dict[str, Any]]:
    return dict(json.loads(PATH.read_text("utf-8")))
