"""Clues for many secrets at once, and guesses ranked by how they split them."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from unriddle.core.alphabet import Codes
from unriddle.core.work import Progress
from unriddle.kernels import _scoring

Measure = Literal["simple", "minimax", "expected-size", "entropy", "most-parts"]
# In the order of the native enumeration.
MEASURES: tuple[Measure, ...] = ("simple", "minimax", "expected-size", "entropy", "most-parts")


def clue_numbers(guess: Codes, secrets: Codes, *, tiles: bool) -> NDArray[np.uint32]:
    """The clue that one guess earns from each secret, numbered as by `clue_number`."""
    return _scoring.clues(tiles, guess[None], secrets)


def split_costs(
    guesses: Codes, secrets: Codes, measure: Measure, *, tiles: bool, threads: int = 1
) -> NDArray[np.int64]:
    """For each guess, a whole number that is lower the better it splits the secrets.

    Over the sizes n of the parts: the largest n (minimax), or the sum of n * n (expected-size), of
    n * log2(n) in units of 2^-32 (entropy) or of n - 1 (most-parts). Secrets may repeat.
    """
    return _scoring.costs(tiles, guesses, secrets, MEASURES.index(measure), threads)


def representatives(guesses: Codes, played: Codes) -> NDArray[np.int32]:
    """The indices of the guesses worth weighing in a symmetric game, after those `played`.

    Each guess left out has an earlier one that splits the candidates alike.
    """
    return _scoring.representatives(guesses, played)


def one_step_tree(
    guesses: Codes,
    secrets: Codes,
    played: Codes | None,
    measure: Measure,
    *,
    tiles: bool,
    mode: str,
    first: Codes | None,
    threads: int,
    progress: Progress | None,
) -> tuple[Codes, NDArray[np.int32], NDArray[np.int32]]:
    """Plays every secret. Gives each node's guess and parent, and each secret's winning node.

    `played` is None unless the game is symmetric. The mode "candidates" allows no other guess.
    """
    modes = ("normal", "hard", "strict", "candidates")
    opener = None if first is None else first[None]
    rules = MEASURES.index(measure), modes.index(mode)
    chosen, parents, wins = _scoring.tree(
        tiles, guesses, secrets, played, opener, *rules, threads, progress
    )
    return chosen.reshape(len(parents), -1), parents, wins
