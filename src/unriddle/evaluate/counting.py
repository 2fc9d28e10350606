"""Values guesses exactly, with no search, in positions so simple that counting is enough.

There are two such cases. At the last guess, a guess either wins or the game is lost. With at most
two candidates (secrets that still fit), each way that the game can go is easily followed: for two
equally likely ones, guessing either takes 1.5 guesses on average.

A secret's *weight* is how likely it is, relative to the others.
"""

import numpy as np

from unriddle.evaluate.effort import MAX_COMPARED_GUESSES
from unriddle.evaluate.method import Comparison, Method
from unriddle.model import Board, Forecast
from unriddle.search.parts import CandidateSample


class Counting(Method):
    """Gives exact figures at the last guess, or with at most two candidates."""

    name = "counting"

    def __init__(self, board: Board) -> None:
        self.board = board
        self.candidates = CandidateSample.at(board)

    @staticmethod
    def suits(board: Board) -> bool:
        """Return whether the board is one of the two simple cases."""
        size, exact = board.candidates.count()
        last_guess = board.guesses_left == 1 and board.candidates.to_listing() is not None
        return last_guess or (exact and size <= 2)

    def compare(self, *, with_runners_up: bool) -> Comparison:
        """Return the candidates that are likeliest to win at once. No guess does better."""
        guesses = self.candidates.likeliest_winners(MAX_COMPARED_GUESSES)
        return Comparison({guess: self.forecast(guess) for guess in guesses}, settled=True)

    def forecast(self, guess: str) -> Forecast:
        """Return a guess's expected guesses and chance of winning, by trying every candidate."""
        board, rule = self.board, self.board.game.rule
        clues = rule.score_many(board.game.alphabet.encode(guess), self.candidates.codes)
        won = clues == rule.encode_clue(rule.win)
        given_weights = self.candidates.weights
        if board.guesses_left == 1:
            chance = np.average(won, weights=given_weights)
            # A lost game counts as one guess more than the limit.
            return Forecast.of(2 - chance, chance, exact=True)

        # The guesses that each candidate takes, this one included.
        turns = [1 if wins else 2 for wins in won.tolist()]
        weights = [1] * len(turns) if given_weights is None else given_weights.tolist()
        # `all_in_one_class` means that one guess wins for both, as with 1+2=3 and 2+1=3 in
        # commutative Nerdle.
        if turns == [2, 2] and clues[0] == clues[1] and not rule.all_in_one_class(board.candidates):
            # The guess tells nothing, so the less likely secret is tried last.
            turns[weights.index(min(weights))] = 3
        # This is None if there is no limit. It is 0 for a player who goes on past the limit, who
        # has no chance of winning, but is told the real length of the game.
        left = board.guesses_left
        games = list(zip(weights, turns, strict=True))
        won_in_time = sum(weight for weight, taken in games if left is None or taken <= left)
        total = sum(weight * taken for weight, taken in games)
        return Forecast.of(total / sum(weights), won_in_time / sum(weights), exact=True)
