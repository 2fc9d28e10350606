"""A lookup table that lets the vector environment decode thousands of clues at once.

The native scoring code gives each clue as one integer, its *clue number*. A step needs each clue in
three other forms: as the cells of an observation, as text, and as whether it wins. Working those
out in Python for every game would be slow. So each is worked out once, when its clue is first met,
and kept in a row of some arrays. For example:

    rows = table.rows_of(clue_numbers)
    won = table.wins.take(rows)

The vector environment plays many games at once for a learning agent. An *observation* is the arrays
that the agent sees, and `Encoding` says which small integers, or *cells*, stand for a clue there.
"""

import numpy as np
from numpy.typing import NDArray

from unriddle.envs._encoding import Encoding
from unriddle.model import ClueNumbers, Rule

# Clue numbers below this are looked up in an array, which is faster than a dictionary.
_ARRAY_LOOKUP_SIZE = 1 << 16
# Long codes have too many clues to keep them all. Past this many, the table starts again.
_MAX_ROWS = 1 << 16


class ClueTable:
    """The clues met so far, one in each row. Row 0 stands for no clue.

    Attributes:
        cells: Each clue's cells in an observation, with the shape (rows, clue width).
        texts: Each clue as text.
        wins: Whether each clue is the winning one.
    """

    def __init__(self, rule: Rule, encoding: Encoding) -> None:
        self._rule = rule
        self._encoding = encoding
        self._clear()

    def _clear(self) -> None:
        """Empty the table, but for row 0."""
        self._row_of_number: dict[int, int] = {}
        # This is the same mapping for small numbers, with 0 where it is not yet known.
        self._row_of_small_number = np.zeros(_ARRAY_LOOKUP_SIZE, np.intp)
        cell_type = self._encoding.observation_space["clues"].dtype
        self.cells = np.zeros((1, self._encoding.clue_width), cell_type)
        self.texts = np.array([""])
        self.wins = np.array([False])

    def rows_of(self, numbers: ClueNumbers) -> NDArray[np.intp]:
        """Return the row of each clue number, adding rows for new ones.

        The rows are valid only until the next call, which may clear the table.
        """
        all_small = numbers.max() < _ARRAY_LOOKUP_SIZE
        if all_small:
            rows = self._row_of_small_number.take(numbers)
            if rows.all():
                return rows

        if len(self._row_of_number) > _MAX_ROWS:
            self._clear()
        distinct, index_in_distinct = np.unique(numbers, return_inverse=True)
        new_numbers = [number for number in distinct.tolist() if number not in self._row_of_number]
        if new_numbers:
            self._add_rows(new_numbers)
        distinct_rows = np.array([self._row_of_number[number] for number in distinct.tolist()])
        if all_small:
            self._row_of_small_number[distinct] = distinct_rows
        return distinct_rows.take(index_in_distinct)

    def _add_rows(self, numbers: list[int]) -> None:
        """Append a row for each of these clue numbers, which must be new."""
        for row, number in enumerate(numbers, start=len(self.wins)):
            self._row_of_number[number] = row
        clues = [self._rule.decode_clue(number) for number in numbers]
        cells = np.array([self._encoding.clue_cells(clue) for clue in clues], self.cells.dtype)
        self.cells = np.vstack([self.cells, cells])
        self.texts = np.append(self.texts, [str(clue) for clue in clues])
        self.wins = np.append(self.wins, [clue == self._rule.win for clue in clues])
