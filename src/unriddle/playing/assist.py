"""A game played elsewhere, whose clues a person reports. Each step returns a new `Assist`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from unriddle.model import BoardsMove, Game, Move, Position, Secrets, TypedMoves
from unriddle.util.errors import UnriddleError
from unriddle.util.text import counted


@dataclass(frozen=True)
class Assist:
    position: Position
    # The state before the last step of any kind, for undo.
    earlier: "Assist | None" = None

    @classmethod
    def start(cls, game: Game, moves: TypedMoves = ()) -> "Assist":
        return cls(Position.read(game, moves))

    @property
    def game(self) -> Game:
        return self.position.game

    @property
    def won(self) -> bool:
        """A win on a word that no list has is still a win, if it agrees with the earlier rows."""
        return self.secrets is not None

    @property
    def secrets(self) -> Secrets | None:
        """Once the game is won, if only in a variant of it."""
        found = self.position.found
        return tuple(found.values()) if len(found) == len(self.position.boards) else None

    def add(self, moves: Iterable[Any]) -> "Assist":
        return self.replaced([*self.position.moves, *moves])

    def edit(self, row: int, guess: str | None = None, clue: object = None) -> "Assist":
        """Changes the guess of a row, its clue, or both. Rows count from 1."""
        old = self.move(row)
        return self.repaired([(row, old.clue if clue is None else clue, guess, None)])

    def delete(self, row: int) -> "Assist":
        self.move(row)
        return self.replaced(self.position.moves[: row - 1] + self.position.moves[row:])

    def repaired(self, changes: Iterable[tuple[int, object, str | None, int | None]]) -> "Assist":
        """Each change is a row, its clue, its guess if that changes too, and any one board."""
        moves: list[tuple[str, Any]] = list(self.position.moves)
        for row, clue, guess, board in changes:
            if board:
                old = moves[row - 1][1]
                clue = (*old[: board - 1], clue, *old[board:])
            moves[row - 1] = guess or self.move(row).guess, clue
        return self.replaced(moves)

    def undo(self) -> "Assist":
        """Takes back the last step or, before any, the last row."""
        if self.earlier:
            return self.earlier
        if not self.position.moves:
            raise UnriddleError("there is nothing to take back")
        return Assist(self.position.before(-1))

    def why(self, row: int | None = None) -> list[str]:
        row = len(self.position.moves) if row is None else row
        self.move(row)
        return explained(self.position, row)

    def move(self, row: int) -> Move | BoardsMove:
        rows = len(self.position.moves)
        if not 1 <= row <= rows:
            has = f"there is no row {row}; the board has {counted(rows, 'row')}"
            raise UnriddleError(has if rows else "the board has no rows yet")
        return self.position.moves[row - 1]

    def replaced(self, moves: Iterable[Any]) -> "Assist":
        """These rows in place of the board's."""
        return Assist(Position.read(self.game, moves), self)


def explained(position: Position, row: int) -> list[str]:
    """Return why a row, counted from 1, got its clues."""
    explain = position.game.rule.explain
    if len(position.boards) == 1:
        return explain(position.board.moves[row - 1])
    return [
        f"Board {number}: {' '.join(explain(board.moves[row - 1]))}"
        for number, board in enumerate(position.boards, 1)
        if row <= len(board.moves)
    ]
