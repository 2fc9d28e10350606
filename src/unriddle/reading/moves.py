"""A move as people type it: guess:clue, guess=clue or guess clue."""

import re
from collections.abc import Callable
from itertools import islice

from unriddle.core.alphabet import typed_symbols
from unriddle.core.clue import Move
from unriddle.core.errors import Malformed, UnriddleError, quoted
from unriddle.core.game import Game
from unriddle.core.limits import MAX_LENGTH
from unriddle.reading.clues import LONGEST_CLUE, SQUARE, read_counts, read_tiles, with_squares

# Matches may overlap, since a FoCdle guess can end in "=". Squares need no separator at all.
_SEPARATOR = re.compile(rf"(?<=\S)(?=(\s*+[:=]\s*+|\s++|(?<=\w)(?={SQUARE})))")


def reads(reader: Callable[..., object], *arguments: object) -> bool:
    """Whether the reader accepts its input."""
    try:
        reader(*arguments)
    except UnriddleError:
        return False
    return True


def _splits(text: str) -> list[tuple[str, str, str]]:
    """Each way to cut the text into a guess, a separator and a clue, from the left."""
    if len(text) > 2 * LONGEST_CLUE:
        raise Malformed(f"{quoted(text)} is far too long for a move")
    text = with_squares(text).strip()
    cuts = list(islice(_SEPARATOR.finditer(text), 2 * MAX_LENGTH))
    return [(text[: cut.start()], cut[1].strip(), text[cut.end(1) :]) for cut in cuts]


def split_move(text: str) -> tuple[str, str]:
    """The guess and the clue, as far as they can be told apart without the game.

    The clue is empty if the text is only a guess.
    """
    splits = _splits(text)
    likely = [
        (_doubt(place, separator, clue), guess, clue)
        for place, (guess, separator, clue) in enumerate(splits)
        if _could_follow(guess, separator, clue)
    ]
    if likely:
        return min(likely)[1:]
    for wanted in (":", "=", ""):
        for guess, separator, clue in splits:
            if separator == wanted and (wanted != "=" or guess.isalpha()):
                spread = len(typed_symbols(guess)) == 1 or typed_symbols(text) == text.split()
                if wanted or not spread:
                    return guess, clue
    return text.strip(), ""


def _could_follow(guess: str, separator: str, clue: str) -> bool:
    length = len(typed_symbols(guess))
    if " " in guess and not separator and re.fullmatch(r"[a-z]{4,6}|[a-z]{3,} [\d, ]+", clue):
        return clue in ("none", "fermi", "pica", "pico", "bagels")  # Or else it is one more colour.
    equation = separator == "=" and not guess.isalnum()
    return reads(read_tiles, clue, length) or (reads(read_counts, clue, length) and not equation)


def _doubt(place: int, separator: str, clue: str) -> tuple[bool, bool, int]:
    """In "1 2 3 2 0" the clue starts as early as it can, and in "R O B W bw" as late."""
    early = not place or any(map(str.isdecimal, clue))
    return separator != ":", not early, place if early else -place


def read_move(game: Game, text: str) -> Move:
    """A move that may have been played elsewhere, so its guess need not be in the list."""
    # The game's length settles where the guess ends.
    fitting = [(guess, clue) for guess, _, clue in _splits(text) if reads(game.read_code, guess)]
    if fitting:
        guess, clue = fitting[0]
    else:
        guess, clue = (text, "") if reads(game.read_code, text) else split_move(text)
    guess = game.read_guess(guess)
    if not clue:
        example = ("GY" + "-" * game.length)[: game.length] if game.tiles else "1,0"
        raise Malformed(
            f"{quoted(guess)} needs its clue, as in {quoted(f'{guess}:{example}', 200)}"
        )
    return Move(guess, game.read_clue(clue))
