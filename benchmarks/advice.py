"""Measure the quality of Wordle advice, in two tables.

The first shows what it costs to limit the probes, which are guesses that cannot win but give a
useful clue, to everyday words. The second compares the figures that a review gives for some openers
with their proved means. Both need the published lists: see `published_lists`.
"""

import time

from harness import published_lists, table

import unriddle
from unriddle.model import Position
from unriddle.strategies.solver import Solver
from unriddle.util.cache import clear_all_caches

ANSWER_COUNT = 2315
GUESS_LIMIT = 6
# For each opener, the fewest guesses that find all the published answers, as Alex Selby proved.
PROVED_TOTALS = {
    "salet": 7920,
    "slate": 7928,
    "crane": 7930,
    "soare": 7997,
    "raise": 8014,
    "adieu": 8370,
}


def probes_rows(answers):
    """Yield a row for each value of `--probes`, playing the answers that the built-in list has."""
    default_game = unriddle.game("wordle")
    everyday = default_game.preferred_probes
    solver = Solver(first=unriddle.solve(default_game).guess)
    for probes in None, "everyday", "all", "none":
        game = unriddle.game("wordle", probes=probes)
        secrets = [word for word in answers if word in game.secrets]
        games = [solver.play(Position.start(game), (secret,)).moves for secret in secrets]
        # The last guess is the secret, which the solver did not choose.
        with_rare_word = sum(
            any(guess not in everyday for guess, _ in moves[:-1]) for moves in games
        )
        mean = sum(map(len, games)) / len(games)
        lost = sum(len(moves) > GUESS_LIMIT for moves in games)
        label = f"`{probes}`" if probes else "Not given"
        yield label, f"{len(games):,}", f"{mean:.3f}", lost, f"{with_rare_word / len(games):.1%}"


def opener_rows(answers, guesses):
    """Yield a row for each opener: its proved mean, and what a review says with empty caches."""
    for opener, total in PROVED_TOTALS.items():
        clear_all_caches()
        game = unriddle.game("wordle", answers=answers, guesses=guesses)
        start = time.process_time()
        turn = unriddle.review(game, [opener], "moist").turns[0]
        figures = total / ANSWER_COUNT, turn.expected_guesses, turn.guesses_lost
        yield opener, *(f"{figure:.4f}" for figure in figures), f"{time.process_time() - start:.1f}"


if __name__ == "__main__" and (lists := published_lists()):
    header = "`--probes`", "Games", "Mean", "Lost", "With a rare word"
    table(header, probes_rows(lists[0].read_text().split()))
    table(("Opener", "Proved mean", "Ours", "Charged", "CPU seconds"), opener_rows(*lists))
