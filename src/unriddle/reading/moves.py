"""A move as people type it: guess:clue, guess=clue or guess clue."""

import re
from collections.abc import Callable
from itertools import islice

from unriddle.model import Game, Move, Rule
from unriddle.model.alphabet import typed_symbols
from unriddle.rules.typed import LONGEST_CLUE, SQUARE, with_squares
from unriddle.util.errors import Malformed, quoted, reads
from unriddle.util.limits import MAX_LENGTH
from unriddle.util.text import is_letter

# The rule that a game would have, with codes of some length.
RuleFor = Callable[[int], Rule]

# Matches may overlap, since a FoCdle guess can end in "=". Squares need no separator at all.
_SEPARATOR = re.compile(rf"(?<=\S)(?=(\s*+[:=]\s*+|\s++|(?<=[\w\u0300-\u1dff])(?={SQUARE})))")


def _splits(text: str) -> list[tuple[str, str, str]]:
    """Each way to cut the text into a guess, a separator and a clue, from the left."""
    if len(text) > 2 * LONGEST_CLUE:
        raise Malformed(f"{quoted(text)} is far too long for a move")
    text = with_squares(text).strip()
    cuts = list(islice(_SEPARATOR.finditer(text), 2 * MAX_LENGTH))
    return [(text[: cut.start()], cut[1].strip(), text[cut.end(1) :]) for cut in cuts]


def split_move(text: str, rule_for: RuleFor) -> tuple[str, str]:
    """The guess and the clue, as far as they can be told apart without the game's length.

    The clue is empty if the text is only a guess.
    """
    splits = _splits(text)
    likely = [
        (_doubt(place, separator, clue), guess, clue)
        for place, (guess, separator, clue) in enumerate(splits)
        if _could_follow(guess, separator, clue, rule_for)
    ]
    if likely:
        return min(likely)[1:]
    for wanted in (":", "=", ""):
        for guess, separator, clue in splits:
            if separator == wanted and (wanted != "=" or all(map(is_letter, guess))):
                spread = len(typed_symbols(guess)) == 1 or typed_symbols(text) == text.split()
                if wanted or not spread:
                    return guess, clue
    return text.strip(), ""


def _could_follow(guess: str, separator: str, clue: str, rule_for: RuleFor) -> bool:
    if " " in guess and not separator and re.fullmatch(r"[a-z]{4,6}|[a-z]{3,} [\d, ]+", clue):
        return clue in ("none", "fermi", "pica", "pico", "bagels")  # Or else it is one more colour.
    return reads(rule_for(len(typed_symbols(guess))).read, clue)


def _doubt(place: int, separator: str, clue: str) -> tuple[bool, bool, int]:
    """In "1 2 3 2 0" the clue starts as early as it can, and in "R O B W bw" as late."""
    early = not place or any(map(str.isdecimal, clue))
    return separator != ":", not early, place if early else -place


def cut_move(game: Game, text: str) -> tuple[str, str]:
    # The game settles where the guess ends. Of "new" and "new york", the longer is meant.
    ways = [(text, "", ""), *reversed(_splits(text))]
    fitting = ((guess, clue) for guess, _, clue in ways if reads(game.read_code, guess))
    return next(fitting, None) or split_move(text, lambda _: game.rule)


def read_move(game: Game, text: str) -> Move:
    """A move that may have been played elsewhere, so its guess need not be in the list."""
    guess, clue = cut_move(game, text)
    guess = game.read_guess(guess)
    if not clue:
        example = quoted(f"{guess}:{game.rule.example}", 200)
        raise Malformed(f"{quoted(guess)} needs its clue, as in {example}")
    return Move(guess, game.read_clue(clue, guess))
