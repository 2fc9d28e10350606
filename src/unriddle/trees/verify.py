"""Replays a stored tree, ours or anyone's, by the plain rules."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from unriddle.model import Board, Clue, Move, Position
from unriddle.trees.files import Line, read_tree
from unriddle.util.errors import BadFile, IllegalGuess, Malformed, UnriddleError, quoted
from unriddle.util.files import FilePath

_KEPT_READINGS = 1 << 15


class _Fault(UnriddleError):
    """The tree is not a winning strategy."""


@dataclass
class Replay:
    board: Board
    # Each secret's number of guesses, up to the first fault.
    turns: dict[str, int] = field(default_factory=dict)
    fault: str | None = None
    notices: list[str] = field(default_factory=list)
    # Whether it starts after moves that only the file gave.
    own_start: bool = False
    # Of the game that the file says it was made for, if it says.
    fingerprint: object = None

    def __post_init__(self) -> None:
        game = self.board.game
        self._read_code = lru_cache(_KEPT_READINGS)(game.read_code)
        self._read_clue = lru_cache(_KEPT_READINGS)(game.read_clue)
        # The guess at each node, and for each clue the node that it leads to from each other.
        self._played: list[str] = []
        self._next: defaultdict[Clue, dict[int, int]] = defaultdict(dict)

    @cached_property
    def guesses(self) -> dict[tuple[Move, ...], str]:
        """The guess after each run of moves."""
        above = {n: (up, clue) for clue, nodes in self._next.items() for up, n in nodes.items()}
        paths = [self.board.moves] * bool(self._played)
        for node in range(1, len(self._played)):
            parent, clue = above[node]
            paths.append((*paths[parent], Move(self._played[parent], clue)))
        return dict(zip(paths, self._played, strict=True))

    @property
    def start(self) -> str:
        """The moves before the tree, as they are typed."""
        return _typed(self.board.moves)

    @property
    def valid(self) -> bool:
        return self.fault is None

    @property
    def games(self) -> int:
        return len(self.turns)

    @property
    def total(self) -> int:
        return sum(self.turns.values())

    @property
    def worst(self) -> int:
        return max(self.turns.values(), default=0)

    def as_dict(self) -> dict[str, object]:
        keys, moves = ("valid", "games", "total", "worst", "fault"), self.board.moves
        start = {"moves": [move.as_dict() for move in moves]} if moves else {}
        return {key: getattr(self, key) for key in keys} | start

    def common_moves(self) -> list[Move]:
        """Those with which every game that was replayed begins."""
        moves: list[Move] = []
        node, shortest = 0, min(self.turns.values(), default=0)
        while len(moves) + 1 < shortest:
            (clue, after), *others = ((c, to[node]) for c, to in self._next.items() if node in to)
            if others:
                break
            moves.append(Move(self._played[node], clue))
            node = after
        return moves

    def without_start(self, line: Line) -> Line:
        """Selby's subtrees repeat the moves that they start from."""
        moves, size = self.board.moves, len(self.board.moves)
        if not moves or len(line.guesses) <= size:
            return line
        if any(
            self._read_code(g) != move.guess for g, move in zip(line.guesses, moves, strict=False)
        ):
            return line
        for (guess, clue), stated in zip(moves, line.clues, strict=False):
            if (read := self._read_clue(stated, guess)) != clue:
                raise _Fault(f"it starts with {guess}:{read}, and the move given is {guess}:{clue}")
        return Line(line.place, line.guesses[size:], line.clues[size:])

    def play(self, line: Line, limit: int | None) -> None:
        game = self.board.game
        guesses = [self._read_code(guess) for guess in line.guesses]
        secrets = [last := game.read_secret(guesses[-1])]
        if len(equals := game.rule.equals(last)) > 1:
            if line.clues:
                # One branch serves every equal secret that gives its clues.
                moves = (
                    *self.board.moves,
                    *game.read_moves(zip(guesses, line.clues, strict=True)),
                )
                secrets = game.found(moves) or secrets
            elif len(guesses) > 1 and guesses[-2] != last and guesses[-2] in equals:
                guesses.pop()  # The secret, after the guess that won it.
        for secret in secrets:
            self._play(secret, guesses, line, limit)

    def _play(self, secret: str, guesses: list[str], line: Line, limit: int | None) -> None:
        game, moves = self.board.game, list(self.board.moves)
        if not game.fits(secret, moves):
            raise _Fault(f"{quoted(secret)} does not fit the moves that the tree starts from")
        if secret in self.turns:
            raise _Fault(f"{quoted(secret)} is found a second time")
        node = 0
        for turn, guess in enumerate(guesses, 1):
            if node == len(self._played):
                game.legal_guess(guess, moves)
                self._played.append(guess)
            if self._played[node] != guess:
                earlier = quoted(self._played[node])
                raise _Fault(
                    f"guess {turn} is {quoted(guess)}, but the same clues led to {earlier}"
                )
            clue = game.clue_for(guess, secret)
            stated = self._read_clue(line.clues[turn - 1], guess) if line.clues else clue
            if stated != clue and stated != game.rule.score(guess, secret):
                raise _Fault(f"{quoted(guess)} earns {clue} from {quoted(secret)}, not {stated}")
            if game.wins(clue) and turn < len(guesses):
                raise _Fault(f"play goes on after {quoted(secret)} is found")
            moves.append(Move(guess, clue))
            if turn < len(guesses):
                node = self._next[clue].setdefault(node, len(self._played))
        if limit and len(moves) > limit:
            raise _Fault(f"{quoted(secret)} takes {len(moves)} guesses, over the limit of {limit}")
        self.turns[secret] = len(guesses)


def replay(path: FilePath, board: Board, limit: int | None, encoding: str | None = None) -> Replay:
    """A JSON tree starts from its own moves, unless `position` has some."""
    stored, game = read_tree(path, board.game, encoding), board.game
    start = Position.read(game, board.moves or stored.moves).board
    result = Replay(start, fingerprint=stored.fingerprint)
    result.notices += stored.notices
    result.own_start = bool(result.board.moves) and not board.moves
    if result.board.won:
        whose = "the file's own" if result.own_start else "the given"
        result.fault = (
            f"the tree starts after {whose} moves, {result.start}, which already win, "
            "so it plays no game"
        )
        return result
    if stored.fingerprint is not None and stored.fingerprint != result.board.fingerprint:
        # Nothing else would show that a function has changed where this tree does not ask it.
        if result.board.fingerprint != game.fingerprint:
            raise BadFile(
                "the tree was made before this game's clues or codes changed; make it again"
            )
        result.notices.append("the tree was made for other lists or rules than these")
    for line in stored.lines:
        try:
            result.play(line if stored.moves else result.without_start(line), limit)
        except (_Fault, Malformed, IllegalGuess) as error:
            result.fault = f"{line.place}: {error}"
            return result
    missed = (secret for secret in result.board.candidates if secret not in result.turns)
    if secret := next(missed, None):
        result.fault = f"the secret {quoted(secret)} is never found"
        if common := result.common_moves():
            begin = _typed([*result.board.moves, *common])
            result.fault += f"; the tree has only games that begin {begin}"
            result.fault += ", which you may give as its moves" * (stored.fingerprint is None)
    return result


def _typed(moves: Iterable[Move]) -> str:
    return " ".join(f"{guess}:{clue}" for guess, clue in moves)
