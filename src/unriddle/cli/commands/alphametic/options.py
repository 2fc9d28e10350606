"""The options that the `unriddle alphametic` commands share, and how they become a `Puzzle`."""

import re
import sys
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any

import click

from unriddle.alphametics.notation.statements import puzzle_too_long
from unriddle.alphametics.puzzle import Puzzle, read_puzzle
from unriddle.cli.option_groups import EVERYDAY, OTHER, OptionGroup
from unriddle.cli.output import print_notice
from unriddle.util.decoding import decode
from unriddle.util.errors import BadOption, quoted
from unriddle.util.limits import MAX_BASE, MAX_PUZZLE_BYTES

# A puzzle may start with a minus sign, so Click must not take that for an option.
PUZZLE_CONTEXT_SETTINGS = {"ignore_unknown_options": True}
# The limit on a puzzle is in bytes of UTF-8, and the input may be in a wider encoding.
_MAX_INPUT_BYTES = 4 * MAX_PUZZLE_BYTES

_PUZZLE_RULES = OptionGroup(20, "Rules of the puzzle")

base_option = _PUZZLE_RULES.option(
    "--base", default=10, metavar="B", help=f"Count in base B, from 2 to {MAX_BASE}. [default: 10]"
)
lone_zero_option = _PUZZLE_RULES.option(
    "--lone-zero", is_flag=True, help="Let a word of only one letter be 0."
)
encoding_option = OTHER.option(
    "--encoding",
    metavar="NAME",
    help="The encoding of the input, such as cp1252. Give it if letters come out wrong.",
)


def puzzle_options(command: Callable[..., int]) -> Callable[..., int]:
    """Give a command the PUZZLE argument and its rules, and pass them to it as one `puzzle`."""

    @click.argument("parts", metavar="PUZZLE", nargs=-1, required=True)
    @EVERYDAY.option(
        "--fix", multiple=True, metavar="S=9,...", help="Fill in the digits of some letters."
    )
    @base_option
    @_PUZZLE_RULES.option(
        "--max-digit", type=int, metavar="D", help="Let letters stand only for 0 to D."
    )
    @lone_zero_option
    @encoding_option
    @wraps(command)
    def with_puzzle(
        parts: tuple[str, ...],
        fix: tuple[str, ...],
        base: int,
        max_digit: int | None,
        lone_zero: bool,
        encoding: str | None,
        **other_options: Any,
    ) -> int:
        text = _puzzle_text(parts, encoding)
        puzzle = read_puzzle(text, base=base, max_digit=max_digit, lone_zero=lone_zero)
        _warn_of_unbracketed_root(puzzle)
        for name, digit in _parse_fixed_digits(fix):
            # One at a time, so that two different digits for one letter raise an error.
            puzzle.fixed = puzzle.fixed_with({name: digit})
        return command(puzzle=puzzle, **other_options)

    return with_puzzle


def _puzzle_text(parts: tuple[str, ...], encoding: str | None) -> str:
    """Return the puzzle that the arguments spell out, or standard input if they are just "-"."""
    for part in parts:
        # Click lets unknown options through as arguments, so a mistyped one is caught here.
        if re.fullmatch(r"--[a-z][-a-z]*(=\w*)?", part):
            raise click.NoSuchOption(part)
    return _read_standard_input(encoding) if parts == ("-",) else " ".join(parts)


def _read_standard_input(encoding: str | None) -> str:
    """Return standard input as text, without reading much more than a puzzle may be."""
    # A stream that has been put in place of standard input may have only text, and no buffer.
    data = getattr(sys.stdin, "buffer", sys.stdin).read(_MAX_INPUT_BYTES + 1)
    if len(data) > _MAX_INPUT_BYTES:
        raise puzzle_too_long()
    if isinstance(data, str):
        return data
    text, _, notices = decode(data, "puzzle", encoding)
    print_notice(*notices)
    return text


def _warn_of_unbracketed_root(puzzle: Puzzle) -> None:
    """Print a notice if the puzzle has something like A^1/2, which is not a square root."""
    if root := re.search(r"\^ *1 */ *\d+", str(puzzle)):
        print_notice(
            f"{root[0]} is a power of 1, and then a division; a root needs brackets: ^(1/2)"
        )


def _parse_fixed_digits(values: tuple[str, ...]) -> Iterator[tuple[str, int]]:
    """Yield each letter and its digit from --fix's values, such as "S=9,M=1" or "S: 9 M: 1"."""
    text = re.sub(r"\s*[=:]\s*", "=", " ".join(values))
    for entry in text.replace(",", " ").split():
        match = re.fullmatch(r"(.+)=(?:([0-9]{1,9})|([A-Za-z]))", entry)
        if not match:
            raise BadOption(f"--fix takes a letter and its digit, like S=9, not {quoted(entry)}")
        name, in_decimal, as_letter = match.groups()
        # In a large base, the digits from 10 may also be written as A to Z.
        yield name, int(in_decimal) if in_decimal else int(as_letter, 36)
