"""Defines `Solver`: a strategy with its settings, which gives the next guess or plays whole games.

The strategy is `auto` (the evaluator's best guess), a one-step measure such as `entropy`, `optimal`
(an exact search), or a user's own function. It is asked only when there is a choice. A fixed
opening comes first, then a secret that the clues leave certain, and then a stored decision tree.

A `Board` is the play against one secret, and a `Position` holds all of a game's boards: one in
Wordle, four in Quordle. Its `outlook` is "guessing", "solved" (every secret is known, though
perhaps not yet played) or "contradiction". A position also has:

    last_board       the game's only board, or the only one not yet won; otherwise None
    longest_board    a board on which every guess was played
    certain_guesses  by board index, a guess that is sure to win that board, where there is one

A board's `candidates` are the secrets that fit its clues. In hard and strict *mode*, those clues
forbid some guesses. `game.objection` returns why a guess is illegal, or None if it is legal.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from unriddle.evaluate import Effort, evaluate
from unriddle.evaluate.effort import DEFAULT_EFFORT
from unriddle.kernels.scoring import MEASURES, Measure
from unriddle.model import Board, Move, Position, Secrets, Shortlist, Tree
from unriddle.search import one_step
from unriddle.search.opening import TypedOpening, check_opening, read_opening, still_to_play
from unriddle.search.word_tiers import WordTier, tiers_of_guesses
from unriddle.strategies import auto
from unriddle.strategies.answers import PlayerFunction, Step, guess_in, step_from
from unriddle.util.cache import sized_cache
from unriddle.util.errors import BadOption, IllegalGuess, UnriddleError, check_choice, quoted
from unriddle.util.work import thread_count

STRATEGIES = ("auto", *MEASURES, "optimal")

# The one-step strategies' recent results, limited to this many bytes.
_one_step_cache = sized_cache(32_000_000, Shortlist.nbytes)


@dataclass(frozen=True)
class Solver:
    """A strategy with its settings. It keeps no state, so each call is given the position."""

    # One of `STRATEGIES`, or a user's function.
    strategy: str | PlayerFunction = "auto"
    # The fixed opening, as typed: one or more guesses to play whatever the clues are.
    first: TypedOpening | None = None
    # None means one for each core.
    threads: int | None = None
    # A stored tree, as the guess after each run of moves. It is followed while the game is on it.
    playbook: Mapping[tuple[Move, ...], str] | None = None
    # How many moves of the game come before `first`, since play may start from a position.
    moves_before_opening: int = 0
    # Keywords for `prove`, the exact search, such as `time_limit`. If any is given, a search that
    # is stopped returns its best tree so far. With none, Ctrl-C raises KeyboardInterrupt.
    proof_options: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not callable(self.strategy):
            check_choice("strategy", self.strategy, STRATEGIES)
        thread_count(self.threads)  # It refuses a bad number.
        if self.proof_options and self.strategy != "optimal":
            names = " and ".join(name.replace("_", " ") for name in self.proof_options)
            raise BadOption(f"only the strategy optimal takes the option {names}")

    @property
    def name(self) -> str:
        """The name of the strategy, or of the user's function."""
        return str(getattr(self.strategy, "__name__", self.strategy))

    @property
    def typed_first(self) -> str | None:
        """`first` if it is text, from which a game that has no moves yet may take its length."""
        return self.first if isinstance(self.first, str) else None

    @property
    def objective(self) -> str:
        """What the exact search minimises: the "total" of guesses, or the "worst" case."""
        return str(self.proof_options.get("objective", "total"))

    @property
    def workers(self) -> int:
        """How many games may be played at once. A user's function need not be safe for threads."""
        return 1 if callable(self.strategy) else thread_count(self.threads)

    @property
    def measure(self) -> Measure | None:
        """The strategy if it is a one-step measure, such as "entropy", and otherwise None."""
        return next((measure for measure in MEASURES if measure == self.strategy), None)

    def effort(self, position: Position) -> Effort:
        """Return how much work to spend on evaluating a position. A subclass may spend less."""
        return DEFAULT_EFFORT

    def step(self, position: Position) -> Step:
        """Return the next guess, the only secret that fits, or that none does."""
        if position.won and not position.contradicted:
            return step_from([position.longest_board.moves[-1].guess], solved=True)
        guesses = self.best_guesses(position, 1)
        last_secret_is_known = position.last_board is not None and position.outlook == "solved"
        # A fixed opening may call for another guess even then.
        solved = last_secret_is_known and guesses == list(position.certain_guesses.values())
        return step_from(guesses, solved)

    def with_opening_from(self, position: Position) -> "Solver":
        """Return a solver whose fixed opening starts at this position, less what has been played.

        Raise an error if the opening cannot come next.
        """
        board, game = position.longest_board, position.game
        if not board.moves:
            return self
        opening = read_opening(game, self.first)
        if not opening:
            return self
        started = replace(self, moves_before_opening=len(board.moves))
        if len(opening) > 1:
            started.remaining_opening(board)  # It refuses an opening that cannot begin.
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

    def play(self, position: Position, secrets: Secrets, seed: int = 0) -> Position:
        """Play against these secrets, one for each board, and return the final position."""
        return [position, *self.turns(position, secrets, seed)][-1]

    def turns(self, position: Position, secrets: Secrets, seed: int = 0) -> Iterator[Position]:
        """Yield the position after each guess until a win. Only the clues reach the strategy.

        `seed` draws any rows that the game gives, and any clues that are a matter of chance. A
        fixed opening takes the place of the given rows.
        """
        has_rows_to_give = len(position.longest_board.moves) < position.game.given_rows
        if has_rows_to_give and not self.opener(position.longest_board):
            position = position.with_given_rows(secrets, seed)
            yield position
        solver = self.prepared_for(position)
        while not position.won and (guess := solver.next_guess(position)):
            position = position.after_guess(guess, secrets, seed)
            yield position

    def prepared_for(self, position: Position) -> "Solver":
        """Return a solver for playing whole games from here.

        For `optimal` this runs the exact search once, and stores its tree for all the turns.
        """
        if self.strategy != "optimal" or self.playbook or position.outlook != "guessing":
            return self
        self._check_strategy_suits(position)
        return replace(self, playbook=self.prove(position.board).playbook())

    def prove(self, board: Board) -> Tree:
        """Run the exact search from this board, and return its decision tree."""
        # Imported late, since most runs prove nothing.
        from unriddle.strategies.optimal.proof import prove

        # Only Ctrl-C stops a search that has no options, and its caller expects the optimum.
        settings = {
            "threads": self.threads,
            "must_finish": not self.proof_options,
            **self.proof_options,
        }
        return prove(board, first=self.remaining_opening(board), **settings)

    def remaining_opening(self, board: Board) -> tuple[str, ...]:
        """Return the fixed guesses that are still to come, and that the mode allows here."""
        game, earlier_moves = board.game, board.moves[: self.moves_before_opening]
        whole = read_opening(game, self.first)
        if not whole:
            return ()
        rest = list(whole)
        if len(whole) > 1:
            # The user may have played some of them before asking.
            for guess, _ in earlier_moves:
                if guess in rest:
                    rest.remove(guess)
        # Once an opening has begun, a guess that the mode forbids is skipped and not refused.
        has_begun = len(rest) < len(whole)
        check_opening(game, rest, () if has_begun else earlier_moves)
        # This drops the guesses played since, and gives nothing if play has left the opening.
        return still_to_play(rest, board, self.moves_before_opening)

    def opener(self, board: Board) -> str | None:
        """Return the guess that `first` fixes here, if any."""
        return next(iter(self.remaining_opening(board)), None)

    def next_guess(self, position: Position) -> str | None:
        """Return the guess that the strategy plays, or None if no secret fits.

        A user's function is asked even when the secret is certain, since it must name that itself.
        """
        only_the_win_is_left = (
            position.outlook == "solved" and not position.won and not self._fixed_guess(position)
        )
        if callable(self.strategy) and only_the_win_is_left:
            return self._ask_player(self.strategy, position)
        return next(iter(self.best_guesses(position, 1)), None)

    def best_guesses(self, position: Position, top: int) -> list[str]:
        """Return up to `top` of the strategy's best guesses, or none if no secret fits."""
        forced = self.forced_guesses(position)
        if forced is not None:
            return forced[:top]
        if callable(self.strategy):
            return [self._ask_player(self.strategy, position)]
        if self.measure:
            return self._one_step_table(position, self.measure, top)
        if self.strategy == "optimal":
            return [self.prove(position.board).first]
        # Winning a certain board at once is never worse, and `auto` would put it first.
        if position.certain_guesses:
            return list(position.certain_guesses.values())[:top]
        threads = thread_count(self.threads)
        evaluation = evaluate(position, effort=self.effort(position), threads=threads)
        return auto.suggestions(position, evaluation)[:top]

    def forced_guesses(self, position: Position) -> list[str] | None:
        """Return the guesses that the clues, `first` or a stored tree leave no choice about.

        Return None if the strategy must choose, and an empty list if there is nothing to play.
        """
        self._check_strategy_suits(position)
        if missing := position.game.missing_input(position.longest_board.moves):
            raise BadOption(missing)
        if position.contradicted:
            return []
        if fixed := self._fixed_guess(position):
            return [fixed]
        board = position.last_board
        if board is None:
            return [] if position.won else None
        if position.outlook == "solved":
            # There are several if one guess wins for them all, as 1+2=3 may for 2+1=3.
            return list(board.candidates)
        stored = (self.playbook or {}).get(board.moves)
        return [stored] if stored else None

    def _ask_player(self, player: PlayerFunction, position: Position) -> str:
        """Return the guess of a user's function, or raise an error that says where it failed."""
        game, moves = position.game, position.moves
        try:
            return game.legal_guess(guess_in(player(game, moves)), position.longest_board.moves)
        # StopIteration, as from `next` of no candidates, would quietly end a caller's loop.
        except (UnriddleError, StopIteration) as error:
            played = quoted(" ".join(f"{move.guess}:{move.written}" for move in moves), 200)
            where = f"after {played}" if moves else "at the first move"
            cause = str(error) or "raised StopIteration"
            raise BadOption(f"the strategy {self.name}, {where}: {cause}") from error

    def _check_strategy_suits(self, position: Position) -> None:
        """Refuse the strategy `optimal` in a game with several boards, or with no tree."""
        if self.strategy == "optimal":
            position.game.check_has_tree()
        if self.strategy == "optimal" and len(position.boards) > 1:
            raise BadOption(
                "the strategy optimal plays one board; auto searches the endgame exactly"
            )

    def _fixed_guess(self, position: Position) -> str | None:
        """Return the opening's next guess. An opening of one guess gives way to a known secret."""
        guess = self.opener(position.longest_board)
        if guess and len(position.boards) == 1 and position.outlook == "solved":
            return guess if len(read_opening(position.game, self.first)) > 1 else None
        return guess

    def _one_step_table(self, position: Position, measure: Measure, top: int) -> list[str]:
        """Return a one-step strategy's best guesses, without coarse words among the runners-up.

        The first stands whatever it is, since that choice defines the strategy.
        """
        # Coarse words may offend, or be missing from the user's own list. None means that there are
        # none. Enough extra guesses are fetched to replace them all.
        coarse = position.game.excluded_probes
        if top == 1 or coarse is None:
            return self._one_step_guesses(position, measure, top)
        guesses = self._one_step_guesses(position, measure, top + coarse.count().size)
        tiers = tiers_of_guesses(position, guesses)
        runners_up = [guess for guess in guesses[1:] if tiers[guess] != WordTier.COARSE]
        return (guesses[:1] + runners_up)[:top]

    def _one_step_guesses(self, position: Position, measure: Measure, top: int) -> list[str]:
        """Return the `top` guesses by a one-step measure, from the cache if it has them."""

        def search() -> Shortlist:
            if board := position.last_board:
                return one_step.advise(board, measure, top, thread_count(self.threads))
            # Imported late, since most games have one board.
            from unriddle.search.boards.one_step import best_guesses

            return Shortlist(best_guesses(position, measure, top))

        return _one_step_cache((position.cache_key, measure, top), search).guesses
