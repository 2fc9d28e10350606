"""`prove`: checks what is asked, sets the search up, and says what it showed."""

import hashlib
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from unriddle.kernels.exact import MAX_SECRETS, NO_LIMIT, Arrays, Engine, Problem
from unriddle.model import Listing, Position, Tree
from unriddle.search import one_step
from unriddle.search.coverage import probes_anything, proof_covers, searched
from unriddle.search.opening import TypedOpening, check_opening, read_opening, still_to_play
from unriddle.search.optimal.checkpoint import Checkpoint, Folder, Record, origin_of
from unriddle.search.optimal.piecewise import prove_piecewise
from unriddle.search.optimal.probing import auto_tree, plan_of, probes_in, with_probes
from unriddle.search.optimal.prover import OutOfTime, Prover, Report, out_of_reach
from unriddle.search.optimal.standings import Standings, tree_of
from unriddle.search.stem import Stem
from unriddle.spaces.listed import coarsened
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
    from unriddle.search.optimal.cluster import Cluster

OBJECTIVES = ("total", "worst")
DEFAULT_MEMORY = 768_000_000
# The table of clues may be this large, or as large as the memo if that is more.
TABLE_BYTES = 1_000_000_000
# How long past a time limit it may take to set up, or to finish a first tree.
_GRACE_SECONDS = 0.3


def prove(
    position: Position,
    *,
    first: TypedOpening | None = None,
    objective: str = "total",
    threads: int | None = None,
    memory: int | None = None,
    time_limit: float | None = None,
    checkpoint: FilePath | None = None,
    scheduler: str | None = None,
    report: Report | None = None,
) -> Tree:
    """The best strategy from a position. Ctrl-C or the time limit gives the best found by then.

    A finished search gives the same tree whatever the threads, memory, cluster or interruptions.
    Raises Impossible when it has proved that no strategy meets the guess limit.
    """
    check_choice("objective", objective, OBJECTIVES)
    threads = thread_count(threads)
    memory = DEFAULT_MEMORY if memory is None else check_number("memory", memory, 1, 1 << 50)
    if time_limit is not None and not (isinstance(time_limit, int | float) and time_limit >= 0):
        raise BadOption(f"the time limit must be 0 or more seconds, not {time_limit!r}")
    deadline = float("inf") if time_limit is None else time.monotonic() + time_limit
    position = resumed(position, checkpoint)
    opening = read_opening(position.game, first)
    check_opening(position.game, opening, position.moves)
    opening = still_to_play(opening, position, len(position.moves))
    with ExitStack() as stack:
        session = _Session(stack, threads, memory, deadline, scheduler)
        if len(opening) > 1:
            return session.after_opening(position, opening, objective, checkpoint, report)
        opener = opening[0] if opening else None
        problem = _searchable(position, opener, memory)
        if checkpoint is None:
            return session.search(position, problem, opener, objective, report, None, None)
        file = Checkpoint(checkpoint, _description(position, problem.guesses, opener, objective))
        record = file.load(partial(with_probes, position, problem))
        return session.search(position, problem, opener, objective, report, record, file.save)


@dataclass
class _Session:
    """What the searches of one proof share."""

    stack: ExitStack
    threads: int
    memory: int
    deadline: float
    scheduler: str | None
    cluster: "Callable[[Arrays, Callable[[], None]], Cluster] | None" = None

    def search(
        self,
        position: Position,
        problem: Problem,
        first: str | None,
        objective: str,
        report: Report | None,
        record: Record | None,
        save: Callable[[Record], None] | None,
    ) -> Tree:
        if record is None and probes_anything(position.game):
            record = self._head_start(position, problem, first)
            save = save if record else None  # Resuming it would go without the probes.
        record = record or Record()
        problem = with_probes(position, problem, record.probes)
        overdue = max(self.deadline, time.monotonic()) + _GRACE_SECONDS

        def hurry() -> None:
            if time.monotonic() > overdue:
                raise OutOfTime

        try:
            arrays = problem.arrays()
            engine = Engine(*arrays, self.memory, self.threads, poll=hurry)
            engine.poll = hurry
            standings = Standings(position, problem, engine, first, record)
            prover = Prover(standings, self.deadline, save, report)
            if self.scheduler is not None and self.cluster is None:
                from unriddle.search.optimal.cluster import connect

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
                return replace(tree_of(record.best, position, problem), nodes=record.nodes)
            if position.game.rule.cost == 1:
                return one_step.grow(position, "simple", first, self.threads, None)
            # A clue function gives the kernel only the clues that have been asked for.
            return Stem.unfold(
                position,
                lambda node: first if first and node is position else next(iter(node.candidates)),
            ).tree()
        except Impossible as error:
            raise _qualified(position, error) from None
        except MemoryError:
            raise TooLarge("the search ran out of memory; give it a lower --memory") from None
        assert plan is not None
        tree = tree_of(plan, position, problem)
        bound = tree.total if finished else min(tree.total, standings.lower_bound())
        if report:
            report(tree.total, bound)
        proof = "none" if not finished else "optimal-for-first" if first else "optimal"
        return replace(tree, proof=proof, lower_bound=bound, nodes=record.nodes)

    def _head_start(self, position: Position, problem: Problem, first: str | None) -> Record | None:
        """`auto`'s tree, so that the result is never worse. None if the search is stopped first."""
        with suppress(KeyboardInterrupt):
            if tree := auto_tree(position, first, self.threads, self.deadline):
                probes = probes_in(tree)
                return Record(plan_of(tree, with_probes(position, problem, probes)), probes=probes)
        self.deadline = 0
        return None

    def after_opening(
        self,
        position: Position,
        opening: tuple[str, ...],
        objective: str,
        checkpoint: FilePath | None,
        report: Report | None,
    ) -> Tree:
        guesses = position.pool.listed()
        if guesses is None or not position.candidates.listed():
            _searchable(position, None, self.memory)  # It names the cause.
        folder = None
        if checkpoint is not None and guesses is not None:
            folder = Folder(checkpoint, _description(position, guesses, list(opening), objective))

        def piece(tip: Position, first: str | None, aim: str, note: Report) -> Tree:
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
            return prove_piecewise(position, opening, objective, piece, report)
        except Impossible:
            raise _qualified(position, out_of_reach(position, ", ".join(opening))) from None
        finally:
            if folder:
                folder.flush()


def resumed(position: Position, checkpoint: FilePath | None) -> Position:
    """A search goes on with the list, the weights and the guesses that it began with."""
    if checkpoint is None:
        return position
    game, (fingerprint, version) = position.game, origin_of(checkpoint)
    game = game.edition_with(fingerprint) if game.earlier else game
    if version == 1 and game.fingerprint == fingerprint:
        said = [game.dated] * bool(game.dated)
        if probes_anything(game):
            said.append("is for a search of the candidates alone; a new one may do better")
            game = replace(game, probes="none", dated=", and ".join(said))
        if game.secrets.finer_signature():
            said.append("is for more coarsely rounded weights; a new one may do better")
            game = replace(game, secrets=coarsened(game.secrets), dated=", and ".join(said))
    return position if game is position.game else replace(position, game=game)


def _qualified(position: Position, no: Impossible) -> Impossible:
    """A "no" is a proof too, and holds only for the guesses that were searched."""
    whole = searched(position.game, "optimal") == "all"
    return no if whole else Impossible(f"among {proof_covers(position.game)}, {no}")


def _searchable(position: Position, first: str | None, memory: int) -> Problem:
    problem = Problem.at(position, first)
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
    position: Position, guesses: Listing, first: str | list[str] | None, objective: str
) -> dict[str, object]:
    game = position.game
    narrowing = b"candidates" * (game.probes == "none" and not game.family.candidates_only)
    return {
        "game": position.game.fingerprint,
        "position": [f"{guess}:{clue}" for guess, clue in position.moves],
        "guess limit": position.guesses_left,
        "first guess": first,
        "objective": objective,
        "guess list": hashlib.sha256(guesses.codes.tobytes() + narrowing).hexdigest(),
        **({"weights": fine.hex()} if (fine := game.secrets.finer_signature()) else {}),
        **({"probes": "auto"} if probes_anything(game) else {}),
        **({"clue function": clues} if (clues := position.game.rule.digest(position)) else {}),
    }
