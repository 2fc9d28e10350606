"""Makes puzzles: every sum or product of words from a list that has exactly one solution."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from unriddle.alphametics import grading
from unriddle.alphametics.numerals import LARGEST_NUMERAL, numeral
from unriddle.alphametics.puzzle import read
from unriddle.alphametics.solving import Solution, Solutions, solution_of
from unriddle.alphametics.typed import one_case
from unriddle.kernels.alphametics import Vocabulary
from unriddle.util.errors import BadOption, Malformed, TooLarge, check_number, quoted
from unriddle.util.files import FilePath
from unriddle.util.limits import MAX_BASE, MAX_LENGTH, MAX_LETTERS
from unriddle.util.text import is_letter, tidy
from unriddle.util.work import Progress, thread_count

if TYPE_CHECKING:
    from unriddle.reading.wordlists import Source, WordList

MAX_ADDENDS = 100
_OPERATORS = {"+": "+", **dict.fromkeys("*x×", "*")}
_FIRSTS_PER_THREAD = 8
_PROGRESS_STEPS = 1000


@dataclass(frozen=True)
class Composed:
    puzzle: str
    solution: Solution
    grade: str | None  # None for a product.


class _Wanted(NamedTuple):
    operator: str
    fewest: int  # Words before the equals sign.
    most: int
    base: int
    lone_zero: bool


def compose(
    words: FilePath | Iterable[str],
    *,
    addends: int = 2,
    result: str | None = None,
    base: int = 10,
    lone_zero: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
    operator: str = "+",
) -> Iterator[Composed]:
    """Every sum, or product, of different words that makes another word in exactly one way.

    `words` is a path or the words themselves. `result`, if given, is the only total tried, and need
    not be among them. Puzzles come lazily, one total after another.
    """
    wanted = _wanted(operator, addends, base, lone_zero)
    workers = thread_count(threads)
    listed = _in_one_case(
        [*words_from(words).words, *([] if result is None else [_checked(result)])]
    )
    worth = dict.fromkeys(listed, 0)
    if len(worth) <= wanted.fewest:
        parts = f"{addends} {'addends' if wanted.operator == '+' else 'factors'}"
        raise BadOption(f"{parts} and a total need more than {len(worth)} different words")
    if len(set().union(*worth)) > MAX_LETTERS:
        raise TooLarge(f"the words have over the limit of {MAX_LETTERS} different letters")
    return _puzzles(
        worth, list(worth) if result is None else listed[-1:], wanted, workers, progress
    )


def compose_doubly_true(
    up_to: int = 100,
    *,
    addends: int | None = None,
    result: str | None = None,
    base: int = 10,
    lone_zero: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Iterator[Composed]:
    """As `compose`, for the English numbers from ONE: the sums that are also true as words.

    Without `addends`, they have any number.
    """
    up_to = check_number("the largest number", up_to, 1, LARGEST_NUMERAL)
    wanted = _wanted("+", 2 if addends is None else addends, base, lone_zero)
    wanted = wanted._replace(most=addends or MAX_ADDENDS)
    worth = {numeral(number): number for number in range(1, up_to + 1)}
    named = {str(number): word for word, number in worth.items()}
    spelled = re.sub(r"[-\s]", "", str(result)).upper()
    totals = list(worth) if result is None else [named.get(spelled, spelled)]
    if totals[0] not in worth:
        raise BadOption(f"{quoted(result)} is not one of the numbers from ONE to {numeral(up_to)}")
    return _puzzles(worth, totals, wanted, thread_count(threads), progress)


def words_from(
    source: "Source", encoding: str | None = None, column: str | None = None
) -> "WordList":
    # Late, since solving never needs them.
    from unriddle.reading.columns import NONE, Columns
    from unriddle.reading.wordlists import Reading, read_words

    return read_words(source, how=Reading(encoding, Columns(column, NONE))).short()


def _wanted(operator: str, addends: int, base: int, lone_zero: bool) -> _Wanted:
    if not isinstance(operator, str) or operator not in _OPERATORS:
        raise BadOption(f"the operator must be + or *, not {quoted(operator)}")
    base = check_number("the base", base, 2, MAX_BASE)
    addends = check_number("the number of addends", addends, 2, MAX_ADDENDS)
    return _Wanted(_OPERATORS[operator], addends, addends, base, bool(lone_zero))


def _puzzles(
    worth: Mapping[str, int],
    totals: list[str],
    wanted: _Wanted,
    workers: int,
    progress: Progress | None,
) -> Iterator[Composed]:
    """`worth` is the number that each word names, or 0 for all."""
    alphabet = {ord(letter): n for n, letter in enumerate(sorted(set().union(*worth)))}
    place = {word: n for n, word in enumerate(worth)}
    by_length = sorted(worth, key=len, reverse=True)
    number = {word: n for n, word in enumerate(by_length)}
    spellings = [word.translate(alphabet).encode("latin-1") for word in by_length]
    vocabulary = Vocabulary(spellings, [worth[word] for word in by_length])
    goal = wanted.operator == "*", *wanted[1:]

    def report(done: int, share: float) -> None:
        if progress:
            progress(int((done + share) / len(totals) * _PROGRESS_STEPS), _PROGRESS_STEPS)

    # A few first words at a time, so that puzzles appear while a long search goes on.
    count = _FIRSTS_PER_THREAD * workers
    for done, total in enumerate(totals):
        start, firsts = 0, 1
        while start < firsts:
            job = number[total], goal, start, count, workers
            rows, firsts = vocabulary.puzzles(*job, partial(report, done))
            for row, digits in sorted(rows):
                parts = sorted((by_length[n] for n in row), key=place.__getitem__)
                text = f" {wanted.operator} ".join(parts) + f" = {total}"
                puzzle = read(text, base=wanted.base, lone_zero=wanted.lone_zero)
                # No digits come for numbers that were too long for the native test.
                found = [solution_of(puzzle, bytes(digits))] if digits else Solutions(puzzle)
                if len(only := list(islice(found, 2))) == 1:
                    yield Composed(text, only[0], grading.grade(puzzle))
            start += count
            report(done, min(1, start / max(1, firsts)))


def _checked(result: object) -> str:
    word = tidy(result).strip() if isinstance(result, str) else ""
    if not word or not all(map(is_letter, word)):
        raise Malformed(f"the result must be one word, not {quoted(result)}")
    if len(word) > MAX_LENGTH:
        raise TooLarge(f"the result is over the limit of {MAX_LENGTH} letters")
    return word


def _in_one_case(words: list[str]) -> list[str]:
    table = one_case(set().union(*words))
    return [word.translate(table) for word in words]
