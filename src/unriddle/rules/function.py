"""A clue rule made from a user's Python function, `function(guess, secret)`.

The function may return a string, a number or a tuple of those. Python is slow, and the *kernels*
(the search loops written in C++) cannot call it. So the results go into a table with a row for each
guess and a column for each secret. A cell is filled when it is first needed. Rows and columns are
indices into the game's list of *codes* (its secrets and guesses), which `StringAlphabet` keeps.

A clue is identified in two ways:

- Its *id* is its index in the order of discovery. The table holds ids, and the kernels read them.
- Its *number* is a hash of its text. The rest of the program sees only numbers, because ids depend
  on which pairs happened to be scored first.

The function is checked as it is used: it must give usable values, and the same value each time.
`unriddle.model.Rule` says what each public method is for.
"""

import os
import re
import sys
import threading
from array import array
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from itertools import zip_longest
from numbers import Real
from types import FunctionType

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Clue, ClueNumbers, Codes, Move, Rule, Wording
from unriddle.model.clue import WIN, TextClue, clue_text
from unriddle.model.strings import StringAlphabet
from unriddle.rules.clue_text import MAX_CLUE_LENGTH
from unriddle.util.errors import BadOption, Malformed, TooLarge, quoted
from unriddle.util.limits import MAX_CLUES, MAX_SCORED_PAIRS
from unriddle.util.seeded_random import stable_hash
from unriddle.util.text import join_words, loose_form, pluralize
from unriddle.util.work import throttled_log

ClueFunction = Callable[[str, str], object]

# A user's function need not be safe to call from two threads.
_LOCK = threading.RLock()
# A cell that has not been scored. On the diagonal, where the guess is the secret, it is the win.
_UNSCORED = 0
# To catch a function that is not repeatable, this many pairs at the start are scored twice.
_PAIRS_ALWAYS_RECHECKED = 500
# After those, one pair in this many is scored twice.
_RECHECK_INTERVAL = 97
# The most clues that the error for an ambiguous one suggests.
_MAX_SUGGESTIONS = 5


class FunctionRule(Rule):
    """A rule that calls a user's function for each pair of codes, and remembers the results.

    While the function runs, its output goes to standard error, so that it cannot end up among a
    command's results.
    """

    kind = 0  # Tells the kernels to look clues up in the table.
    scoring_cost = 64  # Roughly how many times slower it is to score a pair than in a kernel.
    signature_fixes_clues = False
    help = "as the game gives it, or win"
    example = "win"

    def __init__(
        self, strings: StringAlphabet, secret_count: int, function: ClueFunction, wording: Wording
    ) -> None:
        """Make the rule. The first `secret_count` of the codes in `strings` are the secrets."""
        super().__init__(strings, strings.length, wording)
        self.signature = f"function {stable_hash(strings.codes)}"
        # The signature says nothing about the function, so caches need this to tell rules apart.
        self.cache_token = os.urandom(8).hex()
        if summary := _first_paragraph_of_docstring(function):
            self.legend = [(None, summary)]
        self._strings = strings
        self._function = function
        self._secrets = strings.rows_for(list(range(secret_count)))

        # The clues seen so far. The win has the id 0.
        self._text_by_id = [str(WIN)]
        self._number_by_id = array("Q", [self.encode_clue(WIN)])
        self._id_by_value: dict[object, int] = {}
        self._clue_by_number: dict[int, Clue] = {self.encode_clue(WIN): WIN}
        # What the function gives each code against itself. The table has the win there instead.
        self._self_scores: dict[str, str] = {}

        # The id of the clue for each guess and secret.
        self._cells = np.zeros((0, 0), np.uint32)
        self._pairs_scored = 0
        # For each row, how many of its cells were filled when `check_repeatable` last checked it.
        self._cells_checked: dict[int, int] = {}
        self._grow(len(strings.codes), secret_count)

    def score(self, guess: str, secret: str) -> Clue:
        """Return the function's clue. It is `Game.clue_for` that recognizes a win."""
        if guess == secret:
            with _LOCK, redirect_stdout(sys.stderr):
                if guess not in self._self_scores:
                    value = self._call_function(guess, guess)
                    self._self_scores[guess] = checked_text(value, guess, guess)
            return TextClue(text=self._self_scores[guess])
        numbers = self.score_many(self._strings.encode(guess), self._strings.encode(secret)[None])
        return self.decode_clue(int(numbers[0]))

    def read(self, text: str, guess: str | None = None) -> Clue:
        """Return the clue that the text means, allowing for other ways to write the same value.

        Text that is no possible clue for this guess is kept as typed. No secret will then fit, and
        the user is offered corrections.
        """
        as_typed = TextClue(text=text)
        if self._clue_by_number.get(self.encode_clue(as_typed)) == as_typed:
            return as_typed
        if len(text) > MAX_CLUE_LENGTH:
            raise Malformed(f"{quoted(text)} is far too long for a clue")
        # The items of a tuple may be typed with spaces between them.
        with_commas = re.sub(r"[\s,]+", ",", text.strip())
        readings = _comparable_form(text), _comparable_form(with_commas)
        matches = [
            clue for clue in self._possible_texts(guess) if _comparable_form(clue) in readings
        ]
        if len(matches) == 1:
            return TextClue(text=matches[0])
        if matches and text not in matches:
            suggestions = join_words(map(quoted, matches[:_MAX_SUGGESTIONS]), "or")
            raise Malformed(f"the clue {quoted(text)} may mean {suggestions}")
        if not matches and (guess is None or not text.strip()):
            raise Malformed(f"{quoted(text)} is not a clue that this game has given")
        return as_typed

    def encode_clue(self, clue: Clue) -> int:
        return stable_hash(str(clue))

    def decode_clue(self, number: int) -> Clue:
        return self._clue_by_number[number]

    def score_many(self, guess: Codes, secrets: Codes) -> ClueNumbers:
        """Return the number of the clue that one guess earns from each secret."""
        with _LOCK:
            _, cells = self.for_kernel(guess[None], secrets)
            ids = cells[self._strings.indices_of(guess), self._strings.indices_of(secrets)]
            return np.frombuffer(self._number_by_id, np.uint64)[ids]

    def score_pairs(self, guesses: Codes, secrets: Codes) -> ClueNumbers:
        """Return the number of the clue that `guesses[i]` earns from `secrets[i]`, for each i."""
        rows, columns = self._strings.indices_of(guesses), self._strings.indices_of(secrets)
        with _LOCK:
            self._grow(rows.max(initial=0) + 1, columns.max(initial=0) + 1)
            unscored = (self._cells[rows, columns] == _UNSCORED) & (rows != columns)
            for index in np.flatnonzero(unscored):
                self.for_kernel(guesses[index, None], secrets[index, None])
            return np.frombuffer(self._number_by_id, np.uint64)[self._cells[rows, columns]]

    def for_kernel(self, guesses: Codes, secrets: Codes) -> tuple[int, NDArray[np.uint32]]:
        """Fill in the cells for these guesses and secrets, and return `kind` and the table."""
        rows = np.unique(self._strings.indices_of(guesses))
        columns = np.unique(self._strings.indices_of(secrets))
        codes = self._strings.codes
        log = throttled_log()
        with _LOCK, redirect_stdout(sys.stderr):
            self._grow(rows.max(initial=0) + 1, columns.max(initial=0) + 1)
            off_diagonal = rows[:, None] != columns
            unscored = (self._cells[np.ix_(rows, columns)] == _UNSCORED) & off_diagonal
            done, total = 0, np.count_nonzero(unscored)
            for index in np.flatnonzero(unscored.any(axis=1)):
                row, missing = rows[index], columns[unscored[index]].tolist()
                guess = codes[row]
                self._cells[row, missing] = [self._clue_id(guess, codes[c]) for c in missing]
                self._recheck(row, self._pick_spot_checks(missing))
                done += len(missing)
                log(f"Scoring clues: {done:,} of {total:,} pairs")
            return self.kind, self._cells

    def check_repeatable(self) -> None:
        """Score every filled cell again, and raise `BadOption` if the function's answer changes."""
        log = throttled_log()
        with _LOCK, redirect_stdout(sys.stderr):
            for row, cells in enumerate(self._cells):
                filled = np.flatnonzero(cells).tolist()
                if len(filled) > self._cells_checked.get(row, 0):
                    self._recheck(row, filled)
                    self._cells_checked[row] = len(filled)
                    log(f"Checking clues: {row:,} of {len(self._cells):,} guesses")

    def clue_choices(self, guess: str) -> list[Clue]:
        """Return the clues that some secret gives this guess, sorted by text with the win last."""
        numbers = np.unique(self.score_many(self._strings.encode(guess), self._secrets))
        clues = map(self.decode_clue, numbers.tolist())
        return sorted(clues, key=lambda clue: (clue == WIN, str(clue)))

    def count_slips(self, typed: Clue, true: Clue) -> int:
        """Return how many items differ between two tuples, or else how many characters differ."""
        if WIN in (typed, true):
            return 1
        typed_text, true_text = str(typed), str(true)
        if "," in typed_text or "," in true_text:
            pairs = zip_longest(typed_text.split(","), true_text.split(","))
        else:
            pairs = zip_longest(typed_text, true_text)
        return sum(typed_item != true_item for typed_item, true_item in pairs)

    def explain(self, move: Move) -> list[str]:
        """Return the function's own description, and how many secrets give this clue."""
        guess, clue = move
        if clue == WIN:
            return [f"{guess} is the {self.wording.code}."]
        share = self._share_of_secrets(move)
        return [*(meaning for _, meaning in self.legend), f"{guess} earns {clue} from {share}."]

    def _share_of_secrets(self, move: Move) -> str:
        """Return how many secrets could give a move its clue, as in "3 of the 20 secrets"."""
        chances = self.chances(move, self._secrets)
        return f"{np.count_nonzero(chances):,} of the {pluralize(len(chances), 'secret')}"

    def _possible_texts(self, guess: str | None) -> list[str]:
        """Return the distinct clues that a guess can earn or, for None, all seen so far."""
        if guess is None:
            return self._text_by_id[1:]
        texts = [str(clue) for clue in self.clue_choices(guess)]
        if guess in self._strings.codes[: len(self._secrets)]:
            texts.append(str(self.score(guess, guess)))
        return list(dict.fromkeys(texts))

    def _pick_spot_checks(self, columns: list[int]) -> list[int]:
        """Count these columns as newly scored, and return those that are due a second call."""
        scored_before = self._pairs_scored
        self._pairs_scored += len(columns)
        early = max(0, _PAIRS_ALWAYS_RECHECKED - scored_before)
        offset = -scored_before % _RECHECK_INTERVAL
        return columns[:early] + columns[early + offset :: _RECHECK_INTERVAL]

    def _recheck(self, row: int, columns: list[int]) -> None:
        """Call the function again for these cells, and raise `BadOption` if a clue differs."""
        codes = self._strings.codes
        for column, first_id in zip(columns, self._cells[row, columns].tolist(), strict=True):
            second_id = self._clue_id(codes[row], codes[column])
            if second_id != first_id:
                first, second = self._text_by_id[first_id], self._text_by_id[second_id]
                clues = f"{quoted(first)} and then {quoted(second)}"
                problem = f"must give the same clue each time, but gave {clues}"
                raise function_error(problem, codes[row], codes[column])

    def _grow(self, rows: int, columns: int) -> None:
        """Enlarge the table, if need be, to at least this many rows and columns."""
        old = self._cells
        old_rows, old_columns = old.shape
        rows, columns = int(max(rows, old_rows)), int(max(columns, old_columns))
        if rows * columns > MAX_SCORED_PAIRS:
            raise TooLarge(
                f"{rows:,} guesses and {columns:,} secrets are over a clue function's limit of "
                f"{MAX_SCORED_PAIRS:,} pairs"
            )
        if (rows, columns) != old.shape:
            self._cells = np.zeros((rows, columns), np.uint32)
            self._cells[:old_rows, :old_columns] = old

    def _call_function(self, guess: str, secret: str) -> object:
        """Return the value of the user's function. If it fails, raise `BadOption`."""
        try:
            return self._function(guess, secret)
        except Exception as error:
            problem = f"raised {type(error).__name__}: {error}".rstrip(": ")
            raise function_error(problem, guess, secret) from error

    def _clue_id(self, guess: str, secret: str) -> int:
        """Call the function, and return the id of its clue. A new clue is checked and recorded."""
        value = self._call_function(guess, secret)
        try:
            return self._id_by_value[value]
        except (KeyError, TypeError):  # It is new, or it is unhashable and about to be refused.
            clue = TextClue(text=checked_text(value, guess, secret))
        number = self._record_clue(clue, value, guess, secret)
        new_id = len(self._text_by_id)
        self._id_by_value[value] = new_id
        self._text_by_id.append(clue.text)
        self._number_by_id.append(number)
        return new_id

    def _record_clue(self, clue: TextClue, value: object, guess: str, secret: str) -> int:
        """Check and remember the clue for a new value of the function, and return its number."""
        if loose_form(clue.text) == str(WIN):
            problem = "gave 'win', which is kept for guessing the secret,"
            raise function_error(problem, guess, secret)
        number = self.encode_clue(clue)
        if number in self._clue_by_number:
            problem = f"gave {value!r}, which is written like another clue,"
            raise function_error(problem, guess, secret)
        if len(self._clue_by_number) > MAX_CLUES:
            raise TooLarge(f"the clue function is over the limit of {MAX_CLUES:,} different clues")
        self._clue_by_number[number] = clue
        return number


def _first_paragraph_of_docstring(function: ClueFunction) -> str:
    """Return the start of a plain function's docstring on one line, or "" if there is none."""
    if not isinstance(function, FunctionType):
        return ""
    paragraph = (function.__doc__ or "").strip().split("\n\n")[0]
    return " ".join(paragraph.split())


def checked_text(value: object, guess: str, secret: str) -> str:
    """Return the function's value as text, or raise `BadOption` if it cannot serve as a clue."""
    if isinstance(value, Mapping):
        problem = (
            "must return a dict for every pair if its clues are by chance, but gave its first, "
            f"{quoted(repr(value))}, only"
        )
        raise function_error(problem, guess, secret)
    items = value if isinstance(value, tuple) else (value,)
    # NaN is not equal to itself, so no secret would ever fit it.
    if not all(isinstance(item, str | Real | np.bool_) and item == item for item in items):
        problem = f"gave {quoted(repr(value))}, not a string, a number or a tuple of them,"
        raise function_error(problem, guess, secret)
    return clue_text(value)


def _comparable_form(text: str) -> str:
    """Return a key that is the same for the ways to write equal values, such as 1, 1.0 and True."""
    without_zero_fractions = re.sub(r"(?<=\d)\.0+\b", "", loose_form(text))
    return without_zero_fractions.replace("true", "1").replace("false", "0")


def function_error(problem: str, guess: str, secret: str) -> BadOption:
    """Return an error that says what the user's function did, and for which pair of codes."""
    pair = f"the guess {quoted(guess)} and the secret {quoted(secret)}"
    return BadOption(f"the clue function {problem[:300]} for {pair}")
