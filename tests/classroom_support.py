"""What the tests of marking share."""

import shutil
import tomllib
from pathlib import Path
from textwrap import dedent

import pytest
from support import cli

SAMPLES = Path(__file__).parent / "classroom" / "exercises" / "samples"
FEEDBACK = """\
def get_feedback(code, guess):
    black = sum(a == b for a, b in zip(code, guess))
    return ("b" * black).ljust(sum(min(code.count(c), guess.count(c)) for c in set(code)), "w")
"""

needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="needs a Java compiler")


def write_files(folder, files):
    """Write the texts under the folder, by their relative names, and return the folder."""
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(dedent(text), "utf-8")
    return folder


def rows_of(*arguments):
    """Run `unriddle check`, and return its rows by the students' names."""
    outcome = cli("check", *arguments, "--json")
    assert outcome.status < 2, outcome.err
    return {row["name"]: row for row in outcome.json["results"]}


def statuses(row):
    return {name: verdict["status"] for name, verdict in row["functions"].items()}


def samples(exercise, kind):
    """The "right" or "wrong" submissions for an exercise that were written without its marker."""
    return tomllib.loads((SAMPLES / f"{exercise}.toml").read_text("utf-8"))[kind]
