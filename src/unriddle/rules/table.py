"""A user's function as a rule. Each pair is scored when it is first needed, and remembered."""

import os
import re
import sys
import threading
from array import array
from collections.abc import Callable
from contextlib import redirect_stdout
from itertools import zip_longest
from numbers import Real
from types import FunctionType

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Clue, Codes, Move, Numbers, Rule, Wording
from unriddle.model.clue import WIN, TextClue, clue_text
from unriddle.model.strings import Strings
from unriddle.rules.typed import LONGEST_CLUE
from unriddle.util.draws import seed_of
from unriddle.util.errors import BadOption, Malformed, TooLarge, quoted
from unriddle.util.limits import MAX_CLUES, MAX_SCORED_PAIRS
from unriddle.util.text import counted, listed, loosely
from unriddle.util.work import slow_log

ClueFunction = Callable[[str, str], object]

# A user's function need not be safe to call from two threads.
_LOCK = threading.RLock()
# So many of the first pairs are asked about twice, and after them one pair in so many.
_FIRST_REPEATS, _REPEAT_EVERY = 500, 97


class Table(Rule):
    """A cell is 0 until it is scored, and then a place in `_texts`. On the diagonal, 0 is the win.

    Places depend on which pairs came first, so outside the kernels a clue's number is its hash.
    """

    kind, cost = 0, 64
    signature_fixes_clues = False
    help, example = "as the game gives it, or win", "win"

    def __init__(
        self, strings: Strings, secrets: int, function: ClueFunction, wording: Wording
    ) -> None:
        """The first `secrets` of the strings are the secrets."""
        super().__init__(strings, strings.length, wording)
        self.signature, self.token = f"function {seed_of(strings.codes)}", os.urandom(8).hex()
        self._strings, self._function = strings, function
        if isinstance(function, FunctionType) and (told := (function.__doc__ or "").strip()):
            self.legend = [(None, " ".join(told.split("\n\n")[0].split()))]
        self._secrets = strings.rows(list(range(secrets)))
        self._texts, self._hashes = [str(WIN)], array("Q", [self.number(WIN)])
        self._own: dict[str, str] = {}  # What the function gives each code against itself.
        self._by_value: dict[object, int] = {}
        self._by_hash: dict[int, Clue] = {self._hashes[0]: WIN}
        self._cells = np.zeros((0, 0), np.uint32)
        self._scored = 0
        self._confirmed: dict[int, int] = {}  # For a row, how many cells it had at its last check.
        self._grow(len(strings.codes), secrets)

    def score(self, guess: str, secret: str) -> Clue:
        if guess == secret:
            with _LOCK, redirect_stdout(sys.stderr):
                if guess not in self._own:
                    self._own[guess] = self._checked(self._value(guess, guess), guess, guess)
            return TextClue(text=self._own[guess])
        row, column = map(self._strings.encode, (guess, secret))
        return self.numbered(int(self.numbers(row, column[None])[0]))

    def read(self, text: str, guess: str | None = None) -> Clue:
        """Text that is no clue of this guess is kept as typed, so that repair can mend it."""
        if self._by_hash.get(self.number(typed := TextClue(text=text))) == typed:
            return typed
        if len(text) > LONGEST_CLUE:
            raise Malformed(f"{quoted(text)} is far too long for a clue")
        known = self._texts[1:] if guess is None else [str(clue) for clue in self.choices(guess)]
        if guess is not None and guess in self._strings.codes[: len(self._secrets)]:
            known.append(str(self.score(guess, guess)))
        meant = _as_value(text), _as_value(re.sub(r"[\s,]+", ",", text.strip()))
        alike = [each for each in dict.fromkeys(known) if _as_value(each) in meant]
        if len(alike) > 1 and text not in alike:
            meanings = listed(map(quoted, alike[:5]), "or")
            raise Malformed(f"the clue {quoted(text)} may mean {meanings}")
        if not alike and (guess is None or not text.strip()):
            raise Malformed(f"{quoted(text)} is not a clue that this game has given")
        return TextClue(text=alike[0] if len(alike) == 1 else text)

    def number(self, clue: Clue) -> int:
        return seed_of(str(clue))

    def numbered(self, number: int) -> Clue:
        return self._by_hash[number]

    def numbers(self, guess: Codes, secrets: Codes) -> Numbers:
        with _LOCK:
            cells = self.for_kernel(guess[None], secrets)[1]
            places = cells[self._strings.places(guess), self._strings.places(secrets)]
            return np.frombuffer(self._hashes, np.uint64)[places]

    def paired(self, guesses: Codes, secrets: Codes) -> Numbers:
        rows, columns = map(self._strings.places, (guesses, secrets))
        with _LOCK:
            self._grow(rows.max(initial=0) + 1, columns.max(initial=0) + 1)
            for at in np.flatnonzero((self._cells[rows, columns] == 0) & (rows != columns)):
                self.for_kernel(guesses[at, None], secrets[at, None])
            return np.frombuffer(self._hashes, np.uint64)[self._cells[rows, columns]]

    def for_kernel(self, guesses: Codes, secrets: Codes) -> tuple[int, NDArray[np.uint32]]:
        rows, columns = (np.unique(self._strings.places(codes)) for codes in (guesses, secrets))
        names, log, done = self._strings.codes, slow_log(), 0
        # What the function prints must not end up among a command's results.
        with _LOCK, redirect_stdout(sys.stderr):
            self._grow(rows.max(initial=0) + 1, columns.max(initial=0) + 1)
            holes = (self._cells[np.ix_(rows, columns)] == 0) & (rows[:, None] != columns)
            total = np.count_nonzero(holes)
            for at in np.flatnonzero(holes.any(axis=1)):
                guess, missing = names[rows[at]], columns[holes[at]].tolist()
                self._cells[rows[at], missing] = [self._place(guess, names[s]) for s in missing]
                self._ask_again(rows[at], self._spot_checks(missing))
                done += len(missing)
                log(f"Scoring clues: {done:,} of {total:,} pairs")
            return self.kind, self._cells

    def check_repeatable(self) -> None:
        log = slow_log()
        with _LOCK, redirect_stdout(sys.stderr):
            for row, cells in enumerate(self._cells):
                scored = np.flatnonzero(cells).tolist()
                if len(scored) > self._confirmed.get(row, 0):
                    self._ask_again(row, scored)
                    self._confirmed[row] = len(scored)
                    log(f"Checking clues: {row:,} of {len(self._cells):,} guesses")

    def choices(self, guess: str) -> list[Clue]:
        numbers = np.unique(self.numbers(self._strings.encode(guess), self._secrets))
        return sorted(map(self.numbered, numbers.tolist()), key=lambda c: (c == WIN, str(c)))

    def slips(self, typed: Clue, true: Clue) -> int:
        """Each item of a tuple that differs, or else each character."""
        texts = str(typed), str(true)
        items = (text.split(",") if "," in "".join(texts) else text for text in texts)
        return 1 if WIN in (typed, true) else sum(a != b for a, b in zip_longest(*items))

    def explain(self, move: Move) -> list[str]:
        guess, clue = move
        if clue == WIN:
            return [f"{guess} is the {self.wording.code}."]
        giving = self.numbers(self._strings.encode(guess), self._secrets) == self.number(clue)
        share = f"{giving.sum():,} of the {counted(len(giving), 'secret')}"
        return [*(meaning for _, meaning in self.legend), f"{guess} earns {clue} from {share}."]

    def _spot_checks(self, columns: list[int]) -> list[int]:
        """Return some of the columns that were just scored, to ask about a second time."""
        before = self._scored
        self._scored += len(columns)
        early = max(0, _FIRST_REPEATS - before)
        return columns[:early] + columns[early:][-before % _REPEAT_EVERY :: _REPEAT_EVERY]

    def _ask_again(self, row: int, columns: list[int]) -> None:
        names = self._strings.codes
        for column, first in zip(columns, self._cells[row, columns].tolist(), strict=True):
            second = self._place(names[row], names[column])
            if second != first:
                clues = f"{quoted(self._texts[first])} and then {quoted(self._texts[second])}"
                what = f"must give the same clue each time, but gave {clues}"
                raise _fault(what, names[row], names[column])

    def _grow(self, rows: int, columns: int) -> None:
        old = self._cells
        shape = int(max(rows, old.shape[0])), int(max(columns, old.shape[1]))
        if shape[0] * shape[1] > MAX_SCORED_PAIRS:
            pairs = f"{shape[0]:,} guesses and {shape[1]:,} secrets"
            raise TooLarge(
                f"{pairs} are over a clue function's limit of {MAX_SCORED_PAIRS:,} pairs"
            )
        if shape != old.shape:
            self._cells = np.zeros(shape, np.uint32)
            self._cells[: old.shape[0], : old.shape[1]] = old

    def _value(self, guess: str, secret: str) -> object:
        try:
            return self._function(guess, secret)
        except Exception as error:
            raise _fault(
                f"raised {type(error).__name__}: {error}".rstrip(": "), guess, secret
            ) from error

    def _place(self, guess: str, secret: str) -> int:
        value = self._value(guess, secret)
        try:
            return self._by_value[value]
        except (KeyError, TypeError):
            clue = TextClue(text=self._checked(value, guess, secret))
        if loosely(clue.text) == str(WIN):
            raise _fault("gave 'win', which is kept for guessing the secret,", guess, secret)
        if (number := self.number(clue)) in self._by_hash:
            raise _fault(f"gave {value!r}, which is written like another clue,", guess, secret)
        if len(self._texts) > MAX_CLUES:
            raise TooLarge(f"the clue function is over the limit of {MAX_CLUES:,} different clues")
        self._by_value[value], self._by_hash[number] = len(self._texts), clue
        self._texts.append(clue.text)
        self._hashes.append(number)
        return self._by_value[value]

    def _checked(self, value: object, guess: str, secret: str) -> str:
        items = value if isinstance(value, tuple) else (value,)
        # NaN is not equal to itself, so no secret would ever fit it.
        if not all(isinstance(item, str | Real | np.bool_) and item == item for item in items):
            unusable = f"gave {quoted(repr(value))}, not a string, a number or a tuple of them,"
            raise _fault(unusable, guess, secret)
        return clue_text(value)


def _as_value(text: str) -> str:
    """Alike for the ways to write equal values, such as 1, 1.0 and True."""
    return re.sub(r"(?<=\d)\.0+\b", "", loosely(text)).replace("true", "1").replace("false", "0")


def _fault(what: str, guess: str, secret: str) -> BadOption:
    pair = f"the guess {quoted(guess)} and the secret {quoted(secret)}"
    return BadOption(f"the clue function {what[:300]} for {pair}")
