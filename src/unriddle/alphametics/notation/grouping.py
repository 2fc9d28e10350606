"""Cuts the lines of a typed alphametic into groups, one for each equation or column layout.

One equation may run over several lines, and a layout always does, so a line break does not always
end a statement. These five lines make two groups, a layout and an equation:

      SEND
    + MORE
    ------
     MONEY
    M < 2

The text comes from `statements`, which has already put its signs into their standard spellings.

That turns a colon, which can mean division, into a slash. A *ruled line* is a row of dashes.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from unriddle.alphametics.notation.layout_text import is_ruled_line, starts_division

# Such as "Puzzle 3", "(3)" or "Sums:", whose colon is by now a slash. "AB x CD" is not a title.
_TITLE = re.compile(r"[^\W\d]{2,}+(?:/|(?: ++(?![xXхХ]\b)#?\w++)++[./]?)|\(?\d++\)")
_COMPARISON = re.compile("[=<>]")
_BINARY_SIGNS = tuple("+-*×·/%^=<>!")


class _State(Enum):
    """What the lines of the current group have shown themselves to be."""

    UNDECIDED = auto()  # They have neither a comparison nor a ruled line.
    EQUATION = auto()  # They have a comparison.
    AWAITING_TOTAL = auto()  # They are a layout with nothing under its ruled line yet.
    LAYOUT = auto()  # They are a layout with a row under its ruled line.
    DIVISION = auto()  # They are a long division.

    @property
    def is_layout(self) -> bool:
        return self not in (_State.UNDECIDED, _State.EQUATION)


class Group(NamedTuple):
    """The lines of one statement, and whether they are laid out in columns."""

    lines: list[str]
    is_layout: bool


def group_lines(text: str) -> Iterator[Group]:
    """Yield the lines of each statement in the text, without titles, borders and empty lines."""
    lines = text.expandtabs().strip("\n").split("\n")
    if not "".join(lines[1::2]).strip():  # Pasting can put an empty line after every line.
        lines = lines[::2]
    if _has_title(lines):
        lines = lines[1:]

    group: list[str] = []
    state = _State.UNDECIDED
    for index, line in enumerate(lines):
        is_empty = not line.strip()
        if is_ruled_line(line) and not is_empty:
            # Above a statement or under an equation, a ruled line is only a border.
            if group and state is not _State.EQUATION:
                group.append(line)
                if state is _State.UNDECIDED:
                    state = _State.AWAITING_TOTAL
            continue

        begins_division = starts_division(lines[index : index + 3])
        if _ends_group(group, state, line.strip(), begins_division):
            yield Group(group, state.is_layout)
            group, state = [], _State.UNDECIDED
        if is_empty:
            continue

        group.append(line)
        if begins_division:
            state = _State.DIVISION
        elif state is _State.AWAITING_TOTAL:
            state = _State.LAYOUT
        elif state is _State.UNDECIDED and _COMPARISON.search(line):
            state = _State.EQUATION
    if group:
        yield Group(group, state.is_layout)


def _ends_group(group: list[str], state: _State, line: str, begins_division: bool) -> bool:
    """Return whether the group is complete before this line, which comes stripped."""
    if not line:
        return state is _State.LAYOUT
    compares = bool(_COMPARISON.search(line))
    if state is _State.EQUATION:
        # A line such as "-A < B" is an equation of its own, though it starts with a sign.
        starts_negative = line[0] == "-" and compares
        continues = line.startswith((*_BINARY_SIGNS, ")")) and not starts_negative
        was_unfinished = group[-1].rstrip().endswith((*_BINARY_SIGNS, "("))
        return not (continues or was_unfinished)
    if state in (_State.LAYOUT, _State.DIVISION):
        # A layout's total may be written "= MONEY".
        return begins_division or (compares and line[0] != "=")
    return False


def _has_title(lines: list[str]) -> bool:
    """Return whether the first line is only a name or a number for the puzzle under it."""
    first = lines[0].strip()
    rest = [line.strip() for line in lines[1:] if line.strip()]
    if not rest or rest[0].startswith(_BINARY_SIGNS) or is_ruled_line(rest[0]):
        return False
    gap_below = not lines[1].strip()
    if first.endswith("/") and not any(map(is_ruled_line, rest)) and not gap_below:
        return False  # An equation may go on after a slash.

    # The first line can be a title only if the rest is a puzzle without it. That is not so if just
    # one row is left above a sum's ruled line.
    rest_divides = any(starts_division(rest[start : start + 3]) for start in (1, 2) if rest[start:])
    rest_is_complete = rest_divides or len(rest) == 1 or not is_ruled_line(rest[1])
    if not rest_is_complete:
        return False

    # "3." is a row, and not a number for the puzzle, if dots stand for unknown digits below.
    is_numbering = re.fullmatch(r"\d+\.", first) and "." not in "".join(rest)
    # A lone word above a division is its quotient.
    is_set_apart = first.isalnum() and gap_below and not starts_division(rest)
    return bool(_TITLE.fullmatch(first) or is_numbering or is_set_apart)
