"""How a student's `passes_restrictions(guess, all_info)` is marked, in the FoCdle exercise.

FoCdle is like Wordle with equations. The function says whether `guess` could still be the secret,
going by the colours alone. `all_info` has an `info` for each earlier guess, which is a list of
tiles `(position, symbol, color)`.

`TASK`, at the end, ties everything together; see `Task`. Each function that it lists as a mistake
says whether the student's wrong answer, `got`, shows that mistake. One that raises counts as false.
Its docstring is what the student reads.
"""

from collections.abc import Callable, Iterator
from random import Random

from unriddle.classroom._exercises.exercise import Sample, part_for
from unriddle.classroom._exercises.focdle.common import (
    AllInfo,
    all_strings,
    colors_of,
    fits_positions,
    pad_to_real_length,
    random_games,
    short_pairs,
    symbols_colored,
)
from unriddle.classroom._judging.task import Task
from unriddle.classroom.focdle import _SYMBOLS, GREYY, passes_restrictions, set_colors

# The arguments of one call: a guess and `all_info`.
Input = tuple[str, AllInfo]
# It is applied to each very short string, and either lengthens it or leaves it as it is.
Padding = Callable[[str], str]

NEAR_MISSES_PER_GAME = 3
# This many copies of a symbol are added to the 15 of FoCdle, so that it is drawn about every other
# time.
SWAP_WEIGHT = 15
LONG_GAME_GUESSES = 7


def all_inputs(pad: Padding) -> list[Input]:
    """Return all the inputs to try the function on."""
    # With no earlier guesses anything passes, even if it does not look like an equation.
    first_guesses: list[Input] = [(pad("1"), []), ("1111111111", []), ("==+-*%0====", [])]
    return [*first_guesses, *short_inputs(pad), *realistic_inputs(), *long_game_inputs(pad)]


def short_inputs(pad: Padding) -> Iterator[Input]:
    """Yield short guesses, each after one earlier guess of up to three 1s and 2s."""
    # Each pair is read the other way round, so that it is the earlier guess that starts with 1.
    infos = {
        tuple(set_colors(pad(secret), pad(earlier_guess)))
        for earlier_guess, secret in short_pairs()
        if len(earlier_guess) <= 3 and "+" not in earlier_guess
    }
    for info in sorted(infos):
        all_info: AllInfo = [list(info)]
        unpadded_length = sum(symbol in "12" for _, symbol, _ in info)
        for guess in map(pad, all_strings("12+", unpadded_length)):
            # A guess that breaks two tiles shows nothing that one with a single fault does not.
            broken_tiles = sum(not fits_positions(guess, [[tile]]) for tile in info)
            if broken_tiles <= 1:
                yield guess, all_info


def realistic_inputs() -> Iterator[Input]:
    """Yield real secrets after a few earlier guesses, and strings that nearly match them."""
    rng = Random(0)
    for secret, earlier_guesses in random_games(count=40, max_guesses=3):
        all_info: AllInfo = [set_colors(secret, guess) for guess in earlier_guesses]
        yield secret, all_info
        yield secret, []
        for _ in range(NEAR_MISSES_PER_GAME):
            # Swap two symbols, but about half the time replace one of them with a random symbol.
            first, second = rng.sample(range(len(secret)), 2)
            near_miss = list(secret)
            near_miss[first] = secret[second]
            near_miss[second] = rng.choice(secret[first] * SWAP_WEIGHT + _SYMBOLS)
            yield "".join(near_miss), all_info


def long_game_inputs(pad: Padding) -> Iterator[Input]:
    """Yield long games in which a single earlier guess, each in turn, rules the new guess out."""
    secret, guess = pad("1"), pad("2")
    for deciding_turn in range(LONG_GAME_GUESSES):
        earlier_guesses = [pad("0")] * LONG_GAME_GUESSES
        earlier_guesses[deciding_turn] = guess
        yield guess, [set_colors(secret, earlier) for earlier in earlier_guesses]


def same_truth_value(got: object, guess: str, all_info: AllInfo) -> bool:
    """Return whether the answer is right, if any true or false value will do."""
    return bool(got) == passes_restrictions(guess, all_info)


# Mistakes


def grey_means_absent(got: object, guess: str, all_info: AllInfo) -> bool:
    """A grey copy is taken to mean that the symbol is absent. If the same guess also has it in
    green or yellow, grey only means that there are no more copies."""
    return got in (False, None) and bool(symbols_colored(all_info, GREYY) & set(guess))


def scored_backwards(got: object, guess: str, all_info: AllInfo) -> bool:
    """The secret and the guess are swapped. The new guess stands for the secret, against which
    each earlier guess must get the colours that it got."""
    earlier_guesses = ["".join(symbol for _, symbol, _ in info) for info in all_info]
    backwards_colors = [colors_of(set_colors(earlier, guess)) for earlier in earlier_guesses]
    backwards_answer = backwards_colors == [colors_of(info) for info in all_info]
    return got == backwards_answer


def one_row_only(got: object, guess: str, all_info: AllInfo) -> bool:
    """Not all of the earlier guesses are looked at. Every one of them restricts the guess."""
    return got is True and any(passes_restrictions(guess, [info]) for info in all_info)


def counts_ignored(got: object, guess: str, all_info: AllInfo) -> bool:
    """The number of copies is not fully checked. Greens and yellows give the least number of a
    symbol, and with a grey one that number is exact."""
    return got is True and fits_positions(guess, all_info)


def positions_ignored(got: object, guess: str, all_info: AllInfo) -> bool:
    """The positions are not fully checked. A green symbol must stay, and a yellow or grey one
    cannot stay."""
    return got is True and not fits_positions(guess, all_info)


TASK = Task(
    passes_restrictions,
    all_inputs(pad=lambda short: short),
    # A function that refuses very short strings is tried on these instead.
    otherwise=all_inputs(pad=pad_to_real_length),
    allows=same_truth_value,
    mistakes=[grey_means_absent, scored_backwards, one_row_only, counts_ignored, positions_ignored],
)
PART = part_for(
    TASK,
    sample=lambda case: Sample(case.arguments, "truth", case.answer),
    helpers={"set_colors", "all_green"},
)
