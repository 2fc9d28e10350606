"""Draws a view's rows and keyboard. Marks differ by shape as well as by colour."""

from collections.abc import Sequence

from unriddle.cli.board_paint import columns, flow, glyph, pad, paint, width
from unriddle.coach.palette import MARK_COLORS
from unriddle.coach.view import Key, Mark, Row, View

_SHAPES: dict[Mark | None, str] = {
    "exact": "[{}]",
    "misplaced": "({})",
    "absent": " {} ",
    None: " {} ",
}
# Black and white both show on it, in a dark terminal and in a light one.
_KEY_BOARD = "#8a8a8a"


def board(view: View, notes: Sequence[str] = (), start: int = 0) -> list[str]:
    """The numbered rows from `start` on, each with its note if it has one."""
    keys = _keys(view)
    digits = len(str(max(len(view.rows), view.max_guesses or 0)))
    clues = [_clue(view, row) for row in view.rows]
    widest = max((width(" ".join(clue)) for clue in clues), default=0)
    lines = []
    for number, row in list(enumerate(view.rows, 1))[start:]:
        label, hang = f"{number:>{digits}}  ", " " * (digits + 2)
        cells, clue = _cells(view, keys, row), clues[number - 1]
        note = [paint(text) for text in notes[number - 1 : number] if text]
        gap = " " if view.style in ("tiles", "pegs") else ""
        if width(label + gap.join(cells)) > columns():
            gap = ""
        drawn = flow(cells, gap, hang)
        drawn[0] = label + drawn[0][len(hang) :]
        after = "  ".join(([pad(" ".join(clue), widest)] if clue else []) + note).rstrip(" ")
        if width(drawn[-1]) + 2 + width(after) <= columns():
            drawn[-1] += "  " + after
        else:
            drawn += flow(clue, " ", hang) + flow("".join(note).split(), " ", hang)
        lines += drawn
    return lines


def empty_rows(view: View) -> list[str]:
    """A row of dots for each guess left, where they fit on a small screen."""
    if view.status != "playing" or view.style != "tiles" or not view.max_guesses:
        return []
    cell = pad(f" {glyph('·', '.')} ", _cell_width(view))
    lines = [
        f"{number}  " + " ".join([cell] * view.length)
        for number in range(len(view.rows) + 1, view.max_guesses + 1)
    ]
    return lines if view.max_guesses <= 9 and width(lines[0]) <= columns() else []


def keyboard(view: View) -> list[str]:
    """What is known of each symbol or, where clues do not tell, the symbols to choose from."""
    keys = list(_keys(view).values())
    if view.style == "pegs":
        named = (_peg(key) + f" {paint(key.name)}" * (key.name != key.label) for key in keys)
        return flow(named, "  ")
    if view.style != "tiles":
        return flow([f"{view.symbol_noun.capitalize()}s:", *(paint(key.label) for key in keys)])
    rows = [[_key(key) for key in row] for row in view.keyboard]
    if 2 + max(width("".join(row)) for row in rows) > columns():
        return flow((key for row in rows for key in row), "")
    return [" " * min(2, stagger) + "".join(row) for stagger, row in enumerate(rows)]


def legend(view: View) -> list[str]:
    if view.style == "tiles":
        marks: tuple[Mark, ...] = ("exact", "misplaced", "absent")
        return flow((_tile(mark, mark) for mark in marks), "  ")
    exact, misplaced = {
        "pegs": ("black", "white"),
        "bulls": ("bull", "cow"),
        "bagels": ("fermi", "pica"),
    }[view.style]
    meanings = [f"{exact}: right place", f"{misplaced}: wrong place"]
    return flow(meanings + ["bagels: nothing right"] * (view.style == "bagels"), "   ")


def _keys(view: View) -> dict[str, Key]:
    return {key.symbol: key for row in view.keyboard for key in row}


def _cell_width(view: View) -> int:
    return 2 + max(width(key.label) for row in view.keyboard for key in row)


def _cells(view: View, keys: dict[str, Key], row: Row) -> list[str]:
    # A word may have a letter that the list, and so the keyboard, lacks.
    labels = [keys[symbol].label if symbol in keys else symbol for symbol in row.symbols]
    cells = _cell_width(view)
    if row.marks:
        tiles = zip(labels, row.marks, strict=True)
        return [_tile(pad(label, cells - 2), mark) for label, mark in tiles]
    if view.style == "pegs":
        return [pad(_peg(keys[symbol]), cells) for symbol in row.symbols]
    return [paint(label, bold=True) + view.separator for label in labels]


def _clue(view: View, row: Row) -> list[str]:
    """Pieces that may go on separate lines. Tiles show their own clue."""
    if view.style == "tiles":
        return []
    words = [paint(word) for word in row.said.split(" ")]
    if view.style != "pegs":
        return words
    holes = view.length - row.exact - row.misplaced
    keys = (
        (glyph("●", "b") * row.exact, "#000000"),
        (glyph("○", "w") * row.misplaced, "#ffffff"),
        (glyph("·", ".") * holes, "#3a3a3a"),
    )
    return ["".join(paint(text, _KEY_BOARD, ink) for text, ink in keys if text), paint(row.said)]


def _tile(label: str, mark: Mark | None) -> str:
    return paint(_SHAPES[mark].format(label), mark and MARK_COLORS[mark])


def _peg(key: Key) -> str:
    return paint(f" {key.label} ", key.color, key.ink)


def _key(key: Key) -> str:
    if key.mark == "absent":
        return pad(f" {glyph('·', '.')}", width(key.label) + 2)
    return _tile(key.label, key.mark)
