"""The classic greedy strategies, which look only one guess ahead.

A guess splits the candidates (the secrets that still fit) into *parts*, one for each clue that it
could earn. A *measure* turns the sizes of the parts into a cost, and the cheapest guess is played.
For parts of 3, 2 and 1 secrets:

    minimax        the largest part, 3 (Knuth's rule for Mastermind)
    expected-size  the sum of squares, 9 + 4 + 1
    entropy        the sum of n * log2(n), which is lowest where the clue tells the most
    most-parts     the secrets less the parts, 6 - 3

The measure `simple` has no cost: it plays the first candidate. A board's *pool* is the set of
guesses to choose from. Native code does the counting, and ignores how likely each secret is.
"""

from itertools import islice

import numpy as np

from unriddle.kernels.scoring import Measure, one_step_tree, split_costs, without_equivalent_guesses
from unriddle.model import Board, Codes, Listing, Shortlist, Tree
from unriddle.util.errors import TooLarge
from unriddle.util.limits import MAX_LISTED
from unriddle.util.work import Progress

# The most guesses times candidates to score for one turn: about a minute's work.
MAX_PAIRS = 100_000_000_000


def advise(board: Board, measure: Measure, top: int, threads: int) -> Shortlist:
    """Return the `top` best guesses by a measure, or raise TooLarge if the game is too large."""
    if measure == "simple":
        # A game that guesses only candidates can yield the first few without listing them all.
        if not board.game.family.candidates_only:
            _candidates_and_pool(board, measure)  # It refuses a game that cannot be listed.
        return Shortlist(list(islice(board.candidates, top)))
    candidates, pool = _candidates_and_pool(board, measure)
    # In Mastermind, guesses that only rename colours or reorder positions do equally well.
    pool = without_equivalent_guesses(board, pool)
    if len(pool) * len(candidates) > MAX_PAIRS:
        raise TooLarge(
            f"{measure} would weigh {len(pool):,} guesses against {len(candidates):,} secrets, "
            f"over the limit of {MAX_PAIRS:,} pairs; use the strategy auto"
        )
    if board.game.rule.by_chance:
        return Shortlist(_best_by_shown_clue(board, pool, measure, top))
    return Shortlist(best_guesses(board, pool, candidates.codes, measure, top, threads))


def best_guesses(
    board: Board, pool: Listing, secrets: Codes, measure: Measure, top: int, threads: int
) -> list[str]:
    """Return the `top` guesses of the pool that split these secrets at the lowest cost.

    A tie goes to a candidate, since it might win, and then to the first in symbol order.
    """
    costs = split_costs(board.game.rule, pool.codes, secrets, measure, threads)
    highest_kept_cost = np.sort(costs)[:top][-1]
    contenders = np.flatnonzero(costs <= highest_kept_cost)
    candidates = board.candidates.to_listing()
    if candidates is None:
        cannot_win = np.zeros(len(contenders), bool)
    else:
        cannot_win = candidates.find(pool.codes[contenders]) < 0
    order = np.lexsort((cannot_win, costs[contenders]))  # The last key is the main one.
    return [pool[index] for index in contenders[order][:top]]


def _best_by_shown_clue(board: Board, pool: Listing, measure: Measure, top: int) -> list[str]:
    """Return the `top` guesses of the pool, where the clue that is shown is a matter of chance.

    The secrets' weights count here, since they hold what the clues have told. "entropy" is the
    mutual information between the clue and the secret. Ties are broken as in `best_guesses`.
    """
    from unriddle.kernels.chance import split_figures  # Imported late: few games need it.

    candidates = board.listing
    figures = split_figures(board.game.rule, pool.codes, candidates.codes, candidates.weights)
    costs = {
        "minimax": figures.worst,
        "expected-size": figures.expected_left,
        "entropy": figures.bits_left,
        "most-parts": -figures.parts,
    }
    cannot_win = candidates.find(pool.codes) < 0
    # Rounding keeps floating-point noise from deciding ties. The last key is the main one.
    order = np.lexsort((cannot_win, costs[measure].round(9)))
    return [pool[index] for index in order[:top]]


def grow(
    board: Board, measure: Measure, first: str | None, threads: int, progress: Progress | None
) -> Tree:
    """Return the whole decision tree of a measure, opening with `first` if that is given."""
    _candidates_and_pool(board, measure)  # It refuses a game that cannot be listed.
    if first is None and measure != "simple":
        # The native code gives each node one thread, which would leave the rest idle at the root.
        first = advise(board, measure, 1, threads).guesses[0]
    return one_step_tree(board, measure, first, threads, progress)


def _candidates_and_pool(board: Board, measure: Measure) -> tuple[Listing, Listing]:
    """Return the board's candidates and guesses as lists, or raise TooLarge."""
    game = board.game
    if game.family.candidates_only or game.guesses.to_listing() is not None:
        candidates, pool = board.candidates.to_listing(), board.guess_pool.to_listing()
        if candidates is not None and pool is not None:
            return candidates, pool
    raise TooLarge(
        f"{measure} needs every code listed, and there are over the limit of {MAX_LISTED:,}; "
        "use the strategy auto"
    )
