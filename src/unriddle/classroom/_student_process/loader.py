"""Imports a student's files one top-level statement at a time, and finds functions in them.

Students' files often prompt for input, play a game or fail as they load. An ordinary import would
stop there. Here only that one statement is lost, so the functions around it can still be marked.

A *top-level statement* is one outside any function or class. A `Submission` has a `Source` for each
file, with the likeliest main file first, and a `Source` has a `Cell` for a whole script or for each
cell of a notebook. `hidden` is the module of reference functions that a course hands out. A
`Watchdog` raises TimeLimitExceeded in code that has used up its processor time.
"""

import ast
import difflib
import inspect
import linecache
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from unriddle.classroom._student_process.course_modules import reference_names
from unriddle.classroom._student_process.failures import explain_failure
from unriddle.classroom._student_process.fair_play import is_ours
from unriddle.classroom._student_process.parsing import parse_leniently
from unriddle.classroom._student_process.statements import (
    INTERRUPTION_NAME,
    compile_statement,
    fixes_seed,
    names_bound_by,
    statements_to_run,
)
from unriddle.classroom._student_process.watchdog import (
    Borrowed,
    InputRequested,
    Interruption,
    TimeLimitExceeded,
    Watchdog,
)
from unriddle.classroom._submissions.model import Cell, Source, Submission
from unriddle.classroom._submissions.stubs import is_stub, sources_defining
from unriddle.util.errors import UnriddleError
from unriddle.util.user_scripts import line_label

# A file's own tests may call one endless function many times. So each statement that runs out of
# time divides the limit for the rest by this much, down to the minimum.
_TIME_LIMIT_DIVISOR = 3
_MIN_SECONDS = 0.2
# How alike two names must be, by difflib's ratio, for one to be suggested as a misspelling.
_MISSPELLING_CUTOFF = 0.85
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class FunctionMissing(UnriddleError):
    """The student has not written the function. Any argument is a hint why it was not found."""


def names_used_by(function: Any) -> set[str]:
    """Return the global and attribute names that a function uses, in its inner functions too."""
    names: set[str] = set()
    unsearched = [inspect.unwrap(function).__code__]
    while unsearched:
        code = unsearched.pop()
        names.update(code.co_names)
        unsearched.extend(filter(inspect.iscode, code.co_consts))
    return names


class Loader:
    """Runs the files of one submission when they are first needed, and keeps their modules.

    It also puts itself on `sys.meta_path`, so that the student's files import each other through
    it. `find_spec`, `create_module` and `exec_module` are there for Python's import system.
    """

    def __init__(
        self,
        submission: Submission,
        folder: Path,
        seconds: float,
        announce: Callable[[str], None],
        skip: Sequence[str],
    ) -> None:
        """Prepare to load a submission, allowing each statement `seconds` of processor time.

        `folder` holds the copy of the student's files.
        A statement is known by a label such as " (hw.py, line 3)". `announce` is given each label
        before its statement runs, and statements whose labels are in `skip` do not run.
        """
        self._submission = submission
        self._folder = folder
        self._seconds = seconds
        self._announce = announce
        self._skip = set(skip)
        # How messages name each of the student's files, by the name that it is compiled under.
        self.places = submission.places
        # Python itself imports the files that are in packages, and knows them by their full paths.
        self.places |= {str(folder / name): place for name, place in self.places.items()}
        # The message for each statement that failed, by its file name and line number.
        self.errors: dict[tuple[str, int], str] = {}
        # The same messages, by each name that the statement should have defined.
        self._errors_by_name: dict[str, str] = {}
        # The functions whose latest definition has nothing but placeholders, such as `pass`.
        self.stubs: set[str] = set()
        # The functions that were looked for, and found only as imports of our own.
        self.imported: list[str] = []
        self.ran_out_of_time = False
        self._statements_run: list[ast.stmt] = []
        # The modules as they first ran, and those in use. They differ after `use_fresh_modules`.
        self._original_modules: dict[Source, ModuleType] = {}
        self._modules = self._original_modules
        # There is a watchdog only while a file is running.
        self._watchdog: Watchdog | None = None

        # Notebook cells are not files, so tracebacks could not otherwise find their lines.
        for cell in submission.cells:
            lines = cell.text.splitlines(keepends=True)
            linecache.cache[cell.filename] = (0, None, lines, cell.filename)
        sys.meta_path.insert(0, self)

    @property
    def is_loading(self) -> bool:
        """Whether a top-level statement is running now."""
        return self._watchdog is not None

    @property
    def has_fixed_seed(self) -> bool:
        """Whether the top-level statements so far have left `random` with a fixed seed."""
        return fixes_seed(self._statements_run)

    @property
    def namespaces(self) -> list[dict[str, Any]]:
        """The global variables of each of the student's files that has been run."""
        return [vars(module) for module in self._modules.values()]

    def use_fresh_modules(self) -> None:
        """Have the files run anew when next needed, so that earlier calls leave no state behind.

        Top-level statements that use the student's own functions are left out of that run, since
        they could leave state behind too.
        """
        self._switch_modules({})

    def use_original_modules(self) -> None:
        """Go back to the modules from the first run of the files, which left nothing out."""
        self._switch_modules(self._original_modules)

    def find_function(self, name: str) -> Callable[..., object]:
        """Return the student's function of this name, running the files that may define it.

        Raise FunctionMissing if the student did not write it, and UnriddleError if an error in
        their files may be why it cannot be called.
        """
        for source in self._sources_to_search(name):
            function: Callable[..., object] | None = vars(self._load(source)).get(name)
            if not callable(function):
                continue
            if is_ours(function):
                self.imported.append(name)
                continue
            if isinstance(function, FunctionType):
                # `parse_leniently` replaces a function that has a syntax error by a one-line
                # stand-in on the error's line. So an error where the function starts marks such a
                # stand-in.
                start = (function.__code__.co_filename, function.__code__.co_firstlineno)
                if start in self.errors:
                    raise UnriddleError(self.errors[start])
            return function
        raise self._why_not_found(name)

    def public_functions(self) -> dict[str, Callable[..., object]]:
        """Return the public functions that the student's main file itself defines, by name."""
        if not self._submission.sources:
            return {}
        namespace = vars(self._load(self._submission.sources[0]))
        return {
            name: value
            for name, value in namespace.items()
            if not name.startswith("_")
            and self._is_student_function(value)
            and value.__module__ == namespace["__name__"]
        }

    def functions_used_by(self, function: Callable[..., object]) -> set[str]:
        """Return the names of the student's functions that one may call, directly or not."""
        used: set[str] = set()
        unsearched = [function] if self._is_student_function(function) else []
        while unsearched:
            caller = inspect.unwrap(unsearched.pop())
            for name in names_used_by(caller) - used:
                if self._is_student_function(caller.__globals__.get(name)):
                    used.add(name)
                    unsearched.append(caller.__globals__[name])
        return used

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        """Claim an import if it names one of the student's files."""
        if name in self._submission.modules:
            return ModuleSpec(name, self)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        """Return the module for an import that `find_spec` claimed, with its file already run."""
        return self._load(self._submission.modules[spec.name])

    def exec_module(self, module: ModuleType) -> None:
        """Do nothing, because `create_module` has run the file."""

    def _switch_modules(self, modules: dict[Source, ModuleType]) -> None:
        """Replace the student's modules with these, both here and in `sys.modules`."""
        for module in self._modules.values():
            sys.modules.pop(module.__name__, None)
        sys.modules.update({module.__name__: module for module in modules.values()})
        self._modules = modules

    def _sources_to_search(self, name: str) -> list[Source]:
        """Return the files that define a name, or else those that mention it, or the main file."""
        sources = self._submission.sources
        if defining := sources_defining(name, sources):
            return defining
        mentioning = [
            source for source in sources if any(name in cell.text for cell in source.cells)
        ]
        return mentioning or list(sources[:1])

    def _why_not_found(self, name: str) -> UnriddleError:
        """Return the error that best explains why no file gave a function of this name."""
        if name in self._errors_by_name:
            return UnriddleError(self._errors_by_name[name])
        if name in self.imported:
            return FunctionMissing(f"{name} is only imported from the reference solutions")
        sources = self._submission.sources
        read_errors = [source.read_error for source in sources if source.read_error]
        if read_errors:
            return UnriddleError(read_errors[0])
        if any(name in namespace for namespace in self.namespaces):
            return FunctionMissing(
                f"the name {name} has been given to something that is no function"
            )
        if any(source.defines(name) for source in sources):
            return FunctionMissing(f"{name} must be a function that is defined at the left margin")
        similar = difflib.get_close_matches(name, self.public_functions(), 1, _MISSPELLING_CUTOFF)
        if similar:
            return FunctionMissing(f"there is no {name}; is {similar[0]} meant to be it?")
        return FunctionMissing()

    def _is_student_function(self, value: Any) -> bool:
        """Return whether a value is a function from the student's files, decorated or not."""
        function = inspect.unwrap(value) if callable(value) else None
        return isinstance(function, FunctionType) and function.__code__.co_filename in self.places

    def _load(self, source: Source) -> ModuleType:
        """Return the module of a file, running the file if that has not been done."""
        if source in self._modules:
            return self._modules[source]
        # The module gets the file's name only if that name means this file, and is still free.
        name = source.module_name
        if self._submission.modules.get(name) != source or name in sys.modules:
            name = "submission"
        module = ModuleType(name)
        # `compile_statement` makes the student's `try` blocks re-raise the class of this name.
        path = self._folder / source.name
        vars(module).update({"__file__": str(path), INTERRUPTION_NAME: Interruption})
        # It is registered before it runs, so that files may import each other in a circle.
        self._modules[source] = sys.modules[name] = module
        # The folder goes last, so that a student's random.py does not hide the standard one.
        sys.path.append(str(path.parent))
        for cell in source.cells:
            self._run_cell(cell, vars(module))
        if name == "hidden":  # A student's copy may add names, but the exercise's own are ours.
            vars(module).update(reference_names())
        return module

    def _run_cell(self, cell: Cell, namespace: dict[str, Any]) -> None:
        """Run a script or a notebook cell under a watchdog, and record its syntax errors."""
        statements, syntax_errors = parse_leniently(cell.text, cell.filename)
        for line, message in syntax_errors.items():
            self.errors[cell.filename, line] = message + self._label(cell.filename, line)
        if self._watchdog:  # Another of the student's files is importing this one.
            self._run_statements(statements, cell.filename, namespace, self._watchdog)
            return
        try:
            with Watchdog(self._seconds, self.places) as watchdog:
                self._watchdog = watchdog
                self._run_statements(statements, cell.filename, namespace, watchdog)
        finally:
            self._watchdog = None

    def _run_statements(
        self,
        statements: list[ast.stmt],
        filename: str,
        namespace: dict[str, Any],
        watchdog: Watchdog,
    ) -> None:
        """Run top-level statements in turn. If one fails, record why and go on to the next."""
        for statement in statements_to_run(statements):
            label = self._label(filename, statement.lineno)
            if label in self._skip or not self._should_run(statement, namespace):
                continue
            self._announce(label)
            self._statements_run.append(statement)
            functions_to_keep = self._functions_at_risk(statement, namespace)
            message = ""
            try:
                # Running the student's code is the job of this process, which is confined.
                exec(compile_statement(statement, filename, namespace), namespace)  # noqa: S102
            except TimeLimitExceeded:
                message = watchdog.message
                self.ran_out_of_time = True
                self._skip.add(label)
                self._seconds = max(self._seconds / _TIME_LIMIT_DIVISOR, _MIN_SECONDS)
                watchdog.seconds = self._seconds
            except (InputRequested, Borrowed, NotImplementedError):
                pass  # A prompt, a trial game or a gap in a template is no mistake.
            except BaseException as error:
                message = explain_failure(self.places, error)
            watchdog.restart()
            namespace.update(functions_to_keep)
            self._record_result(statement, filename, message)

    def _record_result(self, statement: ast.stmt, filename: str, error_message: str) -> None:
        """Note whether a statement defined a stub, and its error message unless that is empty."""
        if isinstance(statement, ast.FunctionDef):
            if is_stub(statement):
                self.stubs.add(statement.name)
            else:
                self.stubs.discard(statement.name)
        if error_message:
            self.errors[filename, statement.lineno] = error_message
            for name in names_bound_by(statement):
                self._errors_by_name[name] = error_message

    def _label(self, filename: str, line: int) -> str:
        return line_label(self.places, [(filename, line)])

    def _functions_at_risk(self, statement: ast.stmt, namespace: dict[str, Any]) -> dict[str, Any]:
        """Return the student's functions if the statement imports from `hidden` or from us.

        `from hidden import *` would otherwise replace them with the reference functions.
        """
        if not isinstance(statement, ast.ImportFrom) or not statement.module:
            return {}
        if statement.module.partition(".")[0] not in ("hidden", "unriddle"):
            return {}
        return {
            name: value for name, value in namespace.items() if self._is_student_function(value)
        }

    def _should_run(self, statement: ast.stmt, namespace: dict[str, Any]) -> bool:
        """Return False for a statement that a fresh run leaves out; see `use_fresh_modules`."""
        if self._modules is self._original_modules or isinstance(statement, _DEFINITIONS):
            return True
        names_used = (node.id for node in ast.walk(statement) if isinstance(node, ast.Name))
        return not any(self._is_student_function(namespace.get(name)) for name in names_used)
