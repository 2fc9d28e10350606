"""A slow search for the best strategy, with no pruning, which the exact search is tested against.

It uses only the plain Python rules. A guess splits the secrets into *parts*, one for each clue. A
strategy's *total* is the guesses that it takes for each secret, times that secret's weight, summed.
Each `position` here is a `Board`. This file also makes the small random games to compare on.
"""

from collections import defaultdict
from functools import cache, partial
from math import inf

from hypothesis import strategies as st
from plain import random_table

import unriddle
from unriddle.model.clue import Move
from unriddle.rules import RULES


def weights_at(position):
    """Return the weight of each secret that fits the position."""
    secrets = position.candidates.to_listing()
    weights = [1] * len(secrets) if secrets.weights is None else secrets.weights.tolist()
    return dict(zip(secrets, weights, strict=True))


def cache_last_call(function):
    """Cache the result for the latest argument, since a test asks about one position many times."""
    last = result = None

    def cached(given):
        nonlocal last, result
        if given is not last:
            last, result = given, function(given)
        return result

    return cached


@cache_last_call
def searches(position):
    """Return two searches: for the least total, and for the least (weight lost, total).

    Each takes the number of guesses left, and a first guess or None for the best one.
    """
    game, weights = position.game, weights_at(position)
    clue = cache(game.clue_for)
    allows = cache(lambda move, guess: not game.objection(guess, [move]))
    narrowed = cache(lambda pool, move: tuple(guess for guess in pool if allows(move, guess)))

    @cache
    def parts_of(secrets, guess):
        parts = defaultdict(list)
        for secret in secrets:
            if secret != guess:
                parts[Move(guess, clue(guess, secret))].append(secret)
        return [(move, tuple(part)) for move, part in parts.items()]

    def subproblems(secrets, pool, left, guess):
        """Yield the secrets, legal guesses and guesses left after each clue but the win."""
        for move, part in parts_of(secrets, guess):
            yield part, narrowed(pool, move) if left > 1 else (), left - 1

    def useful(secrets, pool):
        """Return the guesses that could win, or that tell some secrets apart."""
        return [g for g in pool if g in secrets or len(parts_of(secrets, g)) > 1]

    @cache
    def total(secrets, pool, left, guess=None):
        if left <= 0:
            return inf
        if not guess:
            return min(total(secrets, pool, left, g) for g in useful(secrets, pool))
        rest = sum(total(*problem) for problem in subproblems(secrets, pool, left, guess))
        return sum(weights[secret] for secret in secrets) + rest

    @cache
    def loss_and_total(secrets, pool, left, guess=None):
        weight = sum(weights[secret] for secret in secrets)
        if not left:
            return weight, weight
        if not guess:
            return min(loss_and_total(secrets, pool, left, g) for g in useful(secrets, pool))
        later = [loss_and_total(*problem) for problem in subproblems(secrets, pool, left, guess)]
        return sum(lost for lost, _ in later), weight + sum(rest for _, rest in later)

    start = tuple(weights), tuple(position.guess_pool)
    return partial(total, *start), partial(loss_and_total, *start)


def least_total(position, first=None, limit=None):
    """Return the least total of a strategy that always wins in time, or infinity if none does."""
    if not limit:
        limit = inf if position.guesses_left is None else position.guesses_left
    total, _ = searches(position)
    return total(limit, first)


def least_loss_and_total(position, first=None):
    """Return the least weight that is lost to the limit, and the least total with that loss.

    A lost secret counts one guess more than the limit.
    """
    _, loss_and_total = searches(position)
    return loss_and_total(position.guesses_left or inf, first)


def best_figures(position, first=None):
    """Return the expected guesses and the chance of winning, with the best play."""
    lost, total = least_loss_and_total(position, first)
    weight = sum(weights_at(position).values())
    return total / weight, 0 if position.guesses_left == 0 else 1 - lost / weight


def replay(tree):
    """Check that a player could follow a tree, and return its total and its worst case."""
    game, weights = tree.board.game, weights_at(tree.board)
    chosen, total, worst = {}, 0, 0
    for (secret, weight), line in zip(weights.items(), tree.paths(), strict=True):
        assert line[-1] == secret and secret not in line[:-1]
        moves = tree.board.moves
        for guess in line:
            assert chosen.setdefault(moves, guess) == guess
            assert not game.objection(guess, moves)
            moves = (*moves, Move(guess, game.clue_for(guess, secret)))
        total, worst = total + weight * len(line), max(worst, len(line))
    return total, worst


@st.composite
def small_games(draw, most=14, limits=(0, 0, 2, 3, 3, 4, 4, 5)):
    """Generate a game of up to `most` secrets for Hypothesis, with one of these limits on guesses.

    The secrets differ in few positions, which makes them hard to tell apart, and the trees deep.
    """
    random = draw(st.randoms(use_true_random=True))
    length = random.choice([1, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 11, 20])
    symbols = "abcdefgh"[: random.randint(2, 8)]
    clue = random.choice([*RULES, *map(random_table, random.sample(range(10**6), 2))])
    stem = random.choices(symbols, k=length)
    places = random.sample(range(length), min(length, random.randint(1, 4)))

    def code(changing):
        return "".join(random.choice(symbols) if p in changing else s for p, s in enumerate(stem))

    secrets = [code(places) for _ in range(random.randint(most // 3, most))]
    heaviest = random.choice([1, 1, 3, 1000, 1 << 20])
    return unriddle.define_game(
        "small",
        symbols=symbols,
        secrets={secret: random.randint(1, heaviest) for secret in secrets},
        guesses=[code(range(length)) for _ in range(random.choice([0, 3, 10]))],
        clue=clue,
        mode=random.choice(["normal", "strict", "hard" if clue == "tiles" else "normal"]),
        max_guesses=random.choice(limits),
    )
