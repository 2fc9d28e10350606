"""Somebody else's solver, in a process of its own that sees only the game and the moves."""

import contextlib
import json
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from unriddle.model import Game, Move
from unriddle.util.errors import BadFile, BadOption, check_number, quoted
from unriddle.util.limits import MAX_MOVES

# Unbuffered, without warnings or bytecode files, and with no imports from the current folder.
_COMMAND = (sys.executable, "-uBP", "-Wignore", "-m", "unriddle.classroom._runner")
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "PYTHONIOENCODING": "utf-8"}
_START_SECONDS = 120
_LEAST_LOAD_SECONDS = 10
_LONGEST_REPLY = 1 << 16


@dataclass(frozen=True)
class Limits:
    # For one game.
    seconds: float = 10
    megabytes: int = 1024
    turns: int = 100

    def __post_init__(self) -> None:
        if not 0 < self.seconds <= 86_400:
            raise BadOption(f"the time limit must be over 0 and at most 86,400, not {self.seconds}")
        check_number("the memory limit", self.megabytes, 128, 1 << 20)
        check_number("the guess limit", self.turns, 1, MAX_MOVES)


@dataclass(frozen=True)
class Player:
    name: str
    path: Path
    # None to look for the usual names.
    function: str | None


def find_players(given: Iterable[str]) -> list[Player]:
    """The players named by FILE.py:FUNCTION, FILE.py, FOLDER:FUNCTION or FOLDER."""
    found: dict[tuple[Path, str | None], None] = {}
    for text in given:
        place, _, function = text.rpartition(":")
        if not place or not function.isidentifier():
            place, function = text, ""
        try:
            files = sorted(Path(place).iterdir()) if Path(place).is_dir() else [Path(place)]
            if files != [Path(place)]:
                files = [file for file in files if file.name[0] not in "._"]
            elif not files[0].exists():
                raise BadFile(f"there is no player's file or folder {quoted(place, 200)}")
            files = [file for file in files if file.suffix == ".py" and file.is_file()]
        except OSError as error:
            raise BadFile(f"cannot read {quoted(place, 200)}: {error.strerror}") from None
        if not files or not place:
            raise BadFile(f"{quoted(place, 200)} is not a .py file, or a folder that holds one")
        found |= dict.fromkeys((file, function or None) for file in files)
    names = [(file.name, function) for file, function in found]
    return [
        Player(
            (file.name if names.count((file.name, function)) == 1 else str(file))
            + (f":{function}" if function else ""),
            file.absolute(),
            function,
        )
        for file, function in found
    ]


class Lost(Exception):
    """The player has lost this game. The arguments are the reason and its detail."""


class PlayerProcess:
    """A pool's worker would not do: it is told the command line, and with it the seed."""

    def __init__(self, player: Player, game: Game, limits: Limits) -> None:
        """Starts the process; `load` then runs the player's file."""
        self.limits, self.alive = limits, True
        self._printed = tempfile.TemporaryFile("a+b", buffering=0)  # noqa: SIM115
        self._process: Any = subprocess.Popen(
            _COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._printed,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,
        )
        # A user's function cannot be pickled, and word lists cannot be named.
        named = game.address is not None and (game.address != game.name or not game.own_lists)
        rules = (game.address, dict(game.options)) if named else game
        self._setup = player.path, player.function, limits.megabytes, rules

    def load(self) -> None:
        """What the file prints as it loads is ignored: that is part of no game."""
        try:
            self._reply(self._setup, _START_SECONDS)
            kind, text, _ = self._reply("load", max(self.limits.seconds, _LEAST_LOAD_SECONDS))
        except Lost as lost:
            kind, text = lost.args
        if kind != "ready":
            raise Lost("not loaded", text)

    def ask(self, number: int, moves: tuple[Move, ...], seconds: float) -> tuple[str, bool]:
        """The next guess in the game of this number, and whether it is claimed as the secret."""
        kind, text, printed = self._reply((number, moves), seconds)
        if kind == "out of memory":
            self.close()  # What it still holds would cost it the next games too.
        if kind not in ("guess", "found"):
            raise Lost(kind, text)
        if printed:
            raise Lost("printed", f"printed {quoted(printed.decode(errors='replace').strip())}")
        return text, kind == "found"

    def close(self) -> None:
        self._kill()
        with contextlib.suppress(OSError), self._process:  # Leaving it waits, and closes the pipes.
            self._printed.close()

    def _kill(self) -> None:
        if self.alive and sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)  # With any processes that it started.
        self.alive = False
        self._process.kill()

    def _reply(self, request: object, seconds: float) -> tuple[str, str, bytes]:
        """The reply's kind and text, and the start of anything printed before it."""
        timer = threading.Timer(seconds, self._kill)
        timer.start()
        try:
            self._process.stdin.write(pickle.dumps(request))
            self._process.stdin.flush()
            kind, text = json.loads(self._process.stdout.readline(_LONGEST_REPLY))
        except (OSError, ValueError):
            late = not self.alive
            self.close()
            status = self._process.returncode
            if late:
                raise Lost(
                    "timed out", f"passed the time limit of {self.limits.seconds:g} s"
                ) from None
            if status < 0:
                raise Lost("crashed", f"its process was ended by signal {-status}") from None
            raise Lost("exited", f"its process ended with status {status}") from None
        finally:
            timer.cancel()
        self._printed.seek(0)
        printed = self._printed.read(_LONGEST_REPLY)
        self._printed.truncate(0)
        return kind, text, printed
