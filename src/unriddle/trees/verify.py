"""Replays a stored tree, ours or anyone's, by the plain rules."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial

from unriddle.model import Game, Move, Position
from unriddle.trees.files import Line, read_tree
from unriddle.util.errors import BadFile, IllegalGuess, Malformed, UnriddleError, quoted
from unriddle.util.files import FilePath


class _Fault(UnriddleError):
    """The tree is not a winning strategy."""


@dataclass
class Replay:
    position: Position
    # What was replayed up to the first fault: the guess after each run of moves, and each
    # secret's number of guesses.
    guesses: dict[tuple[Move, ...], str] = field(default_factory=dict)
    turns: dict[str, int] = field(default_factory=dict)
    fault: str | None = None
    notices: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._read_code = cache(self.position.game.read_code)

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
        return {key: getattr(self, key) for key in ("valid", "games", "total", "worst", "fault")}

    def play(self, line: Line, limit: int | None) -> None:
        game = self.position.game
        guesses = [self._read_code(guess) for guess in line.guesses]
        secrets = [last := game.read_secret(guesses[-1])]
        if len(equals := game.rule.equals(last)) > 1:
            if line.clues:
                # One branch serves every equal secret that gives its clues.
                moves = (
                    *self.position.moves,
                    *game.read_moves(zip(guesses, line.clues, strict=True)),
                )
                secrets = game.found(moves) or secrets
            elif len(guesses) > 1 and guesses[-2] != last and guesses[-2] in equals:
                guesses.pop()  # The secret, after the guess that won it.
        for secret in secrets:
            self._play(secret, guesses, line, limit)

    def _play(self, secret: str, guesses: list[str], line: Line, limit: int | None) -> None:
        game, moves = self.position.game, self.position.moves
        if not game.fits(secret, moves):
            raise _Fault(f"{quoted(secret)} does not fit the moves that the tree starts from")
        if secret in self.turns:
            raise _Fault(f"{quoted(secret)} is found a second time")
        for turn, guess in enumerate(guesses, 1):
            if moves not in self.guesses:
                self.guesses[moves] = game.legal_guess(guess, moves)
            if self.guesses[moves] != guess:
                earlier = quoted(self.guesses[moves])
                raise _Fault(
                    f"guess {turn} is {quoted(guess)}, but the same clues led to {earlier}"
                )
            clue = game.clue_for(guess, secret)
            stated = game.read_clue(line.clues[turn - 1], guess) if line.clues else clue
            if stated != clue and stated != game.rule.score(guess, secret):
                raise _Fault(f"{quoted(guess)} earns {clue} from {quoted(secret)}, not {stated}")
            if game.wins(clue) and turn < len(guesses):
                raise _Fault(f"play goes on after {quoted(secret)} is found")
            moves = (*moves, Move(guess, clue))
        if limit and len(moves) > limit:
            raise _Fault(f"{quoted(secret)} takes {len(moves)} guesses, over the limit of {limit}")
        self.turns[secret] = len(guesses)


def replay(
    path: FilePath, position: Position, limit: int | None, encoding: str | None = None
) -> Replay:
    """A JSON tree starts from its own moves, unless `position` has some."""
    attempt, failure = partial(_replay, path, limit=limit, encoding=encoding), None
    try:
        if (result := attempt(position)).valid:
            return result
    except UnriddleError as error:
        failure = error
    # A tree in plain text does not say which letters it was made for.
    for old in position.game.editions():
        with suppress(UnriddleError):
            if old.symbols != position.game.symbols:
                again = attempt(Position.read(old, position.moves), asked=position.game)
                if again.valid:
                    return again
    if failure:
        raise failure
    return result


def _replay(
    path: FilePath,
    position: Position,
    limit: int | None,
    encoding: str | None,
    asked: Game | None = None,
) -> Replay:
    stored = read_tree(path, position.game, encoding)
    game = position.game.edition_with(stored.fingerprint)
    result = Replay(Position.read(game, position.moves or stored.moves))
    result.notices += stored.notices
    if stored.fingerprint is not None and stored.fingerprint != result.position.fingerprint:
        # Nothing else would show that a function has changed where this tree does not ask it.
        if result.position.fingerprint != game.fingerprint:
            raise BadFile(
                "the tree was made before this game's clues or codes changed; make it again"
            )
        result.notices.append("the tree was made for other lists or rules than these")
    for line in stored.lines:
        try:
            result.play(line, limit)
        except (_Fault, Malformed, IllegalGuess) as error:
            result.fault = f"{line.place}: {error}"
            return result
    # A tree in plain text does not say which edition of the list it is for.
    starts = (Position(edition, result.position.moves) for edition in game.editions())
    whole = next((start for start in starts if start.candidates.count().size == result.games), None)
    result.position = whole or result.position
    if result.position.game is not (asked or position.game):
        result.notices.append(f"the tree {result.position.game.dated}")
    missed = (secret for secret in result.position.candidates if secret not in result.turns)
    if secret := next(missed, None):
        result.fault = f"the secret {quoted(secret)} is never found"
    return result


def playbook(path: FilePath, start: Position, encoding: str | None = None) -> Replay:
    """A tree that wins every game, however long it takes."""
    result = replay(path, start, None, encoding)
    if result.fault:
        raise BadFile(
            "; ".join([f"the tree does not solve this game: {result.fault}", *result.notices])
        )
    return result
