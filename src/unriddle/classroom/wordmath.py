"""The WordMath exercise, under the names that it fixes. Run this module for its menu.

A puzzle string starts with its largest digit, as in "7TWO + TWO == FOUR".
"""

import sys
from collections.abc import Callable, Iterable, MutableSequence, Sequence
from typing import Literal, TypeVar

from unriddle.alphametics.puzzle import Puzzle, read
from unriddle.alphametics.solving import Solution, Solutions
from unriddle.alphametics.typed import one_case
from unriddle.classroom import _menu as dialogue
from unriddle.util.errors import check_number
from unriddle.util.terminal import configure_streams, exit_status
from unriddle.util.text import is_letter, tidy

__all__ = [
    "PUZZLES",
    "getPuzzle",
    "lettersIn",
    "main",
    "menu",
    "permutations",
    "solvePuzzle",
    "swap",
    "theEnd",
]

T = TypeVar("T")

PUZZLES = list(dialogue.PUZZLES)


def lettersIn(text: str) -> list[str]:
    """The different letters of the text, in upper case and in order."""
    letters = set(filter(is_letter, tidy(text)))
    return sorted(set("".join(letters).translate(one_case(letters))))


def swap(aList: MutableSequence[T], pos0: int, pos1: int) -> None:
    """Exchanges two entries in place."""
    aList[pos0], aList[pos1] = aList[pos1], aList[pos0]


def permutations(NN: int) -> list[str]:
    """Every order of the digits below NN, by countdown QuickPerm: each one swap from the last."""
    n = check_number("the number of digits", NN, 0, 10)
    digits = list("0123456789"[:n])
    found = ["".join(digits)]
    countdown = list(range(n + 1))
    place = 1
    while place < n:
        countdown[place] -= 1
        swap(digits, place, countdown[place] if place % 2 else 0)
        found.append("".join(digits))
        place = 1
        while countdown[place] == 0:
            countdown[place] = place
            place += 1
    return found


def solvePuzzle(wordMath: str, maxDigit: int) -> list[str]:
    """Prints each solution of a puzzle that has no digit prefix, and returns a string for each.

    The string has the digits of `lettersIn(wordMath)`, then the unused digits in rising order.
    """
    return _orders(wordMath, maxDigit, dialogue.show_solutions)


def _orders(
    wordMath: str, maxDigit: int, solve: Callable[[Puzzle], Iterable[Solution]] = Solutions
) -> list[str]:
    puzzle = read(wordMath, max_digit=maxDigit)
    orders = []
    for solution in solve(puzzle):
        used = list(solution.values())
        unused = [digit for digit in range(puzzle.max_digit + 1) if digit not in used]
        orders.append("".join(map(str, used + unused)))
    return orders


def menu(listPuzzles: Sequence[str]) -> int | Literal["Q"]:
    """Shows the puzzles, and asks until the answer is one of their numbers or Q."""
    return dialogue.choose(listPuzzles)


def getPuzzle() -> str:
    """Asks for a puzzle and its largest digit, and returns them as a puzzle string."""
    return dialogue.ask_for_puzzle()


def theEnd() -> None:
    """Prints the closing message, with the date."""
    dialogue.say_goodbye()


def main() -> None:
    """Runs the menu until the user quits."""
    dialogue.run(PUZZLES)


def _run_as_program() -> int:
    try:
        main()
    except KeyboardInterrupt:
        print(file=sys.stderr)  # The shell's prompt would otherwise follow ours on its line.
        return 130
    return 0


if __name__ == "__main__":
    configure_streams()
    sys.exit(exit_status(_run_as_program))
