"""Fit the constants of `unriddle.evaluate.chance_estimate.Chain` to games that are played out.

    python scripts/fit_chance_estimate.py

The default strategy plays seeded games of several kinds, with no guess limit. At each position the
estimates for its guess are compared with the guesses that the game then took. The script prints the
constants with the least error, and each game's means under them. Copy them to `CHAIN`.
benchmarks/chance.py checks them on other seeds and another list.
"""

from functools import partial
from itertools import cycle, product
from typing import NamedTuple

import numpy as np

import unriddle
from unriddle.analysis.bench import seed_of_game
from unriddle.evaluate.chance_estimate import CHAIN, Chain, after_miss, pace_of
from unriddle.kernels.chance import prospects
from unriddle.model import Codes, Game, Listing, Position
from unriddle.strategies.solver import Solver
from unriddle.util.limits import MAX_LISTED
from unriddle.util.seeded_random import random_permutation

_GAMES_OF_EACH_KIND = 300
_POSITIONS_OF_EACH_KIND = 1000
_SEED = 1
# This keeps one surprise from outweighing all the other positions.
_LEAST_LIKELIHOOD = 1e-4
# The search moves one constant at a time, by each of these steps in turn.
_STEPS = 0.2, 0.05


class Sample(NamedTuple):
    """One position: its secrets, the guess played, and the guesses taken, that one included."""

    secrets: Listing
    guess: Codes
    taken: int
    # A number of guesses, for which the chance of needing more is estimated.
    limit: int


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
    positions = []
    for number, code in enumerate(listing.systematic_sample(_GAMES_OF_EACH_KIND)):
        secrets = (game.alphabet.decode(code),)
        end = Solver().play(Position.start(game), secrets, seed_of_game(_SEED + number, secrets))
        for row in range(game.given_rows, len(end.moves)):
            guess = game.alphabet.encode(end.moves[row].guess)[None]
            positions.append((end.before(row).board.listing, guess, len(end.moves) - row))
    # The limits run from the least that needs an estimate to one that is seldom passed.
    limits = cycle(range(3, 2 * round(len(positions) / _GAMES_OF_EACH_KIND)))
    chosen = random_permutation(len(positions), _SEED)[:_POSITIONS_OF_EACH_KIND]
    return [Sample(*positions[index], next(limits)) for index in chosen]


def figures(game: Game, samples: list[Sample], chain: Chain) -> tuple[np.ndarray, np.ndarray]:
    """Return each position's expected guesses, and its chance of needing more than its limit."""
    pace = pace_of(game)
    unlimited = after_miss(pace, None, chain)
    expected, risks = [], []
    for secrets, guess, _, limit in samples:
        split = game.rule, guess, secrets.codes, secrets.weights
        expected.append(1 + prospects(*split, unlimited, MAX_LISTED).further[0])
        risks.append(prospects(*split, after_miss(pace, limit - 2, chain), limit - 1).lost[0])
    return np.array(expected), np.array(risks)


def outcomes(samples: list[Sample]) -> tuple[np.ndarray, np.ndarray]:
    """Return the guesses that each position took, and whether they were more than its limit."""
    taken = np.array([sample.taken for sample in samples])
    return taken, taken > [sample.limit for sample in samples]


def error_in(game: Game, samples: list[Sample], chain: Chain) -> float:
    """Return the squared relative error of the guesses, plus the log loss of the risks."""
    expected, risks = figures(game, samples, chain)
    taken, overran = outcomes(samples)
    likelihoods = np.where(overran, risks, 1 - risks).clip(_LEAST_LIKELIHOOD)
    return float(np.mean((expected - taken) ** 2) / taken.mean() ** 2 - np.log(likelihoods).mean())


def main() -> None:
    played = {game: played_samples(game) for game in games()}

    def error(chain: Chain) -> float:
        return sum(error_in(game, samples, chain) for game, samples in played.items())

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
        (expected, risks), (taken, overran) = figures(game, samples, best), outcomes(samples)
        print(
            f"{game.name} ({game.length}): {expected.mean():.2f} guesses expected and "
            f"{taken.mean():.2f} taken; {risks.mean():.1%} overruns expected and "
            f"{overran.mean():.1%} seen"
        )


if __name__ == "__main__":
    main()
