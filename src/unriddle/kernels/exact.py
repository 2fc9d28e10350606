"""Branch and bound on one position.

A cost is the sum over the secrets of weight times guesses. A guess is its index in the problem's
guesses. A search is given a `cutoff`, and may stop once it knows that the cost is at least that.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from unriddle.kernels import _exact
from unriddle.kernels.scoring import MODES
from unriddle.model import Board, Codes, KernelRule, Listing, Mode, Rule, Weights

IMPOSSIBLE = _exact.IMPOSSIBLE  # The cost when the guess limit cannot be met.
NO_LIMIT = _exact.NO_LIMIT
ALL = _exact.ALL
ENDLESS = _exact.ENDLESS
MAX_SECRETS = _exact.MAX_SECRETS

# A part of a split, named by its first secret, with a lower and an upper bound on its cost.
PartBounds = tuple[int, int, int]
# A problem as the kernel takes it, and as it travels to a cluster.
Arrays = tuple[Codes, Weights | None, Codes, KernelRule, int, bool]


class Problem(NamedTuple):
    """All that the search knows of a position."""

    secrets: Listing
    guesses: Listing
    rule: Rule
    mode: Mode
    symmetric: bool

    @classmethod
    def at(cls, board: Board, opener: str | None = None) -> "Problem | None":
        """None if the position cannot be listed. An `opener` need not be in its pool."""
        game = board.game
        secrets = board.candidates.listed()
        if secrets is None or len(secrets) > MAX_SECRETS:
            return None
        guesses = board.pool.listed()
        if guesses is None:
            return None
        symmetric = game.family.symmetric
        if opener is not None and guesses.index(opener) is None:
            # It is of no use a second time, so the later guesses still come from the pool.
            guesses = guesses.union(Listing(game.alphabet, game.alphabet.encode(opener)[None]))
            symmetric = False
        # A game that searches only candidates is one whose pool narrows as they do.
        mode = "strict" if board.candidates_only else game.mode
        return cls(secrets, guesses, game.rule, mode, symmetric)

    @property
    def clues(self) -> int:
        """The size of the table: a clue for each secret and guess."""
        return len(self.secrets) * len(self.guesses)

    @property
    def table_bytes(self) -> int:
        return self.clues * _exact.cell_bytes(self.rule.kind, self.rule.length)

    def arrays(self) -> Arrays:
        secrets, guesses = self.secrets.codes, self.guesses.codes
        # Strict mode also asks which guesses fit.
        rule = self.rule.for_kernel(guesses, guesses if self.mode == "strict" else secrets)
        return secrets, self.secrets.weights, guesses, rule, MODES.index(self.mode), self.symmetric

    def number(self, guess: str) -> int:
        index = self.guesses.index(guess)
        assert index is not None
        return index


class Finding(NamedTuple):
    guess: int
    lower: int  # Proved.
    upper: int  # The cost of a strategy that was found, or IMPOSSIBLE.


class Plan(NamedTuple):
    """A strategy, laid out as `model.tree.Tree` is."""

    guesses: list[int]
    parents: list[int]
    wins: list[int]


class Engine(_exact.Search):
    """Takes `Arrays`, the bytes that it may remember, and its threads. One call may run at a time.

    With `large` secrets or more under tiles, it also screens guesses, watches for traps and sifts
    openers in bulk. Under counts it screens from twice as many. Those, and `dominance`, change no
    result.

    `nodes` counts the guesses played out, and `work` measures time alike on every machine.
    """

    # Called about 20 times a second during a search, which it may end by raising.
    poll: Callable[[], None] | None = None

    def openers(
        self, count: int = ALL, favour: Weights | None = None, left: int = NO_LIMIT
    ) -> tuple[dict[int, int], int]:
        """The most promising guesses with their lower bounds, and a bound for all the others.

        A guess that cannot beat a listed one, such as its mirror image, is in neither. Nor is one
        whose `favour` is 0; otherwise that breaks ties. Under a clue function, the bounds are for
        strategies that win every game within the guesses `left`.
        """
        listed, rest = self.list_openers(count, favour, self.poll, left)
        return dict(listed), rest

    def play(
        self,
        guesses: Sequence[int],
        left: int,
        cutoff: int = IMPOSSIBLE,
        *,
        margin: int = 0,
        deep: bool = True,
        width: int = ALL,
        work_limit: int = ENDLESS,
    ) -> list[Finding]:
        """Bounds on each guess that was finished before `work` passed `work_limit`.

        Each cost found lowers the cutoff to `margin` above it. Later turns try `width` guesses
        each or, unless `deep`, get only quick bounds.
        """
        found = self.try_guesses(guesses, left, cutoff, margin, deep, width, work_limit, self.poll)
        return [
            Finding(guess, bounds[0] if bounds[2] else 0, bounds[1])
            for guess, bounds in zip(guesses, found, strict=True)
            if bounds
        ]

    def parts(
        self, guess: int, left: int, cutoff: int, known: Iterable[PartBounds] = ()
    ) -> tuple[int, dict[PartBounds, int]]:
        """Takes in `known`, and searches nothing, so it may be called from `poll`.

        Gives the guess's lower bound, and each part's bounds with its next cutoff.
        """
        lower, parts = self.bound_parts(guess, left, cutoff, list(known))
        return lower, {part[:3]: part[3] for part in parts}

    def plan(self, guess: int, left: int, width: int = ALL) -> Plan | None:
        """The best strategy of this width that opens with `guess`, if any meets the limit."""
        arrays = self.tree(guess, left, width, self.poll)
        return Plan(*(array.tolist() for array in arrays)) if arrays else None


def limit_of(board: Board) -> int:
    """The guesses left, as the engine counts them."""
    left = board.guesses_left
    return NO_LIMIT if left is None else min(left, NO_LIMIT - 1)
