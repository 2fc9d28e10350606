"""Looks up the best possible mean number of guesses, for the games where that has been proved."""

import json
from pathlib import Path

from unriddle.model import Game

# scripts/prove_optima.py writes this file. Each row has a game's `fingerprint`, which is a digest
# of its rules, its number of secrets as `games`, and the least `total` of guesses over them all.
OPTIMA_FILE = Path(__file__).parents[2] / "data" / "optima.json"


def known_optimum(game: Game) -> float | None:
    """Return the least mean over all the secrets with no limit on guesses, or None if unknown."""
    rows = json.loads(OPTIMA_FILE.read_bytes())
    means = {row["fingerprint"]: row["total"] / row["games"] for row in rows}
    return means.get(game.fingerprint)
