"""Turns a puzzle as people write it into plain statements, one for each equation."""

import re
import unicodedata

from unriddle.util.arithmetic import syntax_error
from unriddle.util.errors import Malformed, TooLarge, quoted
from unriddle.util.limits import MAX_PUZZLE_BYTES
from unriddle.util.text import is_letter, tidy

_ALIASES = str.maketrans(
    {
        **dict.fromkeys("×✕✖⋅·∙∗", "*"),
        **dict.fromkeys("÷∕⁄", "/"),
        **dict.fromkeys("−‐‑‒–—―─━", "-"),
        **{chr(ord(symbol) + 0xFEE0): symbol for symbol in "+-*/%^()=<>;"},  # Full width.
        "≠": "!=",
        "≤": "<=",
        "≥": ">=",
        "═": "=",
        "➕": "+",
        "➖": "-",
        "➗": "/",
    }
)
_SUPERSCRIPTS = re.compile("⁻?[⁰¹²³⁴-⁹]+")
_PLAIN = re.compile(r"[-+*/%^()=<>!A-Z0-9 ]*")
_RULE = re.compile(r"[-_ ]{3,}|[-_]{2}|={3,}")
_SPACED_WORD = re.compile(r"[^-+*/%^()=<>! ] +(?=[^-+*/%^()=<>! ])")
_LONG_WORD = re.compile(r"[^-+*/%^()=<>! ]{2}")
_COMPARISON = re.compile("[=<>]")
_BINARY = tuple("+-*/%^=<>!")


def statements(text: str) -> list[str]:
    """Each equation on one line, in ASCII symbols and digits, with its letters in one case."""
    if not isinstance(text, str):
        raise Malformed(f"a puzzle is text, not {type(text).__name__}")
    if len(text) > MAX_PUZZLE_BYTES or len(text.encode(errors="replace")) > MAX_PUZZLE_BYTES:
        raise too_long()
    if _PLAIN.fullmatch(text):
        found = [text.strip()]
    else:
        text = tidy(text).translate(_ALIASES)
        text = _SUPERSCRIPTS.sub(lambda m: "^" + unicodedata.normalize("NFKC", m[0]), text)
        found = [s for part in text.replace("−", "-").split(";") for s in _joined(part)]
        characters = set().union(*found)
        table = one_case({c for c in characters if is_letter(c)})
        table |= {ord(c): str(int(c)) for c in characters if c.isdecimal()}
        found = [_checked(statement.translate(table)) for statement in found]
    if not any(found):
        raise Malformed("the puzzle is empty; write one like SEND + MORE = MONEY")
    # S E N D is one word, but only where every word is spaced out: A + B CD lacks an operator.
    return [s if _LONG_WORD.search(s) else _SPACED_WORD.sub(lambda m: m[0][0], s) for s in found]


def too_long() -> TooLarge:
    return TooLarge(f"the puzzle is over the limit of {MAX_PUZZLE_BYTES // 1000} kB")


def _capitals(letters: set[str]) -> dict[int, str]:
    # A letter like ß, with no single capital, stays.
    return {ord(c): c.upper() for c in letters if len(c.upper()) == 1}


def one_case(letters: set[str]) -> dict[int, str]:
    """The table that turns these letters into capitals, where that keeps them apart."""
    if "i" in letters and letters & {"ı", "İ"}:
        # Turkish has two i's, and the usual capitals would merge them.
        if all(not c.isupper() for c in letters):
            return {}
        return _capitals(letters) | {ord("i"): "İ"}
    return _capitals(letters) | ({ord("ß"): "ẞ"} if "ẞ" in letters else {})


def _checked(statement: str) -> str:
    strays = [c for c in set(statement) if not (_PLAIN.fullmatch(c) or is_letter(c))]
    if strays:
        place = min(map(statement.index, strays))
        raise syntax_error(f"unexpected {quoted(statement[place])}", statement, place)
    return statement


def _joined(text: str) -> list[str]:
    """Statements from lines: one may run over several, or be laid out in columns."""
    lines = [" ".join(line.split()) for line in text.splitlines()]
    found: list[str] = []
    rows: list[str] = []
    compared = ruled = False
    for line in lines:
        if not line:
            # A gap after a finished layout starts a new one.
            if ruled and rows[-1] != "=":
                found.append(" ".join(rows))
                rows, compared, ruled = [], False, False
            continue
        if _RULE.fullmatch(line):
            if rows and not compared:  # Otherwise it is a border, or underlines the total.
                rows, compared, ruled = [_stacked(rows), "="], True, True
            continue
        if ruled and rows[-1] != "=" and not _COMPARISON.search(line):
            raise Malformed(
                f"{quoted(line)} follows the total of a layout; write partial results as more "
                "equations, like AB * C = DE; AB * F = GH"
            )
        compares = bool(_COMPARISON.search(line))
        goes_on = line.startswith((*_BINARY, ")")) and not (line[0] == "-" and compares)
        if compared and not goes_on and not rows[-1].endswith((*_BINARY, "(")):
            found.append(" ".join(rows))
            rows, compared, ruled = [], False, False
        rows.append(line.removeprefix("=").strip() if ruled and rows[-1] == "=" else line)
        compared = compared or compares
    return [*found, " ".join(rows)] if rows else found


def _stacked(rows: list[str]) -> str:
    """The rows above a rule line, where the operator is often written only once."""
    rows = [
        re.sub(r"^[xX] (?=\S\S)|^x (?=[^a-z]+$)", "* ", row) if n else row
        for n, row in enumerate(rows)
    ]
    usual = "*" if any("*" in (row[0], row[-1]) for row in rows) else "+"
    if rows[-1].endswith(_BINARY) and len(rows) > 1:  # Some schools put it right of the last row.
        rows[-1] = f"{rows[-1][-1]} {rows[-1][:-1]}".strip()
    parts = rows[:1]
    for row in rows[1:]:
        if not (row.startswith(_BINARY) or parts[-1].endswith(_BINARY)):
            parts.append(usual)
        parts.append(row)
    return " ".join(parts)
