"""Grows the whole decision tree of the default strategy, `auto`, for the exact search to beat.

A user who stops the exact search early must never get a worse tree than `auto` would have given.
`auto` plays the guess that `evaluate` ranks best, with a preference for everyday words. FoCdle, an
equation game, allows any string as a guess. There `auto` makes guesses up, and this tree also
supplies those for the exact search to try.
"""

import time
from collections.abc import Sequence

from unriddle.evaluate import evaluate
from unriddle.model import Board, Position, Tree
from unriddle.search.opening import still_to_play
from unriddle.search.partial_tree import PartialTree
from unriddle.strategies import auto
from unriddle.util.work import throttled_log


def auto_tree(
    start: Board, opening: Sequence[str], threads: int, deadline: float = float("inf")
) -> Tree | None:
    """Return the tree that plays the fixed `opening` and then follows `auto`.

    Return None if the deadline, a value of `time.monotonic`, comes first.
    """
    log = throttled_log()

    def choose(board: Board) -> str:
        if time.monotonic() >= deadline:
            raise TimeoutError
        log("Note: growing auto's tree, which the result must not be worse than")
        if fixed_guesses := still_to_play(opening, board, len(start.moves)):
            return fixed_guesses[0]
        position = Position.of(board)
        if position.certain_guesses:
            return position.certain_guesses[0]  # The secret of board 0, which is the only board.
        return auto.suggestions(position, evaluate(position))[0]

    try:
        return PartialTree.grow(start, choose, threads).completed()
    except TimeoutError:
        return None
