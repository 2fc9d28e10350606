"""Colours and special characters, as far as the terminal can show them.

Colours are written as "#rrggbb", and become ANSI escape codes through Click. Rich is not used here,
because importing it takes longer than working out a hint.
"""

import os
import sys

import click

from unriddle.cli.output import escape_controls
from unriddle.views.palette import text_color_for

# The standard palette of 256 colours starts with 16 that a terminal's theme may change, so those
# are avoided. Next comes a 6 × 6 × 6 cube of red, green and blue, and last a ramp of 24 greys.
_CUBE_START = 16
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_GREYS_START = 232
_DARKEST_GREY, _LIGHTEST_GREY, _GREY_STEP = 8, 238, 10


def uses_color() -> bool:
    """Return whether standard output is a terminal that wants ANSI escape codes."""
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.getenv("TERM") != "dumb"


def glyph(fancy: str, plain: str) -> str:
    """Return `fancy` if standard output takes Unicode, or else its ASCII stand-in `plain`."""
    encoding = sys.stdout.encoding or "utf-8"
    return fancy if encoding.lower().startswith("utf") else plain


def styled(
    text: str, background: str | None = None, foreground: str | None = None, *, bold: bool = False
) -> str:
    """Return the text ready to print, in colour or bold if the terminal allows that.

    Text on a background is always bold, and by default in a colour that shows up on it. Without a
    `background`, the `foreground` is ignored.

    Text without any style should come through here too: its control characters are spelled out, so
    that a word from a user's file cannot send commands to the terminal.
    """
    text = escape_controls(text)
    if not uses_color() or not (background or bold):
        return text
    if background is None:
        return click.style(text, bold=True)
    foreground = foreground or text_color_for(background)
    return click.style(
        text, fg=_terminal_color(foreground), bg=_terminal_color(background), bold=True
    )


def _terminal_color(color: str) -> int | tuple[int, int, int]:
    """Return "#rrggbb" as (red, green, blue) if the terminal has 24-bit colour.

    Otherwise return the number of a close colour in the standard palette.
    """
    red, green, blue = bytes.fromhex(color.removeprefix("#"))
    if os.environ.get("COLORTERM") in ("truecolor", "24bit"):
        return red, green, blue
    if red == green == blue and _DARKEST_GREY <= red <= _LIGHTEST_GREY:
        return _GREYS_START + (red - _DARKEST_GREY) // _GREY_STEP
    # The three levels are the digits of a number in base 6.
    return _CUBE_START + 36 * _cube_level(red) + 6 * _cube_level(green) + _cube_level(blue)


def _cube_level(intensity: int) -> int:
    """Return the index of the cube's level that is nearest to an intensity from 0 to 255."""
    return min(range(len(_CUBE_LEVELS)), key=lambda level: abs(_CUBE_LEVELS[level] - intensity))
