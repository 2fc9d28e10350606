"""`prove`: checks what is asked, sets the search up, and says what it showed."""

import hashlib
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from unriddle.kernels.exact import MAX_SECRETS, NO_LIMIT, Arrays, Engine, Problem
from unriddle.model import Board, Listing, Tree
from unriddle.search import one_step
from unriddle.search.coverage import probes_anything, proof_covers, searched
from unriddle.search.opening import TypedOpening, check_opening, read_opening, still_to_play
from unriddle.search.stem import Stem
from unriddle.strategies.optimal.auto_tree import auto_tree
from unriddle.strategies.optimal.checkpoint import Checkpoint, Folder, Record
from unriddle.strategies.optimal.piecewise import prove_piecewise
from unriddle.strategies.optimal.probing import plan_of, probes_in, with_probes
from unriddle.strategies.optimal.prover import OutOfTime, Prover, Report, out_of_reach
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
from unriddle.util.work import thread_count, warn

if TYPE_CHECKING:
    from unriddle.strategies.optimal.cluster import Cluster

OBJECTIVES = ("total", "worst")
DEFAULT_MEMORY = 768_000_000
# The table of clues may be this large, or as large as the memo if that is more.
TABLE_BYTES = 1_000_000_000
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
    """Return the best strategy from a position.

    Unless it `must_finish`, Ctrl-C or the time limit gives the best found by then, or `auto`'s tree
    if that is better.

    A finished search gives the same tree whatever the threads, memory, cluster or interruptions.
    Raises Impossible when it has proved that no strategy meets the guess limit.
    """
    check_choice("objective", objective, OBJECTIVES)
    threads = thread_count(threads)
    memory = DEFAULT_MEMORY if memory is None else check_number("memory", memory, 1, 1 << 50)
    if time_limit is not None and not (isinstance(time_limit, int | float) and time_limit >= 0):
        raise BadOption(f"the time limit must be 0 or more seconds, not {time_limit!r}")
    deadline = float("inf") if time_limit is None else time.monotonic() + time_limit
    opening = read_opening(board.game, first)
    check_opening(board.game, opening, board.moves)
    opening = still_to_play(opening, board, len(board.moves))
    with ExitStack() as stack:
        session = _Session(stack, threads, memory, deadline, scheduler)
        search = session.after_opening if len(opening) > 1 else session.whole
        try:
            tree = search(board, opening, objective, checkpoint, report)
        except Impossible:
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
    if (
        stopped.total == stopped.lower_bound
        and objective == "total"
        and not stopped.cost(objective)[0]
    ):
        return stopped
    with suppress(KeyboardInterrupt):
        rival = auto_tree(stopped.board, opening, threads)
        if rival and rival.cost(objective) < stopped.cost(objective):
            bound = stopped.lower_bound and min(stopped.lower_bound, rival.total)
            return replace(rival, lower_bound=bound, nodes=stopped.nodes)
    return stopped


@dataclass
class _Session:
    """What the searches of one proof share."""

    stack: ExitStack
    threads: int
    memory: int
    deadline: float
    scheduler: str | None
    cluster: "Callable[[Arrays, Callable[[], None]], Cluster] | None" = None

    def whole(
        self,
        board: Board,
        opening: tuple[str, ...],
        objective: str,
        checkpoint: FilePath | None,
        report: Report | None,
    ) -> Tree:
        """Search a position in one piece, which allows one fixed guess."""
        opener = opening[0] if opening else None
        problem = _searchable(board, opener, self.memory)
        if checkpoint is None:
            return self.search(board, problem, opener, objective, report, None, None)
        file = Checkpoint(checkpoint, _description(board, problem.guesses, opener, objective))
        record = file.load(partial(with_probes, board, problem))
        return self.search(board, problem, opener, objective, report, record, file.save)

    def search(
        self,
        board: Board,
        problem: Problem,
        first: str | None,
        objective: str,
        report: Report | None,
        record: Record | None,
        save: Callable[[Record], None] | None,
    ) -> Tree:
        if record is None and probes_anything(board.game):
            record = self._head_start(board, problem, first)
            save = save if record else None  # Resuming it would go without the probes.
        record = record or Record()
        problem = with_probes(board, problem, record.probes)
        overdue = max(self.deadline, time.monotonic()) + _GRACE_SECONDS

        def hurry() -> None:
            if time.monotonic() > overdue:
                raise OutOfTime

        try:
            arrays = problem.arrays()
            engine = Engine(*arrays, self.memory, self.threads, poll=hurry)
            engine.poll = hurry
            standings = Standings(board, problem, engine, first, record)
            prover = Prover(standings, self.deadline, save, report)
            if self.scheduler is not None and self.cluster is None:
                from unriddle.strategies.optimal.cluster import connect

                joining = connect(self.scheduler, self.memory, self.threads)
                self.cluster = self.stack.enter_context(joining)
            workers = self.cluster(arrays, prover.poll) if self.cluster else prover.here
            try:
                finished = prover.run(objective, workers)
            except ClusterFailed as error:
                warn(f"{error}; the search stops with the best tree so far")
                finished = False
            if not finished:
                self.deadline = 0
            # If it was stopped before any tree met the guess limit, the best on offer passes it.
            plan = record.best or engine.plan(next(iter(standings.openers)), NO_LIMIT, width=1)
        except OutOfTime:
            self.deadline = 0
            if record.best:
                return replace(tree_of(record.best, board, problem), nodes=record.nodes)
            if board.game.rule.cost == 1:
                return one_step.grow(board, "simple", first, self.threads, None)
            # A clue function gives the kernel only the clues that have been asked for.
            return Stem.unfold(
                board,
                lambda node: first if first and node is board else next(iter(node.candidates)),
            ).completed()
        except Impossible as error:
            raise _qualified(board, error) from None
        except MemoryError:
            raise TooLarge("the search ran out of memory; give it a lower --memory") from None
        assert plan is not None
        tree = tree_of(plan, board, problem)
        bound = tree.total if finished else min(tree.total, standings.lower_bound())
        if report:
            report(tree.total, bound)
        proof = "none" if not finished else "optimal-for-first" if first else "optimal"
        return replace(tree, proof=proof, lower_bound=bound, nodes=record.nodes)

    def _head_start(self, board: Board, problem: Problem, first: str | None) -> Record | None:
        """`auto`'s tree, so that the result is never worse. None if the search is stopped first."""
        with suppress(KeyboardInterrupt):
            if tree := auto_tree(board, [first] if first else [], self.threads, self.deadline):
                probes = probes_in(tree)
                return Record(plan_of(tree, with_probes(board, problem, probes)), probes=probes)
        self.deadline = 0
        return None

    def after_opening(
        self,
        board: Board,
        opening: tuple[str, ...],
        objective: str,
        checkpoint: FilePath | None,
        report: Report | None,
    ) -> Tree:
        guesses = board.pool.listed()
        if guesses is None or not board.candidates.listed():
            _searchable(board, None, self.memory)  # It names the cause.
        folder = None
        if checkpoint is not None and guesses is not None:
            folder = Folder(checkpoint, _description(board, guesses, list(opening), objective))

        def piece(tip: Board, first: str | None, aim: str, note: Report) -> Tree:
            try:
                name = repr([aim, *(f"{guess}:{clue}" for guess, clue in tip.moves)])
                problem = _searchable(tip, first, self.memory)
                record = folder.record(name, partial(with_probes, tip, problem)) if folder else None
                save = partial(folder.keep, name) if folder else None
                return self.search(tip, problem, first, aim, note, record, save)
            except KeyboardInterrupt:
                # Ctrl-C may also come between two searches. Only a second one gives up.
                if not self.deadline:
                    raise
                self.deadline = 0
                return piece(tip, first, aim, note)

        try:
            return prove_piecewise(board, opening, objective, piece, report)
        except Impossible:
            raise _qualified(board, out_of_reach(board, ", ".join(opening))) from None
        finally:
            if folder:
                folder.flush()


def _qualified(board: Board, no: Impossible) -> Impossible:
    """A "no" is a proof too, and holds only for the guesses that were searched."""
    whole = searched(board.game, "optimal") == "all"
    return no if whole else Impossible(f"among {proof_covers(board.game)}, {no}")


def _searchable(board: Board, first: str | None, memory: int) -> Problem:
    problem = Problem.at(board, first)
    if problem is None:
        cause = f"it is limited to {MAX_SECRETS:,} secrets, and to guesses that can be listed"
    elif not problem.secrets:
        raise Impossible("no secret fits these moves")
    elif problem.table_bytes > (limit := max(TABLE_BYTES, memory)):
        cause = (
            f"the clues of {len(problem.secrets):,} secrets and {len(problem.guesses):,} guesses "
            f"take {problem.table_bytes // 10**6:,} MB, over the limit of {limit // 10**6:,} MB"
        )
    else:
        return problem
    raise TooLarge(f"too large for the exact search: {cause}; use the strategy auto")


def _description(
    board: Board, guesses: Listing, first: str | list[str] | None, objective: str
) -> dict[str, object]:
    game = board.game
    narrowing = b"candidates" * (game.probes == "none" and not game.family.candidates_only)
    return {
        "game": board.game.fingerprint,
        "position": [f"{guess}:{clue}" for guess, clue in board.moves],
        "guess limit": board.guesses_left,
        "first guess": first,
        "objective": objective,
        "guess list": hashlib.sha256(guesses.codes.tobytes() + narrowing).hexdigest(),
        **({"weights": game.fine_weights_digest} if game.fine_weights_digest else {}),
        **({"probes": "auto"} if probes_anything(game) else {}),
        **({} if game.rule.signature_fixes_clues else {"clue function": board.fingerprint}),
    }
