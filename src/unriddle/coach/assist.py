"""A game played elsewhere, whose clues a person reports. Each step returns a new `Assist`."""

from dataclasses import dataclass
from functools import cached_property

from unriddle.coach.phrases import remain, some
from unriddle.coach.reasons import explain
from unriddle.coach.repair import Diagnosis, Repair, diagnose, nothing_fits, with_unlisted
from unriddle.coach.view import View, view_of
from unriddle.core.clue import Move
from unriddle.core.errors import UnriddleError
from unriddle.core.game import Game, TypedClue, TypedMoves
from unriddle.core.position import Position
from unriddle.core.text import counted
from unriddle.search.ranking import Ranking
from unriddle.search.solver import Solver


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

    @cached_property
    def diagnosis(self) -> Diagnosis | None:
        """None while some secret fits."""
        return diagnose(self.position) if nothing_fits(self.position) else None

    @cached_property
    def open_position(self) -> Position:
        """Where play goes on: among the guessable words, once none of the answers fits."""
        wider = with_unlisted(self.position) if nothing_fits(self.position) else None
        return wider or self.position

    def rank(self, solver: Solver | None = None, top: int = 10) -> Ranking:
        return (solver or Solver()).rank(self.open_position, top=top)

    def add(self, moves: TypedMoves) -> "Assist":
        return self.replaced([*self.position.moves, *self.game.read_moves(moves)])

    def edit(self, row: int, guess: str | None = None, clue: TypedClue | None = None) -> "Assist":
        """Changes the guess of a row, its clue, or both. Rows count from 1."""
        moves: list[tuple[str, TypedClue]] = list(self.position.moves)
        old = self.move(row)
        moves[row - 1] = old.guess if guess is None else guess, old.clue if clue is None else clue
        return self.replaced(moves)

    def delete(self, row: int) -> "Assist":
        self.move(row)
        return self.replaced(self.position.moves[: row - 1] + self.position.moves[row:])

    def apply(self, repair: Repair) -> "Assist":
        clues = {change.row: change.clue for change in repair.changes}
        rows = enumerate(self.position.moves, 1)
        return self.replaced([(guess, clues.get(row, clue)) for row, (guess, clue) in rows])

    def undo(self) -> "Assist":
        """Takes back the last step or, before any, the last row."""
        if self.earlier:
            return self.earlier
        if not self.position.moves:
            raise UnriddleError("there is nothing to take back")
        return Assist(Position(self.game, self.position.moves[:-1]))

    def why(self, row: int | None = None) -> list[str]:
        return explain(self.game, self.move(len(self.position.moves) if row is None else row))

    def move(self, row: int) -> Move:
        rows = len(self.position.moves)
        if not 1 <= row <= rows:
            has = f"there is no row {row}; the board has {counted(rows, 'row')}"
            raise UnriddleError(has if rows else "the board has no rows yet")
        return self.position.moves[row - 1]

    def view(self, *, spoilers: bool = True) -> View:
        """Without `spoilers`, its messages name no secret."""
        position, wider = self.position, self.open_position
        # A win on a word that no list has is still a win, if it agrees with the earlier rows.
        if position.won and self.game.fits(secret := position.moves[-1].guess, position.moves):
            solved = f"Solved in {counted(len(position.moves), 'guess')}."
            return view_of(position, "won", [solved], secret=secret)
        messages = [remain(self.game, position.candidates.census()) + "."]
        if wider is not position and self.diagnosis:
            noun, total = self.game.wording.code, wider.candidates.census().size
            words = f": {some(self.diagnosis.unlisted[:10], total)}" * spoilers
            fit = f"{counted(total, 'other guessable ' + noun)} {'does' if total == 1 else 'do'}"
            messages = [f"No listed answer fits these clues, but {fit}{words}."]
        return view_of(position, "playing", messages)

    def replaced(self, moves: TypedMoves) -> "Assist":
        """These rows in place of the board's."""
        return Assist(Position.read(self.game, moves), self)
