"""`auto` in FoCdle."""

from itertools import cycle, product

import pytest

import unriddle
from unriddle.analysis.bench import draw_secrets
from unriddle.evaluate import book
from unriddle.model import Board, Position
from unriddle.search.parts import split
from unriddle.strategies.solver import Solver
from unriddle.util.cache import clear_all_caches

MODES = ("normal", "hard", "strict")
FIRST = ("13+12-8=17", "YYG-Y--G-Y")


def played(game, secret, *guesses):
    return Position.read(game, [(guess, game.score(guess, secret)) for guess in guesses]).board


@pytest.mark.parametrize(("length", "mode"), list(product(range(7, 16), MODES)))
def test_every_game_has_stored_openers(length, mode):
    game = unriddle.game("focdle", length=length, mode=mode)
    stored = book.openers(Board(game))
    table = unriddle.rank(game)
    # The smallest game is searched outright.
    assert len(stored) == 10 and (table[0].exact or {row.guess for row in table} == set(stored))
    limited = unriddle.game("focdle", length=length, mode=mode, max_guesses=5)
    assert book.openers(Board(limited)) == stored
    assert all(map(game.is_legal, stored))


@pytest.mark.parametrize(("length", "mode"), list(zip(range(7, 16), cycle(MODES))))
def test_each_length_and_each_mode_is_won_with_legal_guesses(length, mode):
    game = unriddle.game("focdle", length=length, mode=mode)
    (row,) = game.secrets.sample(1, MODES.index(mode))
    end = Solver(threads=1).play(Position.start(game), (game.alphabet.decode(row),))
    assert end.won and not end.notices()


def test_probes_beat_the_best_equations():
    def mean(mode):
        game = unriddle.game("focdle", mode=mode)
        ends = [
            Solver().play(Position.start(game), (secret,)) for secret in draw_secrets(game, 60, 1)
        ]
        return sum(len(end.moves) for end in ends) / len(ends)

    assert mean("normal") < 3.3 < mean("strict") < 3.75


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("moves", [[], [FIRST], [("0000000000", "-" * 10)]])
def test_advice_is_legal_and_ignores_top_threads_and_caches(mode, moves):
    game = unriddle.game("focdle", mode=mode)
    many = [row.guess for row in unriddle.rank(game, moves, top=20, threads=1)]
    assert len(set(many)) == (20 if moves else 10)
    assert all(game.is_legal(guess, moves) for guess in many)
    clear_all_caches()
    assert unriddle.solve(game, moves, threads=2).guess == many[0]


def test_a_candidate_that_tells_the_others_apart_is_played():
    game = unriddle.game("focdle", length=7)
    position = played(game, "1+2+3=6", "4+2+4=6")
    guess = Solver().next_guess(Position.of(position))
    assert position.candidates.count().size > 1
    assert guess in position.candidates
    assert {part.size for part in split(position, guess).parts} == {1}


@pytest.mark.parametrize(("limit", "probe"), [(0, True), (2, False), (1, True)])
def test_the_last_guess_allowed_tries_to_win(limit, probe):
    position = Position.read(unriddle.game("focdle", max_guesses=limit), [FIRST]).board
    assert (Solver().next_guess(Position.of(position)) not in position.candidates) == probe


def test_a_probe_separates_equations_that_differ_in_one_digit():
    position = played(unriddle.game("focdle", length=7), "1%5*1=1", "1%2*1=1")
    assert list(position.candidates) == [f"1%{digit}*1=1" for digit in "3456789"]
    guess = Solver().next_guess(Position.of(position))
    assert {part.size for part in split(position, guess).parts} == {1}


def test_one_step_strategies_weigh_candidates_only():
    game = unriddle.game("focdle")
    assert unriddle.solve(game, [FIRST], "entropy").guess in set(game.candidates([FIRST]))
    with pytest.raises(unriddle.UnriddleError, match="auto"):
        unriddle.solve(game, [], "entropy")
