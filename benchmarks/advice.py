"""What everyday probes cost, and how near the figures of openers come to their proved means."""

import time

from harness import published_lists, table

import unriddle
from unriddle.model import Position
from unriddle.strategies.solver import Solver
from unriddle.util.cache import clear_all_caches

# Selby's totals on the published lists.
PROVED = {"salet": 7920, "slate": 7928, "crane": 7930, "soare": 7997, "raise": 8014, "adieu": 8370}


def probes_rows(answers):
    usual = unriddle.game("wordle")
    everyday, solver = usual.preferred_probes, Solver(first=unriddle.solve(usual).guess)
    for probes in None, "everyday", "all", "none":
        game = unriddle.game("wordle", probes=probes)
        secrets = [word for word in answers if word in game.secrets]
        games = [solver.play(Position.start(game), (secret,)).moves for secret in secrets]
        obscure = sum(any(guess not in everyday for guess, _ in moves[:-1]) for moves in games)
        mean, lost = sum(map(len, games)) / len(games), sum(len(moves) > 6 for moves in games)
        share = f"{obscure / len(games):.1%}"
        yield (
            f"`{probes}`" if probes else "Not given",
            f"{len(games):,}",
            f"{mean:.3f}",
            lost,
            share,
        )


def opener_rows(answers, guesses):
    for opener, total in PROVED.items():
        clear_all_caches()
        game, start = unriddle.game("wordle", answers=answers, guesses=guesses), time.process_time()
        turn = unriddle.review(game, [opener], "moist").turns[0]
        figures = total / 2315, turn.expected_guesses, turn.guesses_lost
        yield opener, *(f"{each:.4f}" for each in figures), f"{time.process_time() - start:.1f}"


if __name__ == "__main__" and (lists := published_lists()):
    header = "`--probes`", "Games", "Mean", "Lost", "With a rare word"
    table(header, probes_rows(lists[0].read_text().split()))
    table(("Opener", "Proved mean", "Ours", "Charged", "CPU seconds"), opener_rows(*lists))
