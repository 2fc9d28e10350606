"""The pieces of work that a proof is made of. Each can run here or on a worker of a cluster."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from unriddle.kernels.exact import IMPOSSIBLE, Engine, Finding, PartBounds, Plan


class Outcome(NamedTuple):
    findings: list[Finding]
    # Optimal for its opener: the first of the cheapest, if any costs less than the cutoff.
    plan: Plan | None = None
    part: PartBounds | None = None


class Openers(NamedTuple):
    """Search some openers, given in the order that breaks ties."""

    guesses: list[int]
    limit: int
    cutoff: int
    deep: bool

    def run(self, engine: Engine) -> Outcome:
        # A margin of one settles ties too, so the winner does not depend on which finished first.
        findings = engine.play(self.guesses, self.limit, self.cutoff, margin=1, deep=self.deep)
        exact = [
            each for each in findings if each.lower == each.upper < min(self.cutoff, IMPOSSIBLE)
        ]
        best = min(exact, key=lambda each: each.upper, default=None)
        return Outcome(findings, engine.plan(best.guess, self.limit) if best else None)


class OnePart(NamedTuple):
    """Search one part of one opener."""

    guess: int
    limit: int
    part: int
    cutoff: int

    def run(self, engine: Engine) -> Outcome:
        return Outcome([], part=(self.part, *engine.solve_part(*self, engine.poll)))


Job = Openers | OnePart


@dataclass
class Here:
    """Runs jobs one after another, each on all of the engine's threads."""

    engine: Engine
    # How many jobs can run at once, and the guesses played out on other engines than the caller's.
    slots, nodes = 1, 0

    def run(self, jobs: Iterable[Job]) -> Iterator[Outcome]:
        """Takes each job only when it can start, so that it is made with the latest cutoff."""
        return (job.run(self.engine) for job in jobs)
