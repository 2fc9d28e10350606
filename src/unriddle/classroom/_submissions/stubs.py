"""Recognises *stubs*, which are functions that are still as a template left them."""

import ast
import re
import warnings
from collections.abc import Sequence

from unriddle.classroom._submissions.model import Source

# What a template puts in a function for the student to replace. The last form is a docstring.
_PLACEHOLDER_STATEMENT = re.compile(
    r"pass|return( None)?|\.\.\.|raise NotImplementedError.*|['\"].*", re.DOTALL
)


def is_stub(function: ast.FunctionDef) -> bool:
    """Return whether a function's body has only a docstring and placeholders such as `pass`."""
    return all(_PLACEHOLDER_STATEMENT.fullmatch(ast.unparse(line)) for line in function.body)


def sources_defining(function: str, sources: Sequence[Source]) -> list[Source]:
    """Return the files that define a function, less those with only a stub if another has more."""
    defining = [source for source in sources if source.defines(function)]
    if len(defining) < 2:
        return defining
    return [source for source in defining if not _has_only_stub(source, function)] or defining


def _has_only_stub(source: Source, function: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):  # Such as those on odd escapes in strings.
            statements = [each for cell in source.cells for each in ast.parse(cell.text).body]
        definitions = [each for each in statements if isinstance(each, ast.FunctionDef)]
        named = [definition for definition in definitions if definition.name == function]
        return bool(named) and is_stub(named[-1])
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
