"""FoCdle: make a secret, colour a guess, test a guess against the colours, and guess."""

from collections.abc import Callable, Iterator
from itertools import product
from random import Random
from typing import Any

from unriddle.classroom._tasks import Task
from unriddle.classroom.focdle import (
    _SYMBOLS,
    GREEN,
    GREYY,
    NOT_POSSIBLE,
    OPERATORS,
    YELLO,
    _Info,
    create_guess,
    create_secret,
    passes_restrictions,
    set_colors,
)
from unriddle.games.equations.focdle import LENGTH
from unriddle.games.registry import game

SECRETS = ("1+2*3=7", "9-1-1=7", "11+1*1=12", "25+4*12=73", "99%98*99=99", "88*88+88=7832")
Rows = list[_Info]


def codes(symbols: str, length: int) -> list[str]:
    return list(map("".join, product(symbols, repeat=length)))


def short_pairs() -> Iterator[tuple[str, str]]:
    """A secret may as well start with 1, since the names of the symbols do not matter."""
    for symbols, length in ("12+", 1), ("12+", 2), ("12+", 3), ("12", 4):
        every = codes(symbols, length)
        yield from product([code for code in every if code[0] == "1"], every)


def padded(code: str) -> str:
    return code + "=345678"[: 7 - len(code)]


def games(count: int, most_rows: int) -> Iterator[tuple[str, list[str]]]:
    """Secrets, each with guesses that share many of its symbols."""
    draw = Random(count)
    for secret in draw.choices(SECRETS, k=count):
        near = [draw.choices(secret * 3 + _SYMBOLS, k=len(secret)) for _ in range(most_rows)]
        yield secret, ["".join(guess) for guess in near[: draw.randint(1, most_rows)]]


def colors(info: _Info) -> list[str]:
    return [color for _, _, color in info]


# create_secret


def is_secret(got: Any, difficulty: int) -> bool:
    possible = LENGTH.low <= difficulty <= LENGTH.high
    return got == NOT_POSSIBLE or (possible and got in game("focdle", length=difficulty).secrets)


def result_not_positive(got: str, difficulty: int) -> bool:
    """A result of 0 or less is accepted. The number after the = must be at least 1."""
    return int(got.split("=")[1]) <= 0


def wrong_length(got: str, difficulty: int) -> bool:
    """The secret's length is not the difficulty. Every character counts, the = and result too."""
    return "=" in got and len(got) != difficulty


def value_out_of_range(got: str, difficulty: int) -> bool:
    """A value is out of range. Each of the three must be from 1 to 99."""
    values = got.split("=")[0].translate(dict.fromkeys(map(ord, OPERATORS), " ")).split()
    return not all(1 <= int(value) <= 99 for value in values)


def always_gives_up(secrets: list[str], difficulty: int) -> bool:
    """a secret in most calls

    It gives up in every call. Perhaps something is kept from one call to the next, such as a count
    of trials or a stored answer, or the same numbers are drawn every time.
    """
    return difficulty == 10 and set(secrets) == {NOT_POSSIBLE}


def gives_up_early(secrets: list[str], difficulty: int) -> bool:
    """a secret in most calls

    It gives up too soon, as if after the first draw. Most draws have the wrong length, so keep
    drawing, up to MAX_TRIALS times.
    """
    return difficulty in (10, 11) and secrets.count(NOT_POSSIBLE) > len(secrets) * 0.5


def too_few_secrets(secrets: list[str], difficulty: int) -> bool:
    """a new secret in nearly every call

    The same few secrets come again and again. Each call must draw its own values and operators.
    """
    return difficulty == 10 and len(set(secrets)) < len(secrets) / 4


def operator_never_drawn(secrets: list[str], difficulty: int) -> bool:
    """each of + - * % now and then

    One of the four operators is never drawn.
    """
    return difficulty == 10 and not set(OPERATORS) <= set("".join(secrets))


def operators_tied(secrets: list[str], difficulty: int) -> bool:
    """two operators that are sometimes the same

    The two operators are always the same, or never. Each is drawn on its own.
    """
    kinds = {len(set(secret) & set(OPERATORS)) for secret in secrets}
    return difficulty == 10 and not {1, 2} <= kinds


# set_colors


def swapped(got: _Info, secret: str, guess: str) -> bool:
    """The secret and the guess are swapped. It is the guess's characters that get colours."""
    other = set_colors(guess, secret)
    return colors(got) == colors(other) and [tile[0] for tile in got] == list(range(len(guess)))


def miscolored(got: _Info, secret: str, guess: str) -> list[tuple[int, str, str]]:
    """(position, right colour, its colour) of each wrong tile, if only colours are wrong."""
    pairs = list(zip(set_colors(secret, guess), got, strict=True))
    if any(tuple(tile[:2]) != right[:2] or tile[2] not in COLORS for right, tile in pairs):
        raise ValueError
    return [(right[0], right[2], tile[2]) for right, tile in pairs if right[2] != tile[2]]


def rightmost_first(got: _Info, secret: str, guess: str) -> bool:
    """The rightmost copy of a repeated symbol is marked first. Yellows go to the leftmost."""
    return colors(got) == colors(set_colors(secret[::-1], guess[::-1]))[::-1]


def yellows_before_greens(got: _Info, secret: str, guess: str) -> bool:
    """Yellows are given before the greens are settled, so a yellow can use up a symbol that a
    green further on needs."""
    wrong = miscolored(got, secret, guess)
    tiles = list(zip(guess, map(str.__eq__, guess, secret), strict=True))
    early = {s for at, (s, green) in enumerate(tiles) if not green and (s, True) in tiles[at:]}
    return bool(wrong) and {guess[place] for place, _, _ in wrong} <= early


def too_many_yellows(got: _Info, secret: str, guess: str) -> bool:
    """A repeated symbol gets too many yellows. Each copy in the secret can colour only one tile,
    green or yellow."""
    wrong = miscolored(got, secret, guess)
    return bool(wrong) and all(
        (right, its) == (GREYY, YELLO) and guess[place] in secret for place, right, its in wrong
    )


def too_few_yellows(got: _Info, secret: str, guess: str) -> bool:
    """A repeated symbol gets too few yellows. Each copy in the secret can colour one tile."""
    wrong = miscolored(got, secret, guess)
    return bool(wrong) and all(
        (right, its) == (YELLO, GREYY) and guess.count(guess[at]) > 1 for at, right, its in wrong
    )


def misspelled(got: _Info, secret: str, guess: str) -> bool:
    """A colour is spelled another way. Use the constants GREEN, YELLO and GREYY."""
    return all(len(tile) == 3 for tile in got) and not set(colors(got)) <= set(COLORS)


def out_of_order(got: _Info, secret: str, guess: str) -> bool:
    """The tiles are right, but are not in the order of their positions."""
    return sorted(map(tuple, got)) == set_colors(secret, guess)


COLORS = GREEN, YELLO, GREYY


# passes_restrictions


def restriction_inputs(pad: Callable[[str], str] = str) -> Iterator[tuple[str, Rows]]:
    # A guess need not look like an equation.
    yield from ((guess, []) for guess in (pad("1"), "1111111111", "==+-*%0===="))
    pairs = [(pad(s), pad(g)) for g, s in short_pairs() if len(g) < 4 and "+" not in g]
    for row in sorted({tuple(set_colors(*pair)) for pair in pairs}):
        all_info: Rows = [list(row)]
        # A guess that breaks two tiles shows nothing that one with a single fault does not.
        for code in map(pad, codes("12+", sum(symbol in "12" for _, symbol, _ in row))):
            if sum(not fits_places(code, [[tile]]) for tile in row) < 2:
                yield code, all_info
    draw = Random(0)
    for secret, played in games(40, 3):
        all_info = [set_colors(secret, guess) for guess in played]
        yield from ((secret, all_info), (secret, []))
        for _ in range(3):
            guess, (one, other) = list(secret), draw.sample(range(len(secret)), 2)
            guess[one], guess[other] = guess[other], draw.choice(guess[one] * 15 + _SYMBOLS)
            yield "".join(guess), all_info
    # In a long game, any one row may be all that rules a guess out.
    for telling in range(7):
        played = [pad("2" if row == telling else "0") for row in range(7)]
        yield pad("2"), [set_colors(pad("1"), each) for each in played]


def same_truth(got: object, guess: str, all_info: Rows) -> bool:
    return bool(got) == passes_restrictions(guess, all_info)


def marked(all_info: Rows, *wanted: str) -> set[str]:
    return {symbol for info in all_info for _, symbol, color in info if color in wanted}


def grey_means_absent(got: object, guess: str, all_info: Rows) -> bool:
    """A grey copy is taken to mean that the symbol is absent. If the same guess also has it in
    green or yellow, grey only means that there are no more copies."""
    return got in (False, None) and bool(marked(all_info, GREYY) & set(guess))


def scored_backwards(got: object, guess: str, all_info: Rows) -> bool:
    """The secret and the guess are swapped. The new guess stands for the secret, against which
    each earlier guess must get the colours that it got."""
    played = ("".join(symbol for _, symbol, _ in info) for info in all_info)
    backwards = [colors(set_colors(each, guess)) for each in played]
    return got == (backwards == list(map(colors, all_info)))


def one_row_only(got: object, guess: str, all_info: Rows) -> bool:
    """Not all of the earlier guesses are looked at. Every one of them restricts the guess."""
    return got is True and any(passes_restrictions(guess, [info]) for info in all_info)


def fits_places(guess: str, all_info: Rows) -> bool:
    tiles = (tile for info in all_info for tile in info)
    return all((guess[place] == symbol) == (color == GREEN) for place, symbol, color in tiles)


def counts_ignored(got: object, guess: str, all_info: Rows) -> bool:
    """The number of copies is not fully checked. Greens and yellows give the least number of a
    symbol, and with a grey one that number is exact."""
    return got is True and fits_places(guess, all_info)


def places_ignored(got: object, guess: str, all_info: Rows) -> bool:
    """The positions are not fully checked. A green symbol must stay, and a yellow or grey one
    cannot stay."""
    return got is True and not fits_places(guess, all_info)


# create_guess


def guessing_inputs() -> Iterator[tuple[Rows, int]]:
    yield from (([], length) for length in (7, 10, 15))
    # The secret has few symbols, so that a guesser that heeds the counts too is quick.
    rows = [
        *([guess] for guess in ("1000000", "1+1+1=8", "0100000", "2+4*5=6")),
        ["1+9-8=2", "5*1+3=8"],
        ["+1=3000", "2456789", "-*%0-*%"],  # Every symbol has been wrong somewhere.
    ]
    chosen = [("1+1+1=3", played) for played in rows]
    chosen += [("25+4*12=73", ["13+12-8=17", "21+3*17=72"])]
    # Each position has only one symbol left, and each symbol is needed in one of these.
    for secret in ("1+1+1=3", "9-8%7=8", "4*5+6=26", "20%6+1=3"):
        columns = [_SYMBOLS.replace(symbol, "") for symbol in secret]
        chosen.append((secret, list(map("".join, zip(*columns, strict=True)))))
    for secret, played in chosen:
        yield [set_colors(secret, guess) for guess in played], len(secret)


def respects_tiles(got: str, all_info: Rows, difficulty: int) -> bool:
    shaped = isinstance(got, str) and len(got) == difficulty and set(got) <= set(_SYMBOLS)
    return shaped and fits_places(got, all_info)


def drew_from_nothing(got: object) -> bool:
    signs = ("empty", "IndexError", "Sample larger")
    return isinstance(got, Exception) and any(sign in str(got) for sign in signs)


def runs_out(got: object, all_info: Rows, banned: set[str]) -> bool:
    """Whether a guesser failed where, without these symbols, a position has none left."""
    columns = [list(column) for column in zip(*all_info, strict=True)]
    return (isinstance(got, str) or drew_from_nothing(got)) and any(
        banned | marked([column], YELLO, GREYY) >= set(_SYMBOLS)
        for column in columns
        if not marked([column], GREEN)
    )


def green_everywhere(got: object, all_info: Rows) -> bool:
    return isinstance(got, str) and len(set(got)) == 1 and got[0] in marked(all_info, GREEN)


def grey_banned_everywhere(got: object, all_info: Rows, difficulty: int) -> bool:
    """A position is left without the symbol that it needs. Either a grey copy is taken to mean that
    the symbol is absent from the whole secret, or that symbol is never tried at all."""
    return runs_out(got, all_info, marked(all_info, GREYY))


def shared_set(got: object, all_info: Rows, difficulty: int) -> bool:
    """One set of symbols is shared by every position, so what is ruled out for one is ruled out
    for all. Each position needs a set of its own."""
    emptied = drew_from_nothing(got) and bool(marked(all_info, GREEN))
    wrong_somewhere = marked(all_info, YELLO, GREYY)
    return emptied or green_everywhere(got, all_info) or runs_out(got, all_info, wrong_somewhere)


def not_a_string(got: list[str], all_info: Rows, difficulty: int) -> bool:
    """The guess is returned as a list. It must be one string."""
    return isinstance(got, list)


def foreign_symbol(got: str, all_info: Rows, difficulty: int) -> bool:
    """The guess has a character that no FoCdle has. They are the digits, + - * % and =."""
    return isinstance(got, str) and not set(got) <= set(_SYMBOLS)


def guess_of_wrong_length(got: str, all_info: Rows, difficulty: int) -> bool:
    """The guess's length is not the difficulty."""
    return isinstance(got, str) and len(got) != difficulty


def tile_ignored(got: str, all_info: Rows, difficulty: int) -> bool:
    """A position's own tiles are not all respected. A green symbol must stay, and a yellow or grey
    one cannot come back there, whichever earlier guess showed it."""
    return not fits_places(got, all_info) and not green_everywhere(got, all_info)


LONG_PAIRS = [(secret, guess) for secret, played in games(40, 2) for guess in played]
TASKS = [
    Task(
        create_secret,
        [(difficulty,) for difficulty in range(6, 17)],
        allows=is_secret,
        draws=lambda difficulty: {9: 15, 10: 120, 11: 80, 12: 20}.get(difficulty, 2),
        mistakes=[result_not_positive, wrong_length, value_out_of_range],
        patterns=[
            *(always_gives_up, gives_up_early, too_few_secrets),
            *(operator_never_drawn, operators_tied),
        ],
    ),
    Task(
        set_colors,
        [*short_pairs(), *LONG_PAIRS],
        otherwise=[*(tuple(map(padded, pair)) for pair in short_pairs()), *LONG_PAIRS],
        mistakes=[
            *(out_of_order, misspelled, swapped, rightmost_first),
            *(yellows_before_greens, too_many_yellows, too_few_yellows),
        ],
    ),
    Task(
        passes_restrictions,
        list(restriction_inputs()),
        otherwise=list(restriction_inputs(padded)),
        allows=same_truth,
        mistakes=[
            grey_means_absent,
            scored_backwards,
            one_row_only,
            counts_ignored,
            places_ignored,
        ],
    ),
    Task(
        create_guess,
        list(guessing_inputs()),
        allows=respects_tiles,
        draws=lambda all_info, difficulty: {0: 2, 1: 30, 2: 10}.get(len(all_info), 3),
        mistakes=[
            *(not_a_string, foreign_symbol, guess_of_wrong_length),
            *(grey_banned_everywhere, shared_set, tile_ignored),
        ],
    ),
]
