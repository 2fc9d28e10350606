"""Runs a student's files a statement at a time, so that one that fails costs nothing else."""

import __future__

import ast
import difflib
import inspect
import linecache
import re
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec
from types import CodeType, FunctionType, ModuleType
from typing import Any

from unriddle.classroom._statements import statements_of
from unriddle.classroom._watching import Interruption, Overdue, Prompted, Stopwatch
from unriddle.classroom._work import Cell, Source, Submission
from unriddle.util.errors import UnriddleError
from unriddle.util.scripts import failure_in, line_in

_INTERRUPTION = "__unriddle_interruption__"
_LEAST_SECONDS = 0.2
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class NotWritten(UnriddleError):
    """The work lacks the function. Any argument is a hint why."""


class _LetInterruptionsThrough(ast.NodeTransformer):
    """A bare `except:` round a prompt would ask again for ever."""

    def visit_Try(self, node: ast.Try) -> ast.AST:
        self.generic_visit(node)
        if node.handlers:
            passing = ast.ExceptHandler(ast.Name(_INTERRUPTION, ast.Load()), None, [ast.Raise()])
            node.handlers.insert(0, ast.fix_missing_locations(ast.copy_location(passing, node)))
        return node


class Loader:
    """It is also the finder and loader through which the student's files import each other."""

    def __init__(
        self, work: Submission, seconds: float, announce: Callable[[str], None], skip: Sequence[str]
    ) -> None:
        """`announce` is told of each statement before it runs, by the name that `skip` knows."""
        self.work, self.places = work, work.places
        self._seconds, self._announce, self._skip = seconds, announce, set(skip)
        self._modules: dict[Source, ModuleType] = {}
        self._in_full = self._modules
        self._stopwatch: Stopwatch | None = None
        # What went wrong, by the file and line of the statement.
        self.faults: dict[tuple[str, int], str] = {}
        self.unfinished: dict[str, bool] = {}
        self._undefined: dict[str, str] = {}
        for cell in work.cells:
            linecache.cache[cell.file] = 0, None, cell.text.splitlines(True), cell.file
        sys.meta_path.insert(0, self)

    @property
    def loading(self) -> bool:
        return self._stopwatch is not None

    def start_afresh(self) -> None:
        """From now on the files run anew, without the calls that could leave state behind."""
        self._switch_to({})

    def resume(self) -> None:
        """Goes back to the files as they first ran, in full."""
        self._switch_to(self._in_full)

    def _switch_to(self, modules: dict[Source, ModuleType]) -> None:
        for module in self._modules.values():
            sys.modules.pop(module.__name__, None)
        sys.modules.update({module.__name__: module for module in modules.values()})
        self._modules = modules

    def find(self, name: str) -> Callable[..., object]:
        sources = self.work.sources
        for source in [each for each in sources if each.defines(name)] or self._mentioning(name):
            function = vars(self._module(source)).get(name)
            if callable(function) and getattr(function, "__module__", None) != "hidden":
                if isinstance(function, FunctionType):
                    start = function.__code__.co_filename, function.__code__.co_firstlineno
                    if start in self.faults:
                        raise UnriddleError(self.faults[start])
                return function  # type: ignore[no-any-return]
        if name in self._undefined:
            raise UnriddleError(self._undefined[name])
        if unread := [source.fault for source in sources if source.fault]:
            raise UnriddleError(unread[0])
        if any(source.defines(name) for source in sources):
            raise NotWritten(f"{name} must be a function that is defined at the left margin")
        alike = difflib.get_close_matches(name, self.own_functions(), 1, 0.85)
        raise NotWritten(*(f"there is no {name}; is {other} meant to be it?" for other in alike))

    def own_functions(self) -> dict[str, Callable[..., object]]:
        """The public functions of the likeliest file."""
        defined = vars(self._module(self.work.sources[0])) if self.work.sources else {}
        return {
            name: value
            for name, value in defined.items()
            if name[0] != "_" and self._is_own(value) and value.__module__ == defined["__name__"]
        }

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self.work.modules else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return self._module(self.work.modules[spec.name])

    def exec_module(self, module: ModuleType) -> None:
        """`create_module` has run it, unless that was done before."""

    def _mentioning(self, name: str) -> list[Source]:
        sources = self.work.sources
        named = [source for source in sources if any(name in cell.text for cell in source.cells)]
        return named or list(sources[:1])

    def _is_own(self, value: Any) -> bool:
        function = inspect.unwrap(value) if callable(value) else None
        return isinstance(function, FunctionType) and function.__code__.co_filename in self.places

    def _module(self, source: Source) -> ModuleType:
        if source not in self._modules:
            own_name = self.work.modules.get(source.module) == source
            name = source.module if own_name and source.module not in sys.modules else "submission"
            module = self._modules[source] = sys.modules[name] = ModuleType(name)
            vars(module).update({"__file__": str(source.path), _INTERRUPTION: Interruption})
            # Last, so that another student's random.py does not hide the standard one.
            sys.path.append(str(source.path.parent))
            for cell in source.cells:
                self._run_cell(cell, vars(module))
        return self._modules[source]

    def _run_cell(self, cell: Cell, names: dict[str, Any]) -> None:
        statements, errors = statements_of(cell.text, cell.file)
        for line, error in errors.items():
            self.faults[cell.file, line] = error + line_in(self.places, [(cell.file, line)])
        if self._stopwatch:
            self._run_statements(statements, cell.file, names, self._stopwatch)
            return
        try:
            with Stopwatch(self._seconds, self.places) as self._stopwatch:
                self._run_statements(statements, cell.file, names, self._stopwatch)
        finally:
            self._stopwatch = None

    def _run_statements(
        self, statements: list[ast.stmt], file: str, names: dict[str, Any], stopwatch: Stopwatch
    ) -> None:
        for statement in (part for whole in statements for part in _as_imported(whole)):
            label = line_in(self.places, [(file, statement.lineno)])
            if label in self._skip or not self._is_wanted(statement, names):
                continue
            self._announce(label)
            fault = ""
            # `from hidden import *` must not replace the student's own functions.
            from_course = isinstance(statement, ast.ImportFrom) and statement.module == "hidden"
            own = {k: v for k, v in names.items() if self._is_own(v)} if from_course else {}
            try:
                # Running the student's code is the job. The manual says that it is no sandbox.
                exec(_compiled(statement, file, names), names)  # noqa: S102
            except Overdue:
                fault = stopwatch.verdict
                self._skip.add(label)
                # A list of tests may call one endless function many times.
                stopwatch.seconds = self._seconds = max(self._seconds / 3, _LEAST_SECONDS)
            except (Prompted, NotImplementedError):
                pass
            except BaseException as error:
                fault = failure_in(self.places, error)
            stopwatch.restart()
            names.update(own)
            if isinstance(statement, ast.FunctionDef):
                self.unfinished[statement.name] = _is_unfinished(statement)
            if fault:
                self.faults[file, statement.lineno] = fault
                self._undefined |= dict.fromkeys(_names_bound(statement), fault)

    def _is_wanted(self, statement: ast.stmt, names: dict[str, Any]) -> bool:
        if self._modules is self._in_full or isinstance(statement, _DEFINITIONS):
            return True
        used = (node.id for node in ast.walk(statement) if isinstance(node, ast.Name))
        return not any(self._is_own(names.get(name)) for name in used)


def _as_imported(statement: ast.stmt) -> list[ast.stmt]:
    """Functions may need what `if __name__ == "__main__"` imports."""
    if not (isinstance(statement, ast.If) and "'__main__'" in ast.unparse(statement.test)):
        return [statement]
    return [*(s for s in statement.body if isinstance(s, ast.Import | ast.ImportFrom)), statement]


def _is_unfinished(function: ast.FunctionDef) -> bool:
    placeholder = re.compile(
        r"pass|return( None)?|\.\.\.|raise NotImplementedError.*|['\"].*", re.S
    )
    return all(placeholder.fullmatch(ast.unparse(statement)) for statement in function.body)


def _compiled(statement: ast.stmt, file: str, names: dict[str, Any]) -> CodeType:
    tree = ast.Module([_LetInterruptionsThrough().visit(statement)], [])
    lazy = names.get("annotations") is __future__.annotations
    code: CodeType = compile(tree, file, "exec", __future__.annotations.compiler_flag * lazy, True)
    return code


def _names_bound(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef):
        return [statement.name]
    if isinstance(statement, ast.ImportFrom):
        return [alias.asname or alias.name for alias in statement.names]
    targets = statement.targets if isinstance(statement, ast.Assign) else []
    return [target.id for target in targets if isinstance(target, ast.Name)]
