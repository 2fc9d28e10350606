"""The `unriddle` command: finds the subcommand, and turns every ending into an exit status."""

import gc
import importlib
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from unriddle.util.errors import Impossible, UnriddleError
from unriddle.util.terminal import complain, configure_streams, exit_status

# Each is `command` in the module of that name, imported when asked for so that a hint starts fast.
COMMANDS = (
    *("solve", "assist", "play", "review", "score", "games"),
    *("check", "bench", "openers", "tree", "verify", "grade"),
    *("alphametic", "worksheet", "serve"),
)


class _Closed(Exception):
    """Carries a closed pipe past Click, which would answer it with status 1, our "no"."""


@contextmanager
def _past_click() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise _Closed from None


class _LazyGroup(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _past_click():  # --help prints here.
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with _past_click():
            return super().invoke(ctx)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(
            f"unriddle.cli.commands.{cmd_name}"
        ).command
        return command


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="unriddle")
@click.pass_obj
def cli(imported: Callable[[], None] | None) -> None:
    """Play, solve and study code-breaking games.

    A GAME is one that `unriddle games` lists, or FILE.py:NAME for one of your own.

    \b
    Examples:
      unriddle solve wordle crane:--Y-G
      unriddle play mastermind
      unriddle alphametic solve "SEND + MORE = MONEY"
    """
    if imported:
        imported()


def run(arguments: list[str] | None = None, imported: Callable[[], None] | None = None) -> int:
    """Runs one command line. The status is 0 when done, 1 for a true "no", 2 for bad input.

    `imported` is called between loading the subcommand and running it.
    """
    return exit_status(lambda: _status(arguments, imported))


def _status(arguments: list[str] | None, imported: Callable[[], None] | None) -> int:
    try:
        # On Windows, Click would take the % and * of an equation for variables and file names.
        status = cli.main(
            arguments, "unriddle", standalone_mode=False, windows_expand_args=False, obj=imported
        )
        sys.stdout.flush()
    except _Closed:
        raise BrokenPipeError from None
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return 2
    except click.ClickException as error:
        complain(error.format_message())
        return 2
    except UnriddleError as error:
        complain(str(error))
        return 1 if isinstance(error, Impossible) else 2
    except (click.Abort, KeyboardInterrupt):
        return 130
    return status if isinstance(status, int) else 0


def main() -> None:
    # NumPy's linear algebra is never used, and starting its threads costs more than a hint.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    configure_streams()
    # Importing makes many objects and no garbage, and collecting them is an eighth of a short
    # command. What the command itself makes is still collected, or nanobind would call it a leak.
    gc.set_threshold(100_000)
    sys.exit(run(imported=gc.freeze))
