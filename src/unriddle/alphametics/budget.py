"""The budget that bounds the work spent on an alphametic.

A budget counts work and not time, so a result is the same on every machine. Its unit is that of the
native (C++) search for solutions, which does about 100,000,000 units a second. Python code charges
fixed prices in the same unit.
"""

from unriddle.util.errors import check_number

# In effect no limit. It still fits the native search's 64-bit counter.
MAX_BUDGET = 2**62
# About three seconds: the default for explanations and hints. Solving has no limit by default.
DEFAULT_BUDGET = 300_000_000


class BudgetSpent(Exception):
    """Raised inside a search to abandon it when its budget has run out."""


def check_budget(budget: int) -> int:
    """Return a user's budget, or raise an error if it is not a whole number in range."""
    return check_number("the budget", budget, 0, MAX_BUDGET)
