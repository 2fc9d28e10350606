"""Of a few random secrets that fit, plays the one that leaves the fewest on average."""

import random
from collections import Counter
from itertools import islice

import unriddle


def player(game, moves):
    fitting = list(islice(game.candidates(moves), 2000))
    if len(fitting) == 1:
        return unriddle.FoundSolution(fitting[0])
    sample = random.sample(fitting, min(20, len(fitting)))

    def left(guess):
        parts = Counter(game.score(guess, secret) for secret in sample)
        return sum(size * size for size in parts.values())

    return unriddle.StillGuessing(min(sample, key=left))
