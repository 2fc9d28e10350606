"""`unriddle solve` prints advice, repairs and JSON, and imports little to do so."""

import subprocess
import sys

import pytest
from support import BASE_GAMES, cli, playable

from unriddle.cli.solver_options import _parse_memory_size


def test_json_has_the_documented_keys():
    found = cli("solve", "bulls-and-cows", "123:1 bull, 1 cow", "--top", 3, "--json").json
    assert (found["status"], found["remaining"]) == ("guessing", 42)
    assert found["moves"] == [{"guess": "123", "clue": "1,1"}]
    assert len(found["candidates"]) == len(found["suggestions"]) == 3
    assert found["guess"] == found["suggestions"][0]["guess"]


def test_the_board_the_count_and_the_table():
    outcome = cli("solve", "mastermind", "RROO:bw", "--strategy", "minimax", "--top", 2)
    lines = [line.split() for line in outcome.out.splitlines()]
    assert " ".join(lines[0]) == "1 R R O O ●○·· 1 black, 1 white 208 left"
    assert "208 codes remain. 9 guesses left; the chance of winning is 100%." in outcome.out
    assert lines[-5][0] == lines[-1][-1]
    assert (outcome.status, outcome.err) == (0, "")


def test_one_secret_left():
    moves = "13+12-8=17:YYG-Y--G-Y", "72+31%6=73:-YG-Y--GGG", "21+20*4=55:GYGY-YYGY-"
    assert "The equation is 25+4*12=73." in cli("solve", "focdle", *moves).out


def test_a_contradiction_exits_1_and_marks_the_row():
    outcome = cli("solve", "bulls-and-cows", "123:1,1", "532:2,0")
    assert outcome.status == 1
    assert outcome.out.count("check this row") == 1
    assert "No number fits these clues." in outcome.out


@pytest.mark.parametrize("name", [name for name in [*BASE_GAMES, "toy"] if name != "absurdle"])
def test_a_secret_is_played_to_the_end(name, toy):
    game = playable(name)
    secret = next(game.candidates())
    found = cli("solve", name, "--secret", secret, "--json").json
    assert found["status"] == "solved"
    assert found["moves"][-1]["guess"] == found["guess"] == secret
    guesses = len(found["moves"]) - game.given_rows
    assert f"in {guesses} guess" in cli("solve", name, "--secret", secret).out


def test_a_share_grid_with_its_guesses():
    grid = "Wordle 1,234 2/6\n\n⬛⬛🟨⬛🟩\n🟩🟩🟩🟩🟩"
    assert "Solved: ABIDE in 2 guesses." in cli("solve", "wordle", "crane", "abide", grid).out


def test_a_grid_from_hard_mode_gets_a_notice():
    assert "in hard mode" in cli("solve", "wordle", "crane", "Wordle 7 X/6*\n⬛⬛🟨⬛🟩").err


def test_an_unlisted_guess_gets_a_notice():
    outcome = cli("solve", "wordle", "zzzzz:-----", "--json")
    assert "not in the word list" in outcome.err
    assert outcome.json["status"] == "guessing"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["wordle", "crane"], "needs its clue"),
        (["wordle", "crane:G-Q-G"], "Q"),
        (["wordle", "crane:-----", "--secret", "crane"], "gives GGGGG in row 1"),
        (["bagels", "--secret", "1230"], "'0'"),
        (["bagels", "--top", "0"], "top must be"),
    ],
)
def test_bad_input(arguments, cause):
    outcome = cli("solve", *arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err


def test_a_hint_imports_no_more_than_it_needs():
    program = (
        "import sys; from unriddle.cli.main import run; run(['solve', 'wordle', 'crane:--Y-G']);"
        "print([name for name in ('rich', 'chardet', 'wcwidth', 'unriddle.analysis.repair')"
        " if name in sys.modules])"
    )
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output.endswith("\n[]\n")


@pytest.mark.parametrize(
    ("typed", "size"), [("2GB", 2 * 10**9), ("2 GiB", 2**31), ("1.5k", 1500), ("30", 30 * 10**6)]
)
def test_a_size_of_memory_is_read_in_its_unit(typed, size):
    assert _parse_memory_size(None, None, typed) == size
