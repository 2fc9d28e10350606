"""Finds a student's solver among their functions, and asks it for guesses.

This runs inside the student's process, for `unriddle bench --player`. A *player* is a function
`f(game, moves)` that returns the next guess, where `moves` has each guess so far with its clue. In
FoCdle it may instead have the course exercise's form, `f(all_info, difficulty)`, and is adapted.

FoCdle is like Wordle with equations. There `all_info` has the coloured tiles of each guess so far,
and `difficulty` is the secret's length. A *stub* is a function with only placeholders, such as
`pass`.
"""

import inspect
from collections.abc import Callable
from typing import Any

from unriddle.classroom import focdle, mastermind
from unriddle.classroom._student_process.loader import FunctionMissing, Loader, names_used_by
from unriddle.classroom._student_process.protocol import FOCDLE_PLAYER_NAMES, PLAYER_NAMES
from unriddle.model import Game, Move
from unriddle.strategies.answers import FoundSolution, NoSolution, PlayerFunction, guess_in
from unriddle.util.errors import IllegalGuess, UnriddleError, quoted
from unriddle.util.text import join_words


def find_player(loader: Loader, name: str | None, game: Game) -> tuple[str, PlayerFunction]:
    """Return the student's player after its name, or raise UnriddleError to say why there is none.

    If no `name` is given, the usual names are tried, and one that is only a stub gives way to one
    that is written. If none of them exists, the one function that looks like a player is used.
    """
    hints: list[str] = []
    stubs = []
    for candidate in [name] if name else PLAYER_NAMES:
        try:
            function = loader.find_function(candidate)
        except FunctionMissing as missing:
            hints += missing.args
            continue
        if candidate not in loader.stubs:
            return candidate, _adapt(candidate, function, game)
        stubs.append((candidate, function))
    if stubs:
        stub_name, stub = stubs[0]
        return stub_name, _adapt(stub_name, stub, game)

    if not name:
        likely = _likely_players(loader.public_functions())
        if len(likely) == 1:
            return likely[0], _adapt(likely[0], loader.find_function(likely[0]), game)
        if likely:
            hints.append(f"add :FUNCTION to choose from {join_words(likely, 'or')}")

    usual_name = FOCDLE_PLAYER_NAMES[0] if game.name == "focdle" else PLAYER_NAMES[0]
    message = f"it has no function {quoted(name or usual_name)}"
    hints += loader.errors.values()
    if hints:
        message += f"; {hints[0]}"
    raise UnriddleError(message)


def ask_player(player: PlayerFunction, game: Game, moves: tuple[Move, ...]) -> tuple[str, str]:
    """Call the player, and return the kind of answer that it gave, with a text.

    For the kind "guess", and for "found", which claims to know the secret, the text is the guess.
    The kinds "wrong claim" and "illegal guess" lose the game, and their text says why.
    """
    # It may be a string, or one of the library's answers: `FoundSolution` claims to know the
    # secret, and `NoSolution` claims that none fits, which is never so in a refereed game.
    answer = player(game, moves)
    try:
        guess = guess_in(answer)
    except IllegalGuess as error:
        reason = "wrong claim" if isinstance(answer, NoSolution) else "illegal guess"
        return reason, str(error)
    kind = "found" if isinstance(answer, FoundSolution) else "guess"
    return kind, guess


def _likely_players(functions: dict[str, Callable[..., object]]) -> list[str]:
    """Return the names of the functions that look most like a player, and least like a helper."""
    exercise_names = (*focdle.__all__, *mastermind.__all__)
    names = [name for name in functions if name not in exercise_names]
    parameters = {
        name: [parameter.name for parameter in _first_two_parameters(functions[name])]
        for name in names
    }
    # Each of the three filters is ignored if it would leave nothing.
    names = [name for name in names if len(parameters[name]) == 2] or names
    names = [name for name in names if parameters[name][:1] in (["game"], ["all_info"])] or names
    # A function that another candidate calls is its helper.
    helpers: set[str] = set()
    for name in names:
        helpers |= names_used_by(functions[name]) - {name}
    return [name for name in names if name not in helpers] or names


def _first_two_parameters(function: Callable[..., object]) -> list[inspect.Parameter]:
    return list(inspect.signature(function).parameters.values())[:2]


def _adapt(name: str, function: Callable[..., Any], game: Game) -> PlayerFunction:
    """Return the function as one that takes `(game, moves)`, wrapping it if it does not."""
    if game.name != "focdle" or not _has_exercise_form(name, function):
        return function

    def player(game: Game, moves: tuple[Move, ...]) -> object:
        all_info: list[Any] = [focdle._info_from_tiles(guess, str(clue)) for guess, clue in moves]
        if name == "create_guess":  # The exercise asks this one again if its guess does not fit.
            return focdle._ask_until_it_fits(function, all_info, game.length)
        return function(all_info, game.length)

    return player


def _has_exercise_form(name: str, function: Callable[..., object]) -> bool:
    """Return whether a function seems to take the FoCdle exercise's `(all_info, difficulty)`."""
    parameters = _first_two_parameters(function)
    for parameter in parameters:
        if (
            isinstance(parameter.default, int)
            or "info" in parameter.name
            or "diff" in parameter.name
        ):
            return True
    takes_game_or_moves = any(parameter.name in ("game", "moves") for parameter in parameters)
    return name in FOCDLE_PLAYER_NAMES and not takes_game_or_moves
