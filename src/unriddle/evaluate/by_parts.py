"""The methods for a position that is not searched whole. They split it, and value each part."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from unriddle.evaluate import book
from unriddle.evaluate.effort import CLOSE_ROWS, MOST_ROWS, Effort
from unriddle.evaluate.estimate import (
    Pace,
    Parts,
    Reals,
    after_the_guess,
    following,
    forecasts_from,
)
from unriddle.evaluate.method import Comparison, Method, with_quick_rows
from unriddle.evaluate.shared_table import shared_table
from unriddle.model import Board, Forecast, Position, Shortlist
from unriddle.search.parts import Evidence
from unriddle.search.probes import Welcome, welcome_of
from unriddle.search.screening import Screening, screened
from unriddle.util.cache import Memory, remembered

# Gives the figures of the best play in a part, for some effort.
PartValue = Callable[[Board, Effort], Forecast]

_USUAL_SCREEN = Screening(guesses=40_000, secrets=3000, pairs=1_500_000)
_QUICK_SCREEN = Screening(guesses=15_000, secrets=200, pairs=500_000)
_QUICK_ROWS = CLOSE_ROWS
# A game's own search has already ranked its guesses on a large sample, so few need another look.
_OWN_ROWS = 20
# A part is large if it has this much of the weight, and this many times a good guess's largest.
_LARGE_SHARE, _LARGE_RATIO, _ALWAYS_LARGE = 0.35, 1.5, 0.9
# With this many candidates or fewer, a game's own search finds a follow-up for every part.
_FOLLOWED_UP = 1000
# A multiple of the usual budget, which is shared among the parts that are searched.
_PARTS_WORK = 12


class _Yardstick(NamedTuple):
    """The promising guesses of a position, and what they show about play there."""

    shortlist: Shortlist
    quick: dict[str, Forecast]
    pace: Pace
    # The share of the weight from which a part is too large to estimate from its size.
    large: float

    def nbytes(self) -> int:
        return self.shortlist.nbytes() + 200 * len(self.quick)


_yardsticks: Memory[_Yardstick] = remembered(32_000_000, _Yardstick.nbytes)


class Counting(Method):
    """Exact figures without a search: at the last guess, or with at most two secrets."""

    name = "counting"

    def __init__(self, board: Board) -> None:
        self.evidence = Evidence.at(board)

    @staticmethod
    def suits(board: Board) -> bool:
        size, exact = board.candidates.count()
        last_guess = board.guesses_left == 1 and board.candidates.listed() is not None
        return last_guess or (exact and size <= 2)

    def compare(self, *, table: bool) -> Comparison:
        # No guess does better than the candidate that is likeliest to win at once.
        guesses = self.evidence.best_bets(MOST_ROWS)
        return Comparison({guess: self.forecast(guess) for guess in guesses}, settled=True)

    def forecast(self, guess: str) -> Forecast:
        board, weights = self.evidence.board, self.evidence.weights
        rule, secrets = board.game.rule, self.evidence.codes
        clues = rule.numbers(board.game.alphabet.encode(guess), secrets)
        won = clues == rule.number(rule.win)
        if board.guesses_left == 1:
            chance = np.average(won, weights=weights)
            return Forecast.of(2 - chance, chance, exact=True)
        turns = [1 if wins else 2 for wins in won.tolist()]
        heaviness = [1] * len(turns) if weights is None else weights.tolist()
        if turns == [2, 2] and clues[0] == clues[1] and not rule.one_class(board.candidates):
            turns[heaviness.index(min(heaviness))] = 3
        left = board.guesses_left
        in_time = sum(w for w, t in zip(heaviness, turns, strict=True) if left is None or t <= left)
        total = sum(weight * taken for weight, taken in zip(heaviness, turns, strict=True))
        return Forecast.of(total / sum(heaviness), in_time / sum(heaviness), exact=True)


class Estimating(Method):
    """Estimates most parts from their sizes, and evaluates the large ones as positions."""

    name = "estimate"

    def __init__(self, board: Board, effort: Effort, value: PartValue, threads: int) -> None:
        self.board, self.effort, self.value, self.threads = board, effort, value, threads

    def compare(self, *, table: bool) -> Comparison:
        quick, sample = self.yardstick.quick, self.yardstick.shortlist.sample
        if not self._follows_up:
            return Comparison(quick, sample=sample)
        return self._compared_closely()

    def forecast(self, guess: str) -> Forecast:
        if guess in self.yardstick.quick and not self._follows_up:
            return self.yardstick.quick[guess]
        if not len(self.evidence.codes):
            return _blind(self.board)
        return self._valued(guess)

    def _compared_closely(self) -> Comparison:
        """Give a close look to the best few everyday guesses, and to any that may beat them."""
        quick = self.yardstick.quick
        levels = welcome_of(Position.of(self.board), list(quick))
        ranked = sorted(quick, key=lambda guess: quick[guess].order)
        everyday = {guess: quick[guess] for guess in ranked if levels[guess] == Welcome.EVERYDAY}
        leaders = list(everyday)[:CLOSE_ROWS]
        close = {guess: self.forecast(guess) for guess in leaders}
        rows, provisional = with_quick_rows(close, everyday, self.forecast)
        rare = [guess for guess in ranked[:CLOSE_ROWS] if guess not in everyday][:2]
        rows |= {guess: self.forecast(guess) for guess in rare}
        return Comparison(rows, provisional, sample=self.yardstick.shortlist.sample)

    def _valued(self, guess: str) -> Forecast:
        board, code = self.board, self.board.game.alphabet.encode(guess)
        parts = Parts.of(self.evidence, code[None])
        further, lost = after_the_guess(parts, self.yardstick.pace, following(board.guesses_left))
        if board.guesses_left not in (1, 2):
            self._refine(guess, parts, further, lost)
        return forecasts_from(parts, further, lost, board.guesses_left)[0]

    def _refine(self, guess: str, parts: Parts, further: Reals, lost: Reals) -> None:
        """Replace the estimates of some parts with better ones."""
        large = _ALWAYS_LARGE if parts.sampled else self.yardstick.large
        for at in np.flatnonzero((parts.size > 2) & ~parts.won):
            if parts.chance[at] >= large:
                found = self.value(self._part(guess, parts.clue[at]), self.effort)
                further[at], lost[at] = found.expected_guesses, 1 - found.win_chance
            elif self._follows_up:
                further[at], lost[at] = self._followed_up(guess, parts.clue[at])

    def _followed_up(self, guess: str, clue: np.uint64) -> tuple[float, float]:
        """Return a part's further guesses and chance of loss, after one more guess in it."""
        game, codes = self.board.game, self.evidence.codes
        secrets = codes[game.rule.numbers(game.alphabet.encode(guess), codes) == clue]
        follow_up = game.follow_up(secrets)
        assert follow_up is not None
        clues = set(game.rule.numbers(follow_up, secrets).tolist())
        if len(clues) == len(secrets):
            return 2 - (game.rule.number(game.rule.win) in clues) / len(secrets), 0
        parts = Parts.among(game, secrets, None, follow_up[None])
        left = following(following(self.board.guesses_left))
        further, lost = after_the_guess(parts, Pace.of(game, parts), left)
        return 1 + float(parts.summed(further)[0]), float(parts.summed(lost)[0])

    def _part(self, guess: str, clue: np.uint64) -> Board:
        return self.board.after(guess, self.board.game.rule.numbered(int(clue)))

    @cached_property
    def _follows_up(self) -> bool:
        evidence, game = self.evidence, self.board.game
        if self.effort.is_quick or evidence.sampled or self.board.guesses_left in (1, 2):
            return False
        few = game.family.has_own_search and len(evidence.codes) <= _FOLLOWED_UP
        return few and game.follow_up(evidence.codes[:1]) is not None

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence.at(self.board, self.yardstick.shortlist.sample)

    @cached_property
    def yardstick(self) -> _Yardstick:
        board, effort = self.board, self.effort
        key = board.game.identity, board.moves, effort.is_quick, effort.in_bulk, effort.uses_book
        return _yardsticks(key, self._measure)

    def _measure(self) -> _Yardstick:
        board, game = self.board, self.board.game
        shortlist = self._shortlist()
        if board.candidates.listed() is not None:
            shortlist = Shortlist(shortlist.guesses)
        evidence = Evidence.at(board, shortlist.sample)
        if evidence.sampled:
            shortlist = Shortlist(shortlist.guesses, evidence.codes)
        if not len(evidence.codes):
            blind = dict.fromkeys(shortlist.guesses, _blind(board))
            return _Yardstick(shortlist, blind, Pace(1, 0, False), _ALWAYS_LARGE)
        parts = Parts.of(evidence, game.alphabet.encode_all(shortlist.guesses, game.length))
        pace = Pace.of(game, parts)
        figures = after_the_guess(parts, pace, following(board.guesses_left))
        quick = forecasts_from(parts, *figures, board.guesses_left)
        best = min(range(len(quick)), key=lambda at: quick[at].order)
        largest = parts.chance[parts.guess == best].max()
        large = min(max(_LARGE_SHARE, _LARGE_RATIO * largest), _ALWAYS_LARGE)
        return _Yardstick(shortlist, dict(zip(shortlist.guesses, quick, strict=True)), pace, large)

    def _shortlist(self) -> Shortlist:
        board, game, effort = self.board, self.board.game, self.effort
        count = _QUICK_ROWS if effort.is_quick else MOST_ROWS
        if effort.uses_book and (openers := book.openers(board)):
            return Shortlist(openers[:count])
        if effort.in_bulk and (table := shared_table(game)) and (good := table.promising(board)):
            return Shortlist([good])
        if game.family.has_own_search:
            return game.own_search(board.moves, min(count, _OWN_ROWS), self.threads)
        screen = _QUICK_SCREEN if effort.is_quick else _USUAL_SCREEN
        screen = screen._replace(pairs=int(screen.pairs * max(1, effort.work)))
        return Shortlist(screened(board, count, screen, self.threads))


class LastBet(Estimating):
    """The last guess among more secrets than can be listed, where a sample would miss the win."""

    def compare(self, *, table: bool) -> Comparison:
        guesses = self.evidence.likeliest(CLOSE_ROWS) or self.yardstick.shortlist.guesses
        rows = {guess: self.forecast(guess) for guess in guesses}
        return Comparison(rows, sample=self.yardstick.shortlist.sample)

    def forecast(self, guess: str) -> Forecast:
        candidates = self.board.candidates
        chance = self.board.game.could_win(guess, candidates) / max(1, candidates.count().size)
        return Forecast(2 - chance, chance, exact=False)


class SearchingParts(Estimating):
    """Evaluates every part as a position. That takes a second or so, which an opening is worth."""

    name = "search of each part"

    def compare(self, *, table: bool) -> Comparison:
        return self._compared_closely()

    def forecast(self, guess: str) -> Forecast:
        board, game = self.board, self.board.game
        parts = Parts.of(self.evidence, game.alphabet.encode(guess)[None])
        further, lost = after_the_guess(parts, self.yardstick.pace, following(board.guesses_left))
        # At the opening, the parts of every guess get the same work, whoever asks.
        work = self.effort.work if board.moves else _PARTS_WORK
        if board.guesses_left not in (1, 2):
            for at in np.flatnonzero((parts.size > 2) & ~parts.won):
                effort = Effort(work * parts.chance[at], searches_parts=True)
                found = self.value(self._part(guess, parts.clue[at]), effort)
                further[at], lost[at] = found.expected_guesses, 1 - found.win_chance
        return forecasts_from(parts, further, lost, board.guesses_left)[0]

    def best(self) -> Forecast:
        """Return the figures of the guess with the best quick estimate."""
        quick = self.yardstick.quick
        return self.forecast(min(quick, key=lambda guess: quick[guess].order))


def _blind(board: Board) -> Forecast:
    """Return figures for a game so large that no candidate was found to judge a guess by."""
    return Forecast(1.0 + (board.guesses_left == 1), float(board.guesses_left is None), exact=False)
