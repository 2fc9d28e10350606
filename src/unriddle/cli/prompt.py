"""The prompt of `play` and `assist`: lines in, and the commands among them."""

import contextlib
import os
import sys
from collections.abc import Iterable, Mapping

from unriddle.cli.drawing.paint import colored, columns, flow, paint, prose, show, width
from unriddle.cli.output import printable
from unriddle.model import Game
from unriddle.util.errors import Malformed, quoted

_ALIASES = {"?": "help", "q": "quit", "exit": "quit", "giveup": "give up", "resign": "give up"}


class Screen:
    """A dialogue that can draw over its last frame, where a terminal allows that."""

    def __init__(self) -> None:
        self.live = sys.stdin.isatty() and sys.stdout.isatty()
        self._lines = 0
        self._columns = columns()
        if self.live:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  Importing it gives `input` editing and history.

    def show(self, lines: Iterable[str]) -> None:
        lines = list(lines)
        show(lines)
        self._lines += sum(max(1, -(-width(line.rstrip(" ")) // columns())) for line in lines)

    def say(self, text: str, *, bold: bool = False) -> None:
        self.show(prose(text, bold=bold))

    def explain(self, error: Exception) -> None:
        text = str(error)
        self.say(text[0].upper() + text[1:] + "." * (not text.endswith((".", "?"))))

    def frame(self, lines: Iterable[str]) -> None:
        """Replaces the last frame and all that was said since, if it is still on the screen."""
        if self._lines and self._can_erase():
            sys.stdout.write(f"\x1b[{self._lines}F\x1b[J")
        self.keep()
        self.show(lines)

    def keep(self) -> None:
        """What is on the screen now stays there."""
        self._lines, self._columns = 0, columns()

    def ask(self, prompt: str) -> str:
        """Raises EOFError at the end of the input."""
        prompt = printable(prompt)
        try:
            typed = input(prompt)
        except EOFError:
            show([""])
            raise
        if self.live:
            self._lines += 1 + (width(prompt + typed) - 1) // columns()
        else:
            # Nothing echoed the line, and a transcript should read as a dialogue.
            show([paint(typed[:200])])
        return typed.strip().lstrip("\ufeff")

    def _can_erase(self) -> bool:
        if not (self.live and colored()) or columns() != self._columns:
            return False
        return self._lines < os.get_terminal_size(sys.stdout.fileno()).lines


def command_in(typed: str, game: Game, commands: Iterable[str]) -> tuple[str, str] | None:
    """The command on this line and the text after it.

    A word that could be played, such as HINT in a game of four letters, needs a slash before it.
    """
    words = typed.removeprefix("/").split()
    slashed = typed.startswith("/") and typed[1:2].isalpha()
    for count in (2, 1):
        name = " ".join(words[:count]).lower()
        # "q u i l t" is a guess.
        name = _ALIASES.get(name, name) if len(words) == 1 else name
        if name in commands and (slashed or not game.is_legal(" ".join(words[:count]))):
            return name, " ".join(words[count:])
    if slashed:
        raise Malformed(f"there is no command {quoted(typed)}; /help lists them")
    return None


def command_list(game: Game, commands: Iterable[str]) -> list[str]:
    *names, last = _spelled(game, commands)
    return flow(["Commands:", *(f"{name}," for name in names), last], hang="  ")


def command_help(game: Game, commands: Mapping[str, str]) -> list[str]:
    names = _spelled(game, commands)
    texts = zip(names, commands.values(), strict=True)
    return [line for name, text in texts for line in prose(name + text, "  ", "  ")]


def _spelled(game: Game, commands: Iterable[str]) -> list[str]:
    slash = "/" * any(game.is_legal(name) for name in commands)
    return [slash + name for name in commands]
