"""A file of games, graded."""

from unriddle.analysis.grading import Average, Grades
from unriddle.util.text import counted
from unriddle.views.phrases import narrowed_by_probes


def grade_lines(grades: Grades) -> list[str]:
    low, high = grades.win_interval
    skipped = f"; {counted(len(grades.skipped), 'bad line')} skipped" * bool(grades.skipped)
    estimated = grades.judged - grades.exact
    kind = f"estimated for {estimated:,} of {counted(grades.judged, 'move')}"
    lines = [
        f"{counted(grades.games, 'game')}{skipped}",
        f"Won: {grades.won:,}, or {grades.won / grades.games:.1%} ({low:.1%} to {high:.1%})",
        *([f"Guesses: {_each(grades.guesses, 'a win')}"] if grades.won else []),
        f"Illegal guesses: {int(grades.illegal.total):,}, or {_each(grades.illegal)}",
        f"Guesses that ignore a clue: {int(grades.ignored_clues.total):,}, "
        f"or {_each(grades.ignored_clues)}",
        f"Regret: {_each(grades.regret, 'guesses a game')}, {kind if estimated else 'exact'}",
    ]
    if narrowed := narrowed_by_probes(grades.game):
        lines.append(narrowed)
    return [*lines, "Brackets hold 95% intervals."]


def _each(average: Average, unit: str = "a game") -> str:
    interval = " ({:.3f} to {:.3f})".format(*average.interval) if average.interval else ""
    return f"{average.mean:.3f} {unit}{interval}"
