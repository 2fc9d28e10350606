"""Picks a few promising guesses in a game whose clues are a matter of chance, such as Fibble.

Such a rule first gives a *true clue*, as an ordinary game does, and then draws the clue that is
shown. The *candidates* are the secrets that fit the clues so far, and their *weights* say how
likely each now is. The *pool* has the guesses to choose from. Work is counted in *pairs*: one guess
scored against one secret.
"""

import numpy as np

from unriddle.model import Board, Codes, Listing
from unriddle.search.screening import ScreeningLimits, screen_guesses
from unriddle.util.seeded_random import random_permutation

# With a built-in rule, up to this many pairs are all weighed, with no screening.
_MAX_UNSCREENED_PAIRS = 10_000
# A screening keeps this many guesses, and as many of the likeliest candidates are added.
_SHORTLIST_SIZE = 100
_SCREENING = ScreeningLimits(guesses=40_000, secrets=3000, pairs=500_000)
# The most pairs for which a user's function is called in one turn, and the fewest guesses that it
# compares, however many pairs that takes.
_MAX_FUNCTION_PAIRS = 250_000
_MIN_FUNCTION_GUESSES = 24


def promising_guesses(board: Board) -> Listing:
    """Return the guesses that are worth valuing: the whole pool if it is small, or else a part."""
    pool, candidates = board.guess_pool.to_listing(), board.listing
    assert pool is not None
    game = board.game
    is_users_function = game.rule.scoring_cost > 1
    max_pairs = _MAX_FUNCTION_PAIRS if is_users_function else _MAX_UNSCREENED_PAIRS
    if len(pool) * len(candidates) <= max_pairs:
        return pool

    found: list[Codes]
    if is_users_function:
        # Nothing is known of the function, so a third each are the likeliest secrets, secrets that
        # are spread evenly by weight, and guesses at random.
        count = max(_MIN_FUNCTION_GUESSES, max_pairs // len(candidates)) // 3
        at_random = pool.codes[random_permutation(len(pool), board.seed)[:count]]
        found = [candidates.systematic_sample(count), at_random]
    else:
        # A guess tells little through the lies unless its true clue tells much.
        count = _SHORTLIST_SIZE
        screened = screen_guesses(board, count, _SCREENING)
        found = [game.alphabet.encode_all(screened, game.length)]
    found.append(candidates.codes[candidates.likeliest(count)])
    return pool.take(np.unique(pool.find(np.concatenate(found))))
