"""The public functions that make alphametics from a list of words.

From "send", "more" and "money", `compose` makes SEND + MORE = MONEY. Each function checks its
options and words at once, and returns a lazy iterator over the search in `word_search`.
"""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from unriddle.alphametics.composition.numerals import LARGEST_NUMERAL, numeral
from unriddle.alphametics.composition.word_search import ComposedPuzzle, PuzzleShape, find_puzzles
from unriddle.alphametics.notation.letter_case import one_case_table
from unriddle.util.errors import BadOption, Malformed, TooLarge, check_number, quoted
from unriddle.util.files import FilePath
from unriddle.util.limits import MAX_BASE, MAX_LENGTH, MAX_LETTERS
from unriddle.util.text import is_letter, normalize_text
from unriddle.util.work import Progress, thread_count

if TYPE_CHECKING:
    from unriddle.reading.wordlists import WordList, WordSource

MAX_ADDENDS = 100
_OPERATOR_SPELLINGS = {"+": "+", "*": "*", "x": "*", "×": "*"}


def compose(
    words: FilePath | Iterable[str],
    *,
    addends: int = 2,
    result: str | None = None,
    base: int = 10,
    lone_zero: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
    operator: str = "+",
) -> Iterator[ComposedPuzzle]:
    """Return every sum, or product, of different words that makes another word in exactly one way.

    `words` is a path or the words themselves, and `addends` is how many are added or multiplied.
    `result`, if given, is the only total tried, and need not be among them. Puzzles come lazily,
    one total after another.

    `lone_zero` lets a word of one letter be 0. `operator` is "+" or "*". `progress` is called now
    and then with the work done and the total work.
    """
    shape = _checked_shape(operator, addends, base, lone_zero)
    threads = thread_count(threads)
    given = list(read_word_list(words).words)
    if result is not None:
        given.append(_checked_result(result))
    to_one_case = one_case_table(set().union(*given))
    given = [word.translate(to_one_case) for word in given]

    # The search also requires the words' values to add up. Values of 0 always do.
    word_values = dict.fromkeys(given, 0)
    if len(word_values) <= shape.min_operands:
        noun = "addends" if shape.operator == "+" else "factors"
        raise BadOption(
            f"{addends} {noun} and a total need more than {len(word_values)} different words"
        )
    if len(set().union(*word_values)) > MAX_LETTERS:
        raise TooLarge(f"the words have over the limit of {MAX_LETTERS} different letters")
    totals = list(word_values) if result is None else [given[-1]]
    return find_puzzles(word_values, totals, shape, threads, progress)


def compose_doubly_true(
    up_to: int = 100,
    *,
    addends: int | None = None,
    result: str | None = None,
    base: int = 10,
    lone_zero: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Iterator[ComposedPuzzle]:
    """Return the sums of English numbers, from ONE to `up_to`, that are also true as words.

    One is THREE + SEVEN + TEN + TWENTY + THIRTY = SEVENTY. The options are those of `compose`, but
    without `addends` a sum may have any number of them, and `result` may also be given in digits.
    """
    up_to = check_number("the largest number", up_to, 1, LARGEST_NUMERAL)
    shape = _checked_shape("+", 2 if addends is None else addends, base, lone_zero)
    if addends is None:
        shape = shape._replace(max_operands=MAX_ADDENDS)
    word_values = {numeral(number): number for number in range(1, up_to + 1)}

    totals = list(word_values)
    if result is not None:
        spelled = re.sub(r"[-\s]", "", str(result)).upper()
        totals = [word for word, value in word_values.items() if spelled in (word, str(value))]
    if not totals:
        raise BadOption(f"{quoted(result)} is not one of the numbers from ONE to {numeral(up_to)}")
    return find_puzzles(word_values, totals, shape, thread_count(threads), progress)


def read_word_list(
    source: "WordSource", encoding: str | None = None, column: str | None = None
) -> "WordList":
    """Read the words for puzzles, ignoring any weights and leaving out words that are too long.

    `source` is a file or the words themselves. `column` picks the column of words in a table such
    as a CSV file. A *weight* is a number beside a word that says how common it is.
    """
    # These are imported late, since solving never needs them.
    from unriddle.reading.columns import NO_COLUMN, Columns
    from unriddle.reading.wordlists import ReadOptions, read_words

    return read_words(
        source, how=ReadOptions(encoding, Columns(column, NO_COLUMN))
    ).without_overlong_words()


def _checked_shape(operator: str, addends: int, base: int, lone_zero: bool) -> PuzzleShape:
    """Return the shape with exactly so many operands, or raise an error for a bad option."""
    if not isinstance(operator, str) or operator not in _OPERATOR_SPELLINGS:
        raise BadOption(f"the operator must be + or *, not {quoted(operator)}")
    base = check_number("the base", base, 2, MAX_BASE)
    addends = check_number("the number of addends", addends, 2, MAX_ADDENDS)
    return PuzzleShape(_OPERATOR_SPELLINGS[operator], addends, addends, base, bool(lone_zero))


def _checked_result(result: object) -> str:
    """Return the user's `result` as a tidy word, or raise an error if it is not one."""
    word = normalize_text(result).strip() if isinstance(result, str) else ""
    if not word or not all(map(is_letter, word)):
        raise Malformed(f"the result must be one word, not {quoted(result)}")
    if len(word) > MAX_LENGTH:
        raise TooLarge(f"the result is over the limit of {MAX_LENGTH} letters")
    return word
