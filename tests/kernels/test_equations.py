"""FoCdle's secrets, held to the plain rules."""

import random
from collections import Counter
from functools import cache
from itertools import islice, product

import numpy as np
import pytest

from unriddle.games.registry import game
from unriddle.kernels.equations import count_equations, find_equations
from unriddle.model.clue import Move
from unriddle.rules.tiles import tile_clue, tiles_for
from unriddle.spaces.equations import FocdleSpace, tile_limits
from unriddle.spaces.listed import ListedSpace
from unriddle.util.arithmetic import value_of

SYMBOLS = "0123456789+-*%="
COUNTS = [4518, 66744, 471380, 1805274, 4536641, 2328838, 2272799, 319696, 394613]


def plain(starts, last_operands, length):
    lefts = (f"{start}{op}{c}" for start in starts for op in "+-*%" for c in last_operands)
    equations = (f"{left}={value}" for left in lefts if (value := value_of(left)) >= 1)
    sized = (equation for equation in equations if len(equation) == length)
    return sorted(sized, key=lambda equation: [SYMBOLS.index(s) for s in equation])


@cache
def shortest():
    digits = "123456789"
    return plain(map("".join, product(digits, "+-*%", digits)), digits, 7)


@pytest.mark.parametrize(("length", "count"), list(enumerate(COUNTS, 7)))
def test_secret_counts(length, count):
    assert game("focdle", length=length).secrets.count() == (count, True)


def test_the_shortest_secrets_are_the_plain_rules_in_symbol_order():
    space = FocdleSpace(7)
    assert list(space) == list(space.to_listing()) == shortest()


@pytest.mark.parametrize("length", range(8, 16))
def test_whole_heads_are_the_plain_rules(length):
    limits = tile_limits((), length)
    counts = count_equations(limits)
    for head in random.Random(length).sample(np.flatnonzero(counts).tolist(), 8):
        found = list(map(FocdleSpace.alphabet.decode, find_equations(limits, np.array([head]))))
        start = found[0].split("=")[0].rstrip("0123456789")[:-1]
        assert found == plain([start], range(1, 100), length) and len(found) == counts[head]


def test_narrowing_agrees_with_the_clue_rule_even_for_impossible_clues():
    rng = random.Random(1)
    for _ in range(12):
        guess = "".join(rng.choices(rng.sample(SYMBOLS, rng.randint(2, 9)), k=7))
        clues = {secret: tiles_for(guess, secret) for secret in shortest()}
        for real in rng.sample(list(clues.values()), 10):
            for tiles in (real, "".join(rng.sample(real, 7))):
                move = Move(guess, tile_clue(tiles))
                fitting = [secret for secret, clue in clues.items() if clue == tiles]
                assert (
                    list(FocdleSpace(7).narrow(game("focdle", length=len(move.guess)).rule, move))
                    == fitting
                )


@pytest.mark.parametrize("length", [9, 14])
def test_large_spaces_narrow_as_their_lists_do(length):
    space = FocdleSpace(length)
    listed = ListedSpace(space.to_listing())
    secret, other = map(space.alphabet.decode, space.sample(2, length))
    for guess in ("=" * length, "0" * length, other):
        move = Move(guess, tile_clue(tiles_for(guess, secret)))
        space, listed = (
            space.narrow(game("focdle", length=len(move.guess)).rule, move),
            listed.narrow(game("focdle", length=len(move.guess)).rule, move),
        )
        assert np.array_equal(space.to_listing().codes, listed.listing.codes)
        assert np.array_equal(space.sample(50, 3), listed.sample(50, 3))
        assert secret in space
    assert other not in space


def test_a_worked_game():
    moves = [("13+12-8=17", "YYG-Y--G-Y"), ("72+31%6=73", "-YG-Y--GGG")]
    moves.append(("21+20*4=55", "GYGY-YYGY-"))
    focdle = game("focdle")
    assert [len(list(focdle.candidates(moves[:n]))) for n in (1, 2)] == [2233, 14]
    assert list(focdle.candidates(moves)) == ["25+4*12=73"]


def test_membership():
    space = FocdleSpace(10)
    assert "25+4*12=73" in space
    for code in ("25+4*12=74", "05+4*12=53", "100-1-9=90", "1-4*12=-47", "10+10-20=0", "1+2*3=7"):
        assert code not in space
    assert "25+4*12=73" not in FocdleSpace(10, (Move("2" * 10, tile_clue("-" * 10)),))


def test_samples_are_even():
    space = FocdleSpace(7)
    seen = Counter(map(bytes, space.sample(100 * 4518, 5)))
    assert len(seen) == 4518
    assert 50 < min(seen.values()) <= max(seen.values()) < 155


def test_a_space_too_large_to_list_still_iterates():
    space = FocdleSpace(11)
    assert space.to_listing() is None
    assert list(islice(space, 2)) == ["10+10+10=30", "10+10+11=31"]


def test_bad_shapes_are_refused():
    allowed, least, most = limits = tile_limits((), 8)
    with pytest.raises(ValueError, match="head"):
        find_equations(limits, np.array([10**6]))
    with pytest.raises(ValueError, match="15 symbols"):
        count_equations((allowed, least[:3], most))
    with pytest.raises(ValueError, match="positions"):
        count_equations(tile_limits((), 16))
