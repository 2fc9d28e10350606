"""`solve` and `review` read the same moves, however they are written."""

import pytest
from support import cli

import unriddle
from unriddle.reading.share import read_pasted_moves, read_pasted_rows

WORDLE = unriddle.game("wordle")
A, B = "⬛🟨⬛⬛🟨", "⬛🟩⬛⬛⬛"
MOVES = WORDLE.read_moves([("crane", "-Y--Y"), ("moist", "-G---")])
GUESSES = [
    *("My guesses: 1. crane, 2. moist.", "crane and moist", "Guesses: CRANE, MOIST."),
    *("1) crane\n2) moist", "Guess 1: crane\nGuess 2: moist", "Today: crane then moist"),
    *("Words: crane & moist.", "I played crane and moist.", "Openers: crane/moist"),
    *("- crane\n- moist", "1.crane 2.moist", "First: crane\nSecond: moist", "#1 crane #2 moist"),
]
WRITTEN = [
    *([f"{guesses}\nWordle 1,234 X/6\n\n{A}\n{B}\nGreat game."] for guesses in GUESSES),
    *([f"crane moist {A} {B}"], [f"Wordle 1,234 X/6 {A} {B} crane, moist."]),
    *([f"crane, moist Wordle 1,234 X/6 {A} {B}"], [f"crane, and then moist: {A} {B}"]),
    *([f"1. crane {A}\n2. moist {B}"], ["My", "guesses:", "crane,", "and", "moist.", A, B]),
    *(["crane:-Y--Y and moist:-G---."], ["1.", "crane:-Y--Y,", "2.", "moist:-G---."]),
    *(["crane:.Y..Y", "moist:.G..."], ["Guess 1: crane -Y--Y", "Guess 2: moist -G---"]),
    *(["crane", "bybby", "moist", "bgbbb"], ["crane bybby", "moist bgbbb"]),
]


@pytest.mark.parametrize("written", WRITTEN)
def test_moves(written):
    assert read_pasted_moves(WORDLE, written) == tuple(read_pasted_rows(WORDLE, written)) == MOVES
    found = cli("solve", "wordle", *written, "--top", 1, "--json").json
    assert found["moves"] == [move.as_dict() for move in MOVES]


@pytest.mark.parametrize(
    ("game", "written", "guesses"),
    [
        *(("wordle", text, ["crane", "moist"]) for text in GUESSES),
        ("mastermind", "RRO, YYG and ROY.", ["RRO", "YYG", "ROY"]),
        ("mastermind", "red red blue", ["RRB"]),
        ("bulls-and-cows", "1. 012\n2. 345", ["012", "345"]),
        ("nerdle", "1+2=3 and then 4+5=9.", ["1+2=3", "4+5=9"]),
    ],
)
def test_guesses(game, written, guesses):
    # The options only make the reviews quick.
    quick = ["--pattern", "mo*"] if game == "wordle" else []
    found = cli("review", game, written, *quick, "--json").json
    assert [turn["guess"] for turn in found["turns"]] == guesses


def test_no_slip_is_dropped_as_a_label_or_a_number():
    for slip in "mpist:", "mois:", "mois: -G---", "moist: -G--":
        with pytest.raises(unriddle.UnriddleError):
            read_pasted_moves(WORDLE, ["crane:-Y--Y", slip])
    game = unriddle.game("bagels", length=2)
    for text in "12, 34 and 56.", "1. 12 2. 34 3. 56.":
        assert [guess for guess, _ in read_pasted_rows(game, text)] == ["12", "34", "56"]


def test_a_review_takes_moves_and_grids():
    plain = unriddle.review(WORDLE, ["crane", "abide"]).as_dict()
    assert unriddle.review(WORDLE, [("crane", "--Y-G"), "abide"]).as_dict() == plain
    grid = "crane abide\nWordle 1 2/6\n⬛⬛🟨⬛🟩\n🟩🟩🟩🟩🟩"
    for written in ["crane:--Y-G", "abide"], ["crane:--Y-G abide"], [grid]:
        assert cli("review", "wordle", *written, "--json").json == plain


def test_the_secret_of_a_lost_game_is_taken_from_its_clues():
    found = cli("review", "wordle", "slate:---Y-", "churn:---GY", "nitro:YYGGG", "--json")
    assert found.json["secret"] == "intro" and "taken to be 'intro'" in found.err


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (["crane:--Y-G"], "did not win, and 157 words fit the clues; give the secret"),
        (["crane:--Y--", "abide"], "'abide' gives --Y-G in row 1, not --Y--"),
        (["crane:--Y-", "abide"], "has 4 tiles"),
        (["crane mois split"], "'mois' has 4 letters"),
        ([f"crane\n{A}\n{B}"], "2 rows and 1 guess"),
    ],
)
def test_what_cannot_be_reviewed_gets_its_cause(written, cause):
    found = cli("review", "wordle", *written)
    assert found.status == 2 and cause in found.err
