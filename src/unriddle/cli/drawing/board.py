"""Draws one board: the guesses so far, each with its clue.

The input is a `View`, the plain description of a game that every front end draws. Its `style` says
how clues look. Here is a row in each style, with a note at its end:

    1   C   R  (A)  N  [E]  157 left                       "tiles", as in Wordle
    1   R   R   O   O   ●○·· 1 black, 1 white  208 left    "pegs", as in Mastermind
    1  123  1 bull, 1 cow  42 left                         any other: the clue in words

A row's `marks` say of each symbol whether it is "exact", "misplaced" or "absent", in games whose
clues show that. Its `said` is the clue in words. A `Key` of the keyboard says how a symbol looks.
`view.pegs` is whether the guess, rather than the clue, is drawn as coloured pegs.
"""

from collections.abc import Sequence

from unriddle.cli.drawing.layout import (
    isolate_direction,
    pad,
    terminal_width,
    visible_width,
    wrap_pieces,
    wrap_text,
)
from unriddle.cli.drawing.styling import glyph, styled
from unriddle.cli.drawing.symbols import BORDER_WIDTH, draw_peg, draw_tile, keys_by_symbol
from unriddle.views.board import Key, Row, View

# What separates a row's number, its guess, its clue and its note.
_GAP = "  "
# A longer board of empty rows would not fit a small screen.
_MAX_EMPTY_ROWS = 9
# The colours of Mastermind's clue pegs. Black and white both show on this grey background, in a
# dark terminal and in a light one.
_CLUE_BACKGROUND = "#8a8a8a"
_BLACK, _WHITE, _EMPTY_HOLE = "#000000", "#ffffff", "#3a3a3a"


def draw_board(view: View, notes: Sequence[str] = (), start: int = 0) -> list[str]:
    """Return the lines of the numbered rows, from the row at index `start` on.

    `notes` may give each row a text to end with, such as "157 left". Columns are sized for the
    whole board, so rows that are drawn later line up with those before them.
    """
    keys = keys_by_symbol(view)
    cell_width = _cell_width(view)
    guesses = [_guess_cells(view, keys, row, cell_width) for row in view.rows]
    clues = [_clue_pieces(view, row) for row in view.rows]
    number_width = len(str(max(len(view.rows), view.max_guesses or 0)))
    guess_width = max((visible_width("".join(cells)) for cells in guesses), default=0)
    clue_width = max((visible_width(" ".join(clue)) for clue in clues), default=0)

    lines = []
    for index in range(start, len(view.rows)):
        number = f"{index + 1:>{number_width}}{_GAP}"
        cells = guesses[index]
        cells[-1] += " " * (guess_width - visible_width("".join(cells)))
        spaced = view.pegs or bool(view.rows[index].marks)
        row_lines = _wrap_guess(number, cells, spaced=spaced)
        note = styled(notes[index]) if index < len(notes) else ""
        lines += _add_clue_and_note(row_lines, clues[index], clue_width, note, len(number))
        lines += _draw_lies(view, view.rows[index], len(number), cell_width)
    return lines


def draw_empty_rows(view: View) -> list[str]:
    """Return a row of dots for each guess left in a game of tiles, if they fit a small screen."""
    if view.status != "playing" or view.style != "tiles" or not view.max_guesses:
        return []
    cell = pad(f" {glyph('·', '.')} ", _cell_width(view))
    dots = " ".join([cell] * view.length)
    lines = [f"{number}{_GAP}{dots}" for number in range(len(view.rows) + 1, view.max_guesses + 1)]
    if view.max_guesses > _MAX_EMPTY_ROWS or visible_width(lines[0]) > terminal_width():
        return []
    return lines


def draw_legend(view: View) -> list[str]:
    """Return the lines that explain what the parts of a clue mean."""
    if view.style == "tiles":
        return wrap_pieces((draw_tile(meaning, mark) for mark, meaning in view.legend), "   ")
    return wrap_text("; ".join(meaning for _, meaning in view.legend))


def _draw_lies(view: View, row: Row, margin: int, cell_width: int) -> list[str]:
    """Return a line to go below a row, on which of its tiles lies, or no line if nothing is said.

    It has each tile's chance of being the lie, or else marks the player's flag and the true lie.
    """
    labels = [""] * view.length
    if row.lie_chances:
        labels = [_short_percent(chance) for chance in row.lie_chances]
    if row.flag is not None:
        labels[row.flag] = " ^"
    if row.lie is not None:
        labels[row.lie] = "lie"
    if not any(labels):
        return []
    cells = [pad(label, cell_width + 1) for label in labels]
    if view.writing and view.writing.right_to_left:
        cells.reverse()
    return [" " * margin + "".join(cells).rstrip()]


def _short_percent(chance: float) -> str:
    """Return a chance in three columns. A certain lie is "lie", and no chance is blank."""
    if chance in (0, 1):
        return "lie" if chance else ""
    return f"{min(max(round(100 * chance), 1), 99):>2}%"


def _wrap_guess(number: str, cells: list[str], *, spaced: bool) -> list[str]:
    """Return a guess after its row's number. If it is too wide, it loses its spaces, then wraps."""
    fits_with_spaces = visible_width(number + " ".join(cells)) <= terminal_width()
    gap = " " if spaced and fits_with_spaces else ""
    lines = wrap_pieces(cells, gap, indent=" " * len(number))
    lines[0] = number + lines[0][len(number) :]
    return lines


def _add_clue_and_note(
    guess_lines: list[str], clue: list[str], clue_width: int, note: str, margin: int
) -> list[str]:
    """Return a guess's lines with the clue and the note beside them, or else below them.

    Lines below are indented by `margin` columns.
    """
    parts = []
    if clue:
        parts.append(pad(" ".join(clue), clue_width))
    if note:
        parts.append(note)
    last_line = guess_lines[-1] + _GAP + _GAP.join(parts).rstrip(" ")
    if visible_width(last_line) <= terminal_width():
        return [*guess_lines[:-1], last_line]
    indent = " " * margin
    return guess_lines + wrap_pieces(clue, indent=indent) + wrap_pieces(note.split(), indent=indent)


def _cell_width(view: View) -> int:
    """Return the columns that the widest tile or peg takes."""
    labels = {key.label for key in keys_by_symbol(view).values()}
    # A word may have a letter that has no key of its own, and that is wider than those that do.
    labels.update(label for row in view.rows for label in row.labels)
    return BORDER_WIDTH + max(map(visible_width, labels), default=0)


def _guess_cells(view: View, keys: dict[str, Key], row: Row, cell_width: int) -> list[str]:
    """Return a styled cell for each symbol of a guess, from the left of the screen to the right."""
    if view.pegs:
        return [pad(draw_peg(keys[symbol]), cell_width) for symbol in row.symbols]
    if row.marks:
        cells = [
            draw_tile(pad(label, cell_width - BORDER_WIDTH), mark)
            for label, mark in zip(row.labels, row.marks, strict=True)
        ]
    else:
        # Symbols with names, such as "do" and "re", need a space between them. Digits do not.
        gap = " " if view.separator else ""
        cells = [isolate_direction(styled(label, bold=True)) + gap for label in row.labels]
    if view.writing and view.writing.right_to_left:
        cells.reverse()
    return cells


def _clue_pieces(view: View, row: Row) -> list[str]:
    """Return a row's clue as styled pieces, between which a line may break."""
    if view.style == "tiles":
        return []  # The tiles show the clue themselves.
    if view.style != "pegs":
        return [styled(word) for word in row.said.split(" ")]
    empty_holes = view.length - row.exact - row.misplaced
    runs = (
        (glyph("●", "b") * row.exact, _BLACK),
        (glyph("○", "w") * row.misplaced, _WHITE),
        (glyph("·", ".") * empty_holes, _EMPTY_HOLE),
    )
    clue_pegs = "".join(styled(run, _CLUE_BACKGROUND, color) for run, color in runs if run)
    return [clue_pegs, styled(row.said)]
