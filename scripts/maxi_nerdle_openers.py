"""Finds Maxi Nerdle's best first guesses, for make_book.py. It takes about a minute.

The evaluator sees only a sample of this game's secrets, and tries only some of them as guesses.
Here every secret enters a race by the entropy of its clue. The evaluator's formula then ranks the
leaders, on all the secrets.
"""

from functools import cache

import unriddle
from unriddle.evaluate.estimate import quick_estimates
from unriddle.games.equations.sampling import best_splitters
from unriddle.model import Board
from unriddle.search.parts import CandidateSample
from unriddle.util.seeded_random import random_permutation

# The guesses times the secrets that one round of the race scores.
PAIRS_PER_ROUND = 1_500_000_000
LEADERS = 100


@cache
def openers():
    """Return the leaders of the race, best first."""
    game = unriddle.game("maxi-nerdle")
    secrets = game.secrets.listing.codes
    shuffled = secrets[random_permutation(len(secrets), seed=0)]
    leaders, _ = best_splitters(
        game.rule, secrets, shuffled, LEADERS, "entropy", PAIRS_PER_ROUND, threads=1
    )
    guesses = list(map(game.alphabet.decode, leaders))
    estimates = quick_estimates(CandidateSample(Board(game), secrets, None, sampled=False), guesses)
    return sorted(guesses, key=lambda guess: estimates[guess].sort_key)
