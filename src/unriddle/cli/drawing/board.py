"""Draws a view's rows and keyboard. Marks differ by shape as well as by colour."""

from collections.abc import Sequence

from unriddle.cli.drawing.paint import columns, flow, glyph, in_place, pad, paint, prose, width
from unriddle.model import Mark
from unriddle.views.board import Key, Row, View
from unriddle.views.palette import MARK_COLORS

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
    cell = _cell_width(view)
    longest = max((width("".join(_cells(view, keys, row, cell))) for row in view.rows), default=0)
    lines = []
    for number, row in list(enumerate(view.rows, 1))[start:]:
        label, hang = f"{number:>{digits}}  ", " " * (digits + 2)
        cells, clue = _cells(view, keys, row, cell), clues[number - 1]
        cells[-1] += " " * (longest - width("".join(cells)))
        note = [paint(text) for text in notes[number - 1 : number] if text]
        gap = " " if view.pegs or row.marks else ""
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
    if view.pegs or not keys:
        named = (_peg(key) + f" {paint(key.name)}" * (key.name != key.label) for key in keys)
        return flow(named, "  ")
    if view.style != "tiles":
        noun = view.code_noun if view.length == 1 else view.symbol_noun
        labels = (paint(key.label) + "," * bool(view.separator) * (key != keys[-1]) for key in keys)
        return flow([f"{noun.capitalize()}s:", *labels])
    rows = [[_key(key) for key in row] for row in view.keyboard]
    if 2 + max(width("".join(row)) for row in rows) > columns():
        return flow((key for row in rows for key in row), "")
    return [" " * min(2, stagger) + "".join(row) for stagger, row in enumerate(rows)]


def legend(view: View) -> list[str]:
    if view.style == "tiles":
        return flow((_tile(text, mark) for mark, text in view.legend), "   ")
    return prose("; ".join(text for _, text in view.legend))


def _keys(view: View) -> dict[str, Key]:
    return {key.symbol: key for row in view.keyboard for key in row}


def _cell_width(view: View) -> int:
    # A word may have a letter that the keys type in pieces, or not at all.
    played = (label for row in view.rows for label in row.labels)
    return 2 + max(map(width, {*played, *(key.label for key in _keys(view).values())}), default=0)


def _cells(view: View, keys: dict[str, Key], row: Row, cells: int) -> list[str]:
    """From left to right."""
    if view.pegs:
        return [pad(_peg(keys[symbol]), cells) for symbol in row.symbols]
    if row.marks:
        tiles = zip(row.labels, row.marks, strict=True)
        drawn = [_tile(pad(label, cells - 2), mark) for label, mark in tiles]
    else:
        gap = " " * bool(view.separator)
        drawn = [in_place(paint(label, bold=True)) + gap for label in row.labels]
    return drawn[::-1] if view.writing and view.writing.right_to_left else drawn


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
    return in_place(paint(_SHAPES[mark].format(label), mark and MARK_COLORS[mark]))


def _peg(key: Key) -> str:
    return paint(f" {key.label} ", key.color, key.ink)


def _key(key: Key) -> str:
    if key.mark == "absent":
        return pad(f" {glyph('·', '.')}", width(key.label) + 2)
    return _tile(key.label, key.mark)
