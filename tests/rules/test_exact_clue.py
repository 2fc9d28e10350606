"""Black-peg Mastermind: the clue `exact`, which counts only the symbols that are in place."""

import pickle

import pytest
from rules.reference import ANAGRAMS, EIGHT, best_total, exact
from support import cli

import unriddle

# For each number of pegs and of colours: the least total of guesses, and the least worst case.
OPTIMA = {
    (2, 2): (8, 3),
    (2, 3): (25, 4),
    (2, 4): (56, 5),
    (2, 5): (105, 6),
    (2, 6): (176, 7),
    (3, 2): (21, 4),
    (3, 3): (95, 5),
    (3, 4): (280, 6),
    (4, 2): (52, 5),
    (4, 3): (331, 5),
}


def black_pegs(length=4, colors=6):
    return unriddle.game("mastermind", clue="exact", length=length, colors=colors, max_guesses=0)


@pytest.mark.parametrize(("length", "colors"), OPTIMA)
def test_the_known_optima_are_proved(length, colors):
    flags = "--clue", "exact", "--length", length, "--colors", colors, "--max-guesses", 0
    command = "tree", "mastermind", *flags, "--strategy", "optimal", "--json"
    by_total, by_worst = cli(*command).json, cli(*command, "--objective", "worst").json
    assert (by_total["total"], by_worst["worst"]) == OPTIMA[length, colors]
    assert by_total["proof"] == by_worst["proof"] == "optimal"


@pytest.mark.parametrize("mode", ["normal", "strict"])
@pytest.mark.parametrize("words", [EIGHT, ANAGRAMS, ["bills", "fills", "hills", "kills", "mills"]])
def test_a_users_game_has_the_optimum_of_a_full_search(words, mode):
    game = unriddle.define_game("mine", secrets=words, clue="exact", mode=mode)
    least = best_total(exact, words, strict=mode == "strict")
    assert unriddle.tree(game, strategy="optimal").total == least


@pytest.mark.parametrize(
    ("name", "guess", "secret", "said"),
    [
        ("mastermind", "RRGB", "RGYB", "2 (2 black)"),
        ("mastermind", "ROYG", "OYGR", "0 (0 black)"),
        ("bulls-and-cows", "1234", "1342", "1 (1 bull)"),
        ("bagels", "1234", "1243", "2 (2 fermi)"),
        ("wordle", "added", "dread", "1 (1 exact)"),
    ],
)
def test_the_count_is_said_in_the_words_of_the_game(name, guess, secret, said):
    assert cli("score", name, guess, secret, "--clue", "exact").out == said + "\n"


@pytest.mark.parametrize("typed", ["2", " 2 ", "2 black", "bb", "2B", "2,0", "●●", "２", 2, (2, 0)])
def test_a_clue_is_read_as_people_type_it(typed):
    game = black_pegs()
    assert game.read_clue(typed) == game.score("RRGB", "RGYB")


def test_two_digits_are_one_count():
    assert black_pegs(12, 2).read_clue("10").exact == 10


@pytest.mark.parametrize("typed", ["5", "20", "-1", "2,1", "bw", "GY--", "2.5", ""])
def test_what_is_no_such_clue_is_refused(typed):
    with pytest.raises(unriddle.UnriddleError, match="in the right place, from 0 to 4"):
        black_pegs().read_clue(typed)


def test_every_peg_in_place_wins():
    game = black_pegs()
    assert game.read_clue("4") == game.read_clue("win") == game.score("ROYG", "ROYG")
    assert pickle.loads(pickle.dumps(game.read_clue("4"))) == game.rule.win
    assert "Solved" in cli("solve", "mastermind", "ROYG:4", "--clue", "exact").out


def test_the_terminal_draws_and_explains_only_black_keys():
    typed = "RGYB\nRRGB\nwhy\nRGYB\n"
    said = cli("play", "mastermind", "--clue", "exact", "--friend", typed=typed).out
    assert "●●·· 2 black" in " ".join(said.split())
    assert "2 black keys: 2 of your colours are in the right place." in said
    assert "white" not in said


def test_a_tree_is_saved_and_verified(tmp_path):
    flags = "mastermind", "--clue", "exact", "--length", 3, "--colors", 3
    assert cli("tree", *flags, "--strategy", "optimal", "-o", tmp_path / "tree.json").status == 0
    assert cli("verify", *flags, tmp_path / "tree.json", "--json").json["total"] == 95
