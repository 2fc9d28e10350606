"""Steers a proof: a good tree first, then a quick bound on every opener, then the full search."""

import hashlib
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Literal

import numpy as np

from unriddle.core.errors import BadOption, TooLarge, UnriddleError
from unriddle.core.files import FilePath
from unriddle.core.options import check_choice, check_number
from unriddle.core.position import Position
from unriddle.core.work import thread_count
from unriddle.kernels.exact import IMPOSSIBLE, MAX_SECRETS, NO_LIMIT, Engine, Plan, Puzzle, limit_of
from unriddle.search.optimal.jobs import Here, OnePart, Openers, Outcome, Workers
from unriddle.search.optimal.ledger import Checkpoint, Ledger
from unriddle.search.tree import Tree

OBJECTIVES = ("total", "worst")
DEFAULT_MEMORY = 768_000_000
# The table of clues may be this large, or as large as the memo if that is more.
TABLE_BYTES = 1_000_000_000

# Called with the best total so far, or None before there is a tree, and the proved lower bound.
Report = Callable[[int | None, int], None]

# Narrow searches give the first trees: so many openers, and so many guesses at each later turn.
_SKETCHES = ((6, 1), (6, 3), (12, 12))
_LONG_SEARCH = 100_000_000  # With less work behind it, the exact search beats the last sketch.
_REPORT_SECONDS = 0.25
_SAVE_SECONDS = 1.0
_JOB_SECONDS = 0.5


class LimitUnmet(UnriddleError):
    """No strategy finds every secret within the guess limit. This is proved, not bad input."""


@dataclass(frozen=True)
class Proof:
    tree: Tree
    # The guesses that `tree` takes, summed over the secrets, each times its weight.
    total: int
    # No strategy that the search allowed has a lower total.
    lower_bound: int
    nodes: int
    proof: Literal["optimal", "optimal-for-first", "none"]


def prove(
    position: Position,
    *,
    first: str | None = None,
    objective: str = "total",
    threads: int | None = None,
    memory: int | None = None,
    time_limit: float | None = None,
    checkpoint: FilePath | None = None,
    scheduler: str | None = None,
    report: Report | None = None,
) -> Proof:
    """The best strategy from a position. Ctrl-C or the time limit gives the best found by then.

    A finished search gives the same tree whatever the threads, memory, cluster or interruptions.
    """
    check_choice("objective", objective, OBJECTIVES)
    threads = thread_count(threads)
    memory = DEFAULT_MEMORY if memory is None else memory
    check_number("memory", memory, 1, 1 << 50)
    if time_limit is not None and not (isinstance(time_limit, int | float) and time_limit >= 0):
        raise BadOption(f"the time limit must be 0 or more seconds, not {time_limit!r}")
    deadline = float("inf") if time_limit is None else time.monotonic() + time_limit
    if first is not None:
        first = position.game.legal_guess(first, position.moves)
    puzzle = _searchable(position, first, memory)
    file = None
    if checkpoint is not None:
        file = Checkpoint(checkpoint, _description(position, puzzle, first, objective))
    ledger = file.load(puzzle) if file else Ledger()
    with ExitStack() as stack:
        try:
            engine = Engine(puzzle, memory, threads)
            prover = _Prover(position, engine, first, ledger, deadline, file, report)
            if scheduler is not None:
                from unriddle.search.optimal.cluster import connect

                cluster = connect(scheduler, puzzle, memory, threads, prover.poll)
                prover.workers = stack.enter_context(cluster)
            return prover.run(objective)
        except MemoryError:
            raise TooLarge("the search ran out of memory; give it a lower --memory") from None


def _searchable(position: Position, first: str | None, memory: int) -> Puzzle:
    puzzle = Puzzle.at(position, first)
    if puzzle is None:
        cause = f"it is limited to {MAX_SECRETS:,} secrets, and to guesses that can be listed"
    elif not puzzle.secrets:
        raise UnriddleError("no secret fits these moves")
    elif puzzle.table_bytes > (limit := max(TABLE_BYTES, memory)):
        cause = (
            f"the clues of {len(puzzle.secrets):,} secrets and {len(puzzle.guesses):,} guesses "
            f"take {puzzle.table_bytes // 10**6:,} MB, over the limit of {limit // 10**6:,} MB"
        )
    else:
        return puzzle
    raise TooLarge(f"too large for the exact search: {cause}; use the strategy auto")


def _description(
    position: Position, puzzle: Puzzle, first: str | None, objective: str
) -> dict[str, object]:
    return {
        "game": position.game.fingerprint,
        "position": [f"{guess}:{clue}" for guess, clue in position.moves],
        "guess limit": position.guesses_left,
        "first guess": first,
        "objective": objective,
        "guess list": hashlib.sha256(puzzle.guesses.codes.tobytes()).hexdigest(),
    }


class _OutOfTime(Exception):
    pass


class _Prover:
    def __init__(
        self,
        position: Position,
        engine: Engine,
        first: str | None,
        ledger: Ledger,
        deadline: float,
        file: Checkpoint | None,
        report: Report | None,
    ) -> None:
        self.position, self.engine, self.ledger = position, engine, ledger
        self.deadline, self.file, self.report = deadline, file, report
        self.workers: Workers = Here(engine)
        self.forced = first is not None
        # Each opener with a bound that holds under any limit. Their order breaks ties.
        self.openers = engine.openers()[0] if first is None else {engine.puzzle.number(first): 0}
        self.order = {guess: place for place, guess in enumerate(self.openers)}
        self.total, self.worst = self._measure(ledger.best)
        self.running: list[int] = []
        self.earlier_nodes = ledger.nodes
        self.next_report = self.next_save = 0.0

    def run(self, objective: str) -> Proof:
        finished = False
        try:
            with suppress(KeyboardInterrupt, _OutOfTime):
                self._search(objective)
                finished = True
        finally:
            self.engine.poll = None
            self._count_nodes()
            self._save()
        plan = self.ledger.best
        if plan is None:
            # Stopped before any tree met the limit, so the best on offer goes past it.
            plan = self.engine.plan(next(iter(self.openers)), NO_LIMIT, width=1)
            assert plan is not None
        total = self._measure(plan)[0]
        bound = total if finished else min(total, self._lower_bound())
        if self.report:
            self.report(total, bound)
        kind: Literal["optimal", "optimal-for-first"]
        kind = "optimal-for-first" if self.forced else "optimal"
        return Proof(
            self._tree(plan), total, bound, self.ledger.nodes, kind if finished else "none"
        )

    def poll(self) -> None:
        now = time.monotonic()
        if now >= self.deadline:
            raise _OutOfTime
        if self.report and now >= self.next_report:
            self.report(self.total if self.ledger.best else None, self._lower_bound())
            self.next_report = now + _REPORT_SECONDS
        if self.file and now >= self.next_save:
            self._save()
            # A large ledger is saved less often, so that saving stays a small share of the time.
            self.next_save = now + max(_SAVE_SECONDS, 30 * (time.monotonic() - now))

    def _search(self, objective: str) -> None:
        ledger, limit = self.ledger, limit_of(self.position)
        self.engine.poll = self.poll
        if not ledger.best and not self._find_any(limit):
            opening = f" that opens with {self.engine.puzzle.guesses[next(iter(self.openers))]}"
            raise LimitUnmet(
                f"no strategy{opening if self.forced else ''} finds every secret within "
                f"{self.position.game.max_guesses} guesses; raise --max-guesses, or give 0 for none"
            )
        if objective == "worst":
            while self._find_any(self.worst - 1):
                pass
            limit = self.worst
        self._begin(limit)
        self._screen()
        self._exhaust(lambda: False)

    def _find_any(self, limit: int) -> bool:
        """Makes `best` a tree within the limit, or proves that there is none."""
        if limit > self.ledger.too_few:
            self._begin(limit)
            self._exhaust(lambda: self.worst <= limit)
        if self.worst > limit:
            self.ledger.too_few = max(limit, self.ledger.too_few)
        return self.worst <= limit

    def _begin(self, limit: int) -> None:
        """Turns to a limit, with narrow searches for a tree to beat."""
        ledger, engine = self.ledger, self.engine
        if ledger.limit == limit:
            return
        ledger.limit, ledger.final, ledger.lowers, ledger.parts = 0, False, {}, {}
        self.running = []
        for sketch, (count, width) in enumerate(_SKETCHES, 1):
            if sketch == len(_SKETCHES) and self.worst <= limit and engine.work < _LONG_SEARCH:
                break
            bar = self.total if self.worst <= limit else IMPOSSIBLE
            findings = engine.play(list(self.openers)[:count], limit, bar, margin=1, width=width)
            best = min(findings, key=lambda finding: finding.upper)
            if best.upper < bar and (plan := engine.plan(best.guess, limit, width)):
                self._offer(plan, limit, final=False)
            self.poll()
        ledger.limit = limit

    def _screen(self) -> None:
        """Quick bounds rule out most openers, and raise the proved bound early."""
        unseen = [guess for guess in self.openers if guess not in self.ledger.lowers]
        for outcome in self.workers.run(self._batches(unseen, deep=False)):
            self._record(outcome)

    def _exhaust(self, done: Callable[[], bool]) -> None:
        if done():
            return
        waiting = sorted(filter(self._open, self.openers), key=self._lower)
        for guess, known in self.ledger.parts.items():
            self.engine.parts(guess, self.ledger.limit, IMPOSSIBLE, known)
        workers = self.workers
        if not isinstance(workers, Here) and len(waiting) < 4 * workers.slots:
            # Too few openers to go round, so each is shared out by parts, and finished here.
            waiting_for, workers = map(self._by_parts, waiting), Here(self.engine)
            jobs = (job for guess in waiting_for for job in self._batches([guess], deep=True))
            outcomes = workers.run(jobs)
        else:
            outcomes = workers.run(self._batches(waiting, deep=True))
        for outcome in outcomes:
            self._record(outcome)
            if done():
                return

    def _by_parts(self, guess: int) -> int:
        engine, ledger = self.engine, self.ledger
        if self._open(guess):
            engine.play([guess], ledger.limit, self._bar(), deep=False)
        while self._open(guess):
            self.running = [guess]
            jobs = [
                OnePart(guess, ledger.limit, part, bar)
                for (part, lower, _), bar in self._take_stock(guess).items()
                if bar > lower
            ]
            if not jobs:
                break
            for outcome in self.workers.run(sorted(jobs, key=lambda job: -job.bar)):
                assert outcome.part
                ledger.parts.setdefault(guess, []).append(outcome.part)
        return guess

    def _batches(self, guesses: list[int], *, deep: bool) -> Iterator[Openers]:
        """Those still open, in jobs that grow or shrink to take about `_JOB_SECONDS`."""
        size, start = 1, 0
        while start < len(guesses):
            batch = sorted(
                filter(self._open, guesses[start : start + size]), key=self.order.__getitem__
            )
            start += size
            began = time.monotonic()
            if batch:
                self.running = batch[:4] if deep and isinstance(self.workers, Here) else []
                yield Openers(batch, self.ledger.limit, self._bar(), deep)
            quick = (time.monotonic() - began) * self.workers.slots < _JOB_SECONDS
            spare = max(1, (len(guesses) - start) // self.workers.slots)
            size = min(2 * size, spare) if quick else max(1, size // 2)

    def _record(self, outcome: Outcome) -> None:
        ledger = self.ledger
        if outcome.plan:
            self._offer(outcome.plan, ledger.limit, final=True)
        for guess, lower, _ in outcome.findings:
            ledger.lowers[guess] = max(lower, self._lower(guess))
            if not self._open(guess):
                ledger.parts.pop(guess, None)
        self._count_nodes()
        self.poll()

    def _offer(self, plan: Plan, limit: int, *, final: bool) -> None:
        total, worst = self._measure(plan)
        ledger = self.ledger
        if ledger.best and self.worst <= limit:
            new = total, self._place(plan), not final
            if new >= (self.total, self._place(ledger.best), not ledger.final):
                return
        ledger.best, ledger.final, self.total, self.worst = plan, final, total, worst

    def _place(self, plan: Plan) -> int:
        return self.order.get(plan.guesses[0], len(self.order))

    def _bar(self) -> int:
        return self.total + 1 if self.worst <= self.ledger.limit else IMPOSSIBLE

    def _lower(self, guess: int) -> int:
        return max(self.openers[guess], self.ledger.lowers.get(guess, 0))

    def _open(self, guess: int) -> bool:
        """Whether an opener might yet replace the best tree."""
        ledger, lower = self.ledger, self._lower(guess)
        if not ledger.best or self.worst > ledger.limit:
            return lower < IMPOSSIBLE
        return (lower, self.order[guess], False) < (
            self.total,
            self._place(ledger.best),
            not ledger.final,
        )

    def _take_stock(self, guess: int) -> dict[tuple[int, int, int], int]:
        """Copies what the engine knows of an unfinished opener into the ledger."""
        ledger = self.ledger
        lower, parts = self.engine.parts(
            guess, ledger.limit, self._bar(), ledger.parts.get(guess, ())
        )
        ledger.parts[guess] = list(parts)
        ledger.lowers[guess] = max(lower, self._lower(guess))
        return parts

    def _lower_bound(self) -> int:
        ledger = self.ledger
        # Bounds under a limit that no tree is known to meet say nothing about the best tree.
        if ledger.best and self.worst > ledger.limit:
            return min(self.total, *self.openers.values())
        for guess in filter(self._open, self.running):
            self._take_stock(guess)
        return min(self.total, *map(self._lower, self.openers))

    def _count_nodes(self) -> None:
        self.ledger.nodes = self.earlier_nodes + self.engine.nodes + self.workers.nodes

    def _save(self) -> None:
        if self.file:
            for guess in filter(self._open, self.running):
                self._take_stock(guess)
            self.file.save(self.ledger)

    def _tree(self, plan: Plan) -> Tree:
        puzzle = self.engine.puzzle
        parents, wins = np.array(plan.parents, np.int32), np.array(plan.wins, np.int32)
        return Tree(self.position, puzzle.secrets, puzzle.codes(plan.guesses), parents, wins)

    def _measure(self, plan: Plan | None) -> tuple[int, int]:
        """The total and the worst case."""
        if plan is None:
            return IMPOSSIBLE, IMPOSSIBLE
        turns, weights = self._tree(plan).turns.astype(np.int64), self.engine.puzzle.secrets.weights
        return int(turns.sum() if weights is None else turns @ weights), int(turns.max())
