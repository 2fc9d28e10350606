"""Values guesses on several boards, as in Quordle, by Monte Carlo rollouts.

A *deal* is one imagined secret for each open board. A *playout* plays a guess against a deal, and
then follows a quick heuristic until every board is won. A guess's figures are the means over many
deals. Three things keep the noise down:

- Every guess meets the same deals (common random numbers).
- Each board's secrets are drawn at even steps through their weight (stratified sampling).
- The boards that a playout won by luck are added back to its length (a control variate).

A short first round picks the best of some shortlisted guesses, and a longer final values them. A
*probe* is a guess that can win no board, and is played for its clues.

A board's *candidates* are the secrets that fit its clues, and their *weights* say how likely each
is. A playout's *luck* is the boards that its guesses won, less those that they were expected to
win. It averages zero, so adding it leaves the mean length as it is.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from unriddle.evaluate.effort import MAX_COMPARED_GUESSES, THOROUGH_GUESSES
from unriddle.evaluate.method import Comparison, Method, merge_with_estimates
from unriddle.kernels.boards import Indices
from unriddle.model import Codes, Forecast
from unriddle.model.space import has_no_repeats
from unriddle.search.boards.context import HEURISTIC_COEFFICIENTS, MultiBoardContext
from unriddle.search.boards.opener import promising_openers
from unriddle.util.seeded_random import random_permutation, stable_hash

# How many guesses enter the first round, and how many of those places are kept for probes.
_FIRST_ROUND_GUESSES, _FIRST_ROUND_PROBES = 24, 3
# The most deals in each round, and the fewest in the final.
_FIRST_ROUND_DEALS, _FINAL_DEALS = 300, 1500
_MIN_FINAL_DEALS = 8
# The budget of each round, in steps of the native code, which are the same on every machine.
_FIRST_ROUND_WORK, _FINAL_WORK = 1_700_000, 3_400_000
# The budget for one first guess, whose playouts are the longest.
_OPENER_WORK = 10_000_000
_UNLIMITED_WORK = 1 << 60
# The most shortlisted guesses that a playout may use, beside the boards' own candidates.
_PLAYOUT_PROBES = 12
# What a lost game costs in the first round, in extra guesses.
_LOSS_PENALTY = 4
# A board's draws are all shifted by one of this many fractions of a step.
_OFFSETS = 997


class Playouts(Method):
    """Estimates each guess's figures from simulated games."""

    name = "playouts"

    def __init__(self, context: MultiBoardContext) -> None:
        self.context = context

    def compare(self, *, with_runners_up: bool) -> Comparison:
        """Return the promising guesses. The best get the final's figures, and others rough ones."""
        context, position = self.context, self.context.position
        # A certain win must be played some time, and it tells most if that is now. So all certain
        # wins are equally good, and no other guess is better.
        if certain := list(position.certain_guesses.values()):
            return Comparison(dict.fromkeys(certain, self.forecast(certain[0])), settled=True)
        if position.moves:
            codes, costs = self._first_round()
            finalist_count = THOROUGH_GUESSES
        else:
            # Openers differ by less than playouts can tell, so a formula has the last word.
            codes, costs = promising_openers(context)
            finalist_count = 1
        best = costs.round(6).argsort(kind="stable")[:MAX_COMPARED_GUESSES]
        guesses = list(map(context.game.alphabet.decode, codes[best]))
        # These costs only rank the guesses. `merge_with_estimates` shifts them to the scale of the
        # final's figures, and supplies the chance of winning.
        quick = {
            guess: Forecast(cost, win_chance=1, exact=False)
            for guess, cost in zip(guesses, costs[best].tolist(), strict=True)
        }
        final_figures = self._final_round(codes[best[:finalist_count]])
        thorough = dict(zip(guesses[:finalist_count], final_figures, strict=True))
        forecasts, provisional = merge_with_estimates(thorough, quick, self.forecast)
        return Comparison(forecasts, provisional)

    def forecast(self, guess: str) -> Forecast:
        return self._final_round(self.context.game.alphabet.encode(guess)[None])[0]

    def _first_round(self) -> tuple[Codes, NDArray[np.float64]]:
        """Return the guesses that look best, and the mean cost of each in a few playouts."""
        context, shortlist = self.context, self.context.shortlist
        # Near the limit, the shortlist's order undervalues probes, so the best few always enter.
        probes = np.flatnonzero(context.candidates.find(shortlist) < 0)[:_FIRST_ROUND_PROBES]
        leaders = np.arange(min(len(shortlist), _FIRST_ROUND_GUESSES - len(probes)))
        guesses = shortlist[np.union1d(leaders, probes)]
        # The word in each seed only gives that round draws of its own.
        deals = _draw_deals(context, _FIRST_ROUND_DEALS, stable_hash(context.position.seed, "heat"))
        turns, lost = self._play_out(guesses, deals, _FIRST_ROUND_WORK)
        return guesses, (turns + _LOSS_PENALTY * lost).mean(axis=0)

    def _final_round(self, guesses: Codes) -> list[Forecast]:
        """Return the figures of each guess, from playouts of all the final's deals."""
        turns, lost = self._play_out(guesses, self._final_deals, _UNLIMITED_WORK)
        # `hopeless` means that too few guesses are left to win every board.
        chances = np.zeros(len(guesses)) if self.context.hopeless else 1 - lost.mean(axis=0)
        # Further digits would be noise.
        return [
            Forecast.of(round(mean, 4), round(chance, 2), exact=False)
            for mean, chance in zip(turns.mean(axis=0).tolist(), chances.tolist(), strict=True)
        ]

    @cached_property
    def _final_deals(self) -> Indices:
        """As many deals as the work allows. Every guess meets the same, whoever asks about it."""
        context, seed = self.context, self.context.position.seed
        deals = _draw_deals(context, _FINAL_DEALS, stable_hash(seed, "final"))
        # A trial with one guess shows how many deals each guess can afford.
        work_per_guess = _FINAL_WORK // THOROUGH_GUESSES if context.position.moves else _OPENER_WORK
        turns, _ = self._play_out(context.shortlist[:1], deals, work_per_guess)
        affordable = len(turns)
        if affordable == len(deals):
            return deals
        # They are drawn again, so that the smaller number is still spread evenly.
        return _draw_deals(context, max(affordable, _MIN_FINAL_DEALS), stable_hash(seed, "few"))

    def _play_out(
        self, guesses: Codes, deals: Indices, work: int
    ) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        """Return each playout's length, corrected for luck, and whether it passed the limit.

        Both are indexed by [deal, guess], and cover only as many deals as the work allows.
        """
        context = self.context
        # Later turns may also play a few guesses that are spread evenly over the shortlist.
        stride = len(context.shortlist) // _PLAYOUT_PROBES + 1
        probes = context.shortlist[::stride]
        turns, luck = context.open_boards.play_out(
            guesses, probes, deals, HEURISTIC_COEFFICIENTS, work
        )
        left = context.guesses_left  # This is None if there is no limit, or it cannot be met.
        if left is None:
            return turns + luck, np.zeros(turns.shape, bool)
        # A lost game counts as one guess more than the limit.
        return np.minimum(turns, left + 1) + luck, turns > left


def _draw_deals(context: MultiBoardContext, count: int, seed: int) -> Indices:
    """Return up to `count` deals, as indices into each board's candidates, by [deal, board].

    Each board's secrets come at even steps through its weight, in a random order of their own. This
    is Latin hypercube sampling.
    """
    boards = context.open_boards
    index_columns, secret_columns = [], []
    for board, listing_index in enumerate(context.listing_of_board):
        candidates = boards.candidate_lists[listing_index]
        cumulative_weights = boards.weights[candidates].cumsum()
        offset = (stable_hash(seed, board) % _OFFSETS + 0.5) / _OFFSETS
        steps = random_permutation(count, seed + board) + offset
        indices = cumulative_weights.searchsorted(steps * (cumulative_weights[-1] / count))
        index_columns.append(indices)
        secret_columns.append(candidates[indices])
    deals = np.stack(index_columns, axis=1).astype(np.int32)
    # No real game has one secret on two boards. But where three deals in four or more repeat a
    # secret, such deals are the best guide that there is.
    possible = has_no_repeats(np.stack(secret_columns, axis=1))
    return deals[possible] if 4 * possible.sum() > count else deals
