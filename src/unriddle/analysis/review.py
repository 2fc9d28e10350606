"""A finished game, turn by turn: what was luck, what was skill, and what the engine would do.

docs/methods.md gives the formulas.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from itertools import islice
from math import log2
from typing import Any

import numpy as np

from unriddle.model import Clue, Game, Listing, Move, Position
from unriddle.search.lookahead import forecast, look_ahead
from unriddle.search.parts import Evidence, Part, Split
from unriddle.search.solver import Solver
from unriddle.spaces.listed import ListedSpace
from unriddle.util.errors import BadOption, Malformed, TooLarge, quoted
from unriddle.util.limits import MAX_MOVES
from unriddle.util.work import Progress

# Late guesses can settle more than their bits suggest, because a win needs no further guess.
_PACE = 1.25
# Looking ahead from more secrets than this would keep a reader waiting.
_LOOK_AHEAD_SECRETS = 2000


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
    # From 0 to 100; None where there was only one possible outcome.
    luck: float | None
    guesses_lost: float
    # Whether `guesses_lost` is proved; otherwise it is an estimate.
    exact: bool


@dataclass(frozen=True)
class Review:
    # After the last guess.
    position: Position
    secret: str
    turns: tuple[Turn, ...]
    engine_game: tuple[Move, ...]
    notices: tuple[str, ...]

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
            "secret": self.secret,
            "won": self.position.won,
            "turns": [asdict(turn) for turn in self.turns],
            "luck": self.luck,
            "guesses_lost": self.guesses_lost,
            "exact": self.exact,
            "engine_game": [move.as_dict() for move in self.engine_game],
        }


def review_with(
    solver: Solver,
    game: Game,
    guesses: Iterable[str],
    secret: str | None = None,
    progress: Progress | None = None,
) -> Review:
    played, secret = _read(Position.read(game).game, guesses, secret)
    notices = []
    if secret not in game.secrets:
        notices.append(f"{quoted(secret)} is not among the answers; it is added as the rarest")
        game = _with_secret(game, secret)
    position = start = Position(game)
    reviewer = _Reviewer(solver, start)
    turns: list[Turn] = []
    for guess in played:
        if progress:
            progress(len(turns), len(played) + 1)
        after = position.after(guess, game.clue_for(guess, secret))
        turns.append(reviewer.turn(position, after))
        position = after
    engine_game = solver.play(start, secret).moves
    return Review(position, secret, tuple(turns), engine_game, (*notices, *position.notices()))


def _read(game: Game, guesses: Iterable[str], secret: str | None) -> tuple[list[str], str]:
    if isinstance(guesses, str) or not isinstance(guesses, Iterable):
        raise Malformed(f"guesses must be a list of codes, not {quoted(guesses)}")
    played = [game.read_guess(guess) for guess in islice(guesses, MAX_MOVES + 1)]
    if len(played) > MAX_MOVES:
        raise TooLarge(f"a game is limited to {MAX_MOVES} moves")
    if not played:
        raise BadOption("a review needs at least one guess")
    read = game.read_guess if game.family.incomplete else game.read_secret
    secret = read(played[-1] if secret is None else secret)
    if secret in played[:-1]:
        raise BadOption(f"guess {played.index(secret) + 1} wins the game, but more guesses follow")
    return played, secret


def _with_secret(game: Game, secret: str) -> Game:
    """The game with one more answer, because the day's word is not always in the list."""
    secrets = game.secrets.listed()
    guesses = game.guesses.listed()
    if secrets is None or guesses is None or not _spelled(game, secret):
        raise Malformed(f"{quoted(secret)} has a {game.wording.symbol} that the list never uses")
    extra = Listing(game.alphabet, game.alphabet.encode(secret)[None])
    more = secrets.union(extra)
    if secrets.weights is not None:
        place = more.find(extra.codes)
        more = replace(more, weights=np.insert(secrets.weights, place, secrets.weights.min()))
    return replace(game, secrets=ListedSpace(more), guesses=ListedSpace(guesses.union(extra)))


def _spelled(game: Game, code: str) -> bool:
    """A word played elsewhere may have a letter that no listed word has."""
    return set(game.alphabet.split(code)) <= set(game.symbols)


class _Reviewer:
    def __init__(self, solver: Solver, start: Position) -> None:
        self.solver = solver
        self.game = start.game
        opener = solver.advise(start, 1).guesses[0]
        self.pace = _PACE * max(1.0, Evidence.at(start).suggestion(opener).bits)

    def turn(self, position: Position, after: Position) -> Turn:
        guess, clue = after.moves[-1]
        # A sampler that loses its way has no advice, and then nothing better is known.
        choice = next(iter(self.solver.advise(position, 1).guesses), guess)
        evidence = Evidence.at(position)
        split = evidence.split(guess)
        lost, exact = self._lost(evidence, guess, choice)
        before, left = position.candidates.count(), after.candidates.count()
        return Turn(
            guess,
            str(clue),
            max(1, before.size),
            max(1, left.size),
            before.exact and left.exact,
            choice,
            ignored_clues(position.game, guess, position.moves),
            luck(position.game, split, clue),
            round(lost, 4),
            exact,
        )

    def _lost(self, evidence: Evidence, guess: str, choice: str) -> tuple[float, bool]:
        """Expected guesses lost against the best guess found, and whether that is proved."""
        position = evidence.position
        known = 0 if evidence.sampled else len(evidence.codes)
        if known == 1:
            return float(guess not in position.candidates), True
        # A game that searches only its candidates would overlook its best probes.
        probes = not self.game.family.candidates_only
        if probes and 0 < known <= _LOOK_AHEAD_SECRETS and _spelled(self.game, guess):
            weight = known if evidence.weights is None else int(evidence.weights.sum(dtype=int))
            with suppress(TooLarge):
                total, exact = _total_lost(position, guess, choice)
                return total / weight, exact
        mine, engines = (self.estimate(evidence.split(each)) for each in (guess, choice))
        return max(0.0, mine - engines), False

    def estimate(self, split: Split) -> float:
        """The guesses still to play, this one included, from the sizes of its parts."""
        return 1 + sum(
            chance * (2 - 1 / size + max(0.0, log2(size / 2)) / self.pace)
            for clue, size, chance in split.parts
            if not self.game.wins(clue)
        )


def _total_lost(position: Position, guess: str, choice: str) -> tuple[int, bool]:
    """Guesses lost, summed over the candidates by weight, and whether that is proved."""
    played = forecast(position, guess)
    if not played.in_time:
        # Its total ignores the limit, so the total that it is compared with must too.
        position = Position(replace(position.game, max_guesses=None), position.moves)
    if guess == choice and not played.proved:
        return 0, False
    best = look_ahead(position)[0]
    lost = max(0, played.total - best.total) if best.in_time else 0
    exact = best.proved and best.in_time and (played.proved or not lost)
    # The engine passes over obscure words that gain little; taking its advice is no mistake.
    return (0, False) if lost and guess == choice else (lost, exact)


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
    """What rules `guess` out as the secret. Empty exactly when it fits every move."""
    facts: dict[str, int] = {}
    for row, move in enumerate(moves, 1):
        if not game.fits(guess, [move]):
            for fact in game.rule.broken_facts(guess, move):
                facts.setdefault(fact, row)
    return [f"{fact} (row {row})" for fact, row in facts.items()]
