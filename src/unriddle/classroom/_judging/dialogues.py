"""Writes out what was printed and typed, for a student to read."""

import re
from collections.abc import Sequence

from unriddle.classroom._student_process.protocol import Event
from unriddle.views.marking import format_value

# The codes with which a program colours its text or moves the cursor.
_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;?]*[ -/]*[@-~]|\x1b[c78]")
# A long dialogue is shown as its first and last lines.
_FIRST_LINES, _LAST_LINES = 6, 30
_MAX_LINE_LENGTH = 200


def plain_text(printed: str) -> str:
    """Return printed text without terminal codes or carriage returns."""
    return _TERMINAL_CODE.sub("", printed).replace("\r", "")


def transcript(events: Sequence[Event]) -> tuple[str, ...]:
    """Return the lines of a dialogue as the screen would show them, with what was typed in «»."""
    text = ""
    for event in events:
        if event.kind == "printed":
            text += plain_text(event.text)
        elif event.kind == "typed":
            text += f"«{event.text}»\n"
        else:
            text += f"\n[calls {event.text}({', '.join(map(format_value, event.arguments))})]\n"
    lines = [line.rstrip()[:_MAX_LINE_LENGTH] for line in text.split("\n") if line.strip()]
    if len(lines) > _FIRST_LINES + _LAST_LINES:
        lines[_FIRST_LINES:-_LAST_LINES] = ["..."]
    return tuple(lines)
