"""Lets a message name an option in the terms of whichever front end will show it.

One option has a different name in each front end:

    Python              the option weight_column
    The command line    --weight-column
    The web page        the option “Weight column”

Code that words a message calls `option_name` with the option's Python keyword. A front end does its
work inside `naming_options`. So the message is right when it is made, and nothing has to search or
rewrite its text, which may quote what the user typed.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# A function from an option's Python keyword to the words that name it in a sentence.
OptionNamer = Callable[[str], str]


def as_keyword(keyword: str) -> str:
    """Name an option for a caller in Python."""
    return f"the option {keyword}"


def as_field(label: str) -> str:
    """Name an option by the label of its field in a form."""
    return f"the option “{label}”"


# This is not a plain global, because `unriddle serve` runs two front ends in one process: the
# command line, and the web page.
current_namer: ContextVar[OptionNamer] = ContextVar("current_namer", default=as_keyword)


def option_name(keyword: str) -> str:
    """Return what the current front end calls the option with this Python keyword."""
    return current_namer.get()(keyword)


@contextmanager
def naming_options(namer: OptionNamer) -> Iterator[None]:
    """Have `namer` name the options in every message that is made within the block."""
    token = current_namer.set(namer)
    try:
        yield
    finally:
        current_namer.reset(token)
