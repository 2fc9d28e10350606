"""A game in progress, on any number of boards.

A *board* is the play against one secret. Wordle has one. Quordle has four, each with a different
secret, and every guess earns a clue on each board that is still *open*, or not yet won. Boards are
indexed from 0 here, and numbered from 1 in messages.

A board's *candidates* are the secrets that would have given all its clues. A position never holds
the true secrets, so no strategy can see them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from unriddle.model.board import Board
from unriddle.model.clue import CLUE_SEPARATOR, BoardsMove, Clue, Move
from unriddle.model.game import Game, check_game
from unriddle.model.space import Count, Listing, sort_keys
from unriddle.model.typed_moves import move_pairs
from unriddle.util.errors import BadOption, Malformed, UnriddleError, accepts, quoted
from unriddle.util.option_names import option_name
from unriddle.util.seeded_random import stable_hash
from unriddle.util.text import join_words, pluralize

# The secret of each board.
Secrets = tuple[str, ...]
# How a played game stands. A position cannot tell, because it does not know if the player gave up.
Status = Literal["playing", "won", "lost", "gave-up"]
# What the clues say: several secrets fit, every secret is known, or none fits.
Outlook = Literal["guessing", "solved", "contradiction"]


@dataclass(frozen=True)
class Position:
    """A game and its moves so far, as boards that share their guesses. It is immutable."""

    game: Game
    # A board that is won has no moves after its win.
    boards: tuple[Board, ...]
    # The indices of boards whose typed win contradicts their earlier clues. They count as open.
    faulty_indices: frozenset[int] = frozenset()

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
        """Return the position after a caller's moves: each a guess, and its clue on each board.

        With several boards, the clues of a move are a sequence, or text such as "GY--G/--Y--".
        """
        check_game(game)
        pairs = list(move_pairs(moves, "clue" if game.boards == 1 else "clues"))
        if pairs:
            game = game.for_code(pairs[0][0])
        if game.boards == 1:
            return cls.of(Board(game, game.read_moves(pairs)))
        position = cls.start(game)
        for typed_guess, typed_clues in pairs:
            guess = game.read_guess(typed_guess)
            position = position.after(guess, _read_clues(position, guess, typed_clues))
        wins = position._winning_secrets()
        _check_wins_differ(wins)
        faulty = frozenset(index for index, secrets in wins.items() if not secrets)
        return cls(game, position.boards, faulty)

    def after(self, guess: str, clues: Sequence[Clue | None]) -> "Position":
        """Return the position after one more move. A board that is won has None for its clue."""
        # Boards with the same moves stay one object, so that their candidates are found only once.
        successors: dict[tuple[int, Clue | None], Board] = {}
        boards = []
        for board, clue in zip(self.boards, clues, strict=True):
            key = id(board), clue
            if key not in successors:
                successors[key] = board if clue is None else board.after(guess, clue)
            boards.append(successors[key])
        return Position(self.game, tuple(boards))

    def after_guess(self, guess: str, secrets: Secrets, seed: int = 0) -> "Position":
        """Return the position after a guess has earned its clues from these secrets.

        If clues are a matter of chance, `seed` stands for the game's throws of the dice.
        """
        clues = [
            None if board.won else board.clue_in_play(guess, secret, seed)
            for board, secret in zip(self.boards, secrets, strict=True)
        ]
        return self.after(guess, clues)

    def with_given_rows(self, secrets: Secrets, seed: int = 0) -> "Position":
        """Return the position after any rows that the game has yet to fill in for the player."""
        position = self
        for row in range(len(self.moves), self.game.given_rows):
            guess = self.game.given_guess(secrets[0], row, seed)
            position = position.after_guess(guess, secrets, seed)
        return position

    def before(self, row: int) -> "Position":
        """Return the earlier position that has only the moves `moves[:row]`."""
        position = Position.start(self.game)
        for move in self.moves[:row]:
            position = position.after(move.guess, move.clues)
        return position

    @property
    def board(self) -> Board:
        """The only board, for work that needs just one. It raises `BadOption` if there are more."""
        if len(self.boards) > 1:
            message = "what you asked for works on one board only, and this game has "
            message += str(len(self.boards))
            # A named game such as Quordle has no such option.
            if "boards" in self.game.options:
                message += f"; set {option_name('boards')} to 1"
            raise BadOption(message)
        return self.boards[0]

    @cached_property
    def longest_board(self) -> Board:
        """A board on which every guess was played. It is an open one, if any is open."""
        return max(self.boards, key=lambda board: (len(board.moves), not board.won))

    @cached_property
    def last_board(self) -> Board | None:
        """The game's only board or its only open one, or None if there is no such board."""
        if len(self.boards) == 1 or len(self.open_indices) == 1:
            return self.longest_board
        return None

    @cached_property
    def moves(self) -> tuple[Move, ...] | tuple[BoardsMove, ...]:
        """The moves as users' programs see them: on several boards, each has a tuple of clues."""
        if len(self.boards) == 1:
            return self.boards[0].moves
        moves = []
        for row, (guess, _) in enumerate(self.longest_board.moves):
            clues = tuple(
                board.moves[row].clue if row < len(board.moves) else None for board in self.boards
            )
            moves.append(BoardsMove(guess, clues))
        return tuple(moves)

    @property
    def won(self) -> bool:
        """Whether every board is won."""
        return self.longest_board.won and not self.faulty_indices

    @property
    def guesses_left(self) -> int | None:
        """How many more guesses the game allows, or None if it has no limit."""
        return self.longest_board.guesses_left

    @property
    def seed(self) -> int:
        """A seed for random choices, so that the same moves give the same answer."""
        return stable_hash(
            self.game.fingerprint, [(move.guess, move.written) for move in self.moves]
        )

    @property
    def cache_key(self) -> tuple[object, ...]:
        """A cache key that is equal only where every strategy gives the same advice."""
        return tuple((board.game.identity, board.moves) for board in self.boards)

    @cached_property
    def open_indices(self) -> list[int]:
        """The indices of the boards that are not won."""
        return [
            index
            for index, board in enumerate(self.boards)
            if not board.won or index in self.faulty_indices
        ]

    @cached_property
    def listings(self) -> dict[int, Listing]:
        """The candidates of each open board, by index, given that the boards' secrets differ.

        A board with one candidate claims that secret, which is then struck off the other boards.
        That may leave another board with one candidate, so it is repeated. A secret that has been
        guessed needs no such step, because its clues on the other boards have ruled it out.

        A `Listing` is a set of codes in an array. The game must be small enough to list, as every
        game with several boards is.
        """
        listings = {index: self.boards[index].listing for index in self.open_indices}
        # For each claimed secret, as bytes, the index of its board.
        owners: dict[bytes, int] = {}
        while True:
            claimants = [
                index
                for index, listing in listings.items()
                if len(listing) == 1 and index not in owners.values()
            ]
            if not claimants:
                return listings
            for index in claimants:
                secret = listings[index].codes.tobytes()
                if secret in owners:  # Another board needs it too, so nothing is left for this one.
                    listings[index] = listings[index].take(np.arange(0))
                else:
                    owners[secret] = index
            claimed = np.array(list(owners))
            for index, listing in listings.items():
                if len(listing) > 1:
                    unclaimed = ~np.isin(sort_keys(listing.codes), claimed)
                    listings[index] = listing if unclaimed.all() else listing.take(unclaimed)

    @cached_property
    def counts(self) -> dict[int, Count]:
        """How many candidates each open board has. A game's only board is included even if won.

        In a game that is too large to list, a `Count` may be an estimate, and is then not `exact`.
        """
        if len(self.boards) == 1:
            return {0: self.boards[0].candidates.count()}
        return {index: Count(len(listing)) for index, listing in self.listings.items()}

    @property
    def remaining(self) -> Count:
        """The sum of `counts` over the boards."""
        counts = self.counts.values()
        return Count(sum(count.size for count in counts), all(count.exact for count in counts))

    @property
    def contradicted(self) -> bool:
        """Whether it is proved that some board has no candidate."""
        return Count(0) in self.counts.values()

    @cached_property
    def found_secrets(self) -> dict[int, str]:
        """The secret of each board that is won, unless its win contradicts its earlier clues."""
        return {index: secrets[0] for index, secrets in self._winning_secrets().items() if secrets}

    @cached_property
    def certain_guesses(self) -> dict[int, str]:
        """A guess that is sure to win, for each board in `counts` that has one."""
        guesses = {}
        for index, count in self.counts.items():
            if not (count.exact and count.size):
                continue
            candidates = self.board.candidates if len(self.boards) == 1 else self.listings[index]
            # Under some rules one guess wins for a whole class of secrets, such as 1+2=3 and 2+1=3.
            if count.size == 1 or self.game.rule.all_in_one_class(candidates):
                guesses[index] = next(iter(candidates))
        return guesses

    @property
    def outlook(self) -> Outlook:
        """Whether the clues contradict each other, settle every secret, or leave some in doubt."""
        if self.contradicted:
            return "contradiction"
        return "solved" if len(self.certain_guesses) == len(self.counts) else "guessing"

    @cached_property
    def widened(self) -> "Position":
        """The position to play on, given that a secret may be missing from the list of secrets.

        A board that no listed secret fits takes its candidates from the other allowed words. If
        that is not needed, or does not remove the contradiction, the result is this position.
        """
        if not self.contradicted:
            return self
        boards = tuple(
            board.widened if index in self.counts else board
            for index, board in enumerate(self.boards)
        )
        wider = Position(self.game, boards, self.faulty_indices)
        return self if wider.contradicted else wider

    def notices(self) -> list[str]:
        """Return a warning for each guess or win that this game would not have allowed."""
        lines = self.longest_board.notices() + self.game.reminders(self.longest_board.moves)
        # With one board, a win that is not allowed is explained along with the contradiction.
        if len(self.boards) == 1:
            return lines
        # A variant win is one that only another form of the game allows, such as 2+1=3 for 1+2=3.
        for number, board in enumerate(self.boards, 1):
            if win := self.game.variant_win(board.moves):
                lines.append(
                    f"board {number} has {win.secrets[0]}, and was won by {win.kind}; "
                    f"to play by that rule, {win.remedy}"
                )
        return lines

    def _winning_secrets(self) -> dict[int, list[str]]:
        """Return what the secret may be, for each board whose last clue is a win."""
        return {
            index: board.winning_secrets for index, board in enumerate(self.boards) if board.won
        }


def _check_wins_differ(wins: dict[int, list[str]]) -> None:
    """Raise `Malformed` if the boards that are won cannot all have different secrets."""
    for secrets in wins.values():
        numbers = [index + 1 for index, others in wins.items() if others == secrets]
        if secrets and len(numbers) > len(secrets):
            raise Malformed(
                f"{quoted(secrets[0])} wins boards {join_words(numbers)}, but secrets differ"
            )


def split_clues(game: Game, text: str) -> list[str]:
    """Split the typed clues of one move, such as "GY--G/--Y--", into a text for each board.

    Rows of tiles may be separated by spaces instead.
    """
    if CLUE_SEPARATOR not in text and game.rule.style == "tiles":
        pieces = text.split()
        if pieces and all(accepts(game.read_clue, piece) for piece in pieces):
            return pieces
    return text.split(CLUE_SEPARATOR)


def _read_clues(position: Position, guess: str, typed: object) -> list[Clue | None]:
    """Return the next move's clue on each board, with None for the boards that are already won."""
    game = position.game
    row = len(position.longest_board.moves) + 1
    if not position.open_indices:
        raise Malformed(f"every board is won by row {row - 1}, but more moves follow")
    clues: list[Clue | None] = [None] * game.boards
    for index, typed_clue in _match_to_open_boards(position, guess, typed, row).items():
        try:
            clues[index] = game.read_move(guess, typed_clue, position.boards[index].moves).clue
        except UnriddleError as error:
            raise type(error)(f"board {index + 1}, row {row}: {error}") from None
    return clues


def _match_to_open_boards(
    position: Position, guess: str, typed: object, row: int
) -> dict[int, Any]:
    """Return the typed clue for each open board, by index. `guess` and `row` are for messages.

    The caller may give an entry for every board, or only the clues of the open ones.
    """
    game, open_boards = position.game, position.open_indices
    entries = split_clues(game, typed) if isinstance(typed, str) else typed
    if not isinstance(entries, tuple | list):
        raise Malformed(f"row {row} needs a sequence with one clue a board, not {quoted(typed)}")
    clues = {
        index: entry
        for index, entry in enumerate(entries)
        if entry is not None and str(entry).strip()
    }
    if len(entries) == game.boards:
        missing = [index for index in open_boards if index not in clues]
        if missing:
            cause = f"no clue for board {missing[0] + 1}, which is open"
            raise Malformed(f"row {row} ({quoted(guess)}) has {cause}")
        # Some games go on drawing clues on a board that is won. Those are ignored.
        return {index: clues[index] for index in open_boards}
    if len(clues) != len(open_boards):
        cause = f"{pluralize(len(clues), 'clue')} for {pluralize(len(open_boards), 'open board')}"
        if isinstance(typed, str):
            cause += f"; put {CLUE_SEPARATOR} between clues"
        raise Malformed(f"row {row} ({quoted(guess)}) has {cause}")
    return dict(zip(open_boards, clues.values(), strict=True))
