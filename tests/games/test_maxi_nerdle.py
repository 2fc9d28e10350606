"""Maxi Nerdle: its secrets, its symbols as they are typed, and its search for guesses."""

import numpy as np
import pytest
from support import cli

import unriddle
from unriddle.evaluate import book
from unriddle.model import Board
from unriddle.model.space import sort_keys
from unriddle.util.errors import UnriddleError

OPENER = "56+4-21=39"


def maxi(**options):
    return unriddle.game("maxi-nerdle", **options)


def test_the_secrets_are_distinct_in_order_and_true():
    game = maxi(length=10, commutative=False)
    assert game.secrets.count() == (2_177_736, True) and game.secrets.to_listing() is None
    keys = sort_keys(game.secrets.listing.codes)
    assert (keys[:-1] < keys[1:]).all()
    for row in game.secrets.sample(2000, seed=1):
        assert game.fault(game.alphabet.decode(row)) is None


@pytest.mark.parametrize(
    ("moves", "left"),
    [
        ([("42+9-35=16", "-Y--YYYYY-")], 3725),
        (
            [("42+9-35=16", "-Y--YYYYY-"), ("35-18-15=2", "GYGY--Y-GY")],
            ["31-2*5*3=1", "31-3*5*2=1", "31-5*2*3=1"],
        ),
        ([(OPENER, "-Y--YYYYYY")], 1325),
        ([(OPENER, "--GG---YY-"), ("3*(8+7)=45", "Y-Y-Y-YYG-")], ["(3+4)³=343"]),
        ([(OPENER, "-------YYG"), ("(1/1)²*8=8", "G---GY--G-")], ["(((3)))²=9", "(((3))²)=9"]),
    ],
)
def test_the_secrets_that_fit(moves, left):
    candidates = list(maxi().candidates(moves))
    assert left in (candidates, len(candidates))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("(3+4)^3=343", "(3+4)³=343"),
        ("[3 + 4] ** 3 = 343", "(3+4)³=343"),
        ("9^2×4÷3=108", "9²*4/3=108"),
        ("13**2x6=1014", "13²*6=1014"),
    ],
)
def test_symbols_are_read_as_people_type_them(typed, meant):
    assert maxi().read_guess(typed) == meant
    assert cli("solve", "maxi-nerdle", f"{typed}:win", "--json").json["moves"][0]["guess"] == meant


@pytest.mark.parametrize(
    ("guess", "cause"),
    [
        ("3^4+1+9=91", "only the powers ² ³"),
        ("3⁴+10+9=53", "only the powers ² ³"),
        ("1^23+10=11", "only the powers ² ³"),
        ("1²3+100=99", "an operator is missing in '²3'"),
        ("2²³+100=99", "two powers in a row"),
        ("(1+2=0003)", "its brackets do not match"),
        ("()+100=100", "a number is missing"),
        ("1/(1-1)=10", "divides by zero"),
        ("(3+4)²=343", "the left side is 49"),
        ("10+90=010²", "only a number after the '='"),
    ],
)
def test_a_bad_guess_is_refused_with_its_cause(guess, cause):
    with pytest.raises(UnriddleError, match=cause):
        maxi().legal_guess(guess)


@pytest.mark.parametrize(
    ("guess", "secret", "wins"),
    [
        ("(4+3)³=343", "(3+4)³=343", True),
        ("31-5*2*3=1", "31-2*3*5=1", True),
        ("3³+2²+1=32", "1+2²+3³=32", True),
        ("3²+1³+1=11", "3³+1²+1=29", False),
        ("1²+1³+9=11", "1³+9+1²=11", True),
        ("(1*2)²*1=4", "1*(2*1)²=4", True),
        ("(1*2²)*1=4", "1*(2*1)²=4", False),
    ],
)
def test_only_a_reordering_wins_and_only_with_the_option(guess, secret, wins):
    game = maxi(commutative=True)
    assert not maxi().is_win(maxi().score(guess, secret))
    assert game.is_win(game.score(guess, secret)) == wins
    rows = game.alphabet.encode_all([guess, secret], 10)
    clue = game.rule.encode_clue(game.score(guess, secret))
    assert game.rule.score_pairs(rows[:1], rows[1:]).tolist() == [clue]
    assert (secret in game.candidates([(guess, "win")])) == wins


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("commutative", [False, True])
def test_the_opener_is_from_the_book_and_later_guesses_are_legal(mode, commutative):
    game = maxi(mode=mode, commutative=commutative)
    assert len(book.openers(Board(game))) == 10
    moves = [(OPENER, "-Y--YYYYYY")]
    table = unriddle.rank(game, moves, top=20)
    assert len(table) >= 10 and all(game.is_legal(row.guess, moves) for row in table)


def test_after_a_poor_move_the_count_is_exact_and_the_figures_are_sampled():
    moves = [("00000000=0", "--------Y-")]
    table = unriddle.rank(maxi(), moves, top=1)
    assert (table.remaining, table.sampled) == (966_779, True)
    moves.append((table.guess, maxi().score(table.guess, "(3+4)³=343")))
    assert "(3+4)³=343" in maxi().candidates(moves) and not unriddle.rank(maxi(), moves).sampled


def test_a_probe_is_found_that_splits_better_than_any_candidate():
    game, moves = maxi(), [(OPENER, "-Y--YYYYYY")]
    candidates = Board(game, game.read_moves(moves)).listing.codes

    def clue_count(row):
        return len(np.unique(game.rule.score_many(row, candidates)))

    advised = game.alphabet.encode(unriddle.rank(game, moves).guess)
    assert clue_count(advised) > max(map(clue_count, candidates))
