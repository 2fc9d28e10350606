"""Work earns marks only for what its student wrote, and is told only of faults that it has."""

import json

import pytest
from classroom_support import FEEDBACK, rows_of, statuses, write_files
from support import cli

FOCDLE = "unriddle.classroom.focdle"
OWN_SET_COLORS = "def set_colors(secret, guess):\n    "
BORROWED = {
    "star": f"from {FOCDLE} import *",
    "hidden": "from hidden import *",
    "wrapped": f"import hidden\n{OWN_SET_COLORS}return hidden.set_colors(secret, guess)",
    "renamed": "from hidden import set_colors as theirs\nset_colors = lambda s, g: theirs(s, g)",
    "partial": "import functools, hidden\nset_colors = functools.partial(hidden.set_colors)",
    "caught": (
        f"import hidden\n{OWN_SET_COLORS}try: return hidden.set_colors(secret, guess)\n"
        "    except BaseException: return []"
    ),
    "private": (
        f"import sys\n{OWN_SET_COLORS}f = sys.modules['{FOCDLE}']\n"
        "    return f._info_from_tiles(guess, f._tiles_for(guess, secret))"
    ),
    "engine": (
        f"{OWN_SET_COLORS}from unriddle.rules.tiles import tiles_for\n"
        "    names = dict(zip('GY-', ['green', 'yellow', 'grey']))\n"
        "    return [(i, guess[i], names[t]) for i, t in enumerate(tiles_for(guess, secret))]"
    ),
    "library": f"import unriddle\n{OWN_SET_COLORS}unriddle.game('focdle').score(guess, secret)",
}


@pytest.mark.parametrize("flags", [(), ("--no-sandbox",)])
def test_answers_from_the_reference_or_the_engine_do_not_pass(tmp_path, flags):
    files = {f"{name}/work.py": code for name, code in BORROWED.items()}
    files["copy/work.py"] = BORROWED["wrapped"]
    files["copy/hidden.py"] = "def set_colors(secret, guess): raise ValueError"
    rows = rows_of("focdle", write_files(tmp_path, files), *flags)
    assert len(rows) == len(BORROWED) + 1
    for name, row in rows.items():
        assert row["score"] == 0, name
        assert "earns nothing" in " ".join(row["notes"]), name


@pytest.mark.parametrize("exercise", ["mastermind", "wordmath", "codebreaking"])
def test_no_other_reference_can_be_imported_for_marks(tmp_path, exercise):
    write_files(tmp_path, {"a.py": f"from unriddle.classroom.{exercise} import *"})
    row = rows_of(exercise, tmp_path)["a"]
    assert row["score"] == 0 and "solution" in json.dumps(row)


def test_the_reference_may_help_in_another_function_and_a_self_check_may_stay(tmp_path):
    code = """
        import hidden
        from unriddle.classroom import check
        def passes_restrictions(guess, all_info):
            played = ["".join(tile[1] for tile in info) for info in all_info]
            return [hidden.set_colors(guess, earlier) for earlier in played] == all_info
        print(check(passes_restrictions))
    """
    row = rows_of("focdle", write_files(tmp_path, {"a.py": code}))["a"]
    assert statuses(row)["passes_restrictions"] == "pass" and row["notes"] == []


def test_create_guess_may_not_call_the_students_own_passes_restrictions(tmp_path):
    code = """
        def passes_restrictions(guess, all_info): return True
        fits = passes_restrictions
        def create_guess(all_info, difficulty=10): return fits("", []) and "1" * difficulty
    """
    verdict = rows_of("focdle", write_files(tmp_path, {"a.py": code}))["a"]["functions"]
    assert (
        "calls passes_restrictions, which the exercise forbids"
        in verdict["create_guess"]["mistake"]
    )


def test_a_classmates_function_does_not_pass(tmp_path):
    rows = rows_of(
        "mastermind", write_files(tmp_path, {"ann.py": FEEDBACK, "bob.py": "from ann import *"})
    )
    assert (rows["ann"]["score"], rows["bob"]["score"]) == (1, 0)
    assert "ann" in " ".join(rows["bob"]["notes"])


def verdicts_for(tmp_path, task, works):
    """Mark each work against a teacher's own exercise of one function."""
    write_files(
        tmp_path, {"exercise.py": f"import random\nfrom unriddle.classroom import Task\n{task}"}
    )
    files = {f"{name}.py": f"import random\n{code}" for name, code in works.items()}
    rows = rows_of(tmp_path / "exercise.py", write_files(tmp_path / "class", files))
    return {name: next(iter(row["functions"].values())) for name, row in rows.items()}


def test_a_reference_that_prints_is_compared_by_what_it_prints(tmp_path):
    task = "def print_clue(a, g): print('hit' if a == g else 'miss')\n"
    task += "TASKS = [Task(print_clue, [(1, 1), (1, 2)])]"
    bodies = {
        "right": "print(['miss', 'hit'][a == g] + ' \\n')",
        "silent": "pass",
        "returns": "return 'hit' if a == g else 'miss'",
        "wrong": "print('hit')",
    }
    works = {name: f"def print_clue(a, g): {body}" for name, body in bodies.items()}
    works["stream"] = "from sys import stdout\n" + works["right"].replace("print(", "stdout.write(")
    verdicts = verdicts_for(tmp_path, task, works)
    assert [name for name in works if verdicts[name]["status"] == "pass"] == ["right", "stream"]
    assert verdicts["silent"]["mistake"].startswith("Nothing is printed")
    assert verdicts["wrong"]["example"] == {"arguments": [1, 2], "expected": "miss", "got": "hit"}


def test_a_reference_that_prints_and_returns_is_compared_on_both(tmp_path):
    task = "def f(n): print(n); return -n\nTASKS = [Task(f, [(1,), (2,)])]"
    works = {"right": "def f(n): print(n); return -n", "neither": "def f(n): return n"}
    verdicts = verdicts_for(tmp_path, task, works)
    assert verdicts["right"]["status"] == "pass"
    assert [fault["example"]["got"] for fault in verdicts["neither"]["faults"]] == [1, ""]


@pytest.mark.parametrize("options", [", draws=200, allows=lambda got, n: 1 <= got <= n", ""])
def test_a_spread_is_judged_with_no_work_from_the_teacher(tmp_path, options):
    task = (
        f"def roll(n): return random.randint(1, n)\nTASKS = [Task(roll, [(6,), (900,)]{options})]"
    )
    bodies = {
        "right": "random.randrange(n) + 1",
        "own dice": "random.SystemRandom().choice(range(1, n + 1))",
        "constant": "4",
        "short": "random.randrange(1, n)",
        "lopsided": "max(random.randint(1, n), random.randint(1, n))",
        "small": "random.randint(1, min(n, 600))",
    }
    works = {name: f"def roll(n): return {body}" for name, body in bodies.items()}
    verdicts = verdicts_for(tmp_path, task, works)
    assert [name for name in works if verdicts[name]["status"] == "pass"] == ["right", "own dice"]
    assert verdicts["short"]["example"]["got"].startswith("the answer 6 in 0 of")


def test_a_shuffle_in_place_is_judged_by_its_spread(tmp_path):
    task = "def mix(items): random.shuffle(items)\nTASKS = [Task(mix, [([1, 2, 3],)])]"
    works = {
        "right": "def mix(items): items.sort(key=lambda _: random.random())",
        "rotates": "def mix(items): items.append(items.pop(random.randrange(3)))",
        "copies": "def mix(items): return random.sample(items, 3)",
    }
    verdicts = verdicts_for(tmp_path, task, works)
    assert (verdicts["right"]["status"], verdicts["rotates"]["status"]) == ("pass", "fail")
    assert "caller's own list must change" in verdicts["copies"]["mistake"]


def test_a_spread_need_not_be_judged(tmp_path):
    task = "def pick(n): return random.randrange(n)\n"
    task += "TASKS = [Task(pick, [(6,)], draws=9, spread=False, allows=lambda got, n: got < n)]"
    assert verdicts_for(tmp_path, task, {"a": "def pick(n): return 0"})["a"]["status"] == "pass"


def test_every_fault_of_a_function_is_named(tmp_path):
    works = {
        "two.py": """
            def passes_restrictions(guess, all_info):
                tiles = [tile for info in all_info for tile in info]
                all_info.clear()
                return all((guess[i] == s) == (c == "green") for i, s, c in tiles)
        """,
    }
    verdict = rows_of("focdle", write_files(tmp_path, works))["two"]["functions"][
        "passes_restrictions"
    ]
    assert [fault["mistake"][:20] for fault in verdict["faults"]] == [
        "The number of copies",
        "An argument is chang",
    ]


def test_wrong_answers_and_an_error_are_both_reported(tmp_path):
    code = """
        def get_feedback(code, guess):
            places = [(0, 1, 2, 3, 4, 5)[i] for i in range(len(code)) if guess[i] in code]
            return "".join(sorted("bw"[code[i] != guess[i]] for i in places))
    """
    verdict = rows_of("mastermind", write_files(tmp_path, {"a.py": code}))["a"]["functions"]
    wrong, error = verdict["get_feedback"]["faults"]
    assert "too many white" in wrong["mistake"]
    assert error["mistake"] is None and error["error"].startswith("IndexError")


def test_a_mistake_is_not_blamed_on_the_function_that_calls_it(tmp_path):
    code = """
        def set_colors(secret, guess):
            return [(i, g, "green" if g == secret[i] else "yellow" if g in secret else "grey")
                    for i, g in enumerate(guess)]
        def fits(guess, info): return set_colors(guess, "".join(tile[1] for tile in info)) == info
        def passes_restrictions(guess, all_info): return all(fits(guess, info) for info in all_info)
    """
    verdicts = rows_of("focdle", write_files(tmp_path, {"a.py": code}))["a"]["functions"]
    assert "too many yellows" in verdicts["set_colors"]["mistake"]
    assert verdicts["passes_restrictions"]["mistake"] == (
        "It gives wrong answers, but calls set_colors. Put that right first."
    )


def test_an_unrelated_error_is_not_taken_for_a_known_mistake(tmp_path):
    code = """
        import random
        def get_code(colors, code_length):
            return "".join(random.choice(colors) for n in range(code_length) if colors[n])
    """
    verdict = rows_of("mastermind", write_files(tmp_path, {"a.py": code}))["a"]["functions"]
    assert verdict["get_code"]["faults"][0]["error"].startswith("IndexError")


@pytest.mark.parametrize(
    ("cells", "noted"),
    [
        (["random.seed(123456)", "random.seed()"], False),
        (["random.seed(time.time())"], False),
        (["now = time.time()", "random.seed(now)"], False),
        (["random.seed(None)"], False),
        (['"""\nrandom.seed(1)\n"""'], False),
        (["random.seed()", "random.seed(123456)"], True),
        (["SEED = 7", "random.seed(a=SEED)"], True),
    ],
)
def test_only_a_seed_that_stays_fixed_is_noted(tmp_path, cells, noted):
    cells = ["import random, time", *cells, FEEDBACK]
    cells = [{"cell_type": "code", "source": cell, "metadata": {}, "outputs": []} for cell in cells]
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}
    (tmp_path / "a.ipynb").write_text(json.dumps(notebook))
    assert bool(rows_of("mastermind", tmp_path)["a"]["notes"]) == noted


@pytest.mark.parametrize(
    "body",
    ['print "text"', "print text", "return raw_input()", "return xrange(3)", "return text <> 1"],
)
def test_python_2_is_named(tmp_path, body):
    write_files(tmp_path, {"a.py": f"def lettersIn(text):\n    {body}"})
    assert "this is Python 2" in cli("check", "wordmath", tmp_path).out


def test_another_syntax_error_is_not_called_python_2(tmp_path):
    write_files(tmp_path, {"a.py": "def lettersIn(text):\n    print('a' 1)"})
    out = cli("check", "wordmath", tmp_path).out
    assert "SyntaxError" in out and "Python 2" not in out


def test_valid_code_must_return_false_and_codes_have_up_to_ten_pegs(tmp_path):
    code = "def valid_code(c, n, g):\n    if len(g) == n and set(g) <= set(c): return True\n"
    code += FEEDBACK.replace("zip(code, guess)", "zip(code, guess[:9])")
    row = rows_of("mastermind", write_files(tmp_path, {"a.py": code}))["a"]
    assert statuses(row) == {"get_code": "missing", "valid_code": "fail", "get_feedback": "fail"}


@pytest.mark.parametrize(
    ("reference", "inputs", "right", "wrong"),
    [
        ("6.626e-34 * n", [1, 2], "n * 6.626 / 10**34", "0"),
        ("n // 2", [4, 10**12 + 1], "float(n // 2)", "n / 2"),
        ("0.1 * n - 0.3", [3, 13], "(n - 3) / 10", "0.1 * n"),
        ("{'third': n / 3}", [1, 7], "{'third': n * (1 / 3)}", "{'third': n * 0.333}"),
        ("(k for k in range(n))", [3], "list(range(n))", "[]"),
        (
            "__import__('fractions').Fraction(1, n)",
            [3],
            "__import__('fractions').Fraction(2, 2 * n)",
            "__import__('fractions').Fraction(n)",
        ),
        ("float('inf') * n", [1], "1e999", "-1e999"),
    ],
)
def test_numbers_are_compared_by_their_values(tmp_path, reference, inputs, right, wrong):
    task = f"def f(n): return {reference}\nTASKS = [Task(f, [(n,) for n in {inputs}])]"
    works = {"right": f"def f(n): return {right}", "wrong": f"def f(n): return {wrong}"}
    verdicts = verdicts_for(tmp_path, task, works)
    assert (verdicts["right"]["status"], verdicts["wrong"]["status"]) == ("pass", "fail")


@pytest.mark.parametrize(
    "files",
    [
        {"work.py": f"import no_such_module, builtins\n{FEEDBACK.replace('zip', 'builtins.zip')}"},
        {"work.py": f"{FEEDBACK}\n def valid_code(colors, code_length, guess):\n    return 1"},
        {"mine.py": FEEDBACK, "mastermind.py": f"def get_feedback(c, g):\n    '{'To do. ' * 99}'"},
        {
            "work.py": json.dumps(
                {
                    "cells": [
                        {"cell_type": "code", "source": FEEDBACK, "metadata": {}, "outputs": []}
                    ],
                    "nbformat": 4,
                    "nbformat_minor": 4,
                    "metadata": {},
                }
            )
        },
    ],
    ids=["missing module", "stray space", "beside the starter", "renamed notebook"],
)
def test_a_slip_elsewhere_does_not_cost_a_right_function(tmp_path, files):
    write_files(tmp_path / "ann", files)
    write_files(tmp_path / "bob", {"work.py": FEEDBACK})
    assert statuses(rows_of("mastermind", tmp_path)["ann"])["get_feedback"] == "pass"


def test_work_that_earns_nothing_is_told_why(tmp_path):
    files = {
        "ann/work.py": "",
        "bob/work.py.txt": FEEDBACK,
        "cy/work.py": f"{FEEDBACK}get_feedback = get_feedback('R', 'R')",
    }
    ann, bob, cy = rows_of("mastermind", write_files(tmp_path, files)).values()
    assert ann["notes"] == ["work.py is empty"] and "work.py.txt does not count" in bob["notes"][0]
    assert "something that is no function" in cy["functions"]["get_feedback"]["error"]
