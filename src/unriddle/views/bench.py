"""How many guesses a strategy needs, and what was proved of it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from unriddle.model import Board, Game
from unriddle.search.coverage import proof_covers, searched, weight_steps
from unriddle.util.text import counted
from unriddle.util.version import VERSION
from unriddle.views.phrases import Figures

if TYPE_CHECKING:
    from unriddle.analysis.bench import Bench
    from unriddle.analysis.strategy import Strategy


def bench_lines(result: "Bench") -> list[str]:
    margin = "" if result.margin is None else f" ± {result.margin:.3f} (95%)"
    weighted = "" if result.weighted_mean is None else f", weighted {result.weighted_mean:.4f}"
    games, total = counted(result.games, "game"), counted(result.total, "guess")
    exact = result.strategy == "optimal" and not result.sampled
    head, mean, rest = total, f"Mean {result.mean:.4f}{margin}{weighted}", []
    if exact and weighted:
        # The plain total is not what was minimised, so it must not stand over the verdict.
        head = f"weighted mean {result.weighted_mean:.4f}"
        mean = head.capitalize()
        rest = [f"Without weights, which was not minimised: {total}, mean {result.mean:.4f}"]
    return [
        f"{result.strategy}: {games}, {head}",
        f"{mean}; worst {result.worst}",
        *[f"{result.over_limit:,} over the limit of {result.game.max_guesses}"]
        * bool(result.over_limit),
        *[verdict(result.game, result.proof, result.objective, bool(result.opening))] * exact,
        *rest,
    ]


def strategy_lines(strategy: "Strategy") -> list[str]:
    opening = ", ".join(strategy.opening)
    lines = [f"Opening: {opening}" if opening else f"First guess: {strategy.first}"]
    if strategy.strategy == "optimal":
        bound, weighted = strategy.lower_bound, strategy.weighted_mean is not None
        lines.append("Lower bound: " + (f"weighted mean {bound:.4f}" if weighted else f"{bound:,}"))
        if strategy.objective == "worst":
            doubt = "The worst case may not be the least. " * (strategy.proof == "none")
            lines.append(f"{doubt}The bound is for trees no deeper than this one.")
        lines.append(scope(strategy.tree.board))
    return lines


def _label(result: "Bench") -> str:
    stopped = result.strategy == "optimal" and result.proof == "none" and not result.sampled
    return result.strategy + " (stopped, unproved)" * stopped


def comparison(results: Sequence["Bench"]) -> Figures:
    turns = sorted({turn for result in results for turn in result.distribution})
    columns = {
        "strategy": [_label(result) for result in results],
        "total": [f"{result.total:,}" for result in results],
        "mean": [f"{result.mean:.4f}" for result in results],
        "± 95%": [f"{result.margin:.3f}" for result in results if result.margin is not None],
        "weighted": [f"{result.weighted_mean:.4f}" for result in results if result.weighted_mean],
        "worst": [str(result.worst) for result in results],
        "over limit": [f"{result.over_limit:,}" for result in results if result.game.max_guesses],
        **{f"in {n}": [str(result.distribution.get(n, 0)) for result in results] for n in turns},
    }
    filled = {header: cells for header, cells in columns.items() if cells}
    rows = list(map(list, zip(*filled.values(), strict=True)))
    return Figures(list(filled), rows, "<".ljust(len(filled), ">"))


def verdict(game: Game, proof: str, objective: str, several: bool = False) -> str:
    if proof == "none":
        return "Not proved optimal: the search was stopped, and this is the best that it found."
    fixed = f" for this {'opening' if several else 'first guess'}," * (proof != "optimal")
    aim = ", with the worst case first" * (objective == "worst")
    rounded = (
        f", for weights rounded to 1/{steps:,} of the heaviest"
        if (steps := weight_steps(game))
        else ""
    )
    return f"Proved optimal{fixed} among {proof_covers(game)}{aim}{rounded}."


def scope(board: Board) -> str:
    """The lists, mode and limit that a proof or a bound holds for."""
    game = board.game
    listed = searched(game, "optimal") in ("all", "secrets")
    guesses = (
        f" and {game.guesses.count()} guesses" if listed else f", guessing {proof_covers(game)}"
    )
    limit = f"at most {game.max_guesses} guesses" if game.max_guesses else "no guess limit"
    after = " after " + " ".join(f"{g}:{c}" for g, c in board.moves) if board.moves else ""
    return (
        f"Unriddle {VERSION} searched {game.name} with {game.secrets.count()} secrets{guesses} "
        f"(fingerprint {board.fingerprint[:12]}){after}, in {game.mode} mode, with {limit}."
    )
