"""Mastermind's clue rule: how many symbols of the guess are exact, and how many misplaced.

A symbol is *exact* if the secret has it in the same position, and *misplaced* if the secret has a
spare copy of it elsewhere. The guess RRGB against the secret RGYY earns `1,1`. The clue does not
say which symbols those are.

Games name the two counts differently: black and white *keys* (the small pegs of Mastermind), bulls
and cows, or fermi and pica. Much of this file reads those notations. `unriddle.model.Rule` says
what each method is for.
"""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from unriddle.kernels.scoring import NativeRule
from unriddle.model import Alphabet, Clue, Mark, Move, Wording
from unriddle.model.clue import ABSENT, EXACT, MISPLACED
from unriddle.rules.clue_text import DASHES_TO_HYPHENS, clean_clue_text, index_by_spelling
from unriddle.rules.consistency import CountedGuess, some_string_fits
from unriddle.rules.tiles import tiles_for
from unriddle.util.errors import Malformed, quoted
from unriddle.util.text import pluralize


class _Dialect(NamedTuple):
    """How one kind of game names its counts."""

    exact: str
    misplaced: str
    # What the letter B means when nothing beside it settles that, or None if it is then ambiguous.
    lone_b: str | None


# By the style in a game's `Wording`: Mastermind's, Bulls and Cows', Bagels' and a neutral one.
_DIALECTS = {
    "pegs": _Dialect("black", "white", lone_b=EXACT),
    "bulls": _Dialect("bull", "cow", lone_b=None),
    "bagels": _Dialect("fermi", "pica", lone_b=ABSENT),
    "counts": _Dialect("exact", "misplaced", lone_b=EXACT),
}
# What each name for a key means. The letter b is missing, because `_meaning_of_b` decides that.
_KEY_MEANINGS = index_by_spelling(
    {
        EXACT: "a f r + ● ⚫ 🔴 black blacks red reds bull bulls fermi fermis exact",
        MISPLACED: "c p w - ○ ⚪ white whites cow cows pica picas pico picos misplaced",
        ABSENT: "bagel bagels none nothing",
    }
)
_NUMBER_WORDS = {"no": 0, "zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_FILLER_WORDS = "and", "peg", "pegs", "key", "keys"
# Two counts, as in "2,1", "2 1" or "21".
_PAIR = re.compile(r"([0-9]{1,3}) ?[ ,;:/-] ?([0-9]{1,3})|([0-9])([0-9])")
# Three counts, as in "2,1,1". Some players add the number of absent symbols.
_TRIPLE = re.compile(r"([0-9]{1,2}) ?, ?([0-9]{1,2}) ?, ?([0-9]{1,2})")
# A number, a word, or any other character that is not punctuation.
_TOKEN = re.compile(r"[0-9]{1,3}|[a-z]+|[^\s,;:=.&!/_()]")
# Initials that run together, as in "bbw". They must all come from one notation.
_RUN_OF_INITIALS = re.compile("[bw]+|[rw]+|[bc]+|[ab]+|[fpb]+")
# The allowed orders of numbers (n) and names of keys (k): "bbw", "2b 1w" or "b2 w1".
_LAYOUT = re.compile("k+|(nk)+|(kn)+")

# There are few different clues, and looking one up is quicker than making it.
_cached_clue = cache(Clue)


def counts_for(guess: Sequence[Hashable], secret: Sequence[Hashable]) -> Clue:
    """Return the exact and misplaced counts that a guess earns. Both are sequences of symbols."""
    tiles = tiles_for(guess, secret)
    return _cached_clue(tiles.count(EXACT), tiles.count(MISPLACED))


class Counts(NativeRule):
    """The rule whose clue is two counts. As a number it is `exact * (length + 1) + misplaced`."""

    # This names the rule in the digest by which saved files identify their game. Changing the odd
    # spelling would make those files unusable.
    signature = "False"
    kind = 2  # The number of the C++ version of this rule, which `NativeRule` calls.
    help = "exact,misplaced, as in 2,1"
    example = "1,0"

    def __init__(self, alphabet: Alphabet, length: int, wording: Wording) -> None:
        super().__init__(alphabet, length, wording)
        self.win = Clue(length, 0)
        self.style = wording.style
        self._dialect = _DIALECTS[self.style]
        legend: list[tuple[Mark | None, str]] = [
            ("exact", f"{self._dialect.exact}: right place"),
            ("misplaced", f"{self._dialect.misplaced}: wrong place"),
        ]
        if self.style == "bagels":
            legend.append((None, "bagels: nothing right"))
        self.legend = legend

    def describe(self) -> str:
        """Return what a clue means, for a player who has never seen one."""
        symbol = self.wording.symbol
        exact, misplaced = self._dialect.exact, self._dialect.misplaced
        text = (
            f"It counts the {symbol}s of your guess that are in the right place ({exact}), "
            f"and those that the secret has in another place ({misplaced}), but does not say "
            f"which. Each {symbol} of the secret counts at most once."
        )
        if self.style == "bagels":
            text += " A clue of bagels means that there are none of either."
        return text

    def score(self, guess: str, secret: str) -> Clue:
        return counts_for(self.alphabet.split(guess), self.alphabet.split(secret))

    def read(self, text: str, guess: str | None = None) -> Clue:
        """Return the clue for text such as "2,1", "21", "BBW" or "2 bulls and 1 cow"."""
        words = clean_clue_text(text).translate(DASHES_TO_HYPHENS).lower().split()
        plain = " ".join(words).strip("()[]'\" ")
        if plain == "0":
            counts = [0, 0]
        elif match := _PAIR.fullmatch(plain) or _TRIPLE.fullmatch(plain):
            counts = [int(number) for number in match.groups() if number]
        else:
            counts = _read_named_counts(plain, text, self.length, self._dialect.lone_b)
        total = sum(counts)
        problem = f"the clue {quoted(text)} counts {total} symbols, but a {self.wording.code} has"
        if total > self.length:
            raise Malformed(f"{problem} only {self.length}")
        if len(counts) == 3 and total < self.length:
            raise Malformed(f"{problem} {self.length}")
        return Clue(counts[0], counts[1])

    def encode_clue(self, clue: Clue) -> int:
        return clue.exact * (self.length + 1) + clue.misplaced

    def decode_clue(self, number: int) -> Clue:
        return Clue(*divmod(number, self.length + 1))

    def format_clue(self, clue: Clue) -> str:
        """Return a clue in the game's own words, such as "2 bulls, 1 cow" or "fermi pica"."""
        if self.style == "bagels":
            return " ".join(["fermi"] * clue.exact + ["pica"] * clue.misplaced) or "bagels"
        if self.style == "bulls":
            return f"{pluralize(clue.exact, 'bull')}, {pluralize(clue.misplaced, 'cow')}"
        return f"{clue.exact} {self._dialect.exact}, {clue.misplaced} {self._dialect.misplaced}"

    def format_compact(self, clue: Clue) -> str:
        """Return a clue as black and white keys, such as "2B1W"."""
        return f"{clue.exact}B{clue.misplaced}W"

    def count_slips(self, typed: Clue, true: Clue) -> int:
        """Return the fewest small mistakes that turn the true clue into the typed one.

        One mistake adds a key, drops one, gives one the other colour, or swaps the two counts.
        """
        exact_error = true.exact - typed.exact
        misplaced_error = true.misplaced - typed.misplaced
        if exact_error != 0 and (true.exact, true.misplaced) == (typed.misplaced, typed.exact):
            return 1
        return max(abs(exact_error), abs(misplaced_error), abs(exact_error + misplaced_error))

    def nearby_clues(self, clue: Clue) -> Iterable[Clue]:
        """Yield every clue. They are so few that there is no need to pick out the near ones."""
        for exact, misplaced in product(range(self.length + 1), repeat=2):
            if exact + misplaced <= self.length:
                yield Clue(exact, misplaced)

    def describe_unlisted_secret(self, moves: Sequence[Move]) -> str | None:
        """Return "" if some string gives all these clues, and None if none is found."""
        rows = [
            CountedGuess(list(self.alphabet.split(guess)), clue.exact + clue.misplaced, clue.exact)
            for guess, clue in moves
        ]
        return "" if some_string_fits(rows, self.length) else None

    def explain(self, move: Move) -> list[str]:
        """Return sentences that say what each count of the move's clue means."""
        noun, secret = self.wording.symbol, f"the {self.wording.code}"
        exact, misplaced = move.clue.exact, move.clue.misplaced
        unmatched = self.length - exact - misplaced
        if unmatched == self.length:
            said = self.format_clue(move.clue).capitalize()
            return [f"{said}: {some_of_your(0, noun)} in {secret}."]

        exact_keys = self._count_of_keys(exact, self._dialect.exact)
        lines = [f"{exact_keys}: {some_of_your(exact, noun)} in the right place."]
        if exact == self.length:
            return lines
        misplaced_keys = self._count_of_keys(misplaced, self._dialect.misplaced)
        others = some_of_your(misplaced, f"other {noun}" if exact else noun)
        lines.append(f"{misplaced_keys}: {others} matched elsewhere in {secret}.")
        if unmatched:
            lines.append(f"{some_of_your(unmatched, noun)} left with no match.")
        has_repeats = len(set(self.alphabet.split(move.guess))) < self.length
        if has_repeats:
            lines.append(
                f"Each {noun} of {secret} is matched once at most, so a repeat may earn nothing."
            )
        lines.append(f"The clue does not say which {noun}s are which.")
        return lines

    def _count_of_keys(self, count: int, name: str) -> str:
        """Return one count in words, such as "2 black keys", "2 exact letters" or "2 bulls"."""
        if self.style == "pegs":
            name += " key"
        elif self.style == "counts":
            name += f" {self.wording.symbol}"
        return pluralize(count, name)


def some_of_your(count: int, noun: str) -> str:
    """Return the start of a sentence, such as "2 of your pegs are" or "none of your pegs is"."""
    verb = "is" if count <= 1 else "are"
    return f"{count or 'none'} of your {noun}s {verb}"


def _read_named_counts(plain: str, text: str, length: int, lone_b: str | None) -> list[int]:
    """Return the exact and misplaced counts of a clue that names its keys: "bbw" or "2a1b".

    `plain` is the clue after cleaning up, and `text` is the clue as typed, for messages. `length`
    is that of a code, and `lone_b` comes from the game's `_Dialect`.
    """
    numbers, names = _numbers_and_names(plain, text)
    has_numbers = bool(numbers)
    if not has_numbers:
        numbers = [1] * len(names)
    b_means = _meaning_of_b(set(names), lone_b)
    b_count = sum(number for number, name in zip(numbers, names, strict=True) if name == "b")
    if b_means is None and b_count > 0:
        raise Malformed(
            f"the clue {quoted(text)} is ambiguous: B may mean bulls or, as in 0A2B, cows; "
            "give both counts, as in 2,0"
        )
    meanings = [_KEY_MEANINGS.get(name, b_means) for name in names]
    if has_numbers and len(set(meanings)) < len(meanings):
        raise Malformed(f"the clue {quoted(text)} gives one of its counts twice")
    # "Bagels" stands alone, unless the clue has one word for each position.
    if ABSENT in meanings and (has_numbers or len(meanings) not in (1, length)):
        raise _unreadable(text)
    totals = {EXACT: 0, MISPLACED: 0}
    for number, meaning in zip(numbers, meanings, strict=True):
        if meaning in totals:
            totals[meaning] += number
    return [totals[EXACT], totals[MISPLACED]]


def _numbers_and_names(plain: str, text: str) -> tuple[list[int], list[str]]:
    """Split a clue into its numbers and its names of keys. There is one number a name, or none."""
    layout = ""
    numbers: list[int] = []
    names: list[str] = []
    for token in _TOKEN.findall(plain):
        if token.isdecimal() or token in _NUMBER_WORDS:
            layout += "n"
            numbers.append(int(_NUMBER_WORDS.get(token, token)))
        elif token in _KEY_MEANINGS:
            layout += "k"
            names.append(token)
        elif _RUN_OF_INITIALS.fullmatch(token):
            layout += "k" * len(token)
            names.extend(token)
        elif token not in _FILLER_WORDS:
            raise _unreadable(text)
    if not _LAYOUT.fullmatch(layout):
        raise _unreadable(text)
    return numbers, names


def _meaning_of_b(names: set[str], lone_b: str | None) -> str | None:
    """Return what the letter B means beside these other names, or `lone_b` if they do not say."""
    if "a" in names:  # As in 1A2B.
        return MISPLACED
    if names & {"f", "p"}:  # Fermi, pica and bagel.
        return ABSENT
    if any(_KEY_MEANINGS.get(name) == MISPLACED for name in names):  # Black, or bulls.
        return EXACT
    return lone_b


def _unreadable(text: str) -> Malformed:
    """Return the error for a clue that is in none of the known notations."""
    return Malformed(
        f"cannot read the clue {quoted(text)}; "
        "give the exact count and then the misplaced one, as in 2,1 or 0,0"
    )
