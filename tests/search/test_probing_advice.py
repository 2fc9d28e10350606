"""`auto` in FoCdle."""

from itertools import product

import pytest

import unriddle
from unriddle.analysis.bench import draw_secrets
from unriddle.model.position import Position, narrowed_spaces
from unriddle.search import auto, book
from unriddle.search.parts import split
from unriddle.search.solver import Solver

MODES = ("normal", "hard", "strict")
FIRST = ("13+12-8=17", "YYG-Y--G-Y")


def played(game, secret, *guesses):
    return Position.read(game, [(guess, game.score(guess, secret)) for guess in guesses])


@pytest.mark.parametrize(("length", "mode"), list(product(range(7, 16), MODES)))
def test_every_game_has_stored_openers_and_is_won_with_legal_guesses(length, mode):
    game = unriddle.game("focdle", length=length, mode=mode)
    stored = book.opening(Position(game)).guesses
    table = unriddle.rank(game)
    assert len(stored) == 10 and {row.guess for row in table} == set(stored)
    assert table.guess == stored[0]
    limited = unriddle.game("focdle", length=length, mode=mode, max_guesses=5)
    assert book.opening(Position(limited)).guesses == stored
    assert all(map(game.is_legal, stored))
    for row in game.secrets.sample(3, 1):
        end = Solver(threads=1).play(Position(game), game.alphabet.decode(row))
        assert end.won and not end.notices()


def test_probes_beat_the_best_equations():
    def mean(mode):
        game = unriddle.game("focdle", mode=mode)
        ends = [Solver().play(Position(game), secret) for secret in draw_secrets(game, 60, 1)]
        return sum(len(end.moves) for end in ends) / len(ends)

    assert mean("normal") < 3.3 < mean("strict") < 3.75


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("moves", [[], [FIRST], [("0000000000", "-" * 10)]])
def test_advice_is_legal_and_ignores_top_threads_and_caches(mode, moves):
    game = unriddle.game("focdle", mode=mode)
    many = auto.advise(Position.read(game, moves), 25, 1).guesses
    assert len(set(many)) == 25
    assert all(game.is_legal(guess, moves) for guess in many)
    narrowed_spaces.cache_clear()
    assert auto.advise(Position.read(game, moves), 1, 2).guesses == many[:1]


def test_a_candidate_that_tells_the_others_apart_is_played():
    game = unriddle.game("focdle", length=7)
    position = played(game, "1+2+3=6", "4+2+4=6")
    guess = auto.advise(position, 1, 1).guesses[0]
    assert position.candidates.count().size > 1
    assert guess in position.candidates
    assert {part.size for part in split(position, guess).parts} == {1}


@pytest.mark.parametrize(("limit", "probe"), [(0, True), (2, False), (1, True)])
def test_the_last_guess_allowed_tries_to_win(limit, probe):
    position = Position.read(unriddle.game("focdle", max_guesses=limit), [FIRST])
    assert (auto.advise(position, 1, 1).guesses[0] not in position.candidates) == probe


def test_a_probe_separates_equations_that_differ_in_one_digit():
    position = played(unriddle.game("focdle", length=7), "1%5*1=1", "1%2*1=1")
    assert list(position.candidates) == [f"1%{digit}*1=1" for digit in "3456789"]
    guess = auto.advise(position, 1, 1).guesses[0]
    assert {part.size for part in split(position, guess).parts} == {1}


def test_one_step_strategies_weigh_candidates_only():
    game = unriddle.game("focdle")
    assert unriddle.solve(game, [FIRST], "entropy").guess in set(game.candidates([FIRST]))
    with pytest.raises(unriddle.UnriddleError, match="auto"):
        unriddle.solve(game, [], "entropy")
