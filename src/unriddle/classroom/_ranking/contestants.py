"""Asks a student's solver for guesses, whether it is a Python function or a program of its own."""

import time
from itertools import islice
from typing import NamedTuple, Protocol

from unriddle.classroom._programs.lines import LineProgram, question_line
from unriddle.classroom._programs.program import Program
from unriddle.classroom._student_process.client import StudentProcess
from unriddle.classroom._student_process.limits import Limits, ProcessDied
from unriddle.model import Game, Move
from unriddle.util.errors import quoted
from unriddle.util.limits import MAX_LISTED

# The reasons for losing that a student's process may give. Anything else is taken as a crash.
_ANSWER_KINDS = (
    *("guess", "found", "wrong claim", "illegal guess"),
    *("not own work", "out of memory", "exited"),
)
_MAX_GUESS_LENGTH = 300


class NotLoaded(Exception):
    """A solver cannot be found or built, so it can play no game."""


class Answer(NamedTuple):
    """A solver's reply to the moves so far."""

    # "guess", or "found" for a guess that is claimed to be the secret, or else a reason for losing.
    kind: str
    # The guess, or the detail of the loss.
    text: str
    # The time that counts against the game.
    seconds: float


class Contestant(Protocol):
    """A solver in a process of its own."""

    limits: Limits
    # The name of the Python function that plays, once it has been found.
    function: str

    @property
    def alive(self) -> bool:
        """Whether it is ready for a game without being started."""

    def start(self) -> None:
        """Start it anew, with no memory of any game. Raise NotLoaded if that fails."""

    def guess(self, seed: int, moves: tuple[Move, ...], seconds: float) -> Answer:
        """Return its answer to these moves. Raise ProcessDied if none comes within `seconds`."""

    def close(self) -> None:
        """End its process."""


class PythonContestant:
    """A `Contestant` that is one of a student's Python functions."""

    def __init__(self, process: StudentProcess, function: str | None) -> None:
        """Prepare to play the function of this name, or for None the one that seems to be meant."""
        self.limits = process.limits
        self.function = ""
        self._process = process
        self._wanted = function

    @property
    def alive(self) -> bool:
        """Whether it is ready for a game without being started."""
        return self._process.alive

    def start(self) -> None:
        """Start it anew, with no memory of any game. Raise NotLoaded if that fails."""
        try:
            self.function, error = self._process.start(tuple[str, str], "load_player", self._wanted)
        except ProcessDied as death:
            error = str(death)
        if error:
            raise NotLoaded(error)

    def guess(self, seed: int, moves: tuple[Move, ...], seconds: float) -> Answer:
        """Return its answer to these moves. Raise ProcessDied if none comes within `seconds`."""
        asked_at = time.monotonic()
        # The process keeps to the time itself, and is also killed from here if it does not.
        kind, text = self._process.request(
            tuple[str, str], ("guess", seed, moves, seconds), seconds
        )
        seconds_taken = time.monotonic() - asked_at
        if kind == "out of memory":
            self._process.close()  # What it still holds would cost it the next games too.
        elif kind not in _ANSWER_KINDS:
            kind = "crashed"
        elif kind in ("guess", "found") and (printed := self._process.printed()):
            kind, text = "printed", f"printed {quoted(printed.strip())}"
        return Answer(kind, text, seconds_taken)

    def close(self) -> None:
        """End its process."""
        self._process.close()


class ProgramContestant:
    """A `Contestant` that is a program, which speaks the line protocol.

    It is asked `player`, with the length of the secret and then each guess and its clue.
    """

    def __init__(self, program: Program, game: Game) -> None:
        self.limits = program.limits
        self.function = ""
        self._lines = LineProgram(program)
        self._game = game
        self._is_built = False

    @property
    def alive(self) -> bool:
        """Whether it is ready for a game without being started."""
        return self._lines.alive

    def start(self) -> None:
        """Have it start anew, with no memory of any game. Raise NotLoaded if it cannot be built."""
        self._lines.stop()
        if not self._is_built:
            try:
                self._lines.program.build()
            except ProcessDied as death:
                raise NotLoaded(str(death)) from None
            self._is_built = True

    def guess(self, seed: int, moves: tuple[Move, ...], seconds: float) -> Answer:
        """Return its answer to these moves. Raise ProcessDied if none comes within `seconds`."""
        fields = [str(field) for move in moves for field in move]
        line, seconds_taken = self._lines.ask(
            question_line("player", [self._game.length, *fields]), max(seconds, 0)
        )
        return Answer("guess", line[:_MAX_GUESS_LENGTH], seconds_taken)

    def close(self) -> None:
        """End its process."""
        self._lines.close()


def game_files(game: Game) -> dict[str, bytes]:
    """Return the files that tell a program about the game: its symbols, and its secrets if few."""
    lists = {"symbols.txt": list(game.symbols)}
    secrets = list(islice(game.candidates(), MAX_LISTED + 1))
    if len(secrets) <= MAX_LISTED:
        lists["secrets.txt"] = secrets
    return {name: "".join(f"{item}\n" for item in items).encode() for name, items in lists.items()}
