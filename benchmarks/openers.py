"""Time the ranking of openings, and the proof of the best play after one, as whole processes.

An opening is one or more guesses that start every game, whatever their clues. A total is the
guesses that it takes to find every secret once.
"""

import json

from harness import UNRIDDLE, published_lists, run, table


def ranking_row(name, game_arguments, size):
    """Return the row for the best opening of `size` guesses that `unriddle openers` finds."""
    process = run(*UNRIDDLE, "openers", *game_arguments, "--size", size, "--json")
    found = json.loads(process.output)
    best = found["openers"][0]
    figures = f"{best['expected_guesses']:.4f}", best["total"] or "", best["exact"], found["proved"]
    return (
        name,
        ",".join(best["guesses"]),
        *figures,
        f"{process.cpu:.1f}",
        f"{process.megabytes:.0f}",
    )


def proof_row(game_arguments, opening):
    """Return the row for proving the least total after an opening."""
    process = run(
        *UNRIDDLE, "tree", *game_arguments, "--strategy", "optimal", "--first", opening, "--json"
    )
    tree = json.loads(process.output)
    return opening, tree["total"], tree["proof"], f"{process.cpu:.1f}"


if __name__ == "__main__":
    games = {"Mastermind": ("mastermind",), "Wordle, built-in": ("wordle",)}
    if lists := published_lists():
        published = ("wordle", "--answers", lists[0], "--guesses", lists[1])
        games["Wordle, published"] = published
        proofs = (proof_row(published, opening) for opening in ("parse,clint", "crane,spilt"))
        table(("Opening", "Total", "Proof", "CPU seconds"), proofs)
    table(
        ("Game", "Best found", "Mean", "Total", "Exact", "Ranking proved", "CPU seconds", "MB"),
        (
            ranking_row(name, game_arguments, size)
            for name, game_arguments in games.items()
            for size in (1, 2, 3)
        ),
    )
