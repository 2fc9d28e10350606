"""Promising guesses, found by one step of entropy on samples. The work is bounded for any list."""

from typing import NamedTuple

import numpy as np

from unriddle.kernels.scoring import Measure, split_costs, unmirrored
from unriddle.model import Board, Codes, Listing, Position
from unriddle.search.one_step import best_guesses
from unriddle.search.probes import Welcome, has_preferences, welcome
from unriddle.util.draws import draw, shuffled

_FEWEST_SECRETS = 32
# The pairs of a guess and a secret that a clue function may be asked about, times its cost.
_DEAR_PAIRS = 60_000_000


class Screening(NamedTuple):
    """How much a screening may look at."""

    guesses: int
    secrets: int
    # Of a guess and a secret, in one round.
    pairs: int


def screened(board: Board, count: int, screen: Screening, threads: int = 1) -> list[str]:
    """Return the `count` most promising everyday guesses, and then a few rare ones."""
    pool = board.pool.listed()
    assert pool is not None
    pool = unmirrored(board, pool)
    if not has_preferences(board.game):
        return _best(board, pool, count, screen, threads)
    levels = welcome(Position.of(board), pool.codes)
    found = _best(board, pool.take(levels == Welcome.EVERYDAY), count, screen, threads)
    if len(rare := pool.take(levels == Welcome.RARE)):
        found += _best(board, rare, 1 + count // 10, screen, threads)
    return found


def _best(board: Board, pool: Listing, count: int, screen: Screening, threads: int) -> list[str]:
    candidates, cost = board.listing, board.game.rule.cost
    if len(pool) > screen.guesses:
        winners = pool.take(candidates.find(pool.codes) >= 0)
        winners = _thinned(winners, screen.guesses // 4, board.seed)
        pool = _thinned(pool, screen.guesses, board.seed).union(winners)
    secrets = candidates.spread(screen.secrets)
    pairs = screen.pairs
    if cost > 1:
        # Fewer pairs are scored in all if the whole table is, where that can be afforded.
        pairs = _DEAR_PAIRS // cost
        pairs = pairs if len(pool) * len(secrets) <= pairs else pairs // 6
    if len(pool) * len(secrets) > pairs:
        secrets = secrets[shuffled(len(secrets), board.seed)]
        pool = _by_successive_halving(board, pool, secrets, pairs)
    # With one guess to follow, each part is one more secret that can be won.
    measure: Measure = "most-parts" if board.guesses_left == 2 else "entropy"
    return best_guesses(board, pool, secrets, measure, count, threads)


def _by_successive_halving(board: Board, pool: Listing, secrets: Codes, pairs: int) -> Listing:
    """Return the guesses that survive rounds, each of which keeps a quarter for more secrets."""
    pool = _thinned(pool, pairs // _FEWEST_SECRETS, board.seed)
    while len(pool) * len(secrets) > pairs:
        costs = split_costs(board.game.rule, pool.codes, secrets[: pairs // len(pool)], "entropy")
        kept = max(len(pool) // 4, pairs // len(secrets))
        pool = pool.take(np.sort(costs.argsort(kind="stable")[:kept]))
    return pool


def _thinned(listing: Listing, count: int, seed: int) -> Listing:
    if len(listing) <= count:
        return listing
    return listing.take(np.unique(draw(count, len(listing), seed)))
