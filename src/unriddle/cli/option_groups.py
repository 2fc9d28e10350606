"""Lists a command's options under headings in `--help`, with the everyday ones first.

Click prints all options in one list, and some commands have over thirty. To divide them, make the
command a `GroupedCommand`, and declare each option through its group:

    @click.command(cls=GroupedCommand)
    @EVERYDAY.option("--top", type=int, help="How many guesses to list.")
    @OTHER.option("--threads", type=int, help="How many threads to use.")
    def command(top, threads): ...
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import click

_Function = TypeVar("_Function", bound=Callable[..., Any])


class OptionGroup(NamedTuple):
    """A heading in `--help`. Groups are printed by `rank`, the lowest first."""

    rank: int
    heading: str

    def option(self, *flags: str, **settings: Any) -> Callable[[_Function], _Function]:
        """Return a decorator like `click.option`, whose option is listed in this group."""
        return click.option(*flags, cls=GroupedOption, group=self, **settings)


# The ranks leave gaps, so that a command can put a group of its own between two of these.
EVERYDAY = OptionGroup(0, "Everyday options")
RULES = OptionGroup(20, "Rules of the game")
WORD_FILTERS = OptionGroup(30, "Which words to consider")
WORD_LISTS = OptionGroup(40, "Word lists and alphabets")
STRATEGY = OptionGroup(50, "How guesses are chosen")
PROOFS = OptionGroup(60, "Proofs, with --strategy optimal")
OTHER = OptionGroup(100, "Other options")


class GroupedOption(click.Option):
    """A Click option that knows which group it is listed in."""

    def __init__(self, *args: Any, group: OptionGroup, **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.group = group


class GroupedCommand(click.Command):
    """A Click command whose help has a section for each group of options."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Write each group's options, in the order in which they were declared."""
        rows_by_group = defaultdict(list)
        for param in self.get_params(ctx):
            row = param.get_help_record(ctx)
            if isinstance(param, click.Option) and row is not None:
                # Click adds --help itself, as an ordinary option.
                group = param.group if isinstance(param, GroupedOption) else OTHER
                rows_by_group[group].append(row)
        for group in sorted(rows_by_group):
            with formatter.section(group.heading):
                formatter.write_dl(rows_by_group[group])
