"""Wrap the C++ loops that work out clues in bulk, and compare guesses by their next clue.

Guesses and secrets are rows of symbol numbers. A guess splits the secrets into *parts*, one for
each clue that it can earn, and a good guess makes many small parts. A `Measure` is one way to say
how good a split is. A *one-step* strategy always plays the guess whose split measures best.

A game's *mode* says which guesses are legal: any ("normal"), those that reuse the symbols revealed
so far ("hard"), or those that could be the secret ("strict"). The C++ loops are called *kernels*,
and `Rule.for_kernel` gives a clue rule in the form that they take. The source is in
native/scoring/.
"""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels import _scoring
from unriddle.model import Board, Codes, Listing, Rule, Tree
from unriddle.util.work import Progress

# "simple" does not look at the split: it guesses the first secret that fits the clues.
Measure = Literal["simple", "minimax", "expected-size", "entropy", "most-parts"]
# The kernels take an index into each of these, so they follow the order of the C++ enumerations.
MEASURES: tuple[Measure, ...] = ("simple", "minimax", "expected-size", "entropy", "most-parts")
# A game's three modes, and then "candidates", in which only possible secrets are guessed.
MODES = ("normal", "hard", "strict", "candidates")


class NativeRule(Rule):
    """The base class of the clue rules that are also written in C++, where `kind` selects one."""

    def score_many(self, guess: Codes, secrets: Codes) -> NDArray[np.uint32]:
        """Return the numeric clue that one guess earns from each secret."""
        # A kernel takes a rule as its `kind` and an optional table, and guesses as rows.
        return _scoring.clues_of_guess((self.kind, None), guess[None], secrets)

    def score_pairs(self, guesses: Codes, secrets: Codes) -> NDArray[np.uint32]:
        """Return the numeric clue that `guesses[i]` earns from `secrets[i]`, for each i."""
        return _scoring.clues_of_pairs(self.for_kernel(guesses, secrets), guesses, secrets)


def hard_mode_allows(
    rule: Rule, played: Codes, secrets: Codes, guesses: Codes
) -> NDArray[np.bool_]:
    """Return, for each i, whether hard mode allows `guesses[i]` as a later guess.

    That is, whether it reuses all that `played[i]` revealed when the secret was `secrets[i]`.
    """
    allowed = _scoring.hard_mode_allows(rule.for_kernel(played, secrets), played, secrets, guesses)
    return allowed.astype(bool)


def split_costs(
    rule: Rule, guesses: Codes, secrets: Codes, measure: Measure, threads: int = 1
) -> NDArray[np.int64]:
    """Return a whole number for each guess, which is lower the better it splits the secrets.

    Over the sizes n of the parts, it is:

        minimax          the largest n
        expected-size    the sum of n * n
        entropy          the sum of n * log2(n), in units of 2^-32
        most-parts       the sum of n - 1

    Secrets may repeat, which weights them. If a guess wins for several different secrets, as under
    a rule that accepts reordered equations, each of those counts as a part of its own.
    """
    kernel_rule = rule.for_kernel(guesses, secrets)
    return _scoring.split_costs(kernel_rule, guesses, secrets, MEASURES.index(measure), threads)


def without_equivalent_guesses(board: Board, pool: Listing) -> Listing:
    """Return the guesses in `pool`, without those that are equivalent to an earlier one.

    In a symmetric game, two guesses are equivalent if renaming symbols and reordering positions
    turns one into the other, and preserves the guesses played. Mastermind's 1,296 first guesses
    reduce to five. In any other game the pool is returned whole.
    """
    if not board.game.family.symmetric:
        return pool
    played = _played_guesses(board)
    rule = board.game.rule.for_kernel(pool.codes, played)
    return pool.take(_scoring.representatives(rule, pool.codes, played))


def one_step_tree(
    board: Board, measure: Measure, first: str | None, threads: int, progress: Progress | None
) -> Tree:
    """Return the decision tree of a one-step strategy, for every secret that fits the board.

    `first` fixes the first guess. `progress` is told how many secrets have been solved. The board's
    secrets and guesses must be few enough to list.
    """
    game = board.game
    secrets, pool = board.candidates.to_listing(), board.guess_pool.to_listing()
    assert secrets is not None and pool is not None
    is_strict = game.mode == "strict"
    # The pool includes the secrets, so if it is no larger, the kernel need not track it separately.
    only_candidates = board.candidates_only or (is_strict and len(pool) == len(secrets))
    mode = "candidates" if only_candidates else game.mode
    # Strict mode also asks which guesses fit a clue, so it scores guesses against each other.
    rule = game.rule.for_kernel(pool.codes, pool.codes if is_strict else secrets.codes)
    # Giving the guesses played lets the kernel skip equivalent guesses.
    played = _played_guesses(board) if game.family.symmetric else None
    first_row = None if first is None else game.alphabet.encode(first)[None]
    guesses, parents, wins = _scoring.one_step_tree(
        rule,
        pool.codes,
        secrets.codes,
        played,
        first_row,
        MEASURES.index(measure),
        MODES.index(mode),
        threads,
        progress or (lambda done, total: None),
    )
    return Tree(board, secrets, guesses.reshape(len(parents), -1), parents, wins)


def _played_guesses(board: Board) -> Codes:
    """Return the guesses of the board's moves, as rows of symbol numbers."""
    game = board.game
    return game.alphabet.encode_all([guess for guess, _ in board.moves], game.length)
