"""A student's work, in a process of its own that is told only what each call needs."""

import contextlib
import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from unriddle.classroom._work import Submission
from unriddle.util.errors import BadOption, check_number
from unriddle.util.limits import MAX_MOVES
from unriddle.util.scripts import line_in

# Unbuffered, without warnings or bytecode files, and with no imports from the current folder.
_COMMAND = (sys.executable, "-uBP", "-Wignore", "-m", "unriddle.classroom._runner")
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONIOENCODING": "utf-8",
    "MPLBACKEND": "Agg",  # A chart must not wait for its window to be closed.
}
# The process keeps its own time limits. This much more is for one that fails to.
_GRACE_SECONDS = 120
_MOST_FATAL_STATEMENTS = 3
_FRAME = re.compile(r'^  File "(.*)", line (\d+)', re.MULTILINE)


@dataclass(frozen=True)
class Limits:
    # For one game, or for one call of a function that is checked.
    seconds: float = 10
    megabytes: int = 1024
    turns: int = 100
    # Whether printing loses a game, as does a FoCdle guess with other characters than the game's.
    strict: bool = False

    def __post_init__(self) -> None:
        if not 0 < self.seconds <= 86_400:
            raise BadOption(f"the time limit must be over 0 and at most 86,400, not {self.seconds}")
        check_number("the memory limit", self.megabytes, 128, 1 << 20)
        check_number("the guess limit", self.turns, 1, MAX_MOVES)


class Lost(Exception):
    """The work failed. The arguments are the reason and its detail."""


class StudentProcess:
    """A pool's worker would not do: it is told the command line, and with it the seed."""

    def __init__(self, work: Submission, limits: Limits, seconds: float, rules: Any = None) -> None:
        """`seconds` is the limit on each statement at the left margin. Nothing runs yet."""
        self.limits, self.alive = limits, False
        # The statements that ended a process, each with how, and the last thing that it began.
        self.fatal: dict[str, str] = {}
        self.began, self._wanted = "", True
        self._held = contextlib.ExitStack()
        self._work, self._seconds, self._rules = work, seconds, rules

    def load(self, *request: object) -> Any:
        """Starts anew, with a request that runs the files. What they print is ignored."""
        while True:
            self._start()
            try:
                return self.ask(*request, seconds=self._seconds * 10)
            except Lost as lost:
                if not self.began or len(self.fatal) == _MOST_FATAL_STATEMENTS:
                    raise
                detail = lost.args[1]
                self.fatal[self.began] = detail if "line " in detail else detail + self.began

    def ask(self, *request: object, seconds: float) -> Any:
        """What the method of the runner that is named first returns."""
        timer = threading.Timer(seconds + _GRACE_SECONDS, self.kill)
        timer.start()
        try:
            if self._printed:
                self._printed.truncate(0)
            self._process.stdin.write(pickle.dumps(request))
            self._process.stdin.flush()
            return pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise self._loss() from None
        finally:
            timer.cancel()

    def printed(self) -> str:
        """Under strict rules, the start of what was printed during the last request."""
        if not self._printed:
            return ""
        self._printed.seek(0)
        return self._printed.read(1000).decode(errors="replace")

    def close(self) -> None:
        self.kill()
        with contextlib.suppress(OSError):
            self._held.close()

    def kill(self) -> None:
        """Another thread may call this."""
        if self.alive:
            self.alive = False
            if sys.platform != "win32":
                with contextlib.suppress(OSError):
                    os.killpg(self._process.pid, signal.SIGKILL)  # With any that it started.
            self._process.kill()

    def abandon(self) -> None:
        """As `kill`, and for good."""
        self._wanted = False
        self.kill()

    def _start(self) -> None:
        self.close()
        if not self._wanted:
            raise KeyboardInterrupt
        scratch = Path(self._held.enter_context(tempfile.TemporaryDirectory()))
        self._trace, self._printed = scratch / "trace", None
        self._trace.touch()
        if self.limits.strict:
            self._printed = self._held.enter_context((scratch / "printed").open("a+b", 0))
        self._process: Any = self._held.enter_context(
            subprocess.Popen(
                _COMMAND,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._printed or subprocess.DEVNULL,
                env=os.environ | _ENVIRONMENT,
                start_new_session=True,
            )
        )
        self.alive = True
        setup = self._work, self._seconds, list(self.fatal), str(self._trace), self._rules
        self.ask(self.limits.megabytes, *setup, seconds=0)

    def _loss(self) -> Lost:
        late = not self.alive
        self.kill()
        status = self._process.wait()
        *_, last = ("\n" + self._trace.read_text("utf-8", "replace")).split("\n@")
        self.close()
        self.began, _, dump = last.partition("\n")
        # faulthandler writes the innermost call first, and file names in ASCII.
        places = self._work.places.items()
        escaped = {file.encode("ascii", "backslashreplace").decode(): at for file, at in places}
        line = line_in(escaped, [(file, int(n)) for file, n in reversed(_FRAME.findall(dump))])
        if late or "Timeout (" in dump:
            return Lost("timed out", f"passed the time limit of {self.limits.seconds:g} s{line}")
        if status < 0:
            return Lost("crashed", f"its process was ended by signal {-status}{line}")
        return Lost("exited", f"its process ended with status {status}")
