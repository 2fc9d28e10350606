"""Values guesses against the adversary, by the length of the shortest win that each begins.

The adversary gives each guess the clue that leaves the most secrets, so nothing is left to chance.
A guess's figures are therefore those of one *line*, which is a list of guesses that ends with the
win. Its expected guesses are the line's length, and its chance of winning is 1 or 0.

A line is found in three steps, each with a budget of work:

1. Play greedily with familiar words, and look for shorter lines among those.
2. Look for shorter lines among all the guesses, until it is proved that there is none.
3. Look for an equally short line of more familiar words.

A *coarse* word is vulgar or demeaning. A line has one only where no other guess will do, as when it
is the secret. Proofs cover coarse words all the same, so a line that one could shorten is not
called shortest.
"""

from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.evaluate.effort import THOROUGH_GUESSES, Effort
from unriddle.evaluate.method import Comparison, Method
from unriddle.model import Board, CodeSpace, Forecast, Listing
from unriddle.search.coverage import lists_every_guess
from unriddle.search.shortest_win import Budget, LineSearch, Undecided
from unriddle.search.word_tiers import WordTier, has_tiers
from unriddle.util.cache import Cache, sized_cache

# The usual work for finding and proving a line, in pairs of a guess and a secret scored.
_WORK = 1_000_000_000
# The shares of it for a caller in a hurry, and for each runner-up in a table of advice.
_QUICK_SHARE = 0.25
_RUNNER_UP_SHARE = 0.012
# The further shares for proving a lower bound, and for each try at more familiar words.
_LOWER_BOUND_SHARE = 0.2
_FAMILIAR_SHARE = 0.2
# An everyday word that is also one of the adversary's secrets ranks above every `WordTier`.
_FAMILIAR = WordTier.EVERYDAY + 1


class Line(NamedTuple):
    """A way to win from a board, and how short any such way can be."""

    guesses: tuple[str, ...]
    # It is proved that no line of listed guesses has fewer than this.
    lower_bound: int


class LineForecast(Forecast):
    """A guess's figures, with the line that they come from."""

    # The guess, and then the rest of the shortest win that was found.
    line: tuple[str, ...]
    # It is proved that no line of listed guesses from the same board is shorter than this, whatever
    # its first guess.
    lower_bound: int


# A line is so small that the cache's own charge for each entry covers it.
_line_cache: Cache[Line] = sized_cache(4_000_000, lambda _: 0)


class ShortestWin(Method):
    """Gives each guess the length of the shortest win that was found to begin with it."""

    name = "shortest win"
    skips_runners_up = True
    allows_for_unlisted = True

    def __init__(self, board: Board, effort: Effort) -> None:
        self._board = board
        self._work = _WORK * effort.work * (_QUICK_SHARE if effort.is_quick else 1)

    def compare(self, *, with_runners_up: bool) -> Comparison:
        """Return the first guess of the best line and, as runners-up, those that leave fewest."""
        best = self._best_line
        forecasts = {best.guesses[0]: self.forecast(best.guesses[0])}
        # Unless the line is proved shortest, a runner-up may beat it. The best guess must not
        # depend on whether the runners-up were asked for.
        if with_runners_up or len(best.guesses) > best.lower_bound:
            share = self._work * _RUNNER_UP_SHARE
            for guess in _LineFinder(self._board, self._work).best_first_guesses(THOROUGH_GUESSES):
                if guess not in forecasts:
                    forecasts[guess] = self._forecast_within(guess, share)
        shortest = min(len(forecast.line) for forecast in forecasts.values())
        # Only a secret wins at once, and those are all listed. So two guesses cannot be beaten.
        covers_every_guess = lists_every_guess(self._board.game) or shortest <= 2
        return Comparison(
            dict(forecasts),
            provisional=frozenset(guess for guess in forecasts if not forecasts[guess].exact),
            settled=shortest == best.lower_bound and covers_every_guess,
        )

    def forecast(self, guess: str) -> LineForecast:
        """Return the figures of the shortest line that is found to begin with any guess."""
        best = self._best_line
        if guess == best.guesses[0]:
            return self._figures(best)
        return self._forecast_within(guess, self._work)

    @cached_property
    def _best_line(self) -> Line:
        return _shortest_line(self._board, self._work, lower_bound=1)

    def _forecast_within(self, guess: str, work: float) -> LineForecast:
        """Return a guess's figures, from a search of the board after it with this much work."""
        board = self._board
        clue = board.adversary_clue(guess)
        if board.game.is_win(clue):
            return self._figures(Line((guess,), 1))
        # The board's own bound holds only for the guesses that its search tried.
        bound = self._best_line.lower_bound - 1 if guess in board.guess_pool else 1
        rest = _shortest_line(board.after(guess, clue), work, max(1, bound))
        return self._figures(Line((guess, *rest.guesses), 1 + rest.lower_bound))

    def _figures(self, line: Line) -> LineForecast:
        """Return the figures of a line, whose bound holds for the lines with its first guess."""
        length, left = len(line.guesses), self._board.guesses_left
        # A line of three has two guesses after the first, which no unlisted guess can shorten.
        covers_every_guess = lists_every_guess(self._board.game) or length <= 3
        forecast = LineForecast(
            expected_guesses=float(length),
            win_chance=float(left is None or length <= left),
            exact=length == line.lower_bound and covers_every_guess,
        )
        forecast.line, forecast.lower_bound = line.guesses, self._best_line.lower_bound
        return forecast


def _shortest_line(board: Board, work: float, lower_bound: int) -> Line:
    """Return the best line that this much work finds, given a bound that is already proved."""
    key = board.game.identity, board.moves, work, lower_bound
    return _line_cache(key, lambda: _LineFinder(board, work).find(lower_bound))


class _LineFinder:
    """Runs the searches of one board, each among the guesses that reach some tier."""

    def __init__(self, board: Board, work: float) -> None:
        self._board, self._work = board, work
        self._listing = _listed(board.guess_pool)
        secrets = self._listing.find(_listed(board.adversary_candidates).codes)
        self._tiers = self._tiers_of_pool()
        # A search prefers the earlier of two equally good guesses.
        order = np.argsort(-self._tiers, kind="stable")
        self._codes, self._ordered_tiers = self._listing.codes[order], self._tiers[order]
        self._secrets = np.flatnonzero(np.isin(order, secrets))
        # The tiers that some guess has, the most familiar first.
        self._levels = np.flatnonzero(np.bincount(self._tiers))[::-1].tolist()

    def best_first_guesses(self, count: int) -> list[str]:
        """Return the most familiar guesses that leave the fewest secrets."""
        budget = Budget(self._work * _FAMILIAR_SHARE)
        return self._search(self._levels[0], budget).best_first_guesses(count)

    def find(self, lower_bound: int) -> Line:
        """Return the best line that is found, and the greatest lower bound that is proved."""
        budget = Budget(self._work)
        familiar = everything = self._search(self._levels[0], budget)
        # Each line is shorter than the one before.
        lines = [familiar.greedy()]
        if len(self._levels) > 1:
            # The familiar words are few, so a line among them is the quickest to find.
            familiar.budget = Budget(min(budget.left, _WORK * _FAMILIAR_SHARE))
            _shorten(lines, familiar, lower_bound)
            budget.left -= familiar.budget.total - familiar.budget.left
            everything = self._search(self._levels[-1], budget)
        if _shorten(lines, everything, lower_bound):
            lower_bound = len(lines[-1])
        # If that was too hard, far shorter lines are much easier to rule out.
        everything.budget = Budget(self._work * _LOWER_BOUND_SHARE)
        with suppress(Undecided):
            while lower_bound < len(lines[-1]) - 1:
                if shorter := everything.within(lower_bound):
                    lines.append(shorter)
                else:
                    lower_bound += 1
        return Line(tuple(self._most_familiar(lines, familiar)), lower_bound)

    def _most_familiar(self, lines: list[list[str]], familiar: LineSearch) -> list[str]:
        """Return a line as short as the last of these, in the most familiar words that are found.

        If that needs a coarse word, the result is the shortest that was found without one.
        """
        for line in reversed(lines[1:]):
            tier = self._lowest_tier(line)
            for level in self._levels:
                if level <= tier:
                    break
                budget = Budget(self._work * _FAMILIAR_SHARE)
                search = familiar if level == self._levels[0] else self._search(level, budget)
                search.budget = budget
                with suppress(Undecided):
                    if found := search.within(len(line)):
                        return found
            if tier != WordTier.COARSE:
                return line
        return lines[0]

    def _search(self, level: int, budget: Budget) -> LineSearch:
        """Return a new search among the guesses of this tier or above."""
        pool = np.flatnonzero(self._ordered_tiers >= level)
        return LineSearch(self._board, self._codes, self._secrets, pool, budget)

    def _lowest_tier(self, line: list[str]) -> int:
        """Return the lowest tier among a line's guesses but the last, which is not a choice."""
        game = self._board.game
        indices = self._listing.find(game.alphabet.encode_all(line[:-1], game.length))
        return int(self._tiers[indices].min(initial=_FAMILIAR))

    def _tiers_of_pool(self) -> NDArray[np.int8]:
        """Return the `WordTier` of each guess in the listing, or `_FAMILIAR`."""
        game, codes = self._board.game, self._listing.codes
        tiers = np.full(len(codes), WordTier.EVERYDAY, np.int8)
        if not has_tiers(game):
            return tiers

        def among(words: CodeSpace) -> NDArray[np.bool_]:
            return _listed(words).find(codes) >= 0

        if game.preferred_probes:
            tiers[~among(game.preferred_probes)] = WordTier.RARE
        tiers[(tiers == WordTier.EVERYDAY) & among(game.host_secrets or game.secrets)] = _FAMILIAR
        if game.excluded_probes:
            tiers[among(game.excluded_probes)] = WordTier.COARSE
        return tiers


def _shorten(lines: list[list[str]], search: LineSearch, lower_bound: int) -> bool:
    """Append ever shorter lines, and return whether the search proved that it has none shorter."""
    try:
        while len(lines[-1]) > lower_bound:
            shorter = search.within(len(lines[-1]) - 1)
            if shorter is None:
                break
            lines.append(shorter)
    except Undecided:
        return False
    return True


def _listed(space: CodeSpace) -> Listing:
    """Return a set of codes as an array. Only a game that can be listed has an adversary."""
    listing = space.to_listing()
    assert listing is not None
    return listing
