"""The least possible totals of some games, which scripts/prove_optima.py proves and records."""

import json
from pathlib import Path

from unriddle.model.game import Game

TABLE = Path(__file__).parent.parent / "data" / "optima.json"


def known_optimum(game: Game) -> float | None:
    """The least mean over all the secrets with no limit on guesses, if it is in the table."""
    for row in json.loads(TABLE.read_bytes()):
        if row["fingerprint"] == game.fingerprint:
            return float(row["total"] / row["games"])
    return None
