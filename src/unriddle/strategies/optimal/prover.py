"""Steers the branch-and-bound search that proves which decision tree takes the fewest guesses.

A tree's *total* is its guesses summed over the secrets, and an *opener* is a first guess, known by
its index. The native `Engine` searches openers, and `Standings` keeps the best tree and a lower
bound for each opener. An opener is *open* while it might still beat that tree. This module decides
what to search next:

1. *Narrow* searches, which try only a few guesses at each turn, find a good tree to beat.
2. For the objective "worst", the guess limit is lowered until no tree can meet it.
3. A quick lower bound rules out most openers.
4. Each opener that is still open is searched in full, in this process or on a cluster.

Meanwhile `poll` reports progress, saves the checkpoint and enforces the time limit.

The objective "total" minimises the total, and "worst" first minimises the longest game. A *limit*
is the most guesses that any secret may take. A *cutoff* is a total at which a search may give up,
and a *node* is one guess that it played out. The `Record` holds the results, and is what a
checkpoint saves:

    best     the best tree so far, or None; its `guesses[0]` is its opener
    final    whether that tree came from a full search of its opener
    too_few  the highest limit that is proved impossible to meet, or 0
    limit    the limit that `lowers` and `parts` hold for, or 0 if none is set yet
    lowers   a lower bound on the total of each opener that has been looked into
    parts    for each unfinished opener, bounds on the total after each of its clues

`standings.total` and `standings.worst` are the best tree's total and longest game. With no tree,
both are `IMPOSSIBLE`, which exceeds any real total. `NO_LIMIT` exceeds any real limit. A `deep`
job searches its openers in full, while any other gives them only quick lower bounds.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import inf
from typing import TYPE_CHECKING

from unriddle.kernels.exact import IMPOSSIBLE, NO_LIMIT, guess_limit_of
from unriddle.model import Board
from unriddle.strategies.optimal.checkpoint import SAVE_INTERVAL_RATIO, Record
from unriddle.strategies.optimal.jobs import LocalRunner, OpenersJob, Outcome, PartJob
from unriddle.strategies.optimal.standings import Standings
from unriddle.util.errors import Impossible
from unriddle.util.option_names import option_name

if TYPE_CHECKING:
    from unriddle.strategies.optimal.cluster import Cluster

# Called with the best total so far, or None before there is a tree, and the proved lower bound.
Report = Callable[[int | None, int], None]

# The three narrow searches: how many openers each takes, and how many guesses at each later turn.
# The last takes only the best opener.
_FIRST_OPENERS, _FIRST_WIDTH = 6, 2
_SECOND_OPENERS, _SECOND_WIDTH = 12, 12
_LAST_WIDTH = 60
# The second and the last pay only once the engine has done this many steps of work. On a smaller
# problem, the full search is quicker than they are.
_LONG_SEARCH, _VERY_LONG_SEARCH = 60_000_000, 400_000_000
# The first goes through at most this many openers in search of a tree that meets the guess limit.
_MAX_NARROW_OPENERS = 300

# The least time between two reports, and between two saves.
_REPORT_SECONDS = 0.5
_SAVE_SECONDS = 1.0
# Openers are batched into jobs that take about this long.
_JOB_SECONDS = 0.5
# For each worker of a cluster, this many of the most promising openers are split up by clue, so
# that all the workers can share them.
_SHARED_OPENERS_PER_WORKER = 4
# A checkpoint keeps the unfinished work of at most this many openers of the present job.
_MAX_TRACKED_OPENERS = 4
# A long search runs in time slices, each twice as long as the last. After each, this share of as
# much time goes to raising the lower bound.
_FIRST_SLICE_SECONDS = 6.0
_BOUND_SHARE = 1 / 4


class OutOfTime(Exception):
    """Ends the search, because its time limit has passed."""


class _SliceOver(Exception):
    """Interrupts a task, because its time slice has ended."""


def limit_too_low(board: Board, opening: str | None) -> Impossible:
    """Return the error for a proof that no strategy meets the game's guess limit."""
    opens = f" that opens with {opening}" if opening else ""
    return Impossible(
        f"no strategy{opens} finds every secret by guess "
        f"{board.game.max_guesses}; raise {option_name('max_guesses')}, or set it to 0 for no limit"
    )


class Prover:
    """Runs one search until it has a proof or `time.monotonic` reaches the deadline."""

    def __init__(
        self,
        standings: Standings,
        deadline: float,
        save: Callable[[Record], None] | None,
        report: Report | None,
    ) -> None:
        self.standings, self.engine, self.record = standings, standings.engine, standings.record
        self.deadline, self.save, self.report = deadline, save, report
        self.local = LocalRunner(self.engine)
        self._runner: LocalRunner | Cluster = self.local
        # The openers that are being searched, whose unfinished work is worth saving.
        self._in_progress: list[int] = []
        # The nodes of the runs before this one, if it resumes a checkpoint.
        self._earlier_nodes = self.record.nodes
        # Times by `time.monotonic`.
        self._next_report = self._next_save = 0.0
        self._slice_ends = inf
        # The lower bound that `_raise_lower_bound` is working to prove.
        self._target_bound = 0

    def run(self, objective: str, runner: "LocalRunner | Cluster") -> bool:
        """Search, and return whether the proof is complete. The results are in `record`."""
        earlier_poll = self.engine.poll
        self.engine.poll = self.poll
        self._runner = runner
        try:
            self._search(objective)
        except (KeyboardInterrupt, OutOfTime):
            return False
        finally:
            self.engine.poll = earlier_poll
            self._count_nodes()
            self._runner = self.local  # A cluster refers back, and would keep the engine alive.
            self._record_progress()
            if self.save:
                self.save(self.record)
        return True

    def poll(self) -> None:
        """Raise if time is up, and otherwise report and save if those are due.

        The engine calls this many times a second while it searches.
        """
        now, standings = time.monotonic(), self.standings
        if now >= self.deadline:
            raise OutOfTime
        if now >= self._slice_ends:
            raise _SliceOver
        if self.report and now >= self._next_report:
            self._record_progress()
            self.report(standings.total if self.record.best else None, standings.lower_bound())
            self._next_report = now + _REPORT_SECONDS
        if self.save and now >= self._next_save:
            self._record_progress()
            self.save(self.record)
            # A large record is saved less often, so that saving stays a small share of the time.
            seconds_taken = time.monotonic() - now
            self._next_save = now + max(_SAVE_SECONDS, SAVE_INTERVAL_RATIO * seconds_taken)

    def _search(self, objective: str) -> None:
        """Take the four steps of a proof, or raise Impossible if the guess limit cannot be met."""
        standings = self.standings
        limit = guess_limit_of(standings.board)
        if not self._find_tree_within(limit):
            raise limit_too_low(standings.board, standings.first)
        if objective == "worst":
            # Ask for a longest game one guess shorter than the best tree's, until none exists.
            while self._find_tree_within(min(standings.worst, NO_LIMIT) - 1):
                pass
            limit = min(standings.worst, limit)
        self._start_limit(limit)
        # Quick bounds rule out most openers, and raise the proved bound early.
        unseen = [guess for guess in standings.openers if guess not in self.record.lowers]
        self._add_outcomes(self._runner.run(self._batches(unseen, deep=False)))
        self._run_in_slices(lambda: self._add_outcomes(self._search_open_openers()), limit)

    def _run_in_slices(self, task: Callable[[], None], limit: int) -> None:
        """Run a task to its end, pausing now and then to raise the lower bound.

        A task that is cut short starts again, and the engine remembers how far it got. There are no
        pauses on a cluster, or before there is a tree.
        """
        pauses = self._runner is self.local and self.standings.has_tree_within(limit)
        seconds = _FIRST_SLICE_SECONDS if pauses else inf
        while not self._run_for(task, seconds):
            self._run_for(partial(self._raise_lower_bound, limit), seconds * _BOUND_SHARE)
            seconds *= 2

    def _run_for(self, task: Callable[[], None], seconds: float) -> bool:
        """Run a task for at most `seconds`, and return whether it finished."""
        self._slice_ends = time.monotonic() + seconds
        try:
            task()
        except _SliceOver:
            self._record_progress()
            return False
        finally:
            self._slice_ends = inf
        return True

    def _raise_lower_bound(self, limit: int) -> None:
        """Prove that every opener costs a little more, a quarter of the gap at a time.

        The main search finishes one opener before the next. So until it is nearly done, its lower
        bound would be that of an opener that it has not begun, and a stopped search would show
        little.
        """
        standings = self.standings
        self._in_progress = []
        while (lower := standings.lower_bound()) < standings.total:
            if self._target_bound <= lower:
                self._target_bound = lower + (standings.total - lower) // 4 + 1
            for guess in standings.openers:
                cutoff = min(self._target_bound, standings.total)
                if standings.bound_of(guess) < cutoff:
                    job = OpenersJob([guess], limit, cutoff, deep=True)
                    self._add_outcome(job.run(self.engine))

    def _find_tree_within(self, limit: int) -> bool:
        """Search until the best tree is within the limit, and return False if none can be."""
        standings = self.standings
        if limit > self.record.too_few and not standings.has_tree_within(limit):
            self._start_limit(limit)
            outcomes = self._search_open_openers()
            while not standings.has_tree_within(limit) and (outcome := next(outcomes, None)):
                self._add_outcome(outcome)
            if not standings.has_tree_within(limit):
                self.record.too_few = limit
        return standings.has_tree_within(limit)

    def _start_limit(self, limit: int) -> None:
        """Switch to a guess limit: drop the bounds of any other, and look for a tree to beat."""
        record = self.record
        if record.limit == limit:
            return
        self._in_progress, self._target_bound = [], 0
        # The limit is recorded last, so that a search that is stopped here repeats this step.
        record.limit, record.final = 0, False
        record.lowers, record.parts = {}, {}
        self._find_good_tree(limit)
        record.limit = limit

    def _find_good_tree(self, limit: int) -> None:
        """Run narrow searches for a tree within the limit. A harder problem gets wider ones."""
        standings, engine = self.standings, self.engine
        openers = list(standings.openers)
        # Meeting the limit comes first, and the most promising openers may all be unable to.
        for start in range(0, min(len(openers), _MAX_NARROW_OPENERS), _FIRST_OPENERS):
            self._search_narrowly(openers[start : start + _FIRST_OPENERS], limit, _FIRST_WIDTH)
            # On a small problem, the wider searches that follow are cheap enough to take over.
            if standings.has_tree_within(limit) or engine.work < _LONG_SEARCH:
                break
        else:
            start = 0  # None met it, so go back to the most promising.
        if not standings.has_tree_within(limit) or engine.work >= _LONG_SEARCH:
            chosen = openers[start : start + _SECOND_OPENERS]
            self._run_in_slices(partial(self._search_narrowly, chosen, limit, _SECOND_WIDTH), limit)
        best = self.record.best
        if best and standings.has_tree_within(limit) and engine.work >= _VERY_LONG_SEARCH:
            chosen = best.guesses[:1]
            self._run_in_slices(partial(self._search_narrowly, chosen, limit, _LAST_WIDTH), limit)

    def _search_narrowly(self, openers: list[int], limit: int, width: int) -> None:
        """Look for a better tree from these openers, trying `width` guesses at each later turn."""
        standings = self.standings
        cutoff = standings.total if standings.has_tree_within(limit) else IMPOSSIBLE
        findings = self.engine.play(openers, limit, cutoff, width=width)
        # A finding's `upper` is the total of the tree found for its opener, or else IMPOSSIBLE.
        best = min(findings, key=lambda finding: finding.upper)
        if best.upper < cutoff and (plan := self.engine.plan(best.guess, limit, width)):
            standings.offer(plan, limit, final=False)
        self.poll()

    def _search_open_openers(self) -> Iterator[Outcome]:
        """Search every open opener to the end, the most promising first, and yield the outcomes.

        The caller must add each outcome before it takes the next, since it may close other openers.
        """
        standings = self.standings
        waiting = sorted(filter(standings.is_open, standings.openers), key=standings.bound_of)
        for guess in waiting:
            if guess in self.record.parts:
                standings.sync_parts(guess)  # The engine learns what a checkpoint had saved.
        # With too few openers to go round, each is shared out by parts and then finished here.
        shared_count = 0
        if self._runner is not self.local:
            shared_count = _SHARED_OPENERS_PER_WORKER * self._runner.slots
        for guess in waiting[:shared_count]:
            if standings.is_open(guess):
                self._share_parts(guess)
                yield from self.local.run(self._batches([guess], deep=True))
        yield from self._runner.run(self._batches(waiting[shared_count:], deep=True))

    def _share_parts(self, guess: int) -> None:
        """Have the workers search an opener's parts, until it is solved or ruled out.

        A *part* is the set of secrets that give the opener one clue.
        """
        standings, limit = self.standings, self.record.limit
        self._in_progress = [guess]
        self.engine.play([guess], limit, standings.cutoff(), deep=False)
        while True:
            # Each part, named by its first secret, gets a cutoff: its lower bound plus a share of
            # the gap up to the opener's cutoff. A part that gets no share needs no job.
            jobs = [
                PartJob(guess, limit, part, cutoff)
                for (part, lower, _), cutoff in standings.sync_parts(guess).items()
                if cutoff > lower
            ]
            if not jobs:
                return
            jobs.sort(key=lambda job: -job.cutoff)  # The largest parts start first.
            for outcome in self._runner.run(jobs):
                assert outcome.part
                self.record.parts[guess].append(outcome.part)

    def _batches(self, guesses: list[int], *, deep: bool) -> Iterator[OpenersJob]:
        """Yield jobs for the openers that are still open, each with the latest cutoff.

        The time between two requests for a job shows how long jobs take. Their size is doubled or
        halved to bring that near `_JOB_SECONDS`.
        """
        standings = self.standings
        size, start = 1, 0
        while start < len(guesses):
            batch = list(filter(standings.is_open, guesses[start : start + size]))
            batch.sort(key=standings.tie_rank.__getitem__)
            start += size
            began = time.monotonic()
            if batch:
                self._in_progress = batch[:_MAX_TRACKED_OPENERS] if deep else []
                yield OpenersJob(batch, self.record.limit, standings.cutoff(), deep)
            slots = self._runner.slots
            # With `slots` jobs running at once, that many are requested in the time of one job.
            if (time.monotonic() - began) * slots < _JOB_SECONDS:
                fair_share = (len(guesses) - start) // slots
                size = max(1, min(2 * size, fair_share))
            else:
                size = max(1, size // 2)

    def _add_outcomes(self, outcomes: Iterable[Outcome]) -> None:
        for outcome in outcomes:
            self._add_outcome(outcome)

    def _add_outcome(self, outcome: Outcome) -> None:
        self.standings.add_outcome(outcome)
        self._count_nodes()
        self.poll()

    def _record_progress(self) -> None:
        """Copy the engine's bounds on unfinished openers into the record."""
        for guess in filter(self.standings.is_open, self._in_progress):
            self.standings.sync_parts(guess)

    def _count_nodes(self) -> None:
        self.record.nodes = self._earlier_nodes + self.engine.nodes + self._runner.nodes
