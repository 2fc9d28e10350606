"""Defines `prove`, which finds the best decision tree for a board and proves that it is the best.

A tree's *total* is its guesses summed over the secrets, each times its weight. Mastermind's least
total is 5,625 for 1,296 secrets. The objective "total" minimises that. The objective "worst" first
minimises the longest game, and then the total.

This module checks the options, sets up the engine, the checkpoint and any cluster, and sees that a
search which is stopped still gives a usable tree. `Prover` steers the search itself.

A secret's *weight* is how likely it is. The *engine* is the native branch-and-bound search, a
`Problem` is a board in its form, and a `Record` is what a search has established so far. `auto` is
the default strategy, which plays well but proves nothing. The engine gives a tree as a `Plan`,
which is its guesses as numbers. `Standings` keeps the bounds on each first guess, the most
promising first.

A *probe* is a guess that cannot be the secret, and is played for what it reveals. The game's option
`probes` limits those to "everyday" words or to "none", and None sets no limit. In FoCdle, an
equation game, any string may be a probe, and there are too many to search. So there the search
takes only the probes that `auto` made up. `Record.probes` lists them, and `with_probes` adds them
to a problem. In any other game, `with_probes` changes nothing.

A board's `candidates` are the secrets that fit its moves, and its `guess_pool` holds the guesses to
choose from. `to_listing` gives such a set as an array, or None if it is too large.
"""

import hashlib
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from unriddle.kernels.exact import MAX_SECRETS, NO_LIMIT, Engine, Problem, ProblemArrays
from unriddle.model import Board, Listing, Tree
from unriddle.search import one_step
from unriddle.search.coverage import describe_searched_guesses, makes_up_probes, searched_guesses
from unriddle.search.opening import TypedOpening, check_opening, read_opening, still_to_play
from unriddle.search.partial_tree import PartialTree
from unriddle.strategies.optimal.auto_tree import auto_tree
from unriddle.strategies.optimal.checkpoint import Checkpoint, PiecewiseCheckpoint, Record
from unriddle.strategies.optimal.made_up_guesses import plan_of, probes_in, with_probes
from unriddle.strategies.optimal.piecewise import prove_piecewise
from unriddle.strategies.optimal.prover import OutOfTime, Prover, Report, limit_too_low
from unriddle.strategies.optimal.standings import Standings, tree_of
from unriddle.util.errors import (
    BadOption,
    ClusterFailed,
    Impossible,
    TooLarge,
    check_choice,
    check_number,
)
from unriddle.util.files import FilePath
from unriddle.util.option_names import option_name
from unriddle.util.work import thread_count, warn

if TYPE_CHECKING:
    from unriddle.strategies.optimal.cluster import ClusterFactory

OBJECTIVES = ("total", "worst")
# The bytes in which the engine may remember the bounds that it has proved.
DEFAULT_MEMORY = 768_000_000
# About a petabyte. It only refuses an absurd value.
_MAX_MEMORY = 1 << 50
# The table of every guess's clue for every secret may be this large, or as large as that memory.
_MAX_TABLE_BYTES = 1_000_000_000
# How long past a time limit it may take to set up, or to finish a first tree.
_GRACE_SECONDS = 0.3


def prove(
    board: Board,
    *,
    first: TypedOpening | None = None,
    objective: str = "total",
    threads: int | None = None,
    memory: int | None = None,
    time_limit: float | None = None,
    checkpoint: FilePath | None = None,
    scheduler: str | None = None,
    report: Report | None = None,
    must_finish: bool = False,
) -> Tree:
    """Return the best tree from a board. Its `proof` and `lower_bound` say what was shown.

    `proof` is "optimal", "optimal-for-first" (the best with the fixed opening) or "none" (stopped).

    `first` fixes the opening guesses. `memory` is in bytes, and `time_limit` in seconds.
    `checkpoint` is a file to save to and resume from, and `scheduler` names a Dask cluster.
    `report` is told the best total and the lower bound as they improve.

    Ctrl-C or the time limit gives the best tree found by then, or `auto`'s tree if that is better.
    With `must_finish`, they raise KeyboardInterrupt instead.

    A finished search gives the same tree whatever the threads, memory, cluster or interruptions.
    It raises Impossible when it has proved that no strategy meets the game's guess limit.
    """
    board.game.check_has_tree()
    check_choice("objective", objective, OBJECTIVES)
    threads = thread_count(threads)
    memory = DEFAULT_MEMORY if memory is None else check_number("memory", memory, 1, _MAX_MEMORY)
    if time_limit is not None and not (isinstance(time_limit, int | float) and time_limit >= 0):
        raise BadOption(f"the time limit must be 0 or more seconds, not {time_limit!r}")
    deadline = float("inf") if time_limit is None else time.monotonic() + time_limit
    opening = read_opening(board.game, first)
    check_opening(board.game, opening, board.moves)
    # The opening begins after the board's moves. This drops any guess that their clues forbid.
    opening = still_to_play(opening, board, len(board.moves))
    with ExitStack() as stack:
        run = _ProofRun(stack, threads, memory, deadline, scheduler)
        search = run.search_in_pieces if len(opening) > 1 else run.search_whole
        try:
            tree = search(board, opening, objective, checkpoint, report)
        except Impossible:
            # Any proof, even of a "no", is void if a user's clue function changed its answers.
            board.game.rule.check_repeatable()
            raise
    if tree.proof != "none":
        board.game.rule.check_repeatable()
        return tree
    if must_finish:
        raise KeyboardInterrupt
    return _no_worse_than_auto(tree, opening, objective, threads)


def _no_worse_than_auto(
    stopped: Tree, opening: tuple[str, ...], objective: str, threads: int
) -> Tree:
    """Return the better of a stopped search's tree and `auto`'s. Ctrl-C gives the search's own."""
    # A lower key is better. It starts with the weight of the secrets lost to the guess limit.
    lost_weight, _, _ = stopped.comparison_key(objective)
    if objective == "total" and stopped.total == stopped.lower_bound and not lost_weight:
        return stopped  # Nothing can beat it.
    with suppress(KeyboardInterrupt):
        from_auto = auto_tree(stopped.board, opening, threads)
        if from_auto and from_auto.comparison_key(objective) < stopped.comparison_key(objective):
            bound = stopped.lower_bound
            if bound is not None:
                # The bound covers only trees within the guess limit, and `auto`'s may exceed that.
                bound = min(bound, from_auto.total)
            return replace(from_auto, lower_bound=bound, nodes=stopped.nodes)
    return stopped


@dataclass
class _ProofRun:
    """One call of `prove`, which may need many searches. It holds what they share."""

    # Closes the connection to a cluster at the end.
    stack: ExitStack
    threads: int
    memory: int
    # A value of `time.monotonic`. It becomes 0 once a search is stopped, so that the rest stop too.
    deadline: float
    scheduler: str | None
    make_cluster: "ClusterFactory | None" = None

    def search_whole(
        self,
        board: Board,
        opening: tuple[str, ...],
        objective: str,
        checkpoint: FilePath | None,
        report: Report | None,
    ) -> Tree:
        """Return the best tree from one search, which allows an opening of at most one guess."""
        first = opening[0] if opening else None
        problem = _checked_problem(board, first, self.memory)
        if checkpoint is None:
            return self._search(board, problem, first, objective, report, record=None, save=None)
        file = Checkpoint(checkpoint, _describe_search(board, problem.guesses, first, objective))
        record = file.load(partial(with_probes, board, problem))
        return self._search(board, problem, first, objective, report, record, file.save)

    def search_in_pieces(
        self,
        board: Board,
        opening: tuple[str, ...],
        objective: str,
        checkpoint: FilePath | None,
        report: Report | None,
    ) -> Tree:
        """Return the best tree after several fixed guesses, by a search for each way they go."""
        guesses = board.guess_pool.to_listing()
        if guesses is None or not board.candidates.to_listing():
            _checked_problem(board, None, self.memory)  # It raises the error that names the cause.
        file = None
        if checkpoint is not None and guesses is not None:
            description = _describe_search(board, guesses, list(opening), objective)
            file = PiecewiseCheckpoint(checkpoint, description)

        def search_piece(piece: Board, first: str | None, objective: str, report: Report) -> Tree:
            try:
                problem = _checked_problem(piece, first, self.memory)
                record, save = None, None
                if file:
                    name = repr([objective, *(f"{guess}:{clue}" for guess, clue in piece.moves)])
                    record = file.load_piece(name, partial(with_probes, piece, problem))
                    save = partial(file.save_piece, name)
                return self._search(piece, problem, first, objective, report, record, save)
            except KeyboardInterrupt:
                # Ctrl-C may also come between two searches. The first time, a deadline of 0 has
                # the remaining pieces return quick trees. If it is 0 already, give up.
                if not self.deadline:
                    raise
                self.deadline = 0
                return search_piece(piece, first, objective, report)

        try:
            return prove_piecewise(board, opening, objective, search_piece, report)
        except Impossible:
            raise _with_coverage(board, limit_too_low(board, ", ".join(opening))) from None
        finally:
            if file:
                file.flush()

    def _search(
        self,
        board: Board,
        problem: Problem,
        first: str | None,
        objective: str,
        report: Report | None,
        record: Record | None,
        save: Callable[[Record], None] | None,
    ) -> Tree:
        """Run one search, resuming from `record` if given. Return a tree even if it is stopped."""
        # Where any string is a legal guess, the search tries the secrets and what `auto` makes up.
        if record is None and makes_up_probes(board.game):
            record = self._record_from_auto(board, problem, first)
            if record is None:
                # Write no checkpoint: a search that resumed from one would lack `auto`'s guesses.
                save = None
        record = record or Record()
        problem = with_probes(board, problem, record.probes)
        end_of_grace = max(self.deadline, time.monotonic()) + _GRACE_SECONDS

        def check_grace() -> None:
            if time.monotonic() > end_of_grace:
                raise OutOfTime

        try:
            arrays = problem.arrays()
            # The engine calls the argument `poll` while it builds its table of clues, and the
            # attribute `poll` in later searches. An exception from either one stops it.
            engine = Engine(*arrays, self.memory, self.threads, poll=check_grace)
            engine.poll = check_grace
            standings = Standings(board, problem, engine, first, record)
            prover = Prover(standings, self.deadline, save, report)
            finished = self._run_prover(prover, arrays, objective)
            if not finished:
                self.deadline = 0
            # If it was stopped before any tree met the guess limit, take a greedy one that may not.
            # A width of 1 tries only the most promising guess at each turn.
            plan = record.best or engine.plan(next(iter(standings.openers)), NO_LIMIT, width=1)
        except OutOfTime:
            self.deadline = 0
            if record.best:
                return replace(tree_of(record.best, board, problem), nodes=record.nodes)
            return _simplest_tree(board, first, self.threads)
        except Impossible as error:
            raise _with_coverage(board, error) from None
        except MemoryError:
            raise TooLarge(f"the search ran out of memory; lower {option_name('memory')}") from None
        assert plan is not None
        tree = tree_of(plan, board, problem)
        if finished:
            proof, bound = ("optimal-for-first" if first else "optimal"), tree.total
        else:
            proof, bound = "none", min(tree.total, standings.lower_bound())
        if report:
            report(tree.total, bound)
        return replace(tree, proof=proof, lower_bound=bound, nodes=record.nodes)

    def _run_prover(self, prover: Prover, arrays: ProblemArrays, objective: str) -> bool:
        """Run a search here or on the cluster, and return whether it finished."""
        if self.scheduler is not None and self.make_cluster is None:
            # Imported late, since Dask is an optional extra.
            from unriddle.strategies.optimal.cluster import connect

            connection = connect(self.scheduler, self.memory, self.threads)
            self.make_cluster = self.stack.enter_context(connection)
        runner = self.make_cluster(arrays, prover.poll) if self.make_cluster else prover.local
        try:
            return prover.run(objective, runner)
        except ClusterFailed as error:
            warn(f"{error}; the search stops with the best tree so far")
            return False

    def _record_from_auto(self, board: Board, problem: Problem, first: str | None) -> Record | None:
        """Return a record that starts from `auto`'s tree and includes the guesses that it made up.

        Return None if the time limit or Ctrl-C comes first.
        """
        with suppress(KeyboardInterrupt):
            if tree := auto_tree(board, [first] if first else [], self.threads, self.deadline):
                probes = probes_in(tree)
                return Record(plan_of(tree, with_probes(board, problem, probes)), probes=probes)
        self.deadline = 0
        return None


def _simplest_tree(board: Board, first: str | None, threads: int) -> Tree:
    """Return the tree that always guesses the first secret that fits, which needs no search."""
    # A built-in rule has the cost 1, since native code scores it.
    if board.game.rule.scoring_cost == 1:
        # "simple" is the strategy of guessing the first candidate. None asks for no progress calls.
        return one_step.grow(board, "simple", first, threads, None)

    # Native code would need every clue of a user's slow function, so ask only for those played.
    def choose(position: Board) -> str:
        return first if first and position is board else next(iter(position.candidates))

    return PartialTree.grow(board, choose).completed()


def _with_coverage(board: Board, error: Impossible) -> Impossible:
    """Return the error, saying which guesses were searched unless all were.

    That no strategy meets the limit is a proof too, and holds only for those guesses.
    """
    if searched_guesses(board.game, "optimal") == "all":
        return error
    return Impossible(f"among {describe_searched_guesses(board.game)}, {error}")


def _checked_problem(board: Board, first: str | None, memory: int) -> Problem:
    """Return the board as the engine takes it, or raise an error if it cannot be searched."""
    problem = Problem.from_board(board, first)
    max_bytes = max(_MAX_TABLE_BYTES, memory)
    if problem is None:
        cause = f"it is limited to {MAX_SECRETS:,} secrets, and to guesses that can be listed"
    elif not problem.secrets:
        raise Impossible("no secret fits these moves")
    elif problem.table_bytes > max_bytes:
        cause = (
            f"the clues of {len(problem.secrets):,} secrets and {len(problem.guesses):,} guesses "
            f"take {problem.table_bytes // 10**6:,} MB, over the limit of {max_bytes // 10**6:,} MB"
        )
    else:
        return problem
    raise TooLarge(f"too large for the exact search: {cause}; use the strategy auto")


def _describe_search(
    board: Board, guesses: Listing, first: str | list[str] | None, objective: str
) -> dict[str, object]:
    """Return all that must be the same for a checkpoint to be resumed. Errors show the keys."""
    game = board.game
    guess_list = guesses.codes.tobytes()
    if game.probes == "none" and not game.family.candidates_only:
        # The list may be the same now, but this option narrows it to the candidates after every
        # clue. A game with `candidates_only` is narrowed so with or without the option.
        guess_list += b"candidates"
    description: dict[str, object] = {
        "game": game.fingerprint,
        "position": [f"{guess}:{clue}" for guess, clue in board.moves],
        "guess limit": board.guesses_left,
        "first guess": first,
        "objective": objective,
        "guess list": hashlib.sha256(guess_list).hexdigest(),
    }
    # The fingerprint may round the secrets' weights. This digest then has them in full.
    if game.fine_weights_digest:
        description["weights"] = game.fine_weights_digest
    if makes_up_probes(game):
        description["probes"] = "auto"
    # A user's clue function may have been edited, so this digest covers the clues that it gives.
    if not game.rule.signature_fixes_clues:
        description["clue function"] = board.fingerprint
    return description
