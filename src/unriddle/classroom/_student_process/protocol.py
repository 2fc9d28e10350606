"""The data that passes between the teacher's command (`client`) and a student's process (`runner`).

They exchange pickles over the process's standard input and output. The first message is a `Setup`,
which is answered with None. Each later one is a tuple of the name of a `Runner` method and its
arguments, which is answered with what that method returns.

A process that dies cannot answer, so it also keeps two files for the client to read afterwards.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from unriddle.classroom._submissions.model import Submission

if TYPE_CHECKING:
    from unriddle.model import Game

# The names under which a student's solver is looked for, in order. The last two are those of the
# FoCdle exercise.
FOCDLE_PLAYER_NAMES = ("create_better_guess", "create_guess")
PLAYER_NAMES = ("player", *FOCDLE_PLAYER_NAMES)

# In the trace file, this starts each line that says what is about to run.
STEP_MARKER = "@"


class GameRecipe(NamedTuple):
    """What is needed to build a game again in another process."""

    # A built-in game's name, or FILE.py:NAME.
    address: str
    options: Mapping[str, int | str]


class Setup(NamedTuple):
    """All that a student's process is told as it starts."""

    submission: Submission
    # The processor time for each top-level statement, and for each call of a checked function.
    seconds: float
    # The limit on the memory of the whole process.
    megabytes: int
    # The top-level statements that ended an earlier process, which must not run again. Each is
    # known by a label such as " (hw.py, line 3)".
    skip: list[str]
    # The game to play, or None if functions are to be checked.
    game: "Game | GameRecipe | None"
    # This file gets a line before each statement or call, and a traceback if the process crashes.
    trace_file: Path
    # This file stays empty unless the process ends itself for taking too long. Then it gets the
    # traceback.
    timeout_file: Path


class Unavailable(NamedTuple):
    """Why one of the functions to be checked cannot be called."""

    status: Literal["missing", "error"]
    # An error message or a hint. It may be empty.
    message: str
