"""A game so far, on any number of boards. It never holds a secret, so no strategy can see one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from unriddle.model.board import Board
from unriddle.model.clue import BETWEEN_CLUES, BoardsMove, Clue, Move
from unriddle.model.game import Game, check_game, move_pairs
from unriddle.model.space import Count, Listing, sort_keys
from unriddle.util.draws import seed_of
from unriddle.util.errors import BadOption, Malformed, UnriddleError, quoted, reads
from unriddle.util.text import counted, listed

# One for each board.
Secrets = tuple[str, ...]
Status = Literal["playing", "won", "lost", "gave-up"]
# What the clues say: several secrets fit, every secret is known, or none fits.
Outlook = Literal["guessing", "solved", "contradiction"]


@dataclass(frozen=True)
class Position:
    """Boards that share their guesses, and whose secrets differ. Most games have one."""

    game: Game
    # Each has the moves up to its win.
    boards: tuple[Board, ...]
    # The boards whose typed win does not fit their earlier clues. They count as open.
    faulty: frozenset[int] = frozenset()

    @classmethod
    def start(cls, game: Game) -> "Position":
        """Return the position before any move."""
        check_game(game)
        return cls(game, (Board(game),) * game.boards)

    @classmethod
    def of(cls, board: Board) -> "Position":
        """Return the position that has only this board."""
        return cls(board.game, (board,))

    @classmethod
    def read(cls, game: Game, moves: Iterable[Any] = ()) -> "Position":
        """Return the position after a caller's moves: each a guess, and its clue on each board."""
        position = cls.start(game)
        if game.boards == 1:
            return cls.of(Board(game, game.read_moves(moves)))
        for typed_guess, typed_clues in move_pairs(moves, "clues"):
            guess = game.read_guess(typed_guess)
            position = position.after(guess, _read_clues(position, guess, typed_clues))
        won = {at: board.winning_secrets for at, board in enumerate(position.boards) if board.won}
        for secrets in filter(None, won.values()):
            same = [str(at + 1) for at in won if won[at] == secrets]
            if len(same) > len(secrets):
                raise Malformed(
                    f"{quoted(secrets[0])} wins boards {listed(same)}, but secrets differ"
                )
        return cls(game, position.boards, frozenset(at for at in won if not won[at]))

    def after(self, guess: str, clues: Sequence[Clue | None]) -> "Position":
        """Return the position after one more move. A board that is won has None for its clue."""
        # Boards with the same moves stay one object, so that they are narrowed once.
        made: dict[tuple[int, Clue | None], Board] = {}
        boards = []
        for board, clue in zip(self.boards, clues, strict=True):
            key = id(board), clue
            if key not in made:
                made[key] = board if clue is None else board.after(guess, clue)
            boards.append(made[key])
        return Position(self.game, tuple(boards))

    def answered(self, guess: str, secrets: Secrets) -> "Position":
        """Return the position after a guess has earned its clues from these secrets."""
        clues = [
            None if board.won else self.game.clue_for(guess, secret)
            for board, secret in zip(self.boards, secrets, strict=True)
        ]
        return self.after(guess, clues)

    def before(self, row: int) -> "Position":
        """Return the position with only the moves `moves[:row]`."""
        position = Position.start(self.game)
        for move in self.moves[:row]:
            position = position.after(move.guess, move.clues)
        return position

    @property
    def board(self) -> Board:
        """The only board, for work that cannot be done on several."""
        if len(self.boards) > 1:
            raise BadOption(f"this works on one board, and the game has {len(self.boards)}")
        return self.boards[0]

    @cached_property
    def longest(self) -> Board:
        """A board that has every guess, and is open if any is."""
        return max(self.boards, key=lambda board: (len(board.moves), not board.won))

    @cached_property
    def last_board(self) -> Board | None:
        """The one board that is left to think about, or None if there are more or fewer."""
        if len(self.boards) == 1 or len(self.open) == 1:
            return self.longest
        return None

    @cached_property
    def moves(self) -> tuple[Move, ...] | tuple[BoardsMove, ...]:
        """The moves as users' programs see them: on several boards, each has a tuple of clues."""
        if len(self.boards) == 1:
            return self.boards[0].moves
        columns = [board.moves for board in self.boards]
        return tuple(
            BoardsMove(guess, tuple(own[row].clue if row < len(own) else None for own in columns))
            for row, (guess, _) in enumerate(self.longest.moves)
        )

    @property
    def won(self) -> bool:
        return self.longest.won and not self.faulty

    @property
    def guesses_left(self) -> int | None:
        return self.longest.guesses_left

    @property
    def seed(self) -> int:
        """A seed for random choices, so that the same moves give the same answer."""
        return seed_of(self.game.fingerprint, [(move.guess, move.written) for move in self.moves])

    @property
    def key(self) -> tuple[object, ...]:
        """A value that is equal for positions in which every strategy gives the same advice."""
        return tuple((board.game.identity, board.moves) for board in self.boards)

    @cached_property
    def open(self) -> list[int]:
        """The indices of the boards that are not won."""
        return [at for at, board in enumerate(self.boards) if not board.won or at in self.faulty]

    @cached_property
    def listings(self) -> dict[int, Listing]:
        """The candidates of each open board, without those that another board is sure of.

        The game must be one that can be listed, as every game with several boards is.
        """
        found = {at: self.boards[at].listing for at in self.open}
        # A secret that was guessed is ruled out elsewhere by its clues; these are yet to be.
        owners: dict[bytes, int] = {}
        while sure := [at for at in found if len(found[at]) == 1 and at not in owners.values()]:
            for at in sure:
                if owners.setdefault(found[at].codes.tobytes(), at) != at:
                    found[at] = found[at].take(np.arange(0))
            taken = np.array(list(owners))
            for at, left in found.items():
                if len(left) > 1:
                    free = ~np.isin(sort_keys(left.codes), taken)
                    found[at] = left if free.all() else left.take(free)
        return found

    @cached_property
    def counts(self) -> dict[int, Count]:
        """How many secrets fit each open board. A game's only board is counted when won too."""
        if len(self.boards) == 1:
            return {0: self.boards[0].candidates.count()}
        return {at: Count(len(left)) for at, left in self.listings.items()}

    @property
    def remaining(self) -> Count:
        """The sum of the counts."""
        counts = self.counts.values()
        return Count(sum(count.size for count in counts), all(count.exact for count in counts))

    @property
    def contradicted(self) -> bool:
        """Whether it is proved that no secret fits some board."""
        return Count(0) in self.counts.values()

    @cached_property
    def found(self) -> dict[int, str]:
        """The secret of each board whose win fits its earlier clues."""
        won = {at: board.winning_secrets for at, board in enumerate(self.boards) if board.won}
        return {at: secrets[0] for at, secrets in won.items() if secrets}

    @cached_property
    def certain(self) -> dict[int, str]:
        """A guess that is sure to win, for each board in `counts` that has one."""
        sure = {}
        for at, count in self.counts.items():
            if count.exact and count.size:
                left = self.boards[at].candidates if len(self.boards) == 1 else self.listings[at]
                if count.size == 1 or self.game.rule.one_class(left):
                    sure[at] = next(iter(left))
        return sure

    @property
    def outlook(self) -> Outlook:
        if self.contradicted:
            return "contradiction"
        return "solved" if len(self.certain) == len(self.counts) else "guessing"

    @cached_property
    def widened(self) -> "Position":
        """Where play goes on: among the guessable words, if only those outside the answers fit."""
        if not self.contradicted:
            return self
        boards = (
            board.widened if at in self.counts else board for at, board in enumerate(self.boards)
        )
        wider = Position(self.game, tuple(boards), self.faulty)
        return self if wider.contradicted else wider

    def notices(self) -> list[str]:
        """Return a line for each guess or win that this game would not have allowed."""
        lines = self.longest.notices()
        # One board's win is explained in its diagnosis instead.
        for number, board in enumerate(self.boards if len(self.boards) > 1 else (), 1):
            if win := self.game.variant_win(board.moves):
                lines.append(
                    f"board {number} has {win.secrets[0]}, and was won by {win.kind}; "
                    f"to play by that rule, {win.remedy}"
                )
        return lines


def clues_in(game: Game, text: str) -> list[str]:
    """Split a row's typed clues. Rows of tiles may also have only spaces between them."""
    if BETWEEN_CLUES not in text and game.rule.style == "tiles":
        spaced = text.split()
        if spaced and all(reads(game.read_clue, clue) for clue in spaced):
            return spaced
    return text.split(BETWEEN_CLUES)


def _read_clues(position: Position, guess: str, typed: object) -> list[Clue | None]:
    """Return a clue for each board. Those of boards that are won may be empty, or left out."""
    game, row, waiting = position.game, len(position.longest.moves) + 1, position.open
    if not waiting:
        raise Malformed(f"every board is won by row {row - 1}, but more moves follow")
    given = clues_in(game, typed) if isinstance(typed, str) else typed
    if not isinstance(given, tuple | list):
        raise Malformed(f"row {row} needs a sequence with one clue a board, not {quoted(typed)}")
    filled = {at: clue for at, clue in enumerate(given) if clue is not None and str(clue).strip()}
    if len(given) == game.boards:
        if lacking := [at + 1 for at in waiting if at not in filled]:
            cause = f"no clue for board {lacking[0]}, which is open"
            raise Malformed(f"row {row} ({quoted(guess)}) has {cause}")
        # Some games go on drawing a board that is won.
        filled = {at: filled[at] for at in waiting}
    elif len(filled) != len(waiting):
        cause = f"{counted(len(filled), 'clue')} for {counted(len(waiting), 'open board')}"
        if isinstance(typed, str):
            cause += f"; put {BETWEEN_CLUES} between clues"
        raise Malformed(f"row {row} ({quoted(guess)}) has {cause}")
    clues: list[Clue | None] = [None] * game.boards
    for at, clue in zip(waiting, filled.values(), strict=True):
        try:
            clues[at] = game.read_move(guess, clue, position.boards[at].moves).clue
        except UnriddleError as error:
            raise type(error)(f"board {at + 1}, row {row}: {error}") from None
    return clues
