"""Wrap the C++ branch-and-bound search for the best strategy from one position of a game.

A strategy's *cost* is the number of guesses that it takes to find each possible secret, times that
secret's weight (its relative likelihood), summed over the secrets. A guess splits the secrets into
*parts*, one for each clue that it can earn, and each part is then solved in the same way.

`Problem` holds a position as arrays, and `Engine` searches it one step at a time, so that Python
decides what to search next. These conventions hold throughout:

- A guess is an index into the problem's `guesses`.
- `left` is the number of guesses that the game still allows, or `NO_LIMIT`.
- A search may stop as soon as it knows that a cost is at least its `cutoff`.
- `width` is how many guesses are tried at each later turn. Only `ALL` can prove a result optimal.

The source is in native/exact/.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from unriddle.kernels import _exact
from unriddle.kernels.scoring import MODES
from unriddle.model import Board, Codes, KernelRule, Listing, Mode, Rule, Weights

IMPOSSIBLE = _exact.IMPOSSIBLE  # The cost when the limit on guesses cannot be met.
NO_LIMIT = _exact.NO_LIMIT  # The guesses left in a game without a limit.
ALL = _exact.ALL  # A width or a count that leaves no guess out.
NO_WORK_LIMIT = _exact.ENDLESS  # A limit on work that is never reached.
MAX_SECRETS = _exact.MAX_SECRETS  # The most secrets in a problem.

# A part, named by its first secret, and then a lower and an upper bound on its cost.
PartBounds = tuple[int, int, int]
# A problem as the C++ code takes it, and as it is sent to a cluster: the secrets, their weights,
# the guesses, the rule, the index of the mode, and whether the game is symmetric.
ProblemArrays = tuple[Codes, Weights | None, Codes, KernelRule, int, bool]


class Problem(NamedTuple):
    """All that the search needs to know about a position."""

    # The secrets that fit the clues so far, with their weights.
    secrets: Listing
    # The guesses that may be played now.
    guesses: Listing
    rule: Rule
    # How each clue restricts the later guesses: not at all ("normal"), to reusing the symbols that
    # it revealed ("hard"), or to those that could have been the secret ("strict").
    mode: Mode
    # Whether the search may skip guesses that only rename symbols or reorder positions.
    symmetric: bool

    @classmethod
    def from_board(cls, board: Board, opener: str | None = None) -> "Problem | None":
        """Return the problem for a board, or None if it has too many secrets or guesses to list.

        `opener` is a first guess to include, even if strategies would not consider it.
        """
        game = board.game
        # Counting comes first, because FoCdle can count its secrets far sooner than list them.
        if board.candidates.count().size > MAX_SECRETS:
            return None
        secrets = board.candidates.to_listing()
        if secrets is None:
            return None
        guesses = board.guess_pool.to_listing()
        if guesses is None:
            return None
        symmetric = game.family.symmetric
        if opener is not None and guesses.index(opener) is None:
            # Playing it twice would be useless, so adding it gives later turns no new choice.
            guesses = guesses.union(Listing(game.alphabet, game.alphabet.encode(opener)[None]))
            symmetric = False  # Its mirror images may be missing from the guesses.
        # Guessing only possible secrets narrows the guesses just as strict mode does.
        mode = "strict" if board.candidates_only else game.mode
        return cls(secrets, guesses, game.rule, mode, symmetric)

    @property
    def cell_count(self) -> int:
        """The number of cells in the search's table, which has a clue for each guess and secret."""
        return len(self.secrets) * len(self.guesses)

    @property
    def table_bytes(self) -> int:
        """The memory that the table of clues takes."""
        return self.cell_count * _exact.cell_bytes(self.rule.kind, self.rule.length)

    def arrays(self) -> ProblemArrays:
        """Return the problem as the first arguments of `Engine`."""
        secrets, guesses = self.secrets.codes, self.guesses.codes
        # Strict mode also asks which guesses fit a clue, so it scores guesses against each other.
        rule = self.rule.for_kernel(guesses, guesses if self.mode == "strict" else secrets)
        return secrets, self.secrets.weights, guesses, rule, MODES.index(self.mode), self.symmetric

    def guess_index(self, guess: str) -> int:
        """Return the index by which the engine knows a guess. It must be one of `guesses`."""
        index = self.guesses.index(guess)
        assert index is not None
        return index


class GuessBounds(NamedTuple):
    """Bounds on the cost of the best strategy that starts with one guess."""

    guess: int
    # It is proved that no such strategy costs less. This is 0 if nothing was proved.
    lower: int
    # The cost of a strategy that was found, or IMPOSSIBLE if none was.
    upper: int


class Plan(NamedTuple):
    """A strategy as a decision tree, laid out as `unriddle.model.Tree` is."""

    # For each node, its guess and the index of its parent. The root is node 0, with parent -1.
    guesses: list[int]
    parents: list[int]
    # For each secret, the node that wins it.
    wins: list[int]


class Engine(_exact.Search):
    """The search of one problem, which remembers its results between calls.

    Make one with `Engine(*problem.arrays(), memory, threads)`, where `memory` is the most bytes of
    results to keep. Only one call may run at a time.

    Two more arguments change its speed, but no result. `dominance` drops guesses that another is
    sure to match. `large` is the number of secrets from which it uses shortcuts that suit large
    games with Wordle's clues: screening guesses roughly, watching for groups of words that cannot
    be told apart in time, and sifting first guesses in bulk. With Mastermind's clues it screens
    from twice that number.

    The attribute `nodes` counts the guesses played out, and `work` estimates the nanoseconds spent,
    by a formula that is the same on every machine. The base class has further methods, in
    native/exact/module.cpp.
    """

    # Called about 20 times a second during a search, which it may end by raising an exception.
    poll: Callable[[], None] | None = None

    def openers(
        self, count: int = ALL, favour: Weights | None = None, left: int = NO_LIMIT
    ) -> tuple[dict[int, int], int]:
        """Return the `count` most promising first guesses, and a lower bound for all the others.

        The dictionary maps each of those guesses to a lower bound on its cost. A guess that cannot
        beat a listed one, such as its mirror image, is not covered by either result. `favour` has a
        number for each guess: the higher one wins a tie, and 0 leaves that guess out too.

        Under a user's clue function, the bounds are for strategies that always win within `left`.
        """
        promising, bound_on_others = self.list_openers(count, favour, self.poll, left)
        return dict(promising), bound_on_others

    def play(
        self,
        guesses: Sequence[int],
        left: int,
        cutoff: int = IMPOSSIBLE,
        *,
        margin: int = 0,
        deep: bool = True,
        width: int = ALL,
        work_limit: int = NO_WORK_LIMIT,
    ) -> list[GuessBounds]:
        """Search each of these first guesses, and return bounds on its cost.

        Each strategy that is found lowers the cutoff to its cost plus `margin`. If `deep` is false,
        the parts get only quick bounds, and are not searched. A guess is left out of the result if
        it was unfinished when `work` passed `work_limit`.
        """
        results = self.try_guesses(
            guesses, left, cutoff, margin, deep, width, work_limit, self.poll
        )
        findings = []
        for guess, result in zip(guesses, results, strict=True):
            if result is not None:
                lower, upper, proved = result
                findings.append(GuessBounds(guess, lower if proved else 0, upper))
        return findings

    def parts(
        self, guess: int, left: int, cutoff: int, known: Iterable[PartBounds] = ()
    ) -> tuple[int, dict[PartBounds, int]]:
        """Return a guess's lower bound, and the state of each of its parts that needs a search.

        The dictionary maps a part with its bounds to the cutoff for that part's next search. Bounds
        that are `known` from elsewhere, such as a checkpoint, are recorded first. This searches
        nothing, so it may be called from `poll`.
        """
        lower, parts = self.bound_parts(guess, left, cutoff, list(known))
        return lower, {(secret, low, high): next_cutoff for secret, low, high, next_cutoff in parts}

    def plan(self, guess: int, left: int, width: int = ALL) -> Plan | None:
        """Return the best strategy found that starts with `guess`, or None if none wins in time."""
        arrays = self.tree(guess, left, width, self.poll)
        if arrays is None:
            return None
        guesses, parents, wins = arrays
        return Plan(guesses.tolist(), parents.tolist(), wins.tolist())


def guess_limit_of(board: Board) -> int:
    """Return the guesses left on a board, as the value of `left` that the engine takes."""
    left = board.guesses_left
    return NO_LIMIT if left is None else min(left, NO_LIMIT - 1)
