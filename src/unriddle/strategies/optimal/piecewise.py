"""Finds the optimal strategy after a fixed opening of several guesses, one piece at a time.

The native search accepts only one fixed guess. So for the opening CRANE, MOIST, this module plays
CRANE itself. Each clue that CRANE can earn leaves a position, called a *piece*, which gets a search
of its own that starts with MOIST. The pieces' trees are then joined under CRANE.

A tree's *total* is its guesses summed over the secrets, each times its weight. The *objective* is
"total", for the least total, or "worst", for the shortest longest game and then the least total.
A tree's `turns` has the number of guesses that it takes for each secret, counted from its own root.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from unriddle.model import Board, Tree
from unriddle.search.opening import still_to_play
from unriddle.search.partial_tree import PartialTree, listed_candidates
from unriddle.strategies.optimal.prover import Report

# Returns the best tree of one piece, given its fixed guess, its objective and where to report. A
# `Report` is told the best total, or None, and a lower bound. A stopped search has the proof
# "none".
PieceSearch = Callable[[Board, str | None, str, Report], Tree]


def prove_piecewise(
    board: Board,
    opening: Sequence[str],
    objective: str,
    search_piece: PieceSearch,
    report: Report | None,
) -> Tree:
    """Return the best tree that starts with the opening. It is proved only if every piece is."""

    def rest_of_opening(position: Board) -> tuple[str, ...]:
        return still_to_play(opening, position, len(board.moves))

    def fixed_guess(position: Board) -> str | None:
        """Return the opening's next guess, or None where a piece starts."""
        rest = rest_of_opening(position)
        # The last fixed guess is left to the piece's own search. A piece also starts where the
        # guess limit has run out, and its search then finds that the limit cannot be met.
        if position is board or (len(rest) > 1 and position.guesses_left != 0):
            return rest[0]
        return None

    top = PartialTree.grow(board, fixed_guess)
    pieces, depths = top.frontier, top.depths()
    # Each secret of a piece takes at least one more guess, so its weight is a first lower bound.
    spent_on_opening, lower_bounds = top.cost_and_frontier_weights()
    trees: dict[int, Tree] = {}

    def search(index: int, piece: Board, piece_objective: str) -> Tree:
        def report_piece(_: int | None, bound: int | None) -> None:
            # A bound under a piece's own least worst case may be too high for the whole, which can
            # allow that piece more guesses.
            if piece_objective == "total":
                lower_bounds[index] = max(lower_bounds[index], bound or 0)
            if report:
                report(None, spent_on_opening + sum(lower_bounds))

        first = next(iter(rest_of_opening(piece)), None)
        return search_piece(piece, first, piece_objective, report_piece)

    def joined() -> Tree:
        return top.completed(trees[index] for index in range(len(pieces)))

    # The small ones go first, so that a time limit leaves the fewest unproved.
    for index in sorted(
        range(len(pieces)), key=lambda index: len(listed_candidates(pieces[index]))
    ):
        trees[index] = search(index, pieces[index], objective)
    finished = all(tree.proof != "none" for tree in trees.values())
    nodes = sum(tree.nodes for tree in trees.values())

    if objective == "worst" and finished:
        # The deepest piece sets the worst case. The others may use as many guesses, if that lowers
        # their totals, so they are searched again under that limit.
        worst = int(joined().turns.max())
        limited_game = replace(board.game, max_guesses=len(board.moves) + worst)
        for index, tree in trees.items():
            # The depth of the node above a piece is the number of guesses played to reach it.
            allowed = worst - depths[top.frontier_parents[index]]
            if tree.turns.max() == allowed:
                lower_bounds[index] = tree.total
                continue
            relaxed = search(index, replace(pieces[index], game=limited_game), "total")
            finished = finished and relaxed.proof != "none"
            nodes += relaxed.nodes
            if relaxed.turns.max() <= allowed and relaxed.total < tree.total:
                trees[index] = relaxed

    whole = joined()
    lower_bound = min(whole.total, spent_on_opening + sum(lower_bounds))
    if report:
        report(whole.total, lower_bound)
    proof = "optimal-for-first" if finished else "none"
    return replace(whole, proof=proof, lower_bound=lower_bound, nodes=nodes)
