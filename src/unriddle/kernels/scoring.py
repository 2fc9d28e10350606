"""Clues for many secrets at once, and guesses ranked by how they split them."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels import _scoring
from unriddle.model.alphabet import Codes
from unriddle.model.rule import Rule
from unriddle.util.work import Progress

Measure = Literal["simple", "minimax", "expected-size", "entropy", "most-parts"]
# In the order of the native enumerations.
MEASURES: tuple[Measure, ...] = ("simple", "minimax", "expected-size", "entropy", "most-parts")
MODES = ("normal", "hard", "strict", "candidates")


def clue_numbers(rule: Rule, guess: Codes, secrets: Codes) -> NDArray[np.uint32]:
    """The clue that one guess earns from each secret, as the kernels number it."""
    return _scoring.clues(rule.for_kernel(guess[None], secrets), guess[None], secrets)


def split_costs(
    rule: Rule, guesses: Codes, secrets: Codes, measure: Measure, threads: int = 1
) -> NDArray[np.int64]:
    """For each guess, a whole number that is lower the better it splits the secrets.

    Over the sizes n of the parts: the largest n (minimax), or the sum of n * n (expected-size), of
    n * log2(n) in units of 2^-32 (entropy) or of n - 1 (most-parts). Secrets may repeat.
    """
    scoring = rule.for_kernel(guesses, secrets)
    return _scoring.costs(scoring, guesses, secrets, MEASURES.index(measure), threads)


def representatives(rule: Rule, guesses: Codes, played: Codes) -> NDArray[np.int32]:
    """The indices of the guesses worth weighing in a symmetric game, after those `played`.

    Each guess left out has an earlier one that splits the candidates alike.
    """
    return _scoring.representatives(rule.for_kernel(guesses, played), guesses, played)


def one_step_tree(
    rule: Rule,
    guesses: Codes,
    secrets: Codes,
    played: Codes | None,
    measure: Measure,
    *,
    mode: str,
    first: Codes | None,
    threads: int,
    progress: Progress | None,
) -> tuple[Codes, NDArray[np.int32], NDArray[np.int32]]:
    """Plays every secret. Gives each node's guess and parent, and each secret's winning node.

    `played` is None unless the game is symmetric. The mode "candidates" allows no other guess.
    """
    opener = None if first is None else first[None]
    rules = MEASURES.index(measure), MODES.index(mode)
    chosen, parents, wins = _scoring.tree(
        rule.for_kernel(guesses, secrets),
        guesses,
        secrets,
        played,
        opener,
        *rules,
        threads,
        progress,
    )
    return chosen.reshape(len(parents), -1), parents, wins
