"""A cell's statements, with whatever is not Python cut out so that the rest can run."""

import ast
import re

_MOST_REPAIRS = 100
_MAGIC = re.compile(r"(\s*)(?:%time +(.*)|(?:\w+ *= *)?[%!].*|\?.*|[\w.]+\?+)")
_STARTS_BLOCK = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\W\d]|@")
_LONG_STRING = re.compile(r"""(\"\"\"|''').*?\1""", re.DOTALL)


def statements_of(text: str, file: str) -> tuple[list[ast.stmt], dict[int, str]]:
    """Also the syntax error of each line that had one. A function with one raises it if called."""
    lines = text.split("\n")
    errors: dict[int, str] = {}
    for _ in range(_MOST_REPAIRS):
        if not (error := _syntax_error(lines, file)):
            return ast.parse("\n".join(lines), file).body, errors
        at = min(max(error.lineno or 1, 1), len(lines)) - 1
        if magic := _MAGIC.fullmatch(lines[at]):
            lines[at] = magic[1] + (magic[2] or "pass")
            continue
        block = _block(lines, at, file)
        at = min(at, block[-1])
        while at > block[0] and not lines[at].strip():
            at -= 1
        defined = re.match(r"def +([^\W\d]\w*)", lines[block[0]])
        lines[block.start : block.stop] = [""] * len(block)
        if defined and at + 1 not in errors:
            lines[at] = f"def {defined[1]}(*_, **__): raise {type(error).__name__}({error.msg!r})"
        errors.setdefault(at + 1, f"{type(error).__name__}: {error.msg}")
        if error.lineno is None:
            break
    return [], errors


def _syntax_error(lines: list[str], file: str) -> SyntaxError | None:
    try:
        # Parsing alone would let through a `return` at the margin.
        compile("\n".join(lines), file, "exec", dont_inherit=True)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        return SyntaxError("this is not Python")
    return None


def _block(lines: list[str], at: int, file: str) -> range:
    """The lines of the statement at the margin that holds the error found on this line."""
    code = _LONG_STRING.sub(lambda found: "\n" * found[0].count("\n"), "\n".join(lines))
    starts = [n for n, line in enumerate(code.split("\n")) if _STARTS_BLOCK.match(line)]
    # What one statement lacks is missed only where the next begins.
    if at and at in starts and _syntax_error(lines[:at], file):
        at -= 1
    first = max((n for n in starts if n <= at), default=0)
    return range(first, min((n for n in starts if n > at), default=len(lines)))
