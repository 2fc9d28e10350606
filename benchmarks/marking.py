"""Times `unriddle check` on a made-up class of 200 students, for the FoCdle exercise.

Marking starts a Python process for each student. So the time is shown beside that of merely
starting Python 200 times, which makes the ratio comparable between machines.
"""

import json
import random
import sys
import tempfile
import tomllib
import zipfile
from collections import Counter
from pathlib import Path

from harness import UNRIDDLE, run, table

# Right and wrong versions of each function. A wrong one has a "says" key, for its feedback.
SAMPLES_FILE = Path(__file__).parents[1] / "tests" / "classroom" / "marking" / "submissions.toml"
STUDENTS = 200
CHANCE_OF_WRONG_FUNCTION = 1 / 3
# Students' files often play a game and prompt for input as they load.
TOP_LEVEL_CODE = (
    "\nfrom hidden import solve_FoCdle\nprint(solve_FoCdle(create_secret(10)))\ninput()\n"
)
ENDLESS_FUNCTION = "\ndef create_secret(difficulty=10):\n    while True:\n        pass\n"


def write_class(zip_path, endless_loops):
    """Write a zip with a folder for each student, and a file in it for each of the four functions.

    The first `endless_loops` students have a `create_secret` that never returns.
    """
    rng = random.Random(1)
    samples_by_function = tomllib.loads(SAMPLES_FILE.read_text())["focdle"]
    with zipfile.ZipFile(zip_path, "w") as archive:
        for student in range(STUDENTS):
            for function, samples in samples_by_function.items():
                is_wrong = rng.random() < CHANCE_OF_WRONG_FUNCTION
                choices = [sample for sample in samples if ("says" in sample) == is_wrong]
                code = rng.choice(choices)["code"]
                if function == "create_secret":
                    code += ENDLESS_FUNCTION if student < endless_loops else TOP_LEVEL_CODE
                archive.writestr(f"student{student}/{function}.py", code)


def count_verdicts(json_output):
    """Return how many functions got each status, as text such as "500 pass, 300 fail"."""
    counts = Counter(
        verdict["status"]
        for student in json.loads(json_output)["results"]
        for verdict in student["functions"].values()
    )
    return ", ".join(f"{count} {status}" for status, count in counts.most_common())


def measure(zip_path):
    """Yield the rows of the table: the baseline, then marking without and with endless loops."""
    start_python = "subprocess.run([sys.executable, '-c', ''])"
    baseline_script = f"import subprocess, sys\nfor _ in range({STUDENTS}): {start_python}"
    baseline = run(sys.executable, "-c", baseline_script)
    yield f"Starting Python {STUDENTS} times, in turn", "", f"{baseline.wall:.1f}", "1.0"
    for endless_loops in 0, 10:
        write_class(zip_path, endless_loops)
        # The command ends with status 1 because some functions fail.
        marking = run(*UNRIDDLE, "check", "focdle", zip_path, "--json", status=1)
        yield (
            f"`check`, with {endless_loops} endless loops",
            count_verdicts(marking.output),
            f"{marking.wall:.1f}",
            f"{marking.wall / baseline.wall:.1f}",
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        header = (f"{STUDENTS} students", "Functions", "Seconds", "Ratio")
        table(header, measure(Path(folder, "class.zip")))
