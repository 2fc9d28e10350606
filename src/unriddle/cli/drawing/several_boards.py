"""Draws the boards of a game side by side.

In a game such as Quordle, each guess is scored against several secrets, and each secret has a
board. To save room, boards that are won fold into one line, such as
"Won: board 2 with CRANE at guess 3". The input is a `View`, the plain description of a game.
"""

from collections.abc import Sequence
from itertools import zip_longest

from unriddle.cli.drawing.board import draw_board
from unriddle.cli.drawing.layout import pad, terminal_width, visible_width, wrap_text
from unriddle.cli.drawing.styling import styled
from unriddle.views.board import View
from unriddle.views.position import single_board_view

_BOARD_GAP = "   "
# The most columns to fill, even in a wider terminal or a pipe.
_MAX_WIDTH = 100
# When a game is over, its won boards are drawn in full again if it has at most this many boards.
_MAX_BOARDS_UNFOLDED = 4


def draw_boards(view: View, notes: Sequence[Sequence[str]] = ()) -> list[str]:
    """Return the lines of all the boards of a game, which may have only one.

    `notes[board][row]`, if given, is a text to end that row with.
    """
    # A view lists its boards only if it has several.
    if not view.boards:
        return draw_board(view, notes[0] if notes else ())

    fold_won_boards = view.status == "playing" or len(view.boards) > _MAX_BOARDS_UNFOLDED
    drawn_boards = []
    folded_boards = []
    for index, state in enumerate(view.boards):
        board = single_board_view(view, index)
        if state.status == "won" and fold_won_boards:
            secret = view.separator.join(board.rows[-1].labels)
            folded_boards.append(f"board {index + 1} with {secret} at guess {len(board.rows)}")
        elif board.rows:
            title = styled(f"Board {index + 1}", bold=True)
            rows = draw_board(board, notes[index] if notes else ())
            drawn_boards.append([title, *(row.rstrip(" ") for row in rows)])

    lines = _side_by_side(drawn_boards)
    if view.rows and not drawn_boards:
        # Every board is folded, so nothing else would show the guesses.
        guesses = (view.separator.join(row.labels) for row in view.rows)
        lines = wrap_text(f"Played: {', '.join(guesses)}", hang="  ")
    if folded_boards:
        return lines + wrap_text(f"Won: {', '.join(folded_boards)}", hang="  ")
    return lines[:-1]  # Without the last empty line.


def _side_by_side(boards: list[list[str]]) -> list[str]:
    """Return boards, each a list of lines, set in a grid. An empty line follows each grid row."""
    board_width = max((visible_width(line) for board in boards for line in board), default=0)
    room = min(terminal_width(), _MAX_WIDTH)
    boards_per_row = max(1, (room + len(_BOARD_GAP)) // (board_width + len(_BOARD_GAP)))
    if len(boards) == 4 and boards_per_row == 3:
        boards_per_row = 2  # A square looks better than three and one.

    lines = []
    for start in range(0, len(boards), boards_per_row):
        neighbours = boards[start : start + boards_per_row]
        for parts in zip_longest(*neighbours, fillvalue=""):
            lines.append(_BOARD_GAP.join(pad(part, board_width) for part in parts).rstrip(" "))
        lines.append("")
    return lines
