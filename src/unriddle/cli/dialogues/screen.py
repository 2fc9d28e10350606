"""The input and output of a dialogue, on a terminal or through pipes.

On a terminal, `unriddle play` draws its board again in the same place after each guess. To do that
it must know how far up the board starts, so everything that is printed or typed goes through a
`Screen`, which counts the lines.
"""

import contextlib
import math
import os
import sys
from collections.abc import Iterable

from unriddle.cli.drawing.layout import print_lines, terminal_width, visible_width, wrap_text
from unriddle.cli.drawing.styling import styled, uses_color
from unriddle.cli.output import escape_controls

# ANSI escape codes: move to the start of the line so many lines up, and erase all below.
_CURSOR_UP = "\x1b[{lines}F"
_ERASE_BELOW = "\x1b[J"
# The most characters of a piped line that are echoed.
_MAX_ECHO_LENGTH = 200
# Piped input may start with this, if it was saved on Windows.
_BYTE_ORDER_MARK = "\ufeff"


class Screen:
    """Prints lines and asks questions, and can draw over what it has printed."""

    def __init__(self) -> None:
        # Whether a person is typing at a terminal, and watching it.
        self.interactive = sys.stdin.isatty() and sys.stdout.isatty()
        # How many lines `redraw` must erase, and the terminal's width when they began.
        self._lines_to_erase = 0
        self._width = terminal_width()
        if self.interactive:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  Importing it gives `input` editing and history.

    def show(self, lines: Iterable[str]) -> None:
        """Print lines that are already styled and laid out."""
        lines = list(lines)
        print_lines(lines)
        for line in lines:
            # Even an empty line takes one.
            self._lines_to_erase += max(1, _screen_lines(line.rstrip(" ")))

    def say(self, text: str, *, bold: bool = False) -> None:
        """Print plain text, wrapped to fit."""
        self.show(wrap_text(text, bold=bold))

    def show_error(self, error: Exception) -> None:
        """Print an error's message as a sentence, with a capital letter and a full stop."""
        message = str(error)
        sentence = message[0].upper() + message[1:]
        if not sentence.endswith((".", "?")):
            sentence += "."
        self.say(sentence)

    def redraw(self, lines: Iterable[str]) -> None:
        """Print the lines in place of everything since the last `redraw` or `keep`.

        Where that cannot be erased, print them below it.
        """
        if self._lines_to_erase and self._can_erase():
            sys.stdout.write(_CURSOR_UP.format(lines=self._lines_to_erase) + _ERASE_BELOW)
        self.keep()
        self.show(lines)

    def keep(self) -> None:
        """Protect what is on the screen now from the next `redraw`."""
        self._lines_to_erase = 0
        self._width = terminal_width()

    def ask(self, prompt: str) -> str:
        """Return the line that the user types, stripped. Raise `EOFError` if the input ends."""
        prompt = escape_controls(prompt)
        try:
            typed = input(prompt)
        except EOFError:
            print_lines([""])  # End the prompt's line.
            raise
        if self.interactive:
            self._lines_to_erase += _screen_lines(prompt + typed)
        else:
            # Nothing echoed the line, and a transcript should read as a dialogue.
            print_lines([styled(typed[:_MAX_ECHO_LENGTH])])
        return typed.strip().lstrip(_BYTE_ORDER_MARK)

    def _can_erase(self) -> bool:
        """Return whether the cursor can be moved back over exactly the lines that were counted."""
        if not (self.interactive and uses_color()):
            return False
        # A terminal that was resized may have wrapped the lines anew.
        if terminal_width() != self._width:
            return False
        # The cursor cannot reach lines that have scrolled off the top.
        return self._lines_to_erase < os.get_terminal_size(sys.stdout.fileno()).lines


def _screen_lines(text: str) -> int:
    """Return how many lines of the screen the text fills, once the terminal has wrapped it."""
    return math.ceil(visible_width(text) / terminal_width())
