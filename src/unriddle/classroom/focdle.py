"""FoCdle under the names that its course exercise uses."""

import random
from collections.abc import Callable, Sequence
from numbers import Integral

from unriddle.classroom._focdle_constants import (
    DEF_DIFFIC,
    DIGITS,
    EQUALITY,
    GCOUNT_MAX,
    GREEN,
    GREYY,
    MAX_TRIALS,
    MAX_VALUE,
    NOT_POSSIBLE,
    OPERATORS,
    YELLO,
)
from unriddle.games.equations.focdle import LENGTH
from unriddle.games.registry import game
from unriddle.library import solve
from unriddle.model.clue import ABSENT, EXACT, MISPLACED
from unriddle.rules.tiles import tiles_for
from unriddle.strategies.answers import FoundSolution, NoSolution
from unriddle.util.errors import Malformed, TooLarge, UnriddleError, check_number, quoted
from unriddle.util.limits import MAX_MOVES

__all__ = [
    "DEF_DIFFIC",
    "DIGITS",
    "EQUALITY",
    "GCOUNT_MAX",
    "GREEN",
    "GREYY",
    "MAX_TRIALS",
    "MAX_VALUE",
    "NOT_POSSIBLE",
    "OPERATORS",
    "YELLO",
    "all_green",
    "create_better_guess",
    "create_guess",
    "create_secret",
    "passes_restrictions",
    "set_colors",
    "solve_FoCdle",
]

_SYMBOLS = DIGITS + OPERATORS + EQUALITY
_COLORS = {EXACT: GREEN, MISPLACED: YELLO, ABSENT: GREYY}
_MARKS = {color: mark for mark, color in _COLORS.items()}
_NOTHING_FITS = "no FoCdle fits these colors"

# One guess with its tiles: (position, character, color) for each position.
_Info = Sequence[tuple[int, str, str]]
_Guesser = Callable[[list[_Info], int], str]


def create_secret(difficulty: int = DEF_DIFFIC) -> str:
    """A uniformly random secret of this length, or NOT_POSSIBLE if there is none."""
    if isinstance(difficulty, Integral) and not LENGTH.low <= difficulty <= LENGTH.high:
        return NOT_POSSIBLE
    secrets = game("focdle", length=difficulty).secrets
    return secrets.alphabet.decode(secrets.sample(1, random.getrandbits(64))[0])


def set_colors(secret: str, guess: str) -> list[tuple[int, str, str]]:
    """(position, character, color) for each position. Any two strings of one length will do."""
    _check_length(guess, len(_text(secret)))
    return _info(guess, tiles_for(guess, secret))


def all_green(info: _Info) -> bool:
    """Whether this result of `set_colors` is a win."""
    return all(mark == EXACT for mark in _move(info)[1])


def passes_restrictions(guess: str, all_info: Sequence[_Info]) -> bool:
    """Whether `guess`, as the secret, would have given these colors. It need not be true."""
    return all(
        len(_text(guess)) == len(played) and tiles_for(played, guess) == tiles
        for played, tiles in map(_move, all_info)
    )


def create_guess(all_info: Sequence[_Info], difficulty: int = DEF_DIFFIC) -> str:
    """The baseline: at each position, a random character that its own tiles allow."""
    allowed = [_SYMBOLS] * check_number("length", difficulty, LENGTH.low, LENGTH.high)
    for played, tiles in map(_move, all_info):
        _check_length(played, len(allowed))
        allowed = [
            tried * (tried in options) if mark == EXACT else options.replace(tried, "")
            for options, tried, mark in zip(allowed, played, tiles, strict=True)
        ]
    if not all(allowed):
        raise UnriddleError(_NOTHING_FITS)
    return "".join(map(random.choice, allowed))


def create_better_guess(all_info: Sequence[_Info], difficulty: int = DEF_DIFFIC) -> str:
    """The engine's best guess. It is often a probe, which cannot be the secret."""
    step = solve(game("focdle", length=difficulty), map(_move, all_info))
    if isinstance(step, NoSolution):
        raise UnriddleError(_NOTHING_FITS)
    return step.secret if isinstance(step, FoundSolution) else step.guess


def solve_FoCdle(
    secret: str, create_guess: _Guesser = create_better_guess, debug: bool = False
) -> tuple[int, str]:
    """Plays one game, and returns the number of guesses and the last of them."""
    all_info: list[_Info] = []
    for count in range(1, MAX_MOVES + 1):
        guess = _next_guess(create_guess, all_info, len(_text(secret)))
        all_info.append(set_colors(secret, guess))
        if debug:
            print(f"{count:3}", *_move(all_info[-1]))
        if all_green(all_info[-1]):
            return count, guess
    raise TooLarge(f"the secret was not found within the limit of {MAX_MOVES} guesses")


def _next_guess(guesser: _Guesser, all_info: list[_Info], difficulty: int) -> str:
    refused: list[str] = []
    while True:
        # A copy, so that a guesser that changes its argument cannot spoil the game.
        guess = guesser([list(info) for info in all_info], difficulty)
        final = not isinstance(guess, str) or guess in refused or len(refused) == GCOUNT_MAX
        if final or passes_restrictions(guess, all_info):
            return guess
        refused.append(guess)


def _text(code: str) -> str:
    if not isinstance(code, str):
        raise Malformed(f"a guess or secret must be a string, not {quoted(code)}")
    return code


def _check_length(guess: str, length: int) -> None:
    if len(_text(guess)) != length:
        raise Malformed(f"{quoted(guess)} does not have the secret's {length} characters")


def _info(guess: str, tiles: str) -> list[tuple[int, str, str]]:
    return [(place, guess[place], _COLORS[mark]) for place, mark in enumerate(tiles)]


def _move(info: _Info) -> tuple[str, str]:
    """A result of `set_colors` as the engine's guess and tiles."""
    try:
        by_place = {place: (symbol, _MARKS[color]) for place, symbol, color in info}
        tiles = [by_place[place] for place in range(len(info))]
        if all(len(symbol) == 1 for symbol, _ in tiles):
            return "".join(symbol for symbol, _ in tiles), "".join(mark for _, mark in tiles)
    except (TypeError, ValueError, KeyError):
        pass
    raise Malformed(f"{quoted(info)} is not a result of set_colors")
