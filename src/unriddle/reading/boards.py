"""Read the moves of a game on any number of boards.

In a game such as Quordle, each guess is played on several boards at once. Each board has its own
secret, and so gives its own clue. A move is typed with slashes between the clues, as in
"crane:--Y-G/G----". Or the guesses come with a share grid that has the boards side by side:

    ⬜⬜🟨⬜🟩 🟩⬜⬜⬜⬜
    🟩🟩🟩🟩🟩 ⬜🟨⬜⬜⬜
    ⬛⬛⬛⬛⬛ 🟩🟩🟩🟩🟩

With many boards, a grid has several such blocks, one below another. A game on one board is passed
on to `reading.share`.

`accepts(reader, ...)` says whether a reader takes those arguments without an error.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from unriddle.model import Game
from unriddle.model.clue import CLUE_SEPARATOR
from unriddle.reading.moves import split_move_for_game
from unriddle.reading.pastes import KEYCAP, split_lines, split_moves
from unriddle.reading.share import read_pasted_moves, read_pasted_rows
from unriddle.rules.clue_text import SQUARE_PATTERN
from unriddle.util.errors import Malformed, UnriddleError, accepts, quoted
from unriddle.util.text import pluralize

# A pasted text, or a command's arguments.
Texts = str | Sequence[str]
# One board's clues from the top down, each as a string of squares.
_BoardClues = list[str]

# One clue in a grid: three or more squares together.
_CLUE = re.compile(f"{SQUARE_PATTERN}{{3,}}")
# A square beside a slash, as in "crane:🟩⬜⬜⬜⬜/⬜⬜🟨⬜⬜". That is a move, not a grid.
_SQUARE_BESIDE_SLASH = re.compile(
    f"{SQUARE_PATTERN}{CLUE_SEPARATOR}|{CLUE_SEPARATOR}{SQUARE_PATTERN}"
)
# A clue that is all green or, in high-contrast colours, all orange.
_WINNING_CLUE = re.compile("🟩+|🟧+")


def count_boards(texts: Texts) -> int:
    """Return how many boards the text seems to show.

    Text for one board can look like several, so trust this only if it fails to read as one.
    """
    lines = split_lines(texts)
    if any(map(_CLUE.search, lines)) and not any(map(_SQUARE_BESIDE_SLASH.search, lines)):
        # A single line of several clues is one board that has lost its line ends.
        lines_of_several = sum(len(_CLUE.findall(line)) > 1 for line in lines)
        return len(_boards_in_grid(texts)) if lines_of_several > 1 else 1
    first_move = next((move for line in lines for move in split_moves(line)), "")
    separator = ":" if ":" in first_move else "[= ]"
    clues = re.split(separator, first_move)[-1]
    return clues.count(CLUE_SEPARATOR) + 1


def read_rows_with_optional_clues(game: Game, texts: Texts) -> Sequence[tuple[str, Any]]:
    """Return what `read_rows` does, but allow guesses without clues, each paired with None."""
    if game.boards == 1:
        return read_pasted_rows(game, texts)
    with suppress(UnriddleError):
        if not _boards_in_grid(texts):
            rows = read_pasted_rows(game, texts)
            if not any(clue for _, clue in rows):
                return rows
    return read_rows(game, texts)


def read_rows(
    game: Game, texts: Texts, earlier_guesses: Sequence[str] = ()
) -> Sequence[tuple[str, Any]]:
    """Return each guess with its clues, in a form that `Position.read` takes.

    On several boards, the clues are either the text that was typed or, from a grid, a list with
    None for each board that was already won. A grid that comes without its guesses is paired with
    `earlier_guesses`, which the user gave before pasting it.
    """
    if game.boards == 1:
        return read_pasted_moves(game, texts, earlier_guesses)
    boards = _boards_in_grid(texts, game.boards)
    lines = split_lines(texts)
    if not boards:
        if any(map(_CLUE.fullmatch, lines)):
            raise Malformed(f"the grid shows 1 board, but this game has {game.boards}")
        if any(KEYCAP in line for line in lines):
            raise Malformed(
                "this share text tells only when each board was won, and has no clues; "
                f"type each guess with its clues, with {CLUE_SEPARATOR} between the boards"
            )
        return [_split_typed_move(game, move) for line in lines for move in split_moves(line)]
    if len(boards) != game.boards:
        shown = pluralize(len(boards), "board")
        raise Malformed(f"the grid shows {shown}, but this game has {game.boards}")

    # The longest board has a clue for every guess. So put it alone beside the rest of the text,
    # and find the guesses as for a game on one board.
    other_text = [_CLUE.sub(" ", line).strip(' \t">|:') for line in lines]
    one_board_text = [*other_text, *max(boards, key=len)]
    if earlier_guesses and not accepts(read_pasted_rows, game, one_board_text):
        one_board_text = [*earlier_guesses, *one_board_text]
    guesses = [guess for guess, _ in read_pasted_rows(game, one_board_text, clues_optional=False)]
    return [
        (guess, [clues[row] if row < len(clues) else None for clues in boards])
        for row, guess in enumerate(guesses)
    ]


def _split_typed_move(game: Game, text: str) -> tuple[str, str]:
    """Return the text of a move's guess and of its clues, or raise an error if it has none."""
    guess, clues = split_move_for_game(game, text)
    if not clues:
        example = quoted(f"{guess}:" + CLUE_SEPARATOR.join([game.rule.example] * 2), 200)
        raise Malformed(f"{quoted(game.read_guess(guess))} needs a clue a board, as in {example}")
    return guess, clues


def _boards_in_grid(texts: Texts, expected_boards: int | None = None) -> list[_BoardClues]:
    """Return each board's clues up to its win, or [] unless some boards stand side by side."""
    lines = split_lines(texts, keep_blank=True)
    rows = [_CLUE.findall(line) for line in lines]
    if max(map(len, rows), default=0) < 2 or any(map(_SQUARE_BESIDE_SLASH.search, lines)):
        return []
    first, *later = filter(None, rows)
    if expected_boards and not later and len(first) > expected_boards:
        # The grid has lost its line ends. Games lay their boards out in pairs.
        rows = [first[start : start + 2] for start in range(0, len(first), 2)]
    # Some sites put an empty line after every row, and then such a line does not end a block.
    double_spaced = not any(upper and lower for upper, lower in pairwise(rows))
    likelier = _group_into_boards(rows, gaps_end_blocks=not double_spaced)
    other = _group_into_boards(rows, gaps_end_blocks=double_spaced)
    if len(likelier) != expected_boards and len(other) == expected_boards:
        return other
    return likelier


def _group_into_boards(rows: list[list[str]], gaps_end_blocks: bool) -> list[_BoardClues]:
    """Return the clues of each board, from the clues on each line of a grid.

    A new block of boards starts where the number of clues on a line changes, or where all the
    boards above are won. With `gaps_end_blocks`, it also starts after a line without clues.
    """
    boards: list[_BoardClues] = []
    block: list[_BoardClues] = []
    for clues in rows:
        if not clues:
            if gaps_end_blocks:
                block = []
            continue
        if len(clues) != len(block) or all(map(_is_won, block)):
            block = [[] for _ in clues]
            boards += block
        for board, clue in zip(block, clues, strict=True):
            if not _is_won(board):  # What follows a win is only padding.
                board.append(clue)
    return boards


def _is_won(board: _BoardClues) -> bool:
    return bool(board and _WINNING_CLUE.fullmatch(board[-1]))
