"""Peg games solved by search. Small ones are made to count as large, so that a list can check."""

from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from unittest import mock

import pytest
from support import cli

import unriddle
from unriddle import FoundSolution, NoSolution, StillGuessing
from unriddle.analysis.bench import draw_secrets
from unriddle.games.pegs import climbing
from unriddle.model import Board, Position
from unriddle.model.clue import Clue
from unriddle.spaces import pegs
from unriddle.spaces.peg_counting import FULL, Budget
from unriddle.strategies.solver import Solver
from unriddle.util.cache import clear_all_caches

STARVED = Budget(max_codes=20, proof_work=4000, beams=((8, 1),))
NO_WORK = Budget(max_codes=0, proof_work=0, beams=())
SMALL = [
    {"length": 4, "colors": 6},
    {"length": 7, "colors": 3, "mode": "strict"},
    {"length": 5, "colors": 6, "repeats": "guesses"},
    {"length": 6, "colors": 6, "repeats": "none"},
]


def forget():
    clear_all_caches()


@contextmanager
def unlisted(options, budget):
    forget()
    with mock.patch.multiple(pegs, MAX_LISTED=0, FULL=budget, _FIRST_FINDS=(), _BATCH=16):
        # Games are shared, and so are the lists in their spaces.
        game = unriddle.game("mastermind", **options)
        secrets = replace(game.secrets)
        guesses = secrets if game.guesses is game.secrets else replace(game.guesses)
        game = replace(game, secrets=secrets, guesses=guesses)
        assert game.secrets.to_listing() is None
        yield game
    forget()


def random_moves(game, count, seed, *, slip=False):
    secret, *guesses = draw_secrets(game, count + 1, seed)
    moves = [(guess, game.score(guess, secret)) for guess in guesses]
    if slip:
        moves[0] = guesses[0], game.score(guesses[0], draw_secrets(game, 1, -seed)[0])
    return moves


@pytest.mark.parametrize("options", SMALL, ids=str)
@pytest.mark.parametrize("budget", [FULL, STARVED], ids=["full", "starved"])
def test_the_three_answers_agree_with_a_full_list(options, budget):
    listed = unriddle.game("mastermind", **options)
    cases = [random_moves(listed, 1 + seed % 11, seed, slip=seed % 3 == 0) for seed in range(33)]
    expected = [list(listed.candidates(moves)) for moves in cases]
    answers = Counter()
    with unlisted(options, budget) as game, mock.patch.object(climbing, "_NEAR_MISSES", 30):
        for moves, fitting in zip(cases, expected, strict=True):
            step, space = unriddle.solve(game, moves), Position.read(game, moves).board.candidates
            answers[type(step)] += 1
            assert sorted(game.candidates(moves), key=fitting.index) == fitting
            assert {game.alphabet.decode(code) for code in space.sample(30, 0)} <= set(fitting)
            if not space.count().exact:
                assert budget is STARVED and isinstance(step, StillGuessing)
                assert space.to_listing() is None
            elif len(fitting) > 1:
                assert list(space.to_listing()) == fitting and game.is_legal(step.guess, moves)
            else:
                assert step == (FoundSolution(fitting[0]) if fitting else NoSolution())
    assert len(answers) == 3


@pytest.mark.parametrize("options", SMALL, ids=str)
def test_games_are_won_even_when_no_candidate_is_ever_found(options):
    with unlisted(options, NO_WORK) as game:
        secret, position = draw_secrets(game, 1, 5)[0], Board(game)
        while not position.won:
            step = Solver().step(Position.of(position))
            assert isinstance(step, StillGuessing) and len(position.moves) < 12
            assert game.is_legal(step.guess)
            position = position.after(step.guess, game.score(step.guess, secret))
        assert position.candidates.count() == (0, False)


@pytest.mark.parametrize(
    ("name", "options", "most"),
    [
        ("mastermind", {"length": 6, "colors": 9}, 8),
        ("mastermind", {"length": 12, "colors": 9}, 13),
        ("mastermind", {"length": 10, "colors": 9, "mode": "strict"}, 13),
        ("mastermind", {"length": 8, "colors": 26}, 17),
        ("mastermind", {"length": 13, "symbols": "red,blue,pink"}, 9),
        ("bagels", {"length": 9}, 11),
        ("bulls-and-cows", {"length": 10}, 13),
        ("bulls-and-cows", {"length": 9, "repeats": "none"}, 13),
        ("bulls-and-cows", {"length": 7, "mode": "strict"}, 11),
    ],
)
def test_large_games_are_won_with_legal_guesses(name, options, most):
    game = unriddle.game(name, **options)
    end = Solver(threads=1).play(Position.start(game), tuple(draw_secrets(game, 1, 1)))
    assert end.won and len(end.moves) <= most and not end.notices()
    assert unriddle.solve(game, end.moves) == FoundSolution(end.moves[-1].guess)


def test_no_answer_depends_on_caches_threads_or_top():
    game = unriddle.game("mastermind", length=10, colors=9)
    forget()
    moves = Solver(threads=1).play(Position.start(game), tuple(draw_secrets(game, 1, 2))).moves
    for count, (guess, _) in enumerate(moves):
        forget()
        assert unriddle.rank(game, moves[:count], top=30, threads=3).guess == guess


def test_the_last_guess_allowed_can_win():
    plain = unriddle.game("mastermind", length=8, colors=9, max_guesses=0)
    moves = next(
        moves
        for seed in range(50)
        for moves in [random_moves(plain, 7, seed)]
        if 10 < len(list(islice(plain.candidates(moves), 101))) <= 100
        and not unriddle.rank(plain, moves)[0].could_win
    )
    last = unriddle.game("mastermind", length=8, colors=9, max_guesses=8)
    assert unriddle.rank(last, moves)[0].could_win


def test_an_estimate_is_close_and_labelled():
    # No red and no orange: exactly 7^12 codes.
    options = "solve", "mastermind", "--colors", 9, "RRRRRROOOOOO:0,0"
    answer = cli(*options, "--json").json
    assert answer["remaining"] is None
    assert answer["estimate"] == pytest.approx(7**12, rel=0.1)
    assert "about" in cli(*options).out.lower()


def test_the_largest_game_is_built_and_sampled_without_a_search():
    game = unriddle.game("mastermind", length=20, colors=26, repeats="guesses")
    assert game.guesses.count() == (26**20, True)
    assert next(game.candidates()) == "".join(game.symbols[:20])
    codes = game.secrets.sample(2600, 0)
    assert all(game.alphabet.decode(code) in game.secrets for code in codes)
    assert all(60 < n < 140 for n in Counter(codes[:, -1].tolist()).values())


def test_the_most_moves_in_the_largest_game():
    game = unriddle.game("mastermind", length=20, colors=26)
    moves = random_moves(game, 200, 3)
    assert unriddle.solve(game, moves) == FoundSolution(draw_secrets(game, 201, 3)[0])
    row = 100
    guess, clue = moves[row]
    moves[row] = guess, Clue(clue.exact + 1, clue.misplaced - 1)
    assert unriddle.solve(game, moves) == NoSolution()
    assert Position.read(game, moves).board.candidates.rough_count().size == 0


@pytest.mark.parametrize(
    "moves",
    [
        [("RRRRROOOOOYYYYYGGGGG", "2,5"), ("RRRRROOOOOYYYYYGGGGG", "3,4")],
        [("RRRRROOOOOYYYYYGGGGG", "2,5"), ("RRRRROOOOOYYYYYGGGGB", "4,3")],
        [("ROYGBPCMWKADEFHIJLNQ", "2,9"), ("QNLJIHFEDAKWMCPBGYOR", "2,8")],
        [("ROYGBPCMWKADEFHIJLNQ", "11,0"), ("QNLJIHFEDAKWMCPBGYOR", "10,1")],
    ],
)
def test_plain_contradictions_are_proved_in_the_largest_game(moves):
    assert unriddle.solve(unriddle.game("mastermind", length=20, colors=26), moves) == NoSolution()


def test_a_signature_does_not_depend_on_listing():
    with unlisted(SMALL[0], FULL) as game:
        searched = game.secrets.signature()
    listed = unriddle.game("mastermind").secrets
    assert listed.signature() == searched == b"pegs 4x6 repeats"
    assert unriddle.game("bulls-and-cows").secrets.signature() == b"pegs 4x10 distinct"
    assert len(listed.to_listing()) == 1296
