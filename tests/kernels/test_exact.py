"""The exact search agrees with a plain search that prunes nothing."""

import platform
import random
import subprocess
import sys
from collections import Counter
from math import inf

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain_search import (
    best_figures,
    least_loss_and_total,
    least_total,
    replay,
    small_games,
    weights_at,
)

import unriddle
from unriddle.evaluate import Scope, evaluate
from unriddle.kernels.exact import (
    ALL,
    IMPOSSIBLE,
    NO_LIMIT,
    NO_WORK_LIMIT,
    Engine,
    Problem,
    guess_limit_of,
)
from unriddle.model import Position
from unriddle.model.alphabet import Alphabet
from unriddle.model.board import Board
from unriddle.model.space import Listing
from unriddle.strategies.optimal.proof import prove
from unriddle.util.errors import Impossible

# The number of generated examples that a test gets, which --brief lowers.
USUAL_EXAMPLES = settings().max_examples


@settings(max_examples=5 * USUAL_EXAMPLES)
@given(small_games(), st.sampled_from([1, 60_000, None]), st.sampled_from([1, 1, 3]))
def test_the_optimum_is_that_of_unpruned_search(game, memory, threads):
    position = Board(game)
    least = least_total(position)
    if least == inf:
        with pytest.raises(Impossible):
            prove(position, memory=memory, threads=threads)
        return
    proof = prove(position, memory=memory, threads=threads)
    total, worst = replay(proof)
    assert (total, proof.total, proof.lower_bound, proof.proof) == (least, least, least, "optimal")
    assert worst <= (game.max_guesses or inf)


@given(small_games())
def test_the_worst_case_is_minimised_first(game):
    position = Board(game)
    fewest = next(limit for limit in range(1, 99) if least_total(position, limit=limit) < inf)
    if fewest > (game.max_guesses or inf):
        with pytest.raises(Impossible):
            prove(position, objective="worst")
    else:
        tree = prove(position, objective="worst", threads=1)
        assert replay(tree) == (least_total(position, limit=fewest), fewest)


@given(small_games(), st.data())
def test_every_bound_holds_for_every_opener_and_bar(game, data):
    position = Board(game)
    problem = Problem.from_board(position)
    engine = Engine(*problem.arrays(), 10**6)
    for number, guess in enumerate(problem.guesses):
        cost = min(least_total(position, guess), IMPOSSIBLE)
        cutoff = min(cost + data.draw(st.integers(-3, 3)), IMPOSSIBLE)
        for terms in ({"width": 1}, {"deep": False}, {}):
            [found] = engine.play([number], guess_limit_of(position), cutoff, **terms)
            assert found.lower <= cost <= found.upper
        assert found.lower >= cutoff or found.lower == found.upper


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_traps_and_sifting_change_no_cost(mode):
    draw, outcomes, saved = random.Random(mode), Counter(), 0
    for _ in range(20):
        families = [(draw.randrange(3), draw.choices("abcdefghi", k=3)) for _ in range(2)]
        secrets = [
            "".join([*stem[:place], symbol, *stem[place + 1 :]])
            for place, stem in families
            for symbol in draw.sample("abcdefghi", draw.randint(3, 8))
        ]
        guesses = ["".join(draw.choices("abcdefghi", k=3)) for _ in range(draw.randint(0, 8))]
        rules = {"clue": "tiles", "mode": mode, "max_guesses": draw.randint(4, 6)}
        position = Board(unriddle.define_game("traps", secrets=secrets, guesses=guesses, **rules))
        problem, limit = Problem.from_board(position), guess_limit_of(position)
        wary, plain = (Engine(*problem.arrays(), 10**6, large=n) for n in (1, 10**6))
        for number, guess in enumerate(problem.guesses):
            cost = min(least_total(position, guess), IMPOSSIBLE)
            for terms in {"deep": False}, {"width": 1}, {}:
                [found], _ = (engine.play([number], limit, **terms) for engine in (wary, plain))
                assert found.lower <= cost <= found.upper
            assert found.lower == cost
            outcomes[cost < IMPOSSIBLE] += 1
        saved += plain.nodes - wary.nodes
    assert min(outcomes[True], outcomes[False], saved) > 15


@pytest.mark.parametrize(
    ("clue", "length", "mode"),
    [("tiles", n, mode) for n in (5, 6, 11) for mode in ("normal", "hard", "strict")]
    + [("counts", n, "normal") for n in (5, 6, 7, 8)],
)
def test_screens_let_the_best_guess_through(clue, length, mode):
    draw = random.Random(length)
    symbols = "abcdef" if length < 7 else "abcd"
    codes = ["".join(draw.choices(symbols, k=length)) for _ in range(1300)]
    # An opener that tells little leaves large parts, and large pools.
    codes.append(opener := "z" * (length - 1) + "a")
    rules = {"clue": clue, "mode": mode, "max_guesses": 0}
    game = unriddle.define_game("drawn", secrets=codes[:90], guesses=codes, **rules)
    problem, least = Problem.from_board(Board(game)), len(set(codes[:90]))
    for part in {game.clue_for(opener, secret) for secret in problem.secrets}:
        position = Board(game).after(opener, part)
        left = list(position.candidates)
        reaches = (
            len({game.clue_for(g, s) for s in left}) + (g in left) for g in position.guess_pool
        )
        least += 3 * len(left) - max(reaches)
    first = [problem.guess_index(opener)]
    screened, plain = (Engine(*problem.arrays(), 10**7, large=n) for n in (1, 10**6))
    [quick] = screened.play(first, NO_LIMIT, deep=False)
    [exact] = plain.play(first, NO_LIMIT)
    # Only a part too large for any guess to split adds to the plain bound.
    assert least <= quick.lower <= (least if clue == "tiles" else exact.lower)
    assert screened.play(first, NO_LIMIT) == [exact] and screened.work != plain.work


@settings(max_examples=4 * USUAL_EXAMPLES // 3)
@given(small_games(), st.data())
def test_a_small_position_is_foreseen_exactly(game, data):
    position = Board(game)
    if data.draw(st.booleans()):
        guess = data.draw(st.sampled_from(list(game.guesses)))
        secret = data.draw(st.sampled_from(list(game.secrets)))
        position = position.after(guess, game.clue_for(guess, secret))
    other = data.draw(st.sampled_from(list(position.guess_pool)))
    if position.won:
        return
    table = evaluate(Position.of(position), [other], scope=Scope.TABLE)
    assert table.settled and table.best[:2] == pytest.approx(best_figures(position))
    for guess in *table.ranked[:4], other:
        assert table.forecasts[guess] == pytest.approx((*best_figures(position, guess), True))


@settings(max_examples=5 * USUAL_EXAMPLES // 3)
@given(small_games(limits=(1, 2, 3, 3, 4, 4, 9)), st.data())
def test_totals_along_a_game_are_those_of_unpruned_search(game, data):
    position, path = Board(game), []
    problem, secret = Problem.from_board(position), data.draw(st.sampled_from(list(game.secrets)))
    engine = Engine(*problem.arrays(), 10**6)
    while not position.won and position.guesses_left:
        guess = data.draw(st.sampled_from(list(position.guess_pool)))
        candidate = problem.secrets.index(next(iter(position.candidates)))
        number = problem.guess_index(guess)
        own = engine.totals(path, candidate, number, game.max_guesses, ALL, NO_WORK_LIMIT)
        best = engine.totals(path, candidate, None, game.max_guesses, ALL, NO_WORK_LIMIT)
        assert best == (*least_loss_and_total(position), True)
        assert own == (*least_loss_and_total(position, guess), True)
        assert problem.guesses[engine.quick_best_guess(path, candidate)] in position.guess_pool
        position, path = position.after_guess(guess, secret), [*path, number]


@pytest.mark.slow
def test_the_narrowest_search_finds_a_strategy_among_anagrams():
    game = unriddle.game("bagels", clue="common", length=3)
    assert prove(Board(game), time_limit=0).total < IMPOSSIBLE
    engine = Engine(*Problem.from_board(Board(game)).arrays(), 10**6)
    assert engine.play([11], NO_LIMIT, width=1)[0].upper < IMPOSSIBLE


@settings(max_examples=5 * USUAL_EXAMPLES // 3)
@given(small_games(limits=(1, 2, 3, 3, 3, 4, 4)))
def test_a_rescue_loses_as_little_as_unpruned_search(game):
    position = Board(game)
    problem = Problem.from_board(position)
    engine, guesses = Engine(*problem.arrays(), 10**6), list(range(len(problem.guesses)))
    true = [least_loss_and_total(position, guess) for guess in problem.guesses]
    for width in 1, 2, ALL:
        found = engine.rescue(guesses, game.max_guesses, True, width, NO_WORK_LIMIT)
        for (_, *toll, proved), least in zip(found, true, strict=True):
            assert tuple(toll) == least if proved else tuple(toll) >= least and width != ALL
    assert engine.rescue(guesses, game.max_guesses, False, ALL, NO_WORK_LIMIT)[-1][1:3] == min(true)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("mode", ["normal", "strict"])
@pytest.mark.parametrize(
    ("clue", "length"),
    [("tiles", n) for n in (3, 5, 6, 10, 11, 20)] + [("counts", n) for n in (4, 5, 20)],
)
def test_each_vector_loop_gives_the_plain_bound(clue, length, mode, weighted):
    draw = random.Random(length)
    for size in (6, 41, 330):
        symbols = "abcdefghi" if length < 6 else "abc"
        codes = ["".join(draw.choices(symbols, k=length)) for _ in range(size + 70)]
        secrets = {code: draw.randint(1, 999) if weighted else 1 for code in codes[:size]}
        game = unriddle.define_game(
            "drawn", symbols=symbols, secrets=secrets, guesses=codes, clue=clue, mode=mode
        )
        problem, weights = Problem.from_board(Board(game)), weights_at(Board(game))
        bounds = Engine(*problem.arrays(), 0).openers()[0]
        for number in draw.sample(sorted(bounds), 6):
            guess, heaviest, sizes = problem.guesses[number], Counter(), Counter()
            for secret, weight in weights.items():
                part = game.clue_for(guess, secret)
                heaviest[part] = max(heaviest[part], weight)
                sizes[part] += 1
            plain = 3 * sum(weights.values()) - heaviest.total() - weights.get(guess, 0)
            # A part too large for any guess to split adds to the bound, which some loops notice.
            crowded = clue == "counts" or max(sizes.values()) > 3**length
            most = max(weights.values()) * sum(2 * n for n in sizes.values() if n > 2)
            assert plain <= bounds[number] <= plain + (most if crowded else 0)


@pytest.mark.parametrize("mode", ["normal", "strict"])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("mastermind", {"length": 3, "colors": 6}),
        ("mastermind", {"length": 4, "colors": 5}),
        ("mastermind", {"length": 6, "colors": 3}),
        pytest.param("bulls-and-cows", {"length": 3, "repeats": "none"}, marks=pytest.mark.slow),
    ],
)
def test_symmetry_changes_no_cost(name, options, mode):
    game = unriddle.game(name, mode=mode, **options)
    draw, secrets = random.Random(1), list(game.secrets)
    for _ in range(4):
        guess, secret = draw.sample(secrets, 2)
        problem = Problem.from_board(Board(game).after(guess, game.clue_for(guess, secret)))
        costs = set()
        for engine in (
            Engine(*problem.arrays(), 10**7),
            Engine(*problem._replace(symmetric=False).arrays(), 10**7),
        ):
            costs.add(min(f.upper for f in engine.play(list(engine.openers()[0]), NO_LIMIT)))
        assert len(costs) == 1


def test_weights_that_fill_32_bits_do_not_overflow():
    problem = Problem.from_board(Board(unriddle.game("mastermind", length=3, colors=4)))
    heavy = 2**32 - 1
    secrets = Listing(
        problem.secrets.alphabet, problem.secrets.codes, np.full(64, heavy, np.uint32)
    )
    engine = Engine(*problem._replace(secrets=secrets).arrays(), 10**7)
    assert min(f.upper for f in engine.play(list(engine.openers()[0]), NO_LIMIT)) == 206 * heavy


DEEP = """
import ctypes, itertools, sys
import unriddle
from unriddle.kernels.exact import NO_LIMIT, Engine, Problem
from unriddle.model.board import Board

# The opener leaves a half to each thread. No other guess rules out more than three secrets.
def clue(guess, secret):
    return int(secret) % 2 if guess == "000" else abs(int(guess) - int(secret)) == 1

# The search goes deep at once, and would take long to end.
def poll(polls=itertools.count()):
    if next(polls) == 10:
        sys.exit(0)

game = unriddle.define_game("Near", secrets=[f"{n:03}" for n in range(300)], clue=clue)
engine = Engine(*Problem.from_board(Board(game)).arrays(), 10**7, 2)
engine.poll = poll
libc, attributes = ctypes.CDLL(None), ctypes.create_string_buffer(128)
libc.pthread_attr_init(attributes)
libc.pthread_attr_setstacksize(attributes, ctypes.c_size_t(32 * 1024))
assert libc.pthread_setattr_default_np(attributes) == 0
engine.plan(0, NO_LIMIT, width=1)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="sets glibc's size of a new stack")
def test_a_deep_search_survives_the_small_stacks_of_macos_and_musl():
    done = subprocess.run([sys.executable, "-c", DEEP], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_bad_arrays_are_refused():
    def listing(*rows):
        return Listing(Alphabet(("a", "b")), np.array(rows, np.uint8))

    tiles = unriddle.game("wordle").rule
    for secrets, guesses in [
        (listing([0, 1]), listing([0, 1, 1])),
        (listing([0, 1]), listing([1, 1])),
        (listing([0, 1], [0, 1]), listing([0, 1], [1, 1])),
    ]:
        with pytest.raises(ValueError):
            Engine(*Problem(secrets, guesses, tiles, "normal", False).arrays(), 0)
    engine = Engine(*Problem(listing([0, 1]), listing([0, 1]), tiles, "normal", False).arrays(), 0)
    for guesses, left in ([1], 6), ([0], 0), ([0], 256):
        with pytest.raises(ValueError):
            engine.play(guesses, left)


def test_secrets_that_are_too_many_to_search_are_not_listed(monkeypatch):
    board = Board(unriddle.game("focdle", length=9))
    monkeypatch.setattr(type(board.candidates), "to_listing", lambda _: pytest.fail("listed"))
    assert Problem.from_board(board) is None
