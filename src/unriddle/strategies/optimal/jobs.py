"""The units of work of an exact search. Each can run in this process or on a cluster's worker.

The search looks for the decision tree with the least *total*, which is its guesses summed over all
the secrets. It is branch and bound: a job is given a *cutoff*, and may stop as soon as it has
proved that the total is at least that. An *opener* is a first guess, known by its index. Its
*parts* are the sets of secrets that give it the same clue.

The `Engine` is the native code that does the searching, and a `Plan` is a tree in its form.
`IMPOSSIBLE` is a total larger than any real one, for when no tree meets the guess limit.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from unriddle.kernels.exact import IMPOSSIBLE, Engine, GuessBounds, PartBounds, Plan


class Outcome(NamedTuple):
    """What a job found out."""

    # A lower and an upper bound on the total of each opener that it searched.
    findings: list[GuessBounds]
    # The optimal tree of the cheapest opener, if that is below the cutoff. Ties go to the first.
    plan: Plan | None = None
    # From a `PartJob`: the part's first secret, and a lower and an upper bound on its total.
    part: PartBounds | None = None


class OpenersJob(NamedTuple):
    """A job that searches some openers."""

    # In the order that breaks ties.
    guesses: list[int]
    # Every secret must be found within this many guesses.
    limit: int
    cutoff: int
    # Whether to search in full. Otherwise the openers get only quick lower bounds.
    deep: bool

    def run(self, engine: Engine) -> Outcome:
        """Return the bounds of each opener, and the best one's tree if it beats the cutoff."""
        # Each total that is found lowers the cutoff to `margin` above it. A margin of one settles
        # ties too, so the winner does not depend on which thread finished first.
        findings = engine.play(self.guesses, self.limit, self.cutoff, margin=1, deep=self.deep)
        cutoff = min(self.cutoff, IMPOSSIBLE)
        solved = [finding for finding in findings if finding.lower == finding.upper < cutoff]
        best = min(solved, key=lambda finding: finding.upper, default=None)
        return Outcome(findings, engine.plan(best.guess, self.limit) if best else None)


class PartJob(NamedTuple):
    """A job that searches one part of one opener, so that several workers can share the opener."""

    guess: int
    # Every secret must be found within this many guesses, the opener included.
    limit: int
    # The index of the part's first secret.
    part: int
    cutoff: int

    def run(self, engine: Engine) -> Outcome:
        """Return a lower and an upper bound on the part's total."""
        lower, upper = engine.solve_part(
            self.guess, self.limit, self.part, self.cutoff, engine.poll
        )
        return Outcome([], part=(self.part, lower, upper))


Job = OpenersJob | PartJob


@dataclass
class LocalRunner:
    """Runs jobs in this process, one after another, each on all of the engine's threads."""

    engine: Engine
    # As in a `Cluster`: how many jobs can run at once, and how many guesses were played out on
    # engines other than the caller's own.
    slots = 1
    nodes = 0

    def run(self, jobs: Iterable[Job]) -> Iterator[Outcome]:
        """Yield each job's outcome.

        A job is taken only when it can start, so that it is made with the latest cutoff.
        """
        return (job.run(self.engine) for job in jobs)
