"""Reference solutions to the WordMath exercise, under the names that its course fixes.

WordMath solves alphametics, which are sums such as TWO + TWO == FOUR in which each letter stands
for a different digit. A *puzzle string* has the largest digit that may be used in front, as in
"7TWO + TWO == FOUR". Run this module for the exercise's menu.
"""

import sys
from collections.abc import Callable, Iterable, MutableSequence, Sequence
from typing import Literal, TypeVar

from unriddle.alphametics.notation.letter_case import one_case_table
from unriddle.alphametics.puzzle import Puzzle, read_puzzle
from unriddle.alphametics.solving import Solution, Solutions
from unriddle.classroom import _wordmath_menu as dialogue
from unriddle.util.errors import check_number
from unriddle.util.terminal import configure_streams, run_for_exit_status
from unriddle.util.text import is_letter, normalize_text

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

_DIGITS = "0123456789"
# The exit status that shells give a program which was stopped by Ctrl-C.
_INTERRUPTED_STATUS = 130

# The puzzle strings of the menu. The last one stands for entering a puzzle of one's own.
PUZZLES = list(dialogue.PUZZLES)


def lettersIn(text: str) -> list[str]:
    """Return the different letters of the text, in upper case and sorted."""
    letters = set(filter(is_letter, normalize_text(text)))
    # Unlike `str.upper`, this table never merges two letters, such as Turkish i and ı.
    capitals = "".join(letters).translate(one_case_table(letters))
    return sorted(set(capitals))


def swap(aList: MutableSequence[T], pos0: int, pos1: int) -> None:
    """Exchange two entries in place."""
    aList[pos0], aList[pos1] = aList[pos1], aList[pos0]


def permutations(NN: int) -> list[str]:
    """Return every order of the digits below NN, each as a string such as "102".

    They come in the sequence of the countdown QuickPerm algorithm, in which each is one swap away
    from the one before.
    """
    length = check_number("the number of digits", NN, 0, len(_DIGITS))
    digits = list(_DIGITS[:length])
    orders = ["".join(digits)]
    # countdown[i] is how many more swaps position i makes before a later position has its turn. The
    # extra entry at the end is never 0, so it stops the search for the next position.
    countdown = list(range(length + 1))
    position = 1
    while position < length:
        countdown[position] -= 1
        partner = countdown[position] if position % 2 == 1 else 0
        swap(digits, position, partner)
        orders.append("".join(digits))
        # Move to the first position that has swaps left, and refill those before it.
        position = 1
        while countdown[position] == 0:
            countdown[position] = position
            position += 1
    return orders


def solvePuzzle(wordMath: str, maxDigit: int) -> list[str]:
    """Print each solution of a puzzle that has no digit in front, and return a string for each.

    The string has the digits of `lettersIn(wordMath)`, then the unused digits in rising order.
    """
    return _solving_orders(wordMath, maxDigit, solve=dialogue.show_solutions)


def _solving_orders(
    text: str, max_digit: int, solve: Callable[[Puzzle], Iterable[Solution]] = Solutions
) -> list[str]:
    """Return what `solvePuzzle` does. With the default `solve`, nothing is printed."""
    puzzle = read_puzzle(text, max_digit=max_digit)
    orders = []
    for solution in solve(puzzle):
        used = list(solution.values())
        unused = [digit for digit in range(puzzle.max_digit + 1) if digit not in used]
        orders.append("".join(map(str, used + unused)))
    return orders


def menu(listPuzzles: Sequence[str]) -> int | Literal["Q"]:
    """Show the puzzles, ask until the answer is one of their numbers or Q, and return it."""
    return dialogue.choose(listPuzzles)


def getPuzzle() -> str:
    """Ask for a puzzle and its largest digit, and return them as a puzzle string."""
    return dialogue.ask_for_puzzle(needs_double_equals=True)


def theEnd() -> None:
    """Print the closing message, with the date."""
    dialogue.say_goodbye()


def main() -> None:
    """Run the menu until the user quits."""
    dialogue.run(PUZZLES, dialogue.Steps(menu, getPuzzle, solvePuzzle, theEnd))


def _run_as_program() -> int:
    """Run the menu, and return the exit status."""
    try:
        main()
    except KeyboardInterrupt:
        print(file=sys.stderr)  # The shell's prompt would otherwise follow ours on its line.
        return _INTERRUPTED_STATUS
    return 0


if __name__ == "__main__":
    configure_streams()
    sys.exit(run_for_exit_status(_run_as_program))
