"""A strategy with its settings, and the three answers that it gives."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from unriddle.evaluate import Effort, evaluate
from unriddle.evaluate.effort import DEFAULT_EFFORT
from unriddle.kernels.scoring import MEASURES, Measure
from unriddle.model import Board, Move, Position, Secrets, Shortlist, Tree
from unriddle.search import one_step
from unriddle.search.opening import TypedOpening, check_opening, read_opening, still_to_play
from unriddle.search.probes import Welcome, welcome_of
from unriddle.strategies import auto
from unriddle.strategies.answers import PlayerFunction, Step, guess_in, step_of
from unriddle.util.cache import remembered
from unriddle.util.errors import BadOption, IllegalGuess, UnriddleError, check_choice, quoted
from unriddle.util.work import thread_count

STRATEGIES = ("auto", *MEASURES, "optimal")

_one_step_advice = remembered(32_000_000, Shortlist.nbytes)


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

    def effort(self, position: Position) -> Effort:
        """Return what `auto` spends on a position."""
        return DEFAULT_EFFORT

    def step(self, position: Position) -> Step:
        """Return the next guess, the only secret that fits, or that none does."""
        if position.won and not position.contradicted:
            return step_of([position.longest.moves[-1].guess], solved=True)
        guesses = self.shortlist(position, 1)
        last = position.last_board
        solved = last is not None and position.outlook == "solved"
        return step_of(guesses, solved and guesses == [*position.certain.values()])

    def starting(self, position: Position) -> "Solver":
        """Return a solver for which the guesses of `first` come next, but for those played."""
        board, game = position.longest, position.game
        if not board.moves or not (opening := read_opening(game, self.first)):
            return self
        started = replace(self, played=len(board.moves))
        if len(opening) > 1:
            started.opening(board)  # It refuses an opening that cannot begin.
            return started
        first = opening[0]
        if any(guess == first for guess, _ in board.moves):
            return replace(self, first=None)
        if game.boards == 1 and position.outlook == "solved" and first not in board.candidates:
            noun = game.wording.code
            raise BadOption(
                f"one {noun} is left, so {quoted(first)} cannot come first; try it instead"
            )
        if objection := game.objection(first, board.moves):
            raise IllegalGuess(f"{quoted(first)} cannot come next: {objection}")
        return started

    def play(self, position: Position, secrets: Secrets) -> Position:
        """Return the end of the game."""
        return [position, *self.turns(position, secrets)][-1]

    def turns(self, position: Position, secrets: Secrets) -> Iterator[Position]:
        """Yield the position after each guess. Only the clues reach the strategy."""
        solver = self.prepared(position)
        while not position.won and (guess := solver.advise(position)):
            position = position.answered(guess, secrets)
            yield position

    def prepared(self, position: Position) -> "Solver":
        """Return a solver for whole games from here. One exact search serves all their turns."""
        if self.strategy != "optimal" or self.playbook or position.outlook != "guessing":
            return self
        self._check_boards(position)
        return replace(self, playbook=self.prove(position.board).playbook())

    def prove(self, board: Board) -> Tree:
        from unriddle.strategies.optimal.proof import prove

        # Only Ctrl-C stops a search that has no options, and its caller expects the optimum.
        settings = {"threads": self.threads, "must_finish": not self.proving, **self.proving}
        return prove(board, first=self.opening(board), **settings)

    def opening(self, board: Board) -> tuple[str, ...]:
        """The fixed guesses that are still to come, and that the mode allows here."""
        game, before = board.game, board.moves[: self.played]
        if not (whole := read_opening(game, self.first)):
            return ()
        rest = list(whole)
        for guess, _ in before if len(whole) > 1 else ():
            if guess in rest:
                rest.remove(guess)
        check_opening(game, rest, before if len(rest) == len(whole) else ())
        return still_to_play(rest, board, self.played)

    def opener(self, board: Board) -> str | None:
        """Return the guess that `first` fixes here, if any."""
        return next(iter(self.opening(board)), None)

    def advise(self, position: Position) -> str | None:
        """Return what the strategy plays. A user's function must name the last secret itself."""
        unasked = position.outlook == "solved" and not position.won and not self._fixed(position)
        if callable(self.strategy) and unasked:
            return self.asked(self.strategy, position)
        return next(iter(self.shortlist(position, 1)), None)

    def shortlist(self, position: Position, top: int) -> list[str]:
        """Return up to `top` of the strategy's best guesses, or none if nothing fits."""
        if (forced := self.forced(position)) is not None:
            return forced[:top]
        if callable(self.strategy):
            return [self.asked(self.strategy, position)]
        if self.measure:
            return self._without_coarse_rows(position, self.measure, top)
        if self.strategy == "optimal":
            return [self.prove(position.board).first]
        # Playing it at once is never worse, and `auto` would put it first.
        if position.certain:
            return [*position.certain.values()][:top]
        threads = thread_count(self.threads)
        evaluation = evaluate(position, effort=self.effort(position), threads=threads)
        return auto.suggestions(position, evaluation)[:top]

    def forced(self, position: Position) -> list[str] | None:
        """Return the guesses that the clues, `first` or a stored tree leave no choice about."""
        self._check_boards(position)
        if position.contradicted:
            return []
        if fixed := self._fixed(position):
            return [fixed]
        if (last := position.last_board) is None:
            return [] if position.won else None
        if position.outlook == "solved":
            return list(last.candidates)
        stored = (self.playbook or {}).get(last.moves)
        return [stored] if stored else None

    def asked(self, player: PlayerFunction, position: Position) -> str:
        """Return the guess of a user's function, or raise an error that says where it failed."""
        game, moves = position.game, position.moves
        try:
            return game.legal_guess(guess_in(player(game, moves)), position.longest.moves)
        # StopIteration, as from `next` of no candidates, would quietly end a caller's loop.
        except (UnriddleError, StopIteration) as error:
            played = quoted(" ".join(f"{move.guess}:{move.written}" for move in moves), 200)
            where = f"after {played}" if moves else "at the first move"
            cause = str(error) or "raised StopIteration"
            raise BadOption(f"the strategy {self.name}, {where}: {cause}") from error

    def _check_boards(self, position: Position) -> None:
        if self.strategy == "optimal" and len(position.boards) > 1:
            raise BadOption(
                "the strategy optimal plays one board; auto searches the endgame exactly"
            )

    def _fixed(self, position: Position) -> str | None:
        """Return the next guess of the opening. One guess alone gives way to a known secret."""
        guess = self.opener(position.longest)
        if guess and len(position.boards) == 1 and position.outlook == "solved":
            return guess if len(read_opening(position.game, self.first)) > 1 else None
        return guess

    def _without_coarse_rows(self, position: Position, measure: Measure, top: int) -> list[str]:
        """Return a one-step rule's table. Its first row stands, since that defines the rule."""
        coarse = position.game.coarse
        if top == 1 or coarse is None:
            return self._by_one_step(position, measure, top)
        rows = self._by_one_step(position, measure, top + coarse.count().size)
        levels = welcome_of(position, rows)
        return [*rows[:1], *(guess for guess in rows[1:] if levels[guess] != Welcome.COARSE)][:top]

    def _by_one_step(self, position: Position, measure: Measure, top: int) -> list[str]:
        def search() -> Shortlist:
            if last := position.last_board:
                return one_step.advise(last, measure, top, thread_count(self.threads))
            from unriddle.search.boards.one_step import best_guesses  # Late: few games need it.

            return Shortlist(best_guesses(position, measure, top))

        return _one_step_advice((position.key, measure, top), search).guesses
