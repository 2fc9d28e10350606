"""Draws the keyboard under the board in `unriddle play`.

In a game of tiles, such as Wordle, each key shows the best mark that its symbol has had, and an
absent symbol becomes a dot. Other games' clues say nothing of single symbols, so their keyboard
only lists what may be typed.

The input is a `View`, the plain description of a game. A *mark* is "exact", "misplaced" or
"absent", from best to worst. A *peg* is a symbol that stands for a colour, as in Mastermind.
"""

from unriddle.cli.drawing.layout import pad, terminal_width, visible_width, with_commas, wrap_pieces
from unriddle.cli.drawing.styling import glyph, styled
from unriddle.cli.drawing.symbols import BORDER_WIDTH, draw_peg, draw_tile, keys_by_symbol
from unriddle.views.board import Key, View

# Each row of keys starts one column further right, as on a real keyboard, up to this many.
_MAX_STAGGER = 2
# With more boards, a line for each would not fit the screen.
_MAX_BOARDS_DETAILED = 4


def draw_keyboard(view: View) -> list[str]:
    """Return the lines of the keyboard.

    Where several boards are played at once, as in Quordle, a key is absent only if no open board
    has it. A line for each open board then lists the symbols that it is known to have.
    """
    keys = keys_by_symbol(view)
    if view.pegs or not keys:
        lines = wrap_pieces(map(_named_peg, keys.values()), "  ")
    elif view.style == "tiles":
        lines = _marked_keys(view)
    else:
        lines = _symbol_list(view, list(keys.values()))
    if len(view.boards) <= _MAX_BOARDS_DETAILED:
        lines += _known_symbols_by_board(view, keys)
    return lines


def _named_peg(key: Key) -> str:
    """Return a peg with the name of its colour, if that says more than its label."""
    if key.name == key.label:
        return draw_peg(key)
    return f"{draw_peg(key)} {styled(key.name)}"


def _symbol_list(view: View, keys: list[Key]) -> list[str]:
    """Return a plain list of the symbols, such as "Digits: 1 2 3"."""
    # Where a whole guess is one symbol, the keys are named as guesses are.
    noun = view.code_noun if view.length == 1 else view.symbol_noun
    labels = [styled(key.label) for key in keys]
    if view.separator:  # The symbols are whole words.
        labels = with_commas(labels)
    return wrap_pieces([f"{noun.capitalize()}s:", *labels])


def _marked_keys(view: View) -> list[str]:
    """Return the keys in staggered rows or, if the terminal is too narrow, in one wrapped run."""
    rows = [[_marked_key(key) for key in row] for row in view.keyboard]
    widest = max(visible_width("".join(row)) for row in rows)
    if _MAX_STAGGER + widest > terminal_width():
        return wrap_pieces((key for row in rows for key in row), gap="")
    return [" " * min(index, _MAX_STAGGER) + "".join(row) for index, row in enumerate(rows)]


def _marked_key(key: Key) -> str:
    if key.mark == "absent":
        return pad(f" {glyph('·', '.')}", visible_width(key.label) + BORDER_WIDTH)
    return draw_tile(key.label, key.mark)


def _known_symbols_by_board(view: View, keys: dict[str, Key]) -> list[str]:
    """Return a line such as "Board 2 has A E" for each open board. One board alone gets none."""
    lines = []
    for number, board in enumerate(view.boards, 1):
        present = [symbol for symbol, mark in board.marks.items() if mark != "absent"]
        if present and board.status != "won":
            labels = [keys[symbol].label if symbol in keys else symbol for symbol in present]
            lines += wrap_pieces([f"Board {number} has", *map(styled, labels)])
    return lines
