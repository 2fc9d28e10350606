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
from unriddle.games.registry import GAME_TYPES

PATH = Path(__file__).parents[1] / "tests" / "playthroughs" / "recorded.json"
# Games to record besides each built-in one in each of its modes.
VARIANTS: list[tuple[str, dict[str, Any]]] = [
    ("wordle", {"boards": 2}),
    ("wordle", {"language": "es"}),
    ("wordle", {"probes": "everyday"}),
    ("wordle", {"probes": "none"}),
    ("nerdle", {"length": 6, "commutative": True}),
    ("mastermind", {"length": 3, "boards": 3}),
    ("mastermind", {"length": 3, "max_guesses": 3}),
    ("mastermind", {"length": 7, "colors": 9}),
]


def setups() -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield the name and the options of each game to record."""
    for name, kind in GAME_TYPES.items():
        if kind.base:  # A preset is its base game with some options.
            continue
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
    moves: list[tuple[str, str]] = []
    turns = []
    unsolved = set(secrets)
    while unsolved and len(moves) != game.max_guesses:
        ranking = unriddle.rank(game, moves)
        guess = str(ranking.guess)
        if len(moves) < 2 and game.is_legal(opener, moves):
            guess = opener
        # A board that is already solved gives no clue.
        clues = [
            str(game.clue_for(guess, secret)) if secret in unsolved else "" for secret in secrets
        ]
        unsolved -= {*game.rule.secrets_won_by(guess)}
        moves.append((guess, "/".join(clues)))
        turns.append(
            {
                "remaining": ranking.remaining,
                "advice": ranking.guess,
                "expected_guesses": round(ranking[0].expected_guesses, 6),
                "win_chance": round(ranking[0].win_chance, 6),
                "exact": ranking[0].exact,
                "guess": guess,
                "clue": moves[-1][1],
            }
        )
    review = unriddle.review(game, [guess for guess, _ in moves], ",".join(secrets))
    for turn, reviewed in zip(turns, review.turns, strict=True):
        turn |= {"guesses_lost": round(reviewed.guesses_lost, 6), "exact_loss": reviewed.exact}
    return {"game": name, "options": options, "secrets": secrets, "won": review.won, "turns": turns}


if __name__ == "__main__":
    records = [playthrough(name, options, seed) for seed, (name, options) in enumerate(setups())]
    text = json.dumps(records, ensure_ascii=False)
    # One turn a line, so that a diff shows which turns changed.
    text = text.replace('{"game"', '\n{"game"').replace('{"remaining"', '\n  {"remaining"')
    PATH.write_text(text.replace(" \n", "\n") + "\n", "utf-8")
