"""A game played elsewhere, whose clues a person reports. Each step returns a new `Assist`."""

from collections.abc import Iterable
from dataclasses import dataclass

from unriddle.model import Game, Move, Position, TypedClue, TypedMoves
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
        return self.secret is not None

    @property
    def secret(self) -> str | None:
        """Once the game is won, if only by a reordered answer."""
        moves = self.position.moves
        return next(iter(self.game.found(moves) or self.game.reordered(moves)), None)

    def add(self, moves: TypedMoves) -> "Assist":
        return self.replaced([*self.position.moves, *moves])

    def edit(self, row: int, guess: str | None = None, clue: TypedClue | None = None) -> "Assist":
        """Changes the guess of a row, its clue, or both. Rows count from 1."""
        old = self.move(row)
        return self.repaired([(row, old.clue if clue is None else clue, guess)])

    def delete(self, row: int) -> "Assist":
        self.move(row)
        return self.replaced(self.position.moves[: row - 1] + self.position.moves[row:])

    def repaired(self, changes: Iterable[tuple[int, TypedClue, str | None]]) -> "Assist":
        """Each change is a row, its clue and, if that changes too, its guess."""
        moves: list[tuple[str, TypedClue]] = list(self.position.moves)
        for row, clue, guess in changes:
            moves[row - 1] = guess or self.move(row).guess, clue
        return self.replaced(moves)

    def undo(self) -> "Assist":
        """Takes back the last step or, before any, the last row."""
        if self.earlier:
            return self.earlier
        if not self.position.moves:
            raise UnriddleError("there is nothing to take back")
        return Assist(Position(self.game, self.position.moves[:-1]))

    def why(self, row: int | None = None) -> list[str]:
        return self.game.rule.explain(self.move(len(self.position.moves) if row is None else row))

    def move(self, row: int) -> Move:
        rows = len(self.position.moves)
        if not 1 <= row <= rows:
            has = f"there is no row {row}; the board has {counted(rows, 'row')}"
            raise UnriddleError(has if rows else "the board has no rows yet")
        return self.position.moves[row - 1]

    def replaced(self, moves: TypedMoves) -> "Assist":
        """These rows in place of the board's."""
        return Assist(Position.read(self.game, moves), self)
