"""The code that runs in a student's confined process, and answers the client's requests.

It calls the student's functions so that they can be marked, runs their whole program, or asks their
solver for guesses. `protocol` describes the messages.

The *client* is the teacher's command, which alone knows the right answers and the secrets. A
`Loader` runs the student's files one *top-level statement* (one outside any function or class) at a
time, so that a statement that fails costs only itself.
"""

import builtins
import faulthandler
import mmap
import os
import pickle
import random
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING, Any, BinaryIO

from unriddle.classroom._student_process.calling import Subject, record_calls
from unriddle.classroom._student_process.console import OUTPUT, ask
from unriddle.classroom._student_process.course_modules import install_course_modules
from unriddle.classroom._student_process.error_kinds import ErrorKind, classify_error
from unriddle.classroom._student_process.failures import explain_failure
from unriddle.classroom._student_process.fair_play import barring, close_engine, references_except
from unriddle.classroom._student_process.loader import FunctionMissing, Loader
from unriddle.classroom._student_process.protocol import (
    CRASH_FILE,
    HELPER_FUNCTIONS,
    STEP_FILE,
    TIMEOUT_FILE,
    TRACE_FILE_BYTES,
    CallRecord,
    CallRequest,
    CallRules,
    GameRecipe,
    Loaded,
    Setup,
    Turn,
    Unavailable,
)
from unriddle.classroom._student_process.watchdog import WALL_CLOCK_FACTOR
from unriddle.classroom._student_process.whole_program import WholeProgram
from unriddle.classroom._student_process.wire import write_reply
from unriddle.util.errors import UnriddleError
from unriddle.util.text import join_words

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

    Marking uses `load_functions` and then `call`, or else `run_program`. Ranking uses `load_player`
    and then `guess`.
    """

    def __init__(
        self, setup: Setup, game: "Game | None", exchange: Callable[[object], Any]
    ) -> None:
        """Prepare this process for the student's code, none of which runs yet.

        `exchange` sends the client a reply, and returns its next message.
        """
        self._setup = setup
        self._seconds = setup.seconds
        self._game = game
        self._exchange = exchange
        self._alarm_set_at = 0.0
        # These files stay open for the life of the process.
        with (setup.folder.parent / STEP_FILE).open("r+b") as step_file:
            self._step = mmap.mmap(step_file.fileno(), TRACE_FILE_BYTES)
        self._timeout_file = (setup.folder.parent / TIMEOUT_FILE).open("r+b", buffering=0)
        faulthandler.enable((setup.folder.parent / CRASH_FILE).open("r+b", buffering=0))

        self._player: PlayerFunction | None = None
        # A player's bar on the reference functions lasts for the life of the process.
        self._barred = ExitStack()
        self._program: WholeProgram | None = None
        self._last_function_called = ""
        # `setup.skip` names the statements that killed an earlier process. They are not run again.
        self._loader = Loader(
            setup.submission, setup.folder, setup.seconds, self._announce, setup.skip
        )
        install_course_modules(set(setup.submission.modules))
        self._disable_waiting()
        if game is None:
            sys.stdout = OUTPUT
        random.seed(setup.seed)
        del sys.argv[1:]

    def load_functions(self, names: Sequence[str]) -> Loaded:
        """Run the student's files to find these functions."""
        loader = self._loader
        unavailable, uses = {}, {}
        for name in names:
            try:
                with _only_helpers():
                    used = loader.functions_used_by(loader.find_function(name))
                uses[name] = [other for other in names if other in used and other != name]
            except FunctionMissing as hint:
                unavailable[name] = Unavailable("missing", str(hint))
            except UnriddleError as error:
                unavailable[name] = Unavailable("error", str(error))

        notes = []
        if imported := [name for name in unavailable if name in loader.imported]:
            notes.append(f"importing a reference solution earns nothing: {join_words(imported)}")
        # This fails no function, since the seed may only serve the student's own tests.
        if loader.has_fixed_seed:
            notes.append("random.seed is called at the left margin, so every run draws the same")
        distinct_errors = list(dict.fromkeys(loader.errors.values()))
        return Loaded(unavailable, distinct_errors, notes, loader.ran_out_of_time, uses)

    def call(
        self, rules: CallRules, requests: Sequence[CallRequest], fresh: bool
    ) -> list[CallRecord]:
        """Call a function on each input, and return what it did.

        If `fresh` is true the files run anew first, so that earlier calls are forgotten.
        """
        loader = self._loader
        if rules.name != self._last_function_called:
            # A fresh run leaves out top-level statements that use the student's functions, such as
            # `SECRETS = all_secrets()`. This function may need what they define.
            loader.use_original_modules()
        if fresh:
            loader.use_fresh_modules()
        self._last_function_called = rules.name
        try:
            with _only_helpers():
                function = loader.find_function(rules.name)
        except UnriddleError as error:
            return [CallRecord([], str(error) or f"there is no {rules.name}", fatal=True)]
        self._seconds = self._setup.seconds * rules.time_factor
        self._alarm_set_at = 0.0
        subject = Subject(function, loader.places, loader.namespaces)
        return record_calls(
            subject, rules, requests, self._seconds, self._setup.seed, self._announce
        )

    def run_program(self, seed: int) -> Turn:
        """Run the student's main file as a program, and return its last turn.

        Each earlier turn is sent as a reply. The client answers it with a line to type, or with
        None to abandon the run.
        """

        def converse(turn: Turn) -> str | None:
            line: str | None = self._exchange(turn)
            self._announce("")
            return line

        if self._program is None:
            self._program = WholeProgram(self._setup.submission, self._setup.folder, self._seconds)
        self._announce("")
        return self._program.run(seed, converse)

    def load_player(self, name: str | None) -> tuple[str, str]:
        """Find the student's solver, by its name if that is given.

        Return its name and "", or else "" and why there is none.
        """
        from unriddle.classroom._student_process.players import find_player

        assert self._game is not None
        self._barred.enter_context(_only_helpers())
        try:
            name, self._player = find_player(self._loader, name, self._game)
        except UnriddleError as error:
            return "", str(error)[:_MAX_TEXT_LENGTH]
        return name, ""

    def guess(self, seed: int, moves: "tuple[Move, ...]", seconds: float) -> tuple[str, str]:
        """Ask the solver for its next guess, within the `seconds` that are left of this game.

        `moves` has each guess so far with its clue. Return an outcome and a text. For "guess", and
        for "found", which claims to know the secret, the text is the guess. The other outcomes lose
        the game, and the text says why: "wrong claim" (that no secret fits), "illegal guess",
        "not own work", "out of memory", "exited" and "crashed".
        """
        from unriddle.classroom._student_process.players import ask_player

        assert self._game is not None and self._player is not None
        if not moves:
            random.seed(seed)  # So that a run repeats. It says nothing of the secret.
            if "numpy.random" in sys.modules:
                sys.modules["numpy.random"].seed(seed)
            # The alarm runs through the game, in which the client's share of the time is tiny.
            self._set_alarm(seconds)
        try:
            outcome, text = ask_player(self._player, self._game, moves)
        except BaseException as error:
            outcome, text = _loss_reason(error), explain_failure(self._loader.places, error)
        return outcome, str(text)[:_MAX_TEXT_LENGTH]

    def cancel_alarm(self) -> None:
        """Stop the clock between requests, when none of the student's code is running."""
        faulthandler.cancel_dump_traceback_later()
        self._alarm_set_at = 0.0

    def _announce(self, label: str) -> None:
        """Write down what is about to run, in case the process dies of it, and allow it time."""
        step = label.encode(errors="replace")[: TRACE_FILE_BYTES - 1] + b"\0"
        self._step[: len(step)] = step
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

        def read_line(prompt: object = "") -> str:
            return real_input(prompt) if in_game() else ask(prompt)

        # Code from a notebook may also use two functions that Jupyter adds to the built-in ones.
        vars(builtins).update(input=read_line, get_ipython=read_line, display=lambda *_, **__: None)
        time.sleep = lambda seconds: real_sleep(seconds if in_game() else 0)


# The reference functions that play the game, which neither a player nor a loading file may call.
_only_helpers = partial(barring, references_except(HELPER_FUNCTIONS))


def _loss_reason(error: BaseException) -> str:
    """Return the reason that the ranking shows for a game in which the solver raised this."""
    if isinstance(error, MemoryError):
        return "out of memory"
    reasons = {ErrorKind.EXITED: "exited", ErrorKind.BORROWED: "not own work"}
    return reasons.get(classify_error(error, ()), "crashed")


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


def _serve(game: "Game | None") -> None:
    """Read the setup, and then answer requests until the client goes or kills this process."""
    requests, replies = _take_over_streams()

    def exchange(reply: object) -> Any:
        write_reply(replies, reply)
        return pickle.load(requests)

    setup: Setup = pickle.load(requests)
    runner = Runner(setup, game, exchange)
    close_engine()
    answer = None
    while True:
        method, *arguments = exchange(answer)
        answer = getattr(runner, method)(*arguments)
        if method != "guess":
            runner.cancel_alarm()


def prepare(game: "Game | GameRecipe | None" = None) -> Callable[[], None]:
    """Load what all students' processes share, and return the function that each of them runs.

    This is the sandbox's entry. `game` is what solvers are to play, or None for marking.
    """
    if game is None:
        return partial(_serve, None)
    # Marking does without the games, which could tell a student the right clue.
    from unriddle.classroom._student_process.game_loading import load_game

    return partial(_serve, load_game(game))
