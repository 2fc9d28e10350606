"""How a student's `set_colors(secret, guess)` is marked, in the FoCdle exercise.

The function colours a guess as Wordle does, and returns a *tile* for each character:

    set_colors("12+", "1+3") == [(0, "1", "green"), (1, "+", "yellow"), (2, "3", "grey")]

`TASK`, at the end, ties everything together; see `Task`. Each function that it lists as a mistake
says whether the student's wrong answer, `got`, shows that mistake. One that raises counts as false.
Its docstring is what the student reads.
"""

from typing import NamedTuple

from unriddle.classroom._exercises.exercise import part_for
from unriddle.classroom._exercises.focdle.common import (
    colors_of,
    pad_to_real_length,
    random_games,
    short_pairs,
)
from unriddle.classroom._judging.task import Task
from unriddle.classroom.focdle import GREEN, GREYY, YELLO, _Info, set_colors

COLORS = (GREEN, YELLO, GREYY)


class WrongTile(NamedTuple):
    """A tile to which the student gave the wrong colour."""

    symbol: str
    expected_color: str
    given_color: str


def find_wrong_tiles(got: _Info, secret: str, guess: str) -> list[WrongTile]:
    """Return the tiles of the wrong colour. Raise ValueError if anything else is wrong too."""
    wrong_tiles = []
    for (position, symbol, color), tile in zip(set_colors(secret, guess), got, strict=True):
        if tuple(tile[:2]) != (position, symbol) or tile[2] not in COLORS:
            raise ValueError("more than the choice of colour is wrong")
        if tile[2] != color:
            wrong_tiles.append(WrongTile(symbol, color, tile[2]))
    return wrong_tiles


# Mistakes


def out_of_order(got: _Info, secret: str, guess: str) -> bool:
    """The tiles are right, but are not in the order of their positions."""
    return sorted(map(tuple, got)) == set_colors(secret, guess)


def misspelled(got: _Info, secret: str, guess: str) -> bool:
    """A colour is spelled another way. Use the constants GREEN, YELLO and GREYY."""
    return all(len(tile) == 3 for tile in got) and not set(colors_of(got)) <= set(COLORS)


def swapped(got: _Info, secret: str, guess: str) -> bool:
    """The secret and the guess are swapped. It is the guess's characters that get colours."""
    swapped_colors = colors_of(set_colors(guess, secret))
    positions = [tile[0] for tile in got]
    return colors_of(got) == swapped_colors and positions == list(range(len(guess)))


def rightmost_first(got: _Info, secret: str, guess: str) -> bool:
    """The rightmost copy of a repeated symbol is marked first. Yellows go to the leftmost."""
    mirrored_colors = colors_of(set_colors(secret[::-1], guess[::-1]))
    return colors_of(got) == mirrored_colors[::-1]


def yellows_before_greens(got: _Info, secret: str, guess: str) -> bool:
    """Yellows are given before the greens are settled, so a yellow can use up a symbol that a
    green further on needs."""
    # The mistake can only affect a symbol that is green somewhere, and not green before that.
    seen_not_green = set()
    affected_symbols = set()
    for guess_symbol, secret_symbol in zip(guess, secret, strict=True):
        if guess_symbol != secret_symbol:
            seen_not_green.add(guess_symbol)
        elif guess_symbol in seen_not_green:
            affected_symbols.add(guess_symbol)
    wrong_tiles = find_wrong_tiles(got, secret, guess)
    return bool(wrong_tiles) and all(tile.symbol in affected_symbols for tile in wrong_tiles)


def too_many_yellows(got: _Info, secret: str, guess: str) -> bool:
    """A repeated symbol gets too many yellows. Each copy in the secret can colour only one tile,
    green or yellow."""
    wrong_tiles = find_wrong_tiles(got, secret, guess)
    return bool(wrong_tiles) and all(
        tile.expected_color == GREYY and tile.given_color == YELLO and tile.symbol in secret
        for tile in wrong_tiles
    )


def too_few_yellows(got: _Info, secret: str, guess: str) -> bool:
    """A repeated symbol gets too few yellows. Each copy in the secret can colour one tile."""
    wrong_tiles = find_wrong_tiles(got, secret, guess)
    return bool(wrong_tiles) and all(
        tile.expected_color == YELLO and tile.given_color == GREYY and guess.count(tile.symbol) > 1
        for tile in wrong_tiles
    )


# The inputs are pairs of a secret and a guess. A function that refuses very short strings is given
# the padded pairs in their place.
SHORT_PAIRS = list(short_pairs())
PADDED_PAIRS = [
    (pad_to_real_length(secret), pad_to_real_length(guess)) for secret, guess in SHORT_PAIRS
]
REAL_PAIRS = [
    (secret, guess)
    for secret, guesses in random_games(count=40, max_guesses=2)
    for guess in guesses
]

TASK = Task(
    set_colors,
    SHORT_PAIRS + REAL_PAIRS,
    otherwise=PADDED_PAIRS + REAL_PAIRS,
    mistakes=[
        out_of_order,
        misspelled,
        swapped,
        rightmost_first,
        yellows_before_greens,
        too_many_yellows,
        too_few_yellows,
    ],
)
PART = part_for(TASK)
