"""Turns a puzzle as people write it into plain statements: equations, and rows in columns."""

import re
import unicodedata
from collections.abc import Callable, Iterator

from unriddle.alphametics.figures import Figure
from unriddle.alphametics.layouts import is_rule, read_layout, starts_division
from unriddle.util.arithmetic import syntax_error
from unriddle.util.errors import Malformed, TooLarge, quoted
from unriddle.util.limits import MAX_PUZZLE_BYTES
from unriddle.util.text import is_letter, tidy

_ALIASES = str.maketrans(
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
_TIMES = str.maketrans("×·", "**")
_ROOTS = {"²√": "√", "³√": "∛", "⁴√": "∜", "sqrt(": "√(", "SQRT(": "√("}
_SUPERSCRIPTS = re.compile("⁻?[⁰¹²³⁴-⁹]+")
_PLAIN = re.compile(r"[-+*/%^()=<>!?√∛∜A-Z0-9 ]*")
_SYMBOL = "[^-+*/%^()=<>!√∛∜ ]"
_SPACED_WORD = re.compile(f"({_SYMBOL}) +(?={_SYMBOL})")
_LONG_WORD = re.compile(_SYMBOL * 2)
_TIMES_LETTER = re.compile(f" (?<![-+*/%^(=<>!√∛∜ ] )[xXхХ] (?={_SYMBOL}|[(])")
# Such as "Puzzle 3" or "Sums:", whose colon has become a slash by then.
_TITLE = re.compile(r"[^\W\d]{2,}+(?:/|(?: ++(?![xXхХ]\b)#?\w++)++[./]?)|\(?\d++\)")
_COMPARISON = re.compile("[=<>]")
_BINARY = tuple("+-*×·/%^=<>!")

Statement = str | Figure


def statements(text: str) -> list[Statement]:
    """Each in ASCII signs and digits, with ? for an unknown digit and its letters in one case."""
    if not isinstance(text, str):
        raise Malformed(f"a puzzle is text, not {type(text).__name__}")
    if len(text) > MAX_PUZZLE_BYTES or len(text.encode(errors="replace")) > MAX_PUZZLE_BYTES:
        raise too_long()
    found: list[Statement]
    if _PLAIN.fullmatch(text) and ")" not in text:
        found = [_unspaced(text.strip())]
    else:
        text = re.sub("|".join(map(re.escape, _ROOTS)), lambda m: _ROOTS[m[0]], tidy(text))
        text = _SUPERSCRIPTS.sub(lambda m: "^" + unicodedata.normalize("NFKC", m[0]), text)
        text = re.sub(r"""(['"])([0-9]++)\1""", r"\2", text)  # As cryptator writes a number.
        parts = re.split(";|&&", text.translate(_ALIASES))
        found = [statement for part in parts for statement in _grouped(part)]
        characters = set().union(*(s if isinstance(s, str) else _symbols(s) for s in found))
        table = one_case({c for c in characters if is_letter(c)})
        table |= {ord(c): str(int(c)) for c in characters if c.isdecimal()}
        found = [respelled(each, lambda text: _checked(text.translate(table))) for each in found]
    if not any(found):
        raise Malformed("the puzzle is empty; write one like SEND + MORE = MONEY")
    return found


def respelled(statement: Statement, change: Callable[[str], str]) -> Statement:
    """The statement with its text changed, in reading order."""
    if isinstance(statement, str):
        return change(statement)
    return [row._replace(divisor=change(row.divisor), word=change(row.word)) for row in statement]


def _symbols(rows: Figure) -> str:
    return "".join(row.divisor + row.word for row in rows)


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
        advice = " (an unknown digit is ?, and numbers are whole)" * (statement[place] in "._#")
        raise syntax_error(f"unexpected {quoted(statement[place])}{advice}", statement, place)
    return statement


def _unspaced(text: str) -> str:
    """S E N D is one word, but only where every word is spaced out. A x BC is a product."""
    times = _TIMES_LETTER.sub(" * ", text)
    if _LONG_WORD.search(text) or (times.isupper() and not text.isupper()):
        text = times
    return text if _LONG_WORD.search(text) else _SPACED_WORD.sub(r"\1", text)


def _grouped(text: str) -> Iterator[Statement]:
    """Statements from lines: one may run over several, or be laid out in columns."""
    lines = text.expandtabs().strip("\n").split("\n")
    if not "".join(lines[1::2]).strip():  # Pasting can double the spacing.
        lines = lines[::2]
    lines = lines[_has_title(lines) :]
    group: list[str] = []
    # What the lines so far are: "equation" once they compare, "ruled" while a layout waits for its
    # total, then "layout"; or "division".
    kind = ""
    for n, line in enumerate(lines):
        bare = line.strip()
        if is_rule(line) and bare:
            if group and kind != "equation":  # Otherwise it is a border.
                group.append(line)
                kind = kind or "ruled"
            continue
        compares, divides = bool(_COMPARISON.search(line)), starts_division(lines[n : n + 3])
        if kind == "equation":
            goes_on = bare.startswith((*_BINARY, ")")) and not (bare[0] == "-" and compares)
            ends = bare and not goes_on and not group[-1].rstrip().endswith((*_BINARY, "("))
        else:
            ends = kind in ("layout", "division") and (divides or (compares and bare[0] != "="))
        if ends or (kind == "layout" and not bare):
            yield _statement(group, kind)
            group, kind = [], ""
        if bare:
            group.append(line)
            following = {"": "equation" * compares, "ruled": "layout"}
            kind = "division" if divides else following.get(kind, kind)
    if group:
        yield _statement(group, kind)


def _has_title(lines: list[str]) -> bool:
    """Whether the first line is a name or a number for the puzzle under it."""
    first, rest = lines[0].strip(), [line.strip() for line in lines[1:] if line.strip()]
    if not rest or rest[0].startswith(_BINARY) or is_rule(rest[0]):
        return False
    if first.endswith("/") and not any(map(is_rule, rest)) and lines[1].strip():
        return False  # An equation may go on after a slash.
    numbered = re.fullmatch(r"\d+\.", first) and "." not in "".join(rest)
    apart = first.isalnum() and not lines[1].strip()
    divides = any(starts_division(rest[n : n + 3]) for n in (1, 2) if rest[n:])
    whole = divides or len(rest) == 1 or not is_rule(rest[1])
    return bool(
        whole and (_TITLE.fullmatch(first) or numbered or (apart and not starts_division(rest)))
    )


def _statement(lines: list[str], kind: str) -> Statement:
    read = " ".join(lines) if kind in ("", "equation") else read_layout(lines)
    return _unspaced(" ".join(read.split()).translate(_TIMES)) if isinstance(read, str) else read
