"""Sample inputs and small helpers that the tasks of the FoCdle exercise share.

FoCdle is like Wordle, but the secret is an equation such as "25+4*12=73". Each character of a guess
gets a *tile*, `(position, symbol, color)`. The tiles of one guess are its `info`, and `all_info`
has the `info` of every guess so far.
"""

from collections.abc import Iterator
from itertools import product
from random import Random

from unriddle.classroom.focdle import _SYMBOLS, GREEN, _Info

AllInfo = list[_Info]

SHORTEST_REAL_LENGTH = 7
_SAMPLE_SECRETS = ("1+2*3=7", "9-1-1=7", "11+1*1=12", "25+4*12=73", "99%98*99=99", "88*88+88=7832")
# When a random guess is drawn, each character of the secret is put in the pool this many times.
_SECRET_WEIGHT = 3


def all_strings(symbols: str, length: int) -> list[str]:
    """Return every string of this length over these symbols."""
    return ["".join(characters) for characters in product(symbols, repeat=length)]


def short_pairs() -> Iterator[tuple[str, str]]:
    """Yield every `(secret, guess)` of up to four characters over two or three symbols.

    These are not equations, but they make the clearest examples. Only secrets that start with 1 are
    needed, since the others differ from those only in the names of their symbols.
    """
    for symbols, length in ("12+", 1), ("12+", 2), ("12+", 3), ("12", 4):
        guesses = all_strings(symbols, length)
        secrets = [string for string in guesses if string.startswith("1")]
        yield from product(secrets, guesses)


def pad_to_real_length(short: str) -> str:
    """Return a short string of 0, 1, 2 and +, lengthened to a real FoCdle's with other symbols."""
    return short + "=345678"[: SHORTEST_REAL_LENGTH - len(short)]


def random_games(count: int, max_guesses: int) -> Iterator[tuple[str, list[str]]]:
    """Yield real secrets, each with 1 to `max_guesses` guesses that share many of its symbols.

    They are the same in every run.
    """
    rng = Random(count)
    for secret in rng.choices(_SAMPLE_SECRETS, k=count):
        pool = secret * _SECRET_WEIGHT + _SYMBOLS
        guesses = ["".join(rng.choices(pool, k=len(secret))) for _ in range(max_guesses)]
        yield secret, guesses[: rng.randint(1, max_guesses)]


def colors_of(info: _Info) -> list[str]:
    """Return the colour of each tile."""
    return [color for _, _, color in info]


def symbols_colored(all_info: AllInfo, *colors: str) -> set[str]:
    """Return the symbols that have had one of these colours on any tile."""
    return {symbol for info in all_info for _, symbol, color in info if color in colors}


def fits_positions(guess: str, all_info: AllInfo) -> bool:
    """Return whether a guess keeps every green tile's symbol in place, and no other tile's.

    How many copies of each symbol the guess has is not checked.
    """
    tiles = (tile for info in all_info for tile in info)
    return all((guess[position] == symbol) == (color == GREEN) for position, symbol, color in tiles)
