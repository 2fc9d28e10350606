"""Ranking openings, and proving the best play after one, each as a whole process."""

import json

from harness import UNRIDDLE, published_lists, run, table


def ranking(name, game, size):
    took = run(*UNRIDDLE, "openers", *game, "--size", size, "--json")
    found = json.loads(took.output)
    best = found["openers"][0]
    figures = f"{best['expected_guesses']:.4f}", best["total"] or "", best["exact"], found["proved"]
    return name, ",".join(best["guesses"]), *figures, f"{took.cpu:.1f}", f"{took.megabytes:.0f}"


def proof(game, opening):
    took = run(*UNRIDDLE, "tree", *game, "--strategy", "optimal", "--first", opening, "--json")
    made = json.loads(took.output)
    return opening, made["total"], made["proof"], f"{took.cpu:.1f}"


if __name__ == "__main__":
    games = {"Mastermind": ("mastermind",), "Wordle, built-in": ("wordle",)}
    if lists := published_lists():
        published = ("wordle", "--answers", lists[0], "--guesses", lists[1])
        games["Wordle, published"] = published
        proofs = (proof(published, opening) for opening in ("parse,clint", "crane,spilt"))
        table(("Opening", "Total", "Proof", "CPU seconds"), proofs)
    table(
        ("Game", "Best found", "Mean", "Total", "Exact", "Ranking proved", "CPU seconds", "MB"),
        (ranking(name, game, size) for name, game in games.items() for size in (1, 2, 3)),
    )
