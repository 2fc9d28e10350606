"""The estimate of how long a game takes when its clues are a matter of chance.

A position is summed up by its *doubt*: the entropy of the secrets, in bits. Play is modelled as a
Markov chain on that one number. Each guess wins with the chance that the likeliest secret has. If
it misses, that secret is gone, and the clue tells a random number of bits, whose mean is in
proportion to the game's *pace*: the most bits that one of its clues tells.

With a pace of 0, the model tries one secret after another, and with a high pace it wins at the
second try. The constants are in `Chain`, and docs/chance.md says more.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from unriddle.kernels.chance import ROWS_PER_BIT, Floats, split_figures
from unriddle.model import Board, Game
from unriddle.search.likeliest import entropy_of
from unriddle.util.limits import MAX_LISTED
from unriddle.util.seeded_random import random_permutation

# The doubt at each state of the chain.
_DOUBTS = np.arange(MAX_LISTED.bit_length() * ROWS_PER_BIT + 1) / ROWS_PER_BIT
# Equally likely values of a standard normal variable: the middle of each seventh.
_NORMAL_POINTS = np.array([-1.465, -0.792, -0.366, 0, 0.366, 0.792, 1.465])
# The pace is measured with this many guesses, against at most this many secrets.
_PACE_GUESSES, _PACE_SECRETS = 64, 1000
# Without a guess limit, the chain is followed until a further guess adds less than this, or for
# this many guesses.
_NEGLIGIBLE, _MAX_GUESSES = 1e-6, 2000


class Chain(NamedTuple):
    """The constants of the model. scripts/fit_chance_estimate.py fits them to played games."""

    # The mean bits that a clue tells, as a multiple of the pace.
    pace_multiple: float
    # Their standard deviation, as a multiple of the square root of that mean.
    spread: float
    # With a doubt of d, the likeliest secret is taken to have the chance 2 ** (-evenness * d). This
    # would be 1 if the secrets were equally likely.
    evenness: float


CHAIN = Chain(1.0, 1.45, 0.7)


@lru_cache(maxsize=8)
def pace_of(game: Game) -> float:
    """Return the most bits that a clue tells at the start, among a seeded sample of the guesses."""
    secrets, guesses = Board(game).listing, game.guesses.to_listing()
    assert guesses is not None
    secrets = secrets.take(np.sort(random_permutation(len(secrets), 0)[:_PACE_SECRETS]))
    sample = guesses.codes[random_permutation(len(guesses), 0)[:_PACE_GUESSES]]
    least_left = split_figures(game.rule, sample, secrets.codes, secrets.weights).bits_left.min()
    # Rounding keeps floating-point noise out of the figures.
    return round(max(0.0, entropy_of(secrets) - float(least_left)), 3)


@lru_cache(maxsize=256)
def after_miss(pace: float, left: int | None, chain: Chain = CHAIN) -> Floats:
    """Return what follows a wrong guess, in the form that `kernels.chance.prospects` takes.

    A row has the further guesses and the chance of losing, by the doubt among the other secrets
    before that guess's clue is seen. `left` is how many guesses may follow it, or None for no
    limit. A lost game counts as one guess more than the limit.
    """
    mean_bits = chain.pace_multiple * pace
    bits_told = mean_bits + chain.spread * np.sqrt(mean_bits) * _NORMAL_POINTS
    # Each bit halves the rivals of the true secret, which always stays.
    after_clue = np.log2(1 + (2 ** _DOUBTS[:, None] - 1) * 2**-bits_told)
    miss_chance = 1 - 2 ** (-chain.evenness * after_clue)
    # Of 2**d equally likely secrets, a miss leaves one fewer.
    after_next_miss = np.log2(np.maximum(2**after_clue - 1, 1))

    # `survives` is the chance that the next n guesses all miss, for n = 0, 1, 2 and so on. The sum
    # of those chances is the expected number of guesses.
    survives = np.ones(len(_DOUBTS))
    further = survives.copy()
    for _ in range(_MAX_GUESSES if left is None else left):
        survives = (miss_chance * np.interp(after_next_miss, _DOUBTS, survives)).mean(axis=1)
        further += survives
        if survives.max() < _NEGLIGIBLE:
            break
    lost = np.zeros(len(_DOUBTS)) if left is None else survives
    return np.stack([further, lost], axis=1)
