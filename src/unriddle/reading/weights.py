"""A column of weights, written with decimal points or decimal commas."""

import re
from collections.abc import Sequence
from math import inf, isclose

from unriddle.util.errors import BadFile, quoted

_NUMBERS = {
    decimal: re.compile(
        rf"\+?(?:(?:[1-9]\d{{0,2}}(?:[{group} '’_]\d{{2,3}})*[{group} '’_]\d{{3}}|\d+)"
        rf"(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)? ?%?"
    )
    for decimal, group in (".,", ",.")
}
# What no thousands separator could be part of, so that most columns are read quickly.
_CLEAR = re.compile(r"0[.,]\d++|\d{1,99}+(?:[.,](?!\d{3}$)\d++)?(?:[eE][-+]?\d\d?)?")
_PLAIN = {
    ".": str.maketrans("", "", ", '’_%"),
    ",": str.maketrans(",", ".", ". '’_%"),
}


def read_weights(
    cells: Sequence[tuple[int, str]], what: str, *, commas: bool, unit: str
) -> list[float]:
    """The numbers in (line, text) cells. `commas` says that commas separate the columns."""
    if all(_CLEAR.fullmatch(text) for _, text in cells):
        return [float(text.replace(",", ".")) for _, text in cells]
    texts = dict.fromkeys(text for _, text in cells)
    point, comma = ({text: _number(text, decimal) for text in texts} for decimal in ".,")

    def error(text: str, problem: str) -> BadFile:
        line = next(line for line, cell in cells if cell == text)
        return BadFile(f"{unit} {line} of the {what}: {quoted(text)} {problem}")

    for text in texts:
        if point[text] < 0 and comma[text] < 0:
            raise error(text, "is not a weight, which is a number, 0 or more")
    readings = [reading for reading in (point, comma) if min(reading.values()) >= 0]
    if not readings:
        # Each number is clear alone, as 0.5 and 0,5 are, or the column cannot be read.
        unclear = [text for text in texts if 0 <= point[text] != comma[text] >= 0]
        readings = [{text: max(point[text], comma[text]) for text in texts}]
    elif len(readings) == 2 and not _proportional(point, comma):
        unclear = [t for t in texts if point[t] != comma[t] and not (commas and "." in t)]
    else:
        unclear = []
    if unclear:
        raise error(
            unclear[0],
            "may hold a decimal mark or a thousands separator; "
            "drop the separator, or add a 0 after the decimals",
        )
    return [readings[0][text] for _, text in cells]


def _number(text: str, decimal: str) -> float:
    """Negative where the text is no weight with this decimal mark."""
    if len(text) > 400 or not _NUMBERS[decimal].fullmatch(text):
        return -1
    number = float(text.translate(_PLAIN[decimal])) / (100 if text.endswith("%") else 1)
    return number if number < inf else -1


def _proportional(one: dict[str, float], other: dict[str, float]) -> bool:
    ratios = [one[text] / other[text] for text in one if other[text]]
    return all(isclose(ratio, ratios[0]) for ratio in ratios)
