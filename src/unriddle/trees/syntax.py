"""What the reader and the writer of decision-tree files must agree on.

A decision tree holds a strategy's guess after every run of clues. Here is one for the secrets BILLS
and FILLS, in each format that can be read back. The format "json" nests the nodes, and has null
after a win. This is its root node, which a file wraps in an object that names the format:

    {"guess": "bills", "after": {"-GGGG": {"guess": "fills", "after": {"GGGGG": null}},
                                 "GGGGG": null}}

The format "lines" has a row of guesses for each secret:

    bills
    bills,fills

The format "selby" is that of Alex Selby's Wordle solver. Each guess is followed by its clue and
turn, and a row leaves out the start that it shares with the row above:

    bills BGGGG1 fills GGGGG2
          GGGGG1

A clue has a character for each letter: G for green, Y for yellow, and - or B for grey.
"""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from unriddle.model import Game
from unriddle.util.errors import TooLarge, accepts
from unriddle.util.limits import MAX_TREE_DEPTH

# The values of "format" and "version" in a JSON tree.
JSON_FORMAT, JSON_VERSION = "unriddle-tree", 1
# A clue and its turn in Selby's format, such as BBYBG2.
SELBY_CLUE = re.compile(r"(.*\D)([0-9]{1,9})")
# A row has at most a guess and a clue for each turn. This allows twice as much as the deepest tree.
MAX_WORDS_IN_A_ROW = 4 * MAX_TREE_DEPTH


def split_row(game: Game, row: str) -> tuple[str, ...]:
    """Return the cells of a row in the format "lines".

    Spreadsheets add quotes and empty cells, and may use semicolons or tabs. Cells past
    `MAX_WORDS_IN_A_ROW` are dropped, since such a row is refused as too deep anyway.
    """
    separators = ",\t" + "".join(mark for mark in ';"' if mark not in game.symbols)
    if not game.alphabet.has_long_symbols:
        separators += " "  # Otherwise spaces stand within a guess, as in "red blue".
    cells = (match[0].strip() for match in re.finditer(f"[^{separators}]+", row))
    return tuple(islice(filter(None, cells), MAX_WORDS_IN_A_ROW))


def starts_selby_tree(game: Game, row: str) -> bool:
    """Return whether a row starts with a guess, and then a clue with its turn."""
    words = row.split(maxsplit=2)
    if len(words) < 2 or not SELBY_CLUE.fullmatch(words[1]):
        return False
    return accepts(game.read_code, words[0]) and not accepts(game.read_code, words[1])


@contextmanager
def deep_recursion() -> Iterator[None]:
    """Allow enough recursion for the deepest legal tree, and raise TooLarge beyond that.

    JSON nests twice for each guess, so a deep tree would pass Python's usual limit.
    """
    usual_limit = sys.getrecursionlimit()
    sys.setrecursionlimit(usual_limit + 2 * MAX_TREE_DEPTH + 10)
    try:
        yield
    except RecursionError:
        raise too_deep() from None
    finally:
        sys.setrecursionlimit(usual_limit)


def too_deep() -> TooLarge:
    """Return the error for a tree that has too long a game."""
    return TooLarge(f"the tree is over the limit of {MAX_TREE_DEPTH:,} guesses deep")
