"""The marking scheme of the Mastermind exercise: the inputs to try, and the common mistakes.

A code is a string of coloured pegs, such as "RGGB". Students write three functions:

    get_code(colors, code_length)            draws a random code
    valid_code(colors, code_length, guess)   says whether the guess is a code
    get_feedback(code, guess)                gives the keys: a "b" (black) for each peg in the right
                                             place, then a "w" (white) for each in a wrong place

The tasks at the end tie everything together; see `Task`. Each function that one lists as a mistake
or a pattern takes what the student's function gave, then the arguments, and returns whether that
shows the mistake. One that raises counts as false. Its docstring is what the student reads.

A *mistake* is tested on one wrong answer, `got`. A *pattern* is tested on all the random answers to
one input, and the first paragraph of its docstring says what was expected.
"""

from collections.abc import Iterator
from itertools import product
from random import Random

from unriddle.classroom._exercises.exercise import Exercise, Sample, part_for
from unriddle.classroom._judging.scheme import Case
from unriddle.classroom._judging.task import Task
from unriddle.classroom._student_process.error_kinds import CallError, ErrorKind
from unriddle.classroom.mastermind import get_code, get_feedback, valid_code


def all_codes(colors: str, *lengths: int) -> list[str]:
    """Return every code over these colours that has one of these lengths."""
    return ["".join(code) for length in lengths for code in product(colors, repeat=length)]


# get_code

# Where there are fewer than FEW_CODES codes, MANY_DRAWS are all but certain to show each of them.
FEW_CODES = 10
MANY_DRAWS = 300
FEW_DRAWS = 10


def number_of_draws(colors: str, code_length: int) -> int:
    """Return how often to call `get_code` with these arguments."""
    return MANY_DRAWS if len(colors) ** code_length < FEW_CODES else FEW_DRAWS


def is_code(got: object, colors: str, code_length: int) -> bool:
    """Return whether `get_code` may give this answer."""
    return isinstance(got, str) and valid_code(colors, code_length, got)


def returns_list(got: list[str], colors: str, code_length: int) -> bool:
    """The code is returned as a list. It must be one string."""
    return isinstance(got, list) and valid_code(colors, code_length, "".join(got))


def never_repeats(got: object, colors: str, code_length: int) -> bool:
    """A colour is never used twice. Each position is drawn from all the colours."""
    # Such a function fails when it runs out of colours.
    had_nothing_to_pick = isinstance(got, CallError) and got.kind is ErrorKind.NOTHING_TO_PICK
    return had_nothing_to_pick and code_length > len(colors)


def color_never_drawn(drawn: list[str], colors: str, code_length: int) -> bool:
    """every colour now and then

    One of the colours is never drawn. Check both ends of the range that you draw from.
    """
    return len(drawn) >= MANY_DRAWS and set("".join(drawn)) != set(colors)


def code_never_drawn(drawn: list[str], colors: str, code_length: int) -> bool:
    """every possible code now and then

    Some codes are never drawn. Each position is drawn on its own, and a colour may repeat.
    """
    is_short = len(drawn) >= MANY_DRAWS and len(set(drawn)) < len(colors) ** code_length
    return is_short and set("".join(drawn)) == set(colors)


def code_sample(case: Case) -> Sample:
    """Return the form of a right answer, for the self-check."""
    colors, code_length = case.arguments
    return Sample(case.arguments, "matches", f"[{colors}]{{{code_length}}}")


# valid_code


def validity_inputs() -> Iterator[tuple[str, int, str]]:
    """Yield `(colors, code_length, guess)`: all short guesses, then some longer ones."""
    yield from product(("RBG", "RY"), range(4), all_codes("RGY", 0, 1, 2, 3))
    # K is not a colour. The guess has no B to replace, so the last of these is valid.
    for color in "PYORGB":
        yield "ROYGBP", 6, "PYYORG".replace(color, "K", 1)
    for guess in "ROYGBPROYG", "ROYGBPROYK", "ROYGBPROY", "ROYGBPROYGB":
        yield "ROYGBP", 10, guess
    yield "RGB", 2, "rg"


def not_true_or_false(got: object, colors: str, code_length: int, guess: str) -> bool:
    """The answer must be True or False. A function that ends without `return` gives None."""
    return not isinstance(got, Exception) and bool(got) == valid_code(colors, code_length, guess)


def length_ignored(got: object, colors: str, code_length: int, guess: str) -> bool:
    """A guess of the wrong length is accepted."""
    return got is True and set(guess) <= set(colors)


def peg_ignored(got: object, colors: str, code_length: int, guess: str) -> bool:
    """Not every peg is checked. The guess is valid only if all of them are colours."""
    return got is True and len(guess) == code_length


def empty_refused(got: object, colors: str, code_length: int, guess: str) -> bool:
    """The empty guess is refused, although it is the right one for a code of length 0."""
    return got is False and guess == "" and code_length == 0


# get_feedback

# Each of these lengths and sets of colours gets RANDOM_PAIRS_PER_SIZE random pairs of codes.
LONGER_SIZES = [(4, "RGB"), (4, "ROYGBP"), (5, "RGB"), (6, "ROYGBP")]
LONGER_SIZES += [(7, "RGB"), (8, "ROYGBP"), (9, "RGB"), (10, "RG"), (10, "ROYGBP")]
RANDOM_PAIRS_PER_SIZE = 40


def feedback_inputs() -> Iterator[tuple[str, ...]]:
    """Yield `(code, guess)`: every pair of up to three pegs in three colours, then longer ones."""
    for length in 1, 2, 3:
        yield from product(all_codes("RGB", length), repeat=2)
    rng = Random(0)
    for _ in range(RANDOM_PAIRS_PER_SIZE):
        for length, colors in LONGER_SIZES:
            code = "".join(rng.choices(colors, k=length))
            guess = "".join(rng.choices(colors, k=length))
            yield code, guess
    # These earn ten keys of one kind, which random pairs hardly ever do.
    yield "ROYGBPROYG", "ROYGBPROYG"
    yield "RGRGRGRGRG", "GRGRGRGRGR"


def keys_out_of_order(got: str, code: str, guess: str) -> bool:
    """The keys are right, but out of order. Every b comes before the first w."""
    return isinstance(got, str) and sorted(got) == list(get_feedback(code, guess))


def too_many_whites(got: str, code: str, guess: str) -> bool:
    """A repeated colour gets too many white pegs. Each peg of the code, and each of the guess, can
    earn only one key, black or white."""
    expected = get_feedback(code, guess)
    has_repeat = len(set(guess)) < len(guess) or len(set(code)) < len(code)
    return has_repeat and set(got) <= {"b", "w"} and got.count("w") > expected.count("w")


def whites_before_blacks(got: str, code: str, guess: str) -> bool:
    """White pegs are given before the black ones are settled, so a white can use up a peg that a
    black further on needs."""
    if not too_many_whites(got, code, guess):
        return False
    # The mistake needs a black whose colour also comes earlier, at a place that is not black.
    colors_mismatched_so_far: set[str] = set()
    for code_color, guess_color in zip(code, guess, strict=True):
        if code_color != guess_color:
            colors_mismatched_so_far |= {code_color, guess_color}
        elif code_color in colors_mismatched_so_far:
            return True
    return False


def too_few_whites(got: str, code: str, guess: str) -> bool:
    """A peg that has the right colour in the wrong place does not always get its white key."""
    expected = get_feedback(code, guess)
    return got.count("b") == expected.count("b") and got.count("w") < expected.count("w")


GET_CODE = Task(
    get_code,
    [
        *[("R", 1), ("RG", 1), ("RG", 2), ("RG", 3), ("RGB", 2)],
        *[("ROYGBP", 1), ("ROYGBP", 4), ("RG", 10)],
    ],
    allows=is_code,
    draws=number_of_draws,
    mistakes=[returns_list, never_repeats],
    patterns=[color_never_drawn, code_never_drawn],
)
VALID_CODE = Task(
    valid_code,
    list(validity_inputs()),
    mistakes=[not_true_or_false, empty_refused, length_ignored, peg_ignored],
)
GET_FEEDBACK = Task(
    get_feedback,
    list(feedback_inputs()),
    mistakes=[keys_out_of_order, whites_before_blacks, too_many_whites, too_few_whites],
)

EXERCISE = Exercise(
    "mastermind",
    [part_for(GET_CODE, sample=code_sample), part_for(VALID_CODE), part_for(GET_FEEDBACK)],
    modules=("markposition",),
)
