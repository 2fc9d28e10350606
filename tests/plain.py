"""The one-step strategies, written as they are defined, to hold the fast ones to."""

import math
import random
import zlib
from collections import Counter, defaultdict

from hypothesis import strategies as st

import unriddle
from unriddle.model.clue import Move
from unriddle.rules import RULES

# Lower is better. The product of n^n orders splits as entropy does, with no rounding.
COSTS = {
    "minimax": max,
    "expected-size": lambda sizes: sum(n * n for n in sizes),
    "entropy": lambda sizes: math.prod(n**n for n in sizes),
    "most-parts": lambda sizes: -len(sizes),
}


def best_guess(game, moves, secrets, strategy):
    if strategy == "simple":
        return secrets[0]

    def order(guess):
        sizes = Counter(game.clue_for(guess, secret) for secret in secrets).values()
        return COSTS[strategy](sizes), guess not in secrets

    return min((guess for guess in game.guesses if not game.objection(guess, moves)), key=order)


def lines(game, strategy, moves=()):
    """Each secret with the guesses that find it."""
    secrets = [secret for secret in game.secrets if game.fits(secret, moves)]
    guess = secrets[0] if len(secrets) == 1 else best_guess(game, moves, secrets, strategy)
    parts = defaultdict(list)
    for secret in secrets:
        parts[game.clue_for(guess, secret)].append(secret)
    found = {}
    for clue in parts:
        below = (
            {guess: ()} if game.wins(clue) else lines(game, strategy, (*moves, Move(guess, clue)))
        )
        found |= {secret: (guess, *rest) for secret, rest in below.items()}
    return found


def random_table(seed):
    """Any clue for any pair: the win's is shared, the two orders differ, and some say nothing."""
    clues = random.Random(seed).choice([1, 2, 2, 3, 5, 300])
    return lambda guess, secret: zlib.crc32(f"{seed} {guess} {secret}".encode()) // 7 % clues


@st.composite
def small_games(draw):
    symbols = "abcde"[: draw(st.integers(2, 5))]
    length = draw(st.sampled_from([2, 3, 4, 5, 8, 11]))
    codes = st.text(symbols, min_size=length, max_size=length)
    clue = draw(st.sampled_from([*RULES, random_table(draw(st.integers(0, 99)))]))
    return unriddle.define_game(
        "random",
        symbols=symbols,
        secrets=draw(st.lists(codes, min_size=12, max_size=40)),
        guesses=draw(st.lists(codes, max_size=40)),
        clue=clue,
        mode=draw(st.sampled_from(["normal", "strict"] + ["hard"] * (clue == "tiles"))),
    )


def clue(rule, guess, secret):
    return rule.win if guess == secret else rule.score(guess, secret)
