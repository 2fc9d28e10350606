"""A strategy with its settings, and the three answers that it gives."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, TypeVar, cast

from unriddle.kernels.scoring import MEASURES, Measure
from unriddle.model import Boards, Move, Position, Shortlist, State, Tree
from unriddle.search import auto, one_step
from unriddle.search.answers import PlayerFunction, Step, guess_in, step_of
from unriddle.search.opening import TypedOpening, check_opening, read_opening, still_to_play
from unriddle.search.ranking import Ranking, ranking, status_at
from unriddle.util.cache import remembered
from unriddle.util.errors import (
    BadOption,
    IllegalGuess,
    TooLarge,
    UnriddleError,
    check_choice,
    check_number,
    quoted,
)
from unriddle.util.work import thread_count

STRATEGIES = ("auto", *MEASURES, "optimal")
MAX_TOP = 1_000_000
# A shorter table costs no less to fill, so they all share one entry of the cache.
USUAL_TOP = 10
MAX_TRIES = 20

_Some = TypeVar("_Some", bound=State)

given_advice = remembered(32_000_000, Shortlist.nbytes)


@dataclass(frozen=True)
class Solver:
    strategy: str | PlayerFunction = "auto"
    # The fixed opening, as typed.
    first: TypedOpening | None = None
    threads: int | None = None
    # A stored tree, followed for as long as the game stays on it.
    playbook: Mapping[tuple[Move, ...], str] | None = None
    # How many moves come before `first`: a tree may start from a position.
    played: int = 0
    # Keywords for the exact search. With any, a search that is stopped still gives its best.
    proving: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not callable(self.strategy):
            check_choice("strategy", self.strategy, STRATEGIES)
        thread_count(self.threads)
        if self.proving and self.strategy != "optimal":
            names = " and ".join(name.replace("_", " ") for name in self.proving)
            raise BadOption(f"only the strategy optimal takes the option {names}")

    @property
    def name(self) -> str:
        return str(getattr(self.strategy, "__name__", self.strategy))

    @property
    def typed_first(self) -> str | None:
        """`first` where it is text, which may give a game its length."""
        return self.first if isinstance(self.first, str) else None

    @property
    def objective(self) -> str:
        return str(self.proving.get("objective", "total"))

    @property
    def workers(self) -> int:
        """How many games may be played at once. A user's function need not allow several."""
        return 1 if callable(self.strategy) else thread_count(self.threads)

    @property
    def measure(self) -> Measure | None:
        return next((measure for measure in MEASURES if measure == self.strategy), None)

    def step(self, position: State) -> Step:
        if isinstance(position, Boards):
            # A secret that is found ends the game, as on one board.
            guesses = self.advise(position, 1).guesses or [
                m.guess for m in position.moves[-1:] if position.won
            ]
            last = position.won or (
                len(position.open) == 1 and [*position.certain.values()] == guesses
            )
            return step_of(guesses, last)
        guesses = self._shortlist(position, 1).guesses
        solved = status_at(position) == "solved" and all(g in position.candidates for g in guesses)
        return step_of(guesses, solved)

    def rank(self, position: State, top: int = USUAL_TOP, tries: Iterable[str] = ()) -> Ranking:
        top = check_number("top", top, 1, MAX_TOP)
        ideas = _ideas(position.longest, tries)
        if isinstance(position, Boards):
            from unriddle.search.boards import solving  # Late: most games have one board.

            return solving.rank(self, position, top, ideas)
        advice = self._shortlist(position, top)
        # The figures suppose that `auto` plays on, unless the strategy is better still.
        position = replace(position, favouring=self.strategy != "optimal")
        ordered, hurried = self.strategy == "auto", self._hurries(position)
        how = {"weighted": not self.measure, "ordered": ordered, "hurried": hurried}
        return ranking(position, advice, top, ideas, **how)

    def starting(self, state: State) -> "Solver":
        """For advice from here: the guesses of `first` come next, but for those played."""
        position = state.longest
        if not position.moves or not (opening := read_opening(position.game, self.first)):
            return self
        if len(opening) > 1:
            started = replace(self, played=len(position.moves))
            started.opening(position)  # It refuses an opening that cannot begin.
            return started
        first = opening[0]
        if any(guess == first for guess, _ in position.moves):
            return replace(self, first=None)
        if (
            state is position
            and status_at(position) == "solved"
            and first not in position.candidates
        ):
            noun = position.game.wording.code
            raise BadOption(
                f"one {noun} is left, so {quoted(first)} cannot come first; try it instead"
            )
        if objection := position.game.objection(first, position.moves):
            raise IllegalGuess(f"{quoted(first)} cannot come next: {objection}")
        return replace(self, played=len(position.moves))

    def play(self, position: _Some, secret: str) -> _Some:
        """The end of the game."""
        return [position, *self.turns(position, secret)][-1]

    def turns(self, position: _Some, secret: str) -> Iterator[_Some]:
        """The position after each guess. Only the clues reach the strategy."""
        solver = self.prepared(position)
        while not position.won and (guesses := solver.advise(position, 1).guesses):
            position = cast(_Some, position.answered(guesses[0], secret))
            yield position

    def prepared(self, position: State) -> "Solver":
        """A solver for whole games from here. One exact search serves all their turns."""
        if isinstance(position, Boards) or self.strategy != "optimal":
            return self
        if self.playbook or status_at(position) != "guessing":
            return self
        return replace(self, playbook=self.prove(position).playbook())

    def prove(self, position: Position) -> Tree:
        from unriddle.search.optimal.proof import prove

        found = prove(position, first=self.opening(position), threads=self.threads, **self.proving)
        if found.proof == "none" and not self.proving:
            raise KeyboardInterrupt  # Nothing else stops it, and the caller expects the optimum.
        return found

    def opening(self, position: Position) -> tuple[str, ...]:
        """The fixed guesses that are still to come, and that the mode allows here."""
        game, before = position.game, position.moves[: self.played]
        if not (whole := read_opening(game, self.first)):
            return ()
        rest = list(whole)
        for guess, _ in before if len(whole) > 1 else ():
            if guess in rest:
                rest.remove(guess)
        check_opening(game, rest, before if len(rest) == len(whole) else ())
        return still_to_play(rest, position, self.played)

    def opener(self, position: Position) -> str | None:
        """The guess that `first` fixes here, if any."""
        return next(iter(self.opening(position)), None)

    def advise(self, position: State, top: int) -> Shortlist:
        """What the strategy plays. A user's function must name the last secret itself."""
        if isinstance(position, Boards):
            from unriddle.search.boards import solving

            return solving.shortlist(self, position, top)
        last = status_at(position) == "solved" and not position.won
        if callable(self.strategy) and last and not self._fixed(position):
            return self.asked(self.strategy, position)
        return self._shortlist(position, top)

    def _fixed(self, position: Position) -> str | None:
        """An opening of several guesses goes on even when one secret is left."""
        guess, status = self.opener(position), status_at(position)
        if guess and status == "solved" and len(read_opening(position.game, self.first)) > 1:
            return guess
        return guess if status == "guessing" else None

    def _shortlist(self, position: Position, top: int) -> Shortlist:
        """No guesses at all if nothing fits."""
        if fixed := self._fixed(position):
            return Shortlist([fixed])
        if status_at(position) != "guessing":
            return Shortlist(list(position.candidates.listed() or ()))
        if stored := (self.playbook or {}).get(position.moves):
            return Shortlist([stored])
        if callable(self.strategy):
            return self.asked(self.strategy, position)
        if self.proving:
            return self._search(position, top)
        top = max(top, USUAL_TOP) if top > 1 else 1
        key = position.game.identity, position.moves, self.strategy, top
        return given_advice(key, lambda: self._search(position, top))

    def _hurries(self, position: Position) -> bool:
        return False

    def asked(self, player: PlayerFunction, state: State) -> Shortlist:
        game, moves = state.game, state.moves
        try:
            return Shortlist([game.legal_guess(guess_in(player(game, moves)), state.longest.moves)])
        # StopIteration, as from `next` of no candidates, would quietly end a caller's loop.
        except (UnriddleError, StopIteration) as error:
            played = quoted(" ".join(":".join(move.as_dict().values()) for move in moves), 200)
            where = f"after {played}" if moves else "at the first move"
            cause = str(error) or "raised StopIteration"
            raise BadOption(f"the strategy {self.name}, {where}: {cause}") from error

    def _search(self, position: Position, top: int) -> Shortlist:
        threads = thread_count(self.threads)
        if self.measure:
            return one_step.advise(position, self.measure, top, threads)
        if self.strategy == "optimal":
            tree = self.prove(position)
            return Shortlist(
                [tree.first], None, tree.proof, [tree.forecast], tree.proof == "optimal"
            )
        return auto.advise(position, top, threads)


def _ideas(position: Position, tries: Iterable[str]) -> list[str]:
    """They need not be in the list, since another game may allow them."""
    if isinstance(tries, str) or not isinstance(tries, Iterable):
        raise BadOption(f"tries must be a list of guesses, not {quoted(tries)}")
    ideas = list(map(position.game.read_guess, islice(tries, MAX_TRIES + 1)))
    if len(ideas) > MAX_TRIES:
        raise TooLarge(f"the guesses to try are over the limit of {MAX_TRIES}")
    return list(dict.fromkeys(ideas))
