"""Wording the results of the `bench` and `tree` commands: a strategy's figures, and any proof.

A `Bench` says how many guesses a strategy took over many secrets, and a `Strategy` is a `Bench`
with its whole decision tree. The strategy called "optimal" is an exact search. Its result also
needs to say whether the search finished, and so proved that no strategy does better, and exactly
which game that holds for.

If some secrets are likelier than others, they have *weights*, and the *weighted mean* counts each
game by its secret's. A *fingerprint* is a digest of a game's rules and lists.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from unriddle.model import Board, Game
from unriddle.search.coverage import describe_searched_guesses, searched_guesses, weight_steps
from unriddle.util.text import pluralize
from unriddle.util.version import VERSION
from unriddle.views.phrases import TextTable

# The `solve` command uses this module too, and starts faster without these.
if TYPE_CHECKING:
    from unriddle.analysis.bench import Bench
    from unriddle.analysis.strategy import Strategy

# How many hexadecimal digits of a game's fingerprint to show.
_FINGERPRINT_DIGITS = 12


def bench_lines(result: "Bench") -> list[str]:
    """Return a summary of one strategy's figures. The first line is a heading."""
    total = pluralize(result.total, "guess")
    is_exact_search = _is_exact_search(result)
    # The search minimises the weighted mean if there is one. The plain total must not then stand
    # above the verdict, as if it were what was proved.
    minimised_weighted_mean = is_exact_search and result.weighted_mean is not None

    if minimised_weighted_mean:
        headline = f"weighted mean {result.weighted_mean:.4f}"
        mean = headline.capitalize()
    else:
        headline = total
        mean = f"Mean {result.mean:.4f}"
        if result.margin is not None:
            mean += f" ± {result.margin:.3f} (95%)"
        if result.weighted_mean is not None:
            mean += f", weighted {result.weighted_mean:.4f}"

    lines = [
        f"{result.strategy}: {pluralize(result.games, 'game')}, {headline}",
        f"{mean}; worst {result.worst}",
    ]
    if result.over_limit:
        lines.append(f"{result.over_limit:,} over the limit of {result.game.max_guesses}")
    if is_exact_search:
        lines.append(
            describe_proof(result.game, result.proof, result.objective, bool(result.opening))
        )
    if minimised_weighted_mean:
        lines.append(f"Without weights, which was not minimised: {total}, mean {result.mean:.4f}")
    return lines


def strategy_lines(strategy: "Strategy") -> list[str]:
    """Return what a tree adds to its summary: how it opens and, after a search, its lower bound."""
    opening = ", ".join(strategy.opening)
    lines = [f"Opening: {opening}" if opening else f"First guess: {strategy.first}"]
    if strategy.strategy != "optimal":
        return lines

    if strategy.weighted_mean is None:
        lines.append(f"Lower bound: {strategy.lower_bound:,}")
    else:
        lines.append(f"Lower bound: weighted mean {strategy.lower_bound:.4f}")
    if strategy.objective == "worst":
        caveat = "The bound is for trees no deeper than this one."
        if strategy.proof == "none":
            caveat = f"The worst case may not be the least. {caveat}"
        lines.append(caveat)
    lines.append(describe_scope(strategy.tree.board))
    return lines


def comparison_table(results: Sequence["Bench"]) -> TextTable:
    """Return a table with a row for each strategy. All must have played the same games.

    The last columns, "in 1", "in 2" and so on, count the games that took so many guesses.
    """
    columns = {
        "strategy": [_strategy_label(result) for result in results],
        "total": [f"{result.total:,}" for result in results],
        "mean": [f"{result.mean:.4f}" for result in results],
        "± 95%": [f"{result.margin:.3f}" for result in results if result.margin is not None],
        "weighted": [f"{result.weighted_mean:.4f}" for result in results if result.weighted_mean],
        "worst": [str(result.worst) for result in results],
        "over limit": [f"{result.over_limit:,}" for result in results if result.game.max_guesses],
    }
    for guesses in sorted({guesses for result in results for guesses in result.distribution}):
        columns[f"in {guesses}"] = [str(result.distribution.get(guesses, 0)) for result in results]

    # A figure applies to all the strategies or to none, in which case its column is dropped.
    columns = {heading: cells for heading, cells in columns.items() if cells}
    rows = [list(row) for row in zip(*columns.values(), strict=True)]
    return TextTable(list(columns), rows, align="<" + ">" * (len(columns) - 1))


def describe_proof(game: Game, proof: str, objective: str, long_opening: bool = False) -> str:
    """Return a sentence on what the exact search proved, with every condition of the proof.

    Args:
        game: The game that was searched.
        proof: "optimal", "optimal-for-first" if the opening was fixed, or "none" if it was stopped.
        objective: What was minimised first: the "total" or the "worst" case.
        long_opening: Whether the fixed opening has more than one guess.
    """
    if proof == "none":
        return "Not proved optimal: the search was stopped, and this is the best that it found."
    text = "Proved optimal"
    if proof != "optimal":
        text += " for this opening," if long_opening else " for this first guess,"
    text += f" among {describe_searched_guesses(game)}"
    if objective == "worst":
        text += ", with the worst case first"
    # The search needs whole weights. `steps` is what the heaviest became, or 0 if none was rounded.
    if steps := weight_steps(game):
        text += f", for weights rounded to 1/{steps:,} of the heaviest"
    return f"{text}."


def describe_scope(board: Board) -> str:
    """Return a sentence on the lists, moves, mode and limit that a proof or a bound holds for."""
    game = board.game
    searched_whole_list = searched_guesses(game, "optimal") in ("all", "secrets")
    if searched_whole_list:
        guesses = f" and {game.guesses.count()} guesses"
    else:
        guesses = f", guessing {describe_searched_guesses(game)}"
    limit = f"at most {game.max_guesses} guesses" if game.max_guesses else "no guess limit"
    after_moves = ""
    if board.moves:
        after_moves = " after " + " ".join(f"{guess}:{clue}" for guess, clue in board.moves)
    fingerprint = board.fingerprint[:_FINGERPRINT_DIGITS]
    return (
        f"Unriddle {VERSION} searched {game.name} with {game.secrets.count()} secrets{guesses} "
        f"(fingerprint {fingerprint}){after_moves}, in {game.mode} mode, with {limit}."
    )


def _is_exact_search(result: "Bench") -> bool:
    """Return whether these are the figures of the exact search's tree, over every secret."""
    return result.strategy == "optimal" and not result.sampled


def _strategy_label(result: "Bench") -> str:
    """Return the strategy's name, with a warning if it is an exact search that did not finish."""
    if _is_exact_search(result) and result.proof == "none":
        return f"{result.strategy} (stopped, unproved)"
    return result.strategy
