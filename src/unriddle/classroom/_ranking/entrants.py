"""Finds the players to rank. A player is a student's function that makes the guesses in a game."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from unriddle.classroom._student_process.protocol import PLAYER_NAMES
from unriddle.classroom._submissions.finding import FoundSubmission, open_finder, unique_names
from unriddle.classroom._submissions.model import Cell, Source, Submission
from unriddle.model import Game

_BASELINE_CODE = "from unriddle.classroom.focdle import create_guess"


class Player(NamedTuple):
    """One entrant in a ranking, whose code has not been run yet."""

    # Its name in the table.
    name: str
    submission: Submission
    # The name of the function that plays, or None to look for the usual names.
    function: str | None


@contextmanager
def find_players(arguments: Iterable[str]) -> Iterator[tuple[list[Player], list[str]]]:
    """Yield the players at each PATH or PATH:FUNCTION, and any notices for the teacher.

    Files that were unpacked from zips last until the `with` block ends.

    If no FUNCTION is given, it is looked for under PLAYER_NAMES, such as "player". A PATH may be
    one file, or a folder or zip with a whole class.
    """
    with open_finder() as finder:
        # One submission may be entered several times, but only with different functions.
        entries: dict[tuple[Path, str | None], FoundSubmission] = {}
        for argument in arguments:
            path, function = _split_argument(argument)
            for found in finder.find(path, [function] if function else PLAYER_NAMES):
                entries[found.path, function] = found

        # A player is named as briefly as tells it from the others: hw.py, or else monday/hw.py.
        possible_names = []
        for (_, function), found in entries.items():
            suffix = f":{function}" if function else ""
            possible_names.append([name + suffix for name in found.longer_names])
        names = unique_names(possible_names)
        players = [
            Player(name, found.submission, function)
            for name, ((_, function), found) in zip(names, entries.items(), strict=True)
        ]
        notes = [f"{player.name}: {note}" for player in players for note in player.submission.notes]
        yield players, finder.notices + notes


def baseline_player(game: Game) -> Player | None:
    """Return the FoCdle exercise's own simple player, or None for a game that it cannot play.

    It knows only the built-in FoCdle, and would break the rules of any mode but the normal one.
    """
    # A game's `address` is its name only if it is built in. A user's own has FILE.py:NAME.
    if game.name != "focdle" or game.address != game.name or game.mode != "normal":
        return None
    # It is made to look like a student's one-line file, so that it is played as theirs are.
    source = Source(Path(__file__), "baseline.py", (Cell("baseline", "", _BASELINE_CODE),))
    return Player("baseline", Submission("baseline", (source,), {}), "create_guess")


def _split_argument(argument: str) -> tuple[str, str | None]:
    """Return the path in PATH or PATH:FUNCTION, and the function's name if there is one."""
    path, _, function = argument.rpartition(":")
    # A path may have a colon of its own, as after a drive letter.
    if path and function.isidentifier():
        return path, function
    return argument, None
