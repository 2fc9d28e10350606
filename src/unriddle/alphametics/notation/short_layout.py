"""Reads a sum or product in columns that shows no working, such as these two:

       SEND        ABCD
     + MORE          x4
     ------        ----
      MONEY        DCBA

A total may also be the first row of a further sum, with another ruled line and total under it.

*Working* means rows such as partial products. A `TypedRow` is a line's sign, its text, and the
column of the screen at which it ends (unused here, so given as 0). `typed.word` turns such a text
into one number, or gives None if it is more than that, as "2*TWO" is. `typed.blank_marks` are the
characters, such as * and x, that may stand for an unknown digit. In the result, the sign "=" marks
a row under a ruled line.
"""

import re

from unriddle.alphametics.notation.layout import Layout, Row
from unriddle.alphametics.notation.layout_text import TIMES_SIGNS, LayoutText, TypedRow
from unriddle.util.errors import Malformed, quoted


def read_short_layout(
    typed: LayoutText, operands: list[TypedRow], below: list[list[TypedRow]]
) -> Layout | str:
    """Return the rows of the layout, or one equation if some row is more than a number.

    `operands` are the rows above the first ruled line. `below` has the rows under each ruled line.
    """
    operands = _find_times_signs(typed, operands)
    rows = _with_implied_signs(operands, first_sign="")
    for section in below:
        rows += _with_implied_signs(section, first_sign="=")
    _refuse_decimal_points(typed, rows)

    is_chain = len(below) > 1
    if is_chain or (len(operands) > 1 and all(typed.word(row.text) for row in rows)):
        return [Row(row.sign, typed.require_word(row.text)) for row in rows]
    return " ".join(f"{row.sign} {typed.word(row.text) or row.text}" for row in rows).strip()


def _with_implied_signs(section: list[TypedRow], first_sign: str) -> list[TypedRow]:
    """Return the rows, each with its sign as an equation would write it.

    A row with no sign is added, or multiplied if another row of its section is.
    """
    implied = "×" if any(row.sign == "×" for row in section) else "+"
    later_rows = [row._replace(sign=(row.sign or implied).replace("×", "*")) for row in section[1:]]
    return [section[0]._replace(sign=first_sign), *later_rows]


def _refuse_decimal_points(typed: LayoutText, rows: list[TypedRow]) -> None:
    """Raise Malformed if each row has one dot, all in the same column and not at the end."""
    dot_places = {"".join(row.text.split())[::-1].find(".") for row in rows}
    if len(dot_places) == 1 and min(dot_places) > 0 and typed.text.count(".") == len(rows):
        raise Malformed(
            "the dots may be decimal points or unknown digits; leave them out, or write ?"
        )


def _find_times_signs(typed: LayoutText, operands: list[TypedRow]) -> list[TypedRow]:
    """Return the operands, with any times sign that touches its number split off."""
    first, *later_rows = operands
    unsigned = [row for row in later_rows if not row.sign]
    if len(unsigned) == len(later_rows):
        return _split_touching_signs(typed, operands)

    # Some rows have a sign, so the rest should too. Here each of them is a * and then letters.
    all_starred = all(re.fullmatch(r"\*[^\W\d]+", row.text) for row in unsigned)
    if all_starred and typed.text.count("*") == len(unsigned):
        later_rows = [row if row.sign else TypedRow("×", row.text[1:], 0) for row in later_rows]
    return [first, *later_rows]


def _split_touching_signs(typed: LayoutText, rows: list[TypedRow]) -> list[TypedRow]:
    """Give unsigned rows times signs if some are like "x4" or "4*", or else return them unchanged.

    The mark counts as a times sign only if the layout has it nowhere else.
    """
    for mark in TIMES_SIGNS.removeprefix("×"):
        starting = [
            index for index, row in enumerate(rows[1:], 1) if row.text[:-1].startswith(mark)
        ]
        marked = starting
        if not starting and mark == "*":
            marked = [index for index, row in enumerate(rows) if row.text[1:].endswith("*")]
        if not marked:
            continue

        unmarked_text = {index: rows[index].text.strip(mark).strip() for index in marked}
        has_letters = re.search(r"[^\d?\s]", "".join(unmarked_text.values()))
        if mark not in typed.blank_marks and has_letters:
            continue  # It is the first letter of a word, such as XMAS.
        if typed.text.count(mark) == len(marked):
            texts = [unmarked_text.get(index, row.text) for index, row in enumerate(rows)]
            return [TypedRow("×", text, 0) for text in texts]
        if mark in typed.blank_marks and starting and len(rows) == 2:
            raise Malformed(
                f"the first {mark} of {quoted(rows[1].text)} may be a times sign or an unknown "
                "digit; write + or × before that row"
            )
    return rows
