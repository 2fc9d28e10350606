"""A game ends when the guess is the secret, whichever other secrets share its clue."""

import json

import pytest
from rules.reference import ANAGRAMS, NAMED, common, played_out
from support import cli

import unriddle

WORDS = ["least", "slate", "steal", "crane", "mound"]
SOURCE = f"""
import unriddle
game = unriddle.define_game("Shared", secrets={WORDS}, clue=lambda g, s: len(set(g) & set(s)))
"""


@pytest.fixture(params=["built in", "function"])
def jotto(request, write):
    """The arguments for one game, by the rule common or by a function that gives the same."""
    if request.param == "function":
        return [write("shared.py", SOURCE) + ":game"]
    return ["jotto", "--answers", write("list.txt", WORDS)]


@pytest.mark.parametrize("clue", [*NAMED, common])
@pytest.mark.parametrize("typed", ["win", "WIN", " Win "])
def test_win_may_be_typed_under_every_rule(clue, typed):
    game = unriddle.define_game("mine", secrets=WORDS, clue=clue)
    assert unriddle.solve(game, [("least", typed)]) == unriddle.FoundSolution("least")
    assert list(game.candidates([("least", typed)])) == ["least"]


@pytest.mark.parametrize(
    ("name", "secret"),
    [("wordle", "crane"), ("nerdle", "48-32=16"), ("focdle", "1+2*3=7"), ("bagels", "1" * 15)],
)
def test_win_may_be_typed_in_every_family(name, secret):
    found = cli("solve", name, f"{secret}:win", "--json").json
    assert (found["status"], found["guess"]) == ("solved", secret)


def test_a_shared_top_clue_rules_the_guess_out(jotto):
    found = cli("solve", *jotto, "least:5", "--json").json
    assert (found["status"], found["candidates"]) == ("guessing", ["slate", "steal"])


def test_the_top_clue_wins_once_no_other_secret_is_left_to_give_it(jotto):
    def solved(*moves):
        found = cli("solve", *jotto, *moves, "--json").json
        return found["status"], found["guess"], found["moves"][-1]["clue"]

    assert solved("crane:5") == ("solved", "crane", "win")
    assert solved("least:5", "slate:5") == ("solved", "steal", "5")
    assert solved("least:5", "slate:5", "steal:5") == ("solved", "steal", "win")


def test_a_guess_that_was_ruled_out_does_not_win_later(jotto):
    found = cli("solve", *jotto, "least:5", "least:5", "--json").json
    assert (found["status"], found["candidates"]) == ("guessing", ["slate", "steal"])
    assert cli("solve", *jotto, "least:5", "least:win").status == 1


@pytest.mark.parametrize("clue", ["common", common])
def test_a_score_that_is_handed_back_remembers_that_it_won(clue):
    game = unriddle.define_game("mine", secrets=WORDS, clue=clue)
    for secret, left in ("least", ["least"]), ("slate", ["slate", "steal"]):
        assert list(game.candidates([("least", game.score("least", secret))])) == left


def test_play_goes_on_after_an_anagram(jotto):
    out = cli("play", *jotto, "--friend", typed="steal\nleast\nslate\nsteal\n").out
    assert "You got it in 3 guesses!" in out


def test_the_adversary_escapes_to_each_anagram(jotto):
    out = cli("play", *jotto, "--adversary", typed="least\nslate\nsteal\n").out
    assert "You got it in 3 guesses!" in out


@pytest.mark.parametrize(
    ("typed", "turns"),
    [
        ("least 5\nslate 5\nsteal 5\n", 3),
        ("least 5\nslate win\n", 2),
        ("least 5\nslate\nwin\n", 2),
        ("least 5\nwin\n", 2),
        ("crane 5\n", 1),
    ],
)
def test_assist_ends_at_the_win(jotto, typed, turns):
    out = cli("assist", *jotto, typed=typed).out
    assert f"Move {turns}:" in out and f"Move {turns + 1}:" not in out
    assert f"in {turns} guess" in out


def test_review_tells_an_anagram_from_the_win(jotto):
    won = cli("review", *jotto, "least", "slate", "steal", "--json").json
    turns = [(turn["clue"], turn["before"], turn["after"]) for turn in won["turns"]]
    assert won["won"] and turns == [("5", 5, 2), ("5", 2, 1), ("win", 1, 1)]
    assert won["engine_game"][-1] == {"guess": "steal", "clue": "win"}
    assert not cli("review", *jotto, "least", "--secret", "steal", "--json").json["won"]


@pytest.mark.parametrize(
    "strategy", ["auto", "simple", "minimax", "expected-size", "entropy", "most-parts", "optimal"]
)
@pytest.mark.parametrize("clue", ["common", common])
def test_every_strategy_names_each_anagram(clue, strategy):
    game = unriddle.define_game("mine", secrets=ANAGRAMS, clue=clue)
    tree = unriddle.tree(game, strategy=strategy)
    lines = played_out(common, json.loads(tree.text())["tree"], ANAGRAMS)
    assert tree.total == sum(map(len, lines.values())) == unriddle.bench(game, strategy).total
    assert tree.total == unriddle.bench(game, strategy, sample=len(ANAGRAMS)).total
    assert tree.worst >= 6


def test_a_tree_goes_on_from_a_shared_top_clue(jotto):
    assert cli("tree", *jotto, "least:5", "-o", "rest.json", "--json").json["total"] == 3
    checked = cli("verify", *jotto, "rest.json", "--json").json
    assert (checked["valid"], checked["games"], checked["total"]) == (True, 2, 3)
    assert cli("tree", *jotto, "crane:5").status == 2


def test_verify_wants_each_anagram_guessed(jotto, write):
    lines = ["least", "least,crane", "least,mound", "least,slate"]
    short = cli("verify", *jotto, write("tree.txt", lines))
    assert short.status == 1 and "'steal' is never found" in short.out + short.err
    forked = cli("verify", *jotto, write("tree.txt", [*lines, "least,steal"]))
    assert forked.status == 1 and "the same clues led to 'slate'" in forked.out + forked.err
    whole = cli("verify", *jotto, write("tree.txt", [*lines, "least,slate,steal"]), "--json").json
    assert (whole["valid"], whole["total"], whole["worst"]) == (True, 10, 3)
