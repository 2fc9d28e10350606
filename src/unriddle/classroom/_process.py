"""Somebody else's solver, in a process of its own that sees only the game and the moves."""

import contextlib
import json
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from unriddle.model.clue import Move
from unriddle.model.game import Game
from unriddle.model.limits import MAX_MOVES
from unriddle.util.checks import check_number
from unriddle.util.errors import BadFile, BadOption, quoted

# Replies share one pipe with whatever the player prints, so the order of the two is known.
REPLY_MARK = b"\0unriddle\0"

# Unbuffered, without warnings or bytecode files, and with no imports from the current folder.
_COMMAND = (sys.executable, "-uBP", "-Wignore", "-m", "unriddle.classroom._runner")
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "PYTHONIOENCODING": "utf-8"}
_START_SECONDS = 120
_LEAST_LOAD_SECONDS = 10
_CHUNK = 1 << 16


@dataclass(frozen=True)
class Limits:
    # For one game.
    seconds: float = 10
    megabytes: int = 1024
    guesses: int = 100

    def __post_init__(self) -> None:
        if not 0 < self.seconds <= 86_400:
            raise BadOption(f"the time limit must be over 0 and at most 86,400, not {self.seconds}")
        check_number("the memory limit", self.megabytes, 128, 1 << 20)
        check_number("the guess limit", self.guesses, 1, MAX_MOVES)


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
    """The player has lost this game."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail


class PlayerProcess:
    def __init__(self, player: Player, game: Game, limits: Limits) -> None:
        """Starts the process; `load` then runs the player's file."""
        self.limits = limits
        self.alive = True
        self._process = subprocess.Popen(
            _COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,
        )
        # Bounded, so that a player who prints without end only blocks itself.
        self._lines: queue.Queue[bytes] = queue.Queue(64)
        threading.Thread(target=self._listen, daemon=True).start()
        # A user's function cannot be pickled, and word lists cannot be named.
        named = game.address is not None and (game.address != game.name or not game.own_lists)
        rules = (game.address, dict(game.options)) if named else game
        self._setup = player.path, player.function, limits.megabytes, rules

    def load(self) -> None:
        """What the file prints as it loads is ignored: that is part of no game."""
        try:
            self._send(self._setup)
            self._reply(_START_SECONDS)
            kind, text, _ = self._reply(max(self.limits.seconds, _LEAST_LOAD_SECONDS))
        except Lost as lost:
            kind, text = lost.reason, lost.detail
        if kind != "ready":
            raise Lost("not loaded", text)

    def ask(self, number: int, moves: tuple[Move, ...], seconds: float) -> tuple[str, bool]:
        """The next guess in the game of this number, and whether it is claimed as the secret."""
        self._send((number, moves))
        kind, text, printed = self._reply(seconds)
        if kind == "out of memory":
            self.close()  # What it still holds would cost it the next games too.
        if kind not in ("guess", "found"):
            raise Lost(kind, text)
        if printed:
            raise Lost("printed", f"printed {quoted(printed.decode(errors='replace').strip())}")
        return text, kind == "found"

    def close(self) -> None:
        if not self.alive:
            return
        self.alive = False
        with contextlib.suppress(OSError):
            if sys.platform != "win32":
                os.killpg(self._process.pid, signal.SIGKILL)  # With any processes that it started.
        self._process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            assert self._process.stdin
            self._process.stdin.close()

    def _send(self, message: object) -> None:
        assert self._process.stdin
        # If the process has ended, `_reply` says so.
        with contextlib.suppress(OSError):
            self._process.stdin.write(pickle.dumps(message))
            self._process.stdin.flush()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            line = b" "
            while line and self.alive:
                line = pipe.readline(_CHUNK)
                while self.alive:
                    with contextlib.suppress(queue.Full):
                        self._lines.put(line, timeout=0.1)
                        break

    def _reply(self, seconds: float) -> tuple[str, str, bytes]:
        """The reply's kind and text, and the start of anything printed before it."""
        deadline = time.monotonic() + seconds
        printed = pending = b""
        while (left := deadline - time.monotonic()) > 0:
            try:
                line = self._lines.get(timeout=left)
            except queue.Empty:
                break
            if not line:
                self.close()
                status = self._process.returncode
                if status < 0:
                    raise Lost("crashed", f"its process was ended by signal {-status}")
                raise Lost("exited", f"its process ended with status {status}")
            # A reply after a long print may be cut in two.
            pending = pending[-_CHUNK:] + line
            before, mark, reply = pending.rpartition(REPLY_MARK)
            if line.endswith(b"\n"):
                with contextlib.suppress(ValueError, TypeError):
                    kind, text = json.loads(reply if mark else b"")
                    return str(kind), str(text), printed or before
                printed, pending = printed or pending, b""
        self.close()
        raise Lost("timed out", f"passed the time limit of {self.limits.seconds:g} s")
