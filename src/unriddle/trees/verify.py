"""Verifies a stored decision tree, ours or anyone's, by replaying every game in it.

A tree is a winning strategy if each guess is legal, each stated clue is right, games that have had
the same clues make the same next guess, and every secret is found exactly once and in time. The
check uses the game's plain Python rules and none of the solver, so it can vouch for the solver.

A file is read as `Line`s, each of which is one game: the guesses from the root to a win.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from unriddle.model import Board, Clue, Move, Position
from unriddle.trees.reading import Line, read_tree
from unriddle.util.errors import BadFile, IllegalGuess, Malformed, UnriddleError, quoted
from unriddle.util.files import FilePath

# A tree repeats its guesses and clues many times, so this many of each are kept once parsed.
_PARSE_CACHE_SIZE = 1 << 15


class _Fault(UnriddleError):
    """The tree is not a winning strategy."""


@dataclass
class Replay:
    """The result of verifying a tree. It is filled in one game at a time."""

    # The position that the tree starts from.
    board: Board
    # The number of guesses that each secret took, for the games before any fault.
    turns: dict[str, int] = field(default_factory=dict)
    # The first thing that is wrong with the tree, or None.
    fault: str | None = None
    # Remarks for the user that do not make the tree invalid.
    notices: list[str] = field(default_factory=list)
    # Whether the moves before the tree came from the file, and not from the user.
    starts_from_file_moves: bool = False
    # The digest of the game that the file says it was made for, if it says.
    fingerprint: object = None

    def __post_init__(self) -> None:
        game = self.board.game
        self._read_code = lru_cache(_PARSE_CACHE_SIZE)(game.read_code)
        self._read_clue = lru_cache(_PARSE_CACHE_SIZE)(game.read_clue)
        # The tree as rebuilt so far. Nodes are numbered as they are met, and the root is 0.
        self._guess_at: list[str] = []
        # `_children[clue][node]` is the node that follows. Clues are far fewer than nodes, so this
        # order takes less memory.
        self._children: defaultdict[Clue, dict[int, int]] = defaultdict(dict)

    @cached_property
    def guesses(self) -> dict[tuple[Move, ...], str]:
        """The tree's guess after each run of moves, in the form that a `Solver` can follow."""
        if not self._guess_at:
            return {}
        parent_and_clue = {
            child: (parent, clue)
            for clue, children in self._children.items()
            for parent, child in children.items()
        }
        moves_to = [self.board.moves]
        for node in range(1, len(self._guess_at)):
            parent, clue = parent_and_clue[node]
            moves_to.append((*moves_to[parent], Move(self._guess_at[parent], clue)))
        return dict(zip(moves_to, self._guess_at, strict=True))

    @property
    def start(self) -> str:
        """The moves before the tree, as a user types them."""
        return _as_typed(self.board.moves)

    @property
    def valid(self) -> bool:
        """Whether the tree is a winning strategy."""
        return self.fault is None

    @property
    def games(self) -> int:
        """How many secrets were found."""
        return len(self.turns)

    @property
    def total(self) -> int:
        """The guesses of all those games together."""
        return sum(self.turns.values())

    @property
    def worst(self) -> int:
        """The guesses of the longest game."""
        return max(self.turns.values(), default=0)

    def as_dict(self) -> dict[str, object]:
        """Return the result as plain data, as `verify --json` prints it."""
        data: dict[str, object] = {
            "valid": self.valid,
            "games": self.games,
            "total": self.total,
            "worst": self.worst,
            "fault": self.fault,
        }
        if self.board.moves:
            data["moves"] = [move.as_dict() for move in self.board.moves]
        return data

    def common_moves(self) -> list[Move]:
        """Return the moves with which every game that was replayed begins."""
        moves: list[Move] = []
        node, shortest_game = 0, min(self.turns.values(), default=0)
        while len(moves) + 1 < shortest_game:
            clues = [clue for clue, children in self._children.items() if node in children]
            if len(clues) > 1:
                break
            moves.append(Move(self._guess_at[node], clues[0]))
            node = self._children[clues[0]][node]
        return moves

    def without_start(self, line: Line) -> Line:
        """Return a line without the moves that come before the tree, if it repeats them.

        The subtrees that Alex Selby's solver writes do repeat them.
        """
        moves = self.board.moves
        if not moves or len(line.guesses) <= len(moves):
            return line
        for written, move in zip(line.guesses, moves, strict=False):
            if self._read_code(written) != move.guess:
                return line
        for (guess, clue), written in zip(moves, line.clues, strict=False):
            stated = self._read_clue(written, guess)
            if stated != clue:
                raise _Fault(
                    f"it starts with {guess}:{stated}, and the move given is {guess}:{clue}"
                )
        return Line(line.place, line.guesses[len(moves) :], line.clues[len(moves) :])

    def play_line(self, line: Line, limit: int | None) -> None:
        """Replay one line against the secret that it ends with, raising an error at any fault."""
        game = self.board.game
        guesses = [self._read_code(guess) for guess in line.guesses]
        last = game.read_secret(guesses[-1])
        secrets = [last]
        # A guess may win for several equal secrets, as 1+2=3 does for 2+1=3 in commutative Nerdle.
        equals = game.rule.secrets_won_by(last)
        if len(equals) > 1:
            if line.clues:
                # One line serves every equal secret that gives its clues.
                own_moves = game.read_moves(zip(guesses, line.clues, strict=True))
                secrets = game.winning_secrets((*self.board.moves, *own_moves)) or secrets
            elif len(guesses) > 1 and guesses[-2] != last and guesses[-2] in equals:
                guesses.pop()  # It only names the secret, after the guess that won it.
        for secret in secrets:
            self._play_game(secret, guesses, line.clues, limit)

    def _play_game(
        self, secret: str, guesses: list[str], written_clues: tuple[str, ...], limit: int | None
    ) -> None:
        """Check one game, and add it to the tree and to `turns`."""
        game, moves = self.board.game, list(self.board.moves)
        if not game.fits(secret, moves):
            raise _Fault(f"{quoted(secret)} does not fit the moves that the tree starts from")
        if secret in self.turns:
            raise _Fault(f"{quoted(secret)} is found a second time")
        node = 0
        for turn, guess in enumerate(guesses, 1):
            is_new_node = node == len(self._guess_at)
            if is_new_node:
                game.legal_guess(guess, moves)
                self._guess_at.append(guess)
            if self._guess_at[node] != guess:
                earlier = quoted(self._guess_at[node])
                raise _Fault(
                    f"guess {turn} is {quoted(guess)}, but the same clues led to {earlier}"
                )
            clue = game.clue_for(guess, secret)
            stated = self._read_clue(written_clues[turn - 1], guess) if written_clues else clue
            # A file may give a winning guess its plain score, instead of the winning clue.
            if stated != clue and stated != game.rule.score(guess, secret):
                raise _Fault(f"{quoted(guess)} earns {clue} from {quoted(secret)}, not {stated}")
            moves.append(Move(guess, clue))
            if turn < len(guesses):
                if game.is_win(clue):
                    raise _Fault(f"play goes on after {quoted(secret)} is found")
                node = self._children[clue].setdefault(node, len(self._guess_at))
        if limit and len(moves) > limit:
            raise _Fault(f"{quoted(secret)} takes {len(moves)} guesses, over the limit of {limit}")
        self.turns[secret] = len(guesses)


def replay(path: FilePath, board: Board, limit: int | None, encoding: str | None = None) -> Replay:
    """Replay the tree in a file, and return the result with its first fault, if any.

    The tree starts after the board's moves or, if it has none, after those that a JSON file gives.
    No game may take more than `limit` guesses, counting those moves, unless it is None or 0. A file
    that cannot be read raises an error.
    """
    game = board.game
    game.check_has_tree()
    stored = read_tree(path, game, encoding)
    start = Position.read(game, board.moves or stored.moves).board
    result = Replay(
        start,
        notices=list(stored.notices),
        starts_from_file_moves=bool(start.moves) and not board.moves,
        fingerprint=stored.fingerprint,
    )
    if start.won:
        whose = "the file's own" if result.starts_from_file_moves else "the given"
        result.fault = (
            f"the tree starts after {whose} moves, {result.start}, which already win, "
            "so it plays no game"
        )
        return result
    if stored.fingerprint is not None and stored.fingerprint != start.fingerprint:
        # A fingerprint is a digest of the rules and lists. Only under a user's clue function does a
        # board's differ from its game's. That is an error and not a notice, since a replay would
        # miss a change in the clues that this tree never asks for.
        if start.fingerprint != game.fingerprint:
            raise BadFile(
                "the tree was made before this game's clues or codes changed; make it again"
            )
        result.notices.append("the tree was made for other lists or rules than these")
    for line in stored.lines:
        try:
            result.play_line(line if stored.moves else result.without_start(line), limit)
        except (_Fault, Malformed, IllegalGuess) as error:
            result.fault = f"{line.place}: {error}"
            return result
    result.fault = _missed_secret(result)
    return result


def _missed_secret(result: Replay) -> str | None:
    """Return the fault of a tree that never finds some secret, or None if it finds them all."""
    board = result.board
    missed = next((secret for secret in board.candidates if secret not in result.turns), None)
    if missed is None:
        return None
    fault = f"the secret {quoted(missed)} is never found"
    # The file may be a subtree, for which the user forgot to give the earlier moves.
    if common := result.common_moves():
        fault += f"; the tree has only games that begin {_as_typed([*board.moves, *common])}"
        if result.fingerprint is None:
            fault += ", which you may give as its moves"
    return fault


def _as_typed(moves: Iterable[Move]) -> str:
    return " ".join(f"{guess}:{clue}" for guess, clue in moves)
