"""The `unriddle` command: finds the subcommand, and turns every ending into an exit status."""

import gc
import importlib
import io
import os
import sys

import click

from unriddle.cli.output import complain
from unriddle.util.errors import Impossible, UnriddleError

# Each is `command` in the module of that name, imported when asked for so that a hint starts fast.
COMMANDS = (
    *("solve", "assist", "play", "review", "score", "games"),
    *("check", "bench", "openers", "tree", "verify", "alphametic", "worksheet", "serve"),
)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"unriddle.cli.{cmd_name}").command
        return command


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="unriddle")
def cli() -> None:
    """Play, solve and study code-breaking games.

    A GAME is one that `unriddle games` lists, or FILE.py:NAME for one of your own.

    \b
    Examples:
      unriddle solve wordle crane:--Y-G
      unriddle play mastermind
      unriddle alphametic solve "SEND + MORE = MONEY"
    """


def run(arguments: list[str] | None = None) -> int:
    """Runs one command line. The status is 0 when done, 1 for a true "no", 2 for bad input."""
    try:
        status = cli.main(arguments, prog_name="unriddle", standalone_mode=False)
        sys.stdout.flush()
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
    except BrokenPipeError:
        # Python flushes again as it exits, and would report the closed pipe there.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status if isinstance(status, int) else 0


def main() -> None:
    # NumPy's linear algebra is never used, and starting its threads costs more than a hint.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # Importing makes many objects and no garbage, and the last collection would free only what the
    # system is about to. Together they are an eighth of a short command.
    gc.set_threshold(100_000)
    status = run()
    gc.freeze()
    sys.exit(status)
