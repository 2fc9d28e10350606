"""Draws the review of a game, which compares each of a player's guesses with the engine's.

The *engine* is Unriddle's own solver. `review.engine` is the game that it played against the same
secret. `review_text` has already put everything into words, so this module only lays them out.
"""

from unriddle.analysis.review import Review
from unriddle.cli.drawing.advice import draw_position
from unriddle.cli.drawing.layout import draw_table, wrap_text
from unriddle.cli.drawing.several_boards import draw_boards
from unriddle.views.phrases import estimates_note
from unriddle.views.review import players_view, review_text


def draw_review(review: Review) -> list[str]:
    """Return the player's board, a table of the turns, a summary, and the engine's own game."""
    wording = review_text(review)
    lines = wrap_text(review.position.game.goal) + draw_boards(players_view(review))
    lines += ["", *draw_table(wording.table)]
    if not review.exact:  # Some of the figures are estimates.
        lines += wrap_text(estimates_note(all_exact=False))
    lines.append("")

    # Each is a sentence such as "Guess 2 ignored a clue: position 5 is E (row 1)."
    faults = [fault for turn in wording.turns for fault in turn.faults]
    for fault in faults:
        lines += wrap_text(fault, hang="  ")
    if faults:
        lines.append("")

    lines += wrap_text(wording.verdict, bold=True)
    for before, figure, after in wording.figures:
        lines += wrap_text(f"{before} {figure} {after}.")
    # This is empty unless an option restricted the best play.
    lines += wrap_text(wording.scope)
    lines += ["", *wrap_text(f"{wording.engine}:", bold=True)]
    return lines + draw_position(review.engine)
