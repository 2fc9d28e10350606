"""Mathler: its secrets, its target, and its reordered wins."""

import json

import pytest
from support import cli

import unriddle
from unriddle.playing.challenge import challenge_code, read_challenge
from unriddle.playing.play import Play
from unriddle.util.errors import BadOption, IllegalGuess


def mathler(length=6, target=20, **options):
    return unriddle.game("mathler", length=length, target=target, **options)


@pytest.mark.parametrize(
    ("length", "target", "moves", "left"),
    [
        (5, 33, [], 77),
        (5, 33, [("11+22", "YGGYG")], ["21+12"]),
        (6, 20, [], 1209),
        (6, 20, [("1*5+15", "------")], 76),
        (6, 20, [("1*5+15", "------"), ("28-4*2", "-YG--G")], ["30-8-2"]),
        (8, 72, [], 69_759),
        (8, 72, [("12*5+4*3", "Y--Y--G-")], 29),
        (8, 72, [("12*5+4*3", "Y--Y--G-"), ("(17-8)*8", "GGYG-GG-")], ["(15-7)*9"]),
    ],
)
def test_the_secrets_that_fit(length, target, moves, left):
    candidates = list(mathler(length, target, commutative=False).candidates(moves))
    assert left in (candidates, len(candidates))


@pytest.mark.parametrize(
    ("guess", "secret", "wins"),
    [
        ("12+3-7", "12-7+3", True),
        ("3-7+12", "12-7+3", True),
        ("13+2-7", "12-7+3", False),
        ("9*(15-7)", "(15-7)*9", True),
        ("(2+16)*4", "4*(16+2)", True),
        ("(60+9)+3", "3+(9+60)", True),
        ("(60+3)+9", "3+(9+60)", False),
    ],
)
def test_a_reordering_wins_unless_that_is_turned_off(guess, secret, wins):
    tiles = cli("score", "mathler", guess, secret, "--no-commutative").out.strip()
    assert set(tiles) != {"G"}
    assert cli("score", "mathler", guess, secret).out.strip() == (
        "G" * len(guess) if wins else tiles
    )


@pytest.mark.parametrize("commutative", [True, False])
def test_the_options_are_carried(commutative, tmp_path):
    game = mathler(5, 33, commutative=commutative)
    assert game.options["commutative"] is commutative
    assert game.fingerprint != mathler(5, 33, commutative=not commutative).fingerprint
    assert unriddle.game("mathler", **game.options).fingerprint == game.fingerprint
    assert read_challenge(challenge_code(game, ("11+22",))).game().fingerprint == game.fingerprint
    unriddle.tree(game).save(tmp_path / "tree.json")
    assert json.loads((tmp_path / "tree.json").read_text())["options"] == game.options


def test_a_reordered_win_is_explained_when_it_is_turned_off():
    moves = f"21+12:{mathler(5, 33).score('21+12', '11+22')}", "22+11:GGGGG"
    out = cli("solve", "mathler", "--no-commutative", *moves).out
    assert "The clues fit 11+22, so 22+11 won as a reordered answer" in out


@pytest.mark.parametrize(
    "arguments",
    [
        ["solve", "mathler", "11+22:YGGYG"],
        ["solve", "mathler", "--length", 5, "11+22:YGGYG"],
        ["solve", "mathler", "--secret", "21+12"],
        ["solve", "mathler", "--first", "11+22,10+23"],
        ["solve", "mathler", "--length", 5, "--target", 33],
        ["review", "mathler", "11+22", "21+12"],
        ["review", "mathler", "11+22", "--secret", "21+12"],
    ],
    ids=str,
)
def test_the_target_is_inferred_and_shown(arguments):
    assert "Target: 33" in cli(*arguments).out


def test_the_first_guess_gives_the_target_in_python_and_in_assist():
    game, moves = unriddle.game("mathler", length=5), [("11+22", "YGGYG")]
    assert unriddle.solve(game, moves) == unriddle.FoundSolution("21+12")
    assert list(game.candidates(moves)) == ["21+12"]
    assert game.is_legal("21+12", moves) and not game.is_legal("21+13", moves)
    assert str(game.score("11+22", "22+11")) == "GGGGG"
    out = cli("assist", "mathler", typed="1*5+15 ------\nundo\n12+3-7 ------\nquit\n").out
    assert out.index("needs its target") < out.index("Target: 20") < out.index("Target: 8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve"], "mathler needs its target: give --target"),
        (["bench"], "mathler needs its target: give --target"),
        (["play", "--length", 5, "--target", 9999], "no calculation of 5 symbols equals 9999"),
        (["solve", "--length", 7, "--target", 5], "must be 5, 6 or 8, not 7"),
        (["solve", "--target", 21, "1*5+15:------"], "'1*5+15' equals 20, not 21"),
        (["solve", "1/3+11:------"], "equals 34/3, but a target is a whole number"),
        (["solve", "1+3-11:------"], "equals -7, but a target is a whole number"),
        (["solve", "1+3/00:------"], "divides by zero"),
    ],
    ids=str,
)
def test_a_missing_or_bad_target_is_refused(arguments, cause):
    result = cli(arguments[0], "mathler", *arguments[1:])
    assert result.status == 2 and cause in result.err


@pytest.mark.parametrize(
    ("length", "guess", "cause"),
    [
        (6, "0*5+20", "is 0 or starts with 0"),
        (6, "010+10", "is 0 or starts with 0"),
        (6, "-10+30", "a number with a sign"),
        (6, "10+*10", "a number is missing"),
        (5, "2*2*5", "more than 1 operator"),
        (8, "(10)+2*5", "brackets around a bare number"),
        (8, "((19+1))", "more than 1 pair of brackets"),
        (8, "(19+1))1", "its brackets do not match"),
        (8, "10(1+1)1", "an operator is missing in '0\\('"),
    ],
)
def test_a_guess_outside_the_grammar_is_refused_with_its_cause(length, guess, cause):
    with pytest.raises(IllegalGuess, match=cause):
        mathler(length).legal_guess(guess)


@pytest.mark.parametrize("length", [5, 6, 8])
def test_a_host_draws_a_target_and_keeps_the_other_options(length):
    game = unriddle.game("mathler", length=length, commutative=False, mode="hard", max_guesses=4)
    puzzles = [game.for_puzzle(seed) for seed in range(6)]
    assert len({puzzle.target for puzzle in puzzles}) > 3
    for puzzle in puzzles:
        assert 10 <= puzzle.target <= 99 and puzzle.secrets.count().size >= 50
        assert puzzle.options == {**game.options, "target": puzzle.target}
        assert puzzle.for_puzzle(99) is puzzle
    with pytest.raises(BadOption, match="needs its target"):
        list(game.candidates())


def test_play_shows_the_target_and_passes_it_on():
    play = Play.start(unriddle.game("mathler"), "seed-3")
    [secret] = play.host.secrets
    assert play.game.goal == "Target: 66" and secret in mathler(target=66).secrets
    assert read_challenge(play.guess(secret).challenge()).options == {"target": 66}
    out = cli("play", "mathler", "--seed", 3, typed=f"1+2+34\n{secret}\nn\n").out
    assert "Target: 66" in out and "'1+2+34' equals 37, not 66" in out and "target: 66" in out


def test_a_worksheet_states_the_target(tmp_path):
    path = tmp_path / "sheet.html"
    cli("worksheet", "mathler", "--target", 20, "--seed", 1, "-o", path)
    assert "The secret and every guess equal 20" in path.read_text("utf-8")


def test_without_a_target_the_chances_agree_with_the_score():
    game = unriddle.game("mathler")
    assert str(game.score("12+3-7", "12-7+3")) == "GGGGGG"
    assert game.clue_chances("12+3-7", "12-7+3") == {game.score("12+3-7", "12-7+3"): 1}
