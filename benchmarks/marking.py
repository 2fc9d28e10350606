"""Checking a class of FoCdle submissions, beside starting Python once for each of them."""

import json
import random
import sys
import tempfile
import tomllib
import zipfile
from collections import Counter
from pathlib import Path

from harness import UNRIDDLE, run, table

WRITTEN = Path(__file__).parents[1] / "tests" / "classroom" / "submissions.toml"
STUDENTS = 200
MARGIN = "\nfrom hidden import solve_FoCdle\nprint(solve_FoCdle(create_secret(10)))\ninput()\n"
ENDLESS = "\ndef create_secret(difficulty=10):\n    while True:\n        pass\n"


def write_class(path, endless):
    """Each student has all four functions, and each function is wrong with a chance of a third."""
    draw, functions = random.Random(1), tomllib.loads(WRITTEN.read_text())["focdle"]
    with zipfile.ZipFile(path, "w") as archive:
        for student in range(STUDENTS):
            for name, entries in functions.items():
                wrong = draw.random() < 1 / 3
                code = draw.choice([each for each in entries if ("says" in each) == wrong])["code"]
                if name == "create_secret":
                    code += ENDLESS if student < endless else MARGIN
                archive.writestr(f"student{student}/{name}.py", code)


def rows(path):
    start = "subprocess.run([sys.executable, '-c', ''])"
    bare = run(sys.executable, "-c", f"import subprocess, sys\nfor _ in range({STUDENTS}): {start}")
    yield "Starting Python 200 times, in turn", "", f"{bare.wall:.1f}", "1.0"
    for endless in 0, 10:
        write_class(path, endless)
        ours = run(*UNRIDDLE, "check", "focdle", path, "--json", status=1)
        results = json.loads(ours.output)["results"]
        counts = Counter(each["status"] for row in results for each in row["functions"].values())
        verdicts = ", ".join(f"{count} {status}" for status, count in counts.most_common())
        name = f"`check`, with {endless} endless loops"
        yield name, verdicts, f"{ours.wall:.1f}", f"{ours.wall / bare.wall:.1f}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        table(("200 students", "Functions", "Seconds", "Ratio"), rows(Path(folder, "class.zip")))
