"""Picks a few promising guesses from a word list of any size, with a bounded amount of work.

The evaluator cannot afford to value every legal guess, so it asks this module for a shortlist.
Guesses are ranked by the entropy of their clue, on a sample of the candidates (the secrets that
still fit). Work is counted in *pairs*: one guess scored against one secret.

Where even that takes too many pairs, *successive halving* narrows the guesses in rounds. With
500,000 pairs a round, 10,000 guesses are scored on 50 secrets, the best 2,500 on 200, and so on.

The *pool* is the list of guesses to choose from. Words are in three *tiers*: everyday, rare and
coarse. Coarse ones are never picked. In a game without tiers, every guess counts as everyday.
"""

from typing import NamedTuple

import numpy as np

from unriddle.kernels.scoring import Measure, split_costs, without_equivalent_guesses
from unriddle.model import Board, Codes, Listing, Position
from unriddle.search.one_step import best_guesses
from unriddle.search.word_tiers import WordTier, has_tiers, tiers_of_codes
from unriddle.util.seeded_random import random_integers, random_permutation

# Every round of successive halving scores each guess on at least this many secrets.
_MIN_SECRETS_PER_ROUND = 32
# A user's clue function is slow. It may score this many pairs divided by its `scoring_cost`, which
# is its work for one pair as a multiple of a built-in rule's.
_SLOW_RULE_PAIRS = 60_000_000
# Those pairs are shared among about this many rounds.
_SLOW_RULE_ROUNDS = 6


class ScreeningLimits(NamedTuple):
    """The most guesses and secrets that a screening looks at, and the most pairs in one round."""

    guesses: int
    secrets: int
    pairs: int


def screen_guesses(
    board: Board, count: int, limits: ScreeningLimits, threads: int = 1
) -> list[str]:
    """Return the `count` most promising everyday guesses, and then a few rare words.

    The board's candidates and guesses must be few enough to list.
    """
    pool = board.guess_pool.to_listing()
    assert pool is not None
    pool = without_equivalent_guesses(board, pool)
    if not has_tiers(board.game):
        return _best_of(board, pool, count, limits, threads)
    tiers = tiers_of_codes(Position.of(board), pool.codes)
    found = _best_of(board, pool.take(tiers == WordTier.EVERYDAY), count, limits, threads)
    rare = pool.take(tiers == WordTier.RARE)
    if len(rare):
        found += _best_of(board, rare, 1 + count // 10, limits, threads)
    return found


def _best_of(
    board: Board, pool: Listing, count: int, limits: ScreeningLimits, threads: int
) -> list[str]:
    """Return the `count` guesses of the pool that split a sample of the candidates best."""
    candidates, rule_cost = board.listing, board.game.rule.scoring_cost
    if len(pool) > limits.guesses:
        # A random subset could miss the guesses that can win, so some of those are added to it.
        winners = pool.take(candidates.find(pool.codes) >= 0)
        winners = _random_subset(winners, limits.guesses // 4, board.seed)
        pool = _random_subset(pool, limits.guesses, board.seed).union(winners)
    # Likelier secrets may repeat in this sample, so that they count for more.
    secrets = candidates.systematic_sample(limits.secrets)
    max_pairs = limits.pairs
    if rule_cost > 1:
        # If the budget covers every pair, score them in one go. Otherwise split it among rounds.
        max_pairs = _SLOW_RULE_PAIRS // rule_cost
        if len(pool) * len(secrets) > max_pairs:
            max_pairs //= _SLOW_RULE_ROUNDS
    if len(pool) * len(secrets) > max_pairs:
        secrets = secrets[random_permutation(len(secrets), board.seed)]
        pool = _successive_halving(board, pool, secrets, max_pairs)
    # With only one guess to follow, each distinct clue is one more secret that can be won.
    measure: Measure = "most-parts" if board.guesses_left == 2 else "entropy"
    return best_guesses(board, pool, secrets, measure, count, threads)


def _successive_halving(board: Board, pool: Listing, secrets: Codes, max_pairs: int) -> Listing:
    """Return as many of the best guesses as can be scored on all the secrets in `max_pairs`.

    Each round keeps the best quarter, or more if that many can be scored on all the secrets. A
    round samples from the start of `secrets`, so they must be shuffled.
    """
    pool = _random_subset(pool, max_pairs // _MIN_SECRETS_PER_ROUND, board.seed)
    while len(pool) * len(secrets) > max_pairs:
        sample = secrets[: max_pairs // len(pool)]
        costs = split_costs(board.game.rule, pool.codes, sample, "entropy")
        kept_count = max(len(pool) // 4, max_pairs // len(secrets))
        best = costs.argsort(kind="stable")[:kept_count]
        pool = pool.take(np.sort(best))
    return pool


def _random_subset(listing: Listing, count: int, seed: int) -> Listing:
    """Return the listing if it has at most `count` codes, or else a random subset.

    The subset comes from `count` draws with replacement, so it may have fewer codes than that.
    """
    if len(listing) <= count:
        return listing
    return listing.take(np.unique(random_integers(count, len(listing), seed)))
