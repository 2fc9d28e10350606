"""Mastermind: draw a code, test that a guess is one, and score it."""

from collections.abc import Iterator
from itertools import product
from random import Random

from unriddle.classroom._tasks import Task
from unriddle.classroom.mastermind import get_code, get_feedback, valid_code


def codes(colors: str, *lengths: int) -> list[str]:
    return ["".join(code) for length in lengths for code in product(colors, repeat=length)]


def pairs() -> Iterator[tuple[str, ...]]:
    for length in 1, 2, 3:
        yield from product(codes("RGB", length), repeat=2)
    draw = Random(0)
    for length, colors in [(4, "RGB"), (4, "ROYGBP"), (5, "RGB"), (6, "ROYGBP")] * 60:
        yield tuple("".join(draw.choices(colors, k=length)) for _ in range(2))


def is_code(got: object, colors: str, code_length: int) -> bool:
    return isinstance(got, str) and valid_code(colors, code_length, got)


def a_list(got: list[str], colors: str, code_length: int) -> bool:
    """The code is returned as a list. It must be one string."""
    return isinstance(got, list) and valid_code(colors, code_length, "".join(got))


def never_repeats(got: object, colors: str, code_length: int) -> bool:
    """A colour is never used twice. Each position is drawn from all the colours."""
    return isinstance(got, Exception) and code_length > len(colors)


def color_never_drawn(drawn: list[str], colors: str, code_length: int) -> bool:
    """every colour now and then

    One of the colours is never drawn. Check both ends of the range that you draw from.
    """
    return len(drawn) >= 300 and set("".join(drawn)) != set(colors)


def code_never_drawn(drawn: list[str], colors: str, code_length: int) -> bool:
    """every possible code now and then

    Some codes are never drawn. Each position is drawn on its own, and a colour may repeat.
    """
    return len(drawn) >= 300 and len(set(drawn)) < len(colors) ** code_length


def same_truth(got: object, colors: str, code_length: int, guess: str) -> bool:
    return bool(got) == valid_code(colors, code_length, guess)


def length_ignored(got: object, colors: str, code_length: int, guess: str) -> bool:
    """A guess of the wrong length is accepted."""
    return got is True and set(guess) <= set(colors)


def peg_ignored(got: object, colors: str, code_length: int, guess: str) -> bool:
    """Not every peg is checked. The guess is valid only if all of them are colours."""
    return got is True and len(guess) == code_length


def empty_refused(got: object, colors: str, code_length: int, guess: str) -> bool:
    """The empty guess is refused, although it is the right one for a code of length 0."""
    return not guess and not code_length


def keys_out_of_order(got: str, code: str, guess: str) -> bool:
    """The keys are right, but out of order. Every b comes before the first w."""
    return isinstance(got, str) and sorted(got) == list(get_feedback(code, guess))


def too_many_whites(got: str, code: str, guess: str) -> bool:
    """A repeated colour gets too many white pegs. Each peg of the code, and each of the guess, can
    earn only one key, black or white."""
    right = get_feedback(code, guess)
    repeated = len(set(guess)) < len(guess) or len(set(code)) < len(code)
    return repeated and set(got) <= {"b", "w"} and got.count("w") > right.count("w")


def whites_before_blacks(got: str, code: str, guess: str) -> bool:
    """White pegs are given before the black ones are settled, so a white can use up a peg that a
    black further on needs."""
    blacks = [place for place, color in enumerate(guess) if color == code[place]]
    return too_many_whites(got, code, guess) and any(
        code[place] in (one, other) and one != other
        for place in blacks
        for one, other in zip(code[:place], guess[:place], strict=True)
    )


def too_few_whites(got: str, code: str, guess: str) -> bool:
    """A peg that has the right colour in the wrong place does not always get its white key."""
    right = get_feedback(code, guess)
    return got.count("b") == right.count("b") and got.count("w") < right.count("w")


LONG_GUESSES = [("ROYGBP", 6, "PYYORG".replace(color, "K", 1)) for color in "PYORGB"]
TASKS = [
    Task(
        get_code,
        [("R", 1), ("RG", 1), ("RG", 2), ("RG", 3), ("RGB", 2), ("ROYGBP", 1), ("ROYGBP", 4)],
        allows=is_code,
        draws=lambda colors, code_length: 300 if len(colors) ** code_length < 10 else 10,
        mistakes=[a_list, never_repeats],
        patterns=[color_never_drawn, code_never_drawn],
    ),
    Task(
        valid_code,
        [*product(("RBG", "RY"), range(4), codes("RGY", 0, 1, 2, 3)), *LONG_GUESSES],
        allows=same_truth,
        mistakes=[empty_refused, length_ignored, peg_ignored],
    ),
    Task(
        get_feedback,
        list(pairs()),
        mistakes=[keys_out_of_order, whites_before_blacks, too_many_whites, too_few_whites],
    ),
]
