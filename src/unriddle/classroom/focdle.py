"""Reference solutions to the FoCdle exercise, under the names that its course uses.

FoCdle is like Wordle, but the secret is an equation such as "25+4*12=73". The exercise's terms are:

    difficulty   the length of the secret, from 7 to 15
    info         one coloured guess, as a `(position, character, color)` for each character
    all_info     a list with the `info` of every guess so far

This module is also the `hidden` that students import. So it is plain Python, and loads the
*engine*, which is the rest of Unriddle, only for `create_better_guess`. As in the engine, the
colours of a guess are worked on as one string of *tiles*, such as "G-Y--GG" for green, grey, yellow
and so on.
"""

import operator
import random
from collections.abc import Callable, Sequence
from numbers import Integral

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

# The default difficulty, which is the length of the secret.
DEF_DIFFIC = 10

# The colours of a tile: right place, wrong place, and no further copy in the secret.
GREEN = "green"
YELLO = "yellow"
GREYY = "grey"

# The largest of the three values on the left side of an equation.
MAX_VALUE = 99
OPERATORS = "+-*%"
EQUALITY = "="
DIGITS = "0123456789"

# How many guesses that do not fit the colours are sent back in one turn before one is played.
GCOUNT_MAX = 10
# How many random equations a student's `create_secret` may try before it returns NOT_POSSIBLE.
MAX_TRIALS = 20
NOT_POSSIBLE = "No FoCdle found of that difficulty"

_MIN_DIFFIC, _MAX_DIFFIC = 7, 15
_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "%": operator.mod}
_OPERATOR_PAIRS = [(first, second) for first in OPERATORS for second in OPERATORS]
_EXACT, _MISPLACED, _ABSENT = "G", "Y", "-"
_SYMBOLS = DIGITS + OPERATORS + EQUALITY
_COLOR_OF_TILE = {_EXACT: GREEN, _MISPLACED: YELLO, _ABSENT: GREYY}
_TILE_OF_COLOR = {color: tile for tile, color in _COLOR_OF_TILE.items()}
_NOTHING_FITS = "no FoCdle fits these colors"

_Info = Sequence[tuple[int, str, str]]
# A function from `all_info` and the difficulty to the next guess.
_Guesser = Callable[[list[_Info], int], str]


def create_secret(difficulty: int = DEF_DIFFIC) -> str:
    """Return a uniformly random secret of this length, or NOT_POSSIBLE if there is none."""
    if isinstance(difficulty, Integral) and not _MIN_DIFFIC <= difficulty <= _MAX_DIFFIC:
        return NOT_POSSIBLE
    length = check_number("length", difficulty, _MIN_DIFFIC, _MAX_DIFFIC)
    # The shortest secrets have room for only one digit in each value.
    largest = 9 if length == _MIN_DIFFIC else MAX_VALUE
    draw = random.random  # It is several times as fast as `random.randint`.
    while True:
        a, b, c = int(draw() * largest) + 1, int(draw() * largest) + 1, int(draw() * largest) + 1
        first, second = _OPERATOR_PAIRS[int(draw() * len(_OPERATOR_PAIRS))]
        if first in "+-" and second in "*%":
            result = _OPERATIONS[first](a, _OPERATIONS[second](b, c))
        else:
            result = _OPERATIONS[second](_OPERATIONS[first](a, b), c)
        if result >= 1:
            secret = f"{a}{first}{b}{second}{c}{EQUALITY}{result}"
            if len(secret) == length:
                return secret


def set_colors(secret: str, guess: str) -> list[tuple[int, str, str]]:
    """Return `(position, character, color)` for each character of the guess.

    Any two strings of one length will do. Neither need be an equation.
    """
    _check_length(guess, len(_require_string(secret)))
    return _info_from_tiles(guess, _tiles_for(guess, secret))


def all_green(info: _Info) -> bool:
    """Return whether this result of `set_colors` is a win."""
    _, tiles = _guess_and_tiles(info)
    return all(tile == _EXACT for tile in tiles)


def passes_restrictions(guess: str, all_info: Sequence[_Info]) -> bool:
    """Return whether `guess`, if it were the secret, would have given all these colors.

    Its arithmetic is not checked.
    """
    for earlier_guess, tiles in map(_guess_and_tiles, all_info):
        if len(_require_string(guess)) != len(earlier_guess):
            return False
        if _tiles_for(earlier_guess, guess) != tiles:
            return False
    return True


def create_guess(all_info: Sequence[_Info], difficulty: int = DEF_DIFFIC) -> str:
    """Return a guess that has, at each position, a random character that its colors there allow.

    This is the exercise's simple baseline. The guess is seldom a true equation.
    """
    length = check_number("length", difficulty, _MIN_DIFFIC, _MAX_DIFFIC)
    allowed_by_position = [_SYMBOLS] * length
    for earlier_guess, tiles in map(_guess_and_tiles, all_info):
        _check_length(earlier_guess, length)
        for position, (symbol, tile) in enumerate(zip(earlier_guess, tiles, strict=True)):
            allowed = allowed_by_position[position]
            if tile == _EXACT:
                allowed_by_position[position] = symbol if symbol in allowed else ""
            else:
                allowed_by_position[position] = allowed.replace(symbol, "")
    if not all(allowed_by_position):
        raise UnriddleError(_NOTHING_FITS)
    return "".join(random.choice(allowed) for allowed in allowed_by_position)


def create_better_guess(all_info: Sequence[_Info], difficulty: int = DEF_DIFFIC) -> str:
    """Return the engine's best guess.

    That is often a probe: a guess that cannot be the secret, and is played for what it reveals.
    """
    from unriddle.games.registry import game
    from unriddle.library import solve
    from unriddle.strategies.answers import FoundSolution, NoSolution

    answer = solve(game("focdle", length=difficulty), map(_guess_and_tiles, all_info))
    if isinstance(answer, NoSolution):
        raise UnriddleError(_NOTHING_FITS)
    return answer.secret if isinstance(answer, FoundSolution) else answer.guess


def solve_FoCdle(
    secret: str, create_guess: _Guesser = create_better_guess, debug: bool = False
) -> tuple[int, str]:
    """Play one game with `create_guess`, and return the number of guesses and the last of them.

    If `debug` is true, print each guess with its tiles.
    """
    difficulty = len(_require_string(secret))
    all_info: list[_Info] = []
    for guess_count in range(1, MAX_MOVES + 1):
        guess = _ask_until_it_fits(create_guess, all_info, difficulty)
        info = set_colors(secret, guess)
        all_info.append(info)
        if debug:
            print(f"{guess_count:3}", *_guess_and_tiles(info))
        if all_green(info):
            return guess_count, guess
    raise TooLarge(f"the secret was not found within the limit of {MAX_MOVES} guesses")


def _ask_until_it_fits(guesser: _Guesser, all_info: list[_Info], difficulty: int) -> str:
    """Return the guesser's next guess, asking again for one that does not fit the colors so far.

    A guess is taken anyway if the guesser repeats it, or once GCOUNT_MAX have been refused. So is
    an answer that is no string, for the caller to reject.
    """
    refused: list[str] = []
    while True:
        # It gets a copy, so that a guesser that changes its argument cannot spoil the game.
        guess = guesser([list(info) for info in all_info], difficulty)
        must_accept = not isinstance(guess, str) or guess in refused or len(refused) == GCOUNT_MAX
        if must_accept or passes_restrictions(guess, all_info):
            return guess
        refused.append(guess)


def _tiles_for(guess: str, secret: str) -> str:
    """Return the tiles that a guess earns. Greens come first, and then yellows from the left."""
    unmatched = [hidden for typed, hidden in zip(guess, secret, strict=True) if typed != hidden]
    tiles = ""
    for typed, hidden in zip(guess, secret, strict=True):
        if typed == hidden:
            tiles += _EXACT
        elif typed in unmatched:
            unmatched.remove(typed)
            tiles += _MISPLACED
        else:
            tiles += _ABSENT
    return tiles


def _require_string(code: str) -> str:
    """Return a guess or secret as it is, or raise Malformed if it is not a string."""
    if not isinstance(code, str):
        raise Malformed(f"a guess or secret must be a string, not {quoted(code)}")
    return code


def _check_length(guess: str, length: int) -> None:
    if len(_require_string(guess)) != length:
        raise Malformed(f"{quoted(guess)} does not have the secret's {length} characters")


def _info_from_tiles(guess: str, tiles: str) -> list[tuple[int, str, str]]:
    """Return the exercise's `info` for a guess and the engine's tiles."""
    return [
        (position, guess[position], _COLOR_OF_TILE[tile]) for position, tile in enumerate(tiles)
    ]


def _guess_and_tiles(info: _Info) -> tuple[str, str]:
    """Return the guess and the engine's tiles for an `info`, whose entries may be in any order."""
    try:
        by_position = {
            position: (symbol, _TILE_OF_COLOR[color]) for position, symbol, color in info
        }
        in_order = [by_position[position] for position in range(len(info))]
        if all(len(symbol) == 1 for symbol, _ in in_order):
            guess = "".join(symbol for symbol, _ in in_order)
            tiles = "".join(tile for _, tile in in_order)
            return guess, tiles
    except (TypeError, ValueError, KeyError):
        pass
    raise Malformed(f"{quoted(info)} is not a result of set_colors")
