"""Values guesses by searching the whole position ahead, within a budget of work.

`IterativeBroadening` does the searching. This module decides whether a position is small enough,
sets the budget, and shares it out: first to find the best everyday word, then the best guess of
all, and then to value the runners-up for a table of advice.

A word's *tier* says how fit it is to suggest. From the lowest, the tiers are coarse, rare and
everyday, so "at least coarse" admits every guess. The *pool* is the list of guesses that may be
played here, and the search knows a guess by its index in it. Where the search takes a mask or a
preference, None admits the whole pool.

A guess's *figures* are its expected guesses and chance of winning. Secrets may have *weights*,
which say how likely each is. A result is *settled* if the best guess of all is proved to be so.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from unriddle.evaluate.broadening import IterativeBroadening
from unriddle.evaluate.effort import MAX_COMPARED_GUESSES, THOROUGH_GUESSES, Effort
from unriddle.evaluate.estimate import quick_estimates
from unriddle.evaluate.method import Comparison, Method, merge_with_estimates
from unriddle.kernels.exact import Problem
from unriddle.model import Board, Forecast, Position
from unriddle.search.parts import CandidateSample
from unriddle.search.word_tiers import WordTier, commonness, has_tiers, tiers_of_codes

# The usual budgets, in steps of the native search, which are the same on every machine.
_WORK = 30_000_000
_WEIGHTED_WORK = 18_000_000  # Where secrets have weights, each unit takes longer.
_OPENING_WORK = 220_000_000  # The first guess gets more, since every game has it.

# The largest positions that are searched, in pairs of a guess and a secret that still fits.
_MAX_PAIRS = 40_000_000
# With weights, a search of more plays no better than the quick estimate does.
_MAX_WEIGHTED_PAIRS = 8_000_000
# With a user's clue function, this takes about a second to score.
_MAX_SLOW_RULE_PAIRS = 1_100_000
# The most memory for the search's table, which has the clue of each pair.
_MAX_TABLE_BYTES = 1_500_000_000
# Up to this many pairs, playing the greedy strategies out takes only a moment.
_MAX_ROLLOUT_PAIRS = 2_000_000


def is_opening(board: Board) -> bool:
    """Return whether this is the position with which every game starts.

    A user may also narrow the secrets by known letters, without giving moves. That board is no
    opening, since only one game passes through it. Only such a game has `Game.fallback_secrets`.
    """
    return not board.moves and board.game.fallback_secrets is None


class LookingAhead(Method):
    """Searches the whole position, ever more widely, until it has a proof or its budget ends."""

    name = "search"
    skips_runners_up = True

    def __init__(self, board: Board, effort: Effort) -> None:
        self.board = board
        if is_opening(board):
            usual_work = _OPENING_WORK
        elif board.listing.weights is None:
            usual_work = _WORK
        else:
            usual_work = _WEIGHTED_WORK
        self.budget = int(effort.work * usual_work)

    @staticmethod
    def suits(board: Board, effort: Effort) -> bool:
        """Return whether the search stays within its budget, and does better than an estimate."""
        game = board.game
        # A game may have a search of its own that plays better here, as a large Mastermind does.
        problem = None if game.prefers_own_search(board.moves) else Problem.from_board(board)
        # `from_board` also gives None if the secrets or the guesses are too many.
        if problem is None or problem.table_bytes > _MAX_TABLE_BYTES:
            return False
        max_pairs = _MAX_PAIRS
        if game.rule.scoring_cost > 1:
            max_pairs = _MAX_SLOW_RULE_PAIRS
        elif problem.secrets.weights is not None:
            worth_more = is_opening(board) or board.guesses_left == 2 or effort.searches_parts
            max_pairs = _MAX_PAIRS if worth_more else _MAX_WEIGHTED_PAIRS
        elif is_opening(board):
            max_pairs = int(_MAX_PAIRS * max(1, effort.work))
        return problem.cell_count <= max_pairs

    def compare(self, *, with_runners_up: bool) -> Comparison:
        """Return the best guess of each tier, the others that were valued, and any runners-up."""
        search = IterativeBroadening(self.board)
        everyday_is_proved, settled = self._find_best_guesses(search)
        forecasts, provisional = search.forecasts(), frozenset[str]()
        if not everyday_is_proved:
            # A runner-up may yet turn out to be the best. So they get the same look whether or not
            # they are asked for, or else asking would change the advice.
            forecasts, provisional = self._add_runners_up(search, leading=1)
        elif with_runners_up:
            forecasts, provisional = self._add_runners_up(search, leading=THOROUGH_GUESSES)
        # Unproved figures are marked provisional, so that naming the guess searches it again. The
        # best of each tier has had its full search already.
        best_of_tiers = {search.text_of(search.best(self._at_least(tier))) for tier in self._tiers}
        unproved = {guess for guess, forecast in forecasts.items() if not forecast.exact}
        return Comparison(forecasts, provisional | (unproved - best_of_tiers), settled)

    def forecast(self, guess: str) -> Forecast:
        """Return the figures of any guess, from a search of its own with the whole budget."""
        search = IterativeBroadening(self.board, guess)
        index = search.problem.guess_index(guess)
        search.value_guesses([index], self.budget)
        return search.forecast(index)

    def best_forecast(self) -> Forecast:
        """Return the figures of the best guess that is found, whatever its tier."""
        search = IterativeBroadening(self.board)
        search.find_best(None, self.budget)
        return search.forecast(search.best(None))

    def _find_best_guesses(self, search: IterativeBroadening) -> tuple[bool, bool]:
        """Find the best everyday guess and the best of all, and return whether each is proved."""
        everyday = self._preference(WordTier.EVERYDAY)
        everyday_is_proved = search.find_best(everyday, self.budget, THOROUGH_GUESSES)
        if not everyday_is_proved and search.problem.cell_count <= _MAX_ROLLOUT_PAIRS:
            search.roll_out_one_step_strategies()
        if not has_tiers(self.board.game):
            return everyday_is_proved, everyday_is_proved
        settled = search.find_best(self._preference(WordTier.COARSE), self.budget // 2)
        if self._pool_tiers[search.best(None)] == WordTier.COARSE:
            # That word is not to be suggested, so the best of the others is needed too.
            search.find_best(self._preference(WordTier.RARE), self.budget // 2)
        return everyday_is_proved, settled

    def _add_runners_up(
        self, search: IterativeBroadening, leading: int
    ) -> tuple[dict[str, Forecast], frozenset[str]]:
        """Return the figures of a table of guesses, and the guesses whose figures are rough.

        The best everyday guesses are searched, and the others get the quick estimate. Any that
        the estimate puts among the best `leading` is searched too.
        """
        board, everyday = self.board, self._at_least(WordTier.EVERYDAY)
        promising = search.promising(self._preference(WordTier.EVERYDAY), MAX_COMPARED_GUESSES)
        leaders = list(dict.fromkeys([*search.ranked(everyday), *promising]))[:THOROUGH_GUESSES]
        budget = 0  # Even this allows each guess the narrowest search.
        # `leading` is above 1 only if the caller asked for runners-up.
        if leading > 1 or is_opening(board):
            # They get what finding the best left over, and a little more.
            left_over = max(0, self.budget - search.work)
            extra = self.budget // 2 if is_opening(board) else self.budget // 4
            budget = min(left_over + extra, self.budget // 2)
        search.value_guesses(leaders, budget)

        def search_guess(guess: str) -> Forecast:
            index = search.problem.guess_index(guess)
            search.value_guesses([index], budget // THOROUGH_GUESSES)
            return search.forecast(index)

        searched = search.forecasts(everyday)
        guesses = list(dict.fromkeys([*searched, *map(search.text_of, promising)]))
        quick = quick_estimates(CandidateSample.at(board), guesses)
        forecasts, provisional = merge_with_estimates(searched, quick, search_guess, leading)
        return forecasts | search.forecasts(), provisional

    @property
    def _tiers(self) -> list[WordTier]:
        return list(WordTier) if has_tiers(self.board.game) else [WordTier.EVERYDAY]

    def _at_least(self, tier: WordTier) -> NDArray[np.bool_]:
        """Return a mask of the guesses in the pool whose tier is at least this one."""
        return self._pool_tiers >= tier

    def _preference(self, tier: WordTier) -> NDArray[np.uint32] | None:
        """Return 0 for each guess below this tier, and for the others a number that breaks ties.

        Return None if the game has no preference among its guesses.
        """
        if not has_tiers(self.board.game) and self.board.listing.weights is None:
            return None
        # Commonness is at least 1, and is higher for a likelier secret.
        return self._pool_commonness * self._at_least(tier)

    @cached_property
    def _pool(self) -> NDArray[np.uint8]:
        pool = self.board.guess_pool.to_listing()
        assert pool is not None
        return pool.codes

    @cached_property
    def _pool_tiers(self) -> NDArray[np.uint8]:
        return tiers_of_codes(Position.of(self.board), self._pool)

    @cached_property
    def _pool_commonness(self) -> NDArray[np.uint32]:
        return commonness(self.board.game, self._pool)
