"""Parses a student's code, cutting out whatever is not Python so that the rest can still run.

A syntax error should cost only the function that has it. So the code is compiled again and again,
and each time the first error is repaired, in a way that keeps the line numbers:

- A line of IPython syntax, such as `%matplotlib inline` or `!ls`, becomes `pass`.
- Otherwise the whole top-level statement that holds the error is blanked. If it was a function, a
  one-line stub takes its place, which raises the syntax error when it is called.
"""

import ast
import re

# After this many repairs the text is taken not to be a program at all.
_MAX_REPAIRS = 100
_IPYTHON_LINE = re.compile(
    r"""
    (?P<indent>\s*)
    (?: %time\ +(?P<timed>.*)    # %time x = f(), whose statement is kept
      | (?:\w+\ *=\ *)?[%!].*    # %magic, !command, or files = !ls
      | \?.* | [\w.]+\?+         # ?name or name?, which ask for help
    )
    """,
    re.VERBOSE,
)
# An unindented word or decorator, but not a keyword that continues the statement before it.
_STATEMENT_START = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\W\d]|@")
_TRIPLE_QUOTED_STRING = re.compile(r"""(\"\"\"|''').*?\1""", re.DOTALL)
PYTHON_2_HINT = "this is Python 2, and the work is run with Python 3"
# It is tried only on a line that Python has refused.
_PYTHON_2_LINE = re.compile(
    r"""
    (?:^|:)\s* (?: (?:print|exec) (?: \ +[\w"'\[-] | \ *["'] | \ *>> )    # print "text"
                 | except\ +[\w.]+\ *,\ *\w+\ *:                         # except KeyError, e:
                 | raise\ +\w+\ *, )                                     # raise KeyError, "text"
    | \w\ *<>\ *\w                                                       # a <> b
    """,
    re.VERBOSE,
)
_NEARLY_UNINDENTED_DEF = re.compile(" def ")
_FUNCTION_HEADER = re.compile(r" ?def +(?P<name>[^\W\d]\w*)")


def parse_leniently(text: str, filename: str) -> tuple[list[ast.stmt], dict[int, str]]:
    """Return the top-level statements that can run, and the syntax errors by line number.

    There are no statements if the text is beyond repair.
    """
    lines = text.split("\n")
    errors: dict[int, str] = {}
    for _ in range(_MAX_REPAIRS):
        error = _first_syntax_error(lines, filename)
        if not error:
            return ast.parse("\n".join(lines), filename).body, errors
        index = min(max(error.lineno or 1, 1), len(lines)) - 1

        ipython_line = _IPYTHON_LINE.fullmatch(lines[index])
        if ipython_line:
            lines[index] = ipython_line["indent"] + (ipython_line["timed"] or "pass")
            continue

        _cut_out_statement(lines, index, error, errors, filename)
        if error.lineno is None:  # With no line to go by, further repairs would not help.
            break
    return [], errors


def _cut_out_statement(
    lines: list[str], index: int, error: SyntaxError, errors: dict[int, str], filename: str
) -> None:
    """Blank the statement that caused an error at `lines[index]`, and add the error to `errors`."""
    statement = _statement_with_error(lines, index, filename)
    # Python may notice an error only after the statement. Blame its last line that is not blank.
    index = min(index, statement[-1])
    while index > statement[0] and not lines[index].strip():
        index -= 1
    line_number = index + 1
    error_class = type(error).__name__

    message = error.msg
    if _PYTHON_2_LINE.search(lines[index]):
        message = f"{PYTHON_2_HINT}: {message}"

    header = _FUNCTION_HEADER.match(lines[statement[0]])
    lines[statement.start : statement.stop] = [""] * len(statement)
    # A second error on one line means that the stub is itself at fault, so it is not put back.
    if header and line_number not in errors:
        lines[index] = f"def {header['name']}(*_, **__): raise {error_class}({message!r})"
    errors.setdefault(line_number, f"{error_class}: {message}")


def _first_syntax_error(lines: list[str], filename: str) -> SyntaxError | None:
    """Return the error that stops these lines from compiling, or None if they compile."""
    try:
        # Parsing alone would let through a `return` outside a function.
        compile("\n".join(lines), filename, "exec", dont_inherit=True)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):  # Null bytes, or nesting that is too deep.
        return SyntaxError("this is not Python")
    return None


def _statement_with_error(lines: list[str], index: int, filename: str) -> range:
    """Return the indexes of the lines of the top-level statement to blame for `lines[index]`."""
    # A line inside a long string may look like the start of a statement, so such strings go.
    code = _TRIPLE_QUOTED_STRING.sub(lambda string: "\n" * string[0].count("\n"), "\n".join(lines))
    starts = [
        number for number, line in enumerate(code.split("\n")) if _STATEMENT_START.match(line)
    ]
    # A stray space before `def` must not cost the function above it.
    if _NEARLY_UNINDENTED_DEF.match(lines[index]):
        starts = sorted({*starts, index})
    # What one statement lacks, such as a body, is missed only where the next begins.
    if index > 0 and index in starts and _first_syntax_error(lines[:index], filename):
        index -= 1
    first = max((start for start in starts if start <= index), default=0)
    end = min((start for start in starts if start > index), default=len(lines))
    return range(first, end)
