"""Wording the result of the `grade` command, which scores a file of games that a program played.

The figures come from `analysis.grading`. The main one is *regret*: the guesses that the player's
moves are expected to cost, beyond those of the best play.
"""

from unriddle.analysis.grading import Average, Grades
from unriddle.util.text import pluralize
from unriddle.views.phrases import probes_note


def grade_lines(grades: Grades) -> list[str]:
    """Return the report, one figure to a line. At least one game must have been graded."""
    heading = pluralize(grades.games, "game")
    if grades.skipped:
        heading += f"; {pluralize(len(grades.skipped), 'bad line')} skipped"
    low, high = grades.win_interval
    lines = [
        heading,
        f"Won: {grades.won:,}, or {grades.won / grades.games:.1%} ({low:.1%} to {high:.1%})",
    ]
    if grades.won:
        lines.append(f"Guesses: {_mean_and_interval(grades.guesses, 'a win')}")
    lines += [
        f"Illegal guesses: {_total_and_mean(grades.illegal)}",
        f"Guesses that ignore a clue: {_total_and_mean(grades.ignored_clues)}",
        f"Regret: {_mean_and_interval(grades.regret, 'guesses a game')}, {_exactness(grades)}",
    ]
    # This says so if an option restricted the guesses of the best play.
    if note := probes_note(grades.game):
        lines.append(note)
    lines.append("Brackets hold 95% intervals.")
    return lines


def _exactness(grades: Grades) -> str:
    """Return "exact" if every move's regret is proved, or else how many were estimated."""
    estimated_moves = grades.judged_moves - grades.exact_moves
    if not estimated_moves:
        return "exact"
    return f"estimated for {estimated_moves:,} of {pluralize(grades.judged_moves, 'move')}"


def _total_and_mean(average: Average) -> str:
    """Return text such as "6, or 2.000 a game (0.868 to 3.132)"."""
    return f"{int(average.total):,}, or {_mean_and_interval(average, 'a game')}"


def _mean_and_interval(average: Average, unit: str) -> str:
    """Return text such as "4.000 a win (2.868 to 5.132)". A single value has no interval."""
    text = f"{average.mean:.3f} {unit}"
    if average.interval:
        low, high = average.interval
        text += f" ({low:.3f} to {high:.3f})"
    return text
