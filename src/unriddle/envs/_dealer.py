"""Seeded secrets, from the whole game or from one side of a fixed split."""

import os
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Codes, Game, Listing, Secrets
from unriddle.util.draws import draw, scrambled, seed_of
from unriddle.util.errors import BadOption, check_choice, check_number

SPLITS = ("all", "train", "test")
_TEST_SHARE = 5  # One secret in so many.
_MOST_TRIES = 200


class Dealer:
    def __init__(self, game: Game, split: str) -> None:
        check_choice("split", split, SPLITS)
        self._game, self._split = game, split
        self._listing, self._edges = _stock(game, split)
        self._seed, self._draws = int.from_bytes(os.urandom(8)), 0

    def seed(self, seed: int | None) -> None:
        """None goes on from the last seed."""
        if seed is not None:
            self._seed, self._draws = check_number("seed", seed, 0, 1 << 128), 0

    def deal(self, games: int) -> Codes:
        """For each game, a different secret for each board."""
        boards = self._game.boards
        if self._listing is None:
            return self._sampled(games)[:, None]
        if self._edges is not None:
            places = self._edges.searchsorted(self._draw(games, self._edges[-1]), side="right")
            return self._listing.codes.take(places[:, None], axis=0)
        # Each board draws among those left, and then steps over those that are taken.
        taken = np.empty((games, boards), np.int64)
        for board in range(boards):
            places = self._draw(games, len(self._listing) - board)
            for earlier in np.sort(taken[:, :board]).T if board else ():
                places += places >= earlier
            taken[:, board] = places
        return self._listing.codes.take(taken, axis=0)

    def secrets(self) -> Secrets:
        """For one game. Arrays would take longer than playing it."""
        if self._listing is None or self._game.boards > 1:
            return tuple(map(self._game.alphabet.decode, self.deal(1)[0]))
        if self._edges is None:
            return (self._listing[self._next_seed() % len(self._listing)],)
        step = self._next_seed() % int(self._edges[-1])
        return (self._listing[int(self._edges.searchsorted(step, side="right"))],)

    def _next_seed(self) -> int:
        self._draws += 1
        return seed_of(self._seed, self._draws)

    def _draw(self, count: int, below: int) -> NDArray[np.int64]:
        return draw(count, below, self._next_seed())

    def _sampled(self, count: int) -> Codes:
        found: list[Codes] = []
        for _ in range(_MOST_TRIES):
            codes = self._game.secrets.sample(count, self._next_seed())
            found.append(codes[_within(self._game, codes, self._split)])
            if sum(map(len, found)) >= count:
                return np.concatenate(found)[:count]
        raise BadOption(f"too few secrets of the split {self._split} could be found")


@lru_cache(maxsize=8)
def _stock(game: Game, split: str) -> tuple[Listing | None, NDArray[np.int64] | None]:
    """The secrets to deal from, if they can be listed, and the running sum of any weights."""
    for space in filter(None, (game.hosted, game.secrets)):
        if (listing := space.listed()) is None:
            return None, None
        if len(listing := listing.take(_within(game, listing.codes, split))) >= game.boards:
            weights = listing.weights if game.boards == 1 else None
            return listing, None if weights is None else weights.cumsum(dtype=np.int64)
    raise BadOption(f"this game has too few secrets for the split {split}; use the split all")


def _within(game: Game, codes: Codes, split: str) -> NDArray[np.bool_]:
    """By a hash of the code alone, so that no seed, mode or limit moves a secret across."""
    if split == "all":
        return np.ones(len(codes), bool)
    if game.rule.classes(codes) is not None:
        # Secrets that win for each other stay together.
        firsts = [min(game.rule.equals(game.alphabet.decode(code))) for code in codes]
        codes = game.alphabet.encode_all(firsts, game.length)
    hashes = np.ones(len(codes), np.uint64)
    for column in codes.T:
        hashes = scrambled(hashes + column)
    return np.asarray((hashes % np.uint64(_TEST_SHARE) == 0) == (split == "test"))
