"""How often a right random function shows a pattern by chance: each pattern's chance, summed."""

from itertools import product
from math import comb

import numpy as np
import pytest

from unriddle.classroom._exercises.focdle import create_secret
from unriddle.classroom._exercises.mastermind import GET_CODE
from unriddle.classroom._judging.spread import FALSE_ALARM_CHANCE, _tail_chance
from unriddle.classroom.focdle import MAX_TRIALS, MAX_VALUE, OPERATORS

NEGLIGIBLE = 1e-9


def at_least(count, draws, chance):
    hits = range(count, draws + 1)
    return sum(comb(draws, n) * chance**n * (1 - chance) ** (draws - n) for n in hits)


def secrets_of_length(length):
    """How many of the exercise's draws give a secret, for each pair of operators."""
    values = np.arange(1, MAX_VALUE + 1)
    names = dict(zip("abc", np.ix_(values, values, values), strict=True))
    typed = 3 + sum(1 + (value > 9) for value in names.values())
    least, counts = 10.0 ** (length - typed - 1), {}
    for one, other in product(OPERATORS, repeat=2):
        result = eval(f"a {one} b {other} c", names)  # noqa: S307
        counts[one + other] = int(((result >= np.maximum(least, 1)) & (result < 10 * least)).sum())
    return counts


def test_a_right_create_secret_hardly_ever_fails():
    task = create_secret.TASK
    assert len(task.patterns) == 5, "a new pattern needs its term below"
    # The spread is tested up to three times on an input, and here there are two.
    chance = 3 * FALSE_ALARM_CHANCE * 2
    for length in 11, 10:
        draws, counts = task.draws(length), secrets_of_length(length)
        secrets = sum(counts.values())
        gives_up = (1 - secrets / (MAX_VALUE**3 * len(counts))) ** MAX_TRIALS
        chance += at_least(draws // 2 + 1, draws, gives_up)
    # The other patterns look at length 10 alone. Few secrets from many means many repeats.
    chance += at_least(draws // 4, draws, draws / secrets)
    wanted = [[pair for pair in counts if operator in pair] for operator in OPERATORS]
    wanted += [[pair for pair in counts if len(set(pair)) == kinds] for kinds in (1, 2)]
    for pairs in wanted:
        chance += (1 - (1 - gives_up) * sum(map(counts.get, pairs)) / secrets) ** draws
    assert chance < NEGLIGIBLE


def test_a_right_get_code_hardly_ever_fails():
    task = GET_CODE
    assert len(task.patterns) == 2, "a new pattern needs its term below"
    chance = 3 * FALSE_ALARM_CHANCE * len(task.inputs)
    for colors, length in task.inputs:
        draws, codes = task.draws(colors, length), len(colors) ** length
        # A colour that never comes is also a code that never comes.
        if any(pattern([colors[0] * length] * draws, colors, length) for pattern in task.patterns):
            chance += codes * (1 - 1 / codes) ** draws
    assert 0 < chance < NEGLIGIBLE


@pytest.mark.parametrize(("draws", "marked", "population"), [(5, 4, 12), (30, 50, 100), (9, 9, 9)])
def test_the_tail_of_fishers_test_is_the_hypergeometric_one(draws, marked, population):
    def exactly(hits):
        return (
            comb(marked, hits) * comb(population - marked, draws - hits) / comb(population, draws)
        )

    possible = range(max(0, draws + marked - population), min(draws, marked) + 1)
    for hits in possible:
        is_high = hits > draws * marked / population
        tail = sum(
            exactly(other) for other in possible if (other >= hits if is_high else other <= hits)
        )
        assert _tail_chance(hits, draws, marked, population) == pytest.approx(tail)
