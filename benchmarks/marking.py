"""Times `unriddle check` on a made-up class, and counts its right verdicts on sample submissions.

python benchmarks/marking.py speed PYTHON [--repeats N]
python benchmarks/marking.py verdicts

PYTHON has another release installed, which is timed on the same 200 FoCdle submissions.
"""

import argparse
import json
import random
import subprocess
import tempfile
import tomllib
import zipfile
from pathlib import Path

from harness import UNRIDDLE, in_turns, table

TESTS = Path(__file__).parents[1] / "tests" / "classroom"
# Right and wrong versions of each function. A wrong one has a "says" key, for its feedback.
FUNCTIONS_FILE = TESTS / "marking" / "submissions.toml"
# Whole submissions, which were written without sight of the marker.
SAMPLES = TESTS / "exercises" / "samples"
STUDENTS = 200
CHANCE_OF_WRONG_FUNCTION = 1 / 3
# Students' files often play a game and prompt for input as they load.
TOP_LEVEL_CODE = (
    "\nfrom hidden import solve_FoCdle\nprint(solve_FoCdle(create_secret(10)))\ninput()\n"
)
ENDLESS_FUNCTION = "\ndef create_secret(difficulty=10):\n    while True:\n        pass\n"


def mixed_class(endless_loops):
    """Yield the files of a class that has a folder for each student, and a file for each function.

    The first `endless_loops` students have a `create_secret` that never returns.
    """
    rng = random.Random(1)
    samples_by_function = tomllib.loads(FUNCTIONS_FILE.read_text())["focdle"]
    for student in range(STUDENTS):
        for function, samples in samples_by_function.items():
            is_wrong = rng.random() < CHANCE_OF_WRONG_FUNCTION
            choices = [sample for sample in samples if ("says" in sample) == is_wrong]
            code = rng.choice(choices)["code"]
            if function == "create_secret":
                code += ENDLESS_FUNCTION if student < endless_loops else TOP_LEVEL_CODE
            yield f"student{student}/{function}.py", code


def right_class():
    """Yield the files of a class in which everyone has handed in one right file."""
    right = tomllib.loads((SAMPLES / "focdle.toml").read_text("utf-8"))["right"]
    for student in range(STUDENTS):
        yield f"student{student}.py", right[student % len(right)]["code"]


def write_zip(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, code in files:
            archive.writestr(name, code)


def speed_rows(zip_path, other_python, repeats):
    """Yield a row for each kind of class, with the other release's wall seconds and ours."""
    classes = [
        ("All right", right_class(), 0),
        ("A third of the functions wrong", mixed_class(0), 1),
        ("The same, with 10 endless loops", mixed_class(10), 1),
    ]
    for name, files, status in classes:
        write_zip(zip_path, files)
        arguments = ("check", "focdle", zip_path, "--json")
        commands = [(other_python, "-m", "unriddle", *arguments), (*UNRIDDLE, *arguments)]
        theirs, ours = in_turns(commands, repeats, status)
        yield name, f"{theirs.wall:.1f}", f"{ours.wall:.1f}", f"{ours.wall / theirs.wall:.2f}"


def verdict_rows(zip_path):
    """Yield a row for each exercise, with how many of its samples get the verdict they should."""
    for file in sorted(SAMPLES.glob("*.toml")):
        counts = []
        for kind, samples in tomllib.loads(file.read_text("utf-8")).items():
            write_zip(zip_path, ((f"{n}.py", each["code"]) for n, each in enumerate(samples)))
            command = [*UNRIDDLE, "check", file.stem, zip_path, "--json"]
            rows = json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)["results"]
            as_they_should = sum(
                (row["score"] == row["out_of"]) == (kind == "right") for row in rows
            )
            counts.append(f"{as_they_should} of {len(rows)}")
        yield f"`{file.stem}`", *counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    jobs = parser.add_subparsers(dest="job", required=True)
    speed = jobs.add_parser("speed")
    speed.add_argument("python")
    speed.add_argument("--repeats", type=int, default=3)
    jobs.add_parser("verdicts")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "class.zip")
        if options.job == "speed":
            header = (f"{STUDENTS} students", "Its wall seconds", "Ours", "Ratio")
            table(header, speed_rows(path, options.python, options.repeats))
        else:
            header = ("Exercise", "Right ones that pass", "Wrong ones that fail")
            table(header, verdict_rows(path))
