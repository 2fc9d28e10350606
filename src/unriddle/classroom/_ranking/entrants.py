"""Finds the players to rank. A player is a student's function or program that makes the guesses."""

import re
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from unriddle.classroom._programs.program import Commands
from unriddle.classroom._sandbox.access import words_in
from unriddle.classroom._student_process.protocol import PLAYER_NAMES
from unriddle.classroom._submissions.finding import FoundSubmission, SubmissionFinder, unique_names
from unriddle.classroom._submissions.model import Cell, Source, Submission
from unriddle.model import Game
from unriddle.util.errors import BadFile, TooLarge, quoted
from unriddle.util.limits import MAX_COPIED_FILES, MAX_STUDENT_BYTES

_BASELINE_CODE = """\
import hidden
def create_guess(all_info, difficulty):
    return hidden.create_guess(all_info, difficulty)
"""


class Player(NamedTuple):
    """One entrant in a ranking, whose code has not been run yet."""

    # Its name in the table. The student's own is that of the submission.
    name: str
    submission: Submission
    # The name of the function that plays, or None to look for the usual names.
    function: str | None


def find_players(finder: SubmissionFinder, arguments: Iterable[str]) -> list[Player]:
    """Return the players at each PATH or PATH:FUNCTION.

    If no FUNCTION is given, it is looked for under PLAYER_NAMES, such as "player". A PATH may be
    one file, or a folder or zip with a whole class.
    """
    # One submission may be entered several times, but only with different functions.
    entries: dict[tuple[Path, str | None], FoundSubmission] = {}
    for argument in arguments:
        path, function = split_argument(argument)
        for found in finder.find(path, [function] if function else PLAYER_NAMES):
            entries[found.path, function] = found
    if not entries:
        raise BadFile("there is no player to rank, only the game's own files")

    # A player is named as briefly as tells it from the others: hw.py, or else monday/hw.py.
    possible_names = []
    for (_, function), found in entries.items():
        suffix = f":{function}" if function else ""
        possible_names.append([name + suffix for name in found.longer_names])
    # The students are named as `unriddle check` names them, so that the two tables can be joined.
    students = {
        path: (found.submission.name, *found.longer_names) for (path, _), found in entries.items()
    }
    student_names = dict(zip(students, unique_names(list(students.values())), strict=True))
    return [
        Player(name, found.submission._replace(name=student_names[path]), function)
        for name, ((path, function), found) in zip(
            unique_names(possible_names), entries.items(), strict=True
        )
    ]


def lone_program(commands: Commands) -> Player:
    """Return the player that is just a command, with a copy of what it names in the current folder.

    For `java Solver`, that is Solver.class and Solver$Inner.class. A folder is copied whole.
    """
    paths: list[Path] = []
    for word in words_in(commands.all):
        named = Path(word)
        if named.is_absolute() or ".." in named.parts or not word:
            continue
        if named.is_dir():
            paths += islice(named.rglob("*"), MAX_COPIED_FILES + 1)
        elif named.parent.is_dir():
            variant = re.compile(rf"{re.escape(named.name)}((\$.*)?\.class)?")
            paths += (path for path in named.parent.iterdir() if variant.fullmatch(path.name))
    files = {path.as_posix(): path.absolute() for path in paths if path.is_file()}
    size = sum(path.stat().st_size for path in files.values())
    if len(paths) > MAX_COPIED_FILES or size > MAX_STUDENT_BYTES:
        raise TooLarge(
            f"{quoted(commands.run, 200)} names over {MAX_COPIED_FILES:,} files or "
            f"{MAX_STUDENT_BYTES // 10**6} MB, which is too much to copy; name fewer, or give a "
            "large file by its full path"
        )
    return Player(commands.run, Submission(commands.run, (), {}, files=tuple(files.items())), None)


def baseline_player(game: Game) -> Player | None:
    """Return the FoCdle exercise's own simple player, or None for a game that it cannot play.

    It knows only the built-in FoCdle, and would break the rules of any mode but the normal one.
    """
    # A game's `address` is its name only if it is built in. A user's own has FILE.py:NAME.
    if game.name != "focdle" or game.address != game.name or game.mode != "normal":
        return None
    # It is made to look like a student's file, so that it is played as theirs are.
    source = Source(Path(__file__), "baseline.py", (Cell("baseline.py", "", _BASELINE_CODE),))
    return Player("baseline", Submission("baseline", (source,), {}), "create_guess")


def split_argument(argument: str) -> tuple[str, str | None]:
    """Return the path in PATH or PATH:FUNCTION, and the function's name if there is one."""
    path, _, function = argument.rpartition(":")
    # A path may have a colon of its own, as after a drive letter.
    if path and function.isidentifier():
        return path, function
    return argument, None
