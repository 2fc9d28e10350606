"""Values guesses in a game whose clues are a matter of chance, such as Fibble.

Each clue that a guess may be shown leaves a *part*: the secrets that can lead to it, reweighted by
their chances of doing so. The likeliest secret of a part is taken to be guessed next, and
`chance_estimate` says how long the game goes on if that one is wrong.

No estimate is needed for a part of one or two secrets, because a guess that does not win rules
itself out, whatever its clue. Nor is one needed if the limit allows nothing after that next guess.
Figures that rest on no estimate are exact.

A *candidate* is a secret that fits the clues so far, and the *pool* has the guesses to choose from.
"""

import numpy as np
from numpy.typing import NDArray

from unriddle.evaluate.chance_estimate import after_miss, pace_of
from unriddle.evaluate.effort import MAX_COMPARED_GUESSES
from unriddle.evaluate.method import Comparison, Method
from unriddle.kernels.chance import Floats, prospects
from unriddle.model import Board, Codes, Forecast, Listing, Position
from unriddle.search.by_chance import promising_guesses
from unriddle.search.word_tiers import WordTier, commonness, tiers_of_codes, tiers_of_guesses
from unriddle.util.limits import MAX_LISTED

# What follows a miss at the very best: one more guess, which wins.
_LUCKIEST = np.array([[1.0, 0.0], [1.0, 0.0]])
# The floating-point error that a comparison forgives.
_TOLERANCE = 1e-9
# How many rare words are kept beside the everyday ones.
_MAX_RARE_WORDS = 10
# With more candidates than this, one of them is seldom proved best.
_FEW_CANDIDATES = 8


class WeighingChances(Method):
    """Averages over every clue that may be shown. At least two guesses must be left."""

    name = "estimate"
    skips_runners_up = True

    def __init__(self, board: Board) -> None:
        self.board = board
        self.candidates = board.listing

    def compare(self, *, with_runners_up: bool) -> Comparison:
        """Return the best of the promising guesses, with their figures."""
        if not with_runners_up and len(self.candidates) <= _FEW_CANDIDATES:
            # If a candidate is proved best and is fit to suggest, no other guess need be found.
            comparison = self._compare(self.candidates, 1)
            best = min(comparison.forecasts, key=lambda guess: comparison.forecasts[guess].sort_key)
            tier = tiers_of_guesses(Position.of(self.board), [best])[best]
            if comparison.settled and tier == WordTier.EVERYDAY:
                return comparison
        count = MAX_COMPARED_GUESSES if with_runners_up else 1
        return self._compare(promising_guesses(self.board), count)

    def _compare(self, guesses: Listing, count: int) -> Comparison:
        """Return the `count` best everyday words among these guesses, and a few rare ones."""
        expected, chances, exact = self._figures(guesses.codes)
        # Of equally good guesses, prefer one that can win, and then the commoner word.
        cannot_win = self.candidates.find(guesses.codes) < 0
        rarity = ~commonness(self.board.game, guesses.codes)
        order = np.lexsort((rarity, cannot_win, expected, -chances))  # The last key comes first.
        is_everyday = tiers_of_codes(Position.of(self.board), guesses.codes) == WordTier.EVERYDAY
        everyday = order[is_everyday[order]][:count]
        others = order[~is_everyday[order]][:_MAX_RARE_WORDS]
        forecasts = {
            guesses[index]: Forecast.of(expected[index], chances[index], exact[index])
            for index in (*everyday, *others)
        }
        best = Forecast.of(expected[order[0]], chances[order[0]], exact[order[0]])
        return Comparison(forecasts, settled=self._is_unbeatable(best, guesses))

    def forecast(self, guess: str) -> Forecast:
        expected, chances, exact = self._figures(self.board.game.alphabet.encode(guess)[None])
        return Forecast.of(expected[0], chances[0], exact[0])

    def _figures(self, guesses: Codes) -> tuple[Floats, Floats, NDArray[np.bool_]]:
        """Return each guess's expected guesses and chance of winning, and if they are exact."""
        game, left = self.board.game, self.board.guesses_left
        # A game that is past its limit goes on without one, but cannot be won.
        table = after_miss(pace_of(game), left - 2 if left else None)
        safe_size = left - 1 if left else MAX_LISTED
        secrets = self.candidates
        further, lost, unclear = prospects(
            game.rule, guesses, secrets.codes, secrets.weights, table, safe_size
        )
        exact = (unclear == 0) | (left == 2)
        chances = np.zeros(len(guesses)) if left == 0 else np.clip(1 - lost, 0, 1)
        # Estimates lose the digits that would be noise, and exact figures those of rounding.
        chances = np.where(exact, chances.round(10), chances.round(3))
        return (1 + further).round(10), chances, exact

    def _is_unbeatable(self, best: Forecast, guesses: Listing) -> bool:
        """Return whether it is proved that no guess of the pool does better than `best`."""
        if not best.exact:
            return False
        board, secrets = self.board, self.candidates
        tried_every_guess = len(guesses) == board.guess_pool.count().size
        if board.guesses_left == 2 and tried_every_guess:
            return True
        if best.win_chance < 1 and board.guesses_left:
            return False
        # A guess that is no candidate cannot win, so it takes at least two.
        tried_every_candidate = bool((guesses.find(secrets.codes) >= 0).all())
        if not (tried_every_guess or (tried_every_candidate and best.expected_guesses <= 2)):
            return False
        bounds = prospects(
            board.game.rule, guesses.codes, secrets.codes, secrets.weights, _LUCKIEST, MAX_LISTED
        )
        return bool(best.expected_guesses <= 1 + bounds.further.min() + _TOLERANCE)
