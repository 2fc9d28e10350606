"""Prove the least possible number of guesses for some small games, and save the results.

`unriddle bench --player` shows these optima beside students' solvers. Run this script, with no
arguments, to write src/unriddle/data/optima.json again. It takes about a minute.
"""

import json
from collections.abc import Iterator
from itertools import product

import unriddle
from unriddle.classroom._ranking.optima import OPTIMA_FILE
from unriddle.model.board import Board
from unriddle.strategies.optimal.proof import prove


def games_to_prove() -> Iterator[tuple[str, dict[str, object]]]:
    """Yield the name and the options of each game, in the order of the file."""
    for length, colors in product((2, 3, 4), range(2, 9)):
        yield "mastermind", {"length": length, "colors": colors}
    for colors in range(2, 6):
        yield "mastermind", {"length": 5, "colors": colors}
    yield "mastermind", {"mode": "strict"}
    for length in 2, 3, 4:
        yield "bulls-and-cows", {"length": length}
    for length in 2, 3, 4:
        yield "bulls-and-cows", {"length": length, "repeats": "none"}
    for length in 2, 3, 4:
        yield "bagels", {"length": length}
    for length in 5, 6:
        yield "nerdle", {"length": length}


def prove_game(name: str, options: dict[str, object]) -> dict[str, object]:
    """Prove one game's optimum, and return its row of the file. Exit if the proof is cut short."""
    game = unriddle.game(name, **options, max_guesses=0)  # 0 means that guesses are not limited.
    result = prove(Board(game))
    if result.proof != "optimal":
        raise SystemExit(f"the proof for {game} was stopped")
    print(game, result.total, flush=True)
    return {
        "game": name,
        "options": options,
        # The number of secrets, and the guesses that the best strategy takes over all of them.
        "games": game.secrets.count().size,
        "total": result.total,
        # A digest of the game's rules, by which the row is looked up.
        "fingerprint": game.fingerprint,
    }


if __name__ == "__main__":
    rows = [json.dumps(prove_game(name, options)) for name, options in games_to_prove()]
    OPTIMA_FILE.write_text("[\n" + ",\n".join(rows) + "\n]\n")
