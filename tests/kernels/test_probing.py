"""The native judge and climber, held to the plain clue rule."""

from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from unriddle.kernels.probing import Constraints, anneal, guess_costs
from unriddle.rules.tiles import tiles_for


def plain_cost(guess, secrets, costs):
    parts = Counter(tiles_for(list(guess), secret) for secret in secrets.tolist())
    return sum(costs[size] for size in parts.values())


def random_job(seed, length, symbols, count):
    rng = np.random.default_rng(seed)
    guesses, secrets = (rng.integers(symbols, size=(n, length), dtype=np.uint8) for n in (3, count))
    return guesses, secrets, np.append(0, rng.integers(2000, size=count).cumsum())


def unbounded(length, symbols):
    return Constraints(np.zeros(length, np.uint8), np.zeros(symbols, np.uint8))


jobs = st.tuples(st.integers(0, 999), st.integers(1, 20), st.integers(1, 15), st.integers(1, 200))


@given(jobs)
def test_costs_are_the_plain_rules(job):
    guesses, secrets, costs = random_job(*job)
    expected = [plain_cost(guess, secrets, costs) for guess in guesses]
    assert guess_costs(guesses, secrets, costs, 2).tolist() == expected


@given(jobs)
def test_a_climb_keeps_its_bounds_never_loses_and_ignores_threads(job):
    seed, length, symbols, _ = job
    guesses, secrets, costs = random_job(*job)
    start, rng = guesses[0], np.random.default_rng(seed)
    fixed = rng.random(length) < rng.random()
    least = np.bincount(start[rng.random(length) < 0.5], minlength=symbols)
    arguments = guesses[[0, 0]], secrets, costs, Constraints(fixed.astype("u1"), least.astype("u1"))
    ends = anneal(*arguments, work=400, seed=seed, threads=1)
    assert np.array_equal(ends, anneal(*arguments, work=400, seed=seed, threads=2))
    for end in ends:
        assert end.max() < symbols and (end == start)[fixed].all()
        assert (np.bincount(end, minlength=symbols) >= least).all()
        assert plain_cost(end, secrets, costs) <= plain_cost(start, secrets, costs)


@pytest.mark.parametrize("seed", range(5))
def test_climbs_find_the_best_of_all_strings_in_a_small_game(seed):
    _, secrets, _ = random_job(seed, 5, 6, 150)
    sizes = np.arange(151)
    costs = 500 * sizes * (sizes - 1)
    every = np.array(list(product(range(6), repeat=5)), np.uint8)
    ends = anneal(every[:8], secrets, costs, unbounded(5, 6), work=4000, seed=seed, threads=1)
    assert guess_costs(ends, secrets, costs).min() == guess_costs(every, secrets, costs).min()


def test_bad_arrays_are_refused():
    guesses, secrets, costs = random_job(0, 5, 6, 20)
    for arguments, cause in [
        ((guesses[:, :4].copy(), secrets, costs), "length"),
        ((guesses, secrets[:0], costs), "some secrets"),
        ((guesses, secrets, costs[:-1]), "each size"),
        ((guesses, secrets, -costs), "fall"),
    ]:
        with pytest.raises(ValueError, match=cause):
            guess_costs(*arguments)
    for bounds, cause in [(unbounded(4, 6), "each position"), (unbounded(5, 2), "each symbol")]:
        with pytest.raises(ValueError, match=cause):
            anneal(guesses, secrets, costs, bounds, work=9, seed=0, threads=1)
