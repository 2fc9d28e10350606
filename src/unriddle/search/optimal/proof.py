"""`prove`: checks what is asked, sets the search up, and says what it showed."""

import hashlib
import time
from dataclasses import replace

from unriddle.kernels.exact import MAX_SECRETS, NO_LIMIT, Engine, Problem
from unriddle.model import Position, Tree
from unriddle.search.optimal.checkpoint import Checkpoint, Record, game_in
from unriddle.search.optimal.prover import Prover, Report
from unriddle.search.optimal.standings import Standings
from unriddle.util.errors import BadOption, Impossible, TooLarge, check_choice, check_number
from unriddle.util.files import FilePath
from unriddle.util.work import thread_count

OBJECTIVES = ("total", "worst")
DEFAULT_MEMORY = 768_000_000
# The table of clues may be this large, or as large as the memo if that is more.
TABLE_BYTES = 1_000_000_000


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
    if first is not None:
        first = position.game.legal_guess(first, position.moves)
    problem = _searchable(position, first, memory)
    file = None
    if checkpoint is not None:
        file = Checkpoint(checkpoint, _description(position, problem, first, objective))
    record = file.load(problem) if file else Record()
    try:
        arrays = problem.arrays()
        engine = Engine(*arrays, memory, threads)
        standings = Standings(position, problem, engine, first, record)
        prover = Prover(standings, deadline, file, report)
        if scheduler is None:
            finished = prover.run(objective, prover.here)
        else:
            from unriddle.search.optimal.cluster import connect

            with connect(scheduler, arrays, memory, threads, prover.poll) as cluster:
                finished = prover.run(objective, cluster)
        # If it was stopped before any tree met the guess limit, the best on offer passes it.
        plan = record.best or engine.plan(next(iter(standings.openers)), NO_LIMIT, width=1)
    except MemoryError:
        raise TooLarge("the search ran out of memory; give it a lower --memory") from None
    assert plan is not None
    tree = standings.tree(plan)
    bound = tree.total if finished else min(tree.total, standings.lower_bound())
    if report:
        report(tree.total, bound)
    proof = "none" if not finished else "optimal-for-first" if first else "optimal"
    return replace(tree, proof=proof, lower_bound=bound, nodes=record.nodes)


def resumed(position: Position, checkpoint: FilePath | None) -> Position:
    """A search goes on in the edition of the list that it began in."""
    if checkpoint is None or not position.game.earlier:
        return position
    return replace(position, game=position.game.edition_with(game_in(checkpoint)))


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
    position: Position, problem: Problem, first: str | None, objective: str
) -> dict[str, object]:
    narrowing = b"candidates" * (position.game.probes == "none")
    return {
        "game": position.game.fingerprint,
        "position": [f"{guess}:{clue}" for guess, clue in position.moves],
        "guess limit": position.guesses_left,
        "first guess": first,
        "objective": objective,
        "guess list": hashlib.sha256(problem.guesses.codes.tobytes() + narrowing).hexdigest(),
        **({"clue function": clues} if (clues := position.game.rule.digest(position)) else {}),
    }
