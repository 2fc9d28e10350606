"""Record a playthrough of every game and mode: `python scripts/record_playthroughs.py`.

A playthrough is one game, with the advice and the figures that the library gave at each turn.
tests/playthroughs replays each one through the command, the library, the API and the environments.
Record them again only after a change that is meant to alter advice or figures, and say why in the
commit.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import unriddle
from unriddle.analysis.bench import draw_secrets
from unriddle.model import Position
from unriddle.playing.hosts import Host

PATH = Path(__file__).parents[1] / "tests" / "playthroughs" / "recorded.json"
# Each of these is recorded in each of its modes.
IN_EVERY_MODE = (
    *("wordle", "distinct-wordle", "jotto", "nerdle", "focdle"),
    *("mastermind", "bulls-and-cows", "bagels"),
)
# Further games. Add to the end, since a game's place in the list is its seed.
VARIANTS: list[tuple[str, dict[str, Any]]] = [
    ("wordle", {"boards": 2}),
    ("wordle", {"language": "es"}),
    ("wordle", {"probes": "everyday"}),
    ("wordle", {"probes": "none"}),
    ("nerdle", {"length": 6, "commutative": True}),
    ("mastermind", {"length": 3, "boards": 3}),
    ("mastermind", {"length": 3, "max_guesses": 3}),
    ("mastermind", {"length": 7, "colors": 9}),
    ("mastermind", {"length": 3, "clue": "exact"}),
    ("fibble", {}),
    ("absurdle", {}),
    ("mathler", {"target": 20}),
    ("maxi-nerdle", {}),
    ("instant-nerdle", {}),
]


def setups() -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield the name and the options of each game to record."""
    for name in IN_EVERY_MODE:
        for mode in unriddle.game(name).rule.modes:
            yield name, {"mode": mode}
    yield from VARIANTS


def playthrough(name: str, options: dict[str, Any], seed: int) -> dict[str, Any]:
    """Play one game as a person might, and return what the library says at each turn.

    The opener is random. It is then repeated, if the mode allows that, and advice is followed.
    """
    game = unriddle.game(name, **options)
    one_board = unriddle.game(name, **options | {"boards": 1})
    opener, *secrets = draw_secrets(one_board, game.boards + 1, seed)
    record: dict[str, Any] = {"game": name, "options": options, "secrets": secrets}
    position, dice = Position.start(game), 0
    if game.needs_seed:
        # These are the rows and lies that a challenge with this secret has.
        dice = Host.with_secrets(game, tuple(secrets)).seed
        position = position.with_given_rows(tuple(secrets), dice)
        record |= {"seed": dice, "given": [[guess, str(clue)] for guess, clue in position.moves]}
    turns = []
    while not position.won and position.guesses_left != 0:
        moves = position.moves
        ranking = unriddle.rank(game, moves)
        guess = str(ranking.guess)
        if len(moves) < 2 and game.is_legal(opener, moves):
            guess = opener
        position = position.after_guess(guess, tuple(secrets), dice)
        turns.append(
            {
                "remaining": ranking.remaining,
                "advice": ranking.guess,
                "expected_guesses": round(ranking[0].expected_guesses, 6),
                "win_chance": round(ranking[0].win_chance, 6),
                "exact": ranking[0].exact,
                "guess": guess,
                "clue": position.moves[-1].written,
            }
        )
    if game.adversary:  # It has had no secret until now.
        secrets[0] = turns[-1]["guess"]
    review = unriddle.review(game, position.moves, ",".join(secrets))
    for turn, reviewed in zip(turns, review.turns, strict=True):
        turn |= {"guesses_lost": round(reviewed.guesses_lost, 6), "exact_loss": reviewed.exact}
    return record | {"won": review.won, "turns": turns}


if __name__ == "__main__":
    records = [playthrough(name, options, seed) for seed, (name, options) in enumerate(setups())]
    text = json.dumps(records, ensure_ascii=False)
    # One turn a line, so that a diff shows which turns changed.
    text = text.replace('{"game"', '\n{"game"').replace('{"remaining"', '\n  {"remaining"')
    PATH.write_text(text.replace(" \n", "\n") + "\n", "utf-8")
