"""Real programs in Java and C, confined, through `check --run` and `bench --program`."""

import shutil
import sys
from pathlib import Path

import pytest
from classroom_support import FEEDBACK, needs_java, rows_of, statuses, write_files
from support import cli

import unriddle
from unriddle.classroom import rank_players

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the commands are for a Unix shell")

HERE = Path(__file__).parent
PLAYER = (HERE.parents[2] / "examples" / "java" / "Player.java").read_text()
SMALL = ("mastermind", "--length", 3, "--colors", 3, "--strategy", "simple")


@needs_java
def test_bagels_in_java_from_a_canvas_export(tmp_path):
    right = (HERE / "Bagels.java").read_text()
    files = {
        "ann_1_11_Bagels.java": "This upload was replaced.",
        "ann_1_15_Bagels-1.java": right,
        "bob_2_12_Bagels.java": right.replace("copy[j] = -2; break;", "break;"),
        "cy_3_13_Bagels.java": right.replace("int guesses", "guesses"),
        "dee_4_14_Bagels.java": right.replace("n % 10}", "n % 0}"),
    }
    flags = ("--build", "javac Bagels.java", "--run", "java Bagels", "--time-limit", 20)
    rows = rows_of("bagels", write_files(tmp_path, files), *flags)
    ann, bob, cy, dee = (row["functions"]["program"] for row in rows.values())
    assert ann["status"] == "pass"
    assert "matched twice" in bob["mistake"] and "Your guess? «" in bob["faults"][0]["dialogue"][1]
    assert "cannot be built" in cy["error"] and "Bagels.java:11" in cy["error"]
    assert "ArithmeticException" in dee["error"] and "Bagels.java:16" in dee["error"]


@needs_java
def test_codebreaking_in_java(tmp_path):
    right = (HERE / "Codebreaking.java").read_text()
    files = {
        "ann/Codebreaking.java": right,
        "bob/Codebreaking.java": right.replace("unmatched[symbol]-- > 0", "unmatched[symbol] > 0"),
    }
    flags = ("--build", "javac Codebreaking.java", "--run", "java Codebreaking", "--time-limit", 20)
    rows = rows_of("codebreaking", write_files(tmp_path, files), *flags)
    assert set(statuses(rows["ann"]).values()) == {"pass"}
    assert "counted too often" in rows["bob"]["functions"]["bulls_score"]["mistake"]


@needs_java
def test_a_java_player_plays_as_the_same_strategy_does(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"Player.java": PLAYER}))
    program, simple = cli("bench", *SMALL, "--program", "java Player.java", "--json").json[
        "results"
    ]
    assert program["distribution"] == simple["distribution"] and program["rank"] == 1


@needs_java
def test_java_is_confined_too(tmp_path):
    write_files(tmp_path, {"key.txt": "RRR"})
    nosy = PLAYER.replace('"secrets.txt"', f'"{tmp_path / "key.txt"}"')
    folder = write_files(tmp_path / "class", {"ann/Player.java": PLAYER, "bob/Player.java": nosy})
    game = unriddle.game("mastermind", length=3, colors=3)
    rows = rank_players(game, folder, sample=2, build="javac Player.java", program="java Player")
    ann, bob = (row.as_dict() for row in rows[:2])
    assert (ann["name"], ann["failures"], bob["failures"]) == ("ann", 0, 2)
    assert "AccessDeniedException" in bob["lost"][0]["detail"]


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_c_is_built_and_a_student_in_python_is_marked_beside_it(tmp_path):
    code = r"""
        #include <stdio.h>
        #include <string.h>
        int main(void) {
            char line[99], colors[20], guess[20];
            unsigned length;
            while (fgets(line, sizeof line, stdin)) {
                guess[0] = 0;
                if (sscanf(line, "valid_code %s %u %s", colors, &length, guess) < 2) puts("?");
                else puts(strlen(guess) == length && strspn(guess, colors) == length
                          ? "true" : "false");
                fflush(stdout);
            }
        }
    """
    folder = write_files(
        tmp_path, {"ann/work.c": code, "bob/work.py": FEEDBACK, "cy/essay.pdf": ""}
    )
    rows = rows_of("mastermind", folder, "--run", "cc work.c && ./a.out")
    assert [list(statuses(row).values()) for row in rows.values()] == [
        ["missing", "pass", "missing"],
        ["missing", "missing", "pass"],
        ["missing", "missing", "missing"],
    ]


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("sleep 600", "must end its line and be flushed"),
        ("echo Welcome; while read -r line; do echo b; done", "more than one line"),
        ("true", "ended without answering"),
        ("echo Oh dear >&2; exit 3", "status 3: Oh dear"),
        ("cat /dev/zero", "too long"),
        ("exec cat /dev/zero >log", "write to disk"),
    ],
)
def test_a_program_that_breaks_the_protocol_is_told_how(tmp_path, monkeypatch, script, said):
    seconds = 20
    if "sleep" in script:
        seconds = 0.1
        monkeypatch.setattr("unriddle.classroom._programs.lines.START_SECONDS", 0)
    write_files(tmp_path, {"ann/run.sh": script})
    row = rows_of("mastermind", tmp_path, "--run", "sh run.sh", "--time-limit", seconds)["ann"]
    assert all(said in verdict["error"] for verdict in row["functions"].values()), row


def test_an_exercise_with_dialogues_cannot_be_asked_in_lines(tmp_path):
    outcome = cli(
        "check", "wordmath", write_files(tmp_path, {"ann/run.sh": ""}), "--run", "sh run.sh"
    )
    assert outcome.status == 2 and "cannot mark swap, solvePuzzle, menu" in outcome.err
