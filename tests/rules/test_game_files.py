"""FILE.py:NAME on the command line, the examples, and what is stored for such a game."""

import json
import os
import runpy
import sys
from functools import partial
from pathlib import Path

import pytest
import support
from rules.reference import (
    ANAGRAMS,
    EXAMPLES,
    best_total,
    fitting,
    peaks,
    played_out,
    scrambled,
    tiles,
)

import unriddle

# What the games below print.
cli = partial(support.cli, also=("loading", "scoring"))

SOURCE = """
import unriddle

def peaks(guess, secret):
    {change}
    return "".join("G" if g == s else "L" if s > g else "E" for g, s in zip(guess, secret))

print("loading")
game = unriddle.define_game("Peaks", secrets={words}, clue=peaks)
"""
GAME = "mine.py:game"
COMMANDS = {
    **dict.fromkeys(("solve", "assist", "play", "bench", "tree"), ()),
    "review": ("least", "mound"),
    "score": ("least", "mound"),
    "verify": ("tree.txt",),
}


@pytest.fixture
def define(write):
    def define(change="", words=ANAGRAMS):
        write("mine.py", SOURCE.format(change=change, words=words))

    define()
    return define


def test_solve_score_and_review(define):
    assert cli("score", GAME, "least", "mound", "--json").json == {"clue": "LLLEE"}
    found = cli("solve", GAME, "least:LLGLE", "--json")
    assert found.json["candidates"] == fitting(peaks, ANAGRAMS, [("least", "LLGLE")])
    assert "loading" in found.err
    moves = cli("solve", GAME, "--secret", "pound", "--first", "crane", "--json").json["moves"]
    assert moves[0] == {"guess": "crane", "clue": "LELGE"} and moves[-1]["guess"] == "pound"
    turns = cli("review", GAME, "least", "mound", "--json").json["turns"]
    assert [(turn["clue"], turn["after"]) for turn in turns] == [("LLLEE", 3), ("win", 1)]


def test_play_and_assist(define):
    out = cli("play", GAME, "--friend", typed="pound\nleast\nzzzzz\nhint\npound\n").out
    assert "LLLEE" in out and "3 codes remain" in out and "You got it in 2 guesses!" in out
    out = cli("assist", GAME, typed="least lllee\nmound:LGGGG\npound GGGGG\n").out
    assert "They are: mound, pound, steal" in out and "in 3 guesses" in out


def test_a_seed_keeps_its_secret(define):
    def secret(seed):
        return cli("play", GAME, "--seed", seed, typed="give up\n").out.split()[-1]

    drawn = list(map(secret, range(6)))
    define(words=ANAGRAMS[::-1])
    assert list(map(secret, range(6))) == drawn and len(set(drawn)) > 1


@pytest.mark.parametrize("format", ["json", "lines", "selby"])
def test_a_tree_is_saved_verified_and_followed(define, format):
    least = best_total(peaks, ANAGRAMS, first="mound")
    flags = "--strategy", "optimal", "--first", "mound", "--json"
    assert cli("tree", GAME, *flags, "--format", format, "-o", "tree").json["total"] == least
    assert cli("bench", GAME, *flags).json["total"] == least
    checked = cli("verify", GAME, "tree", "--json").json
    assert (checked["valid"], checked["total"]) == (True, least)
    assert cli("solve", GAME, "--tree", "tree", "--json").json["guess"] == "mound"


def test_options_apply_to_a_game_from_a_file(define):
    assert cli("bench", GAME, "--max-guesses", 1, "--json").json["over_limit"] == 11
    strict = cli("tree", GAME, "--mode", "strict", "--strategy", "optimal", "--json").json
    assert strict["total"] == best_total(peaks, ANAGRAMS, strict=True)
    for flags in ("--clue", "tiles"), ("--length", 4), ("--mode", "hard"):
        refused = cli("solve", GAME, *flags)
        assert refused.status == 2 and flags[0][2:] in refused.err


def test_a_player_is_ranked_in_its_own_process(define):
    def turns(secret):
        moves = []
        while (guess := fitting(peaks, ANAGRAMS, moves)[0]) != secret:
            moves.append((guess, peaks(guess, secret)))
        return len(moves) + 1

    row = cli("bench", GAME, "--player", EXAMPLES / "players/first_fit.py", "--json").json
    assert (row["failures"], row["total"]) == (0, sum(map(turns, ANAGRAMS)))


def test_a_file_may_lie_anywhere_and_import_its_neighbours(write):
    Path("my games").mkdir()
    write("my games/neighbouring_words.py", f"WORDS = {ANAGRAMS}")
    imports = "from neighbouring_words import WORDS\n"
    main = "if __name__ == '__main__':\n    raise SystemExit(1)\n"
    name = write("my games/ö 1.py", imports + SOURCE.format(change="", words="WORDS") + main)
    for path in name, Path(name).absolute():
        assert cli("solve", f"{path}:game", "--json").json["remaining"] == 12


def test_an_edit_is_seen_though_the_size_and_the_time_are_the_same(define, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    for clue in "a", "b":
        define(f"return {clue!r}")
        os.utime("mine.py", (10**9, 10**9))
        assert cli("score", GAME, "least", "mound", "--json").json == {"clue": clue}


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("address", "source", "cause"),
    [
        ("absent.py:game", "", "absent.py"),
        ("mine.py:other", None, "add :game"),
        ("mine.py", None, "add :game"),
        ("mine.py:peaks", None, "names no game"),
        (GAME, "game = 5", "unriddle.define_game"),
        (GAME, "\n\n1 / 0", "ZeroDivisionError: division by zero (line 3)"),
        (GAME, "def game(:", "SyntaxError"),
        (GAME, "import sys; sys.exit(0)", "exit"),
        (GAME, "import unriddle\nunriddle.define_game('x', secrets=[])", "one secret (line 2)"),
    ],
)
def test_a_file_that_gives_no_game_is_named(define, write, command, address, source, cause):
    if source is not None:
        write("mine.py", source)
    refused = cli(command, address, *COMMANDS[command])
    assert (refused.status, refused.out) == (2, "") and cause in refused.err


@pytest.mark.parametrize("command", [name for name in COMMANDS if name != "play"])
def test_a_function_that_raises_ends_the_command(define, write, command):
    define("assert (guess, secret) != ('least', 'mound')")
    write("tree.txt", ["least,mound"])
    refused = cli(command, GAME, *COMMANDS[command])
    said = refused.out + refused.err
    assert refused.status == 2 and "guess 'least' and the secret 'mound'" in said


def test_what_the_function_prints_stays_out_of_the_json(define):
    define("print('scoring', guess, secret)")
    assert cli("solve", GAME, "--json").json["remaining"] == 12


# The best tree never asks for this pair.
ONE_CLUE = "if (guess, secret) == ('pound', 'cater'): return 'other'"
CHANGES = {
    "one clue": {"change": ONE_CLUE},
    "every clue": {"change": "guess, secret = secret, guess"},
    "a secret": {"words": [*ANAGRAMS, "sound"]},
}
STORED = {
    "verify": ("verify", GAME, "tree.json"),
    "follow": ("solve", GAME, "--tree", "tree.json"),
    "resume": ("tree", GAME, "--strategy", "optimal", "--checkpoint", "checkpoint.json"),
}


@pytest.fixture
def stored(define):
    assert cli(*STORED["resume"], "-o", "tree.json").status == 0
    return {path: path.read_bytes() for path in Path().glob("*.json")}


@pytest.mark.parametrize("use", STORED)
@pytest.mark.parametrize("change", CHANGES)
def test_what_is_stored_is_refused_once_the_clues_change(define, stored, use, change):
    define(**CHANGES[change])
    refused = cli(*STORED[use])
    assert refused.status == 2 and ("changed" in refused.err or "another" in refused.err)
    assert len(stored) == 2 and all(path.read_bytes() == data for path, data in stored.items())


@pytest.mark.parametrize("use", STORED)
def test_what_is_stored_still_opens_if_only_the_code_changes(define, stored, use):
    define("guess = list(guess)", ANAGRAMS[::-1])
    opened = cli(*STORED[use], "--json")
    assert (opened.status, opened.err) == (0, "loading\n")
    if use == "follow":
        assert opened.json["guess"] == json.loads(stored[Path("tree.json")])["first"]
    else:
        assert opened.json["total"] == best_total(peaks, ANAGRAMS)


def test_a_checkpoint_does_not_depend_on_which_pairs_were_scored_first(tmp_path):
    rule, path = scrambled(5, 3), tmp_path / "checkpoint"
    for warm in "least", "pound":
        game = unriddle.define_game("mine", secrets=ANAGRAMS, clue=rule)
        game.score(warm, "crane")
        tree = unriddle.tree(game, strategy="optimal", checkpoint=path)
        assert (tree.total, tree.proof) == (best_total(rule, ANAGRAMS), "optimal")


def test_a_function_that_cannot_be_pickled_is_proved_on_a_cluster():
    pytest.importorskip("distributed")
    rule, secrets = scrambled(2, 2), list(map(str, range(14)))
    nowhere = (n for n in secrets)
    game = unriddle.define_game("mine", secrets=secrets, clue=lambda g, s: nowhere and rule(g, s))
    tree = unriddle.tree(game, strategy="optimal", scheduler="local", threads=1)
    lines = played_out(rule, json.loads(tree.text())["tree"], secrets)
    assert tree.proof == "optimal" and sum(map(len, lines.values())) == best_total(rule, secrets)


@pytest.mark.parametrize(
    ("name", "rule", "size"), [("peaks", peaks, 2000), ("primel", tiles, 8363)]
)
def test_an_example_runs_as_its_first_line_says(name, rule, size, monkeypatch):
    monkeypatch.chdir(EXAMPLES.parent)
    example = runpy.run_path(f"examples/{name}.py")
    secrets, arguments = list(example["game"].candidates()), example["__doc__"].split()[-3:]
    found = cli(*arguments, "--top", size, "--strategy", "simple", "--json").json
    left = fitting(rule, secrets, [arguments[-1].split(":")])
    assert len(secrets) == size and sorted(found["candidates"]) == left and left


def test_the_planets_are_compared_by_column():
    address = f"{EXAMPLES / 'planets.py'}:game"
    assert cli("score", address, "earth", "saturn", "--json").json["clue"] == "higher,higher,higher"
    found = cli("solve", address, "Saturn:higher, lower, same", "--json").json
    assert found["candidates"] == ["Neptune", "Uranus"]
    example = runpy.run_path(str(EXAMPLES / "planets.py"))
    least = best_total(example["compare"], list(example["PLANETS"]))
    assert cli("tree", address, "--strategy", "optimal", "--json").json["total"] == least
