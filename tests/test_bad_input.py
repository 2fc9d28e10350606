"""Bad input gets one message that names its cause."""

import shlex

import numpy as np
import pytest
from support import cli

import unriddle
from unriddle.util.files import write_atomically


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("solve wordel", "no game 'wordel'"),
        ("solve wordle cranes:----- --length 5", "has 6 letters"),
        ("solve wordle cr4ne:-----", "'4'"),
        ("solve wordle --answers missing.txt", "missing.txt"),
        ("solve wordle --answers .", "cannot read"),
        ("solve wordle --colors 3", "no option 'colors'"),
        ("solve wordle --top 0", "top"),
        ("solve wordle --top", "--top"),
        ("solve wordle --threads 0", "threads"),
        ("solve wordle --colours 3", "--colours"),
        ("solve wordle --first zzzzz", "not in the word list"),
        ("solve wordle --secret zzzzz", "secrets"),
        ("solve nerdle 1+1=3:-----", "1+1=3"),
        ("solve nerdle --length 9", "8"),
        ("solve mastermind --mode hard", "normal, strict"),
        ("solve mastermind --length 21", "limit of 20"),
        ("solve mastermind --colors 27", "limit of 26"),
        ("solve mastermind --symbols ABCA", "twice"),
        ("solve mastermind --symbols ABC --colors 4", "3 symbols"),
        ("solve mastermind --max-guesses 201", "limit of 200"),
        ("solve mastermind" + " RRRR:0,0" * 201, "200"),
        ("solve bulls-and-cows --length 11", "without a repeat"),
        ("solve bulls-and-cows 1123:0,0 --repeats none", "repeats the digit '1'"),
        ("score bagels 1230 1234", "'0'"),
        ("score wordle crane", "SECRET"),
        ("bench mastermind --strategy best", "'best'"),
        ("bench mastermind --sample 0", "sample"),
        ("bench mastermind --length 12", "--sample"),
        ("tree mastermind -o missing/tree.json", "folder"),
        ("tree mastermind RRRR:4,0", "wins the game"),
        ("verify mastermind missing.json", "missing.json"),
        ("unknown", "unknown"),
        ("solve 'wor\x1b[31mdle'", "\\x1b"),
    ],
    ids=lambda text: text[:50],
)
def test_commands(line, cause):
    outcome = cli(*shlex.split(line))
    assert (outcome.status, outcome.out) == (2, "")
    [message] = outcome.err.splitlines()
    assert cause in message


def test_a_focdle_guess_may_start_with_a_dash():
    assert cli("score", "focdle", "--1+2=3", "1+2*3=7", "--json").json == {"clue": "--YYYGY"}
    assert (
        cli("solve", "focdle", "-1+2*3=:-YYYYYY", "--json").json["moves"][0]["guess"] == "-1+2*3="
    )


BAGELS = unriddle.game("bagels")


@pytest.mark.parametrize(
    "call",
    [
        lambda: unriddle.game("bagels", length="4"),
        lambda: unriddle.game("bagels", length=True),
        lambda: unriddle.game("bagels", symbols=7),
        lambda: unriddle.game(None),
        lambda: unriddle.solve("bagels"),
        lambda: unriddle.solve(BAGELS, "1234:1,1"),
        lambda: unriddle.solve(BAGELS, ["1234"]),
        lambda: unriddle.solve(BAGELS, [(1234, "1,1")]),
        lambda: unriddle.solve(BAGELS, [("1234", None)]),
        lambda: unriddle.solve(BAGELS, [("1234", unriddle.Clue(3, 2))]),
        lambda: unriddle.solve(BAGELS, strategy="best"),
        lambda: unriddle.define_game("x", symbols="ab", secrets=[]),
        lambda: unriddle.define_game("x", symbols="ab", secrets=["ab", "abb"]),
        lambda: unriddle.define_game("x", symbols="ab", secrets={"ab": -1}),
        lambda: unriddle.define_game("x", symbols="ab", secrets=["ab"], clue="pegs"),
    ],
)
def test_functions(call):
    with pytest.raises(unriddle.UnriddleError):
        call()


def test_numpy_numbers_count_as_plain_ones():
    three, seven = np.int8(3), np.int64(7)
    game = unriddle.game("mastermind", length=three, colors=seven)
    assert game is unriddle.game("mastermind", length=3, colors=7)
    sampled = unriddle.bench(game, sample=seven, seed=seven, threads=three)
    assert sampled == unriddle.bench(game, sample=7, seed=7)
    assert len(unriddle.rank(game, [("RRO", "1,0")], top=three)) == 3
    assert unriddle.define_game("x", symbols="ab", secrets={"ab": three, "ba": seven}).length == 2
    found = unriddle.alphametics.solve(
        "SEND + MORE = MONEY", base=np.int8(10), fixed={"E": np.int8(5)}
    )
    assert [solution["Y"] for solution in found] == [2]


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "tree.json"
    path.write_text("old")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(unriddle.UnriddleError, match="No space left"):
        write_atomically(path, b"new")
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


def test_score_says_that_it_takes_one_secret():
    refused = cli("score", "wordle", "crane", "table,clock", "--boards", 2)
    assert refused.status == 2 and "score takes one secret" in refused.err
    assert cli("score", "mastermind", "RRBG", "red,red,blue,green", "--boards", 2).status == 0
