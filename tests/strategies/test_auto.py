"""How well `auto` plays."""

import json
from pathlib import Path

import make_book
import pytest

import unriddle
from unriddle.evaluate import book
from unriddle.games.words.english import slurs
from unriddle.model import Board, Position
from unriddle.strategies.solver import Solver


@pytest.mark.parametrize(
    ("name", "options", "most"),
    [
        ("mastermind", {}, 5625),
        ("nerdle", {}, 53620),
        ("bulls-and-cows", {"repeats": "none"}, 26350),
    ],
)
def test_totals(name, options, most):
    assert unriddle.bench(unriddle.game(name, **options)).total <= most


def test_the_published_lists(published):
    assert unriddle.bench(unriddle.game("wordle", **published)).total == 7920
    hard = unriddle.bench(unriddle.game("wordle", mode="hard", **published))
    assert hard.worst <= 6 and hard.total <= 8123


def test_the_built_in_list_on_the_real_answers(published):
    game, solver = unriddle.game("wordle"), Solver()
    answers = [
        word for word in Path(published["answers"]).read_text().split() if word in game.secrets
    ]
    games = [solver.play(Position.start(game), (answer,)).moves for answer in answers]
    assert len(games) >= 2313
    assert sum(map(len, games)) / len(games) <= 3.52
    assert max(map(len, games)) <= 6
    misses = [[guess for guess, _ in moves[:-1]] for moves in games]
    rare = [
        guesses
        for guesses in misses
        if any(guess not in game.preferred_probes for guess in guesses)
    ]
    assert len(rare) < 0.05 * len(games)
    assert not {guess for guesses in misses for guess in guesses} & set(slurs())


def test_it_avoids_a_hard_mode_trap():
    family = [letter + "ight" for letter in "flmnrs"]
    game = unriddle.game("wordle", answers=family, guesses=["films"], mode="hard", max_guesses=3)
    assert unriddle.bench(game).over_limit == 0 < unriddle.bench(game, "simple").over_limit


def test_it_uses_weights():
    game = unriddle.game("wordle", answers={"bat": 1, "cat": 1, "hat": 50}, guesses=["bch"])
    assert unriddle.solve(game).guess == "hat"


def test_the_book_has_legal_openers_for_each_of_its_games():
    for game in make_book.games():
        openers = book.openers(Board(game))
        assert openers, f"{game}: run scripts/make_book.py"
        assert all(map(game.is_legal, openers))
        assert not game.preferred_probes or unriddle.solve(game).guess in game.preferred_probes


def test_an_entry_of_the_book_is_what_its_script_finds():
    game = unriddle.game("mastermind", colors=6)
    assert json.loads(json.dumps(make_book.entry(game)[1])) == book.entry_for(Board(game))


def test_a_few_more_guesses_do_not_displace_the_usual_probes():
    game = unriddle.game("wordle", length=4, guesses=["zzzz"])
    assert {"zzzz", "tale"} <= set(game.preferred_probes)
    assert unriddle.rank(game, top=1)[0].bits > 4


def test_the_race_of_focdle_openers_finds_those_in_the_book():
    game = unriddle.game("focdle", length=7, mode="hard")
    assert make_book.entry(game)[1]["openers"] == book.openers(Board(game))
