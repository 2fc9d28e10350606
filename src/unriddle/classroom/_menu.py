"""The alphametic menu. Its puzzles are strings that start with their largest digit."""

import time
from collections.abc import Sequence
from typing import Literal

from unriddle.alphametics.drawing import in_lines
from unriddle.alphametics.puzzle import CLASSICS, Puzzle, read
from unriddle.alphametics.solving import Solution, Solutions, every_digit
from unriddle.alphametics.wording import how_many
from unriddle.util.errors import Malformed, UnriddleError, quoted
from unriddle.util.terminal import say

OWN_PUZZLE = "0ENTER YOUR OWN MATHWORD PUZZLE"
PUZZLES = (*(f"{digit}{text}" for text, digit in CLASSICS), OWN_PUZZLE)


def run(puzzles: Sequence[str] = PUZZLES) -> None:
    """The whole dialogue, until Q or the end of the input."""
    while (choice := choose(puzzles)) != "Q":
        try:
            chosen = ask_for_puzzle() if puzzles[choice] == OWN_PUZZLE else puzzles[choice]
        except EOFError:
            break
        say(f"\nStarted: {time.ctime()}")
        start = time.perf_counter()
        try:
            show_solutions(read(chosen[1:], max_digit=int(chosen[0])))
        except UnriddleError as error:
            say(f"Cannot solve it: {error}")
        except KeyboardInterrupt:
            say("\nStopped.")
        say(f"Time taken: {time.perf_counter() - start:.4f} seconds\nFinished: {time.ctime()}")
    say_goodbye()


def choose(puzzles: Sequence[str]) -> int | Literal["Q"]:
    say("\nChoose a puzzle:")
    for number, puzzle in enumerate(puzzles):
        digits = "" if puzzle == OWN_PUZZLE else f" using digits from 0 to {puzzle[:1]}"
        say(f"  {number}. {puzzle[1:]}{digits}")
    say("  Q. Quit")
    numbers = [str(number) for number in range(len(puzzles))]
    while True:
        try:
            typed = _ask(f"Your choice, 0 to {len(puzzles) - 1} or Q")
        except EOFError:
            return "Q"
        if typed.upper() in ("Q", "QUIT"):
            return "Q"
        if typed in numbers:
            return int(typed)
        say(f"{quoted(typed)} is not one of the choices.")


def ask_for_puzzle() -> str:
    puzzle = _ask_for_text()
    while True:
        typed = _ask("The largest digit, 0 to 9")
        if len(typed) != 1 or not typed.isdecimal():
            say(f"{quoted(typed)} is not one digit.")
        elif (needed := len(puzzle.letters) - 1) > int(typed):
            say(f"{typed} is too small: {needed + 1} letters need the digits 0 to {needed}.")
        else:
            return f"{int(typed)}{puzzle}"


def _ask_for_text() -> Puzzle:
    while True:
        try:
            puzzle = read(_ask("Your puzzle, like I + BB == ILL"))
            if not any(relation.comparison == "=" for relation in puzzle.relations):
                raise Malformed("a puzzle needs an equality, written == or =")
            if (count := len(puzzle.letters)) > 10:
                raise Malformed(f"it has {count} letters, and there are only 10 digits")
            return puzzle
        except UnriddleError as error:
            say(f"That will not do: {error}")


def show_solutions(puzzle: Puzzle) -> list[Solution]:
    solutions = Solutions(puzzle)
    found = []
    for solution in solutions:
        found.append(solution)
        letters, digits = in_lines(puzzle, every_digit(solution))
        say(f"PUZZLE:   {letters}\nSOLUTION: {digits}\n")
    reason = f": {cause}" if (cause := solutions.reason) else ""
    say(f"Found {how_many(len(found), 'solution')}{reason}.")
    return found


def say_goodbye() -> None:
    say(f"\nGoodbye. End of processing: {time.ctime()}")


def _ask(question: str) -> str:
    say(f"{question}:")
    return input("➤ ").strip()
