"""Steers a proof: a good tree first, then a quick bound on every opener, then the full search."""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import inf
from typing import TYPE_CHECKING

from unriddle.kernels.exact import IMPOSSIBLE, NO_LIMIT, limit_of
from unriddle.model import Board
from unriddle.strategies.optimal.checkpoint import Record
from unriddle.strategies.optimal.jobs import Here, OnePart, Openers, Outcome
from unriddle.strategies.optimal.standings import Standings
from unriddle.util.errors import Impossible

if TYPE_CHECKING:
    from unriddle.strategies.optimal.cluster import Cluster

# Called with the best total so far, or None before there is a tree, and the proved lower bound.
Report = Callable[[int | None, int], None]

# Narrow searches give the first trees. With less work behind it than a sketch asks for, the exact
# search beats that sketch.
_LONG_SEARCH, _VERY_LONG_SEARCH = 60_000_000, 400_000_000
_FIRST_OPENERS, _FIRST_WIDTH = 6, 2
_LATER_OPENERS, _LATER_WIDTH, _LAST_WIDTH = 12, 12, 60
_MOST_OPENERS = 300
_REPORT_SECONDS = 0.5
_SAVE_SECONDS = 1.0
_JOB_SECONDS = 0.5
# A long search takes turns, each twice as long as the last, with raising its lower bound.
_FIRST_TURN_SECONDS, _BOUND_SHARE = 6.0, 1 / 4


class OutOfTime(Exception):
    pass


class _TurnOver(Exception):
    pass


def out_of_reach(board: Board, opening: str | None) -> Impossible:
    opens = f" that opens with {opening}" if opening else ""
    return Impossible(
        f"no strategy{opens} finds every secret by guess "
        f"{board.game.max_guesses}; raise --max-guesses, or give 0 for none"
    )


class Prover:
    def __init__(
        self,
        standings: Standings,
        deadline: float,
        save: Callable[[Record], None] | None,
        report: Report | None,
    ) -> None:
        self.standings, self.engine, self.record = standings, standings.engine, standings.record
        self.deadline, self.save, self.report = deadline, save, report
        self.here = Here(self.engine)
        self.workers: Here | Cluster = self.here
        self.running: list[int] = []  # The openers whose parts are worth saving.
        self.earlier_nodes = self.record.nodes
        self.next_report = self.next_save = 0.0
        self.turn_ends, self.next_bound = inf, 0

    def run(self, objective: str, workers: "Here | Cluster") -> bool:
        """Whether the search finished."""
        usual, self.workers, self.engine.poll = self.engine.poll, workers, self.poll
        try:
            self._search(objective)
        except (KeyboardInterrupt, OutOfTime):
            return False
        finally:
            self.engine.poll = usual
            self._count_nodes()
            self.workers = self.here  # A cluster refers back, and would keep the engine alive.
            self._take_stock()
            if self.save:
                self.save(self.record)
        return True

    def poll(self) -> None:
        now, standings = time.monotonic(), self.standings
        if now >= self.deadline:
            raise OutOfTime
        if now >= self.turn_ends:
            raise _TurnOver
        if self.report and now >= self.next_report:
            self._take_stock()
            self.report(standings.total if self.record.best else None, standings.lower_bound())
            self.next_report = now + _REPORT_SECONDS
        if self.save and now >= self.next_save:
            self._take_stock()
            self.save(self.record)
            # A large record is saved less often, so that saving stays a small share of the time.
            self.next_save = now + max(_SAVE_SECONDS, 30 * (time.monotonic() - now))

    def _search(self, objective: str) -> None:
        standings = self.standings
        limit = limit_of(standings.board)
        if not self._find_any(limit):
            raise out_of_reach(standings.board, standings.first)
        if objective == "worst":
            while self._find_any(min(standings.worst, NO_LIMIT) - 1):
                pass
            limit = min(standings.worst, limit)
        self._turn_to(limit)
        # Quick bounds rule out most openers, and raise the proved bound early.
        unseen = [guess for guess in standings.openers if guess not in self.record.lowers]
        self._take_all(self.workers.run(self._batches(unseen, deep=False)))
        self._by_turns(lambda: self._take_all(self._outcomes()), limit)

    def _by_turns(self, job: Callable[[], None], limit: int) -> None:
        """A job that is cut short starts again, and the engine remembers how far it got."""
        shares = self.workers is self.here and self.standings.meets(limit)
        seconds = _FIRST_TURN_SECONDS if shares else inf
        while not self._finishes(job, seconds):
            self._finishes(lambda: self._take_all(self._rising(limit)), seconds * _BOUND_SHARE)
            seconds *= 2

    def _finishes(self, job: Callable[[], None], seconds: float) -> bool:
        self.turn_ends = time.monotonic() + seconds
        try:
            job()
        except _TurnOver:
            self._take_stock()
            return False
        finally:
            self.turn_ends = inf
        return True

    def _rising(self, limit: int) -> Iterator[Outcome]:
        """Shows of every opener that it costs a little more, again and again.

        The search proper finishes one opener before the next, so that until it is nearly done its
        lower bound is that of an opener that it has not begun.
        """
        standings, self.running = self.standings, []
        while (lower := standings.lower_bound()) < standings.total:
            if self.next_bound <= lower:
                self.next_bound = lower + (standings.total - lower) // 4 + 1
            for guess in standings.openers:
                if standings.lower(guess) < (cutoff := min(self.next_bound, standings.total)):
                    yield Openers([guess], limit, cutoff, deep=True).run(self.engine)

    def _find_any(self, limit: int) -> bool:
        """Makes the best tree one within the limit, or proves that there is none."""
        standings = self.standings
        if limit > self.record.too_few and not standings.meets(limit):
            self._turn_to(limit)
            outcomes = self._outcomes()
            while not standings.meets(limit) and (outcome := next(outcomes, None)):
                self._take_in(outcome)
            if not standings.meets(limit):
                self.record.too_few = limit
        return standings.meets(limit)

    def _turn_to(self, limit: int) -> None:
        """Starts on a guess limit, with narrow searches for a tree to beat."""
        standings, record, engine = self.standings, self.record, self.engine
        if record.limit == limit:
            return
        self.running, self.next_bound = [], 0
        record.limit, record.final, record.lowers, record.parts = 0, False, {}, {}
        openers = list(standings.openers)
        # Meeting the limit comes first, and the most promising openers may all be unable to.
        for start in range(0, min(len(openers), _MOST_OPENERS), _FIRST_OPENERS):
            self._sketch(openers[start : start + _FIRST_OPENERS], limit, _FIRST_WIDTH)
            if standings.meets(limit) or engine.work < _LONG_SEARCH:
                break
        else:
            start = 0
        if not standings.meets(limit) or engine.work >= _LONG_SEARCH:
            later = openers[start : start + _LATER_OPENERS]
            self._by_turns(partial(self._sketch, later, limit, _LATER_WIDTH), limit)
        if record.best and standings.meets(limit) and engine.work >= _VERY_LONG_SEARCH:
            self._by_turns(
                partial(self._sketch, record.best.guesses[:1], limit, _LAST_WIDTH), limit
            )
        record.limit = limit

    def _sketch(self, openers: list[int], limit: int, width: int) -> None:
        """Tries only `width` guesses at each later turn."""
        standings = self.standings
        cutoff = standings.total if standings.meets(limit) else IMPOSSIBLE
        findings = self.engine.play(openers, limit, cutoff, width=width)
        best = min(findings, key=lambda finding: finding.upper)
        if best.upper < cutoff and (plan := self.engine.plan(best.guess, limit, width)):
            standings.offer(plan, limit, final=False)
        self.poll()

    def _outcomes(self) -> Iterator[Outcome]:
        """Searches every open opener to the end, the most promising first."""
        standings = self.standings
        waiting = sorted(filter(standings.is_open, standings.openers), key=standings.lower)
        for guess in filter(self.record.parts.__contains__, waiting):
            standings.take_stock(guess)
        # With too few openers to go round, each is shared out by parts and then finished here.
        few = 0 if isinstance(self.workers, Here) else 4 * self.workers.slots
        for guess in filter(standings.is_open, waiting[:few]):
            self._share_parts(guess)
            yield from self.here.run(self._batches([guess], deep=True))
        yield from self.workers.run(self._batches(waiting[few:], deep=True))

    def _share_parts(self, guess: int) -> None:
        standings, limit = self.standings, self.record.limit
        self.running = [guess]
        self.engine.play([guess], limit, standings.cutoff(), deep=False)
        while jobs := [
            OnePart(guess, limit, part, cutoff)
            for (part, lower, _), cutoff in standings.take_stock(guess).items()
            if cutoff > lower
        ]:
            for outcome in self.workers.run(sorted(jobs, key=lambda job: -job.cutoff)):
                assert outcome.part
                self.record.parts[guess].append(outcome.part)

    def _batches(self, guesses: list[int], *, deep: bool) -> Iterable[Openers]:
        """Those still open, in jobs that grow or shrink to take about `_JOB_SECONDS`."""
        standings = self.standings
        size, start = 1, 0
        while start < len(guesses):
            batch = list(filter(standings.is_open, guesses[start : start + size]))
            batch.sort(key=standings.places.__getitem__)
            start, began = start + size, time.monotonic()
            if batch:
                self.running = batch[:4] if deep else []
                yield Openers(batch, self.record.limit, standings.cutoff(), deep)
            slots = self.workers.slots
            if (time.monotonic() - began) * slots < _JOB_SECONDS:
                size = max(1, min(2 * size, (len(guesses) - start) // slots))
            else:
                size = max(1, size // 2)

    def _take_all(self, outcomes: Iterable[Outcome]) -> None:
        for outcome in outcomes:
            self._take_in(outcome)

    def _take_in(self, outcome: Outcome) -> None:
        self.standings.take_in(outcome)
        self._count_nodes()
        self.poll()

    def _take_stock(self) -> None:
        for guess in filter(self.standings.is_open, self.running):
            self.standings.take_stock(guess)

    def _count_nodes(self) -> None:
        self.record.nodes = self.earlier_nodes + self.engine.nodes + self.workers.nodes
