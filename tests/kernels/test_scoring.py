"""The scoring kernels agree with the plain Python rules and strategies."""

import math
import os
from collections import Counter
from dataclasses import replace

import numpy as np
import plain
import pytest
from hypothesis import given
from hypothesis import strategies as st

import unriddle
from unriddle.kernels import _scoring
from unriddle.kernels.scoring import (
    MEASURES,
    hard_mode_allows,
    split_costs,
    without_equivalent_guesses,
)
from unriddle.model import Board, Move, Position
from unriddle.model.alphabet import FOREIGN, Alphabet
from unriddle.model.family import Family
from unriddle.model.rule import Wording
from unriddle.rules import RULES
from unriddle.strategies.solver import Solver
from unriddle.trees.growing import grow

every_length = pytest.mark.parametrize("length", range(1, 21))
every_rule = pytest.mark.parametrize("clue", RULES)
# A symbol for each number that a code can hold.
NUMBERS = Alphabet(tuple(chr(0x4E00 + number) for number in range(256)))


def rule_of(clue, length):
    return RULES[clue](NUMBERS, length, Wording("", "", ""))


def random_codes(length, symbols, count):
    return np.random.default_rng([length, symbols, count]).integers(
        symbols, size=(count, length), dtype=np.uint8
    )


def test_the_requested_vector_path_is_taken():
    allowed = {"portable": {"portable"}, "avx2": {"portable", "avx2"}}
    cap = os.environ.get("UNRIDDLE_VECTORS")
    assert _scoring.vectors() in allowed.get(cap, {"portable", "avx2", "avx512"})


@every_length
@every_rule
def test_pairs_get_the_clues_of_the_plain_rule(length, clue):
    rule = rule_of(clue, length)
    for symbols in 2, 4, 255:
        guesses, secrets = np.split(random_codes(length, symbols, 60), 2)
        pairs = zip(map(NUMBERS.decode, guesses), map(NUMBERS.decode, secrets), strict=True)
        plainly = [rule.win if g == s else rule.score(g, s) for g, s in pairs]
        assert list(map(rule.decode_clue, rule.score_pairs(guesses, secrets).tolist())) == plainly


@pytest.mark.parametrize("length", [1, 3, 5, 20])
def test_hard_mode_allows_what_meets_its_demands(length):
    rule, allowed = rule_of("tiles", length), []
    played, secrets, guesses = np.split(random_codes(length, 3, 600), 3)
    guesses[::2, 1:] = secrets[::2, 1:]
    for old, secret, guess in zip(played, secrets, guesses, strict=True):
        move = Move(NUMBERS.decode(old), rule.score(*map(NUMBERS.decode, (old, secret))))
        demands = rule.hard_mode_requirements(move)
        allowed.append(all(d.met_by(guess[None], NUMBERS.symbol_number(d.symbol)) for d in demands))
    assert hard_mode_allows(rule, played, secrets, guesses).tolist() == allowed
    assert len(set(allowed)) == 2


@every_length
@every_rule
def test_clues_match_the_plain_rule(length, clue):
    rule = rule_of(clue, length)
    for symbols, count in (1, 3), (2, 65), (3, 520), (7, 64), (255, 30):
        secrets, guesses = random_codes(length, symbols, count), random_codes(length, symbols, 2)
        guesses[0, 0] = FOREIGN
        for guess in (*guesses, secrets[0]):
            clues = [plain.clue(rule, *map(NUMBERS.decode, (guess, secret))) for secret in secrets]
            numbers = rule.score_many(guess, secrets).tolist()
            assert numbers == list(map(rule.encode_clue, clues))
            assert rule.decode_clue(numbers[-1]) == clues[-1]


@every_length
@every_rule
def test_costs_match_their_definitions(length, clue):
    rule = rule_of(clue, length)
    for symbols, count in (2, 600), (4, 9), (9, 70):
        secrets, guesses = random_codes(length, symbols, count), random_codes(length, symbols, 67)
        splits = [Counter(rule.score_many(g, secrets).tolist()).values() for g in guesses]
        costs = {m: split_costs(rule, guesses, secrets, m).tolist() for m in plain.COSTS}
        assert costs["minimax"] == [max(sizes) for sizes in splits]
        assert costs["expected-size"] == [sum(n * n for n in sizes) for sizes in splits]
        assert costs["most-parts"] == [count - len(sizes) for sizes in splits]
        entropies = [sum(n * math.log2(n) for n in sizes) for sizes in splits]
        assert np.array(costs["entropy"]) / 2**32 == pytest.approx(entropies)


@pytest.mark.parametrize("measure", plain.COSTS)
def test_threads_change_no_cost(measure):
    secrets, guesses = random_codes(5, 6, 3000), random_codes(5, 6, 1000)
    one, three = (split_costs(rule_of("tiles", 5), guesses, secrets, measure, n) for n in (1, 3))
    assert one.tolist() == three.tolist()


@given(
    st.data(), st.sampled_from([(2, 4), (3, 3), (4, 4), (5, 3), (7, 2), (9, 2)]), st.integers(0, 3)
)
def test_symmetry_keeps_the_first_guess_of_every_split(data, size, turns):
    length, colors = size
    game = unriddle.game(
        "mastermind", length=length, colors=colors, clue=data.draw(st.sampled_from(list(RULES)))
    )
    codes = st.sampled_from(list(game.secrets))
    secret, guesses = data.draw(codes), [data.draw(codes) for _ in range(turns)]
    position = Position.read(game, [(guess, game.score(guess, secret)) for guess in guesses]).board
    pool, secrets = game.guesses.to_listing(), position.candidates.to_listing().codes
    first_of = {}
    for index, guess in enumerate(pool.codes):
        parts = Counter(game.rule.score_many(guess, secrets).tolist())
        first_of.setdefault(tuple(sorted(parts.values())), index)
    kept = pool.find(without_equivalent_guesses(position, pool).codes)
    assert set(first_of.values()) <= set(kept.tolist())


def test_symmetry_leaves_one_opener_without_repeats():
    game = unriddle.game("bulls-and-cows", repeats="none")
    pool = game.guesses.to_listing()
    assert list(without_equivalent_guesses(Board(game), pool)) == ["0123"]


def grown_lines(game, strategy, threads):
    tree = grow(Board(game), Solver(strategy, threads=threads))
    return dict(zip(tree.secrets, tree.paths(), strict=True))


@given(plain.small_games(), st.sampled_from(MEASURES), st.sampled_from([1, 3]))
def test_trees_match_the_plain_strategies(game, strategy, threads):
    expected = plain.lines(game, strategy)
    assert grown_lines(game, strategy, threads) == expected
    secret, line = max(expected.items(), key=lambda item: len(item[1]))
    played = Solver(strategy).play(Position.start(game), (secret,)).moves
    assert tuple(guess for guess, _ in played) == line


@pytest.mark.parametrize(("length", "symbols"), [(2, 14), (4, 7), (5, 5), (6, 4), (7, 3)])
def test_the_most_parts_are_found_among_many_anagrams(length, symbols):
    codes = [
        "".join(row) for row in np.array([*"abcdefghijklmn"])[random_codes(length, symbols, 900)]
    ]
    game = unriddle.define_game("drawn", secrets=codes[:50], guesses=codes, clue="counts")
    assert grown_lines(game, "most-parts", 1) == plain.lines(game, "most-parts")


@every_rule
@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize(
    "repeats", [pytest.param("both", marks=pytest.mark.slow), "guesses", "none"]
)
def test_symmetry_changes_no_tree(repeats, mode, clue):
    mode = mode if mode in RULES[clue].modes else "normal"
    game = unriddle.game("mastermind", colors=8, repeats=repeats, mode=mode, clue=clue)
    unaware = replace(game, family=Family())
    assert grown_lines(game, "minimax", 2) == grown_lines(unaware, "minimax", 2)


@pytest.mark.parametrize("shapes", [((1, 4), (3, 5)), ((1, 21), (3, 21)), ((1, 0), (3, 0))])
def test_bad_shapes_are_refused(shapes):
    guesses, secrets = (np.zeros(shape, np.uint8) for shape in shapes)
    with pytest.raises(ValueError, match=r"length|positions"):
        split_costs(rule_of("tiles", 5), guesses, secrets, "entropy")
    with pytest.raises(ValueError, match=r"length|positions"):
        rule_of("counts", 5).score_many(guesses[0], secrets)
