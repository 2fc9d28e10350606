"""The process that one student's work runs in. `_process` is the other end."""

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
from typing import Any, BinaryIO

from unriddle.classroom._calling import Conduct, Question, call_each
from unriddle.classroom._course import supply
from unriddle.classroom._loading import Loader, NotWritten
from unriddle.classroom._watching import Prompted
from unriddle.classroom._work import PATIENCE, Submission
from unriddle.util.errors import UnriddleError
from unriddle.util.scripts import failure_in

_LONGEST_TEXT = 300


class Runner:
    """Each public method is a request."""

    def __init__(
        self, work: Submission, seconds: float, skip: Sequence[str], trace: str, rules: Any
    ) -> None:
        """`rules` are those of the game to play, or None if functions are to be checked."""
        self._seconds, self._alarm_set = seconds, 0.0
        self._trace = open(trace, "ab", buffering=0)  # noqa: SIM115, PTH123
        faulthandler.enable(self._trace)
        self._game = rules and _game(rules)
        self._player: Any = None
        self._called = ""
        self._loader = Loader(work, seconds, self._announce, skip)
        supply(set(work.modules), lambda: self._loader.loading)
        self._without_waits()
        if work.folder:
            os.chdir(work.folder)
        del sys.argv[1:]

    def find(self, names: Sequence[str]) -> tuple[dict[str, tuple[str, str]], list[str]]:
        """The status of each function that cannot be called, with why, and the faults seen."""
        lacking = {}
        for name in names:
            try:
                self._loader.find(name)
            except UnriddleError as error:
                lacking[name] = "missing" if isinstance(error, NotWritten) else "error", str(error)
        return lacking, list(dict.fromkeys(self._loader.faults.values()))

    def call(self, name: str, questions: Sequence[Question], afresh: bool) -> list[Conduct]:
        if name != self._called:
            self._loader.resume()
        if afresh:
            self._loader.start_afresh()
        self._called = name
        try:
            function = self._loader.find(name)
        except UnriddleError as error:
            return [Conduct([], str(error), fatal=True)]
        return call_each(function, questions, self._seconds, self._loader.places, self._announce)

    def enter(self, name: str | None) -> str:
        """Why there is no player, if there is none."""
        from unriddle.classroom._players import player_in

        try:
            self._player = player_in(self._loader, name, self._game)
        except UnriddleError as error:
            return str(error)[:_LONGEST_TEXT]
        return ""

    def guess(self, number: int, moves: Any, seconds: float) -> tuple[str, str]:
        from unriddle.classroom._players import answer_of

        if not moves:
            random.seed(number)  # So that a run repeats. The number says nothing of the secret.
        self._set_alarm(seconds)
        try:
            kind, text = answer_of(self._player, self._game, moves)
        except BaseException as error:
            reasons = {MemoryError: "out of memory", SystemExit: "exited"}
            kind = next((why for it, why in reasons.items() if isinstance(error, it)), "crashed")
            text = failure_in(self._loader.places, error)
        return kind, str(text)[:_LONGEST_TEXT]

    def rest(self) -> None:
        faulthandler.cancel_dump_traceback_later()
        self._alarm_set = 0.0

    def _announce(self, label: str) -> None:
        """Leaves word of what is about to run, in case the process does not survive it."""
        self._trace.write(f"@{label}\n".encode(errors="replace"))
        if time.monotonic() > self._alarm_set + self._seconds / 10:
            self._set_alarm(self._seconds * PATIENCE)

    def _set_alarm(self, seconds: float) -> None:
        """It ends the process and writes down the line, even if that is waiting or in C."""
        faulthandler.dump_traceback_later(max(seconds, 0.001), file=self._trace, exit=True)
        self._alarm_set = time.monotonic()

    def _without_waits(self) -> None:
        """A prompt ends its statement, and a pause for effect takes no time, except in a game."""
        ask, sleep = builtins.input, time.sleep

        def in_game() -> bool:
            return bool(self._game) and not self._loader.loading

        def refuse(prompt: object = "") -> str:
            if in_game():
                return ask(prompt)
            raise Prompted

        # A notebook has two more built-in functions.
        vars(builtins).update(input=refuse, get_ipython=refuse, display=lambda *_, **__: None)
        time.sleep = lambda seconds: sleep(seconds if in_game() else 0)


def _game(rules: Any) -> Any:
    from unriddle.games.from_file import find_game_type  # Late: checking needs no NumPy.

    return find_game_type(rules[0]).game(rules[1]) if isinstance(rules, tuple) else rules


def _limit_memory(megabytes: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # A lower limit may be in force already.
        with contextlib.suppress(ValueError, OSError):
            for kind in (resource.RLIMIT_DATA, resource.RLIMIT_FSIZE):  # Prints may go to a file.
                resource.setrlimit(kind, (megabytes << 20, megabytes << 20))


def _listen(requests: BinaryIO, heard: "queue.SimpleQueue[Any]") -> None:
    try:
        while True:
            heard.put(pickle.load(requests))
    finally:
        os._exit(0)  # The referee has gone, so code that hangs must not stay behind.


def main() -> None:
    # Private copies, so that code that reads input or closes a stream cannot cut the line.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def reply(answer: object) -> None:
        replies.write(pickle.dumps(answer))
        replies.flush()

    megabytes, *setup = pickle.load(requests)
    runner = Runner(*setup)
    heard: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, heard), daemon=True).start()
    _limit_memory(megabytes)
    random.seed(0)
    reply(None)
    while True:
        request, *arguments = heard.get()
        answer = getattr(runner, request)(*arguments)
        runner.rest()
        reply(answer)


if __name__ == "__main__":
    main()
