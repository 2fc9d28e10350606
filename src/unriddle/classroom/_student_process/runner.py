"""The program that runs one student's code. `client` starts it, and sends it requests.

It either calls the student's functions so that they can be marked, or asks their solver for
guesses. `protocol` describes the messages.

The *client* is the teacher's command, which alone knows the right answers and the secrets. A
`Loader` runs the student's files one *top-level statement* (one outside any function or class) at a
time, so that a statement that fails costs only itself. Its `places` maps each of the student's file
names to how a message names that file, and is used to give errors a line.
"""

import builtins
import contextlib
import faulthandler
import os
import pickle
import queue
import random
import sys
import threading
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, BinaryIO

from unriddle.classroom._student_process.calling import CallRecord, CallRequest, record_calls
from unriddle.classroom._student_process.course_modules import install_course_modules
from unriddle.classroom._student_process.loader import FunctionMissing, Loader
from unriddle.classroom._student_process.protocol import (
    STEP_MARKER,
    GameRecipe,
    Setup,
    Unavailable,
)
from unriddle.classroom._student_process.watchdog import WALL_CLOCK_FACTOR, InputRequested
from unriddle.util.errors import UnriddleError
from unriddle.util.user_scripts import describe_failure

if TYPE_CHECKING:
    from unriddle.model import Game, Move
    from unriddle.strategies.answers import PlayerFunction

# A guess or a message from a solver is cut to this many characters.
_MAX_TEXT_LENGTH = 300
# Setting the alarm starts a thread, which is too slow to do before every call. So it is set again
# only when this share of the time limit has gone by.
_ALARM_RESET_SHARE = 0.1
# faulthandler needs a positive delay, even for a game whose time has just run out.
_MIN_ALARM_SECONDS = 0.001
_STDIN, _STDOUT, _STDERR = 0, 1, 2


class Runner:
    """Answers the client's requests about one submission.

    Marking uses `load_functions` and then `call`. Ranking uses `load_player` and then `guess`.
    """

    def __init__(self, setup: Setup) -> None:
        """Prepare this process for the student's code, none of which runs yet."""
        self._seconds = setup.seconds
        self._alarm_set_at = 0.0
        # Both files stay open for the life of the process.
        self._trace_file = setup.trace_file.open("ab", buffering=0)
        self._timeout_file = setup.timeout_file.open("ab", buffering=0)
        faulthandler.enable(self._trace_file)

        self._game = _build_game(setup.game) if isinstance(setup.game, GameRecipe) else setup.game
        self._player: PlayerFunction | None = None
        self._last_function_called = ""
        # `setup.skip` names the statements that killed an earlier process. They are not run again.
        self._loader = Loader(setup.submission, setup.seconds, self._announce, setup.skip)

        # Students import `hidden` and `markposition`, two helper modules that courses hand out.
        install_course_modules(set(setup.submission.modules), lambda: self._loader.is_loading)
        self._disable_waiting()
        if setup.submission.folder:
            os.chdir(setup.submission.folder)
        del sys.argv[1:]

    def load_functions(self, names: Sequence[str]) -> tuple[dict[str, Unavailable], list[str]]:
        """Run the student's files to find these functions.

        Return why each one that cannot be called cannot, and the errors of top-level statements.
        """
        unavailable = {}
        for name in names:
            try:
                self._loader.find_function(name)
            except FunctionMissing as hint:
                unavailable[name] = Unavailable("missing", str(hint))
            except UnriddleError as error:
                unavailable[name] = Unavailable("error", str(error))
        distinct_errors = list(dict.fromkeys(self._loader.errors.values()))
        return unavailable, distinct_errors

    def call(self, name: str, requests: Sequence[CallRequest], fresh: bool) -> list[CallRecord]:
        """Call the named function on each input, and return what it did.

        If `fresh` is true the files run anew first, so that earlier calls are forgotten.
        """
        if name != self._last_function_called:
            # A fresh run leaves out top-level statements that use the student's functions, such as
            # `SECRETS = all_secrets()`. This function may need what they define.
            self._loader.use_original_modules()
        if fresh:
            self._loader.use_fresh_modules()
        self._last_function_called = name
        try:
            function = self._loader.find_function(name)
        except UnriddleError as error:
            return [CallRecord([], str(error), fatal=True)]
        return record_calls(function, requests, self._seconds, self._loader.places, self._announce)

    def load_player(self, name: str | None) -> str:
        """Find the student's solver, by its name if that is given. Return why not, or else ""."""
        # Imported late because it loads NumPy, which marking does not need.
        from unriddle.classroom._student_process.players import find_player

        assert self._game is not None
        try:
            self._player = find_player(self._loader, name, self._game)
        except UnriddleError as error:
            return str(error)[:_MAX_TEXT_LENGTH]
        return ""

    def guess(self, game_number: int, moves: "tuple[Move, ...]", seconds: float) -> tuple[str, str]:
        """Ask the solver for its next guess, within the `seconds` that are left of this game.

        `moves` has each guess so far with its clue. Return an outcome and a text. For "guess", and
        for "found", which claims to know the secret, the text is the guess. The other outcomes lose
        the game, and the text says why: "wrong claim" (that no secret fits), "illegal guess",
        "out of memory", "exited" and "crashed".
        """
        from unriddle.classroom._student_process.players import ask_player

        assert self._game is not None and self._player is not None
        if not moves:
            random.seed(game_number)  # So that a run repeats. It says nothing of the secret.
        self._set_alarm(seconds)
        try:
            outcome, text = ask_player(self._player, self._game, moves)
        except BaseException as error:
            outcome, text = _loss_reason(error), describe_failure(self._loader.places, error)
        return outcome, str(text)[:_MAX_TEXT_LENGTH]

    def cancel_alarm(self) -> None:
        """Stop the clock between requests, when none of the student's code is running."""
        faulthandler.cancel_dump_traceback_later()
        self._alarm_set_at = 0.0

    def _announce(self, label: str) -> None:
        """Write down what is about to run, in case the process dies of it, and allow it time."""
        self._trace_file.write(f"{STEP_MARKER}{label}\n".encode(errors="replace"))
        if time.monotonic() > self._alarm_set_at + self._seconds * _ALARM_RESET_SHARE:
            # The limit is on processor time, so the clock is allowed several times as long.
            self._set_alarm(self._seconds * WALL_CLOCK_FACTOR)

    def _set_alarm(self, seconds: float) -> None:
        """Arrange for the process to write a traceback and end after `seconds` by the clock.

        This backs up the `Watchdog`, which limits processor time by raising an exception, and so
        cannot stop code that is waiting or is inside a C function.
        """
        delay = max(seconds, _MIN_ALARM_SECONDS)
        faulthandler.dump_traceback_later(delay, file=self._timeout_file, exit=True)
        self._alarm_set_at = time.monotonic()

    def _disable_waiting(self) -> None:
        """Make `input` interrupt its statement, and `time.sleep` take no time, except in a game."""
        real_input, real_sleep = builtins.input, time.sleep

        def in_game() -> bool:
            return self._game is not None and not self._loader.is_loading

        def refuse_input(prompt: object = "") -> str:
            if in_game():
                return real_input(prompt)
            raise InputRequested

        # Code from a notebook may also use two functions that Jupyter adds to the built-in ones.
        vars(builtins).update(
            input=refuse_input, get_ipython=refuse_input, display=lambda *_, **__: None
        )
        time.sleep = lambda seconds: real_sleep(seconds if in_game() else 0)


def _loss_reason(error: BaseException) -> str:
    """Return the reason that the ranking shows for a game in which the solver raised this."""
    if isinstance(error, MemoryError):
        return "out of memory"
    if isinstance(error, SystemExit):
        return "exited"
    return "crashed"


def _build_game(recipe: GameRecipe) -> "Game":
    """Build the game at the recipe's `address`: a built-in game's name, or FILE.py:NAME."""
    # Imported late because it loads NumPy, which marking does not need.
    from unriddle.games.from_file import find_game_type

    return find_game_type(recipe.address).game(recipe.options)


def _limit_resources(megabytes: int) -> None:
    """Limit this process's memory and the size of its files, and turn off core dumps."""
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        max_bytes = megabytes * 2**20
        # A lower limit may be in force already, and cannot be raised.
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (max_bytes, max_bytes))
            # What the code prints may go to a file, and may never end.
            resource.setrlimit(resource.RLIMIT_FSIZE, (max_bytes, max_bytes))


def _take_over_streams() -> tuple[BinaryIO, BinaryIO]:
    """Return private copies of standard input and output, for requests and for replies.

    The student's code is left an empty input, and its output goes to standard error. So it cannot
    disturb the messages by reading, printing or closing a stream.
    """
    requests = os.fdopen(os.dup(_STDIN), "rb")
    replies = os.fdopen(os.dup(_STDOUT), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), _STDIN)
    os.dup2(_STDERR, _STDOUT)
    return requests, replies


def _queue_requests(requests: BinaryIO, pending: "queue.SimpleQueue[Any]") -> None:
    """Put each request on the queue, and end the process as soon as the client has gone.

    This runs in a thread of its own, so that code that hangs does not outlive the command.
    """
    try:
        while True:
            pending.put(pickle.load(requests))
    finally:
        os._exit(0)


def main() -> None:
    """Read the setup, and then answer requests until the client goes or kills this process."""
    requests, replies = _take_over_streams()

    def reply(answer: object) -> None:
        replies.write(pickle.dumps(answer))
        replies.flush()

    setup: Setup = pickle.load(requests)
    runner = Runner(setup)
    pending: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_queue_requests, args=(requests, pending), daemon=True).start()
    _limit_resources(setup.megabytes)
    random.seed(0)
    reply(None)
    while True:
        method, *arguments = pending.get()
        answer = getattr(runner, method)(*arguments)
        runner.cancel_alarm()
        reply(answer)


if __name__ == "__main__":
    main()
