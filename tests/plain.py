"""Slow, plain versions of the one-step strategies, which the fast ones are tested against.

A guess splits the secrets into *parts*, one for each clue. A one-step strategy plays the guess
whose parts have the lowest cost. This file also makes the small random games to compare them on.
"""

import math
import random
import zlib
from collections import Counter, defaultdict

from hypothesis import strategies as st

import unriddle
from unriddle.model.clue import Move
from unriddle.rules import RULES

# The cost of a split, from the sizes of its parts. Lower is better. The product of n^n orders
# splits as entropy does, with no rounding.
COSTS = {
    "minimax": max,
    "expected-size": lambda sizes: sum(n * n for n in sizes),
    "entropy": lambda sizes: math.prod(n**n for n in sizes),
    "most-parts": lambda sizes: -len(sizes),
}


def best_guess(game, moves, secrets, strategy):
    """Return the strategy's legal guess. Ties go to one that could win, and then to the first."""
    if strategy == "simple":
        return secrets[0]

    def order(guess):
        sizes = Counter(game.clue_for(guess, secret) for secret in secrets).values()
        return COSTS[strategy](sizes), guess not in secrets

    return min((guess for guess in game.guesses if not game.objection(guess, moves)), key=order)


def lines(game, strategy, moves=()):
    """Return, for each secret that fits the moves, the guesses that the strategy plays."""
    secrets = [secret for secret in game.secrets if game.fits(secret, moves)]
    guess = secrets[0] if len(secrets) == 1 else best_guess(game, moves, secrets, strategy)
    parts = defaultdict(list)
    for secret in secrets:
        parts[game.clue_for(guess, secret)].append(secret)
    found = {}
    for clue in parts:
        if game.is_win(clue):
            below = {guess: ()}
        else:
            below = lines(game, strategy, (*moves, Move(guess, clue)))
        found |= {secret: (guess, *rest) for secret, rest in below.items()}
    return found


def random_table(seed):
    """Return a clue function that gives each guess and secret an arbitrary number.

    It has none of the usual properties: other pairs share the clue of a win, swapping the guess and
    the secret changes the clue, and with only one possible clue it reveals nothing.
    """
    clue_count = random.Random(seed).choice([1, 2, 2, 3, 5, 300])
    return lambda guess, secret: zlib.crc32(f"{seed} {guess} {secret}".encode()) // 7 % clue_count


@st.composite
def small_games(draw):
    """Generate a game of up to 40 secrets for Hypothesis, with any rule and mode."""
    symbols = "abcde"[: draw(st.integers(2, 5))]
    length = draw(st.sampled_from([2, 3, 4, 5, 8, 11]))
    codes = st.text(symbols, min_size=length, max_size=length)
    clue = draw(st.sampled_from([*RULES, random_table(draw(st.integers(0, 99)))]))
    modes = ["normal", "strict", "hard"] if clue == "tiles" else ["normal", "strict"]
    return unriddle.define_game(
        "random",
        symbols=symbols,
        secrets=draw(st.lists(codes, min_size=12, max_size=40)),
        guesses=draw(st.lists(codes, max_size=40)),
        clue=clue,
        mode=draw(st.sampled_from(modes)),
    )


def clue(rule, guess, secret):
    """Return the clue by the rule's plain Python version, or the win for the secret itself."""
    return rule.win if guess == secret else rule.score(guess, secret)
