"""A strategy with its settings, and the three answers that it gives."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from unriddle.core.cache import Cache
from unriddle.core.clue import Move
from unriddle.core.errors import BadOption
from unriddle.core.game import Game, TypedMoves
from unriddle.core.options import check_choice, check_number
from unriddle.core.position import Position
from unriddle.core.work import thread_count
from unriddle.kernels.scoring import MEASURES, Measure
from unriddle.search import auto, one_step
from unriddle.search.advice import Advice
from unriddle.search.ranking import Ranking, ranking, status_at
from unriddle.search.tree import Tree

STRATEGIES = ("auto", *MEASURES, "optimal")
MAX_TOP = 1_000_000
# A shorter table costs no less to fill, so they all share one entry of the cache.
_USUAL_TOP = 10

given_advice: Cache[Advice] = Cache(32_000_000, Advice.nbytes)


@dataclass(frozen=True)
class StillGuessing:
    """Several secrets fit, or the work budget ended before that was settled."""

    guess: str


@dataclass(frozen=True)
class FoundSolution:
    """Exactly one secret fits."""

    secret: str


@dataclass(frozen=True)
class NoSolution:
    """No secret fits."""


Step = StillGuessing | FoundSolution | NoSolution


@dataclass(frozen=True)
class Solver:
    strategy: str = "auto"
    # The opening guess, as typed.
    first: str | None = None
    threads: int | None = None
    # A stored tree, followed for as long as the game stays on it.
    playbook: Mapping[tuple[Move, ...], str] | None = None
    # How many moves come before `first`: a tree may start from a position.
    played: int = 0
    # Keywords for the exact search. With any, a search that is stopped still gives its best.
    proving: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_choice("strategy", self.strategy, STRATEGIES)
        thread_count(self.threads)
        if self.proving and self.strategy != "optimal":
            names = " and ".join(name.replace("_", " ") for name in self.proving)
            raise BadOption(f"only the strategy optimal takes the option {names}")

    @property
    def measure(self) -> Measure | None:
        return next((measure for measure in MEASURES if measure == self.strategy), None)

    def step(self, position: Position) -> Step:
        guesses = self.advise(position, 1).guesses
        if not guesses:
            return NoSolution()
        return (FoundSolution if status_at(position) == "solved" else StillGuessing)(guesses[0])

    def rank(self, position: Position, top: int = _USUAL_TOP) -> Ranking:
        top = check_number("top", top, 1, MAX_TOP)
        return ranking(position, self.advise(position, top), top, weighted=not self.measure)

    def play(self, position: Position, secret: str) -> Position:
        """The end of the game."""
        return [position, *self.turns(position, secret)][-1]

    def turns(self, position: Position, secret: str) -> Iterator[Position]:
        """The position after each guess. Only the clues reach the strategy."""
        solver = self.prepared(position)
        while not position.won and (guesses := solver.advise(position, 1).guesses):
            position = position.after(guesses[0], position.game.clue_for(guesses[0], secret))
            yield position

    def prepared(self, position: Position) -> "Solver":
        """A solver for whole games from here. One exact search serves all their turns."""
        if self.strategy != "optimal" or self.playbook or status_at(position) != "guessing":
            return self
        return replace(self, playbook=self.prove(position).playbook())

    def prove(self, position: Position) -> Tree:
        from unriddle.search.optimal import prove

        found = prove(position, first=self.opener(position), threads=self.threads, **self.proving)
        if found.proof == "none" and not self.proving:
            raise KeyboardInterrupt  # Nothing else stops it, and the caller expects the optimum.
        return replace(
            found.tree, proof=found.proof, lower_bound=found.lower_bound, nodes=found.nodes
        )

    def opener(self, position: Position) -> str | None:
        """The guess that `first` fixes here, if any."""
        if self.first is None:
            return None
        first = position.game.legal_guess(self.first, position.moves[: self.played])
        return first if len(position.moves) == self.played else None

    def advise(self, position: Position, top: int) -> Advice:
        """No guesses at all if nothing fits."""
        fixed = self.opener(position) or (self.playbook or {}).get(position.moves)
        if status_at(position) != "guessing":
            return Advice(list(position.candidates.listed() or ()))
        if fixed:
            return Advice([fixed])
        if self.proving:
            return self._search(position, top)
        top = max(top, _USUAL_TOP) if top > 1 else 1
        key = position.game.identity, position.moves, self.strategy, top
        return given_advice.get(key, lambda: self._search(position, top))

    def _search(self, position: Position, top: int) -> Advice:
        threads = thread_count(self.threads)
        if self.measure:
            return one_step.advise(position, self.measure, top, threads)
        if self.strategy == "optimal":
            tree = self.prove(position)
            return Advice([tree.first], proof=tree.proof)
        return auto.advise(position, top, threads)


def solve(
    game: Game,
    moves: TypedMoves = (),
    strategy: str = "auto",
    *,
    first: str | None = None,
    threads: int | None = None,
) -> Step:
    """The next step after these (guess, clue) moves. The same moves give the same answer."""
    return Solver(strategy, first, threads).step(Position.read(game, moves))


def rank(
    game: Game,
    moves: TypedMoves = (),
    strategy: str = "auto",
    *,
    top: int = _USUAL_TOP,
    first: str | None = None,
    threads: int | None = None,
) -> Ranking:
    """The best guesses after these moves, with their figures and the likeliest secrets."""
    return Solver(strategy, first, threads).rank(Position.read(game, moves), top)
