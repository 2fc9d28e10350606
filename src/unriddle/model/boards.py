"""Several boards: positions of one game that share their guesses, and differ in their secrets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from unriddle.model.clue import Clue
from unriddle.model.game import Game, move_pairs
from unriddle.model.position import Position
from unriddle.model.secrets import apart
from unriddle.model.space import Listing, sort_keys
from unriddle.util.draws import seed_of
from unriddle.util.errors import Malformed, UnriddleError, quoted, reads
from unriddle.util.text import counted, listed

# Between the clues of a move.
BETWEEN = "/"


class BoardsMove(NamedTuple):
    guess: str
    # None for a board that was won before.
    clue: tuple[Clue | None, ...]

    @property
    def written(self) -> str:
        return BETWEEN.join("" if clue is None else str(clue) for clue in self.clue)

    def as_dict(self) -> dict[str, str]:
        return {"guess": self.guess, "clue": self.written}


@dataclass(frozen=True)
class Boards:
    game: Game
    # Each has the moves up to its win.
    positions: tuple[Position, ...]
    # Whether a board that no answer fits goes on among the guessable words.
    wide: bool = False
    # Boards whose typed win does not fit their earlier clues. They count as open.
    faulty: frozenset[int] = frozenset()

    @classmethod
    def start(cls, game: Game) -> "Boards":
        return cls(game, (Position(game),) * game.boards)

    @classmethod
    def read(cls, game: Game, moves: Iterable[Any] = ()) -> "Boards":
        """From a caller's (guess, clues) pairs."""
        boards = cls.start(game)
        for guess, clues in move_pairs(moves, "clues"):
            boards = boards._after_typed(game.read_guess(guess), clues)
        won = {board: _secrets(p) for board, p in enumerate(boards.positions) if p.won}
        for secrets in filter(None, won.values()):
            if len(same := [str(b + 1) for b in won if won[b] == secrets]) > len(secrets):
                raise Malformed(
                    f"{quoted(secrets[0])} wins boards {listed(same)}, but secrets differ"
                )
        return replace(boards, faulty=frozenset(board for board in won if not won[board]))

    def after(self, guess: str, clues: Sequence[Clue | None]) -> "Boards":
        pairs = list(zip(self.positions, clues, strict=True))
        # Boards with the same moves stay one object, so that they are narrowed once.
        distinct = {(id(old), clue): old for old, clue in pairs}.items()
        made = {key: old.narrowed(guess, key[1]) if key[1] else old for key, old in distinct}
        return Boards(self.game, tuple(made[id(old), clue] for old, clue in pairs))

    def answered(self, guess: str, secret: str) -> "Boards":
        pairs = zip(self.positions, apart(secret), strict=True)
        return self.after(
            guess, [None if p.won else self.game.clue_for(guess, s) for p, s in pairs]
        )

    def before(self, row: int) -> "Boards":
        """With only so many moves."""
        boards = Boards.start(self.game)
        for move in self.moves[:row]:
            boards = boards.after(*move)
        return boards

    @cached_property
    def moves(self) -> tuple[BoardsMove, ...]:
        rows = [position.moves for position in self.positions]
        return tuple(
            BoardsMove(guess, tuple(row[at].clue if at < len(row) else None for row in rows))
            for at, (guess, _) in enumerate(self.longest.moves)
        )

    @cached_property
    def longest(self) -> Position:
        """A board that has every guess, and is open if any is."""
        return max(self.positions, key=lambda position: (len(position.moves), not position.won))

    @property
    def won(self) -> bool:
        return self.longest.won and not self.faulty

    @property
    def guesses_left(self) -> int | None:
        return self.longest.guesses_left

    @property
    def seed(self) -> int:
        return seed_of(self.game.fingerprint, [(m.guess, m.written) for m in self.moves])

    @cached_property
    def open(self) -> dict[int, Listing]:
        """The candidates of each board that is not won, without those that another is sure of."""
        found = {
            board: _listed(position.widened if self.wide else position)
            for board, position in enumerate(self.positions)
            if not position.won or board in self.faulty
        }
        # A secret that was guessed is ruled out elsewhere by its clues; these are yet to be.
        owners: dict[bytes, int] = {}
        while sure := [b for b, e in found.items() if len(e) == 1 and b not in owners.values()]:
            for board in sure:
                if owners.setdefault(found[board].codes.tobytes(), board) != board:
                    found[board] = found[board].take(np.arange(0))
            taken = np.array(list(owners))
            for board, left in found.items():
                if len(left) > 1 and not (free := ~np.isin(sort_keys(left.codes), taken)).all():
                    found[board] = left.take(free)
        return found

    @cached_property
    def found(self) -> dict[int, str]:
        """The secret of each board that is won."""
        won = ((board, _secrets(p)) for board, p in enumerate(self.positions) if p.won)
        return {board: secrets[0] for board, secrets in won if secrets}

    @property
    def reordered(self) -> list[int]:
        """The boards that were won by a reordered answer, although this game does not allow it."""
        return [board for board, p in enumerate(self.positions) if self.game.reordered(p.moves)]

    @cached_property
    def certain(self) -> dict[int, str]:
        """A guess that is sure to win, for each open board that has one."""
        each = ((board, left) for board, left in self.open.items() if len(left))
        equals = self.game.rule.equals
        return {b: left[0] for b, left in each if all(code in equals(left[0]) for code in left)}

    @property
    def remaining(self) -> int:
        return sum(map(len, self.open.values()))

    @property
    def contradicted(self) -> bool:
        return not all(map(len, self.open.values()))

    @cached_property
    def widened(self) -> "Boards":
        """As for one board."""
        wider = replace(self, wide=True)
        return wider if self.contradicted and not wider.contradicted else self

    def notices(self) -> list[str]:
        return self.longest.notices() + [
            f"board {board + 1} was won by a reordering of {self.found[board]}; "
            "to play by that rule, turn on the option commutative (--commutative)"
            for board in self.reordered
        ]

    def _after_typed(self, guess: str, typed: object) -> "Boards":
        game, row = self.game, len(self.longest.moves) + 1
        waiting = [board for board, position in enumerate(self.positions) if not position.won]
        if not waiting:
            raise Malformed(f"every board is won by row {row - 1}, but more moves follow")
        given = clues_in(game, typed) if isinstance(typed, str) else typed
        if not isinstance(given, tuple | list):
            raise Malformed(
                f"row {row} needs a sequence with one clue a board, not {quoted(typed)}"
            )
        filled = {at: c for at, c in enumerate(given) if c is not None and str(c).strip()}
        # Some games go on drawing a board that is won.
        if len(given) == game.boards and set(waiting) <= set(filled):
            filled = {board: filled[board] for board in waiting}
        elif len(given) == game.boards or len(filled) != len(waiting):
            lacking = next((board + 1 for board in waiting if board not in filled), 0)
            cause = f"no clue for board {lacking}, which is open"
            if len(given) != game.boards:
                cause = f"{counted(len(filled), 'clue')} for {counted(len(waiting), 'open board')}"
                cause += f"; put {BETWEEN} between clues" * isinstance(typed, str)
            raise Malformed(f"row {row} ({quoted(guess)}) has {cause}")
        clues: list[Clue | None] = [None] * game.boards
        for board, clue in zip(waiting, filled.values(), strict=True):
            try:
                clues[board] = game.read_move(guess, clue, self.positions[board].moves).clue
            except UnriddleError as error:
                raise type(error)(f"board {board + 1}, row {row}: {error}") from None
        return self.after(guess, clues)


def _secrets(won: Position) -> list[str]:
    return won.game.found(won.moves) or won.game.reordered(won.moves)


def clues_in(game: Game, text: str) -> list[str]:
    """Rows of tiles may also have only spaces between them."""
    spaced = BETWEEN not in text and game.rule.style == "tiles" and text.split()
    return (
        spaced if spaced and all(reads(game.read_clue, c) for c in spaced) else text.split(BETWEEN)
    )


def _listed(position: Position) -> Listing:
    listing = position.candidates.listed()
    assert listing is not None
    return listing


# A game so far, on any number of boards.
State = Position | Boards


def read_state(game: Game, moves: Iterable[Any] = ()) -> State:
    several = isinstance(game, Game) and game.boards > 1
    return Boards.read(game, moves) if several else Position.read(game, moves)
