"""Drawing the secrets for an environment's games, repeatably from a seed.

Secrets come from one *split*: "all" of them, a fixed fifth for "test", or the rest for "train". So
an agent can be tested on secrets that it has never been trained on.

A game may have several boards, each with a different secret. In arrays, a secret is a *code*: a row
of small integers, one for each symbol.

A secret's *weight* is how likely it is, relative to the others. A `Listing` holds secrets in
memory, with any weights.
"""

import os
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Codes, Game, Listing, Secrets
from unriddle.util.errors import BadOption, check_choice, check_number
from unriddle.util.seeded_random import mix_bits, random_integers, stable_hash

SPLITS = ("all", "train", "test")
# One secret in this many belongs to the split "test".
_TEST_ONE_IN = 5
_MAX_SEED = 1 << 128
# A game's own seed is below this, so that it survives any reader of JSON.
_GAME_SEEDS = 1 << 53
# In a game too large to list, how many batches to sample before giving up on filling a split.
_MAX_SAMPLING_ROUNDS = 200


class Dealer:
    """Draws secrets from one split of a game: by weight on one board, and evenly on several.

    Its only changing state is a seed and a count of draws, so a shallow copy forks it. Until it is
    seeded, it draws unpredictably.
    """

    def __init__(self, game: Game, split: str) -> None:
        check_choice("split", split, SPLITS)
        self._game = game
        self._split = split
        self._listing, self._cumulative_weights = _secrets_of_split(game, split)
        self._seed = int.from_bytes(os.urandom(8))
        self._draws = 0

    def seed(self, seed: int | None) -> None:
        """Start the sequence of draws again from this seed. With None, let the sequence go on."""
        if seed is not None:
            self._seed = check_number("seed", seed, 0, _MAX_SEED)
            self._draws = 0

    def deal(self, games: int) -> Codes:
        """Return the secrets of some games, as an array of shape (games, boards, code length)."""
        if self._listing is None:
            # Only a game with one board can be too large to list.
            return self._sample_unlisted(games)[:, np.newaxis]
        if self._cumulative_weights is None:
            indices = self._draw_distinct_indices(games, len(self._listing))
            return self._listing.codes.take(indices, axis=0)
        # Each secret owns a stretch of the total weight. Draw points, and find their owners.
        points = self._draw_integers(games, self._cumulative_weights[-1])
        indices = self._cumulative_weights.searchsorted(points, side="right")
        return self._listing.codes.take(indices[:, np.newaxis], axis=0)

    def deal_one(self) -> Secrets:
        """Return the secrets of one game as text, one for each board."""
        if self._listing is None or self._game.boards > 1:
            return tuple(self._game.alphabet.decode(code) for code in self.deal(1)[0])
        # The usual case avoids `deal`, whose arrays would take longer than playing the game.
        if self._cumulative_weights is None:
            index = self._next_seed() % len(self._listing)
        else:
            point = self._next_seed() % int(self._cumulative_weights[-1])
            index = int(self._cumulative_weights.searchsorted(point, side="right"))
        return (self._listing[index],)

    def deal_seeds(self, games: int) -> NDArray[np.uint64]:
        """Return for each game the seed that draws its given rows, and any clues by chance.

        An ordinary game gets 0, and uses up no draw.
        """
        if not self._game.needs_seed:
            return np.zeros(games, np.uint64)
        return self._draw_integers(games, _GAME_SEEDS).astype(np.uint64)

    def _next_seed(self) -> int:
        """Return the next pseudo-random integer, a hash of the seed and the count of draws."""
        self._draws += 1
        return stable_hash(self._seed, self._draws)

    def _draw_integers(self, count: int, below: int) -> NDArray[np.int64]:
        """Return `count` independent random integers in `range(below)`."""
        return random_integers(count, below, self._next_seed())

    def _draw_distinct_indices(self, games: int, below: int) -> NDArray[np.int64]:
        """Return random integers in `range(below)`, of shape (games, boards), distinct in a row."""
        boards = self._game.boards
        chosen = np.empty((games, boards), np.int64)
        chosen[:, 0] = self._draw_integers(games, below)
        for board in range(1, boards):
            # Draw a rank among the indices that are left, and then step over those that are taken,
            # from the lowest up. With 1 and 3 taken, the ranks 0, 1 and 2 become 0, 2 and 4.
            indices = self._draw_integers(games, below - board)
            for taken in np.sort(chosen[:, :board]).T:
                indices += indices >= taken
            chosen[:, board] = indices
        return chosen

    def _sample_unlisted(self, count: int) -> Codes:
        """Return `count` secrets of the split by rejection sampling, for a game with no list."""
        batches: list[Codes] = []
        for _ in range(_MAX_SAMPLING_ROUNDS):
            codes = self._game.secrets.sample(count, self._next_seed())
            batches.append(codes[_is_in_split(self._game, codes, self._split)])
            if sum(map(len, batches)) >= count:
                return np.concatenate(batches)[:count]
        raise BadOption(f"too few secrets of the split {self._split} could be found")


@lru_cache(maxsize=8)
def _secrets_of_split(game: Game, split: str) -> tuple[Listing | None, NDArray[np.int64] | None]:
    """Return the secrets to deal from, and the running sum of their weights.

    The first is None if the secrets are too many to list. The second is None unless they are to be
    drawn by weight.
    """
    # Prefer the secrets that are fair to set, such as common words, if the split has enough.
    for space in filter(None, (game.host_secrets, game.secrets)):
        listing = space.to_listing()
        if listing is None:
            return None, None
        listing = listing.take(_is_in_split(game, listing.codes, split))
        if len(listing) < game.boards:
            continue
        if game.boards > 1 or listing.weights is None:
            return listing, None
        return listing, listing.weights.cumsum(dtype=np.int64)
    raise BadOption(f"this game has too few secrets for the split {split}; use the split all")


def _is_in_split(game: Game, codes: Codes, split: str) -> NDArray[np.bool_]:
    """Return whether each code belongs to the split.

    A hash of the code alone decides, so that no seed, mode or limit moves a secret across.
    """
    if split == "all":
        return np.ones(len(codes), bool)
    if game.rule.class_numbers(codes) is not None:
        # Secrets that win for each other, such as 1+2=3 and 2+1=3, must stay together. So each is
        # hashed as the first of its class.
        firsts = [min(game.rule.secrets_won_by(game.alphabet.decode(code))) for code in codes]
        codes = game.alphabet.encode_all(firsts, game.length)
    hashes = np.ones(len(codes), np.uint64)
    for column in codes.T:
        hashes = mix_bits(hashes + column)
    is_test = np.asarray(hashes % np.uint64(_TEST_ONE_IN) == 0)
    return is_test if split == "test" else ~is_test
