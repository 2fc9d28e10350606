"""Runs the native search for sets of words that make an alphametic with exactly one solution.

For one total, such as MONEY, the native code tries every set of operands from a list of words, and
returns those that have one solution. This module numbers the words for it, calls it in batches, and
turns what it finds into puzzles, each with a grade of difficulty. The native code is C++.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import NamedTuple

from unriddle.alphametics.explanation.grading import grade_of
from unriddle.alphametics.puzzle import read_puzzle
from unriddle.alphametics.solving import Solution, Solutions, make_solution
from unriddle.kernels.alphametics import Vocabulary
from unriddle.util.work import Progress

# One call tries so many choices of first operand for each thread. Short calls let puzzles appear
# while a long search goes on.
_FIRST_OPERANDS_PER_THREAD = 8
# Progress is reported in thousandths of the whole search.
_PROGRESS_STEPS = 1000


@dataclass(frozen=True)
class ComposedPuzzle:
    """A new puzzle, with its only solution. Its fields are also its keys in JSON."""

    puzzle: str  # Such as "SEND + MORE = MONEY".
    solution: Solution  # A digit for each letter.
    grade: str | None  # "easy", "medium", "hard" or "fiendish". None for a product.


class PuzzleShape(NamedTuple):
    """The kind of puzzle to look for."""

    operator: str  # "+" or "*".
    min_operands: int  # The operands are the words before the equals sign.
    max_operands: int
    base: int
    lone_zero: bool  # Whether a word of one letter may be 0.


def find_puzzles(
    word_values: Mapping[str, int],
    totals: list[str],
    shape: PuzzleShape,
    threads: int,
    progress: Progress | None,
) -> Iterator[ComposedPuzzle]:
    """Yield the puzzles that make each of the totals, in an order that threads do not change.

    `word_values` has every word, the totals included, with the number that it names. Those numbers
    must add up too, as in ONE + FOUR = FIVE. For ordinary words they are all 0.
    """
    # The native code knows a word by its index in this list.
    longest_first = sorted(word_values, key=len, reverse=True)
    native_index = {word: index for index, word in enumerate(longest_first)}
    given_index = {word: index for index, word in enumerate(word_values)}
    vocabulary = _native_vocabulary(longest_first, word_values)
    is_product = shape.operator == "*"
    goal = (is_product, shape.min_operands, shape.max_operands, shape.base, shape.lone_zero)

    def report(totals_done: int, share_of_next: float) -> None:
        if progress:
            share = (totals_done + share_of_next) / len(totals)
            progress(int(share * _PROGRESS_STEPS), _PROGRESS_STEPS)

    batch_size = _FIRST_OPERANDS_PER_THREAD * threads
    for totals_done, total in enumerate(totals):
        start = 0
        first_operand_count = 1  # A placeholder, until the first call says how many there are.
        while start < first_operand_count:
            found, first_operand_count = vocabulary.find_puzzles(
                native_index[total], goal, start, batch_size, threads, partial(report, totals_done)
            )
            for indexes, digits in sorted(found):
                operands = [longest_first[index] for index in indexes]
                operands.sort(key=given_index.__getitem__)
                if puzzle := _confirm(operands, total, shape, bytes(digits)):
                    yield puzzle
            start += batch_size
            report(totals_done, min(1, start / max(1, first_operand_count)))


def _native_vocabulary(words: list[str], word_values: Mapping[str, int]) -> Vocabulary:
    """Return the words as the native code takes them, with one byte for each letter."""
    letters = sorted(set().union(*words))
    table = {ord(letter): byte for byte, letter in enumerate(letters)}
    spellings = [word.translate(table).encode("latin-1") for word in words]
    return Vocabulary(spellings, [word_values[word] for word in words])


def _confirm(
    operands: list[str], total: str, shape: PuzzleShape, digits: bytes
) -> ComposedPuzzle | None:
    """Return the graded puzzle, or None if it turns out not to have exactly one solution.

    `digits` is its solution, with a byte for each letter in sorted order. It is empty if the
    numbers were too long for the native code to test, and the puzzle is then solved here.
    """
    text = f" {shape.operator} ".join(operands) + f" = {total}"
    puzzle = read_puzzle(text, base=shape.base, lone_zero=shape.lone_zero)
    solutions = [make_solution(puzzle, digits)] if digits else list(islice(Solutions(puzzle), 2))
    if len(solutions) != 1:
        return None
    return ComposedPuzzle(text, solutions[0], grade_of(puzzle))
