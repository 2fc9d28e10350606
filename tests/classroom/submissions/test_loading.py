"""Work as students hand it in, through the loader that `check` and `bench --player` share."""

import io
import json
import stat
import sys
import warnings
import zipfile
from pathlib import Path
from textwrap import dedent, indent

import pytest
from support import cli

from unriddle.classroom._submissions import archives, own_work, reading

VALID = """\
def valid_code(colors, code_length, guess):
    return len(guess) == code_length and set(guess) <= set(colors)
"""
FEEDBACK = """\
def get_feedback(code, guess):
    black = sum(a == b for a, b in zip(code, guess))
    return ("b" * black).ljust(sum(min(code.count(c), guess.count(c)) for c in set(code)), "w")
"""
PLAYER = "def player(game, moves):\n    return next(game.candidates(moves))\n"
WORK = VALID + FEEDBACK + PLAYER


def notebook(*cells):
    cells = [
        {"cell_type": "markdown", "source": "Élève"},
        *({"cell_type": "code", "source": cell.splitlines(True), "outputs": []} for cell in cells),
    ]
    cells = [cell | {"metadata": {}} for cell in cells]
    return json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": cells})


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for name, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def hand_in(tmp_path):
    def hand_in(files):
        for name, content in files.items():
            (path := tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return tmp_path / "class"

    return hand_in


def checked(*paths):
    outcome = cli("check", "mastermind", *paths, "--json", "--time-limit", 0.5)
    assert outcome.status < 2, outcome.err
    return {row["name"]: row for row in outcome.json["results"]}


def passing(*paths):
    """For each student: whether both functions pass."""
    return {
        name: [v["status"] for v in row["functions"].values()] == ["missing", "pass", "pass"]
        for name, row in checked(*paths).items()
    }


def failures(path):
    game = ("mastermind", "--length", 2, "--colors", 2, "--strategy", "simple")
    rows = cli("bench", *game, "--player", path, "--json").json["results"][:-1]
    return {row["strategy"]: row["failures"] for row in rows}


MARGINS = {
    "prompt": "name = input('Your name? ')\nprint('Hello', name)",
    "asks_for_ever": "while True:\n  try:\n    int(input())\n    break\n  except:\n    print(1)",
    "main": "def main():\n  while input() != 'q': pass\nmain()\nif __name__ == '__main__': 1 / 0",
    "game": "from hidden import *\nprint(solve_FoCdle(create_secret(DEF_DIFFIC)))",
    "exits": "import sys\nsys.exit(main())\nquit()",
    "dies": "import os\nos._exit(0)",
    "pauses": "from time import sleep\nsleep(1000)",
    "library": "import not_installed\nimport argparse\nargparse.ArgumentParser().parse_args()",
    "seeds": "import random\nrandom.seed(0)",
    "old_python": "print 'hello'\nreturn 1",
    "closes": "import sys\nsys.stdout.close()\nsys.stdin.read()",
    "classes": """\
from __future__ import annotations
import dataclasses, pickle
@dataclasses.dataclass
class Peg:
    color: Unknown
assert pickle.loads(pickle.dumps(Peg(1))) == Peg(1)
""",
}


def test_whatever_stands_at_the_left_margin_is_survived(hand_in):
    folder = hand_in({f"{name}.py": f"{code}\n{WORK}" for name, code in MARGINS.items()})
    assert passing(folder) == dict.fromkeys(MARGINS, True)
    assert failures(folder) == {f"{name}.py": 0 for name in MARGINS}
    notes = {name: " ".join(row["notes"]) for name, row in checked(folder).items()}
    assert "not_installed' (line 1)" in notes["library"] and "(line 2)" in notes["dies"]
    assert "random.seed" in notes["seeds"]
    assert notes["game"] == notes["main"] == notes["classes"] == notes["asks_for_ever"] == ""


def test_tables_are_built_and_an_endless_game_is_cut_short(hand_in):
    source = f"""
KEYS = {{}}
def fill():
    for n in range(11):
        KEYS[n] = "b" * n
fill()
while True:
    pass
{WORK.replace('"b" * black', "KEYS[black]")}"""
    (row,) = checked(hand_in({"a.py": source})).values()
    assert row["functions"]["get_feedback"]["status"] == "pass"
    assert row["notes"][0].endswith("endless loop (line 7)")


FAULTS = {
    "colon": ("    if code\n        pass", "SyntaxError: expected ':' (line 4)"),
    "bracket": ("    x = (1,\n    return x", "was never closed (line 4)"),
    "empty": ("    # later", "IndentationError"),
    "no_except": ("    try:\n        pass", "(line 5)"),
    "tabs": ("    x = 1\n\treturn x", "TabError"),
    "helper": ("    return keys()\ndef keys(:\n    pass", "SyntaxError: invalid syntax (line 5)"),
    "loop": (
        "    for _ in code:\n        while True:\n            valid_code('R', 1, 'R')",
        "endless loop (line 5)",
    ),
    "catches": (
        "    while True:\n        try: print(1)\n        except BaseException: pass",
        "endless loop (line 4)",
    ),
    "recursion": ("    return get_feedback(code, guess)", "RecursionError"),
    "in_c": ("    return sum(range(10**15))", "time limit of 0.5 s (line 4)"),
    "segfault": ("    import ctypes\n    ctypes.string_at(0)", "signal 11 (line 5)"),
    "exit": ("    exit()", "called exit (line 4)"),
    "prompt": ("    return input()", "use its arguments (line 4)"),
    "typo": ("    return gues", "NameError: name 'gues' is not defined (line 4)"),
    "memory": ("    bytearray(1 << 32)", "memory limit (line 4)"),
}


def test_a_fault_costs_only_its_function_and_is_reported_with_its_line(hand_in):
    broken = "import random\n\ndef get_code(code, guess):\n{}\n\n"
    files = {
        f"{name}.py": broken.format(body.replace("get_feedback", "get_code")) + WORK
        for name, (body, _) in FAULTS.items()
        if name != "memory" or sys.platform == "linux"
    }
    for name, row in checked(hand_in(files)).items():
        code, valid, feedback = row["functions"].values()
        assert (code["status"], valid["status"], feedback["status"]) == ("error", "pass", "pass"), (
            name
        )
        assert FAULTS[name][1] in code["error"], name


def test_a_crash_names_the_input_that_caused_it(hand_in):
    crash = "    if guess == 'RG': __import__('os').abort()\n    black ="
    (row,) = checked(hand_in({"a.py": FEEDBACK.replace("    black =", crash)})).values()
    assert row["functions"]["get_feedback"]["example"]["arguments"] == ["RR", "RG"]


def test_a_file_that_is_no_code_is_an_error_for_that_student_alone(hand_in):
    files = {
        "a.py": "My essay, on pegs.",
        "b.py": bytes(range(256)) * 9,
        "c.ipynb": "{",
        "d.py": WORK,
    }
    files |= {"e.ipynb": "[]", "f.zip": b"PK\x03\x04", "g.py": "(" * 5000}
    rows = checked(hand_in(files))
    for name in "abcefg":
        assert {v["status"] for v in rows[name]["functions"].values()} == {"error"}, name
    assert rows["d"]["functions"]["get_feedback"]["status"] == "pass"


def test_a_function_that_is_not_the_students_own_is_missing_with_a_hint(hand_in):
    files = {
        "course.py": "from hidden import *",
        "empty.py": "",
        "later.py": "def set_colors(secret, guess):\n    raise NotImplementedError()",
        "nested.py": "def main():\n    def set_colors(secret, guess): pass",
        "spelled.py": "def set_colours(secret, guess): pass",
    }
    outcome = cli("check", "focdle", hand_in(files), "--json")
    verdicts = [row["functions"]["set_colors"] for row in outcome.json["results"]]
    assert outcome.status == 1 and {verdict["status"] for verdict in verdicts} == {"missing"}
    assert "left margin" in verdicts[3]["error"] and "set_colours" in verdicts[4]["error"]


def test_notebooks(hand_in):
    cells = [
        "%%html\n<style>def get_feedback(</style>",
        "%matplotlib inline\n!pip install nothing\nfiles = !ls\nlen?\n%time B = 'b'",
        "def get_feedback(code, guess):\n    return 'first try'",
        "# YOUR CODE HERE\nraise NotImplementedError()",
        "%%time\n" + FEEDBACK.replace('"b"', "B"),
        VALID + "assert valid_code('R', 1, input())\nx = (7\n  % 4)",
        indent(PLAYER, "    "),
        "display(B)\nget_ipython().system('ls')",
    ]
    typo = notebook(WORK, "\ndef get_code(colors, length):\n    return colours")
    folder = hand_in({"a.ipynb": notebook(*cells), "b.ipynb": typo})
    rows = checked(folder)
    assert passing(folder)["a"] and rows["a"]["notes"] == []
    assert rows["b"]["functions"]["get_code"]["error"].endswith("(cell 3, line 3)")
    assert failures(folder) == {"a.ipynb": 0, "b.ipynb": 0}


def test_a_cell_of_unknown_type_is_reported(hand_in):
    damaged = json.loads(notebook(WORK, "x = 1", "y = 2"))
    for cell in damaged["cells"][2:]:
        cell["cell_type"] = "Code"
    folder = hand_in({"a.ipynb": json.dumps(damaged)})
    assert passing(folder)["a"]
    assert checked(folder)["a"]["notes"] == [
        "cell 3 was skipped, as its type 'Code' is unknown (and 1 more like it)"
    ]


def test_encodings_and_line_ends(hand_in):
    text = "# -*- coding: utf-8 -*-\n# Élève: “größe”\n" + WORK
    saved = {e: text.encode(e) for e in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac-roman")}
    saved |= {e: ("# 色を設定\n" + WORK).encode(e) for e in ("gbk", "shift-jis")}
    saved |= {"crlf": text.replace("\n", "\r\n").encode(), "cr": text.replace("\n", "\r").encode()}
    named = "# coding: koi8-r\n" + WORK.replace('"b"', 'chr(ord("я") - 1005)')
    saved["declared"] = named.encode("koi8-r")
    folder = hand_in({f"{name}.py": data for name, data in saved.items()})
    assert passing(folder) == dict.fromkeys(saved, True)
    assert not any(failures(folder).values())


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_coding_line_counts_below_a_comment_that_is_not_ascii(hand_in, line_end):
    text = "# я\n# coding: koi8-r\n" + WORK.replace('"b"', 'chr(ord("я") - 1005)')
    saved = text.replace("\n", line_end).encode("koi8-r")
    assert passing(hand_in({"a.py": saved})) == {"a": True}


def test_a_file_that_cannot_be_read_is_explained_without_its_path(hand_in, monkeypatch):
    monkeypatch.setattr(reading, "MAX_SCRIPT_BYTES", 1_000_000)
    files = {"a.py": "#" * 1_000_001, "b.py": bytes(range(256)) * 9, "c.py": "# coding: ascii\né"}
    errors = [row["functions"]["get_code"]["error"] for row in checked(hand_in(files)).values()]
    assert errors == [
        "a.py: the file is over the limit of 1 MB",
        "b.py: the file is not plain text",
        "c.py: cannot read the file as 'ascii'",
    ]


def test_a_zip_with_a_password_is_refused_as_that(hand_in):
    data = bytearray(zipped({"a.py": WORK}))
    flags_in_directory = data.index(b"PK\x01\x02") + 8
    data[flags_in_directory] |= 1  # The entry is marked as encrypted.
    outcome = cli("check", "mastermind", hand_in({"all.zip": bytes(data)}) / "all.zip")
    assert outcome.status == 2 and "cannot unpack 'all.zip': it needs a password" in outcome.err


def test_each_student_has_their_own_modules(hand_in):
    uses = "from code import get_feedback, valid_code, player\ninput()"
    folder = hand_in(
        {
            "one/main.py": uses,
            "one/code.py": ("# é\ninput()\n" + WORK).encode("utf-16"),
            "two/main.py": uses,
            "two/code.py": "import main\n" + WORK.replace("    black =", "    1 / 0\n    black ="),
            "three/src/a.py": "from .pegs import B\nfrom pegs import B\n"
            + WORK.replace('"b"', "B"),
            "three/src/pegs.py": "B = open('b.txt').read()",
            "three/src/b.txt": "b",
            "three/venv/lib/b.py": "def get_feedback(): pass" * 99,
            "four/task1.py": VALID,
            "four/task2.ipynb": notebook(FEEDBACK, PLAYER),
            "four/old_task2.py": "def get_feedback(): return 1" + "\n" * 999,
            "five/essay.pdf": "",
        }
    )
    assert passing(folder) == {
        "one": True,
        "two": False,
        "three": True,
        "four": True,
        "five": False,
    }
    rows = checked(folder)
    assert rows["two"]["functions"]["get_feedback"]["error"].endswith("(code.py, line 5)")
    assert "task2.ipynb and old_task2.py" in rows["four"]["notes"][0]
    assert "no .py file" in rows["five"]["notes"][0]
    assert failures(folder) == {"four": 0, "one": 0, "three": 0, "two": 0, "five": 4}


def test_a_helper_beside_loose_files_is_no_student(hand_in):
    files = {
        "a.py": "import random\nfrom pegs import B\n" + WORK.replace('"b"', "B and random and B")
    }
    files |= {"pegs.py": "B = 'b'", "random.py": WORK, "hidden.py": "", "_mine.py": WORK}
    assert passing(hand_in(files)) == {"a": True, "random": True}


def test_a_zip_reaches_bench_and_loses_nobody(hand_in):
    path = (
        hand_in({"all.zip": zipped([("hw.py", WORK), ("hw.py", WORK), ("c.pdf", "")])}) / "all.zip"
    )
    assert list(failures(f"{path}:player").values()) == [0, 0]
    assert "'c.pdf'" in cli("check", "mastermind", path).err


def test_names_in_a_zip_keep_their_accents(hand_in):
    data = zipped({"Jos??.py": WORK}).replace(b"Jos??", "José".encode())
    assert passing(hand_in({"all.zip": data}) / "all.zip") == {"José": True}


def test_a_zip_cannot_write_outside_its_scratch_folder(hand_in, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    link = zipfile.ZipInfo("link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    outside = ["../../../up.py", "..\\..\\..\\back.py", f"{tmp_path}/absolute.py"]
    files = [("a.py", WORK), (link, str(tmp_path)), *((name, WORK) for name in outside)]
    for entries, status in (files, 0), ([*files, ("link/linked.py", WORK)], 2):
        outcome = cli("check", "mastermind", hand_in({"all.zip": zipped(entries)}) / "all.zip")
        assert outcome.status == status
        assert status or outcome.err.count("points outside") == 3
        assert sorted(tmp_path.rglob("*")) == [
            tmp_path / "class",
            tmp_path / "class/all.zip",
            scratch,
        ]


def test_limits(hand_in, monkeypatch):
    monkeypatch.setattr(archives, "MAX_ZIP_BYTES", 2_000_000)
    monkeypatch.setattr(archives, "MAX_ZIP_ENTRIES", 9)
    monkeypatch.setattr(own_work, "MAX_STUDENT_FILES", 2)
    bomb = zipped({"a.py": " " * 3_000_000})
    many = zipped({f"{n}.py": "" for n in range(10)})
    inner = zipped({"a.zip": bomb, "b.py": WORK, **{f"c/{n}.py": "" for n in range(3)}})
    folder = hand_in({"bomb.zip": bomb, "many.zip": many, "inner.zip": inner, "cut.zip": bomb[:99]})
    for name, cause in ("bomb", "limit of 2 MB"), ("many", "9 files"), ("cut", "cannot unpack"):
        outcome = cli("check", "mastermind", folder / f"{name}.zip")
        assert outcome.status == 2 and cause in outcome.err
    errors = [r["functions"]["valid_code"]["error"] for r in checked(folder / "inner.zip").values()]
    assert "2 MB" in errors[0] and errors[1] is None and "2 files" in errors[2]


def test_paths_of_one_name_are_told_apart(hand_in):
    folder = hand_in({"x/hw.py": WORK, "y/hw.py": WORK})
    names = checked(folder / "x", folder / "y" / "hw.py", folder / "x" / "hw.py")
    assert [Path(name).parent.name for name in names] == ["x", "y"]


def test_looking_for_state_in_one_function_leaves_the_others_their_tables(hand_in):
    wrong = (
        "def get_code(colors, length): return ''\nKEYS = []\ndef fill(): KEYS.append('b')\nfill()\n"
    )
    (row,) = checked(hand_in({"a.py": wrong + WORK.replace('"b"', "KEYS[0]")})).values()
    assert [verdict["status"] for verdict in row["functions"].values()] == ["fail", "pass", "pass"]


def test_what_is_taken_for_no_student_or_for_one_is_said(hand_in):
    files = {"a.py": "import tools.pegs\n" + WORK, "tools/pegs.py": "", "data/words.txt": ""}
    folder = hand_in(files | {"_b.py": WORK, "c.py.txt": WORK})
    assert passing(folder) == {"a": True}
    assert "code: '_b.py', 'c.py.txt', 'data'\n" in cli("check", "mastermind", folder).err
    lone = hand_in({"all.zip": zipped({"hw/a.py": VALID, "hw/b.py": FEEDBACK})}) / "all.zip"
    assert "'hw' as one student's work" in cli("check", "mastermind", lone).err


def test_hidden_has_every_name_of_the_reference(hand_in):
    source = "import hidden\nfrom unriddle.classroom import focdle\n"
    source += "assert sorted(n for n in dir(hidden) if n[0] != '_') == sorted(focdle.__all__)\n"
    assert checked(hand_in({"a.py": source + WORK}))["a"]["notes"] == []


def test_imports_at_the_end_of_a_file_are_made_and_replace_nothing(hand_in):
    source = """
        def passes_restrictions(guess, all_info):
            played = ["".join(map(operator.itemgetter(1), info)) for info in all_info]
            return [set_colors(guess, earlier) for earlier in played] == all_info
        from hidden import *
        if __name__ == "__main__":
            import operator
            del operator
    """
    (row,) = cli("check", "focdle", hand_in({"a.py": source}), "--json").json["results"]
    assert row["functions"]["passes_restrictions"]["status"] == "pass"
