"""Helpers that several test modules use."""

import contextlib
import io
import json
import re
import sys
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from unittest import mock

import unriddle
from unriddle.cli.main import run
from unriddle.games.registry import GAME_TYPES

SAMPLES = Path(__file__).parent / "samples"
COMMAND = (sys.executable, "-m", "unriddle")
# The games with rules of their own. tests/games/test_presets.py holds each of the others to one.
BASE_GAMES = [name for name, kind in GAME_TYPES.items() if not kind.base]
# What Python and nanobind write when something has gone wrong.
CRASH = re.compile(r"Traceback|Exception ignored|nanobind|Warning: ")
# What a command may write to standard error: a message, its indented rest, or progress.
_EXPECTED = re.compile(r"(Note|Error): |  |Best (total|weighted mean) |Checked \d")

# A user's own game: tunes of three notes that never stay on one note.
TOY = unriddle.define_game(
    "toy",
    symbols="do,re,mi,fa",
    secrets=[" ".join(t) for t in product(("do", "re", "mi", "fa"), repeat=3) if len(set(t)) > 1],
    max_guesses=6,
)


def playable(name, **options):
    """Return a built-in game with any setting that a host would draw, such as Mathler's target."""
    return unriddle.game(name, **options).for_puzzle(0)


@dataclass
class Outcome:
    """A command's exit status, standard output and standard error."""

    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def unexpected(err, also=()):
    """Return the lines of standard error that no command should write.

    Lines that start with one of `also` are allowed.
    """
    lines = (line for line in err.splitlines() if line and not line.startswith(also))
    return [line for line in lines if not _EXPECTED.match(line)]


def cli(*arguments, typed="", also=()):
    """Run one command line in this process, with `typed` as its standard input.

    Its standard error may hold only messages, progress, and lines that start with one of `also`.
    """
    out, err = io.StringIO(), io.StringIO()
    with (
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
        mock.patch("sys.stdin", io.StringIO(typed)),
    ):
        status = run([str(argument) for argument in arguments])
    assert not unexpected(err.getvalue(), also), err.getvalue()
    return Outcome(status, out.getvalue(), err.getvalue())
