"""`unriddle alphametic explain`: prints the steps that solve a sum, or a hint for the next one.

An alphametic is a sum such as SEND + MORE = MONEY, in which each letter stands for a different
digit. The exit status is 1 if the puzzle is shown to have no solution with the digits of --fix.
"""

import shutil
import sys
import textwrap
from dataclasses import asdict, replace

import click

from unriddle.alphametics import drawing
from unriddle.alphametics.budget import DEFAULT_BUDGET
from unriddle.alphametics.explanation.steps import (
    DEFAULT_STEPS,
    MAX_STEPS,
    Explanation,
    explain_puzzle,
)
from unriddle.alphametics.hints import hint_for
from unriddle.alphametics.puzzle import Puzzle
from unriddle.alphametics.symbols import public_name
from unriddle.cli.commands.alphametic.options import PUZZLE_CONTEXT_SETTINGS, puzzle_options
from unriddle.cli.option_groups import EVERYDAY, OTHER, GroupedCommand
from unriddle.cli.output import json_option, print_json, print_line

# However deeply a step is indented, its text gets at least so many columns.
_MIN_TEXT_WIDTH = 30


@click.command("explain", cls=GroupedCommand, context_settings=PUZZLE_CONTEXT_SETTINGS)
@EVERYDAY.option(
    "--hint", is_flag=True, help="Show only the next step. Give your digits so far with --fix."
)
@puzzle_options
@OTHER.option(
    "--max-steps",
    default=DEFAULT_STEPS,
    metavar="N",
    help=f"Stop after N steps. [default: {DEFAULT_STEPS}]",
)
@json_option
def command(puzzle: Puzzle, hint: bool, max_steps: int, as_json: bool) -> int:
    """Work through a sum column by column, as a person would.

    The PUZZLE is one addition or subtraction, in quotes, or - to read it from standard input. For
    any other puzzle, you get one digit as a hint.

    \b
    Examples:
      unriddle alphametic explain "SEND + MORE = MONEY"
      unriddle alphametic explain "SEND + MORE = MONEY" --hint --fix M=1,O=0
    """
    # The budget limits the search by its work, not by time. It grows by one default budget for each
    # whole multiple of the default number of steps.
    budget = DEFAULT_BUDGET * max(1, min(max_steps, MAX_STEPS) // DEFAULT_STEPS)
    explanation = None if hint else explain_puzzle(puzzle, max_steps, budget)
    report: dict[str, object] = {"puzzle": str(puzzle)}
    if explanation and as_json:
        report |= asdict(explanation)

    if explanation and explanation.steps:
        text = _numbered_steps(puzzle, explanation)
        found_solution = any(step.kind == "solution" for step in explanation.steps)
        unsolvable = explanation.complete and not found_solution
    else:
        # A hint was asked for, or the puzzle cannot be explained in steps. Here the digits of --fix
        # are the user's own attempt, and may be taken back. `public_name` gives a letter as it is,
        # and calls the unknown digits that were written as ? by the names ?1, ?2 and so on.
        digits = {public_name(symbol): digit for symbol, digit in puzzle.fixed.items()}
        advice = hint_for(replace(puzzle, fixed={}), digits, budget)
        report["hint"] = asdict(advice)
        text = advice.text
        # A "take-back" hint says that one of the user's digits is wrong.
        unsolvable = advice.kind in ("take-back", "no-solution")

    if as_json:
        print_json(report)
    else:
        print_line(text)
    return 1 if unsolvable else 0


def _numbered_steps(puzzle: Puzzle, explanation: Explanation) -> str:
    """Return the puzzle, its steps and their summary. Only a terminal gets wrapped lines."""
    number_width = len(str(len(explanation.steps)))
    screen_width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    lines = [drawing.as_text(puzzle, {}), ""]
    for number, step in enumerate(explanation.steps, 1):
        margin = f"{number:>{number_width}}. " + "  " * step.depth
        first, *rest = textwrap.wrap(step.text, max(_MIN_TEXT_WIDTH, screen_width - len(margin)))
        lines.append(margin + first)
        lines += [" " * len(margin) + line for line in rest]
    return "\n".join([*lines, "", explanation.summary])
