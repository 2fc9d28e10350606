"""The process that one player runs in. `_process` is the other end."""

import contextlib
import inspect
import json
import os
import pickle
import queue
import random
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

from unriddle.games.from_file import find_game_type
from unriddle.model import Clue, Game
from unriddle.search.answers import FoundSolution, NoSolution, PlayerFunction, guess_in
from unriddle.util.errors import IllegalGuess, UnriddleError, quoted
from unriddle.util.scripts import failure_in, run_file

_MODULE = "unriddle_player"
_USUAL_NAMES = ("player", "create_better_guess")
_LONGEST_TEXT = 300


def _load(path: Path, name: str | None, game: Game) -> PlayerFunction:
    defined = run_file(path, _MODULE)
    own = [
        found
        for found, value in defined.items()
        if inspect.isfunction(value) and value.__module__ == _MODULE and found[0] != "_"
    ]
    for wanted in [name] if name else [*_USUAL_NAMES, *own * (len(own) == 1)]:
        if callable(function := defined.get(wanted)):
            return _focdle_player(function) if _takes_all_info(function, game) else function
    raise UnriddleError(f"it has no function {quoted(name or _USUAL_NAMES[0])}")


def _takes_all_info(function: Callable[..., object], game: Game) -> bool:
    """Whether this is the FoCdle exercise's `f(all_info, difficulty)`."""
    if game.name != "focdle":
        return False
    parameters = list(inspect.signature(function).parameters.values())[:2]
    return any(
        isinstance(parameter.default, int) or "info" in parameter.name or "diff" in parameter.name
        for parameter in parameters
    )


def _focdle_player(function: Callable[..., object]) -> PlayerFunction:
    from unriddle.classroom.focdle import _COLORS

    def info(guess: str, clue: Clue) -> list[tuple[int, str, str]]:
        return [(place, guess[place], _COLORS[tile]) for place, tile in enumerate(str(clue))]

    return lambda game, moves: function([info(*move) for move in moves], game.length)


def _answer(answer: object) -> tuple[str, str]:
    try:
        return "found" if isinstance(answer, FoundSolution) else "guess", guess_in(answer)
    except IllegalGuess as error:
        return "wrong claim" if isinstance(answer, NoSolution) else "illegal guess", str(error)


def _failure(error: BaseException, path: Path) -> tuple[str, str]:
    reasons = {MemoryError: "out of memory", SystemExit: "exited"}
    reason = next((said for kind, said in reasons.items() if isinstance(error, kind)), "crashed")
    return reason, failure_in(path, error)


def _limit_memory(megabytes: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # A lower limit may be in force already.
        with contextlib.suppress(ValueError, OSError):
            for kind in (resource.RLIMIT_DATA, resource.RLIMIT_FSIZE):  # Its prints go to a file.
                resource.setrlimit(kind, (megabytes << 20, megabytes << 20))


def _listen(requests: BinaryIO, heard: "queue.SimpleQueue[Any]") -> None:
    try:
        while True:
            heard.put(pickle.load(requests))
    finally:
        os._exit(0)  # The referee has gone, so a player that hangs must not stay behind.


def main() -> None:
    # Private copies, so that a player who reads input or closes a stream cannot cut the line.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def reply(kind: str, text: str = "") -> None:
        replies.write(json.dumps([kind, text[:_LONGEST_TEXT]]).encode() + b"\n")
        replies.flush()

    path, name, megabytes, game = pickle.load(requests)
    if not isinstance(game, Game):
        game = find_game_type(game[0]).game(game[1])
    heard: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, heard), daemon=True).start()
    reply("ready")
    heard.get()
    _limit_memory(megabytes)
    random.seed(0)
    try:
        player = _load(path, name, game)
    except BaseException as error:
        reply(*_failure(error, path))
        return
    reply("ready")
    while True:
        number, moves = heard.get()
        if not moves:
            random.seed(number)  # So that a run repeats. The number says nothing of the secret.
        try:
            answer = _answer(player(game, moves))
        except BaseException as error:
            answer = _failure(error, path)
        reply(*answer)


if __name__ == "__main__":
    main()
