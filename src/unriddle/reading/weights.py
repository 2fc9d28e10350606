"""Read a word list's column of weights, which say how likely each word is to be the secret.

The numbers may have decimal points ("1,250.5") or decimal commas ("1.250,5"). So "1,250" alone
could be 1250 or 1.25. The whole column is read in both ways, and the way that suits every cell is
taken. If both do, and they give the weights different ratios, the file is refused.
"""

import re
from collections.abc import Sequence
from math import inf, isclose

from unriddle.util.errors import BadFile, quoted

# What each cell's text is worth under one choice of decimal mark.
_Values = dict[str, float]

# Stands for text that is not a weight. Every real weight is 0 or more.
_INVALID = -1
# In characters. The largest float has 309 digits when it is written out.
_MAX_NUMBER_LENGTH = 400


def _number_pattern(decimal_mark: str, thousands_mark: str) -> re.Pattern[str]:
    """Return a pattern for a number with these marks. The examples have a decimal point."""
    gap = f"[{thousands_mark} '’_]"
    return re.compile(
        rf"""
        \+?
        (?: (?: [1-9]\d{{0,2}} (?:{gap}\d{{2,3}})* {gap}\d{{3}}   # "1,250", "1 250" or "1,25,000",
              | \d+                                               # or "1250",
            )
            (?: [{decimal_mark}] \d* )?                           # with any decimals;
          | [{decimal_mark}] \d+                                  # or only decimals: ".25".
        )
        (?: [eE] [-+]? \d+ )?                                     # "e-6"
        [ ]? %?
        """,
        re.VERBOSE,
    )


# For each decimal mark: the numbers that use it, and how to turn one into text that `float` reads.
_NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_TO_PYTHON = {
    ".": str.maketrans("", "", ", '’_%"),
    ",": str.maketrans(",", ".", ". '’_%"),
}
# A number in which no mark could separate thousands: "0.250", "30", "2,5" or "1.5e-6", but not
# "1,250". Most columns have only these, and are read quickly.
_UNAMBIGUOUS = re.compile(r"0[.,]\d++|\d{1,99}+(?:[.,](?!\d{3}$)\d++)?(?:[eE][-+]?\d\d?)?")


def read_weights(
    cells: Sequence[tuple[int, str]], what: str, *, comma_separated: bool, unit: str
) -> list[float]:
    """Return the number in each cell, which is given as its row's number and its text.

    In a `comma_separated` file, a point is taken for a decimal point wherever it could be one.
    Messages call the file `what`, such as "answer list", and its rows `unit`, such as "line".
    """
    if all(_UNAMBIGUOUS.fullmatch(text) for _, text in cells):
        return [float(text.replace(",", ".")) for _, text in cells]

    def bad_cell(text: str, problem: str) -> BadFile:
        row = next(row for row, cell in cells if cell == text)
        return BadFile(f"{unit} {row} of the {what}: {quoted(text)} {problem}")

    texts = dict.fromkeys(text for _, text in cells)
    with_point = {text: _parse_number(text, ".") for text in texts}
    with_comma = {text: _parse_number(text, ",") for text in texts}
    for text in texts:
        if with_point[text] == with_comma[text] == _INVALID:
            raise bad_cell(text, "is not a weight, which is a number, 0 or more")
    values, ambiguous = _choose_values(with_point, with_comma, comma_separated)
    if ambiguous:
        raise bad_cell(
            ambiguous[0],
            "may hold a decimal mark or a thousands separator; "
            "drop the separator, or add a 0 after the decimals",
        )
    return [values[text] for _, text in cells]


def _choose_values(
    with_point: _Values, with_comma: _Values, comma_separated: bool
) -> tuple[_Values, list[str]]:
    """Return the column's values, and any texts whose meaning is still in doubt."""
    differing = [text for text in with_point if with_point[text] != with_comma[text]]
    point_suits_all = _INVALID not in with_point.values()
    comma_suits_all = _INVALID not in with_comma.values()
    if point_suits_all and comma_suits_all:
        # Only the ratios of weights matter, so the choice may make no difference.
        if _are_proportional(with_point, with_comma):
            return with_point, []
        return with_point, [text for text in differing if not (comma_separated and "." in text)]
    if point_suits_all:
        return with_point, []
    if comma_suits_all:
        return with_comma, []
    # The column mixes the marks. That will do if each number is clear alone, as 0.5 and 0,5 are.
    # `_INVALID` is below every weight, so `max` picks the valid reading.
    values = {text: max(with_point[text], with_comma[text]) for text in with_point}
    ambiguous = [text for text in differing if _INVALID not in (with_point[text], with_comma[text])]
    return values, ambiguous


def _parse_number(text: str, decimal_mark: str) -> float:
    """Return the text's value with this decimal mark, or `_INVALID`. "25%" is 0.25."""
    if len(text) > _MAX_NUMBER_LENGTH or not _NUMBER[decimal_mark].fullmatch(text):
        return _INVALID
    number = float(text.translate(_TO_PYTHON[decimal_mark]))
    if text.endswith("%"):
        number /= 100
    return number if number < inf else _INVALID


def _are_proportional(first: _Values, second: _Values) -> bool:
    """Return whether the first values are the second ones, all multiplied by one factor."""
    ratios = [first[text] / second[text] for text in first if second[text]]
    return all(isclose(ratio, ratios[0]) for ratio in ratios)
