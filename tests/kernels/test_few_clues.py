"""Clue functions with two or three clues, whose trees are deep and whose bounds count depths."""

import random
from math import inf

import pytest
from plain_search import least_loss_and_total, least_total, replay

import unriddle
from unriddle.kernels.exact import (
    ALL,
    IMPOSSIBLE,
    NO_LIMIT,
    NO_WORK_LIMIT,
    Engine,
    Problem,
    guess_limit_of,
)
from unriddle.model.position import Board

# How often each clue is given. With one clue, a guess only ever says "no".
SHARES = [(1,), (1, 1), (5, 1), (1, 1, 1), (8, 1, 1)]


def higher_or_lower(guess, secret):
    return "higher" if int(secret) > int(guess) else "lower"


def numbers(top, limit, weight=lambda number: 1):
    secrets = {str(number): weight(number) for number in range(1, top + 1)}
    return unriddle.define_game("numbers", secrets=secrets, clue=higher_or_lower, max_guesses=limit)


def binary_search_total(size):
    return sum(rank.bit_length() for rank in range(1, size + 1))


def random_games(shares, mode, weighted):
    draw = random.Random(f"{shares} {mode} {weighted}")
    for _ in range(12):
        size = draw.randint(4, 13 if len(shares) > 1 else 8)
        codes = [f"{n:02}" for n in range(size + draw.choice([0, 0, 4]))]
        table = {
            (g, s): draw.choices("abc"[: len(shares)], shares)[0] for g in codes for s in codes
        }
        heaviest = draw.choice([3, 1000, 1 << 20]) if weighted else 1
        yield unriddle.define_game(
            "drawn",
            secrets={code: draw.randint(1, heaviest) for code in codes[:size]},
            guesses=codes,
            clue=lambda guess, secret, table=table: table[guess, secret],
            mode=mode,
            max_guesses=draw.choice([0, 2, 3, 3, 4, 4, 5, 6]),
        )


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("mode", ["normal", "strict"])
@pytest.mark.parametrize("shares", SHARES)
class TestAgainstUnprunedSearch:
    def test_every_bound_holds(self, shares, mode, weighted):
        draw = random.Random(0)
        for game in random_games(shares, mode, weighted):
            position = Board(game)
            problem = Problem.from_board(position)
            engine = Engine(*problem.arrays(), 10**6)
            listed, _ = engine.openers()
            for number, guess in enumerate(problem.guesses):
                assert listed.get(number, 0) <= least_total(position, guess, inf)
                cost = min(least_total(position, guess), IMPOSSIBLE)
                cutoff = min(cost + draw.randint(-3, 3), IMPOSSIBLE)
                for terms in {"width": 1}, {"deep": False}, {}:
                    [found] = engine.play([number], guess_limit_of(position), cutoff, **terms)
                    assert found.lower <= cost <= found.upper
                assert found.lower >= cutoff or found.lower == found.upper

    def test_the_optimum_is_the_same(self, shares, mode, weighted):
        for game in random_games(shares, mode, weighted):
            position = Board(game)
            problem = Problem.from_board(position)
            engine = Engine(*problem.arrays(), 10**6)
            found = engine.play(list(engine.openers()[0]), guess_limit_of(position))
            least = min(least_total(position), IMPOSSIBLE)
            assert min(each.upper for each in found) == least
            if least < IMPOSSIBLE:
                total, worst = replay(unriddle.tree(game, strategy="optimal", threads=1).tree)
                assert total == least and worst <= (game.max_guesses or inf)

    def test_a_rescue_loses_as_little(self, shares, mode, weighted):
        for game in random_games(shares, mode, weighted):
            if not game.max_guesses:
                continue
            position = Board(game)
            problem = Problem.from_board(position)
            engine, guesses = Engine(*problem.arrays(), 10**6), list(range(len(problem.guesses)))
            true = [least_loss_and_total(position, guess) for guess in problem.guesses]
            for width in 1, 2, ALL:
                found = engine.rescue(guesses, game.max_guesses, True, width, NO_WORK_LIMIT)
                for (_, lost, total, proved), least in zip(found, true, strict=True):
                    assert (lost, total) == least if proved else (lost, total) >= least
                    assert proved or width != ALL


@pytest.mark.parametrize("limit", [10, 0])
def test_binary_search_is_proved_best_from_1_to_1000(limit):
    tree = unriddle.tree(numbers(1000, limit), strategy="optimal", threads=1)
    assert (tree.total, tree.proof) == (8987, "optimal")
    assert tree.nodes < 5000


def test_the_advice_from_1_to_1000_always_wins():
    best = unriddle.rank(numbers(1000, 10), [("500", "higher")]).suggestions[0]
    assert best.win_chance == 1
    assert best.expected_guesses == pytest.approx(binary_search_total(500) / 500)


# Sizes on both sides of a full tree, and of the 255 secrets at which a scan changes its loop.
@pytest.mark.parametrize("top", [7, 8, 100, 255, 256, 600])
def test_the_narrowest_search_is_binary_search(top):
    problem = Problem.from_board(Board(numbers(top, 0)))
    engine, least = Engine(*problem.arrays(), 10**7), binary_search_total(top)
    [(opener, bound)] = engine.openers(1)[0].items()
    assert bound == engine.play([opener], NO_LIMIT, width=1)[0].upper == least
    [(_, lost, total, _)] = engine.rescue([opener], top.bit_length(), True, 1, NO_WORK_LIMIT)
    assert (lost, total) == (0, least)


def test_a_limit_that_is_too_low_needs_no_search_and_loses_the_fewest():
    problem = Problem.from_board(Board(numbers(300, 0)))
    engine, middle = Engine(*problem.arrays(), 10**7), problem.guess_index("150")
    assert engine.play([middle], 8)[0].lower == IMPOSSIBLE and engine.nodes == 1
    [(_, lost, _, _)] = engine.rescue([middle], 8, True, 1, NO_WORK_LIMIT)
    assert lost == 300 - 255


def test_the_narrowest_search_puts_the_limit_before_the_weights():
    problem = Problem.from_board(Board(numbers(250, 8, lambda number: 10**6 // number**2)))
    engine, middle = Engine(*problem.arrays(), 10**7), problem.guess_index("125")
    assert engine.play([middle], 8, width=1)[0].upper < IMPOSSIBLE
    [(_, lost, _, _)] = engine.rescue([middle], 8, True, 1, NO_WORK_LIMIT)
    assert lost == 0


def test_openers_that_can_meet_the_limit_come_first():
    problem = Problem.from_board(Board(numbers(250, 8, lambda number: 10**6 // number**2)))
    listed, _ = Engine(*problem.arrays(), 10**7).list_openers(6, None, None, left=8)
    # Seven more guesses tell at most 127 secrets apart.
    assert {int(problem.guesses[guess]) for guess, _ in listed} == set(range(123, 129))
