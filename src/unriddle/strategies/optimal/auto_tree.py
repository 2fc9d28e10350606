"""`auto`'s whole tree, which the exact search must never do worse than."""

import time
from collections.abc import Sequence

from unriddle.evaluate import evaluate
from unriddle.model import Board, Position, Tree
from unriddle.search.opening import still_to_play
from unriddle.search.stem import Stem
from unriddle.strategies import auto
from unriddle.util.work import slow_log


def auto_tree(
    start: Board, opening: Sequence[str], threads: int, deadline: float = float("inf")
) -> Tree | None:
    """Return what `auto` plays after the fixed opening, or None if the deadline comes first."""
    log = slow_log()

    def choose(board: Board) -> str:
        if time.monotonic() >= deadline:
            raise TimeoutError
        log("Note: growing auto's tree, which the result must not be worse than")
        if fixed := still_to_play(opening, board, len(start.moves)):
            return fixed[0]
        position = Position.of(board)
        if position.certain:
            return position.certain[0]
        return auto.suggestions(position, evaluate(position))[0]

    try:
        return Stem.unfold(start, choose, threads).completed()
    except TimeoutError:
        return None
