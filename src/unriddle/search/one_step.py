"""The classic rules, which judge a guess only by the sizes of its parts."""

from itertools import islice

import numpy as np

from unriddle.kernels.scoring import Measure, one_step_tree, split_costs, unmirrored
from unriddle.model import Board, Codes, Listing, Shortlist, Tree
from unriddle.util.errors import TooLarge
from unriddle.util.limits import MAX_LISTED
from unriddle.util.work import Progress

# Guesses times candidates: about a minute's work.
MAX_PAIRS = 100_000_000_000


def advise(board: Board, measure: Measure, top: int, threads: int) -> Shortlist:
    if measure == "simple":
        if not board.game.family.candidates_only:
            _listings(board, measure)
        return Shortlist(list(islice(board.candidates, top)))
    candidates, pool = _listings(board, measure)
    pool = unmirrored(board, pool)
    if len(pool) * len(candidates) > MAX_PAIRS:
        raise TooLarge(
            f"{measure} would weigh {len(pool):,} guesses against {len(candidates):,} secrets, "
            f"over the limit of {MAX_PAIRS:,} pairs; use the strategy auto"
        )
    return Shortlist(best_guesses(board, pool, candidates.codes, measure, top, threads))


def best_guesses(
    board: Board, pool: Listing, secrets: Codes, measure: Measure, top: int, threads: int
) -> list[str]:
    """By lowest cost; of equals a candidate, then the first in symbol order."""
    costs = split_costs(board.game.rule, pool.codes, secrets, measure, threads)
    close = np.flatnonzero(costs <= np.sort(costs)[:top][-1])
    candidates = board.candidates.listed()
    probe = np.zeros(len(close)) if candidates is None else candidates.find(pool.codes[close]) < 0
    return [pool[index] for index in close[np.lexsort((probe, costs[close]))][:top]]


def grow(
    board: Board, measure: Measure, first: str | None, threads: int, progress: Progress | None
) -> Tree:
    _listings(board, measure)
    if first is None and measure != "simple":
        # The tree gives each node one thread, and the root is alone.
        first = advise(board, measure, 1, threads).guesses[0]
    return one_step_tree(board, measure, first, threads, progress)


def _listings(board: Board, measure: Measure) -> tuple[Listing, Listing]:
    game = board.game
    if game.family.candidates_only or game.guesses.listed() is not None:
        candidates, pool = board.candidates.listed(), board.pool.listed()
        if candidates is not None and pool is not None:
            return candidates, pool
    raise TooLarge(
        f"{measure} needs every code listed, and there are over the limit of {MAX_LISTED:,}; "
        "use the strategy auto"
    )
