"""Sorts the guesses of a word game into three tiers, by how fit they are to suggest to a person.

A word list allows obscure words, and some that may offend. The solver prefers everyday words, names
a rare one when it is much stronger, and avoids coarse ones. The tiers affect only what is
suggested, and never a guess's figures.

The game supplies two lists: `Game.preferred_probes` has its everyday words, and
`Game.excluded_probes` the words to avoid. Every other guess is rare.

A *probe* is a guess that is played for its clue and cannot win. The *candidates* are the secrets
that fit the clues, and the *heaviest* have the greatest weight, which is to say are likeliest.
"""

from enum import IntEnum
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Codes, CodeSpace, Game, Listing, Position, Weights


class WordTier(IntEnum):
    """A guess's tier. Higher is fitter to suggest. Without words, every guess is EVERYDAY."""

    COARSE = 0
    RARE = 1
    EVERYDAY = 2


def has_tiers(game: Game) -> bool:
    """Return whether the game prefers some of its guesses to others."""
    return game.preferred_probes is not None or game.excluded_probes is not None


def tiers_of_codes(position: Position, guesses: Codes) -> NDArray[np.uint8]:
    """Return the tier of each guess, given as a row of symbol numbers.

    The likeliest secret of an open board counts as an everyday word, whatever it is, since the
    player may need it to win. A guess that is not in the game's list is rare.
    """
    game = position.game
    if not has_tiers(game):
        return np.full(len(guesses), WordTier.EVERYDAY, np.uint8)
    all_guesses = _as_listing(game.guesses)
    tiers = _usual_tiers(game).copy()
    for candidates in position.listings.values():
        indices = all_guesses.find(_always_suggestible(position, candidates).codes)
        # Every candidate is among the guesses, so no index is -1. Before the first move every
        # secret could win, which is no reason to suggest an obscure one. So the likeliest are then
        # promoted only if none of them is an everyday word already.
        if position.moves or not (tiers[indices] == WordTier.EVERYDAY).any():
            tiers[indices] = WordTier.EVERYDAY
    if guesses is all_guesses.codes:
        return tiers
    indices = all_guesses.find(guesses)
    return np.where(indices < 0, WordTier.RARE, tiers[indices]).astype(np.uint8)


def tiers_of_guesses(position: Position, guesses: list[str]) -> dict[str, int]:
    """Return the tier of each guess, given as text."""
    game = position.game
    if not has_tiers(game):
        return dict.fromkeys(guesses, WordTier.EVERYDAY)
    tiers = tiers_of_codes(position, game.alphabet.encode_all(guesses, game.length))
    return dict(zip(guesses, tiers.tolist(), strict=True))


def commonness(game: Game, guesses: Codes) -> Weights:
    """Return how common each guess is: 1 more than its weight as a secret, or 1 if it has none.

    This breaks ties between equally good guesses, since people prefer the commoner word.
    """
    secrets = game.secrets.to_listing() if game.family.guesses_must_be_listed else None
    if secrets is None or secrets.weights is None:
        return np.ones(len(guesses), np.uint32)
    # `find` gives -1 for a guess that is no secret, which picks the 0 at the end.
    weights = np.append(secrets.weights, np.uint32(0))
    if guesses is secrets.codes:
        return weights[:-1] + 1
    return weights[secrets.find(guesses)] + 1


def _always_suggestible(position: Position, candidates: Listing) -> Listing:
    """Return the heaviest candidates or, at the last guess, all, since no probe can help then."""
    weights = candidates.weights
    if weights is None or not len(weights) or position.guesses_left == 1:
        return candidates
    return candidates.take(weights == weights.max())


@lru_cache(maxsize=4)
def _usual_tiers(game: Game) -> NDArray[np.uint8]:
    """Return the tier of each of the game's guesses, for when it is not the likeliest secret."""
    guesses = _as_listing(game.guesses)
    tiers = np.full(
        len(guesses), WordTier.RARE if game.preferred_probes else WordTier.EVERYDAY, np.uint8
    )
    for words, tier in (
        (game.preferred_probes, WordTier.EVERYDAY),
        (game.excluded_probes, WordTier.COARSE),
    ):
        if words is not None:
            indices = guesses.find(_as_listing(words).codes)
            tiers[indices[indices >= 0]] = tier
    return tiers


def _as_listing(words: CodeSpace) -> Listing:
    """Return a set of words as a sorted array. A word list is never too large for that."""
    listing = words.to_listing()
    assert listing is not None
    return listing
