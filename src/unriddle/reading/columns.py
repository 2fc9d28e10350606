"""Which column of a table has the words, and which their weights. Where in doubt, it asks."""

import re
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from unriddle.reading.weights import read_weights
from unriddle.util.errors import BadFile, BadOption, quoted
from unriddle.util.text import listed

# A line's number and its cells.
TableRow = tuple[int, list[str]]

WORD_HEADING = re.compile(
    r"(?i)(?:\w+[ _])?(?:word|answer|guess|solution|secret|term|lemma|wort|wörter|mot|palabra"
    r"|palavra|parola|woord|ord|sana|kelime|słowo|slovo|слово|λέξη|szó|cuvânt|מילה|كلمة|단어)"
    r"(?:s|es)?(?:[ _]?list)?"
)
WEIGHT_HEADING = re.compile(
    r"(?i)weight|freq|count|prob|prior|occur|score|gewicht|häufig|anzahl|fréq|poids|frec|peso"
    r"|vorkommen|ocurr|frek|часто|value|zipf|^(?:n|f|w|wt|uses|hits|total)$"
)
RANK_HEADING = re.compile(
    r"(?i)#|n[or]\.?|id|index|number|row|day|date|year|length|unnamed.*|platz|posi\w+"
    r"|(?:.*[ _])?ran[kg]\w*|.*(?:rank|rang|klasse)"
)
NUMBER = re.compile(r"[-+−]?[.,]?\d[\d.,'’_ ]*+(?:[eE][-+]?\d+)? ?%?")
# For `word`, that the file has no columns; for `weight`, that it has no weights.
ALL, NONE = "all", "none"
_SAMPLE = 200


class Columns(NamedTuple):
    """Each is a header, or a number from 1, if the user named it."""

    word: str | None = None
    weight: str | None = None


class Entries(NamedTuple):
    words: list[str]
    # None where one is missing.
    weights: Sequence[float | None] | None = None
    # Where they were found, such as " from column 2".
    origin: str = ""
    notes: Sequence[str] = ()


def kinds_of(rows: Sequence[TableRow]) -> list[str]:
    """For each column: "number", "word", "text", or "" if it is all but empty."""
    sample, kinds = [cells for _, cells in rows[:: len(rows) // _SAMPLE + 1]], []
    for column in zip_longest(*(cells[:_SAMPLE] for cells in sample)):
        cells = list(filter(None, column))
        numbers = sum(bool(NUMBER.fullmatch(cell)) for cell in cells)
        phrases = sum(bool(re.search(r"[\s\d/]", cell)) for cell in cells)
        if not cells or 2 * len(cells) < len(sample) > 10 * (numbers - 1):
            kinds.append("")
        elif 2 * numbers >= len(cells):
            kinds.append("number")
        else:
            kinds.append("text" if 3 * phrases > len(cells) else "word")
    return kinds


class WordTable:
    """`names` is the header, if there is one. `unit` is what its rows are called."""

    def __init__(self, names: list[str], rows: list[TableRow], what: str, unit: str) -> None:
        self.rows, self.what, self.unit = rows, what, unit
        self.kinds = kinds_of(rows)
        self.kinds += [""] * (len(names) - len(self.kinds))
        self.names = names + [""] * (len(self.kinds) - len(names))

    def read(self, asked: Columns, *, commas: bool) -> Entries:
        """`commas` says that commas separate the columns."""
        word = self._named(asked.word, "word") if asked.word else self._words()
        self.rows = [row for row in self.rows if any(row[1][word : word + 1])]
        words, origin = self._cells(word), f" from {self._called(word)}"
        weight = None
        if asked.weight != NONE:
            weight = self._named(asked.weight, "weight") if asked.weight else self._weights(commas)
        if weight is None:
            return Entries(words, None, f"{origin}, without weights")
        cells = self._cells(weight)
        places = [(row[0], cell) for row, cell in zip(self.rows, cells, strict=True) if cell]
        numbers = iter(read_weights(places, self.what, commas=commas, unit=self.unit))
        weights = [next(numbers) if cell else None for cell in cells]
        return Entries(words, weights, f"{origin}, with weights from {self._called(weight)}")

    def _words(self) -> int:
        headed = [at for at, name in enumerate(self.names) if WORD_HEADING.fullmatch(name)]
        found = headed or self._of_kind("word") or self._of_kind("text")
        if len(found) > 1:
            raise self._doubt(f"the words may be in {self._either(found)}", "--word-column")
        if not found:
            raise BadFile(f"the {self.what} has no words")
        return found[0]

    def _weights(self, commas: bool) -> int | None:
        usable = [at for at, name in enumerate(self.names) if not RANK_HEADING.fullmatch(name)]
        if headed := [at for at in usable if WEIGHT_HEADING.search(self.names[at])]:
            return headed[0]
        found = [at for at in self._of_kind("number") if at in usable and not self._numbers(at)]
        options = "--weight-column, or give --weight-column none"
        if len(found) > 1:
            options += "; a decimal comma needs quotes" * commas
            raise self._doubt(f"the weights may be in {self._either(found)}", options)
        if found and (self._ranks(found[0]) or self._unknown(found[0])):
            raise self._doubt(
                f"{self._either(found)} may hold weights, or ranks or other numbers", options
            )
        return found[0] if found else None

    def _numbers(self, at: int) -> bool:
        """Whether a column only numbers the rows, as a first one or one beside weights may."""
        counted = list(map(_whole, self._cells(at)))
        alone = at and len(self._of_kind("number")) == 1
        return not alone and len(counted) > 1 and {b - a for a, b in pairwise(counted)} == {1}

    def _ranks(self, at: int) -> bool:
        """As weights, ranks would make the rarest word the likeliest."""
        whole = list(map(_whole, self._cells(at)))
        places = list(range(1, len(whole) + 1))
        if len(whole) < 3 or min(whole) < 0 or whole == sorted(whole, reverse=True):
            return False
        rising, many = whole == sorted(whole), len(whole) >= 10
        return (
            whole == places or (many and sorted(whole) == places) or (rising and (many or not at))
        )

    def _unknown(self, at: int) -> bool:
        """Under another header, whole numbers may be lessons or pages. Counts mostly fall."""
        whole = [_whole(cell) for cell in self._cells(at) if cell]
        return bool(self.names[at]) and min(whole) >= 0 and whole != sorted(whole, reverse=True)

    def _named(self, name: str, role: str) -> int:
        names = [each.casefold() for each in self.names]
        if name.casefold() in names:
            return names.index(name.casefold())
        if 1 <= _whole(name) <= len(names):
            return _whole(name) - 1
        has = listed(map(self._called, range(min(len(names), 10))))
        raise BadOption(f"the {self.what} has no {role} column {quoted(name)}, only {has}")

    def _of_kind(self, kind: str) -> list[int]:
        return [at for at, each in enumerate(self.kinds) if each == kind]

    def _cells(self, at: int) -> list[str]:
        return [cells[at] if at < len(cells) else "" for _, cells in self.rows]

    def _called(self, at: int) -> str:
        return f"column {at + 1}" + f" ({quoted(self.names[at], 30)})" * bool(self.names[at])

    def _either(self, columns: list[int]) -> str:
        shown = (quoted(", ".join(self._cells(at)[:3]), 30) for at in columns[:5])
        return listed(map("{} with {}".format, map(self._called, columns), shown), "or")

    def _doubt(self, doubt: str, options: str) -> BadFile:
        return BadFile(f"in the {self.what}, {doubt}; name the column with {options}")


def _whole(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else -1
