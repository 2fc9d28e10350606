"""From a course site's export to marks: points, formats, feedback files and similar work."""

import csv
import io
import subprocess

import pytest
from classroom_support import FEEDBACK, rows_of, write_files
from junitparser import JUnitXml
from support import COMMAND, cli

from unriddle import UnriddleError, classroom

VALID = "def valid_code(c, n, g): return len(g) == n and set(g) <= set(c)\n"
PLAYER = "def player(game, moves): return next(game.candidates(moves))\n"
POINTS = ("--points", "get_feedback=2.5", "--points", "VALID_CODE=1.5")
LONG_WORK = """\
def get_feedback(code, guess):
    unmatched_code, unmatched_guess, keys = [], [], ""
    for index in range(len(code)):
        if code[index] == guess[index]:
            keys = keys + "b"
        else:
            unmatched_code.append(code[index])
            unmatched_guess.append(guess[index])
    while len(unmatched_guess) > 0:
        peg = unmatched_guess.pop(0)
        if unmatched_code.count(peg) >= 1:
            del unmatched_code[unmatched_code.index(peg)]
            keys = keys + "w"
    assert len(keys) <= len(code) and keys.count("b") + keys.count("w") == len(keys)
    return keys
"""


@pytest.fixture
def moodle(tmp_path):
    files = {
        "Zoë Müller_101_assignsubmission_file/hw.py": FEEDBACK + VALID + PLAYER,
        "Ann Lee_102_assignsubmission_file/hw.py": FEEDBACK,
        "Ann Lee_102_assignsubmission_onlinetext/onlinetext.html": "Sorry",
        "Bo Wu_103_assignsubmission_file/essay.pdf": "",
    }
    return write_files(tmp_path / "class", files)


def test_rows_have_the_sites_ids_and_their_points(moodle):
    rows = rows_of("mastermind", moodle, *POINTS)
    assert {name: (row["id"], row["score"], row["out_of"]) for name, row in rows.items()} == {
        "Ann Lee": ("102", 2.5, 5),
        "Bo Wu": ("103", 0, 5),
        "Zoë Müller": ("101", 4, 5),
    }
    assert rows_of("mastermind", moodle, "--points", "get_feedback=2.5", "valid_code=1.5") == rows
    reports = classroom.mark("mastermind", moodle, points={"get_feedback": 2.5, "valid_code": 1.5})
    assert [report.as_dict() for report in reports] == list(rows.values())
    assert cli("check", "mastermind", moodle, *POINTS).out.splitlines()[1].endswith("2.5/5")


def test_marks_and_rankings_join(moodle, tmp_path):
    loose = write_files(tmp_path, {"dee.py": PLAYER}) / "dee.py"
    flags = ("--length", 2, "--player", moodle, "--player", loose, "--json")
    ranked = cli("bench", "mastermind", *flags).json["results"][:-1]
    marked = rows_of("mastermind", moodle, loose).values()
    assert {(row["name"], row["id"]) for row in ranked} == {
        (row["name"], row["id"]) for row in marked
    }
    assert [row["rank"] for row in ranked] == [1, 1, None, None]


def test_a_gradebook_among_the_work_comes_back_filled(moodle):
    worksheet = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n"
    rows = ["Participant 103,Bo Wu,{},5.00,-", "Participant 101,Zoë Müller,{},5.00,-"]
    rows += ["Participant 102,Ann Lee,{},5.00,-", "Participant 104,Cy Day,,5.00,-", ""]
    (moodle / "grades.csv").write_text(worksheet + "\n".join(rows).format("", "", ""), "utf-8")
    outcome = cli("check", "mastermind", moodle, *POINTS, "--gradebook", moodle / "grades.csv")
    assert outcome.out == worksheet + "\n".join(rows).format(0, 4, 2.5)
    assert "grades.csv" not in outcome.err


def test_a_saved_csv_opens_in_excel_with_its_accents(moodle):
    done = subprocess.run(
        [*COMMAND, "check", "mastermind", moodle, "--format", "csv"], capture_output=True
    )
    assert done.stdout.startswith(b"\xef\xbb\xbfname,")
    *_, last = csv.DictReader(io.StringIO(done.stdout.decode("utf-8-sig")))
    assert (last["name"], last["id"], last["score"], last["max_score"]) == (
        "Zoë Müller",
        "101",
        "2",
        "3",
    )


def test_junit_and_gradescope(moodle):
    suites = JUnitXml.fromstring(cli("check", "mastermind", moodle, "--format", "junit").out)
    assert [(suite.name, suite.failures) for suite in suites] == [
        ("Ann Lee", 2),
        ("Bo Wu", 3),
        ("Zoë Müller", 1),
    ]
    one = next(moodle.glob("Zo*/hw.py"))
    results = cli("check", "mastermind", one, *POINTS, "--format", "gradescope").json
    assert [(test["score"], test["max_score"]) for test in results["tests"]] == [
        (0, 1),
        (1.5, 1.5),
        (2.5, 2.5),
    ]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--points", "swap=1"), "name get_code, valid_code or get_feedback"),
        (("--points", "get_code"), "FUNCTION=N"),
        (("--points", "get_code=-1"), "from 0"),
        (("--points", "get_code=nan"), "from 0"),
        (("--points", "get_code=1", "--points", "get_code=2"), "twice"),
        (("--format", "gradescope"), "one student, but there are 3"),
        (("--format", "junit", "--json"), "either"),
        (("--column", "A"), "needs a --gradebook"),
        (("--gradebook", "missing.csv"), "missing.csv"),
        (("--build", "make"), "--build needs --run"),
        (("--run", "no-such-program x"), "no program 'no-such-program'"),
    ],
)
def test_bad_flags_are_refused(moodle, flags, cause):
    outcome = cli("check", "mastermind", moodle, *flags)
    assert (outcome.status, outcome.out) == (2, "") and cause in outcome.err


def test_python_callers_are_told_of_their_own_keywords(moodle):
    with pytest.raises(UnriddleError, match="the option build needs the option run"):
        classroom.mark("mastermind", moodle, build="make")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_only_untouched_feedback_is_replaced(tmp_path, encoding):
    work = write_files(tmp_path, {"José.py": ""})
    file, spare = tmp_path / "José.txt", tmp_path / "José~2.txt"
    cli("check", "mastermind", work, "-o", tmp_path)
    earlier = file.read_text("utf-8")
    file.write_text(earlier, encoding, newline="\r\n")
    write_files(tmp_path, {"José.py": FEEDBACK})
    cli("check", "mastermind", work, "-o", tmp_path)
    assert file.read_text("utf-8").startswith("José: 1 of 3") and not spare.exists()

    annotated = earlier.replace("\n", "\nSee me after class.\n", 1)
    for own in "My notes", "José: 0 of 3 functions passed\n", annotated, earlier + "Well done!":
        file.write_text(own, encoding)
        outcome = cli("check", "mastermind", work, "-o", tmp_path)
        assert outcome.status == 0 and "kept 'José.txt'" in outcome.err
        assert file.read_text(encoding) == own
        assert spare.read_text("utf-8").startswith("José: 1 of 3")


def test_similar_work_is_pointed_out_to_the_teacher_alone(tmp_path):
    disguised = "# All my own work\n" + LONG_WORK.replace("unmatched", "rest").replace(
        "keys", "out"
    )
    folder = write_files(
        tmp_path / "class", {"ann.py": LONG_WORK, "bob.py": disguised, "cy.py": FEEDBACK}
    )
    rows = rows_of(
        "mastermind", folder, "-o", tmp_path / "out", "--similar", tmp_path / "alike.html"
    )
    assert {name: (row["similar"], row["score"]) for name, row in rows.items()} == {
        "ann": (["bob"], 1),
        "bob": (["ann"], 1),
        "cy": ([], 1),
    }
    assert "bob" not in (tmp_path / "out" / "ann.txt").read_text()
    assert "rest_code" in (tmp_path / "alike.html").read_text("utf-8")
    lines = cli("check", "mastermind", folder).out.splitlines()
    assert any("unmatched_code" in line and "rest_code" in line for line in lines)


def test_untouched_starters_and_partners_are_not_similar(tmp_path):
    classroom.starter("wordmath", tmp_path / "starter")
    stubs = (tmp_path / "starter/handout/wordmath.py").read_text()
    rows = rows_of("wordmath", write_files(tmp_path / "class", {"a.py": stubs, "b.py": stubs}))
    assert [row["similar"] for row in rows.values()] == [[], []]
    metadata = "submission_1:\n  :submitters:\n"
    metadata += "  - :name: Ann\n    :sid: '1'\n  - :name: Bo\n    :sid: '2'\n"
    files = {"submission_1/hw.py": LONG_WORK, "submission_metadata.yml": metadata}
    rows = rows_of("mastermind", write_files(tmp_path / "pair", files))
    assert {name: row["similar"] for name, row in rows.items()} == {"Ann": [], "Bo": []}
