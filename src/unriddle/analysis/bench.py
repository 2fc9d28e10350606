"""How many guesses a strategy needs, over every secret or a seeded sample."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from unriddle.model import Board, Game, Position, Secrets, Tree, Weights
from unriddle.playing.hosts import dealt
from unriddle.search.coverage import coverage
from unriddle.search.stem import every_secret
from unriddle.strategies.solver import Solver
from unriddle.trees.growing import grow
from unriddle.util.draws import seed_of, shuffled
from unriddle.util.errors import check_number
from unriddle.util.limits import MAX_LISTED
from unriddle.util.work import Progress, workers

# Several boards have too many games to play them all.
_BOARDS_GAMES = 200


@dataclass(frozen=True)
class Bench:
    game: Game
    strategy: str
    # How many games took each number of guesses.
    distribution: dict[int, int]
    weighted_mean: float | None = None
    sampled: bool = False
    proof: str = "none"
    # Moves made before these games began. They count towards the limit alone.
    played: int = 0
    # The fixed guesses that they began with, where there are several.
    opening: tuple[str, ...] = ()
    # What the exact search minimised first.
    objective: str = "total"

    @classmethod
    def of(
        cls, game: Game, name: str, turns: ArrayLike, weights: Weights | None = None, **more: Any
    ) -> "Bench":
        taken = np.asarray(turns, np.int64)
        distribution = {n: games for n, games in enumerate(np.bincount(taken).tolist()) if games}
        mean = None if weights is None else float(taken @ weights / weights.sum(dtype=np.int64))
        return cls(game, name, distribution, mean, **more)

    @classmethod
    def of_tree(cls, tree: Tree, solver: Solver) -> "Bench":
        start = tree.board
        facts = {"proof": tree.proof, "played": len(start.moves), "opening": _fixed(solver, start)}
        facts["objective"] = solver.objective
        return cls.of(start.game, solver.name, tree.turns, tree.secrets.weights, **facts)

    @property
    def games(self) -> int:
        return sum(self.distribution.values())

    @property
    def total(self) -> int:
        return sum(turns * games for turns, games in self.distribution.items())

    @property
    def mean(self) -> float:
        return self.total / self.games

    @property
    def worst(self) -> int:
        return max(self.distribution)

    @property
    def over_limit(self) -> int:
        limit = self.game.max_guesses
        return sum(n for k, n in self.distribution.items() if limit and self.played + k > limit)

    @property
    def margin(self) -> float | None:
        """Half the width of a sample mean's 95% confidence interval."""
        if not self.sampled or self.games < 2:
            return None
        mean = self.mean
        squares = sum(games * (turns - mean) ** 2 for turns, games in self.distribution.items())
        return float(1.96 * (squares / (self.games - 1) / self.games) ** 0.5)

    def as_dict(self) -> dict[str, object]:
        extras = {"weighted_mean": self.weighted_mean, "margin": self.margin}
        return {
            "strategy": self.strategy,
            "games": self.games,
            "total": self.total,
            "mean": self.mean,
            **{key: value for key, value in extras.items() if value is not None},
            **({"opening": list(self.opening)} if self.opening else {}),
            "worst": self.worst,
            "over_limit": self.over_limit,
            "proof": self.proof,
            **(coverage(self.game, self.strategy) if self.strategy == "optimal" else {}),
            "distribution": {str(turns): games for turns, games in self.distribution.items()},
        }


def _fixed(solver: Solver, start: Board) -> tuple[str, ...]:
    opening = solver.opening(start)
    return opening if len(opening) > 1 else ()


def draw_secrets(game: Game, sample: int | None, seed: int) -> list[str]:
    """Every secret, or an even sample. From a list it is drawn without replacement."""
    if sample is None:
        return list(every_secret(Board(game)))
    sample, seed = _checked(sample, seed)
    listing = game.secrets.listed()
    if listing is None:
        return [game.alphabet.decode(row) for row in game.secrets.sample(sample, seed)]
    order = shuffled(len(listing), seed)
    return [listing[index] for index in order[:sample]]


def draw_deals(game: Game, sample: int | None, seed: int) -> list[Secrets]:
    """Return the secrets of each of some games on several boards."""
    sample, seed = _checked(_BOARDS_GAMES if sample is None else sample, seed)
    return [dealt(game, seed_of(seed, number)) for number in range(sample)]


def _checked(sample: int, seed: int) -> tuple[int, int]:
    sample = check_number("sample", sample, 1, MAX_LISTED)
    # Salted, so that these draws cannot coincide with a strategy's own.
    return sample, seed_of("secrets", check_number("seed", seed, -(2**63), 2**64))


def run_bench(
    game: Game, solver: Solver, sample: int | None, seed: int, progress: Progress | None = None
) -> Bench:
    start = Position.start(game)
    if game.boards > 1:
        turns = _play_each(start, solver, draw_deals(game, sample, seed), progress)
        return Bench.of(
            game, solver.name, turns, sampled=True, opening=_fixed(solver, start.longest)
        )
    secrets = None if sample is None else draw_secrets(game, sample, seed)
    return bench_and_turns(start.board, solver, secrets, progress)[0]


def bench_and_turns(
    start: Board, solver: Solver, secrets: Sequence[str] | None, progress: Progress | None
) -> tuple[Bench, list[int]]:
    """Also the guesses that each secret takes. None stands for every secret, in order."""
    if secrets is None:
        tree = grow(start, solver, progress)
        return Bench.of_tree(tree, solver), tree.turns.tolist()
    game = start.game
    turns = _play_each(Position.of(start), solver, [(each,) for each in secrets], progress)
    listing, weights = game.secrets.listed(), None
    if listing is not None and listing.weights is not None:
        weights = listing.weights[listing.find(game.alphabet.encode_all(secrets, game.length))]
    sampled = len(secrets) < game.secrets.count().size
    facts = {"sampled": sampled, "opening": _fixed(solver, start)}
    return Bench.of(game, solver.name, turns, weights, **facts), turns


def _play_each(
    start: Position, solver: Solver, deals: Sequence[Secrets], progress: Progress | None
) -> list[int]:
    # All the games share the opening, so it is worked out before the threads part.
    solver = solver.prepared(start)
    solver.step(start)
    alone = replace(solver, threads=1)
    turns: list[int] = []
    wanted = True

    def play(secrets: Secrets) -> int:
        return sum(1 for _ in takewhile(lambda _: wanted, alone.turns(start, secrets)))

    with workers(solver.workers) as each:
        try:
            for taken in each(play, deals):
                turns.append(taken)
                if progress:
                    progress(len(turns), len(deals))
        finally:
            wanted = False  # After Ctrl-C, the games under way are not played out.
    return turns
