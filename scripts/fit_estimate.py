"""Fit the constants of the quick estimate: `python scripts/fit_estimate.py` prints a `Curve`.

A guess splits the possible secrets into parts, one for each clue. The quick estimate, in
`unriddle.evaluate.estimate`, is a formula for the further guesses that each part needs, and its
chance of being lost. This script splits seeded positions by good and by random guesses, and
searches each part for its true figures. It then minimises the squared errors of each guess's
figures, and of the difference between the two guesses.

benchmarks/calibration.py reports on other seeds, and on Spanish and 5x8 Mastermind, which are left
out here.
"""

import random
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

import unriddle
from unriddle.analysis.regret import DEFAULT_EXACT_UP_TO
from unriddle.evaluate import Effort, evaluate
from unriddle.evaluate.estimate import (
    CURVE,
    Curve,
    Floats,
    Pace,
    Parts,
    estimate_parts,
    guesses_after_next,
)
from unriddle.evaluate.evaluator import best_play
from unriddle.model import Board, Position
from unriddle.search.parts import CandidateSample

# Each game, its options, and how many times it is played.
GAMES: list[tuple[str, dict[str, Any], int]] = [
    ("wordle", {}, 200),
    ("wordle", {"mode": "hard"}, 50),
    ("wordle", {"language": "fr"}, 60),
    ("wordle", {"length": 4}, 40),
    ("wordle", {"length": 6}, 50),
    ("jotto", {}, 20),
    ("nerdle", {}, 50),
    ("nerdle", {"length": 7}, 30),
    ("mastermind", {"colors": 8}, 25),
    ("mastermind", {"colors": 8, "mode": "strict"}, 25),
    ("mastermind", {"length": 5, "colors": 7}, 20),
    ("mastermind", {"length": 5, "colors": 6, "max_guesses": 5}, 20),
    ("bulls-and-cows", {}, 20),
    ("wordle", {"max_guesses": 4}, 30),
    ("nerdle", {"max_guesses": 3}, 4),
    ("mastermind", {"colors": 9, "max_guesses": 5}, 20),
    ("mastermind", {"length": 5, "colors": 7, "max_guesses": 5}, 20),
]
# The evaluator never estimates a part with a larger share of the weight than this.
LARGEST_SHARE = 0.35
# The chance that a random guess is drawn from those that fit the clues.
CHANCE_OF_FITTING = 0.4
# The first turn is the same in every game and the slowest to search, so only this many count.
FIRST_TURNS = 4
# The work of searching all the parts of one guess, which they share by their chances.
SEARCH_WORK = 12

# An error in the chance of winning counts this many times as much as one in guesses.
CHANCE_ERROR_WEIGHT = 2
# The settings of the fit. Derivatives are measured by adding NUDGE to each constant.
STEPS = 12
STEP_SIZE = 0.5
DAMPING = 0.02
NUDGE = 1e-5


class Example(NamedTuple):
    """One guess's parts, with what a search found for each."""

    game: str
    parts: Parts
    pace: Pace
    # The guesses that are allowed after this one, or None if there is no limit.
    guesses_left: int | None
    # For each part: the further guesses that it needs, and its chance of being lost.
    further: Floats
    lost: Floats

    def errors(self, curve: Curve) -> tuple[float, float]:
        """Return the errors of the estimate, in guesses and in the chance of losing."""
        further, lost = estimate_parts(self.parts, self.pace, self.guesses_left, curve)
        chance = np.where(self.parts.chance < LARGEST_SHARE, self.parts.chance, 0)
        return chance @ (further - self.further), chance @ (lost - self.lost)


def examples(name: str, options: dict[str, Any], count: int) -> Iterator[Example]:
    """Yield, for each position of some random games, the guess played and then a good one."""
    game, rng = unriddle.game(name, **options), random.Random(f"fit {name} {options}")
    secrets, no_search = list(game.secrets), Effort(search_up_to=0, in_bulk=True)
    for number in range(count):
        board, secret = Board(game), rng.choice(secrets)
        while len(board.listing) > DEFAULT_EXACT_UP_TO and board.guesses_left not in (0, 1, 2):
            choices = board.listing if rng.random() < CHANCE_OF_FITTING else board.guess_pool
            played = rng.choice(list(choices))
            if board.moves or number < FIRST_TURNS:
                good = evaluate(Position.of(board), effort=no_search).ranked[0]
                yield from (searched_example(board, guess, good) for guess in (played, good))
            board = board.after_guess(played, secret)


def searched_example(board: Board, guess: str, good: str) -> Example:
    """Split a board by a guess, and search its parts. The guess `good` sets the pace."""
    game, candidates = board.game, CandidateSample.at(board)
    pace = Pace.of(game, Parts.of(candidates, game.alphabet.encode(good)[None]))
    parts = Parts.of(candidates, game.alphabet.encode(guess)[None])
    guesses_left = guesses_after_next(board.guesses_left)
    # Parts that are not searched keep their estimates.
    further, lost = estimate_parts(parts, pace, guesses_left)
    for index in np.flatnonzero((parts.size > 2) & (parts.chance < LARGEST_SHARE)):
        part = board.after(guess, game.rule.decode_clue(int(parts.clue[index])))
        effort = Effort(SEARCH_WORK * parts.chance[index], searches_parts=True)
        best = best_play(part, effort)
        further[index], lost[index] = best.expected_guesses, 1 - best.win_chance
    return Example(repr(game), parts, pace, guesses_left, further, lost)


def fit_curve(all_examples: list[Example]) -> Curve:
    """Return the curve with the least squared error, by damped Gauss-Newton steps."""

    def errors(constants: Floats) -> Floats:
        guesses, chances = np.array(
            [example.errors(Curve(*constants)) for example in all_examples]
        ).T
        # The examples come in pairs: a position's random guess, and then its good one.
        differences = guesses[::2] - guesses[1::2]
        return np.concatenate([guesses, differences, CHANCE_ERROR_WEIGHT * chances])

    constants = np.array(CURVE)
    for _ in range(STEPS):
        residuals = errors(constants)
        nudged = np.array([errors(constants + NUDGE * unit) for unit in np.eye(len(CURVE))])
        # It has a row for each constant, and a column for each error.
        jacobian = (nudged - residuals) / NUDGE
        damped = jacobian @ jacobian.T + DAMPING * np.eye(len(CURVE))
        constants -= STEP_SIZE * np.linalg.solve(damped, jacobian @ residuals)
    return Curve(*constants.round(3).tolist())


def main() -> None:
    """Fit the curve, and print each game's errors in guesses and then the curve itself."""
    all_examples = [example for row in GAMES for example in examples(*row)]
    curve = fit_curve(all_examples)
    for game in dict.fromkeys(example.game for example in all_examples):
        of_game = [example for example in all_examples if example.game == game]
        errors = np.array([example.errors(curve)[0] for example in of_game])
        print(f"{game}: bias {errors.mean():+.3f}, worst {abs(errors).max():.3f} of {len(errors)}")
    print(curve)


if __name__ == "__main__":
    main()
