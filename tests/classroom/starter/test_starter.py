"""Handouts, their self-checks and their autograders, from the untouched stubs to marks."""

import ast
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import yaml
from classroom_support import rows_of, samples, statuses, write_files
from support import cli

from unriddle.classroom import starter
from unriddle.classroom._exercises.registry import BUILT_IN_EXERCISES, load_exercise
from unriddle.classroom._starter import autograders

COWS = Path(__file__).parents[3] / "examples" / "cows_exercise.py"


def self_check(handout, *arguments):
    """Run the self-check on a Python that can import nothing but its own library."""
    command = [sys.executable, "-ISB", handout / "selfcheck.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)


@pytest.mark.parametrize("exercise", BUILT_IN_EXERCISES)
def test_a_handout_holds_no_solution_and_its_self_check_agrees_with_the_marker(tmp_path, exercise):
    assert cli("starter", exercise, "-o", tmp_path).status == 0
    handout = tmp_path / "handout"
    work = handout / f"{exercise}.py"
    untouched = cli("check", exercise, handout, "--json")
    (row,) = untouched.json["results"]
    assert (untouched.status, untouched.err, set(statuses(row).values())) == (1, "", {"missing"})
    done = self_check(handout)
    assert done.returncode == 1 and "not written yet" in done.stdout

    for file in handout.glob("*.py"):
        ast.parse(file.read_text(), feature_version=(3, 8))
        assert "unriddle" not in file.read_text()
    work.write_text("from selfcheck import *")
    assert rows_of(exercise, handout)[exercise]["score"] == 0

    for sample in samples(exercise, "right")[:3]:
        work.write_text(sample["code"], "utf-8")
        done = self_check(handout)
        assert done.returncode == 0, done.stdout + done.stderr
    caught = 0
    for sample in samples(exercise, "wrong")[::4]:
        work.write_text(sample["code"], "utf-8")
        caught += self_check(handout, sample["function"]).returncode == 1
    assert caught >= 2


@pytest.mark.parametrize(
    ("exercise", "code"),
    [
        ("bagels", "while True: pass"),
        ("mastermind", "while True: pass"),
        ("mastermind", "def get_feedback(code, guess):\n    while True: pass"),
    ],
)
def test_a_self_check_ends_an_endless_loop(tmp_path, exercise, code):
    starter(exercise, tmp_path)
    handout = tmp_path / "handout"
    script = handout / "selfcheck.py"
    script.write_text(script.read_text().replace("SECONDS_ALLOWED = 20", "SECONDS_ALLOWED = 0.2"))
    (handout / f"{exercise}.py").write_text(code)
    done = self_check(handout)
    assert done.returncode == 1 and "Does a loop never end?" in done.stderr


def test_a_teachers_own_exercise_gives_stubs_without_its_code(tmp_path):
    task = '''
        from unriddle.classroom import Task
        def tidy(text: str, fill="-", more=float("inf"), *rest) -> str:
            """Return "text" with each \\\\ as "fill"."""
            return text.replace("\\\\", fill)
        TASKS = [Task(tidy, [("a",), ("a\\\\b",), ("\\\\\\\\",)])]
    '''
    write_files(tmp_path, {"mine.py": task})
    starter(tmp_path / "mine.py", tmp_path)
    handout = tmp_path / "handout"
    (stub,) = ast.parse((handout / "assignment.py").read_text()).body
    assert ast.unparse(stub.args) == "text, fill='-', more=None, *rest"
    assert ast.get_docstring(stub) == 'Return "text" with each \\ as "fill".'
    assert not any("text.replace" in file.read_text() for file in handout.glob("*.py"))
    for body, status in ("'-'.join(text.split(chr(92)))", 0), ("text", 1):
        (handout / "assignment.py").write_text(f"def tidy(text): return {body}")
        assert self_check(handout).returncode == status


def test_nothing_is_replaced(tmp_path):
    written = cli("starter", "mastermind", "-o", tmp_path, "--json").json["files"]
    assert cli("starter", "mastermind", "-o", tmp_path).status == 0
    Path(written[0]).write_text("# My own wording")
    Path(written[1]).unlink()
    outcome = cli("starter", "mastermind", "-o", tmp_path)
    assert outcome.status == 2 and "is there already" in outcome.err
    assert Path(written[0]).read_text() == "# My own wording" and not Path(written[1]).exists()


def test_the_github_workflow_runs_each_part_for_its_points(tmp_path):
    starter("mastermind", tmp_path, points={"get_feedback": 3})
    workflow = yaml.safe_load((tmp_path / "handout" / autograders.WORKFLOW_FILE).read_text())
    _, *tests, reporter = workflow["jobs"]["run-autograding-tests"]["steps"]
    assert [(step["with"]["command"], step["with"]["max-score"]) for step in tests] == [
        (f"python3 selfcheck.py {name}", 3 if name == "get_feedback" else 1)
        for name in load_exercise("mastermind").function_names
    ]
    assert reporter["with"]["runners"].split(",") == [step["id"] for step in tests]
    assert list(reporter["env"]) == [f"{step['id'].upper()}_RESULTS" for step in tests]


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
def test_the_gradescope_autograder_gives_results(tmp_path):
    starter(COWS, tmp_path, points={"count_cows": 5})
    with zipfile.ZipFile(tmp_path / "gradescope-autograder.zip") as archive:
        archive.extractall(tmp_path / "source")
    # This stands in for setup.sh, which would compile Unriddle.
    write_files(
        tmp_path, {"venv/bin/unriddle": f'#!/bin/sh\nexec {sys.executable} -m unriddle "$@"'}
    )
    (tmp_path / "venv/bin/unriddle").chmod(0o755)
    (tmp_path / "results").mkdir()
    right = "def count_cows(s, g): return sum(a != b and a in s for a, b in zip(g, s))"
    write_files(tmp_path / "submission", {"work.py": right, "old.py": "def count_cows(s, g): pass"})
    command = ["bash", tmp_path / "source" / "run_autograder"]
    subprocess.run(command, env=os.environ | {"AUTOGRADER": str(tmp_path)}, check=True)
    (test,) = json.loads((tmp_path / "results" / "results.json").read_text())["tests"]
    assert (test["score"], test["max_score"]) == (5, 5)


@pytest.mark.parametrize(
    ("origin", "requirement"),
    [
        (None, "unriddle==7"),
        (
            {"url": "https://example.org/u.git", "vcs_info": {"vcs": "git", "commit_id": "abc"}},
            "git+https://example.org/u.git@abc",
        ),
        ({"url": COWS.parents[1].as_uri()}, "source/unriddle/"),
        ({"url": (COWS.parent / "gone").as_uri()}, None),
    ],
)
def test_gradescope_installs_unriddle_from_where_this_one_came(
    tmp_path, monkeypatch, origin, requirement
):
    class Distribution:
        version = "7"

        def read_text(self, name):
            return json.dumps(origin)

    monkeypatch.setattr(autograders.metadata, "distribution", lambda name: Distribution())
    outcome = cli("starter", "bagels", "-o", tmp_path)
    if requirement is None:
        assert outcome.status == 0 and "no autograder for Gradescope" in outcome.err
        return
    with zipfile.ZipFile(tmp_path / "gradescope-autograder.zip") as archive:
        assert archive.read("setup.sh").decode().split()[-1] == requirement
        assert ("unriddle/CMakeLists.txt" in archive.namelist()) == requirement.startswith("source")
