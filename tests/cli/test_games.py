"""`unriddle games` lists the games on one screen, and describes any one of them."""

import re
import shlex

import pytest
from support import cli

import unriddle
from unriddle.cli.flags import flag_name
from unriddle.games.registry import GAME_TYPES


def test_the_list_has_one_line_for_each_game_and_fits_a_screen():
    lines = cli("games").out.splitlines()
    assert [line.split()[0] for line in lines[: len(GAME_TYPES)]] == list(GAME_TYPES)
    assert "unriddle games NAME" in lines[-1]
    # The next prompt takes a line.
    assert len(lines) <= 24 - 1
    assert max(map(len, lines)) <= 80


@pytest.mark.parametrize("name", GAME_TYPES)
def test_a_game_is_described_with_an_example_that_works(name):
    kind, text = GAME_TYPES[name], cli("games", name).out
    unwrapped = " ".join(text.split())
    assert kind.summary in unwrapped
    assert unriddle.game(name).rule.help in unwrapped
    flags = re.findall(r"^  (--[a-z-]+)", text, re.M)
    assert sorted(flags) == sorted(flag_name(option.name) for option in kind.options)
    # A move on many boards cannot be shortened, and must stay on one line to be copied.
    lines = text.splitlines() if unriddle.game(name).boards <= 8 else text.splitlines()[:-1]
    assert max(map(len, lines)) <= 80
    _, *example = shlex.split(text.splitlines()[-1])
    outcome = cli(*example, "--json")
    assert (outcome.status, outcome.err, len(outcome.json["moves"])) == (0, "", 1)


@pytest.mark.parametrize(
    ("name", "usage", "default"),
    [
        ("wordle", "--length 1..20", "5"),
        ("mastermind", "--max-guesses 0..200", "10"),
        ("nerdle", "--commutative", "off"),
    ],
)
def test_an_option_shows_its_values_and_its_default(name, usage, default):
    after_usage = " ".join(cli("games", name).out.split()).partition(usage)[2]
    assert re.search(r"\[default: (\w+)\]", after_usage)[1] == default


def test_json_for_one_game_has_the_shape_of_the_whole_list():
    nerdle = [game for game in cli("games", "--json").json["games"] if game["name"] == "nerdle"]
    assert cli("games", "Nerdle", "--json").json == {"games": nerdle}


@pytest.mark.parametrize("name", ["chess", ""])
def test_an_unknown_name_is_refused_with_the_known_ones(name):
    outcome = cli("games", name)
    assert (outcome.status, outcome.out) == (2, "")
    assert "there is no game" in outcome.err and "wordle" in outcome.err


def test_the_example_clue_is_put_in_the_words_of_the_game():
    assert re.search(r"(\d),(\d) means \1 black, \2 white\.", cli("games", "mastermind").out)


def test_score_lists_each_clue_that_a_lie_can_give():
    lines = cli("score", "fibble", "crane", "table").out.splitlines()
    assert len(lines) == 10 and "Y-Y-G  10%" in lines
    found = cli("score", "fibble", "crane", "table", "--json").json
    assert found["chances"][found["clue"]] == pytest.approx(0.1)
