"""Draws a single tile or peg, for the board and the keyboard alike.

A *tile* is a symbol with its mark, as in Wordle. Marks differ in shape as well as in colour, so
that they can be read without colour: `[E]` is in the right place, `(A)` belongs elsewhere, and a
bare letter is absent. A *peg* is a symbol that stands for a colour, as in Mastermind.
"""

from unriddle.cli.drawing.layout import isolate_direction
from unriddle.cli.drawing.styling import styled
from unriddle.model import Mark
from unriddle.views.board import Key, View
from unriddle.views.palette import MARK_COLORS

# The columns that a tile or a peg takes beyond its label: one on each side.
BORDER_WIDTH = 2

# None is for a symbol of which nothing is known yet.
_TILE_SHAPES: dict[Mark | None, str] = {
    "exact": "[{}]",
    "misplaced": "({})",
    "absent": " {} ",
    None: " {} ",
}


def draw_tile(label: str, mark: Mark | None) -> str:
    """Return the label in the shape and the colour of its mark."""
    background = MARK_COLORS[mark] if mark else None
    return isolate_direction(styled(_TILE_SHAPES[mark].format(label), background))


def draw_peg(key: Key) -> str:
    """Return a key's label on the colour that it stands for. `ink` is the colour of the text."""
    return styled(f" {key.label} ", key.color, key.ink)


def keys_by_symbol(view: View) -> dict[str, Key]:
    """Return the keys of the view's keyboard, row after row. A `Key` says how a symbol looks."""
    return {key.symbol: key for row in view.keyboard for key in row}
