"""Inspects and compiles single top-level statements of a student's file, for `loader` to run.

An `Interruption` is the exception with which we stop a student's code that runs too long or asks
for input.
"""

import __future__

import ast
from collections.abc import Iterable, Iterator
from types import CodeType
from typing import Any

# Code from `compile_statement` needs `watchdog.Interruption` among its globals, under this name.
INTERRUPTION_NAME = "__unriddle_interruption__"


class _ReraiseInterruptions(ast.NodeTransformer):
    """Gives every `try` a first handler that lets an `Interruption` pass.

    Without it, a loop with a bare `except:` around a prompt would ask again for ever.
    """

    def visit_Try(self, node: ast.Try) -> ast.AST:
        """Add the handler to this `try`, and to those inside it."""
        self.generic_visit(node)
        if node.handlers:
            interruption = ast.Name(INTERRUPTION_NAME, ast.Load())
            handler = ast.ExceptHandler(interruption, None, [ast.Raise()])
            ast.fix_missing_locations(ast.copy_location(handler, node))
            node.handlers.insert(0, handler)
        return node


def compile_statement(statement: ast.stmt, filename: str, namespace: dict[str, Any]) -> CodeType:
    """Compile a statement to run in `namespace`, so that its handlers catch no interruption."""
    # A __future__ import affects only the code that is compiled with it, so it is carried over.
    flags = 0
    if namespace.get("annotations") is __future__.annotations:
        flags = __future__.annotations.compiler_flag
    return compile_module(ast.Module([statement], []), filename, flags)


def compile_module(module: ast.Module, filename: str, flags: int = 0) -> CodeType:
    """Compile some statements, so that their handlers catch no interruption."""
    guarded = _ReraiseInterruptions().visit(module)
    code: CodeType = compile(guarded, filename, "exec", flags, dont_inherit=True)
    return code


def statements_to_run(statements: Iterable[ast.stmt]) -> Iterator[ast.stmt]:
    """Yield the statements, with their imports rearranged so that as many as possible succeed.

    The imports under `if __name__ == "__main__"` are put before that `if`, whose body does not run
    when the file is imported. `import a, b` is split, so that a missing `a` does not cost `b`.
    """
    for statement in statements:
        if isinstance(statement, ast.If) and "'__main__'" in ast.unparse(statement.test):
            for inner in statement.body:
                if isinstance(inner, ast.Import | ast.ImportFrom):
                    yield from statements_to_run([inner])
        if isinstance(statement, ast.Import):
            yield from (
                ast.copy_location(ast.Import([name]), statement) for name in statement.names
            )
        else:
            yield statement


def names_bound_by(statement: ast.stmt) -> list[str]:
    """Return the names that a `def`, a `from` import or a plain assignment would define."""
    if isinstance(statement, ast.FunctionDef):
        return [statement.name]
    if isinstance(statement, ast.ImportFrom):
        return [alias.asname or alias.name for alias in statement.names]
    if isinstance(statement, ast.Assign):
        return [target.id for target in statement.targets if isinstance(target, ast.Name)]
    return []


def fixes_seed(statements: Iterable[ast.stmt]) -> bool:
    """Return whether the last of these statements to call `seed` gives it a fixed value."""
    constants: set[str] = set()
    is_fixed = False
    for statement in statements:
        match statement:
            case ast.Assign(value=ast.Constant(value=value)) if value is not None:
                constants.update(names_bound_by(statement))
            case ast.Expr(ast.Call(func=function, args=arguments, keywords=keywords)):
                if ast.unparse(function) not in ("seed", "random.seed"):
                    continue
                match [*arguments, *(keyword.value for keyword in keywords)]:
                    case [ast.Constant(value=value), *_]:
                        is_fixed = value is not None
                    case [ast.Name(id=name), *_]:
                        is_fixed = name in constants
                    case _:
                        is_fixed = False
    return is_fixed
