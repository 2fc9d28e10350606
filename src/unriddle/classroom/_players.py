"""A student's function as a player, within the student's process."""

import inspect
from collections.abc import Callable
from typing import Any

from unriddle.classroom import focdle, mastermind
from unriddle.classroom._loading import Loader, NotWritten
from unriddle.classroom._work import PLAYER_NAMES
from unriddle.model import Game, Move
from unriddle.strategies.answers import FoundSolution, NoSolution, PlayerFunction, guess_in
from unriddle.util.errors import IllegalGuess, UnriddleError, quoted
from unriddle.util.text import listed


def player_in(loader: Loader, name: str | None, game: Game) -> PlayerFunction:
    hints: list[str] = []
    found = {}
    for wanted in [name] if name else PLAYER_NAMES:
        try:
            found[wanted] = loader.find(wanted)
        except NotWritten as missing:
            hints += missing.args
        if wanted in found and not loader.unfinished.get(wanted):
            return _as_player(wanted, found[wanted], game)
    if not name and not found:
        likely = _likely_players(loader.own_functions())
        if len(likely) > 1:
            hints.append(f"add :FUNCTION to choose from {listed(likely, 'or')}")
        found = {each: loader.find(each) for each in likely if len(likely) == 1}
    if found:
        return _as_player(*next(iter(found.items())), game)
    lack = f"it has no function {quoted(name or PLAYER_NAMES[game.name == 'focdle'])}"
    raise UnriddleError("; ".join([lack, *[*hints, *loader.faults.values()][:1]]))


def answer_of(player: PlayerFunction, game: Game, moves: tuple[Move, ...]) -> tuple[str, str]:
    answer = player(game, moves)
    try:
        return "found" if isinstance(answer, FoundSolution) else "guess", guess_in(answer)
    except IllegalGuess as error:
        return "wrong claim" if isinstance(answer, NoSolution) else "illegal guess", str(error)


def _likely_players(functions: dict[str, Callable[..., object]]) -> list[str]:
    """Helpers take other arguments than a player, or are called by one."""
    names = [name for name in functions if name not in (*focdle.__all__, *mastermind.__all__)]
    takes = {name: [p.name for p in _parameters(functions[name])] for name in names}
    names = [name for name in names if len(takes[name]) == 2] or names
    names = [n for n in names if takes[n][:1] in (["game"], ["all_info"])] or names
    called = {other for n in names for other in _uses(inspect.unwrap(functions[n])) if other != n}
    return [name for name in names if name not in called] or names


def _uses(function: Any) -> list[str]:
    codes, names = [function.__code__], []
    for code in codes:
        codes += filter(inspect.iscode, code.co_consts)
        names += code.co_names
    return names


def _parameters(function: Callable[..., object]) -> list[inspect.Parameter]:
    return list(inspect.signature(function).parameters.values())[:2]


def _as_player(name: str, function: Callable[..., Any], game: Game) -> PlayerFunction:
    """The FoCdle exercise's functions are `f(all_info, difficulty)`."""
    if game.name != "focdle":
        return function
    parameters = _parameters(function)
    marked = (
        isinstance(p.default, int) or "info" in p.name or "diff" in p.name for p in parameters
    )
    named = name in PLAYER_NAMES[1:] and not any(p.name in ("game", "moves") for p in parameters)
    if not (named or any(marked)):
        return function

    def player(game: Game, moves: tuple[Move, ...]) -> object:
        all_info: list[Any] = [focdle._info(guess, str(clue)) for guess, clue in moves]
        if name == "create_guess":
            return focdle._next_guess(function, all_info, game.length)
        return function(all_info, game.length)

    return player
