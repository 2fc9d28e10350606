"""How welcome each guess is as a suggestion: some words are obscure, and some are coarse."""

from enum import IntEnum
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Codes, CodeSpace, Game, Listing, Position, Weights


class Welcome(IntEnum):
    """From the least welcome to the most. In a game without words, every guess is EVERYDAY."""

    COARSE = 0
    RARE = 1
    EVERYDAY = 2


def has_preferences(game: Game) -> bool:
    """Return whether any guess of the game is less welcome than another."""
    return game.favoured is not None or game.coarse is not None


def welcome(position: Position, guesses: Codes) -> NDArray[np.uint8]:
    """Return the `Welcome` of each guess. A board's likeliest secret counts as an everyday word."""
    game = position.game
    if not has_preferences(game):
        return np.full(len(guesses), Welcome.EVERYDAY, np.uint8)
    listed = _every_guess(game)
    levels = _levels(game).copy()
    for candidates in position.listings.values():
        places = listed.find(_likeliest(position, candidates).codes)
        # At the start every word could win, which is no reason to suggest an obscure one.
        if position.moves or not (levels[places] == Welcome.EVERYDAY).any():
            levels[places] = Welcome.EVERYDAY
    if guesses is listed.codes:
        return levels
    places = listed.find(guesses)
    return np.where(places < 0, Welcome.RARE, levels[places]).astype(np.uint8)


def welcome_of(position: Position, guesses: list[str]) -> dict[str, int]:
    """Return the same for guesses that are written out."""
    game = position.game
    if not has_preferences(game):
        return dict.fromkeys(guesses, Welcome.EVERYDAY)
    levels = welcome(position, game.alphabet.encode_all(guesses, game.length))
    return dict(zip(guesses, levels.tolist(), strict=True))


def commonness(game: Game, guesses: Codes) -> Weights:
    """Return a number from 1 up for each guess. Of equal guesses, people prefer the commoner."""
    secrets = game.secrets.listed() if game.family.listed_only else None
    if secrets is None or secrets.weights is None:
        return np.ones(len(guesses), np.uint32)
    weights = np.append(secrets.weights, np.uint32(0))
    if guesses is secrets.codes:
        return weights[:-1] + 1
    return weights[secrets.find(guesses)] + 1


def _likeliest(position: Position, candidates: Listing) -> Listing:
    """Return the heaviest candidates or, at the last guess, all: only they can still win."""
    weights = candidates.weights
    if weights is None or not len(weights) or position.guesses_left == 1:
        return candidates
    return candidates.take(weights == weights.max())


def _every_guess(game: Game) -> Listing:
    return _listing(game.guesses)


@lru_cache(maxsize=4)
def _levels(game: Game) -> NDArray[np.uint8]:
    """Return the `Welcome` of each of the game's guesses, as a probe."""
    guesses = _every_guess(game)
    levels = np.full(len(guesses), Welcome.RARE if game.favoured else Welcome.EVERYDAY, np.uint8)
    for space, level in (game.favoured, Welcome.EVERYDAY), (game.coarse, Welcome.COARSE):
        if space is not None:
            places = guesses.find(_listing(space).codes)
            levels[places[places >= 0]] = level
    return levels


def _listing(words: CodeSpace) -> Listing:
    listing = words.listed()
    assert listing is not None
    return listing
