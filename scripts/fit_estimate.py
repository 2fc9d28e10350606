"""Fits the constants of the quick estimate: `python scripts/fit_estimate.py` prints a `Curve`.

It splits seeded positions by good and by random guesses, searches each part, and minimises the
squared errors of each guess's figures, and of their difference.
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


class Example(NamedTuple):
    """One guess's parts, with what a search found for each."""

    game: str
    parts: Parts
    pace: Pace
    left: int | None
    further: Floats
    lost: Floats

    def errors(self, curve: Curve) -> tuple[float, float]:
        """Return the errors of the estimate, in guesses and in the chance of winning."""
        further, lost = estimate_parts(self.parts, self.pace, self.left, curve)
        chance = np.where(self.parts.chance < LARGEST_SHARE, self.parts.chance, 0)
        return chance @ (further - self.further), chance @ (lost - self.lost)


def examples(name: str, options: dict[str, Any], count: int) -> Iterator[Example]:
    """Yield, for each position of some random games, the guess played and then a good one."""
    game, draw = unriddle.game(name, **options), random.Random(f"fit {name} {options}")
    secrets, quickly = list(game.secrets), Effort(search_up_to=0, in_bulk=True)
    for number in range(count):
        board, secret = Board(game), draw.choice(secrets)
        while len(board.listing) > DEFAULT_EXACT_UP_TO and board.guesses_left not in (0, 1, 2):
            played = draw.choice(list(board.listing if draw.random() < 0.4 else board.guess_pool))
            # The opening is the same in every game, and the dearest to search.
            if board.moves or number < 4:
                good = evaluate(Position.of(board), effort=quickly).ranked[0]
                yield from (example(board, guess, good) for guess in (played, good))
            board = board.after_guess(played, secret)


def example(board: Board, guess: str, good: str) -> Example:
    game, evidence = board.game, CandidateSample.at(board)
    pace = Pace.of(game, Parts.of(evidence, game.alphabet.encode(good)[None]))
    parts, left = (
        Parts.of(evidence, game.alphabet.encode(guess)[None]),
        guesses_after_next(board.guesses_left),
    )
    further, lost = estimate_parts(parts, pace, left)
    for at in np.flatnonzero((parts.size > 2) & (parts.chance < LARGEST_SHARE)):
        part = board.after(guess, game.rule.decode_clue(int(parts.clue[at])))
        effort = Effort(12 * parts.chance[at], searches_parts=True)
        best = best_play(part, effort)
        further[at], lost[at] = best.expected_guesses, 1 - best.win_chance
    return Example(repr(game), parts, pace, left, further, lost)


def fitted(found: list[Example]) -> Curve:
    """Return the curve with the least squared error, by damped Gauss-Newton steps."""

    def errors(constants: Floats) -> Floats:
        guesses, chances = np.array([each.errors(Curve(*constants)) for each in found]).T
        return np.concatenate([guesses, guesses[::2] - guesses[1::2], 2 * chances])

    constants, nudge = np.array(CURVE), 1e-5
    for _ in range(12):
        now = errors(constants)
        slopes = np.array([errors(constants + nudge * unit) - now for unit in np.eye(len(CURVE))])
        slopes /= nudge
        damped = slopes @ slopes.T + 0.02 * np.eye(len(CURVE))
        constants -= 0.5 * np.linalg.solve(damped, slopes @ now)
    return Curve(*constants.round(3).tolist())


if __name__ == "__main__":
    found = [each for row in GAMES for each in examples(*row)]
    curve = fitted(found)
    for game in dict.fromkeys(each.game for each in found):
        errors = np.array([each.errors(curve) for each in found if each.game == game])[:, 0]
        print(f"{game}: bias {errors.mean():+.3f}, worst {abs(errors).max():.3f} of {len(errors)}")
    print(curve)
