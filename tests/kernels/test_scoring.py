import math
import os
from collections import Counter

import numpy as np
import plain
import pytest
from hypothesis import given
from hypothesis import strategies as st

import unriddle
from unriddle.core.alphabet import FOREIGN
from unriddle.core.clue import clue_number, numbered_clue, score
from unriddle.core.position import Position
from unriddle.kernels import _scoring
from unriddle.kernels.scoring import MEASURES, clue_numbers, representatives, split_costs
from unriddle.search.solver import Solver
from unriddle.search.trees import grow

every_length = pytest.mark.parametrize("length", range(1, 21))
both_clues = pytest.mark.parametrize("tiles", [True, False])


def random_codes(length, symbols, count):
    return np.random.default_rng([length, symbols, count]).integers(
        symbols, size=(count, length), dtype=np.uint8
    )


def test_the_requested_vector_path_is_taken():
    allowed = {"portable": {"portable"}, "avx2": {"portable", "avx2"}}
    cap = os.environ.get("UNRIDDLE_VECTORS")
    assert _scoring.vectors() in allowed.get(cap, {"portable", "avx2", "avx512"})


@every_length
@both_clues
def test_clues_match_the_plain_rule(length, tiles):
    for symbols, count in (1, 3), (2, 65), (3, 520), (7, 64), (255, 30):
        secrets, guesses = random_codes(length, symbols, count), random_codes(length, symbols, 2)
        guesses[0, 0] = FOREIGN
        for guess in (*guesses, secrets[0]):
            clues = [score(guess.tolist(), secret, tiles=tiles) for secret in secrets.tolist()]
            numbers = clue_numbers(guess, secrets, tiles=tiles).tolist()
            assert numbers == [clue_number(clue, length) for clue in clues]
            assert numbered_clue(numbers[-1], length, tiles=tiles) == clues[-1]


@every_length
@both_clues
def test_costs_match_their_definitions(length, tiles):
    for symbols, count in (2, 600), (4, 9), (9, 70):
        secrets, guesses = random_codes(length, symbols, count), random_codes(length, symbols, 67)
        splits = [Counter(clue_numbers(g, secrets, tiles=tiles).tolist()).values() for g in guesses]
        costs = {m: split_costs(guesses, secrets, m, tiles=tiles).tolist() for m in plain.COSTS}
        assert costs["minimax"] == [max(sizes) for sizes in splits]
        assert costs["expected-size"] == [sum(n * n for n in sizes) for sizes in splits]
        assert costs["most-parts"] == [count - len(sizes) for sizes in splits]
        entropies = [sum(n * math.log2(n) for n in sizes) for sizes in splits]
        assert np.array(costs["entropy"]) / 2**32 == pytest.approx(entropies)


@pytest.mark.parametrize("measure", plain.COSTS)
def test_threads_change_no_cost(measure):
    secrets, guesses = random_codes(5, 6, 3000), random_codes(5, 6, 1000)
    one, three = (split_costs(guesses, secrets, measure, tiles=True, threads=n) for n in (1, 3))
    assert one.tolist() == three.tolist()


@given(st.data(), st.integers(2, 5), st.integers(2, 4), st.integers(0, 3))
def test_symmetry_keeps_the_first_guess_of_every_split(data, length, colors, turns):
    game = unriddle.game("mastermind", length=length, colors=colors)
    codes = st.sampled_from(list(game.secrets))
    secret, guesses = data.draw(codes), [data.draw(codes) for _ in range(turns)]
    position = Position.read(game, [(guess, game.score(guess, secret)) for guess in guesses])
    pool, secrets = game.guesses.listed(), position.candidates.listed().codes
    first_of = {}
    for index, guess in enumerate(pool.codes):
        parts = Counter(clue_numbers(guess, secrets, tiles=False).tolist())
        first_of.setdefault(frozenset(parts.items()), index)
    kept = representatives(pool.codes, game.alphabet.encode_all(guesses, length))
    assert set(first_of.values()) <= set(kept.tolist())


def test_symmetry_leaves_one_opener_without_repeats():
    pool = unriddle.game("bulls-and-cows", repeats="none").guesses.listed()
    assert representatives(pool.codes, pool.codes[:0]).tolist() == [0]


def grown_lines(game, strategy, threads):
    tree = grow(Position(game), Solver(strategy, threads=threads))
    return dict(zip(tree.secrets, tree.lines(), strict=True))


@given(plain.small_games(), st.sampled_from(MEASURES), st.sampled_from([1, 3]))
def test_trees_match_the_plain_strategies(game, strategy, threads):
    expected = plain.lines(game, strategy)
    assert grown_lines(game, strategy, threads) == expected
    secret, line = max(expected.items(), key=lambda item: len(item[1]))
    played = Solver(strategy).play(Position(game), secret).moves
    assert tuple(guess for guess, _ in played) == line


@pytest.mark.parametrize("mode", ["normal", "strict"])
@pytest.mark.parametrize("repeats", ["both", "guesses", "none"])
def test_symmetry_changes_no_tree(repeats, mode):
    game = unriddle.game("mastermind", colors=8, repeats=repeats, mode=mode)
    unaware = unriddle.define_game(
        "same",
        symbols=game.symbols,
        secrets=game.secrets,
        guesses=game.guesses,
        clue="counts",
        mode=mode,
    )
    assert grown_lines(game, "minimax", 2) == grown_lines(unaware, "minimax", 2)


@pytest.mark.parametrize("shapes", [((1, 4), (3, 5)), ((1, 21), (3, 21)), ((1, 0), (3, 0))])
def test_bad_shapes_are_refused(shapes):
    guesses, secrets = (np.zeros(shape, np.uint8) for shape in shapes)
    with pytest.raises(ValueError, match=r"length|positions"):
        split_costs(guesses, secrets, "entropy", tiles=True)
    with pytest.raises(ValueError, match=r"length|positions"):
        clue_numbers(guesses[0], secrets, tiles=False)
