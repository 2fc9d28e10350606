"""How the scoring function of each game is marked, in the codebreaking exercise.

Each function that a task lists as a mistake says whether the student's wrong answer, `got`, shows
that mistake. One that raises counts as false. Its docstring is what the student reads.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from random import Random

from unriddle.classroom import codebreaking
from unriddle.classroom._exercises.codebreaking.games import (
    LENGTHS,
    all_secrets,
    random_guess,
    score_of,
)
from unriddle.classroom._exercises.exercise import Part, part_for
from unriddle.classroom._judging.task import Task

SCORED_PAIRS_PER_LENGTH = 150


def score_inputs(name: str) -> Iterator[tuple[str, str]]:
    """Yield `(guess, secret)` pairs, many of which share symbols."""
    rng = Random(name)
    if name != "wordle":
        codes = ["".join(code) for code in product("1234", repeat=3)]
        yield from product(codes, [code for code in codes if code in all_secrets(name, 3)][:20])
    for length in LENGTHS[name]:
        secrets = all_secrets(name, length)
        for secret in rng.choices(secrets, k=SCORED_PAIRS_PER_LENGTH // 3):
            yield random_guess(name, length, rng), secret
            yield secret, secret
            if name == "wordle":
                others = rng.sample(secrets, 50)
                yield max(others, key=lambda word: len(set(word) & set(secret))), secret
            else:
                yield "".join(rng.choices(secret, k=length)), secret


def tiles_swapped(got: str, guess: str, secret: str) -> bool:
    """The guess and the secret are swapped. It is the guess's letters that get the marks."""
    return bool(got == score_of("wordle", secret, guess))


def tiles_as_list(got: list[str], guess: str, secret: str) -> bool:
    """The marks are right, but must be returned as one string."""
    return bool("".join(got) == score_of("wordle", guess, secret))


def true_counts(guess: str, secret: str) -> tuple[int, int]:
    """Return the counts of exact and misplaced symbols, which are the same in both games."""
    name = "bulls" if "0" in guess + secret else "mastermind"
    exact, misplaced = score_of(name, guess, secret)
    return exact, misplaced


def counts_swapped(got: Sequence[int], guess: str, secret: str) -> bool:
    """The two counts are in the wrong order. The one for the right place comes first."""
    return tuple(got) == true_counts(guess, secret)[::-1]


def exact_counted_again(got: Sequence[int], guess: str, secret: str) -> bool:
    """A symbol in the right place is counted as misplaced too."""
    exact, misplaced = true_counts(guess, secret)
    return tuple(got) == (exact, exact + misplaced)


def matched_twice(got: Sequence[int], guess: str, secret: str) -> bool:
    """A repeated symbol is counted too often. Each is matched at most once, exact ones first."""
    exact, misplaced = true_counts(guess, secret)
    has_repeat = len(set(guess)) < len(guess) or len(set(secret)) < len(secret)
    return has_repeat and got[0] == exact and got[1] > misplaced


def too_few_misplaced(got: Sequence[int], guess: str, secret: str) -> bool:
    """A symbol that is in the secret at another place is not always counted."""
    exact, misplaced = true_counts(guess, secret)
    return got[0] == exact and got[1] < misplaced


def score_part(name: str) -> Part:
    """Return the part that marks a game's scoring function."""
    mistakes: list[Callable[..., bool]] = [tiles_as_list, tiles_swapped]
    if name != "wordle":
        mistakes = [counts_swapped, exact_counted_again, matched_twice, too_few_misplaced]
    reference = getattr(codebreaking, f"{name}_score")
    return part_for(Task(reference, score_inputs(name), mistakes=mistakes))
