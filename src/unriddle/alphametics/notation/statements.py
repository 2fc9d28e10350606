"""Turns an alphametic, as it was typed or pasted, into clean statements.

A *statement* is either the text of one equation, or a `Layout`: the rows of some arithmetic in
columns. For example, "send ➕ more = money; m ≤ 2" gives "SEND + MORE = MONEY" and "M <= 2".

Nothing here parses an equation or knows the base. `puzzle.read_puzzle` does that next.
"""

import re
import unicodedata
from collections.abc import Callable

from unriddle.alphametics.notation import layout
from unriddle.alphametics.notation.grouping import Group, group_lines
from unriddle.alphametics.notation.letter_case import one_case_table
from unriddle.alphametics.notation.read_layout import read_layout
from unriddle.util.arithmetic import syntax_error
from unriddle.util.errors import Malformed, TooLarge, quoted
from unriddle.util.limits import MAX_PUZZLE_BYTES
from unriddle.util.text import is_letter, normalize_text

Statement = str | layout.Layout

# × and · stay apart from * for the moment, because in a layout * and · may be unknown digits.
_LOOKALIKES = str.maketrans(
    {
        **dict.fromkeys("✕✖⨯", "×"),
        **dict.fromkeys("⋅∙•", "·"),
        **dict.fromkeys("∗⁎✱", "*"),
        **dict.fromkeys("÷∕⁄:➗", "/"),
        **dict.fromkeys("−‐‑‒–—―─━‾¯➖", "-"),
        **dict.fromkeys("□☐◻▢⬜■", "?"),
        "≠": "!=",
        "≤": "<=",
        "≥": ">=",
        "═": "=",
        "➕": "+",
        "⟌": ")",
        "│": "|",
        "…": "...",
        "½": "(1/2)",
        "\u0305": None,  # The bar over a root or a dividend.
    }
)
_TIMES_TO_STAR = str.maketrans("×·", "**")
_ROOT_SPELLINGS = {"²√": "√", "³√": "∛", "⁴√": "∜", "sqrt(": "√(", "SQRT(": "√("}
_SUPERSCRIPT_NUMBER = re.compile("⁻?[⁰¹²³⁴-⁹]+")
# One line that needs no cleaning: signs, digits, blanks and the capitals A to Z.
_CLEAN_TEXT = re.compile(r"[-+*/%^()=<>!?√∛∜A-Z0-9 ]*")

# A symbol is one character of a word: anything but a sign or a space.
_SYMBOL = "[^-+*/%^()=<>!√∛∜ ]"
_SPACE_BETWEEN_SYMBOLS = re.compile(f"({_SYMBOL}) +(?={_SYMBOL})")
_ADJACENT_SYMBOLS = re.compile(_SYMBOL * 2)
# A Latin or Cyrillic x that stands alone between two operands.
_X_BETWEEN_OPERANDS = re.compile(f" (?<![-+*/%^(=<>!√∛∜ ] )[xXхХ] (?={_SYMBOL}|[(])")


def statements(text: str) -> list[Statement]:
    """Return the statements of a typed puzzle.

    They have ASCII digits and signs (but for roots), ? for each unknown digit, and letters in one
    case. Raise Malformed if the text is empty or has a character that belongs in no puzzle.
    """
    if not isinstance(text, str):
        raise Malformed(f"a puzzle is text, not {type(text).__name__}")
    if len(text) > MAX_PUZZLE_BYTES or len(text.encode(errors="replace")) > MAX_PUZZLE_BYTES:
        raise puzzle_too_long()

    found: list[Statement]
    # Most puzzles are one clean line. A closing bracket may be that of a long division.
    if _CLEAN_TEXT.fullmatch(text) and ")" not in text:
        found = [_join_spaced_words(text.strip())]
    else:
        parts = re.split(";|&&", _normalize_signs(text))
        groups = [_read_group(group) for part in parts for group in group_lines(part)]
        found = _normalize_symbols(groups)
    if not any(found):
        raise Malformed("the puzzle is empty; write one like SEND + MORE = MONEY")
    return found


def equations_of(statement: Statement) -> list[str]:
    """Return the text of each equation that a statement stands for."""
    return [statement] if isinstance(statement, str) else list(layout.equations(statement))


def map_text(statement: Statement, change: Callable[[str], str]) -> Statement:
    """Return the statement with `change` applied to each piece of its text, in reading order."""
    if isinstance(statement, str):
        return change(statement)
    return [row._replace(divisor=change(row.divisor), word=change(row.word)) for row in statement]


def puzzle_too_long() -> TooLarge:
    """Return the error for a puzzle whose text is over the limit."""
    return TooLarge(f"the puzzle is over the limit of {MAX_PUZZLE_BYTES // 1000} kB")


def _normalize_signs(text: str) -> str:
    """Return the text with each root, power and sign in its one standard spelling."""
    any_root = "|".join(map(re.escape, _ROOT_SPELLINGS))
    text = re.sub(any_root, lambda match: _ROOT_SPELLINGS[match[0]], normalize_text(text))
    text = _SUPERSCRIPT_NUMBER.sub(
        lambda match: "^" + unicodedata.normalize("NFKC", match[0]), text
    )
    # Cryptator, another alphametic solver, writes a literal number in quotes, as '10'.
    text = re.sub(r"""(['"])([0-9]++)\1""", r"\2", text)
    return text.translate(_LOOKALIKES)


def _read_group(group: Group) -> Statement:
    """Return the statement that a group of lines makes."""
    statement = read_layout(group.lines) if group.is_layout else " ".join(group.lines)
    if not isinstance(statement, str):
        return statement
    single_spaced = " ".join(statement.split())
    return _join_spaced_words(single_spaced.translate(_TIMES_TO_STAR))


def _normalize_symbols(found: list[Statement]) -> list[Statement]:
    """Put all letters into one case and all digits into ASCII, and refuse any stray character."""
    characters: set[str] = set()
    for statement in found:
        if isinstance(statement, str):
            characters.update(statement)
        else:
            characters.update(*(row.divisor + row.word for row in statement))
    table = one_case_table(set(filter(is_letter, characters)))
    table |= {ord(digit): str(int(digit)) for digit in filter(str.isdecimal, characters)}

    def normalize(text: str) -> str:
        text = text.translate(table)
        _refuse_stray_characters(text)
        return text

    return [map_text(statement, normalize) for statement in found]


def _refuse_stray_characters(text: str) -> None:
    """Raise an error that points at the first character that is no letter, digit or sign."""
    strays = [char for char in set(text) if not (_CLEAN_TEXT.fullmatch(char) or is_letter(char))]
    if not strays:
        return
    index = min(map(text.index, strays))
    problem = f"unexpected {quoted(text[index])}"
    if text[index] in "._#":
        problem += " (an unknown digit is ?, and numbers are whole)"
    raise syntax_error(problem, text, index)


def _join_spaced_words(equation: str) -> str:
    """Return the equation with "S E N D" closed up to "SEND", and "A x BC" written as a product.

    Words are closed up only if every word is spaced out. There an x may be one of a word's letters,
    so it counts as a times sign only if it is the one small letter among capitals.
    """
    as_product = _X_BETWEEN_OPERANDS.sub(" * ", equation)
    if _ADJACENT_SYMBOLS.search(equation) or (as_product.isupper() and not equation.isupper()):
        equation = as_product
    if _ADJACENT_SYMBOLS.search(equation):
        return equation
    return _SPACE_BETWEEN_SYMBOLS.sub(r"\1", equation)
