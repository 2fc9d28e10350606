"""`auto` against the one-step strategies, and a stopped `optimal` against `auto`."""

import random
from itertools import count

import pytest

import unriddle
from unriddle import UnriddleError


def higher_or_lower(guess, secret):
    return "higher" if int(secret) > int(guess) else "lower"


def numbers(last, **options):
    secrets = [str(number) for number in range(1, last + 1)]
    return unriddle.define_game("number", secrets=secrets, clue=higher_or_lower, **options)


def random_game(seed):
    """Return a game with a random table of clues. In most, one clue is far the commonest."""
    draw = random.Random(seed)
    secrets = [f"s{number}" for number in range(draw.choice([8, 25, 60, 120]))]
    guesses = secrets + [f"p{number}" for number in range(draw.choice([0, 10, 40]))]
    odds = [draw.choice([1, 4, 30]), *[1] * draw.choice([1, 2, 5])]
    table = {(g, s): draw.choices(range(len(odds)), odds)[0] for g in guesses for s in secrets}
    return unriddle.define_game(
        "table",
        secrets=secrets,
        guesses=guesses,
        clue=lambda guess, secret: table[guess, secret],
        max_guesses=draw.choice([0, 0, 4, 7]),
    )


def cost(bench):
    """Return the games that were lost, and the guesses, of which a loss counts one too many."""
    limit = bench.game.max_guesses
    counted = (min(n, limit + 1 if limit else n) * games for n, games in bench.distribution.items())
    return bench.over_limit, sum(counted)


@pytest.mark.parametrize("seed", [*range(24), 502, 638])
def test_auto_is_never_worse_than_a_one_step_strategy(seed):
    game = random_game(seed)
    own = cost(unriddle.bench(game))
    for strategy in "entropy", "minimax":
        assert own <= cost(unriddle.bench(game, strategy=strategy))


def test_auto_always_finds_a_number_up_to_1000_in_ten_guesses():
    game = numbers(1000, max_guesses=10)
    assert unriddle.rank(game, [("500", "higher")])[0].win_chance == 1
    played = unriddle.bench(game)
    assert (played.over_limit, played.total) == (0, 8987)


def test_the_least_total_up_to_1000_is_proved():
    found = unriddle.bench(numbers(1000), strategy="optimal")
    assert (found.total, found.proof) == (8987, "optimal")


@pytest.mark.parametrize("seed", [100, 101, 102, 103])
def test_a_stopped_search_is_no_worse_than_auto(seed):
    game = random_game(seed)
    if game.max_guesses:
        game = unriddle.game("mastermind", length=4, colors=seed - 97, max_guesses=0)
    stopped = unriddle.tree(game, strategy="optimal", time_limit=0)
    assert stopped.tree.total <= unriddle.bench(game).total


@pytest.mark.parametrize("strategy", ["auto", "entropy", "optimal"])
def test_a_clue_function_that_calls_random_is_refused(strategy):
    draw = random.Random(1)
    game = unriddle.define_game("dice", secrets=list("abcdef"), clue=lambda *_: draw.randrange(3))
    with pytest.raises(UnriddleError, match="must give the same clue each time"):
        unriddle.tree(game, strategy=strategy)


def test_a_proof_asks_about_every_pair_again():
    calls = count()

    def fickle(guess, secret):
        if (guess, secret) == ("50", "51"):
            return next(calls)
        return higher_or_lower(guess, secret)

    game = unriddle.define_game("fickle", secrets=list(map(str, range(60))), clue=fickle)
    unriddle.bench(game, strategy="entropy")
    with pytest.raises(UnriddleError, match="gave '0' and then '1' for the guess '50'"):
        unriddle.tree(game, strategy="optimal")
