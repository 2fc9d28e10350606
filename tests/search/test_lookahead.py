from concurrent.futures import ThreadPoolExecutor

import pytest

import unriddle
from unriddle.model.position import Position
from unriddle.search.lookahead import can_look_ahead, forecast, look_ahead
from unriddle.util.errors import Impossible, TooLarge

FAMILY = [f"{letter}atch" for letter in "bchlmpw"]


def test_standard_mastermind_is_proved_within_the_budget():
    found = look_ahead(Position(unriddle.game("mastermind")))
    assert found[0] == ("RROY", 5625, True, True)
    assert [each.total for each in found] == sorted(each.total for each in found)


def test_a_search_cut_short_claims_no_proof():
    position = Position.read(unriddle.game("bulls-and-cows", repeats="none"), [("0123", "0,1")])
    best = look_ahead(position)[0]
    better = look_ahead(position, effort=100)[0]
    assert not best.proved and better.proved and best.total >= better.total


def test_threads_that_ask_at_once_get_the_same_answer():
    position = Position.read(unriddle.game("mastermind", colors=8), [("ROYG", "0,1")])
    with ThreadPoolExecutor(3) as threads:
        assert len(set(threads.map(lambda _: tuple(look_ahead(position)), range(3)))) == 1


def test_the_likeliest_word_gives_way_to_the_limit():
    def best(max_guesses):
        weights = dict.fromkeys(FAMILY, 1) | {"match": 1000}
        game = unriddle.define_game(
            "family",
            symbols="abchlmptw",
            secrets=weights,
            guesses=["blmpw"],
            max_guesses=max_guesses,
        )
        found = look_ahead(Position(game))[0]
        return found.guess, found.in_time

    assert best(0) == ("match", True)
    assert best(3) == ("blmpw", True)
    assert best(1) == ("match", False)


def test_hard_mode_steers_clear_of_traps(published):
    best = look_ahead(Position(unriddle.game("wordle", mode="hard", **published)))[0]
    assert best.in_time and 8122 <= best.total <= 8160


def test_a_forecast_takes_letters_that_no_word_has():
    position = Position(unriddle.game("wordle", answers=["crane", "piano"]))
    assert forecast(position, "fuzzy") == ("fuzzy", 5, True, True)


def test_positions_it_cannot_take_are_refused():
    huge = Position(unriddle.game("mastermind", length=5, colors=8))
    empty = Position.read(unriddle.game("mastermind"), [("RRRR", "0,1")])
    for position, error in (huge, TooLarge), (empty, Impossible):
        assert not can_look_ahead(position)
        with pytest.raises(error):
            look_ahead(position)
