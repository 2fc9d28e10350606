"""Fit the constants of `unriddle.evaluate.chance_estimate.Chain` to games that are played out.

    python scripts/fit_chance_estimate.py

The default strategy plays seeded games of several kinds, with no guess limit. At each position the
estimate for its guess is compared with the guesses that the game then took. The script prints the
constants with the least squared relative error, and each game's mean under them. Copy them to
`CHAIN`. benchmarks/chance.py checks them on other seeds and another list.
"""

from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

import unriddle
from unriddle.analysis.bench import seed_of_game
from unriddle.evaluate.chance_estimate import CHAIN, Chain, after_miss, pace_of
from unriddle.kernels.chance import prospects
from unriddle.model import Codes, Game, Listing, Position
from unriddle.strategies.solver import Solver
from unriddle.util.limits import MAX_LISTED

_GAMES_OF_EACH_KIND = 300
_SEED = 1
# The search moves one constant at a time, by each of these steps in turn.
_STEPS = 0.16, 0.04, 0.01


class Sample(NamedTuple):
    """One position: its secrets, the guess played, and the guesses taken, that one included."""

    secrets: Listing
    guess: Codes
    taken: int


def higher_or_lower(truth: float, guess: str, secret: str) -> dict[str, float]:
    """Say if the secret is higher, truthfully with the chance `truth`."""
    higher = truth if int(secret) > int(guess) else 1 - truth
    return {"higher": higher, "lower": 1 - higher}


def miscounted(guess: str, secret: str) -> dict[int, float]:
    """Count the symbols that are in place, but at times be one out."""
    count = sum(map(str.__eq__, guess, secret))
    return {count - 1: 0.1, count: 0.8, count + 1: 0.1}


def games() -> list[Game]:
    """Return games whose clues tell from a quarter of a bit to several."""
    numbers = [str(number) for number in range(1, 201)]
    codes = ["".join(code) for code in product("ABCD", repeat=4)]
    define = unriddle.define_game
    return [
        *(unriddle.game("fibble", length=length, max_guesses=0) for length in (4, 5, 7)),
        define("Higher, 0.8", secrets=numbers, clue=partial(higher_or_lower, 0.8)),
        define("Higher, 0.95", secrets=numbers, clue=partial(higher_or_lower, 0.95)),
        define("Miscounted", secrets=codes, clue=miscounted),
    ]


def played_samples(game: Game) -> list[Sample]:
    """Play games against secrets that are drawn by weight, and return their positions."""
    listing = game.secrets.to_listing()
    assert listing is not None
    samples = []
    for number, code in enumerate(listing.systematic_sample(_GAMES_OF_EACH_KIND)):
        secrets = (game.alphabet.decode(code),)
        end = Solver().play(Position.start(game), secrets, seed_of_game(_SEED + number, secrets))
        for row in range(game.given_rows, len(end.moves)):
            guess = game.alphabet.encode(end.moves[row].guess)[None]
            samples.append(Sample(end.before(row).board.listing, guess, len(end.moves) - row))
    return samples


def estimates(game: Game, samples: list[Sample], chain: Chain) -> np.ndarray:
    """Return the guesses that these constants expect at each position."""
    table = after_miss(pace_of(game), None, chain)
    further = [
        prospects(game.rule, guess, secrets.codes, secrets.weights, table, MAX_LISTED).further[0]
        for secrets, guess, _ in samples
    ]
    return 1 + np.array(further)


def main() -> None:
    played = {game: played_samples(game) for game in games()}
    taken = {game: np.array([sample.taken for sample in played[game]]) for game in played}

    def error(chain: Chain) -> float:
        return sum(
            float(np.mean((estimates(game, samples, chain) - taken[game]) ** 2))
            / float(taken[game].mean()) ** 2
            for game, samples in played.items()
        )

    best, least = CHAIN, error(CHAIN)
    for step in _STEPS:
        improved = True
        while improved:
            improved = False
            for name, change in product(Chain._fields, (step, -step)):
                trial = best._replace(**{name: round(max(0.01, getattr(best, name) + change), 2)})
                if (trial_error := error(trial)) < least:
                    best, least, improved = trial, trial_error, True
    print(best)
    for game, samples in played.items():
        estimate = estimates(game, samples, best).mean()
        print(
            f"{game.name} ({game.length}): estimated {estimate:.2f}, took {taken[game].mean():.2f}"
        )


if __name__ == "__main__":
    main()
