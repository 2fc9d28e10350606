"""Values guesses in positions that are too large to search whole, by valuing each part.

A guess splits the candidates (the secrets that still fit) into *parts*, one for each clue that it
can earn. If two equally likely parts need 2 and 3 further guesses, the guess is expected to take
1 + (2 + 3) / 2. The chance of losing is averaged in the same way.

The methods here differ in how they value a part. `Estimating` mostly uses the formula of
`unriddle.evaluate.estimate`, and `SearchingParts` searches each part as a position of its own.
Both compare only a shortlist of promising guesses.

Some terms: a guess's *figures* are a `Forecast` of those two numbers. A secret's *weight* is how
likely it is, relative to the others. The *pace* is how many bits a good guess reveals here, which
the formula needs. A game's *own search* finds guesses where they are too many to list, as in a
large Mastermind. The *book* holds first guesses that were computed ahead of time.
"""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from unriddle.evaluate import book
from unriddle.evaluate.effort import MAX_COMPARED_GUESSES, THOROUGH_GUESSES, Effort
from unriddle.evaluate.estimate import (
    Floats,
    Pace,
    Parts,
    estimate_parts,
    forecasts_from,
    guesses_after_next,
)
from unriddle.evaluate.method import Comparison, Method, merge_with_estimates
from unriddle.evaluate.shared_table import shared_table
from unriddle.model import Board, Forecast, Position, Shortlist
from unriddle.search.parts import CandidateSample
from unriddle.search.screening import ScreeningLimits, screen_guesses
from unriddle.search.word_tiers import WordTier, tiers_of_guesses
from unriddle.util.cache import Cache, sized_cache

# Returns the figures of the best play in a part. The evaluator passes this in, since it imports
# this module.
PartEvaluator = Callable[[Board, Effort], Forecast]

# The most guesses, secrets and pairs of the two that are looked at to make a shortlist by entropy.
_USUAL_SCREENING = ScreeningLimits(guesses=40_000, secrets=3000, pairs=1_500_000)
_QUICK_SCREENING = ScreeningLimits(guesses=15_000, secrets=200, pairs=500_000)
_QUICK_SHORTLIST_SIZE = THOROUGH_GUESSES
# A game's own search has already ranked its guesses on a large sample, so few need another look.
_OWN_SEARCH_SHORTLIST_SIZE = 20
# How many rare words are valued thoroughly, if their estimates are among the best.
_MAX_RARE_WORDS = 2
# A part is too large for the formula if it has `_LARGE_SHARE` of the weight, and is `_LARGE_RATIO`
# times the largest part of the best guess. With `_ALWAYS_LARGE_SHARE`, it is too large in any case.
_LARGE_SHARE = 0.35
_LARGE_RATIO = 1.5
_ALWAYS_LARGE_SHARE = 0.9
# With this many candidates or fewer, a game's own search finds a follow-up guess for every part.
_MAX_CANDIDATES_TO_FOLLOW_UP = 1000
# The work that the parts of an opener share, as a multiple of the usual budget.
_OPENER_PARTS_WORK = 12


class _Baseline(NamedTuple):
    """The promising guesses of a position, and what they show about play there."""

    shortlist: Shortlist
    # The formula's figures for each of those guesses.
    estimates: dict[str, Forecast]
    pace: Pace
    # The share of the weight from which a part is too large to estimate from its size.
    large_share: float

    def nbytes(self) -> int:
        """Return roughly the memory that caching this costs."""
        return self.shortlist.nbytes() + 200 * len(self.estimates)


_baseline_cache: Cache[_Baseline] = sized_cache(32_000_000, _Baseline.nbytes)


class Estimating(Method):
    """Estimates most parts from their sizes, and evaluates the large ones as positions."""

    name = "estimate"

    def __init__(
        self, board: Board, effort: Effort, evaluate_part: PartEvaluator, threads: int
    ) -> None:
        self.board, self.effort, self.threads = board, effort, threads
        self.evaluate_part = evaluate_part

    def compare(self, *, with_runners_up: bool) -> Comparison:
        """Return the shortlisted guesses with their figures."""
        if self._uses_follow_ups:
            return self._compare_thoroughly()
        return Comparison(self.baseline.estimates, sample=self.baseline.shortlist.sample)

    def forecast(self, guess: str) -> Forecast:
        """Return the figures of any guess, as the mean over its parts."""
        if guess in self.baseline.estimates and not self._uses_follow_ups:
            return self.baseline.estimates[guess]
        if not len(self.candidates.codes):
            return _forecast_without_candidates(self.board)
        parts, further, lost = self._estimate_parts(guess)
        # With one or two guesses left, at most one follows this guess. The best play in each part
        # is then to try its likeliest secret, which the formula values exactly.
        if self.board.guesses_left not in (1, 2):
            self._refine(guess, parts, further, lost)
        return forecasts_from(parts, further, lost, self.board.guesses_left)[0]

    def _compare_thoroughly(self) -> Comparison:
        """Value the best few everyday guesses by `forecast`, and any that may beat them."""
        estimates = self.baseline.estimates
        tiers = tiers_of_guesses(Position.of(self.board), list(estimates))
        ranked = sorted(estimates, key=lambda guess: estimates[guess].sort_key)
        everyday = {
            guess: estimates[guess] for guess in ranked if tiers[guess] == WordTier.EVERYDAY
        }
        thorough = {guess: self.forecast(guess) for guess in list(everyday)[:THOROUGH_GUESSES]}
        forecasts, provisional = merge_with_estimates(thorough, everyday, self.forecast)
        rare = [guess for guess in ranked[:THOROUGH_GUESSES] if guess not in everyday]
        forecasts |= {guess: self.forecast(guess) for guess in rare[:_MAX_RARE_WORDS]}
        return Comparison(forecasts, provisional, sample=self.baseline.shortlist.sample)

    def _estimate_parts(self, guess: str) -> tuple[Parts, Floats, Floats]:
        """Return a guess's parts, and the formula's further guesses and chance of loss for each."""
        board = self.board
        parts = Parts.of(self.candidates, board.game.alphabet.encode(guess)[None])
        further, lost = estimate_parts(
            parts, self.baseline.pace, guesses_after_next(board.guesses_left)
        )
        return parts, further, lost

    def _refine(self, guess: str, parts: Parts, further: Floats, lost: Floats) -> None:
        """Overwrite the formula's figures in `further` and `lost` wherever better can be had."""
        large_share = _ALWAYS_LARGE_SHARE if parts.sampled else self.baseline.large_share
        # A part needs a search if it is not won, and has more than two secrets.
        for index in np.flatnonzero(parts.needs_search):
            if parts.chance[index] >= large_share:
                best = self.evaluate_part(self._board_after(guess, parts.clue[index]), self.effort)
                further[index], lost[index] = best.expected_guesses, 1 - best.win_chance
            elif self._uses_follow_ups:
                further[index], lost[index] = self._estimate_by_follow_up(guess, parts.clue[index])

    def _estimate_by_follow_up(self, guess: str, clue: np.uint64) -> tuple[float, float]:
        """Return a part's further guesses and chance of loss, by playing one good guess in it."""
        game, codes = self.board.game, self.candidates.codes
        secrets = codes[game.rule.score_many(game.alphabet.encode(guess), codes) == clue]
        follow_up = game.follow_up(secrets)
        assert follow_up is not None
        distinct_clues = set(game.rule.score_many(follow_up, secrets).tolist())
        if len(distinct_clues) == len(secrets):
            # It tells every secret apart, so each takes two guesses unless it wins at once.
            wins = 1 if game.rule.encode_clue(game.rule.win) in distinct_clues else 0
            return 2 - wins / len(secrets), 0
        # None takes the secrets to be equally likely. Two guesses have now been used: `guess` and
        # its follow-up.
        parts = Parts.among(game, secrets, None, follow_up[None])
        left = guesses_after_next(guesses_after_next(self.board.guesses_left))
        further, lost = estimate_parts(parts, Pace.of(game, parts), left)
        return 1 + float(parts.mean_by_guess(further)[0]), float(parts.mean_by_guess(lost)[0])

    def _board_after(self, guess: str, clue: np.uint64) -> Board:
        return self.board.after(guess, self.board.game.rule.decode_clue(int(clue)))

    @cached_property
    def _uses_follow_ups(self) -> bool:
        """Whether the game's own search is to supply a next guess for each part."""
        candidates, game = self.candidates, self.board.game
        if self.effort.is_quick or candidates.sampled or self.board.guesses_left in (1, 2):
            return False
        if not game.family.has_own_search or len(candidates.codes) > _MAX_CANDIDATES_TO_FOLLOW_UP:
            return False
        # A game that cannot find follow-ups gives None for any secrets, so one is enough to ask.
        return game.follow_up(candidates.codes[:1]) is not None

    @cached_property
    def candidates(self) -> CandidateSample:
        """Every candidate or, if they are too many, the sample that the shortlist was judged on."""
        return CandidateSample.at(self.board, self.baseline.shortlist.sample)

    @cached_property
    def baseline(self) -> _Baseline:
        """The position's shortlist and estimates, which are cached from one call to the next."""
        board, effort = self.board, self.effort
        key = board.game.identity, board.moves, effort.is_quick, effort.in_bulk, effort.uses_book
        return _baseline_cache(key, self._make_baseline)

    def _make_baseline(self) -> _Baseline:
        """Shortlist the promising guesses, and apply the formula to them all."""
        board, game = self.board, self.board.game
        found = self._find_shortlist()
        guesses = found.guesses
        candidates = CandidateSample.at(board, found.sample)
        shortlist = Shortlist(guesses, candidates.codes if candidates.sampled else None)
        if not len(candidates.codes):
            placeholders = dict.fromkeys(guesses, _forecast_without_candidates(board))
            pace = Pace(bits=1, bits_left=0, restricted=False)
            return _Baseline(shortlist, placeholders, pace, _ALWAYS_LARGE_SHARE)
        parts = Parts.of(candidates, game.alphabet.encode_all(guesses, game.length))
        pace = Pace.of(game, parts)
        further, lost = estimate_parts(parts, pace, guesses_after_next(board.guesses_left))
        estimates = forecasts_from(parts, further, lost, board.guesses_left)
        best = min(range(len(estimates)), key=lambda index: estimates[index].sort_key)
        largest_part = parts.chance[parts.guess == best].max()
        large_share = min(max(_LARGE_SHARE, _LARGE_RATIO * largest_part), _ALWAYS_LARGE_SHARE)
        return _Baseline(shortlist, dict(zip(guesses, estimates, strict=True)), pace, large_share)

    def _find_shortlist(self) -> Shortlist:
        """Return promising guesses from the book, a shared table, the game's search or entropy."""
        board, game, effort = self.board, self.board.game, self.effort
        count = _QUICK_SHORTLIST_SIZE if effort.is_quick else MAX_COMPARED_GUESSES
        if effort.uses_book and (openers := book.openers(board)):
            return Shortlist(openers[:count])
        # A caller with many positions of one game shares one table of all its clues among them.
        table = shared_table(game) if effort.in_bulk else None
        if table and (guess := table.promising_guess(board)):
            return Shortlist([guess])
        if game.family.has_own_search:
            count = min(count, _OWN_SEARCH_SHORTLIST_SIZE)
            return game.own_search(board.moves, count, self.threads)
        limits = _QUICK_SCREENING if effort.is_quick else _USUAL_SCREENING
        limits = limits._replace(pairs=int(limits.pairs * max(1, effort.work)))
        return Shortlist(screen_guesses(board, count, limits, self.threads))


class LastGuess(Estimating):
    """Values the last guess among more secrets than can be listed.

    A sample would nearly always miss the one secret that a guess wins, so the chance of winning is
    taken to be one over the number of candidates.
    """

    def compare(self, *, with_runners_up: bool) -> Comparison:
        """Return some sampled candidates or, if none was found, the shortlist."""
        guesses = self.candidates.likeliest(THOROUGH_GUESSES) or self.baseline.shortlist.guesses
        forecasts = {guess: self.forecast(guess) for guess in guesses}
        return Comparison(forecasts, sample=self.baseline.shortlist.sample)

    def forecast(self, guess: str) -> Forecast:
        """Return the figures of a last guess. A lost game counts as two guesses."""
        candidates = self.board.candidates
        wins = 1 if self.board.game.could_win(guess, candidates) else 0
        chance = wins / max(1, candidates.count().size)
        return Forecast(2 - chance, chance, exact=False)


class SearchingParts(Estimating):
    """Evaluates every part as a position. That takes a second or so, which an opener is worth."""

    name = "search of each part"

    def compare(self, *, with_runners_up: bool) -> Comparison:
        return self._compare_thoroughly()

    def forecast(self, guess: str) -> Forecast:
        """Return the figures of a guess, sharing the work among its parts by their chances."""
        board = self.board
        parts, further, lost = self._estimate_parts(guess)
        # At the opening, the parts of every guess get the same work, whoever asks.
        work = self.effort.work if board.moves else _OPENER_PARTS_WORK
        # With one or two guesses left, the formula is exact.
        if board.guesses_left not in (1, 2):
            for index in np.flatnonzero(parts.needs_search):
                effort = Effort(work * parts.chance[index], searches_parts=True)
                best = self.evaluate_part(self._board_after(guess, parts.clue[index]), effort)
                further[index], lost[index] = best.expected_guesses, 1 - best.win_chance
        return forecasts_from(parts, further, lost, board.guesses_left)[0]

    def best_forecast(self) -> Forecast:
        """Return the searched figures of the guess that has the best quick estimate."""
        estimates = self.baseline.estimates
        return self.forecast(min(estimates, key=lambda guess: estimates[guess].sort_key))


def _forecast_without_candidates(board: Board) -> Forecast:
    """Return placeholder figures for a game so large that no candidate was found to judge by."""
    expected_guesses = 2.0 if board.guesses_left == 1 else 1.0
    win_chance = 1.0 if board.guesses_left is None else 0.0
    return Forecast(expected_guesses, win_chance, exact=False)
