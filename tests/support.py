"""Helpers that several test modules use."""

import contextlib
import io
import json
import sys
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from unittest import mock

import unriddle
from unriddle.cli.main import run

SAMPLES = Path(__file__).parent / "samples"
COMMAND = (sys.executable, "-m", "unriddle")

# A user's own game: tunes of three notes that never stay on one note.
TOY = unriddle.define_game(
    "toy",
    symbols="do,re,mi,fa",
    secrets=[" ".join(t) for t in product(("do", "re", "mi", "fa"), repeat=3) if len(set(t)) > 1],
    max_guesses=6,
)


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def cli(*arguments, typed=""):
    """Runs one command line in this process, with `typed` as its standard input."""
    out, err = io.StringIO(), io.StringIO()
    with (
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
        mock.patch("sys.stdin", io.StringIO(typed)),
    ):
        status = run([str(argument) for argument in arguments])
    return Outcome(status, out.getvalue(), err.getvalue())
