"""The best strategy after several fixed guesses: a proof for each way that they can go."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from unriddle.model import Board, Tree
from unriddle.search.opening import still_to_play
from unriddle.search.stem import Stem, every_secret
from unriddle.strategies.optimal.prover import Report

# Searches one position, given its fixed guess, its objective and where to report.
Piece = Callable[[Board, str | None, str, Report], Tree]


def prove_piecewise(
    board: Board, opening: Sequence[str], objective: str, piece: Piece, report: Report | None
) -> Tree:
    """The engine takes one fixed guess, so each piece starts at the last."""

    def rest(node: Board) -> tuple[str, ...]:
        return still_to_play(opening, node, len(board.moves))

    def choose(node: Board) -> str | None:
        # With no guess left, the piece's own search finds that the limit cannot be met.
        if node is board or (len(rest(node)) > 1 and node.guesses_left != 0):
            return rest(node)[0]
        return None

    stem = Stem.unfold(board, choose)
    tips, depths = stem.tips, stem.depths()
    # Each secret of a piece takes at least one more guess.
    spent, bounds = stem.costs()
    trees: dict[int, Tree] = {}

    def search(index: int, tip: Board, aim: str) -> Tree:
        # A piece's least worst case may be stricter than the whole needs, and so may its bounds.
        def note(_: int | None, bound: int | None) -> None:
            if aim == "total":
                bounds[index] = max(bounds[index], bound or 0)
            if report:
                report(None, spent + sum(bounds))

        return piece(tip, next(iter(rest(tip)), None), aim, note)

    # The small ones first, so that a time limit leaves the fewest unproved.
    for index in sorted(range(len(tips)), key=lambda index: len(every_secret(tips[index]))):
        trees[index] = search(index, tips[index], objective)
    finished = all(tree.proof != "none" for tree in trees.values())
    nodes = sum(tree.nodes for tree in trees.values())
    if objective == "worst" and finished:
        # Pieces that need fewer guesses than the deepest may use them all.
        worst = int(stem.completed(trees[index] for index in range(len(tips))).turns.max())
        game = replace(board.game, max_guesses=len(board.moves) + worst)
        for index, tree in trees.items():
            room = worst - depths[stem.frontier_parents[index]]
            if tree.turns.max() == room:
                bounds[index] = tree.total
                continue
            freer = search(index, replace(tips[index], game=game), "total")
            finished, nodes = finished and freer.proof != "none", nodes + freer.nodes
            if freer.turns.max() <= room and freer.total < tree.total:
                trees[index] = freer
    whole = stem.completed(trees[index] for index in range(len(tips)))
    bound = min(whole.total, spent + sum(bounds))
    if report:
        report(whole.total, bound)
    proof = "optimal-for-first" if finished else "none"
    return replace(whole, proof=proof, lower_bound=bound, nodes=nodes)
