from concurrent.futures import ThreadPoolExecutor

import pytest

import unriddle
from unriddle.model.position import Position
from unriddle.search.lookahead import can_look_ahead, forecast_by_parts, forecasts, look_ahead

FAMILY = [f"{letter}atch" for letter in "bchlmpw"]


def test_standard_mastermind_is_proved_within_the_budget():
    found = look_ahead(Position(unriddle.game("mastermind")), 5)
    assert (found.guesses[0], found.forecasts[0]) == ("RROY", (5625 / 1296, 1, True))
    assert found.settled and found.forecasts == sorted(found.forecasts)


def test_a_search_cut_short_claims_no_proof():
    position = Position.read(unriddle.game("bulls-and-cows", repeats="none"), [("0123", "0,1")])
    best, better = look_ahead(position), look_ahead(position, effort=100)
    assert not best.settled and better.settled
    assert best.forecasts[0].order >= better.forecasts[0].order


def test_threads_that_ask_at_once_get_the_same_answer():
    position = Position.read(unriddle.game("mastermind", colors=8), [("ROYG", "0,1")])
    with ThreadPoolExecutor(3) as threads:
        assert len(set(threads.map(lambda _: repr(look_ahead(position, 3)), range(3)))) == 1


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
        found = look_ahead(Position(game))
        return found.guesses[0], round(found.forecasts[0].win_chance * 1006)

    assert best(0) == ("match", 1006)
    assert best(3) == ("blmpw", 1006)
    assert best(2) == ("blmpw", 1005)
    assert best(1) == ("match", 1000)


def test_hard_mode_steers_clear_of_traps(published):
    [best] = look_ahead(Position(unriddle.game("wordle", mode="hard", **published))).forecasts
    assert best.win_chance == 1 and 8122 <= round(best.expected_guesses * 2315) <= 8160


def test_a_forecast_takes_letters_that_no_word_has():
    position = Position(unriddle.game("wordle", answers=["crane", "piano"]))
    assert forecasts(position, ["fuzzy"]) == [(2.5, 1, True)]


@pytest.mark.parametrize("limit", [0, 3, 4])
def test_a_forecast_by_parts_is_the_whole_one(limit):
    position = Position(unriddle.game("mastermind", length=3, colors=5, max_guesses=limit))
    assert forecast_by_parts(position, "RRO") == pytest.approx(forecasts(position, ["RRO"])[0])


def test_positions_that_it_cannot_take_are_known():
    assert not can_look_ahead(Position(unriddle.game("mastermind", length=5, colors=8)))
    assert not can_look_ahead(Position.read(unriddle.game("mastermind"), [("RRRR", "0,1")]))
