"""Moves on several boards: crane:--Y-G/G----, or a share grid with boards side by side."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from unriddle.model import Game
from unriddle.model.clue import BETWEEN_CLUES
from unriddle.reading.moves import cut_move
from unriddle.reading.share import lines_of, moves_in, read_pasted, read_played
from unriddle.rules.typed import SQUARE
from unriddle.util.errors import Malformed, UnriddleError, quoted, reads
from unriddle.util.text import counted

Texts = str | Sequence[str]

_RUN = re.compile(f"{SQUARE}{{3,}}")
_SLASHED = re.compile(f"{SQUARE}{BETWEEN_CLUES}|{BETWEEN_CLUES}{SQUARE}")
_WON = re.compile("🟩+|🟧+")


def boards_in(texts: Texts) -> int:
    """How many boards the text shows, if it does not read as one board."""
    lines = lines_of(texts)
    if any(map(_RUN.search, lines)) and not any(map(_SLASHED.search, lines)):
        # One line of several rows is one board that has lost its line ends.
        beside = sum(len(_RUN.findall(line)) > 1 for line in lines)
        return len(_columns(texts)) if beside > 1 else 1
    first = next((move for line in lines for move in moves_in(line)), "")
    return re.split(":" if ":" in first else "[= ]", first)[-1].count(BETWEEN_CLUES) + 1


def played_rows(game: Game, texts: Texts) -> Sequence[tuple[str, Any]]:
    """As `typed_rows`, but the guesses may come without clues, and then each has None."""
    if game.boards == 1:
        return read_played(game, texts)
    with suppress(UnriddleError):
        if not _columns(texts):
            rows = read_played(game, texts)
            if not any(clue for _, clue in rows):
                return rows
    return typed_rows(game, texts)


def typed_rows(game: Game, texts: Texts, typed: Sequence[str] = ()) -> Sequence[tuple[str, Any]]:
    """Each guess with its clues, on any number of boards, for `Position.read`.

    A grid that lacks its guesses takes those that were `typed` before it.
    """
    if game.boards == 1:
        return read_pasted(game, texts, typed)
    if not (columns := _columns(texts, game.boards)):
        if any(_RUN.fullmatch(line) for line in lines_of(texts)):
            raise Malformed(f"the grid shows 1 board, but this game has {game.boards}")
        return [_row(game, move) for line in lines_of(texts) for move in moves_in(line)]
    if len(columns) != game.boards:
        has = counted(len(columns), "board")
        raise Malformed(f"the grid shows {has}, but this game has {game.boards}")
    # The guesses are found as they would be beside the longest board alone.
    rest = [_RUN.sub(" ", line).strip(' \t">|:') for line in lines_of(texts)]
    alone = [*rest, *max(columns, key=len)]
    alone = [*typed, *alone] if typed and not reads(read_played, game, alone) else alone
    return [
        (guess, [column[row] if row < len(column) else None for column in columns])
        for row, (guess, _) in enumerate(read_played(game, alone, unclued=False))
    ]


def _row(game: Game, text: str) -> tuple[str, object]:
    guess, clues = cut_move(game, text)
    if not clues:
        example = quoted(f"{guess}:" + BETWEEN_CLUES.join([game.rule.example] * 2), 200)
        raise Malformed(f"{quoted(game.read_guess(guess))} needs a clue a board, as in {example}")
    return guess, clues


def _columns(texts: Texts, boards: int | None = None) -> list[list[str]]:
    """Each board's rows up to its win. Empty unless some stand side by side."""
    lines = lines_of(texts, blank=True)
    rows = list(map(_RUN.findall, lines))
    if max(map(len, rows), default=0) < 2 or any(map(_SLASHED.search, lines)):
        return []
    # Some sites put an empty line after every row, and then it does not end a block.
    spaced = not any(map(all, pairwise(rows)))
    ways = [_blocks(rows, spaced), _blocks(rows, not spaced)]
    return next((way for way in ways if len(way) == boards), ways[0])


def _blocks(rows: list[list[str]], spaced: bool) -> list[list[str]]:
    columns: list[list[str]] = []
    block: list[list[str]] = []
    for runs in rows:
        if not runs:
            block = block if spaced else []
            continue
        if len(runs) != len(block) or all(_WON.fullmatch(column[-1]) for column in block):
            block = [[] for _ in runs]
            columns += block
        for column, run in zip(block, runs, strict=True):
            # What follows a win is padding.
            column += [run] * (not column or not _WON.fullmatch(column[-1]))
    return columns
