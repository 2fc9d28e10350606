"""This checkout beside another release, on a job or two from each of the other benchmarks.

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

PROVE = "--strategy optimal --threads 1"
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
    lists = published_lists()
    files = {"GREEK": [greek], "LISTS": lists and ["--answers", lists[0], "--guesses", lists[1]]}
    for command in COMMANDS:
        if lists or "LISTS" not in command:
            words = [part for word in command.split() for part in files.get(word, [word])]
            yield f"`{command}`", ["-m", "unriddle", *words]
    yield from ((name, ["-c", program]) for name, program in PROGRAMS.items())


def row(name, arguments, other, seconds):
    theirs, ours = [], []
    while len(ours) < 5 or sum(ours) < seconds:
        theirs.append(run(other, *arguments).cpu)
        ours.append(run(sys.executable, *arguments).cpu)
    return name, f"{min(theirs):.3f}", f"{min(ours):.3f}", f"{min(ours) / min(theirs):.2f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python")
    parser.add_argument("--only", default="", help="the jobs with this in their names")
    parser.add_argument("--seconds", type=float, default=5, help="the least time for each side")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        greek = Path(folder, "greek.txt")
        greek.write_text("\n".join(GREEK.split()))
        rows = (
            row(*job, given.python, given.seconds) for job in jobs(greek) if given.only in job[0]
        )
        table(("Job", "Its CPU seconds", "Ours", "Ratio"), rows)
