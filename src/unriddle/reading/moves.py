r"""Read one move as people type it: "crane:--Y-G", "crane=--Y-G" or "crane --Y-G".

A move is a guess and the clue that it got. The hard part is to find where the guess ends, because
a separator can also be part of either: the equation "12+35=47" has "=", and the Mastermind move
"R O B W 2 1" has spaces. So every possible split is listed, and the likeliest is taken.

A code is a guess or a secret. A `Rule` reads a game's clues, and `accepts(reader, text)` says
whether a reader takes the text without an error.
"""

import re
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from unriddle.model import Game, Move, Rule
from unriddle.model.alphabet import typed_symbols
from unriddle.rules.clue_text import MAX_CLUE_LENGTH, SQUARE_PATTERN, restore_squares
from unriddle.util.errors import Malformed, accepts, quoted
from unriddle.util.limits import MAX_LENGTH
from unriddle.util.text import is_letter

# Given a length of code, this returns the clue rule that the game would have at that length.
RuleFor = Callable[[int], Rule]

# The separator is captured inside a look-ahead so that matches may overlap, as they do where a
# guess itself ends in "=", which the equation game FoCdle allows.
_SEPARATOR = re.compile(
    rf"""
    (?<=\S)
    (?= ( \s*+ [:=] \s*+                            # A colon or equals sign,
        | \s++                                      # or only spaces,
        | (?<=[\w\u0300-\u1dff]) (?={SQUARE_PATTERN})  # or nothing, between a letter and a square.
    ) )
    """,
    re.VERBOSE,
)
# What could be a clue, or else the last colour of a guess: "brown", or "brown 2,1".
_CLUE_OR_COLOUR = re.compile(r"[a-z]{4,6}|[a-z]{3,} [\d, ]+")
# Words that are a whole clue. All but the first are from the game Bagels.
_ONE_WORD_CLUES = ("none", "fermi", "pica", "pico", "bagels")


class _Split(NamedTuple):
    """One way to divide a typed move."""

    guess: str
    # ":" or "=", or "" for spaces or nothing.
    separator: str
    clue: str


def read_move(game: Game, text: str) -> Move:
    """Return the move in the text. It may have been played elsewhere, with an unlisted guess."""
    guess, clue = split_move_for_game(game, text)
    guess = game.read_guess(guess)
    if not clue:
        example = quoted(f"{guess}:{game.rule.example}", 200)
        raise Malformed(f"{quoted(guess)} needs its clue, as in {example}")
    return Move(guess, game.read_clue(clue, guess))


def split_move_for_game(game: Game, text: str) -> tuple[str, str]:
    """Return the text of the guess and of the clue, which is empty if there is only a guess.

    The guess is the longest start of the text that is a code of the game: "new york", not "new".
    If none is, the split is a best effort, so that an error can be about the right part.
    """
    for guess, _, clue in [_Split(text, "", ""), *reversed(_possible_splits(text))]:
        if accepts(game.read_code, guess):
            return guess, clue
    return split_move(text, lambda _length: game.rule)


def split_move(text: str, rule_for: RuleFor) -> tuple[str, str]:
    """Return the guess and the clue, as far as they can be told apart without the game's length.

    The clue is empty if the text is only a guess.
    """
    splits = _possible_splits(text)
    readable = [
        (_rank(index, split), split.guess, split.clue)
        for index, split in enumerate(splits)
        if _clue_is_readable(split, rule_for)
    ]
    if readable:
        _, guess, clue = min(readable)
        return guess, clue

    # Any clue is mistyped, so go by the separators alone, starting with the surest.
    for guess, separator, clue in splits:
        if separator == ":":
            return guess, clue
    for guess, separator, clue in splits:
        # After anything but letters, "=" may be part of an equation.
        if separator == "=" and all(map(is_letter, guess)):
            return guess, clue
    for guess, separator, clue in splits:
        if not separator and not _is_spaced_out(guess, text):
            return guess, clue
    return text.strip(), ""


def _possible_splits(text: str) -> list[_Split]:
    """Return each way to divide the text at a separator, from the left."""
    if len(text) > 2 * MAX_CLUE_LENGTH:
        raise Malformed(f"{quoted(text)} is far too long for a move")
    text = restore_squares(text).strip()
    # Even a move with every symbol spaced out has its guess end within this many separators.
    matches = islice(_SEPARATOR.finditer(text), 2 * MAX_LENGTH)
    return [_Split(text[: m.start()], m[1].strip(), text[m.end(1) :]) for m in matches]


def _clue_is_readable(split: _Split, rule_for: RuleFor) -> bool:
    """Return whether the split's clue is a valid one for a guess of that length."""
    guess, separator, clue = split
    if " " in guess and not separator and _CLUE_OR_COLOUR.fullmatch(clue):
        return clue in _ONE_WORD_CLUES  # Any other word is one more colour of the guess.
    rule = rule_for(len(typed_symbols(guess)))
    return accepts(rule.read, clue)


def _rank(index: int, split: _Split) -> tuple[bool, bool, int]:
    """Return a sort key that is least for the likeliest split. `index` counts from the left.

    A colon is best, and next the very first split, whose guess is a single word. Failing that, a
    clue with digits starts as early as it can, as in "1 2 3 2 0", and any other as late as it can,
    as in "R O B W bw".
    """
    lacks_colon = split.separator != ":"
    if index == 0 or any(map(str.isdecimal, split.clue)):
        return lacks_colon, False, index
    return lacks_colon, True, -index


def _is_spaced_out(start: str, text: str) -> bool:
    """Return whether the space after `start` only separates one guess's symbols: "R O B W"."""
    return len(typed_symbols(start)) == 1 or typed_symbols(text) == text.split()
