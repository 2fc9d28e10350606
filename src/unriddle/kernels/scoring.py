"""Clues for many secrets at once, and guesses ranked by how they split them."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels import _scoring
from unriddle.model import Board, Codes, Listing, Rule, Tree
from unriddle.util.work import Progress

Measure = Literal["simple", "minimax", "expected-size", "entropy", "most-parts"]
# In the order of the native enumerations.
MEASURES: tuple[Measure, ...] = ("simple", "minimax", "expected-size", "entropy", "most-parts")
MODES = ("normal", "hard", "strict", "candidates")


class NativeRule(Rule):
    """A rule that the kernels score by themselves."""

    def numbers(self, guess: Codes, secrets: Codes) -> NDArray[np.uint32]:
        return _scoring.clues((self.kind, None), guess[None], secrets)

    def paired(self, guesses: Codes, secrets: Codes) -> NDArray[np.uint32]:
        return _scoring.paired(self.for_kernel(guesses, secrets), guesses, secrets)


def hard_allows(rule: Rule, played: Codes, secrets: Codes, guesses: Codes) -> NDArray[np.bool_]:
    """Row by row: whether hard mode allows the guess, once one was played against the secret."""
    return _scoring.hard_allows(rule.for_kernel(played, secrets), played, secrets, guesses).astype(
        bool
    )


def split_costs(
    rule: Rule, guesses: Codes, secrets: Codes, measure: Measure, threads: int = 1
) -> NDArray[np.int64]:
    """For each guess, a whole number that is lower the better it splits the secrets.

    Over the sizes n of the parts: the largest n (minimax), or the sum of n * n (expected-size), of
    n * log2(n) in units of 2^-32 (entropy) or of n - 1 (most-parts). Secrets may repeat, and where
    a guess wins for a class of them, each is a part of its own.
    """
    scoring = rule.for_kernel(guesses, secrets)
    return _scoring.costs(scoring, guesses, secrets, MEASURES.index(measure), threads)


def unmirrored(board: Board, pool: Listing) -> Listing:
    """The pool without guesses that only rename or reorder an earlier one."""
    if not board.game.family.symmetric:
        return pool
    played = _played(board)
    rule = board.game.rule.for_kernel(pool.codes, played)
    return pool.take(_scoring.representatives(rule, pool.codes, played))


def one_step_tree(
    board: Board, measure: Measure, first: str | None, threads: int, progress: Progress | None
) -> Tree:
    """Plays every secret of a position whose candidates and pool are listed."""
    game, secrets, pool = board.game, board.candidates.listed(), board.pool.listed()
    assert secrets is not None and pool is not None
    narrow = board.candidates_only or (game.mode == "strict" and len(pool) == len(secrets))
    # Strict mode also asks which guesses fit.
    rule = game.rule.for_kernel(pool.codes, (pool if game.mode == "strict" else secrets).codes)
    played = _played(board) if game.family.symmetric else None
    opener = None if first is None else game.alphabet.encode(first)[None]
    how = MEASURES.index(measure), MODES.index("candidates" if narrow else game.mode), threads
    chosen, parents, wins = _scoring.tree(
        rule, pool.codes, secrets.codes, played, opener, *how, progress or (lambda *_: None)
    )
    return Tree(board, secrets, chosen.reshape(len(parents), -1), parents, wins)


def _played(board: Board) -> Codes:
    game = board.game
    return game.alphabet.encode_all([guess for guess, _ in board.moves], game.length)
