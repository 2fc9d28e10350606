"""Words the counts that alphametics report, such as "no solutions" or "2 steps"."""

from unriddle.util.text import pluralize


def counted_or_no(count: int, noun: str) -> str:
    """Return a count with its noun, as in "no solutions", "1 solution" or "2 solutions"."""
    return pluralize(count, noun) if count else f"no {noun}s"
