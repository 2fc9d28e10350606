"""`unriddle alphametic`: the commands for puzzles such as SEND + MORE = MONEY.

`solve`, `explain` and `compose` each have a module here. Click shows the docstring of a command as
its `--help`, in which a line with only \\b keeps the next paragraph from being rewrapped.
"""

import click

from unriddle.cli.commands.alphametic import compose, explain, solve


@click.group(commands=[solve.command, explain.command, compose.command])
def command() -> None:
    """Solve, explain and make puzzles like SEND + MORE = MONEY.

    In an alphametic, each letter stands for a different digit, and no word starts with 0.

    \b
    Examples:
      unriddle alphametic solve "SEND + MORE = MONEY"
      unriddle alphametic explain "TO + GO = OUT"
      unriddle alphametic compose words.txt --addends 3
    """


@command.command()
def menu() -> None:
    """Choose a well-known puzzle to solve, or type your own.

    \b
    Examples:
      unriddle alphametic menu
    """
    # The menu belongs to a course exercise. It is imported late, since nothing else here needs it.
    from unriddle.classroom import _wordmath_menu

    _wordmath_menu.run()
