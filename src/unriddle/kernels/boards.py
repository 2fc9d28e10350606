"""Wrap the C++ loops that compare guesses in a game with several boards, such as Quordle.

Each board has its own secret, and every guess is played on all the *open* boards, which are those
not yet won. A board's *candidates* are the secrets that fit its clues. A *deal* is one way to give
each board one of its candidates, and a *probe* is a guess that is no candidate.

`OpenBoards` has three ways to value a guess, from the cheapest to the most accurate: a formula that
looks one move ahead, simulated games, and an exact search. The source is in native/boards/.

A budget `work` stands in for time, but is the same on every machine. It counts roughly the
candidates scored in simulated games, and the deals that a guess is tried on in the exact search.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels import _boards
from unriddle.model import Codes, Rule

# The most candidates in all, and the most open boards, that the exact search can take.
MAX_SECRETS = _boards.MAX_SECRETS
MAX_BOARDS = _boards.MAX_BOARDS
# An array of indices.
Indices = NDArray[np.int32]


class CostCoefficients(NamedTuple):
    """The coefficients of the formula for a guess's cost.

    A board *misses* if, after this guess, its likeliest remaining candidate is not its secret.

        cost = 1 - expected wins + stall * P(every board is won or misses)
                 + miss * expected misses - bit * bits of information in the clues

    The fields are in the order that native/boards/guess_cost.hpp expects.
    """

    stall: float
    miss: float
    bit: float


class OpenBoards(NamedTuple):
    """The candidates of the open boards, in the form that the C++ code takes."""

    # Works out the clue for a guess and a secret.
    rule: Rule
    # The candidates of all the boards together, as rows of symbol numbers.
    secrets: Codes
    # How likely each of them is, relative to the others. Each weight is at least 1.
    weights: NDArray[np.float64]
    # The distinct lists of candidates. Each holds indices into `secrets`, the likeliest first.
    candidate_lists: list[Indices]
    # For each board, the index of its list. Boards with the same candidates share one.
    list_indices: Indices

    def guess_costs(self, guesses: Codes, coefficients: CostCoefficients) -> NDArray[np.float64]:
        """Return the cost of each guess, by the formula in `CostCoefficients`. Lower is better."""
        rule = self.rule.for_kernel(guesses, self.secrets)
        boards_per_list = np.bincount(self.list_indices).astype(np.int32)
        return _boards.guess_costs(
            rule,
            guesses,
            self.secrets,
            self.weights,
            self.candidate_lists,
            boards_per_list,
            coefficients,
        )

    def play_out(
        self,
        guesses: Codes,
        probes: Codes,
        deals: Indices,
        coefficients: CostCoefficients,
        work: int,
    ) -> tuple[NDArray[np.int32], NDArray[np.float64]]:
        """Simulate a game for each deal and first guess, and return its turns and its luck.

        `deals[deal, board]` is an index into that board's list. Later turns choose among the
        candidates and the `probes`, by the formula in `CostCoefficients`. A game's luck is the
        boards that its guesses won, less the number that they were expected to win. It averages
        zero, so it can be used to cancel noise in the turns.

        Both results have the shape (deals played, guesses). The first deal is always played, and
        the others while the budget `work` lasts.
        """
        every_guess = np.concatenate([guesses, probes, self.secrets])
        rule = self.rule.for_kernel(every_guess, self.secrets)
        boards = self.secrets, self.weights, self.candidate_lists, self.list_indices
        turns, luck = _boards.play_out(rule, guesses, probes, *boards, deals, coefficients, work)
        return turns.reshape(-1, len(guesses)), luck.reshape(-1, len(guesses))

    def solve_endgame(
        self,
        probes: Codes,
        deals: Codes,
        weights: NDArray[np.int64],
        asked: Indices,
        *,
        guesses_left: int,
        best_only: bool,
        work: int,
    ) -> NDArray[np.int64]:
        """Search exactly, and return how the best play after each guess in `asked` turns out.

        Here `deals[deal, board]` is an index into `secrets`, and `weights` has each deal's weight.
        `asked` holds indices into the secrets followed by the probes. `guesses_left` is the number
        of guesses that the game still allows.

        The result has a row for each guess asked: the weight of the deals that are lost, and the
        sum over the deals of weight times guesses. With `best_only`, a row is -1 unless its guess
        beats all those before it. There are no rows at all if the budget `work` runs out.
        """
        guesses = np.concatenate([self.secrets, probes])
        rule = self.rule.for_kernel(guesses, self.secrets)
        losses_and_totals = _boards.solve_endgame(
            rule, guesses, len(self.secrets), deals, weights, asked, guesses_left, best_only, work
        )
        return losses_and_totals.reshape(-1, 2)
