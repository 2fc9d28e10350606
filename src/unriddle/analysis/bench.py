"""Benchmarking a strategy: counting the guesses that it needs to find each secret.

The strategy plays either every secret of the game or a seeded sample. Playing every secret is done
by growing the strategy's decision tree, so that games which begin alike share their work. A sample
is played one game at a time. Either way, play goes on past the game's guess limit until the secret
is found. A game that has no such tree, such as Fibble, is always played one game at a time.

A game with several boards, such as Quordle, has one secret on each. A *deal* is the tuple of
secrets for one game. There are too many deals to play them all, so they are always sampled.

A `Solver` plays a strategy. The one called "optimal" is the *exact search*, which finds the best
tree and proves it. A secret's *weight* is how likely it is, relative to the others.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from unriddle.model import Board, Game, Position, Secrets, Tree, Weights
from unriddle.playing.hosts import draw_distinct_secrets
from unriddle.search.coverage import coverage_keys
from unriddle.search.partial_tree import listed_candidates
from unriddle.strategies.solver import Solver
from unriddle.trees.growing import grow
from unriddle.util.errors import check_number
from unriddle.util.limits import MAX_LISTED
from unriddle.util.seeded_random import random_permutation, stable_hash
from unriddle.util.work import Progress, worker_pool

# How many games to play on several boards, if the caller gives no sample size.
_DEFAULT_DEALS = 200
# The same in a game with lies or a given row, where no two games share their work.
_DEFAULT_SEEDED_GAMES = 500
# 95% of a normal distribution lies within this many standard deviations of its mean.
_Z_95 = 1.96


@dataclass(frozen=True)
class Bench:
    """How many guesses a strategy took over some games, winning guesses included.

    Attributes:
        game: The rules that were played by.
        strategy: The strategy's name.
        distribution: For each number of guesses, how many games took that many.
        weighted_mean: The mean guesses, with each secret counted by how likely it is. It is None
            if the secrets have no weights.
        sampled: Whether only a sample of the secrets was played, or the clues were drawn by chance.
        proof: What the exact search proved: "optimal", "optimal-for-first" (the best play after a
            fixed opening) or "none".
        played: The number of moves made before these games began. They count towards the guess
            limit, but towards no other figure.
        opening: The fixed guesses that every game began with, if there were two or more.
        objective: What the exact search minimised first: the "total" or the "worst" case.
    """

    game: Game
    strategy: str
    distribution: dict[int, int]
    weighted_mean: float | None = None
    sampled: bool = False
    proof: str = "none"
    played: int = 0
    opening: tuple[str, ...] = ()
    objective: str = "total"

    @classmethod
    def from_guess_counts(
        cls,
        game: Game,
        name: str,
        guess_counts_per_game: ArrayLike,
        weights: Weights | None = None,
        **fields: Any,
    ) -> "Bench":
        """Summarise the games of the strategy called `name`.

        `guess_counts_per_game` has the number of guesses that each game took, and `weights` has the
        weight of each game's secret. Any other keywords set the fields of the same names.
        """
        guess_counts = np.asarray(guess_counts_per_game, np.int64)
        histogram = np.bincount(guess_counts).tolist()
        distribution = {guesses: games for guesses, games in enumerate(histogram) if games}
        weighted_mean = None
        if weights is not None:
            weighted_mean = float(guess_counts @ weights / weights.sum(dtype=np.int64))
        return cls(game, name, distribution, weighted_mean, **fields)

    @classmethod
    def from_tree(cls, tree: Tree, solver: Solver) -> "Bench":
        """Summarise a decision tree that `solver` grew, which holds one game for each secret."""
        start = tree.board
        return cls.from_guess_counts(
            start.game,
            solver.name,
            tree.turns,
            tree.secrets.weights,
            proof=tree.proof,
            played=len(start.moves),
            opening=_multi_guess_opening(solver, start),
            objective=solver.objective,
        )

    @property
    def games(self) -> int:
        """The number of games played."""
        return sum(self.distribution.values())

    @property
    def total(self) -> int:
        """The number of guesses in all the games together."""
        return sum(guesses * games for guesses, games in self.distribution.items())

    @property
    def mean(self) -> float:
        """The mean number of guesses in a game, ignoring any weights."""
        return self.total / self.games

    @property
    def worst(self) -> int:
        """The number of guesses in the longest game."""
        return max(self.distribution)

    @property
    def over_limit(self) -> int:
        """The number of games that went past the guess limit, and so would have been lost."""
        limit = self.game.max_guesses
        if not limit:
            return 0
        return sum(
            games for guesses, games in self.distribution.items() if self.played + guesses > limit
        )

    @property
    def margin(self) -> float | None:
        """Half the width of the mean's 95% confidence interval, by the normal approximation.

        It is None unless the games are a sample of two or more.
        """
        if not self.sampled or self.games < 2:
            return None
        mean = self.mean
        squared_deviations = sum(
            games * (guesses - mean) ** 2 for guesses, games in self.distribution.items()
        )
        variance = squared_deviations / (self.games - 1)
        return float(_Z_95 * (variance / self.games) ** 0.5)

    def as_dict(self) -> dict[str, object]:
        """Return the JSON of the `bench` command. Keys that do not apply are left out."""
        data: dict[str, object] = {
            "strategy": self.strategy,
            "games": self.games,
            "total": self.total,
            "mean": self.mean,
        }
        if self.weighted_mean is not None:
            data["weighted_mean"] = self.weighted_mean
        if self.margin is not None:
            data["margin"] = self.margin
        if self.opening:
            data["opening"] = list(self.opening)
        data |= {"worst": self.worst, "over_limit": self.over_limit, "proof": self.proof}
        if self.strategy == "optimal":
            # A proof holds only among the guesses that were searched, so say which those were.
            data |= coverage_keys(self.game, self.strategy)
        data["distribution"] = {str(guesses): games for guesses, games in self.distribution.items()}
        return data


def run_bench(
    game: Game, solver: Solver, sample: int | None, seed: int, progress: Progress | None = None
) -> Bench:
    """Let the solver play `sample` games, drawn by `seed`, and return its figures.

    If `sample` is None, play every secret. On several boards, or where a game has random draws of
    its own, play a default number of games instead.
    """
    start = Position.start(game)
    if game.boards > 1:
        guess_counts = _play_games(start, solver, draw_deals(game, sample, seed), progress)
        opening = _multi_guess_opening(solver, start.longest_board)
        return Bench.from_guess_counts(
            game, solver.name, guess_counts, sampled=True, opening=opening
        )
    if sample is None and game.needs_seed:
        sample = _DEFAULT_SEEDED_GAMES
    secrets = None if sample is None else draw_secrets(game, sample, seed)
    bench, _ = bench_secrets(start.board, solver, secrets, progress, seed)
    return bench


def bench_secrets(
    start: Board,
    solver: Solver,
    secrets: Sequence[str] | None,
    progress: Progress | None,
    seed: int = 0,
) -> tuple[Bench, list[int]]:
    """Play these secrets on one board, and return the figures and the guesses that each one took.

    If `secrets` is None, play every secret, in the order in which the game lists them. `seed` draws
    any rows that the game gives, and any clues that are a matter of chance.
    """
    game = start.game
    if secrets is None and not game.why_no_tree():
        tree = grow(start, solver, progress)
        return Bench.from_tree(tree, solver), tree.turns.tolist()

    if secrets is None:
        secrets = list(listed_candidates(start))
        if game.adversary:
            secrets = secrets[:1]  # It ignores the secret, so every game would be the same.
    deals = [(secret,) for secret in secrets]
    guess_counts = _play_games(Position.of(start), solver, deals, progress, seed)
    is_sample = len(secrets) < game.secrets.count().size
    bench = Bench.from_guess_counts(
        game,
        solver.name,
        guess_counts,
        None if game.adversary else _weights_of(game, secrets),
        sampled=game.rule.by_chance or (is_sample and not game.adversary),
        opening=_multi_guess_opening(solver, start),
    )
    return bench, guess_counts


def draw_secrets(game: Game, sample: int | None, seed: int) -> list[str]:
    """Return `sample` secrets drawn uniformly, or every secret if `sample` is None.

    Where the secrets can be listed, they are drawn without replacement, so there may be fewer.
    """
    if sample is None:
        return list(listed_candidates(Board(game)))
    sample, seed = _checked_size_and_salted_seed(sample, seed)
    listing = game.secrets.to_listing()
    if listing is None:
        return [game.alphabet.decode(code) for code in game.secrets.sample(sample, seed)]
    order = random_permutation(len(listing), seed)
    return [listing[index] for index in order[:sample]]


def draw_deals(game: Game, sample: int | None, seed: int) -> list[Secrets]:
    """Return `sample` deals, or a default number. Each has one secret for each board."""
    if sample is None:
        sample = _DEFAULT_DEALS
    sample, seed = _checked_size_and_salted_seed(sample, seed)
    return [draw_distinct_secrets(game, stable_hash(seed, number)) for number in range(sample)]


def seed_of_game(seed: int, secrets: Secrets) -> int:
    """Return what draws one game's given rows and lies. It is the same for every strategy."""
    return stable_hash("game", seed, secrets)


def _checked_size_and_salted_seed(sample: int, seed: int) -> tuple[int, int]:
    """Check a user's sample size and seed, and return the size and the seed to draw with."""
    sample = check_number("sample", sample, 1, MAX_LISTED)
    seed = check_number("seed", seed, -(2**63), 2**64)
    # The salt keeps these draws from coinciding with a strategy's own random choices.
    return sample, stable_hash("secrets", seed)


def _weights_of(game: Game, secrets: Sequence[str]) -> Weights | None:
    """Return the weight of each of these secrets, or None if the game has no weights."""
    listing = game.secrets.to_listing()
    if listing is None or listing.weights is None:
        return None
    codes = game.alphabet.encode_all(secrets, game.length)
    return listing.weights[listing.find(codes)]


def _multi_guess_opening(solver: Solver, start: Board) -> tuple[str, ...]:
    """Return the solver's fixed opening if it has two or more guesses, and otherwise nothing."""
    opening = solver.remaining_opening(start)
    return opening if len(opening) > 1 else ()


def _play_games(
    start: Position,
    solver: Solver,
    deals: Sequence[Secrets],
    progress: Progress | None,
    seed: int = 0,
) -> list[int]:
    """Play one game for each deal, in parallel, and return the number of guesses in each.

    Rows that the game gives count as guesses.
    """
    solver = solver.prepared_for(start)
    if not start.game.given_rows:
        # Every game has the same first guess. Working it out here caches it for all the threads.
        solver.step(start)
    single_threaded = replace(solver, threads=1)
    cancelled = False

    def play(secrets: Secrets) -> int:
        guesses = 0
        for _ in single_threaded.turns(start, secrets, seed_of_game(seed, secrets)):
            if cancelled:
                break
            guesses += 1
        return guesses

    guess_counts: list[int] = []
    with worker_pool(solver.workers) as parallel_map:
        try:
            for guesses in parallel_map(play, deals):
                guess_counts.append(guesses)
                if progress:
                    progress(len(guess_counts), len(deals))
        finally:
            cancelled = True  # After Ctrl-C, the games under way are not played out.
    return guess_counts
