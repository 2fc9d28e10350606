"""The public functions. Their results can draw themselves in a notebook."""

from collections.abc import Iterable, Sequence
from typing import Any

from unriddle.analysis.bench import Bench, run_bench
from unriddle.analysis.review import Played, Review, review_with
from unriddle.analysis.strategy import Strategy, strategy_of
from unriddle.model import Game, Position, TypedMoves
from unriddle.model.boards import read_state
from unriddle.search.answers import PlayerFunction, Step
from unriddle.search.boards.solving import BoardsRanking
from unriddle.search.opening import TypedOpening
from unriddle.search.ranking import Ranking
from unriddle.search.solver import USUAL_TOP, Solver
from unriddle.trees.verify import Replay, replay
from unriddle.util.files import FilePath

_Strategy = str | PlayerFunction


class Drawn:
    def _repr_html_(self: Any) -> str:
        from unriddle.notebook.cells import html  # Late: most programs draw nothing.

        return html(self)


class DrawnRanking(Drawn, Ranking): ...


class DrawnBoardsRanking(Drawn, BoardsRanking): ...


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
    position = read_state(game, moves)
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
    position = read_state(game, moves)
    solver = Solver(strategy, first, threads).starting(position)
    drawn = DrawnBoardsRanking if game.boards > 1 else DrawnRanking
    return drawn(**vars(solver.rank(position, top, tries)))


def review(
    game: Game,
    guesses: Played,
    secret: str | Sequence[str] | None = None,
    *,
    strategy: _Strategy = "auto",
) -> Review:
    """Judges each guess or move of a game. The last guess is the secret unless one is given."""
    return DrawnReview(**vars(review_with(Solver(strategy), game, guesses, secret)))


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
    return DrawnStrategy(**vars(strategy_of(Position.read(game, moves), solver)))


def verify(game: Game, path: FilePath, moves: TypedMoves = ()) -> Replay:
    """Replays a stored tree by the plain rules, from these moves or else from its own."""
    return replay(path, Position.read(game, moves), game.max_guesses)
