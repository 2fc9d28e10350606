"""The public functions. Their results can draw themselves in a notebook."""

from collections.abc import Iterable, Sequence
from typing import Any

from unriddle.analysis.bench import Bench, run_bench
from unriddle.analysis.review import Review
from unriddle.analysis.strategy import Strategy, strategy_of
from unriddle.jobs import review as review_job
from unriddle.jobs.review import Played
from unriddle.jobs.solve import resuming
from unriddle.model import Game, Position, TypedMoves
from unriddle.search.opening import TypedOpening
from unriddle.stored.trees import replay_in_its_edition
from unriddle.strategies.answers import PlayerFunction, Step
from unriddle.strategies.ranking import USUAL_TOP, Ranking, ranking
from unriddle.strategies.solver import Solver
from unriddle.trees.verify import Replay
from unriddle.util.files import FilePath

_Strategy = str | PlayerFunction


class Drawn:
    def _repr_html_(self: Any) -> str:
        from unriddle.notebook.cells import html  # Late: most programs draw nothing.

        return html(self)


class DrawnRanking(Drawn, Ranking): ...


class DrawnReview(Drawn, Review): ...


class DrawnBench(Drawn, Bench): ...


class DrawnStrategy(Drawn, Strategy): ...


def solve(
    game: Game,
    moves: TypedMoves = (),
    strategy: _Strategy = "auto",
    *,
    first: TypedOpening | None = None,
    threads: int | None = None,
) -> Step:
    """The next step after these (guess, clue) moves. The same moves give the same answer."""
    position = Position.read(game, moves)
    return Solver(strategy, first, threads).starting(position).step(position)


def rank(
    game: Game,
    moves: TypedMoves = (),
    strategy: _Strategy = "auto",
    *,
    top: int = USUAL_TOP,
    tries: Iterable[str] = (),
    first: TypedOpening | None = None,
    threads: int | None = None,
) -> Ranking:
    """The best guesses after these moves, and any `tries`, with their figures."""
    position = Position.read(game, moves)
    solver = Solver(strategy, first, threads).starting(position)
    return DrawnRanking(**vars(ranking(solver, position, top, tries)))


def review(
    game: Game,
    guesses: Played,
    secret: str | Sequence[str] | None = None,
    *,
    strategy: _Strategy = "auto",
) -> Review:
    """Judges each guess or move of a game. The last guess is the secret unless one is given."""
    return DrawnReview(**vars(review_job.review(Solver(strategy), game, guesses, secret)))


def bench(
    game: Game,
    strategy: _Strategy = "auto",
    *,
    sample: int | None = None,
    seed: int = 0,
    first: TypedOpening | None = None,
    threads: int | None = None,
) -> Bench:
    """Plays every secret, or a seeded sample of them, and counts the guesses."""
    return DrawnBench(**vars(run_bench(game, Solver(strategy, first, threads), sample, seed)))


def tree(
    game: Game,
    moves: TypedMoves = (),
    strategy: _Strategy = "auto",
    *,
    first: TypedOpening | None = None,
    threads: int | None = None,
    objective: str | None = None,
    time_limit: float | None = None,
    memory: int | None = None,
    checkpoint: FilePath | None = None,
    scheduler: str | None = None,
) -> Strategy:
    """What a strategy plays for every secret that fits these moves.

    The last five keywords are for "optimal": `time_limit` is in seconds and `memory` in bytes.
    """
    given = {
        "objective": objective or ("total" if strategy == "optimal" else None),
        "time_limit": time_limit,
        "memory": memory,
        "checkpoint": checkpoint,
        "scheduler": scheduler,
    }
    proving = {name: value for name, value in given.items() if value is not None}
    solver = Solver(strategy, first, threads, proving=proving)
    board = resuming(Position.read(game, moves), solver, notify=lambda _: None).board
    return DrawnStrategy(**vars(strategy_of(board, solver)))


def verify(game: Game, path: FilePath, moves: TypedMoves = ()) -> Replay:
    """Replays a stored tree by the plain rules, from these moves or else from its own."""
    return replay_in_its_edition(path, Position.read(game, moves).board, game.max_guesses)
