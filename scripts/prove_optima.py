"""Proves the optima that `bench --player` shows, and writes their table, in about a minute."""

import json
from itertools import product

import unriddle
from unriddle.classroom._ranking import OPTIMA
from unriddle.model.board import Board
from unriddle.strategies.optimal.proof import prove

GAMES = [
    *(("mastermind", {"length": n, "colors": c}) for n, c in product((2, 3, 4), range(2, 9))),
    *(("mastermind", {"length": 5, "colors": colors}) for colors in range(2, 6)),
    ("mastermind", {"mode": "strict"}),
    *(("bulls-and-cows", {"length": length}) for length in (2, 3, 4)),
    *(("bulls-and-cows", {"length": length, "repeats": "none"}) for length in (2, 3, 4)),
    *(("bagels", {"length": length}) for length in (2, 3, 4)),
    *(("nerdle", {"length": length}) for length in (5, 6)),
]


def proved(name: str, options: dict[str, object]) -> dict[str, object]:
    game = unriddle.game(name, **options, max_guesses=0)
    result = prove(Board(game))
    if result.proof != "optimal":
        raise SystemExit(f"the proof for {game} was stopped")
    print(game, result.total, flush=True)
    return {
        "game": name,
        "options": options,
        "games": game.secrets.count().size,
        "total": result.total,
        "fingerprint": game.fingerprint,
    }


if __name__ == "__main__":
    rows = ",\n".join(json.dumps(proved(name, options)) for name, options in GAMES)
    OPTIMA.write_text(f"[\n{rows}\n]\n")
