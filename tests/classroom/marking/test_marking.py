"""Verdicts and feedback, from `unriddle check` and from a student's own call of `check`."""

import csv
import io
import random
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from support import cli

import unriddle
from unriddle.classroom import Task, check, codebreaking, focdle, markposition, mastermind, wordmath
from unriddle.classroom._exercises.registry import load_exercise
from unriddle.classroom._marking import self_check

WRITTEN = tomllib.loads(Path(__file__).with_name("submissions.toml").read_text())
ENTRIES = {
    f"{function}-{number}": (exercise, function, entry)
    for exercise, functions in WRITTEN.items()
    for function, entries in functions.items()
    for number, entry in enumerate(entries)
}
RIGHT, TOO_MANY = (WRITTEN["mastermind"]["get_feedback"][n]["code"] for n in (1, 3))
COWS = Path(__file__).parents[3] / "examples" / "cows_exercise.py"


def marked(exercise):
    with TemporaryDirectory() as folder:
        for name, (its_exercise, _, entry) in ENTRIES.items():
            if its_exercise == exercise:
                Path(folder, f"{name}.py").write_text(entry["code"])
        return {
            row["name"]: row for row in cli("check", exercise, folder, "--json").json["results"]
        }


def defined(code, name):
    names = {"__name__": "__main__"}
    exec(compile(code, "<cell>", "exec"), names)  # noqa: S102
    return names[name]


@pytest.mark.parametrize("exercise", WRITTEN)
def test_right_functions_pass_and_each_mistake_is_named(exercise):
    rows = marked(exercise)
    for name, row in rows.items():
        _, function, entry = ENTRIES[name]
        verdict = row["functions"].pop(function)
        assert verdict["status"] == ("fail" if "says" in entry else "pass"), (name, verdict)
        assert {other["status"] for other in row["functions"].values()} == {"missing"}, name
        row["functions"][function] = verdict
        if "says" in entry:
            example = verdict["example"]
            assert entry["says"] in (verdict["mistake"] or ""), (name, verdict)
            assert not example or example["expected"] != example["got"], name
            assert "shows" not in entry or example["arguments"] == entry["shows"], name
    assert marked(exercise) == rows


@pytest.mark.parametrize("name", [n for n, e in ENTRIES.items() if "hidden" not in e[2]["code"]])
def test_a_student_gets_the_same_verdict_in_their_own_process(name, monkeypatch):
    _, function, entry = ENTRIES[name]
    monkeypatch.setitem(sys.modules, "markposition", markposition)
    student = defined(entry["code"], function)
    student.__name__ = function
    verdict = check(student)
    assert bool(verdict) == ("says" not in entry)
    assert entry.get("says", "passes") in repr(verdict)


def test_the_reference_functions_pass_and_leave_no_trace(capsys):
    state = random.getstate()
    for module in focdle, mastermind, wordmath, codebreaking:
        for name in load_exercise(module.__name__.rpartition(".")[2]).function_names:
            assert (verdict := check(getattr(module, name))), verdict
    assert random.getstate() == state and capsys.readouterr().out == ""


@pytest.mark.parametrize("name", ["create_secret-2", "create_guess-2"])
def test_a_right_function_with_its_own_dice_passes_again_and_again(name):
    _, function, entry = ENTRIES[name]
    assert all(check(defined(entry["code"], function)) for _ in range(10))


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("while True: pass", "endless loop"),
        ("while True:\n        try: int(code)\n        except: pass", "endless loop"),
        ("return input()", "asks for input"),
        ("pass\ndef get_feedback(code): pass", "2 were given (line 3)"),
        ("return code[9]", "IndexError: string index out of range (line 2)"),
    ],
)
def test_a_students_own_check_survives_their_function(body, said, monkeypatch):
    monkeypatch.setattr(self_check, "CALL_SECONDS", 0.2)
    verdict = check(defined(f"def get_feedback(code, guess):\n    {body}", "get_feedback"))
    assert verdict.status == "error" and said in repr(verdict)


def test_a_verdict_draws_itself_as_text():
    verdict = check(defined("def get_feedback(code, guess): return '<b>'", "get_feedback"))
    drawn = verdict._repr_html_().partition("</style>")[2]
    assert "get_feedback fails" in drawn and "&lt;b&gt;" in drawn and "<b>" not in drawn
    assert verdict.as_dict()["example"] == {"arguments": ["R", "R"], "expected": "b", "got": "<b>"}


@pytest.mark.parametrize(
    ("function", "cause"), [(len, "the names are create_secret"), ("set_colors", "function itself")]
)
def test_only_a_known_function_can_be_checked(function, cause):
    with pytest.raises(unriddle.UnriddleError, match=cause):
        check(function)


@pytest.fixture
def homework(tmp_path):
    (folder := tmp_path / "homework").mkdir()
    for name, code in ("right", RIGHT), ("=many", TOO_MANY), ("Many", TOO_MANY), ("many", TOO_MANY):
        (folder / f"{name}.py").write_text(code)
    return folder


def test_the_table_groups_the_class_by_mistake(homework):
    outcome = cli("check", "mastermind", homework)
    assert outcome.status == 1
    assert outcome.out.splitlines()[4].split() == ["right", "missing", "missing", "pass", "1/3"]
    assert "get_feedback: =many, Many and many\n  A repeated colour" in outcome.out
    assert cli("check", "mastermind", homework / "right.py").status == 0
    assert "get_feedback('RG', 'RR')" in cli("check", "mastermind", homework / "many.py").out


def test_the_gradebook_and_a_feedback_file_for_each_student(homework, tmp_path):
    outcome = cli("check", "mastermind", homework, "--csv", "-o", tmp_path / "a" / "feedback")
    first, *_, last = csv.DictReader(io.StringIO(outcome.out))
    assert (first["name"], first["get_feedback"], first["passed"]) == ("'=many", "fail", "0")
    assert (last["name"], last["passed"], last["out_of"], last["comments"]) == (
        "right",
        "1",
        "3",
        "",
    )
    files = {path.name: path.read_text() for path in (tmp_path / "a" / "feedback").iterdir()}
    assert set(files) == {"=many.txt", "Many.txt", "many~2.txt", "right.txt"}
    assert "Expected: 'b'\n  Got:      'bw'" in files["Many.txt"]
    assert "many" not in files["right.txt"]


def test_what_a_student_wrote_cannot_drive_the_terminal(tmp_path):
    (tmp_path / "a\x1b[2J.py").write_text("def get_feedback(c, g): raise ValueError('\\x1b[2J')")
    (tmp_path / "b.py").write_text("def get_feedback(c, g): return '\\x1b[2J\\ud800'")
    for given in tmp_path, tmp_path / "a\x1b[2J.py":
        for flags in (), ("--csv",), ("--json",):
            out = cli("check", "mastermind", given, *flags, "-o", tmp_path / ".out").out
            assert "[2J" in out and "\x1b" not in out
    assert not any("\x1b" in path.name + path.read_text() for path in tmp_path.glob(".out/*"))


@pytest.mark.parametrize(
    "answer",
    ["object()", "iter(int, 1)", "10**9999", "float('nan')", "{(1, 2): {3}}", "'b' * 10**7"],
)
def test_any_answer_can_be_shown(tmp_path, answer):
    (tmp_path / "a.py").write_text(f"def swap(*_): pass\ndef permutations(n): return {answer}")
    assert len(cli("check", "wordmath", tmp_path).out) < 5000
    outcome = cli("check", "wordmath", tmp_path, "--json")
    assert outcome.json["results"][0]["functions"]["permutations"]["status"] == "fail"
    assert "NaN" not in outcome.out and " at 0x" not in outcome.out


def test_a_teachers_own_exercise(tmp_path):
    code = "def count_cows(secret, guess): return len(set(secret) & set(guess))"
    (tmp_path / "a.py").write_text(code)
    (verdict,) = cli("check", COWS, tmp_path, "--json").json["results"][0]["functions"].values()
    assert "bull is counted" in verdict["mistake"]
    assert check(defined(code, "count_cows"), COWS).as_dict() == verdict


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x = 1", "needs TASKS"),
        ("TASKS = [Task(object, [()])]", "gives <object>, which cannot be compared"),
        ("TASKS = [Task(input, [()])]", "without raising an error or asking for input"),
        ("1 / 0", "ZeroDivisionError: division by zero (line 2)"),
        ("TASKS = [Task(len, ['abc'])]", "tuples of arguments"),
        ("TASKS = [Task(len, [(1,)])]", "the task len fails on"),
        ("TASKS = [Task(len, [('a',)], mistakes=[lambda *_: 1])]", "needs a docstring"),
        ("TASKS = [Task(len, [('a',)], draws=5, spread=False)]", "needs `allows`"),
        ("TASKS = [Task(len, [('a',)], allows=lambda *_: False)]", "its own task refuses"),
    ],
)
def test_a_faulty_exercise_is_refused(tmp_path, homework, text, cause):
    (tmp_path / "mine.py").write_text(f"from unriddle.classroom import {Task.__name__}\n{text}")
    outcome = cli("check", tmp_path / "mine.py", homework)
    assert outcome.status == 2 and cause in outcome.err


def test_bad_flags_are_refused_before_any_work(homework):
    for arguments, cause in [
        (("wordle", homework), "bagels, codebreaking or FILE.py"),
        (("focdle", homework / "nobody"), "no file or folder"),
        (("focdle", homework, "--csv", "--json"), "either"),
        (("focdle", homework, "--time-limit", 0), "time limit"),
        (("focdle", homework, "-o", homework / "right.py"), "cannot make the folder"),
    ]:
        outcome = cli("check", *arguments)
        assert (outcome.status, outcome.out) == (2, "") and cause in outcome.err


def test_rounding_does_not_matter_and_a_lambda_is_known_by_its_variable(tmp_path, monkeypatch):
    task = "def third(x): return x * 0.1 * 3\nTASKS = [Task(third, [(1,), (7,)])]"
    (exercise := tmp_path / "e.py").write_text(f"from unriddle.classroom import Task\n{task}")
    for factor, passes in (0.3, True), (0.30001, False):
        monkeypatch.setitem(globals(), "third", lambda x, factor=factor: x * factor)
        assert bool(check(globals()["third"], exercise)) == passes
