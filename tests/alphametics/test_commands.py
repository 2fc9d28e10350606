"""The `unriddle alphametic` commands, and the menu of the WordMath exercise."""

import io
import os
import signal
import subprocess
import sys

import pytest
from support import COMMAND, cli

from unriddle.classroom import wordmath

SEND = "SEND + MORE = MONEY"
ENDLESS = "ABCDEFGHIJKL % MNOPQRSTU = ABCDEFGHIJKL % MNOPQRSTU + 1"
WORDMATH = [sys.executable, "-m", "unriddle.classroom.wordmath"]


def run(*arguments, **options):
    return cli("alphametic", *arguments, **options)


def test_a_sum_is_drawn_in_columns():
    outcome = run("solve", *SEND.split())
    assert outcome.status == 0
    assert outcome.out.splitlines() == [
        "   SEND       9567",
        "+  MORE    +  1085",
        "-------    -------",
        "  MONEY      10652",
        "D=7 E=5 M=1 N=6 O=0 R=8 S=9 Y=2",
        "",
        "The solution is unique.",
    ]


def test_wide_letters_stay_aligned():
    assert run("solve", "甲 * 甲 = 乙9").out.splitlines()[:2] == ["甲 * 甲 = 乙9", "7  * 7  = 4 9"]


@pytest.mark.parametrize(
    ("arguments", "count", "complete", "unique"),
    [
        (["TWO + TWO = FOUR"], 7, True, False),
        (["TWO + TWO = FOUR", "--limit", 1], 1, False, False),
        (["TWO + TWO = FOUR", "--limit", 7], 7, True, False),
        (["TWO + TWO = FOUR", "--max-digit", 7], 1, True, True),
        (["TWO + TWO = FOUR", "--fix", "t = 9, F=1", "--fix", "W=2"], 1, True, True),
        (["-SEND - MORE = -MONEY", "--limit", 1], 1, True, True),
        (["A + B = A", "--lone-zero"], 9, True, False),
        (["X + Y = 10", "--base", 16, "--fix", "X=F"], 1, True, True),
        (["A + B = A"], 0, True, False),
    ],
)
def test_json(arguments, count, complete, unique):
    outcome = run("solve", *arguments, "--json")
    assert [outcome.json[key] for key in ("count", "complete", "unique")] == [
        count,
        complete,
        unique,
    ]
    assert len(outcome.json["solutions"]) == count
    assert outcome.status == (0 if count else 1)


def test_json_fills_in_unknown_digits():
    assert run("solve", "?3 * ? = 1?1", "--json").json["filled"] == ["23 * 7 = 161"]
    assert run("solve", "? + ? = 3", "--fix", "?2=1", "--json").json["filled"] == ["2 + 1 = 3"]
    assert run("solve", "? + ? = 3", "--fix", "?₂=2", "--json").json["filled"] == ["1 + 2 = 3"]
    assert run("solve", "? = 11", "--json").json["filled"] == []
    assert "filled" not in run("solve", SEND, "--json").json
    many = run("solve", "???? > A", "--limit", 2500, "--json").json
    assert len(set(many["filled"])) == len(many["solutions"]) == many["count"] == 2500


def test_json_streams_a_search_that_has_no_end_in_sight():
    arguments = "alphametic", "solve", "ABCDEFGHIJKLMNOP > 1", "--base", "36", "--json"
    with subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.PIPE) as child:
        start = child.stdout.read(500_000)
        child.kill()
    assert start.count(b"}, {") > 2000


def test_a_search_that_is_cut_short_leaves_nothing_on_standard_error():
    arguments = "alphametic", "solve", "A + B = C", "--limit", "1"
    assert subprocess.run([*COMMAND, *arguments], capture_output=True).stderr == b""


def test_no_solution_shows_how_the_puzzle_was_read():
    outcome = run("solve", "-", typed="  1*3\n+ 2*4\n-----\n  309\n")
    assert outcome.status == 1
    assert "Read as: 1?3 + 2?4 = 309\n" in outcome.out
    assert "No solution: in the units column, we need 3 + 4 = 9" in outcome.out


def test_a_root_without_its_brackets_is_pointed_out():
    assert "^(1/2)" in run("solve", "AB^1/2 = C").err


def test_too_many_letters_is_a_no_with_a_reason():
    for command in ("solve", "explain"):
        outcome = run(command, "ABCDEF + GHIJK = A")
        assert outcome.status == 1
        assert "11 different letters" in outcome.out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_layout_on_standard_input(encoding):
    layout = "  TÍZ\r\n+ TÍZ\r\n-----\r\n HÚSZ\r\n".encode(encoding)
    done = subprocess.run([*COMMAND, "alphametic", "solve", "-"], input=layout, capture_output=True)
    assert done.stdout.endswith(b"11 solutions.\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "A + * B = C"], "  A + * B = C\n      ^"),
        (["solve", SEND, "--limt", "3"], "--limt"),
        (["solve", SEND, "--fix", "S"], "like S=9"),
        (["solve", SEND, "--fix", "S=9,S=8"], "both 9 and 8"),
        (["solve", SEND, "--base", "40"], "limit of 36, not 40"),
        (["explain", SEND, "--max-steps", "0"], "number of steps"),
        (["compose", "no-such-file"], "no-such-file"),
        (["compose"], "give a file of words"),
        (["compose", "words", "--up-to", "9"], "goes with --doubly-true"),
        (["compose", "words", "--doubly-true"], "takes no file"),
        (["solve", "A^9^9 + 1 > A^9^9", "--json"], "100,000 bits"),
    ],
)
def test_bad_input(arguments, cause):
    outcome = run(*arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err


def test_explain():
    assert run("explain", SEND).out.endswith("Grade: easy.\n")
    assert run("explain", SEND, "--json").json["steps"][1]["facts"] == {"M": [1]}
    assert run("explain", SEND, "--hint").out.endswith("So M = 1.\n")
    assert run("explain", SEND, "--hint", "--fix", "M=1", "--json").json["hint"]["letter"] == "O"
    assert run("explain", SEND, "--hint", "--fix", "M=2").status == 1
    assert run("explain", "A + B = A").status == 1
    other = run("explain", "IF * DR = DORI")
    assert other.status == 0
    assert other.out.startswith("Only sums")
    assert other.out.endswith("D = 3.\n")


def test_compose(tmp_path):
    words = tmp_path / "words.txt"
    words.write_text("send\nmore\nmoney\nr2d2\n")
    outcome = run("compose", words)
    assert outcome.out == f"easy      {SEND}\n1 puzzle with 2 addends.\n"
    assert "r2d2" in outcome.err
    assert run("compose", words, "--json").json["puzzles"][0]["solution"]["S"] == 9
    assert run("compose", words, "--result", "a").status == 1
    words.write_text("red\nblue\nindigo\n")
    products = run("compose", words, "--operator", "*").out
    assert products == "RED * BLUE = INDIGO\n1 puzzle with 2 factors.\n"
    assert run("compose", "--doubly-true", "--up-to", 60, "--json").json["count"] == 2


@pytest.mark.parametrize("command", ["solve", "compose"])
def test_a_long_search_shows_progress_and_stops_on_ctrl_c(command, tmp_path):
    pexpect = pytest.importorskip("pexpect")
    words = tmp_path / "words.txt"
    words.write_text("\n".join(f"{a}{b}{c}" for a in "abcd" for b in "efgh" for c in "ijkl"))
    job = {"solve": [ENDLESS], "compose": [str(words), "--addends", "12", "--threads", "2"]}[
        command
    ]
    arguments = [*COMMAND[1:], "alphametic", command, *job, "--base", "36"]
    with pexpect.spawn(COMMAND[0], arguments, encoding="utf-8", timeout=60) as child:
        child.expect("Searching|Composing")
        child.sendintr()
        child.expect("Stopped after")
        child.expect(pexpect.EOF)
    assert child.exitstatus == 130


def test_the_menu_solves_each_of_its_puzzles():
    outcome = run("menu", typed="\n".join("012345678q"))
    assert "  2. TWO + TWO == FOUR using digits from 0 to 7\n" in outcome.out
    assert "PUZZLE:   SEND + MORE == MONEY\nSOLUTION: 9567 + 1085 == 10652\n" in outcome.out
    runs = outcome.out.split("Time taken")[:-1]
    assert [each.count("SOLUTION:") for each in runs] == [1, 2, 1, 1, 1, 1, 1, 1, 1]


def test_the_menu_asks_again():
    typed = [
        "10",
        "",
        "9",
        "A + B",
        "A < B",
        "ABCDEFGHIJK = 1",
        "to + go = out",
        "x",
        "12",
        "2",
        "8",
    ]
    outcome = run("menu", typed="\n".join(typed))
    assert outcome.status == 0
    place = 0
    for complaint in [
        "'10' is not",
        "'' is not",
        "no '='",
        "equality",
        "11 letters",
        "'x' is not",
        "'12' is not",
        "too small",
        "SOLUTION: 21 + 81 = 102",
        "Goodbye",
    ]:
        place = outcome.out.index(complaint, place)
    assert outcome.out.count("➤") == len(typed) + 1


def test_wordmath_functions(capsys, monkeypatch):
    assert wordmath.PUZZLES[2] == "7TWO + TWO == FOUR"
    assert wordmath.PUZZLES[9:] == ["0ENTER YOUR OWN MATHWORD PUZZLE"]
    assert wordmath.lettersIn("7Two + TWO == four") == list("FORTUW")
    pair = [1, 2]
    wordmath.swap(pair, 0, 1)
    assert pair == [2, 1]
    assert wordmath.solvePuzzle("TWO + TWO == FOUR", 7) == ["15073624"]
    assert "SOLUTION: 765 + 765 == 1530" in capsys.readouterr().out
    monkeypatch.setattr("sys.stdin", io.StringIO("3\n1\nq\n2 * a == b\n4\n"))
    assert wordmath.menu(wordmath.PUZZLES[:2]) == 1
    assert wordmath.menu(wordmath.PUZZLES) == "Q"
    assert wordmath.getPuzzle() == "42 * A == B"
    wordmath.main()
    wordmath.theEnd()
    assert capsys.readouterr().out.count("Goodbye") == 2


def test_permutations():
    assert wordmath.permutations(NN=2) == ["01", "10"]
    assert " ".join(wordmath.permutations(3)) == "012 102 201 021 120 210"
    assert " ".join(wordmath.permutations(4)[:9]) == "0123 1023 2013 0213 1203 2103 2130 1230 3210"
    assert [len(set(wordmath.permutations(n))) for n in range(7)] == [1, 1, 2, 6, 24, 120, 720]


def test_the_module_runs_the_menu():
    done = subprocess.run(WORDMATH, input=b"0\nQ\n", capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"SOLUTION: 102020 == 102020" in done.stdout


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_ends_the_module_quietly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(WORDMATH, **pipes) as menu:
        assert any(b"Your choice" in line for line in menu.stdout)
        menu.send_signal(signal.SIGINT)
        assert menu.wait(30) == 130
        assert menu.stderr.read().strip() == b""


def test_a_closed_pipe_ends_the_module_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(WORDMATH, input=b"Q\n", stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
