"""The process that one player runs in. `unriddle.coach.players_process` is the other end."""

import contextlib
import importlib.util
import inspect
import json
import os
import pickle
import queue
import random
import sys
import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

from unriddle.coach.players_process import REPLY_MARK
from unriddle.core import registry
from unriddle.core.clue import Clue, Move
from unriddle.core.errors import UnriddleError, quoted
from unriddle.core.game import Game
from unriddle.search.solver import FoundSolution, NoSolution, StillGuessing

Player = Callable[[Game, tuple[Move, ...]], object]

_USUAL_NAMES = ("player", "create_better_guess")
_LONGEST_TEXT = 300


def _load(path: Path, name: str | None, game: Game) -> Player:
    # Last, so that a classmate's random.py does not hide the standard one.
    sys.path.append(str(path.parent))
    spec = importlib.util.spec_from_file_location("unriddle_player", path)
    if spec is None or spec.loader is None:
        raise UnriddleError("it is not a Python file")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    own = [
        found
        for found, value in vars(module).items()
        if inspect.isfunction(value) and value.__module__ == spec.name and found[0] != "_"
    ]
    for wanted in [name] if name else [*_USUAL_NAMES, *own * (len(own) == 1)]:
        if callable(function := getattr(module, wanted, None)):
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


def _focdle_player(function: Callable[..., object]) -> Player:
    from unriddle.classroom.focdle import _COLORS

    def info(guess: str, clue: Clue) -> list[tuple[int, str, str]]:
        return [(place, guess[place], _COLORS[tile]) for place, tile in enumerate(str(clue))]

    return lambda game, moves: function([info(*move) for move in moves], game.length)


def _answer(answer: object) -> tuple[str, str]:
    match answer:
        case str(guess) | StillGuessing(str(guess)):
            return "guess", guess
        case FoundSolution(str(secret)):
            return "found", secret
        case NoSolution():
            return "wrong claim", "said that no secret fits"
    return "illegal guess", f"returned {quoted(answer)}, which is not a string"


def _failure(error: BaseException, path: Path) -> tuple[str, str]:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [f" (line {frame.lineno})" for frame in frames if frame.filename == str(path)]
    where = "".join(lines[-1:])
    if isinstance(error, MemoryError):
        return "out of memory", f"passed the memory limit{where}"
    if isinstance(error, SystemExit):
        return "exited", f"called exit{where}"
    if isinstance(error, UnriddleError) and not where:
        return "crashed", str(error)
    return "crashed", f"{type(error).__name__}: {str(error)[:200]}".rstrip(": ") + where


def _limit_memory(megabytes: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # A lower limit may be in force already.
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))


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

    def reply(kind: str, text: str = "") -> None:
        replies.write(REPLY_MARK + json.dumps([kind, text[:_LONGEST_TEXT]]).encode() + b"\n")
        replies.flush()

    path, name, megabytes, game = pickle.load(requests)
    if not isinstance(game, Game):
        game = registry.game(game[0], **game[1])
    heard: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, heard), daemon=True).start()
    reply("ready")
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
