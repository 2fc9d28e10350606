"""The native peg searches, held to the plain rule."""

import signal
import subprocess
import sys
from collections import Counter
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from unriddle.kernels.pegs import BIT, Clues, anneal, beam_search, hill_climb, list_fitting
from unriddle.rules.counts import counts_for
from unriddle.spaces.peg_counting import sample_fitting
from unriddle.spaces.peg_guide import make_guide


def counts(guess, code):
    clue = counts_for(guess, code)
    return [clue.exact, clue.exact + clue.misplaced]


def clues_for(guesses, secret, symbols, repeats=True):
    table = np.array(guesses, np.uint8).reshape(-1, len(secret))
    seen = np.array([counts(guess, secret) for guess in table.tolist()], np.uint8)
    return Clues(table, seen.reshape(-1, 2), symbols, repeats)


def random_clues(length, symbols, moves, repeats=True):
    random = np.random.RandomState(moves)
    secret = random.choice(symbols, length, replace=repeats).tolist()
    return clues_for(
        random.randint(symbols, size=(moves, length)), secret, symbols, repeats
    ), secret


def misfit(clues, code):
    seen = [counts(guess, code) for guess in clues.guesses.tolist()]
    return int(((np.array(seen, int).reshape(-1, 2) - clues.counts) ** 2).sum())


def every_code(clues):
    symbols = range(clues.symbols)
    if clues.repeats:
        return list(product(symbols, repeat=clues.length))
    return list(permutations(symbols, clues.length))


def fitting(clues):
    moves = list(zip(clues.guesses.tolist(), clues.counts.tolist(), strict=True))
    return [code for code in every_code(clues) if all(counts(g, code) == c for g, c in moves)]


def rows(codes):
    return sorted(map(tuple, codes.tolist()))


@st.composite
def small_clues(draw):
    """Some have one count changed, which often makes a contradiction."""
    length, symbols = draw(
        st.sampled_from([(1, 5), (2, 26), (3, 1), (4, 5), (5, 5), (6, 3), (9, 2)])
    )
    repeats = length > symbols or draw(st.booleans())
    codes = st.lists(st.integers(0, symbols - 1), min_size=length, max_size=length)
    secret = draw(codes) if repeats else draw(st.permutations(range(symbols)))[:length]
    clues = clues_for(draw(st.lists(codes, min_size=1, max_size=5)), secret, symbols, repeats)
    if draw(st.integers(0, 2)) == 2:
        clues.counts[0] = sorted(draw(st.tuples(*[st.integers(0, length)] * 2)))
    return clues


@given(small_clues(), st.data())
def test_both_searches_find_exactly_the_codes_that_fit(clues, data):
    expected = fitting(clues)
    codes, complete = list_fitting(clues, 10_000)
    assert complete and rows(codes) == expected

    prefix = data.draw(st.lists(st.integers(0, clues.symbols - 1), max_size=clues.length))
    codes, complete = list_fitting(clues, 10_000, prefix=prefix)
    assert complete and rows(codes) == [c for c in expected if list(c[: len(prefix)]) == prefix]

    # A beam that is never full drops nothing, so each code stands for itself.
    codes, weights = sample_fitting(clues, 10_000)
    assert rows(codes) == expected and not weights.any()


def test_a_search_cut_short_is_not_complete():
    clues, _ = random_clues(6, 4, 2)
    size = len(fitting(clues))
    assert list_fitting(clues, size)[1]
    assert not list_fitting(clues, size - 1)[1]
    for work in range(0, 40_000, 97):
        codes, complete = list_fitting(clues, size, work)
        assert len(codes) == size or not complete


@pytest.mark.parametrize(
    ("length", "symbols", "moves", "repeats"),
    [(10, 9, 6, True), (20, 3, 9, True), (8, 26, 11, True), (14, 26, 34, False), (14, 9, 60, True)],
)
def test_a_narrow_beam_estimates_the_count(length, symbols, moves, repeats):
    clues, secret = random_clues(length, symbols, moves, repeats)
    everything, complete = list_fitting(clues, 10**6)
    assert complete and tuple(secret) in rows(everything)
    codes, weights = sample_fitting(clues, 1500)
    assert set(rows(codes)) <= set(rows(everything))
    assert np.exp2(weights / BIT).sum() == pytest.approx(len(everything), rel=0.25)


def test_the_beam_keeps_its_way_when_every_symbol_is_known():
    clues, secret = random_clues(20, 26, 25, repeats=False)
    shuffled = np.random.RandomState(0).permutation(secret)
    clues = clues_for([*clues.guesses[:14], shuffled], secret, 26, repeats=False)
    codes, _ = sample_fitting(clues, 1000)
    assert len(codes) > 100 and not any(misfit(clues, code) for code in codes[:20].tolist())


def test_the_weights_make_the_sample_even():
    clues, _ = random_clues(9, 6, 2)
    everything, _ = list_fitting(clues, 10**6)
    codes, weights = sample_fitting(clues, 4000)
    assert len(everything) > 3 * len(codes)
    for symbol in range(6):
        seen = np.average(codes == symbol, axis=0, weights=np.exp2(weights / BIT))
        assert seen == pytest.approx((everything == symbol).mean(axis=0), abs=0.04)


@given(small_clues(), st.integers(0, 300))
def test_annealing_reports_the_misfit_of_legal_codes(clues, steps):
    starts = np.array(every_code(clues)[::97], np.uint8)
    codes, misfits = anneal(clues, starts, steps, 1, 1)
    assert set(rows(codes)) <= set(every_code(clues))
    assert misfits.tolist() == [misfit(clues, code) for code in codes.tolist()]
    assert (anneal(clues, starts, steps, 1, 2)[0] == codes).all()


@pytest.mark.parametrize("moves", [12, 200])
def test_annealing_comes_near(moves):
    clues, _ = random_clues(12, 9, moves)
    starts = np.random.RandomState(1).randint(9, size=(20, 12)).astype(np.uint8)
    assert (
        anneal(clues, starts, 3000, 1, 1)[1].mean() < anneal(clues, starts, 0, 1, 1)[1].mean() / 4
    )


@pytest.mark.parametrize(
    ("length", "symbols", "size", "repeats"),
    [(1, 4, 9, True), (3, 4, 131, True), (4, 6, 30, False), (5, 5, 70, False), (20, 26, 7, True)],
)
def test_climbing_ends_where_no_single_change_helps(length, symbols, size, repeats):
    random = np.random.RandomState(size)
    secrets = np.array([random.choice(symbols, length, repeats) for _ in range(size)], np.uint8)
    part_costs = np.arange(size + 1) ** 2 * 3

    def cost(guess):
        parts = Counter(tuple(counts(guess, secret)) for secret in secrets.tolist())
        return sum(n if clue[0] == length else part_costs[n] for clue, n in parts.items())

    rules = {"symbols": symbols, "repeats": repeats}
    starts, before = hill_climb(secrets[:6], secrets, part_costs, 1, **rules)
    guesses, after = hill_climb(secrets[:6], secrets, part_costs, 1, **rules, sweeps=50)
    assert (starts == secrets[:6]).all() and (after <= before).all()
    assert before.tolist() == list(map(cost, starts.tolist()))
    assert after.tolist() == list(map(cost, guesses.tolist()))
    assert repeats or all(len(set(guess)) == length for guess in guesses.tolist())
    best = guesses[after.argmin()].tolist()
    for place, symbol in product(range(length), range(symbols)):
        if repeats or symbol not in best:
            assert cost([*best[:place], symbol, *best[place + 1 :]]) >= after.min()


def test_bad_arrays_are_refused():
    clues, _ = random_clues(4, 6, 2)
    codes, costs = clues.guesses, np.arange(3)
    guide, _ = make_guide(np.ones((2, 2, 1), np.uint8), np.zeros(2), np.array([2.0]))
    target, weight = np.array([[2]], np.uint8), np.zeros(1, np.int32)
    assert len(beam_search(guide, target, weight, 10, 0)[0]) == 4
    for call in (
        lambda: list_fitting(clues._replace(symbols=1), 10),
        lambda: list_fitting(clues._replace(symbols=33), 10),
        lambda: list_fitting(clues._replace(counts=clues.counts[:1]), 10),
        lambda: list_fitting(clues, 10, prefix=[0] * 5),
        lambda: list_fitting(clues, 10, prefix=[6]),
        lambda: anneal(clues, codes[:, :3].copy(), 1, 0, 1),
        lambda: hill_climb(codes, codes, costs[:2], 0, symbols=6, repeats=True),
        lambda: hill_climb(codes, codes, costs, 0, symbols=1, repeats=True),
        lambda: beam_search(guide, target + 20, weight, 10, 0),
        lambda: beam_search(guide, target, weight, 0, 0),
        lambda: beam_search(guide._replace(pairs=guide.pairs[:1]), target, weight, 10, 0),
    ):
        with pytest.raises(ValueError):
            call()


ENDLESS = """
import numpy as np
from unriddle.kernels.pegs import Clues, list_fitting
guesses = np.random.RandomState(0).randint(26, size=(30, 20)).astype(np.uint8)
guesses[0] = range(20)
counts = np.array([[1, 20]] + [[1, len(set(g[g < 20]))] for g in guesses[1:]], np.uint8)
print("ready", flush=True)
list_fitting(Clues(guesses, counts, 26, True), 10**9)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_stops_an_endless_search():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", ENDLESS], **pipes) as process:
        try:
            assert process.stdout.readline() == "ready\n"
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.3)
            process.send_signal(signal.SIGINT)
            assert "KeyboardInterrupt" in process.communicate(timeout=30)[1]
        finally:
            process.kill()
