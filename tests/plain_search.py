"""Search with no pruning, by the plain rules alone, and the small games to try it on."""

from collections import defaultdict
from functools import cache, partial
from math import inf

from hypothesis import strategies as st
from plain import random_table

import unriddle
from unriddle.model.clue import Move
from unriddle.rules import RULES


def weights_at(position):
    secrets = position.candidates.listed()
    weights = [1] * len(secrets) if secrets.weights is None else secrets.weights.tolist()
    return dict(zip(secrets, weights, strict=True))


def for_the_last(work):
    """Keeps the result for the last object, as a test asks of one position many times."""
    last = result = None

    def kept(given):
        nonlocal last, result
        if given is not last:
            last, result = given, work(given)
        return result

    return kept


@for_the_last
def searches(position):
    """The searches for the least total and the least toll. Both take a first guess, or none."""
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

    def below(secrets, pool, left, guess):
        for move, part in parts_of(secrets, guess):
            yield part, narrowed(pool, move) if left > 1 else (), left - 1

    def useful(secrets, pool):
        return [g for g in pool if g in secrets or len(parts_of(secrets, g)) > 1]

    @cache
    def total(secrets, pool, left, guess=None):
        if left <= 0:
            return inf
        if not guess:
            return min(total(secrets, pool, left, g) for g in useful(secrets, pool))
        rest = sum(total(*each) for each in below(secrets, pool, left, guess))
        return sum(weights[secret] for secret in secrets) + rest

    @cache
    def toll(secrets, pool, left, guess=None):
        weight = sum(weights[secret] for secret in secrets)
        if not left:
            return weight, weight
        if not guess:
            return min(toll(secrets, pool, left, g) for g in useful(secrets, pool))
        tolls = [toll(*each) for each in below(secrets, pool, left, guess)]
        return tuple(map(sum, zip((0, weight), *tolls, strict=True)))

    start = tuple(weights), tuple(position.pool)
    return partial(total, *start), partial(toll, *start)


def least_total(position, first=None, limit=None):
    """Infinite when the limit cannot be met."""
    total, _ = searches(position)
    return total(limit or (inf if position.guesses_left is None else position.guesses_left), first)


def least_toll(position, first=None):
    """The least weight that is lost to the limit, and then the least total.

    A lost secret counts one guess more than the limit.
    """
    _, toll = searches(position)
    return toll(position.guesses_left or inf, first)


def best_figures(position, first=None):
    """The expected guesses and the chance of winning."""
    lost, total = least_toll(position, first)
    weight = sum(weights_at(position).values())
    return total / weight, 0 if position.guesses_left == 0 else 1 - lost / weight


def replay(tree):
    """The total and the worst case, having checked that a player could follow the tree."""
    game, weights = tree.board.game, weights_at(tree.board)
    chosen, total, worst = {}, 0, 0
    for (secret, weight), line in zip(weights.items(), tree.lines(), strict=True):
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
    """Codes that differ in few places, so that there are traps and deep trees."""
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
