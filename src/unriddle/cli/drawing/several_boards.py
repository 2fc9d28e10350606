"""Draws several boards side by side. Those that are won fold into one line."""

from collections.abc import Sequence
from itertools import zip_longest

from unriddle.cli.drawing.board import board, keyboard
from unriddle.cli.drawing.paint import columns, flow, pad, paint, prose, width
from unriddle.views.board import View
from unriddle.views.boards import one_board

_GAP = "   "
# With more, what each board shows of the keys would not fit a screen.
_KEYED = 4


def boards(view: View, notes: Sequence[Sequence[str]] = ()) -> list[str]:
    """For one board too. `notes` has, for each board, a note for each row."""
    if not view.boards:
        return board(view, notes[0] if notes else ())
    blocks, won = [], []
    for at, state in enumerate(view.boards):
        one = one_board(view, at)
        if state.status == "won" and (view.status == "playing" or len(view.boards) > _KEYED):
            won.append(f"{at + 1}: {view.separator.join(one.rows[-1].labels)} in {len(one.rows)}")
        elif one.rows:
            rows = board(one, notes[at] if notes else ())
            blocks.append([paint(f"Board {at + 1}", bold=True), *(row.rstrip(" ") for row in rows)])
    widest = max((width(line) for block in blocks for line in block), default=0)
    across = max(1, (min(columns(), 100) + len(_GAP)) // (widest + len(_GAP)))
    across -= across == 3 and len(blocks) == _KEYED
    lines = []
    for start in range(0, len(blocks), across):
        beside = zip_longest(*blocks[start : start + across], fillvalue="")
        lines += [*(_GAP.join(pad(cell, widest) for cell in row).rstrip(" ") for row in beside), ""]
    if view.rows and not blocks:
        lines = prose(
            "Played: " + ", ".join(view.separator.join(row.labels) for row in view.rows), hang="  "
        )
    return lines + prose(f"Won: {', '.join(won)}", hang="  ") if won else lines[:-1]


def keyboards(view: View) -> list[str]:
    """One keyboard without the symbols that no open board has, and what each board is known to."""
    lines = keyboard(view)
    names = {key.symbol: key.label for row in view.keyboard for key in row}
    for at, state in enumerate(view.boards if len(view.boards) <= _KEYED else ()):
        has = [names.get(s, s) for s, mark in state.marks.items() if mark != "absent"]
        if has and state.status != "won":
            lines += flow([f"Board {at + 1} has", *map(paint, has)])
    return lines
