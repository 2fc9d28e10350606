"""Shows the progress of a search that prints results as it goes, and lets Ctrl-C end it."""

import sys
import time
from contextlib import ExitStack
from typing import Self

from unriddle.cli.output import progress_bar
from unriddle.util.work import Progress

# The bar appears only when this many seconds have passed without a result.
_SECONDS_BEFORE_BAR = 0.3
# The status with which a shell reports Ctrl-C.
_INTERRUPTED_STATUS = 130


class SearchProgress:
    """A context manager for a progress bar that shows only in the pauses between results.

    Give `update` to the search, and call `hide` before printing each result. Ctrl-C ends the block
    quietly and sets `interrupted`, so that the command can still sum up what it has found.
    """

    def __init__(self, label: str) -> None:
        self.interrupted = False
        self._label = label
        # The bar is None while it is hidden. Closing the stack erases it.
        self._bar: Progress | None = None
        self._bar_context = ExitStack()
        self._show_at = time.monotonic() + _SECONDS_BEFORE_BAR

    def hide(self) -> None:
        """Erase the bar if it is showing, and start the wait before it shows again."""
        self._bar_context.close()
        self._bar = None
        self._show_at = time.monotonic() + _SECONDS_BEFORE_BAR

    def update(self, done: int, total: int) -> None:
        """Move the bar, first drawing it if the wait is over and there is a terminal to draw on."""
        if not self._bar and sys.stderr.isatty() and time.monotonic() > self._show_at:
            self._bar = self._bar_context.enter_context(progress_bar(self._label))
        if self._bar:
            self._bar(done, total)

    def exit_status(self, result_count: int) -> int:
        """Return the command's status: 130 after Ctrl-C, 1 if nothing was found, or else 0."""
        if self.interrupted:
            return _INTERRUPTED_STATUS
        return 0 if result_count else 1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, exception_class: type[BaseException] | None, *_: object) -> bool:
        self.hide()
        self.interrupted = exception_class is KeyboardInterrupt
        return self.interrupted
