"""The text menu of the WordMath exercise, which `unriddle alphametic menu` also runs.

The user picks an alphametic, a sum in which each letter stands for a different digit, and is shown
its solutions. A puzzle is held as a *puzzle string*, whose first character is the largest digit
that may be used: "7TWO + TWO == FOUR".
"""

import time
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from unriddle.alphametics.counts import counted_or_no
from unriddle.alphametics.drawing import letter_and_digit_lines
from unriddle.alphametics.puzzle import CLASSIC_PUZZLES, Puzzle, read_puzzle
from unriddle.alphametics.solving import Solution, Solutions, digits_with_blanks
from unriddle.util.errors import Malformed, UnriddleError, quoted
from unriddle.util.terminal import print_line

# An entry of the menu whose largest digit is 0 stands for a puzzle that the user types.
OWN_PUZZLE = "0ENTER YOUR OWN MATHWORD PUZZLE"
PUZZLES = (*(f"{max_digit}{text}" for text, max_digit in CLASSIC_PUZZLES), OWN_PUZZLE)

_DIGIT_COUNT = 10


class Steps(NamedTuple):
    """The functions that the program is made of. The exercise has its own names for them."""

    choose: Callable[[Sequence[str]], int | Literal["Q"]]
    ask_for_puzzle: Callable[[], str]
    # It takes a puzzle's text and its largest digit.
    solve: Callable[[str, int], object]
    say_goodbye: Callable[[], None]


def run(puzzles: Sequence[str] = PUZZLES, steps: Steps | None = None) -> None:
    """Offer the puzzles and solve each one that is chosen, until Q or the end of the input."""
    steps = steps or Steps(choose, ask_for_puzzle, _read_and_solve, say_goodbye)
    while (choice := steps.choose(puzzles)) != "Q":
        puzzle_string = puzzles[choice]
        if puzzle_string.startswith("0"):
            try:
                puzzle_string = steps.ask_for_puzzle()
            except EOFError:
                break
        _solve_and_time(puzzle_string, steps.solve)
    steps.say_goodbye()


def choose(puzzles: Sequence[str]) -> int | Literal["Q"]:
    """Show the menu, and return the index that the user chooses, or "Q" to quit."""
    print_line("\nChoose a puzzle:")
    for number, puzzle_string in enumerate(puzzles):
        max_digit, text = puzzle_string[:1], puzzle_string[1:]
        if max_digit == "0":
            print_line(f"  {number}. {text}")
        else:
            print_line(f"  {number}. {text} using digits from 0 to {max_digit}")
    print_line("  Q. Quit")
    valid_numbers = [str(number) for number in range(len(puzzles))]
    while True:
        try:
            reply = _ask(f"Your choice, 0 to {len(puzzles) - 1} or Q")
        except EOFError:
            return "Q"
        if reply.upper() in ("Q", "QUIT"):
            return "Q"
        if reply in valid_numbers:
            return int(reply)
        print_line(f"{quoted(reply)} is not one of the choices.")


def ask_for_puzzle(needs_double_equals: bool = False) -> str:
    """Ask for the user's own puzzle and its largest digit, and return them as a puzzle string."""
    puzzle = _ask_for_equation(needs_double_equals)
    letter_count = len(puzzle.letters)
    least_max_digit = letter_count - 1
    while True:
        reply = _ask("The largest digit, 0 to 9")
        if len(reply) != 1 or not reply.isdecimal():
            print_line(f"{quoted(reply)} is not one digit.")
        elif int(reply) < least_max_digit:
            need = f"{letter_count} letters need the digits 0 to {least_max_digit}"
            print_line(f"{reply} is too small: {need}.")
        else:
            return f"{int(reply)}{puzzle}"


def show_solutions(puzzle: Puzzle) -> list[Solution]:
    """Print each solution as soon as it is found, then how many there are, and return them."""
    search = Solutions(puzzle)
    solutions = []
    for solution in search:
        solutions.append(solution)
        # Two lines that align: the puzzle, and the same with its letters and any ? filled in.
        letters, digits = letter_and_digit_lines(puzzle, digits_with_blanks(solution))
        print_line(f"PUZZLE:   {letters}\nSOLUTION: {digits}\n")
    summary = f"Found {counted_or_no(len(solutions), 'solution')}"
    reason = search.reason  # Why there is no solution, if a simple reason is known.
    print_line(f"{summary}: {reason}." if reason else f"{summary}.")
    return solutions


def say_goodbye() -> None:
    """Print the closing message, with the date and time."""
    print_line(f"\nGoodbye. End of processing: {time.ctime()}")


def _read_and_solve(text: str, max_digit: int) -> None:
    show_solutions(read_puzzle(text, max_digit=max_digit))


def _solve_and_time(puzzle_string: str, solve: Callable[[str, int], object]) -> None:
    """Print a puzzle's solutions and the time that they took. Ctrl-C stops only this puzzle."""
    print_line(f"\nStarted: {time.ctime()}")
    started = time.perf_counter()
    try:
        solve(puzzle_string[1:], int(puzzle_string[0]))
    except UnriddleError as error:
        print_line(f"Cannot solve it: {error}")
    except KeyboardInterrupt:
        print_line("\nStopped.")
    seconds = time.perf_counter() - started
    print_line(f"Time taken: {seconds:.4f} seconds\nFinished: {time.ctime()}")


def _ask_for_equation(needs_double_equals: bool) -> Puzzle:
    """Ask until the user types a puzzle that has an equality and at most ten letters."""
    while True:
        try:
            text = _ask("Your puzzle, like I + BB == ILL")
            if needs_double_equals and "==" not in text:
                raise Malformed("a puzzle needs an equality, written ==")
            puzzle = read_puzzle(text)
            if not any(relation.comparison == "=" for relation in puzzle.relations):
                raise Malformed("a puzzle needs an equality, written == or =")
            letter_count = len(puzzle.letters)
            if letter_count > _DIGIT_COUNT:
                raise Malformed(
                    f"it has {letter_count} letters, and there are only {_DIGIT_COUNT} digits"
                )
            return puzzle
        except UnriddleError as error:
            print_line(f"That will not do: {error}")


def _ask(question: str) -> str:
    print_line(f"{question}:")
    return input("➤ ").strip()
