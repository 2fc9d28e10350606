"""`unriddle alphametic solve`: prints each solution of a puzzle as soon as it is found.

An alphametic is a sum such as SEND + MORE = MONEY, in which each letter stands for a different
digit. A *blank*, written ?, is an unknown digit that has no letter. The exit status is 1 if there
is no solution, and 130 after Ctrl-C.
"""

from itertools import islice

import click

from unriddle.alphametics import drawing
from unriddle.alphametics.counts import counted_or_no
from unriddle.alphametics.puzzle import Puzzle
from unriddle.alphametics.solving import Solution, Solutions, digits_with_blanks
from unriddle.cli.commands.alphametic.options import PUZZLE_CONTEXT_SETTINGS, puzzle_options
from unriddle.cli.commands.alphametic.progress import SearchProgress
from unriddle.cli.option_groups import EVERYDAY, GroupedCommand
from unriddle.cli.output import JsonStream, json_option, print_line

# `islice` refuses a limit that does not fit a machine integer.
_MAX_LIMIT = 10**18
# Filled-in texts are kept in memory up to this size, and then on disk.
_MAX_BYTES_IN_MEMORY = 2**20


@click.command("solve", cls=GroupedCommand, context_settings=PUZZLE_CONTEXT_SETTINGS)
@puzzle_options
@EVERYDAY.option(
    "--limit",
    type=click.IntRange(0, _MAX_LIMIT),
    metavar="N",
    help="Stop after N solutions. 0 means no limit.",
)
@json_option
def command(puzzle: Puzzle, limit: int | None, as_json: bool) -> int:
    """Find every solution of a puzzle.

    Put the PUZZLE in quotes. It may use + - * / ^ and comparisons such as <, with ? for an unknown
    digit and ; between equations. For a puzzle in columns, such as a long division, give - and send
    the puzzle to standard input.

    \b
    Examples:
      unriddle alphametic solve "SEND + MORE = MONEY"
      unriddle alphametic solve "YOU = ME^2; M < E" --limit 1
      unriddle alphametic solve "TO + TO = FOR" --base 6
      unriddle alphametic solve "?3 * ? = 1?1"
      unriddle alphametic solve - < division.txt
    """
    count = 0
    has_more = False
    report = _JsonReport(puzzle) if as_json else None
    with SearchProgress("Searching") as progress:
        solutions = Solutions(puzzle, progress=progress.update)
        for solution in islice(solutions, limit or None):
            count += 1
            if report:
                report.add(solution)
            else:
                progress.hide()
                _print_solution(puzzle, solution)
        has_more = next(solutions, None) is not None

    if report:
        unique = _is_unique(count, has_more, solutions.complete)
        report.end(count=count, complete=solutions.complete, unique=unique, reason=solutions.reason)
    else:
        print_line(_summary(puzzle, solutions, count, has_more))
    return progress.exit_status(count)


def _print_solution(puzzle: Puzzle, solution: Solution) -> None:
    """Print the puzzle filled in, then each letter's digit, and then an empty line."""
    drawn = drawing.as_text(puzzle, digits_with_blanks(solution))
    digits = " ".join(f"{letter}={digit}" for letter, digit in solution.items())
    print_line(f"{drawn}\n{digits}".rstrip() + "\n")


def _is_unique(count: int, has_more: bool, complete: bool) -> bool | None:
    """Return whether there is exactly one solution, or None if the search stopped too soon."""
    if has_more or count > 1:
        return False
    return count == 1 if complete else None


def _summary(puzzle: Puzzle, solutions: Solutions, count: int, has_more: bool) -> str:
    """Return the closing text. With no solution, it shows how the puzzle was read."""
    if not solutions.complete:
        rest = "there are more" if has_more else "there may be more"
        return f"Stopped after {counted_or_no(count, 'solution')}; {rest}."
    if count == 1:
        return "The solution is unique."
    if count:
        return f"{counted_or_no(count, 'solution')}."
    reason = solutions.reason
    verdict = f"No solution: {reason}." if reason else "No solution."
    return f"{drawing.with_equations(puzzle)}\n\n{verdict}"


class _JsonReport:
    """Prints the result as one JSON object, without holding all the solutions in memory.

    The list "solutions" has only the digits of letters. So a puzzle with a ? also gets the list
    "filled", with each solution's text. That comes second, and waits in a temporary file.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        from tempfile import SpooledTemporaryFile  # Imported late, to keep start-up fast.

        self._has_blanks = bool(puzzle.blanks)
        # It has a line for each text, in which tabs stand for the text's own line breaks.
        self._filled_texts = SpooledTemporaryFile(  # noqa: SIM115
            _MAX_BYTES_IN_MEMORY, "w+", encoding="utf-8"
        )
        self._stream = JsonStream()
        self._stream.put(puzzle=str(puzzle))
        self._stream.begin_list("solutions")

    def add(self, solution: Solution) -> None:
        if self._has_blanks:
            self._filled_texts.write(solution.filled.replace("\n", "\t") + "\n")
        self._stream.add(solution)

    def end(self, **last_keys: object) -> None:
        """Print any filled texts, then these keys with their values, and end the object."""
        with self._filled_texts as texts:
            if self._has_blanks:
                self._stream.begin_list("filled")
                texts.seek(0)
                for line in texts:
                    self._stream.add(line.removesuffix("\n").replace("\t", "\n"))
        self._stream.put(**last_keys)
        self._stream.close()
