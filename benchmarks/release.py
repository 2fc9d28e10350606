"""Time this checkout beside another release, on a job or two from each other benchmark.

python benchmarks/release.py PYTHON [--only TEXT]

PYTHON has the other release installed. The two take turns, and each keeps its least CPU time,
since other work on the machine only ever adds to it. Only public names are used.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from alphametics import GREEK, PUBLISHED
from harness import published_lists, run, table

MIN_RUNS = 5
PROVE = "--strategy optimal --threads 1"
# Arguments for `unriddle`. LISTS stands for the options that give Wordle's published lists, and
# GREEK for a file with the names of the Greek letters.
COMMANDS = (
    *("solve wordle crane:--Y-G", "solve wordle", "solve nerdle", "solve focdle"),
    *("solve mastermind", "solve bulls-and-cows", "solve bagels"),
    *("review wordle crane moist split", "review wordle adieu story chirp berry"),
    "bench mastermind --length 5 --colors 8 --strategy most-parts --threads 1",
    f"tree mastermind {PROVE}",
    f"tree mastermind --colors 7 {PROVE}",
    f"tree mastermind --length 5 --colors 5 {PROVE}",
    f"tree bulls-and-cows --repeats none {PROVE}",
    f"tree wordle LISTS --first salet {PROVE}",
    f"tree wordle LISTS --first adieu {PROVE}",
    f"tree wordle LISTS --first salet --mode hard {PROVE}",
    "bench focdle --sample 100 --threads 1",
    "bench focdle --sample 100 --mode strict --threads 1",
    "bench mastermind --length 8 --colors 9 --sample 20 --threads 1",
    "bench mastermind --length 16 --colors 9 --sample 5 --threads 1",
    "bench bulls-and-cows --sample 20 --threads 1",
    "alphametic compose GREEK --addends 2",
    "alphametic compose GREEK --addends 5",
)
# Python programs, by their names in the table.
PROGRAMS = {
    "The published alphametics, 20 times": f"""
import json, pathlib
from unriddle.alphametics import solve
for case in json.loads(pathlib.Path({str(PUBLISHED)!r}).read_bytes())["puzzles"] * 20:
    list(solve(case["puzzle"], **case["rules"]))
""",
    "300 hints from the page's routes": """
import warnings
warnings.simplefilter("ignore")
from fastapi.testclient import TestClient
from unriddle.web.app import create_app
with TestClient(create_app(), "http://localhost") as client:
    for seed in range(300):
        game = {"setup": {"game": "wordle"}, "host": f"seed-{seed}", "guesses": ["fuzzy", "amino"]}
        client.post("/api/v1/play/hint", json=game | {"step": 2}).raise_for_status()
""",
}


def jobs(greek):
    """Yield the name of each job, and the arguments with which a Python runs it."""
    placeholders = {"GREEK": [greek]}
    lists = published_lists()
    if lists:
        placeholders["LISTS"] = ["--answers", lists[0], "--guesses", lists[1]]
    for command in COMMANDS:
        if "LISTS" in command and not lists:
            continue
        arguments = ["-m", "unriddle"]
        for word in command.split():
            arguments += placeholders.get(word, [word])
        yield f"`{command}`", arguments
    for name, program in PROGRAMS.items():
        yield name, ["-c", program]


def row(name, arguments, other_python, seconds):
    """Return a job's row, after running both sides in turn until ours has used `seconds`."""
    theirs, ours = [], []
    while len(ours) < MIN_RUNS or sum(ours) < seconds:
        theirs.append(run(other_python, *arguments).cpu)
        ours.append(run(sys.executable, *arguments).cpu)
    return name, f"{min(theirs):.3f}", f"{min(ours):.3f}", f"{min(ours) / min(theirs):.2f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python")
    parser.add_argument("--only", default="", help="the jobs with this in their names")
    parser.add_argument("--seconds", type=float, default=5, help="the least time for each side")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        greek = Path(folder, "greek.txt")
        greek.write_text("\n".join(GREEK.split()))
        rows = (
            row(name, arguments, options.python, options.seconds)
            for name, arguments in jobs(greek)
            if options.only in name
        )
        table(("Job", "Its CPU seconds", "Ours", "Ratio"), rows)
