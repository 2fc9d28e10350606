"""Wrap the C++ loops that compare guesses in a game whose clues are a matter of chance.

A guess splits the secrets into *parts*, one for each clue that it may be shown. A part holds the
secrets that can lead to its clue, each reweighted by its chance of doing so, and so parts overlap.
Guesses and secrets are rows of symbol numbers. The source is in native/chance/.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels import _chance
from unriddle.model import Codes, Rule, Weights

Floats = NDArray[np.float64]
# A table of what follows a miss has this many rows for each bit of entropy.
ROWS_PER_BIT = 8


class SplitFigures(NamedTuple):
    """How some guesses split the secrets. Each array has an item for each guess."""

    # How many secrets are left at worst, and on average.
    worst: Floats
    expected_left: Floats
    # The entropy that is left on average, in bits.
    bits_left: Floats
    # How many different clues may be shown.
    parts: Floats


class Prospects(NamedTuple):
    """How a game is expected to end after each of some guesses."""

    # The guesses that are expected to follow, and the chance of losing.
    further: Floats
    lost: Floats
    # The chance that over two secrets are left, in which case the other two figures are estimates.
    unclear: Floats


def split_figures(
    rule: Rule, guesses: Codes, secrets: Codes, weights: Weights | Floats | None
) -> SplitFigures:
    """Return how each guess splits these secrets. Without weights, they are equally likely."""
    arguments, _ = _kernel_arguments(rule, guesses, secrets, weights)
    return SplitFigures(*_chance.split_figures(*arguments).reshape(-1, 4).T)


def prospects(
    rule: Rule,
    guesses: Codes,
    secrets: Codes,
    weights: Weights | Floats | None,
    after_miss: Floats,
    safe_size: int,
) -> Prospects:
    """Return each guess's prospects, if the next guess is the likeliest secret of its part.

    `after_miss` says what follows if that one is wrong. Its row i has the further guesses, and the
    chance of losing, where the other secrets have an entropy of i / `ROWS_PER_BIT`. Figures between
    rows are interpolated. A part of at most `safe_size` secrets is never lost.
    """
    arguments, win = _kernel_arguments(rule, guesses, secrets, weights)
    sums = _chance.forecasts(*arguments, win, after_miss, ROWS_PER_BIT, safe_size)
    return Prospects(*sums.reshape(-1, 3).T)


def _kernel_arguments(
    rule: Rule, guesses: Codes, secrets: Codes, weights: Weights | Floats | None
) -> tuple[tuple[Any, Codes, Codes, Floats, Any], int]:
    """Return the arguments that both kernels start with, and the number of the winning clue."""
    # A user's function is scored by this call, so its channel is complete only afterwards.
    kernel_rule = rule.for_kernel(guesses, secrets)
    (shown, chances), win, log_chances = rule.channel()
    shares = np.ones(len(secrets)) if weights is None else weights.astype(float)
    return (
        kernel_rule,
        guesses,
        secrets,
        shares / shares.sum(),
        (shown, chances, log_chances),
    ), win
