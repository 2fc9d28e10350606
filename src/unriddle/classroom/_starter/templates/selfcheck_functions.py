"""Tries your functions on some examples. It needs nothing but Python.

    python selfcheck.py              tries them all
    python selfcheck.py FUNCTION     tries one

The marker tries many more inputs, so passing here is a good sign but no promise.
"""

from __future__ import annotations

import copy
import io
import math
import os
import re
import sys
import threading
from contextlib import redirect_stdout, suppress
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest.mock import patch

WORK_FILE = ""
SECONDS_ALLOWED = 20
# For each function, a list of (arguments, how to compare, what is expected, lines to type).
EXAMPLES: dict[str, list[Any]] = {}

HOW_SHOWN = {
    "matches": "text of the form ",
    "same items": "in any order, ",
    "becomes": "the arguments to become ",
    "prints": "it to print ",
}


# What the work prints goes here.
SCREEN = io.TextIOWrapper(io.BytesIO(), "utf-8", "replace", "\n")


class Keyboard(io.StringIO):
    """Gives the lines to type. It ends the check if the work keeps asking after the last."""

    asked = 0

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        self.asked += 1
        if self.asked > 1000:
            print("Your code asks for input again and again, and ignores errors.", file=sys.stderr)
            os._exit(1)
        return super().readline(size)


def take_printed() -> str:
    """Return what the work has printed since the last call, without spaces at the ends of lines."""
    SCREEN.seek(0)
    text = SCREEN.read()
    SCREEN.seek(0)
    SCREEN.truncate()
    return "\n".join(line.rstrip() for line in text.splitlines()).strip("\n")


def alike(one: Any, other: Any) -> bool:
    """Return whether two values are equal, if a tuple does for a list and rounding is ignored."""
    if isinstance(one, (list, tuple)) and isinstance(other, (list, tuple)):
        return len(one) == len(other) and all(map(alike, one, other))
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(alike(one[key], other[key]) for key in one)
    if isinstance(one, (int, float)) and isinstance(other, float):
        return math.isclose(one, other, abs_tol=0 if other else 1e-12)
    return bool(one == other)


def is_right(got: Any, test: str, expected: Any) -> bool:
    """Return whether what came of a call is what the example expects."""
    if test == "matches":
        return isinstance(got, str) and re.fullmatch(expected, got) is not None
    if test == "same items":
        return isinstance(got, (list, tuple)) and sorted(map(repr, got)) == sorted(
            map(repr, expected)
        )
    if test == "truth":
        return bool(got) == bool(expected)
    return test == "runs" or alike(got, expected)


def try_example(function: Any, arguments: Any, test: str, expected: Any, typed: Any) -> str:
    """Make one call. Return what went wrong, or an empty string if nothing did."""
    given = copy.deepcopy(arguments)
    take_printed()
    keyboard = Keyboard("".join(line + "\n" for line in typed))
    try:
        with redirect_stdout(SCREEN), patch("sys.stdin", keyboard):
            got = function(*given)
            if hasattr(got, "__next__") or isinstance(got, range):
                got = list(got)
    except NotImplementedError:
        return "is not written yet"
    except EOFError:
        return "asks for more input than it should"
    except SystemExit:
        return "" if test == "runs" else "calls exit"
    except Exception as error:
        return f"raises {type(error).__name__}: {error}"
    if test == "becomes":
        got = given
    elif test == "prints":
        got = take_printed()
    if is_right(got, test, expected):
        return ""
    return f"gives {got!r}, but we expect {HOW_SHOWN.get(test, '')}{expected!r}"


def give_up(name: str) -> None:
    """End the check, since a function or the file itself does not finish."""
    if sys.__stdout__:
        sys.__stdout__.flush()
    print(f"{name} takes over {SECONDS_ALLOWED} seconds. Does a loop never end?", file=sys.stderr)
    os._exit(1)


def start_timer(name: str) -> threading.Timer:
    """Return a running timer, which ends the check unless it is cancelled in time."""
    timer = threading.Timer(SECONDS_ALLOWED, give_up, [name])
    timer.daemon = True
    timer.start()
    return timer


def check(name: str, work: dict[str, Any]) -> bool:
    """Try one function, say how it did, and return whether it was right every time."""
    if not callable(work.get(name)):
        print(f"{name} is missing")
        return False
    for arguments, test, expected, typed in EXAMPLES[name]:
        timer = start_timer(name)
        problem = try_example(work[name], arguments, test, expected, typed)
        timer.cancel()
        if problem:
            typing = f", after typing {list(typed)}," if typed else ""
            print(f"{name}({', '.join(map(repr, arguments))}){typing} {problem}")
            return False
    if all(example[1] == "runs" for example in EXAMPLES[name]):
        print(f"{name} runs, but only the marker can tell whether it is right")
    else:
        print(f"{name} is right on these examples")
    return True


def main() -> int:
    """Check the functions that the command line names, or all, and return the exit status."""
    names = sys.argv[1:] or list(EXAMPLES)
    if not set(names) <= set(EXAMPLES):
        print(f"The functions are {', '.join(EXAMPLES)}.")
        return 2
    folder = Path(__file__).resolve().parent
    os.chdir(folder)
    sys.path.append(str(folder))
    module = sys.modules[Path(WORK_FILE).stem] = ModuleType(Path(WORK_FILE).stem)
    module.__file__ = str(folder / WORK_FILE)
    work = vars(module)
    code = compile(Path(WORK_FILE).read_bytes(), WORK_FILE, "exec")
    timer = start_timer(f"Running {WORK_FILE}")
    # The file may go on to play a game, which stops as soon as it asks for input.
    with redirect_stdout(SCREEN), patch("sys.stdin", Keyboard()), suppress(EOFError):
        exec(code, work)  # noqa: S102
    timer.cancel()
    results = [check(name, work) for name in names]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
