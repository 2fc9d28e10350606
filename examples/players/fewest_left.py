"""A player that tries a few secrets that fit, and guesses the one that leaves the fewest."""

import random
from collections import Counter
from itertools import islice

import unriddle


def player(game, moves):
    """Return the secret if only one fits the moves, or else the next guess."""
    fitting = list(islice(game.candidates(moves), 2000))
    if len(fitting) == 1:
        return unriddle.FoundSolution(fitting[0])
    sample = random.sample(fitting, min(20, len(fitting)))

    def secrets_left(guess):
        """Return the sum, over the sample, of the secrets that each one's clue would leave."""
        parts = Counter(game.score(guess, secret) for secret in sample)
        return sum(size * size for size in parts.values())

    return unriddle.StillGuessing(min(sample, key=secrets_left))
