"""A finished game, turn by turn: what was luck, what was skill, and what the engine would do.

docs/methods.md gives the formulas.
"""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import islice
from typing import Any, cast

import numpy as np

from unriddle.analysis.boards import clued, luck_on, secrets_of
from unriddle.model import Boards, Clue, Count, Game, Listing, Move, Position, State
from unriddle.model.boards import BoardsMove, read_state
from unriddle.model.secrets import apart
from unriddle.search.parts import Part, Split, split
from unriddle.search.solver import Solver
from unriddle.spaces.listed import ListedSpace
from unriddle.util.errors import BadOption, Malformed, TooLarge, quoted
from unriddle.util.limits import MAX_MOVES
from unriddle.util.work import Progress

_ROUNDING = 1e-9
# Guesses, each alone or with the clue that it got.
Played = Iterable[str | tuple[str, Any]]


@dataclass(frozen=True)
class Turn:
    guess: str
    clue: str
    # The secrets that fit before and after; estimates unless `counted`.
    before: int
    after: int
    counted: bool
    engine_guess: str
    # What the earlier clues had shown, and this guess went against.
    ignored: list[str]
    # Why the game would have refused the guess.
    illegal: str | None
    past_limit: bool
    # From 0 to 100; None where there was only one possible outcome.
    luck: float | None
    # As `solve` gives them for this guess, and how far they fall short of the best guess's.
    expected_guesses: float
    win_chance: float
    guesses_lost: float
    chance_lost: float
    # Whether those losses are proved; otherwise they are estimates.
    exact: bool


@dataclass(frozen=True)
class Review:
    # After the last guess.
    position: State
    secret: str
    turns: tuple[Turn, ...]
    # The engine's own game, at its end.
    engine: State
    notices: tuple[str, ...]

    @property
    def engine_game(self) -> tuple[Move, ...] | tuple[BoardsMove, ...]:
        return self.engine.moves

    @property
    def won(self) -> bool:
        return self.position.won and not self.turns[-1].past_limit

    @property
    def lost(self) -> bool:
        """A game that stops short of its limit is neither won nor lost."""
        return not self.won and self.position.guesses_left == 0

    @property
    def guesses_lost(self) -> float:
        return sum(turn.guesses_lost for turn in self.turns)

    @property
    def luck(self) -> float | None:
        """The mean over the turns in which luck had a part."""
        lucks = [turn.luck for turn in self.turns if turn.luck is not None]
        return sum(lucks) / len(lucks) if lucks else None

    @property
    def exact(self) -> bool:
        return all(turn.exact for turn in self.turns)

    def as_dict(self) -> dict[str, Any]:
        return {
            "secret": ", ".join(apart(self.secret)),
            "won": self.won,
            "lost": self.lost,
            "turns": [asdict(turn) for turn in self.turns],
            "luck": self.luck,
            "guesses_lost": self.guesses_lost,
            "exact": self.exact,
            "engine_game": [move.as_dict() for move in self.engine_game],
        }


def review_with(
    solver: Solver,
    game: Game,
    played: Played,
    secret: str | Sequence[str] | None = None,
    progress: Progress | None = None,
) -> Review:
    rows = _rows(read_state(game).game, played)
    notices: list[str] = []
    if game.boards > 1:
        if game.commutative and clued(game, rows).reordered:
            game = _commutative(game, notices)
        secret = secrets_of(game, rows, secret)
    else:
        game, secret = _one_board(game, rows, cast("str | None", secret), notices)
    for each in apart(secret):
        if each not in game.secrets:
            notices.append(f"{quoted(each)} is not among the answers; it is added as the rarest")
            game = _with_secret(game, each)
    position = start = read_state(game)
    turns: list[Turn] = []
    for guess, _ in rows:
        if progress:
            progress(len(turns), len(rows) + 1)
        after = position.answered(guess, secret)
        turns.append(_turn(solver, position, after))
        position = after
    return Review(position, secret, tuple(turns), solver.play(start, secret), tuple(notices))


def _one_board(
    game: Game, rows: list[tuple[str, Clue | None]], secret: str | None, notices: list[str]
) -> tuple[Game, str]:
    moves = [Move(guess, clue) for guess, clue in rows if clue is not None]
    given = None if secret is None else game.read_code(secret)
    if game.commutative and rows[-1][1] and game.reordered(moves, given):
        game = _commutative(game, notices)
    return game, _secret(game, rows, secret, notices)


def _commutative(game: Game, notices: list[str]) -> Game:
    assert game.commutative
    notices.append("a reordered answer won, so this is reviewed with the option commutative")
    other = game.commutative()
    return replace(other, mode=game.mode, max_guesses=game.max_guesses, boards=game.boards)


def _rows(game: Game, played: Played) -> list[tuple[str, Any]]:
    """The clues of several boards are left as they were typed."""
    if isinstance(played, str) or not isinstance(played, Iterable):
        raise Malformed(f"guesses must be a list of codes, not {quoted(played)}")
    rows: list[tuple[str, Any]] = []
    for entry in islice(played, MAX_MOVES + 1):
        row: Any = entry if isinstance(entry, tuple | list) and len(entry) == 2 else (entry, None)
        guess = game.read_guess(row[0])
        rows.append(
            (guess, row[1] if row[1] is None or game.boards > 1 else game.read_clue(row[1], guess))
        )
    if len(rows) > MAX_MOVES:
        raise TooLarge(f"a game is limited to {MAX_MOVES} moves")
    if not rows:
        raise BadOption("a review needs at least one guess")
    return rows


def _secret(
    game: Game, rows: list[tuple[str, Clue | None]], typed: str | None, notices: list[str]
) -> str:
    """As given; or else the last guess, unless its clue says otherwise."""
    if typed is None:
        moves = [(guess, clue) for guess, clue in rows if clue is not None]
        known, typed = Position.read(game, moves), rows[-1][0]
        if rows[-1][1] is not None and not known.won:
            fitting, noun = known.widened.candidates, game.wording.code
            if fitting.count() != (1, True):
                raise BadOption(
                    f"the last guess did not win, and {fitting.count()} {noun}s fit the clues; "
                    "give the secret as well"
                )
            typed = next(iter(fitting))
            notices.append(f"the secret is taken to be {quoted(typed)}, the only one that fits")
        elif rows[-1][1] is None:
            known = known.after(typed, game.rule.win)
        if (found := game.found(known.moves)) and found[0] != typed:
            typed = found[0]
            notices.append(f"the secret is taken to be {quoted(typed)}, a reordering that fits")
    secret = (game.read_guess if game.family.incomplete else game.read_secret)(typed)
    for row, (guess, clue) in enumerate(rows, 1):
        if secret in game.rule.equals(guess) and row < len(rows):
            raise BadOption(f"guess {row} wins the game, but more guesses follow")
        game.check_clue(row, guess, clue, secret)
    return secret


def _with_secret(game: Game, secret: str) -> Game:
    """The game with one more answer, because the day's word is not always in the list."""
    secrets = game.secrets.listed()
    guesses = game.guesses.listed()
    if secrets is None or guesses is None or not {*game.alphabet.split(secret)} <= {*game.symbols}:
        raise Malformed(f"{quoted(secret)} has a {game.wording.symbol} that the list never uses")
    extra = Listing(game.alphabet, game.alphabet.encode(secret)[None])
    more = secrets.union(extra)
    if secrets.weights is not None:
        place = more.find(extra.codes)
        more = replace(more, weights=np.insert(secrets.weights, place, secrets.weights.min()))
    return replace(game, secrets=ListedSpace(more), guesses=ListedSpace(guesses.union(extra)))


def _turn(solver: Solver, position: State, after: State) -> Turn:
    game, guess, moves = position.game, after.moves[-1].guess, position.longest.moves
    # A sampler that loses its way has no advice, and then nothing better is known.
    choice = next(iter(solver.advise(position, 1).guesses), guess)
    table = Solver(threads=solver.threads).rank(position, tries=[guess])
    played, best = table.tried[0], (table.suggestions or table.tried)[0]
    lost = max(0.0, played.expected_guesses - best.expected_guesses)
    risked = best.win_chance - played.win_chance
    lost, risked = round(lost, 4) * (risked > -_ROUNDING), max(0.0, risked) * (risked > _ROUNDING)
    exact = table.settled and (played.exact or not (lost or risked))
    if guess == choice and (lost or risked):
        lost, risked, exact = 0, 0, False  # Taking the engine's advice is no mistake.
    if isinstance(position, Boards) and isinstance(after, Boards):
        before, left = Count(position.remaining), Count(after.remaining)
        ignored, lucky = [], luck_on(position, after)
    else:
        before, left = position.longest.candidates.count(), after.longest.candidates.count()
        ignored = ignored_clues(game, guess, moves)
        lucky = luck(game, split(position.longest, guess), after.longest.moves[-1].clue)
    return Turn(
        guess,
        after.moves[-1].as_dict()["clue"],
        max(1, before.size),
        max(1, left.size),
        before.exact and left.exact,
        choice,
        ignored,
        game.objection(guess, moves),
        position.guesses_left == 0,
        lucky,
        played.expected_guesses,
        played.win_chance,
        lost,
        risked,
        exact,
    )


def luck(game: Game, split: Split, clue: Clue) -> float | None:
    """The chance of a clue that leaves more, and half that of one that leaves as many, in 100."""
    if len(split.parts) <= 1 and not split.sampled:
        return None

    def left(part: Part) -> int:
        return 0 if game.wins(part.clue) else part.size

    # A clue that a sample missed is rarer than all that it met.
    got = next((left(part) for part in split.parts if part.clue == clue), 0)
    worse = sum(part.chance for part in split.parts if left(part) > got)
    equal = sum(part.chance for part in split.parts if left(part) == got)
    return round(100 * (worse + equal / 2), 1)


def ignored_clues(game: Game, guess: str, moves: Sequence[Move]) -> list[str]:
    """What rules `guess` out as the secret. Empty exactly when it could still win."""
    if any(game.fits(code, moves) for code in game.rule.equals(guess)):
        return []
    facts: dict[str, int] = {}
    for row, move in enumerate(moves, 1):
        if not game.fits(guess, [move]):
            for fact in game.rule.broken_facts(guess, move):
                facts.setdefault(fact, row)
    return [f"{fact} (row {row})" for fact, row in facts.items()]
