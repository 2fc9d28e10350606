"""Runs a student's main file as a program, from its first line, as often as it is asked to.

Unlike `loader`, this stops at the first error, as Python would. Each run starts with new modules.
"""

import ast
import random
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import CodeType, ModuleType

from unriddle.classroom._student_process.console import Screen, using_console
from unriddle.classroom._student_process.error_kinds import ErrorKind, classify_error
from unriddle.classroom._student_process.failures import explain_failure
from unriddle.classroom._student_process.fair_play import barring, references_except
from unriddle.classroom._student_process.parsing import parse_leniently
from unriddle.classroom._student_process.protocol import Turn
from unriddle.classroom._student_process.statements import INTERRUPTION_NAME, compile_module
from unriddle.classroom._student_process.watchdog import (
    InputRequested,
    Interruption,
    TimeLimitExceeded,
    Watchdog,
)
from unriddle.classroom._submissions.model import Source, Submission
from unriddle.util.errors import UnriddleError
from unriddle.util.user_scripts import line_label


class WholeProgram:
    """A submission that is a console program.

    It puts itself on `sys.meta_path`, so that the student's files import each other through it.
    """

    def __init__(self, submission: Submission, folder: Path, seconds: float) -> None:
        """Prepare to run the program, allowing it `seconds` of processor time between inputs."""
        self._submission = submission
        self._places = submission.places
        self._folder = folder
        self._seconds = seconds
        self._compiled: dict[Source, list[CodeType]] = {}
        sys.meta_path.insert(0, self)
        sys.path.append(str((folder / submission.sources[0].name).parent))

    def run(self, seed: int, converse: Callable[[Turn], str | None]) -> Turn:
        """Run the program once, and return its last turn.

        Whenever it waits for input, `converse` is given its turn. That returns the line to type, or
        None to abandon the run.
        """
        screen = Screen()
        watchdog = Watchdog(self._seconds, self._places)
        is_abandoned = False

        def next_line() -> str:
            nonlocal is_abandoned
            line = None if is_abandoned else converse(Turn(screen.take(), ended=False))
            if line is None:
                is_abandoned = True
                raise InputRequested
            watchdog.restart()
            return line

        for name in self._submission.modules:
            sys.modules.pop(name, None)
        random.seed(seed)
        error, kind = "", ErrorKind.OTHER
        try:
            with barring(references_except(())), using_console(screen, next_line), watchdog:
                self._run_file(self._submission.sources[0], ModuleType("__main__"))
        except (SystemExit, InputRequested):
            pass
        except TimeLimitExceeded:
            error, kind = watchdog.message, ErrorKind.OUT_OF_TIME
        except BaseException as failure:
            error = explain_failure(self._places, failure)
            kind = classify_error(failure, self._places)
        return Turn(screen.take(), True, error, kind)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        """Claim an import if it names one of the student's files."""
        if name in self._submission.modules:
            return ModuleSpec(name, self)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        """Leave it to Python to make the module."""

    def exec_module(self, module: ModuleType) -> None:
        """Run the file of an import that `find_spec` claimed."""
        self._run_file(self._submission.modules[module.__name__], module)

    def _run_file(self, source: Source, module: ModuleType) -> None:
        if source not in self._compiled:
            self._compiled[source] = self._compile(source)
        path = self._folder / source.name
        vars(module).update({"__file__": str(path), INTERRUPTION_NAME: Interruption})
        sys.modules[module.__name__] = module
        for code in self._compiled[source]:
            # Running the student's code is the job of this process, which is confined.
            exec(code, vars(module))  # noqa: S102

    def _compile(self, source: Source) -> list[CodeType]:
        """Return the code of each cell of a file. Raise UnriddleError if one cannot be run."""
        if source.read_error:
            raise UnriddleError(source.read_error)
        compiled = []
        for cell in source.cells:
            statements, errors = parse_leniently(cell.text, cell.filename)
            for line, message in errors.items():
                raise UnriddleError(message + line_label(self._places, [(cell.filename, line)]))
            compiled.append(compile_module(ast.Module(statements, []), cell.filename))
        return compiled
